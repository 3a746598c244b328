//! `refit`: the learned filter's weights from a labelled corpus, and what they are worth.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;

use super::say;
use super::support::input::DetectionFlags;
use super::support::meter::metered;
use super::support::table::write_table;
use crate::detect::methods;
use crate::learn::{Training, Trial};
use crate::measure::{Counts, Figure, printed};
use crate::output::{write_file, write_json, write_result};

#[derive(clap::Args)]
pub struct Args {
    /// A labelled corpus or a workspace
    input: PathBuf,
    /// Write the weights here; the build takes them from assets/weights.toml
    #[arg(long, value_name = "FILE.toml")]
    output: Option<PathBuf>,
    /// Write the figures as JSON instead of tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    detection: DetectionFlags,
}

#[derive(Serialize)]
struct Report {
    folds: Trial,
    unseen_languages: Option<Trial>,
}

pub fn run(mut args: Args) -> Result<()> {
    let method = args.detection.method.get_or_insert(methods::LEARNED);
    anyhow::ensure!(method.learns(), "only method learned has weights");
    let project = args.detection.grouped_project(&args.input)?;
    let training = metered(|progress| Training::of(&project, progress))?;
    let filter = (training.fit(None))
        .with_context(|| format!("cannot refit on {}", args.input.display()))?;
    if let Some(path) = &args.output {
        write_file(path, &[&args.input], |out| {
            Ok(out.write_all(filter.to_toml()?.as_bytes())?)
        })?;
    }
    let unseen = training.on_unseen_languages();
    let report = Report {
        folds: training.on_folds(&filter),
        unseen_languages: unseen
            .map_err(|cause| say(format!("No language is left out: {cause}")))
            .ok(),
    };
    write_result(None, &[], |out| {
        if args.json {
            return write_json(out, &report);
        }
        table(
            "Five folds that keep near-duplicates together",
            &report.folds,
            out,
        )?;
        let unseen = |trial| table("\nEach language left out of training in turn", trial, out);
        report.unseen_languages.as_ref().map_or(Ok(()), unseen)
    })
}

fn table(title: &str, trial: &Trial, out: &mut dyn Write) -> Result<()> {
    let row = |name: String, counts: &Counts| {
        let numbers = [counts.found, counts.false_alarms, counts.missed].map(|n| n.to_string());
        let figures = Figure::ALL.map(|figure| printed(counts.figure(figure)));
        [&[name][..], &numbers, &figures].concat()
    };
    let languages = trial
        .languages
        .iter()
        .map(|(code, counts)| row(code.to_string(), counts));
    let rows: Vec<_> = languages
        .chain([row("all".into(), &trial.overall)])
        .collect();
    writeln!(out, "{title}\n")?;
    Ok(write_table(
        out,
        &[
            "",
            ">found",
            ">false",
            ">missed",
            ">precision",
            ">recall",
            ">F1",
            ">F2",
        ],
        &rows,
    )?)
}
