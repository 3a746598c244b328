//! `patterns match`: each sentence with its classes, in input order.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use serde_json::json;

use crate::cli::flags::{PatternFlags, ReadFlags};
use crate::cli::say;
use crate::cli::support::input::{DetectionFlags, workspace};
use crate::cli::support::meter::metered;
use crate::corpus::{Document, Language, SentenceClass};
use crate::formats::csv::{Audience, CsvWriter};
use crate::formats::read;
use crate::output::write_result;
use crate::patterns::{Grammar, Match, Passage, Setup, Tagged, Tagger};
use crate::progress::Progress;
use crate::project::{Overrides, Project};
use crate::store::Workspace;
use crate::text::{counted, printable};

/// Articles are tagged this much text at a time, so a parser starts seldom and memory stays flat.
const BATCH_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
#[group(id = "match")]
pub struct Args {
    /// Corpus files, folders or workspaces, or - for standard input
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// List only sentences of this class; may be repeated
    #[arg(long)]
    class: Vec<SentenceClass>,
    /// List the sentences that match no pattern too
    #[arg(long, conflicts_with = "class")]
    all: bool,
    /// Write to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    patterns: PatternFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Jsonl,
    Csv,
}

enum Out<'a> {
    Table(&'a mut dyn Write),
    Jsonl(&'a mut dyn Write),
    Csv(Box<CsvWriter<'a>>),
}

struct Listing<'a> {
    args: &'a Args,
    out: Out<'a>,
    tagger: Arc<Tagger>,
    grammar: Grammar,
    without_patterns: BTreeMap<Language, usize>,
    /// Sentences that should have had a parse and got none.
    unparsed: usize,
}

pub fn run(args: Args) -> Result<()> {
    let (setup, overrides) = (
        super::setup(&args.patterns)?,
        DetectionFlags::default().overrides()?,
    );
    let inputs: Vec<&Path> = args
        .inputs
        .iter()
        .chain(&args.patterns.patterns)
        .map(PathBuf::as_path)
        .collect();
    write_result(args.output.as_deref(), &inputs, |out| {
        let titles = ["id", "sentence", "classes", "patterns"];
        let out = match args.format {
            Format::Table => Out::Table(out),
            Format::Jsonl => Out::Jsonl(out),
            Format::Csv => Out::Csv(Box::new(CsvWriter::new(out, &titles, Audience::Reader))),
        };
        let mut listing = Listing {
            args: &args,
            out,
            tagger: Tagger::new(setup.library(), overrides.lexicons.clone()).into(),
            grammar: setup.grammar.clone(),
            without_patterns: BTreeMap::new(),
            unparsed: 0,
        };
        args.inputs
            .iter()
            .try_for_each(|input| listing.read(input, &setup, &overrides))?;
        if let Out::Csv(table) = listing.out {
            table.finish()?;
        }
        for (language, articles) in listing.without_patterns {
            say(format!(
                "{} untagged: {}",
                counted(articles, "article"),
                super::no_patterns(language)
            ));
        }
        if listing.unparsed > 0 {
            say(format!(
                "{} got no parse and matched by stem",
                counted(listing.unparsed, "sentence")
            ));
        }
        Ok(())
    })
}

impl Listing<'_> {
    fn read(&mut self, input: &Path, setup: &Setup, overrides: &Overrides) -> Result<()> {
        let args = self.args;
        if Workspace::is_at(input) {
            let project = Project::open(
                workspace(input, &args.reading.options())?,
                overrides.clone(),
            )?;
            let own = Tagger::new(setup.patterns(&project), project.lexicons().clone());
            let plain = std::mem::replace(&mut self.tagger, own.into());
            for batch in project.documents(project.all()) {
                self.list(
                    &batch?
                        .into_iter()
                        .map(|(_, document)| document)
                        .collect::<Vec<_>>(),
                )?;
            }
            self.tagger = plain;
            return Ok(());
        }
        let (mut batch, mut bytes) = (Vec::new(), 0);
        let report = read::read(
            input,
            &args.reading.options(),
            &Progress::default(),
            &mut |record| {
                bytes += record.document.text.len();
                batch.push(record.document);
                if bytes >= BATCH_BYTES {
                    bytes = 0;
                    self.list(&std::mem::take(&mut batch))?;
                }
                Ok(())
            },
        )?;
        report.remarks().into_iter().for_each(say);
        self.list(&batch)
    }

    fn list(&mut self, documents: &[Document]) -> Result<()> {
        let passages: Vec<_> = documents.iter().map(Passage::of).collect();
        let tagged = metered(|progress| {
            self.tagger
                .tag_all(&passages, &self.grammar, None, progress)
        })?;
        for (document, tagged) in documents.iter().zip(tagged) {
            if !self.tagger.has_patterns(document.language) {
                *self.without_patterns.entry(document.language).or_default() += 1;
            } else if self.grammar.covers(document.language) {
                self.unparsed += tagged.iter().filter(|sentence| !sentence.is_parsed).count();
            }
            for sentence in tagged {
                let is_wanted =
                    |class| self.args.class.is_empty() || self.args.class.contains(&class);
                if self.args.all || sentence.classes().any(is_wanted) {
                    self.write(document, &sentence)?;
                }
            }
        }
        Ok(())
    }

    fn write(&mut self, document: &Document, tagged: &Tagged) -> Result<()> {
        let sentence = &document.text[tagged.range.clone()];
        let each = |word: fn(&Match) -> String| tagged.matches.iter().map(word).collect::<Vec<_>>();
        match &mut self.out {
            Out::Table(out) => {
                let classes = each(|found| found.class.short().into()).join(",");
                writeln!(
                    out,
                    "{}  {classes:<24}  {}",
                    document.id,
                    printable(sentence)
                )?;
            }
            Out::Jsonl(out) => {
                let matches = tagged.matches.iter().map(|found| {
                    let terms: Vec<_> = found.terms.iter().map(|term| &sentence[term.clone()]).collect();
                    json!({"class": found.class, "pattern": found.pattern.to_string(), "terms": terms})
                });
                let line = json!({
                    "id": document.id,
                    "sentence": sentence,
                    "classes": tagged.classes().collect::<Vec<_>>(),
                    "matches": matches.collect::<Vec<_>>(),
                });
                writeln!(out, "{line}")?;
            }
            Out::Csv(table) => {
                let classes = each(|found| found.class.id().into()).join("; ");
                let patterns = each(|found| found.pattern.to_string()).join("; ");
                table.row([&document.id, sentence, &classes, &patterns])?;
            }
        }
        Ok(())
    }
}
