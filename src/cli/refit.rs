//! `refit`: the learned filter's weights from labelled corpora, and what they are worth.

use std::io::Write;
use std::path::{Path, PathBuf};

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
use crate::progress::Progress;
use crate::project;

#[derive(clap::Args)]
pub struct Args {
    /// Labelled corpora or workspaces, each of one genre
    #[arg(required = true)]
    input: Vec<PathBuf>,
    /// Write the weights here; the build takes them from assets/weights.toml, and those of method
    /// encoder from assets/encoder-weights.toml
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
    folds: Option<Trial>,
    unseen_languages: Option<Trial>,
}

pub fn run(mut args: Args) -> Result<()> {
    let method = *args.detection.method.get_or_insert(methods::LEARNED);
    anyhow::ensure!(
        method.learns(),
        "only methods learned and encoder have weights"
    );
    let open = |input: &PathBuf| {
        let mut project = args.detection.unscored_project(input)?;
        project.compute(&Progress::default(), |worker| {
            project::group(worker);
            Ok(())
        })?;
        anyhow::Ok(project)
    };
    let projects = args.input.iter().map(open).collect::<Result<Vec<_>>>()?;
    let mut training = Training::default();
    for project in &projects {
        metered(|progress| training.add(project, progress))?;
    }
    let (weights, report) = match method == methods::ENCODER {
        true => with_encoder(&training),
        false => without_encoder(&training),
    }
    .with_context(|| format!("cannot refit on {}", args.input[0].display()))?;
    if let Some(path) = &args.output {
        let inputs: Vec<&Path> = args.input.iter().map(PathBuf::as_path).collect();
        write_file(path, &inputs, |out| Ok(out.write_all(weights.as_bytes())?))?;
    }
    write_result(None, &[], |out| {
        if args.json {
            return write_json(out, &report);
        }
        if let Some(trial) = &report.folds {
            table("Five folds that keep near-duplicates together", trial, out)?;
            writeln!(out)?;
        }
        let unseen = |trial| table("Each language left out of training in turn", trial, out);
        report.unseen_languages.as_ref().map_or(Ok(()), unseen)
    })
}

fn without_encoder(training: &Training) -> Result<(String, Report)> {
    let for_all = training.fit()?;
    let held_out = (training.fit_without_each_language())
        .map_err(|cause| say(format!("No language is left out: {cause}")))
        .ok();
    let report = Report {
        folds: Some(training.on_folds()),
        unseen_languages: held_out.as_ref().map(|filters| training.by(filters)),
    };
    Ok((held_out.unwrap_or(for_all).to_toml()?, report))
}

fn with_encoder(training: &Training) -> Result<(String, Report)> {
    let filters = training.fit_without_each_language()?;
    let (meaning, trial) = metered(|progress| training.fit_meaning(&filters, progress))?;
    let report = Report {
        folds: None,
        unseen_languages: Some(trial),
    };
    Ok((meaning.to_toml()?, report))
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
