//! `patterns expand`: step 2, for single words or for a whole set.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use crate::cli::say;
use crate::cli::support::meter::metered;
use crate::cli::support::table::write_table;
use crate::corpus::{Language, SentenceClass};
use crate::output::write_result;
use crate::patterns::{NEAREST_WORDS, PatternSet, nearest_words};
use crate::store::Workspace;
use crate::vectors::WordVectors;

#[derive(clap::Args)]
#[group(id = "expand")]
pub struct Args {
    /// Words to list the neighbours of; or one TOML file or workspace, to write its patterns with
    /// each term's nearest words [default: the starter set]
    #[arg(value_name = "WORD|FILE")]
    words: Vec<String>,
    /// Word vectors from `vectors train`, or in word2vec, GloVe or fastText text format
    #[arg(long, value_name = "FILE")]
    vectors: PathBuf,
    /// How many nearest words
    #[arg(short, long, default_value_t = NEAREST_WORDS)]
    k: usize,
    /// The language of the words or patterns
    #[arg(long, default_value = "en")]
    language: Language,
    /// List the neighbours as JSON
    #[arg(long)]
    json: bool,
    /// Write to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let set = match &args.words[..] {
        [] => Some(super::set_of(None, args.language)?),
        [file] if file.to_lowercase().ends_with(".toml") => {
            Some(PatternSet::load(Path::new(file))?)
        }
        [file] if Workspace::is_at(Path::new(file)) => {
            Some(super::set_of(Some(Path::new(file)), args.language)?)
        }
        _ => None,
    };
    let vectors = metered(|progress| WordVectors::load(&args.vectors, progress))?;
    vectors.caveat().into_iter().for_each(say);
    let Some(mut set) = set else {
        return list(&args, &vectors);
    };
    for class in SentenceClass::ALL {
        for decision in set.class(class).expansions(&vectors, set.language, args.k) {
            set.class_mut(class).apply(decision);
        }
    }
    write_result(args.output.as_deref(), &[&args.vectors], |out| {
        Ok(write!(out, "{}", set.to_toml())?)
    })
}

fn list(args: &Args, vectors: &WordVectors) -> Result<()> {
    let nearest = |word| (word, nearest_words(vectors, word, args.language, args.k));
    let (mut known, mut unknown) = (Vec::new(), Vec::new());
    for (word, nearest) in args.words.iter().map(String::as_str).map(nearest) {
        match nearest {
            Some(nearest) => known.extend(nearest.into_iter().map(|near| (word, near))),
            None => unknown.push(word),
        }
    }
    let lacking = format!(
        "{} has no vector for {}: train on more articles, or with a lower --min-count",
        args.vectors.display(),
        unknown.join(", ")
    );
    ensure!(unknown.len() < args.words.len(), lacking);
    if !unknown.is_empty() {
        say(lacking);
    }
    write_result(args.output.as_deref(), &[&args.vectors], |out| {
        if args.json {
            let rows = known.iter().map(
                |(term, near)| json!({"term": term, "word": near.word, "cosine": near.cosine}),
            );
            return Ok(writeln!(out, "{:#}", rows.collect::<serde_json::Value>())?);
        }
        let rows = known.iter().map(|&(term, near)| {
            vec![term.into(), near.word.into(), format!("{:.2}", near.cosine)]
        });
        Ok(write_table(
            out,
            &["term", "nearest", ">cosine"],
            &rows.collect::<Vec<_>>(),
        )?)
    })
}
