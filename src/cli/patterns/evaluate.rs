//! `patterns evaluate`: the paper's Tables 2 to 4, for any labelled sentences.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde_json::{Map, Value, json};

use crate::cli::flags::{PatternFlags, ReadFlags};
use crate::cli::say;
use crate::cli::support::input::{DetectionFlags, workspace};
use crate::cli::support::meter::metered;
use crate::cli::support::table::write_table;
use crate::corpus::SentenceClass;
use crate::measure::printed;
use crate::output::write_result;
use crate::patterns::{Gathered, NEAREST_WORDS, Scores, Step, StepScore, gather_sentences};
use crate::project::Project;
use crate::text::counted;
use crate::vectors::WordVectors;

#[derive(clap::Args)]
#[group(id = "evaluate")]
pub struct Args {
    /// A workspace, or a table with the columns id_article, sentence_text and information_type
    input: PathBuf,
    /// Score only this class; may be repeated
    #[arg(long)]
    class: Vec<SentenceClass>,
    /// Word vectors for step 2 [default: the nearest words that the patterns hold]
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
    /// How many nearest words step 2 takes from --vectors
    #[arg(short, long, default_value_t = NEAREST_WORDS, requires = "vectors")]
    k: usize,
    /// Write JSON instead of tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    patterns: PatternFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

pub fn run(args: Args) -> Result<()> {
    let (setup, overrides) = (
        super::setup(&args.patterns)?,
        DetectionFlags::default().overrides()?,
    );
    let project = Project::open(workspace(&args.input, &args.reading.options())?, overrides)?;
    let vectors = args
        .vectors
        .as_ref()
        .map(|path| metered(|progress| WordVectors::load(path, progress)));
    let vectors = vectors.transpose()?;
    let library = setup.patterns(&project);
    let mut scores = Scores::default();
    let mut labelled = 0;
    for &language in project.languages().keys() {
        let Gathered {
            pool, parser_error, ..
        } = metered(|progress| gather_sentences(&project, &setup.grammar, language, 0, progress))?;
        if let Some(error) = parser_error {
            bail!(error);
        }
        labelled += pool.labelled();
        match (pool.labelled(), library.get(language)) {
            (0, _) => {}
            (some, set) if set.is_empty() => {
                say(format!(
                    "left out {}: {}",
                    counted(some, "sentence"),
                    super::no_patterns(language)
                ));
            }
            (some, set) => {
                say(format!(
                    "{} in {}, matched {}",
                    counted(some, "labelled sentence"),
                    language.name(),
                    pool.matching()
                ));
                scores.add(
                    &set,
                    &pool,
                    vectors.as_ref().map(|vectors| (vectors, args.k)),
                );
            }
        }
    }
    ensure!(
        labelled > 0,
        "{} has no labelled sentence: label some in the workbench, or give a table with the columns \
         id_article, sentence_text and information_type",
        args.input.display()
    );
    ensure!(
        scores.sentences > 0,
        "no labelled sentence is in a language that has patterns"
    );
    if !scores.has_nearest_words {
        say(
            "step 2 equals step 1, since no term has nearest words: give word vectors with --vectors",
        );
    }
    scores
        .classes
        .retain(|class, _| args.class.is_empty() || args.class.contains(class));
    write_result(None, &[], |out| match args.json {
        true => Ok(writeln!(out, "{:#}", to_json(&scores))?),
        false => tables(&scores, out),
    })
}

fn tables(scores: &Scores, out: &mut dyn Write) -> Result<()> {
    for (nth, (class, steps)) in scores.classes.iter().enumerate() {
        let StepScore { counts, seeds, .. } = steps[0];
        write!(
            out,
            "{}{}: ",
            if nth == 0 { "" } else { "\n" },
            class.name()
        )?;
        write!(
            out,
            "{} of {}",
            counts.relevant(),
            counted(counts.total(), "sentence")
        )?;
        match seeds {
            0 => writeln!(out)?,
            _ => writeln!(out, ", without {}", counted(seeds, "seed"))?,
        }
        let row = |step: Step| {
            let StepScore {
                patterns,
                terms,
                counts,
                ..
            } = steps[step as usize];
            let name = format!(
                "{} {} ({})",
                step as usize + 1,
                step.as_str(),
                step.symbol()
            );
            let numbers = [patterns, terms, counts.flagged(), counts.found].map(|n| n.to_string());
            let figures = [counts.precision(), counts.recall(), counts.f1()].map(printed);
            [&[name][..], &numbers, &figures].concat()
        };
        let titles = [
            "step",
            ">patterns",
            ">terms",
            ">retrieved",
            ">right",
            ">precision",
            ">recall",
            ">F1",
        ];
        write_table(out, &titles, &Step::ALL.map(row))?;
    }
    Ok(())
}

fn to_json(scores: &Scores) -> Value {
    let class = |(class, steps): (&SentenceClass, &[StepScore; 4])| {
        let step = |step: Step| {
            let StepScore {
                patterns,
                terms,
                counts,
                ..
            } = steps[step as usize];
            json!({
                "step": step as usize + 1, "name": step.as_str(), "patterns": patterns, "terms": terms,
                "tp": counts.found, "fp": counts.false_alarms, "fn": counts.missed, "tn": counts.rejected,
                "precision": counts.precision(), "recall": counts.recall(), "f1": counts.f1(),
            })
        };
        (
            class.id().to_owned(),
            json!({"seeds": steps[0].seeds, "steps": Step::ALL.map(step)}),
        )
    };
    json!({"sentences": scores.sentences, "classes": scores.classes.iter().map(class).collect::<Map<_, _>>()})
}
