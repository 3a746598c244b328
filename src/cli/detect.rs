//! `detect`: one result an article, in the order of the input.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::say;
use super::support::findings::{Finding, Findings, Format};
use super::support::input::DetectionFlags;
use super::support::meter::metered;
use crate::corpus::Document;
use crate::detect::{Detector, Score, Theta, methods};
use crate::formats::read;
use crate::lexicon::Sources;
use crate::output::write_result;
use crate::progress::Progress;
use crate::project::Unblinded;
use crate::store::Workspace;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// Corpus files, folders, workspaces, or - for standard input
    #[arg(required = true)]
    input: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Leave out the articles that are not flagged
    #[arg(long)]
    flagged: bool,
    /// Write to FILE instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    detection: DetectionFlags,
}

pub fn run(args: Args) -> Result<()> {
    let overrides = args.detection.overrides()?;
    let method = overrides.method.unwrap_or(methods::DEFAULT);
    let theta = overrides.given_theta(method).unwrap_or_default();
    let detector = Detector::new(method, overrides.lexicons, Sources::default());
    let detector = detector.with_floor(Some(theta));
    let inputs: Vec<&Path> = args.input.iter().map(PathBuf::as_path).collect();
    let output = args.output.as_deref().filter(|path| *path != "-");
    let is_on_screen = output.is_none() && std::io::stdout().is_terminal();
    let (mut articles, mut flagged) = (0, 0);

    let detect_all = |out: &mut dyn Write| {
        let mut findings = Findings::new(out, args.format, output.is_some());
        let mut report = |finding: Finding| {
            articles += 1;
            flagged += usize::from(finding.relevant);
            match finding.relevant || !args.flagged {
                true => findings.write(&finding),
                false => Ok(()),
            }
        };
        for input in &inputs {
            if Workspace::is_at(input) {
                from_workspace(input, &args.detection, &mut report)?;
                continue;
            }
            let mut detect = |progress: &Progress| {
                from_corpus(
                    input,
                    &args.detection,
                    (&detector, theta),
                    progress,
                    &mut report,
                )
            };
            // A bar would be drawn across the results.
            let remarks = match is_on_screen {
                true => detect(&Progress::default())?,
                false => metered(detect)?,
            };
            remarks.into_iter().for_each(say);
        }
        findings.finish()
    };
    write_result(output, &inputs, detect_all)?;
    if std::io::stderr().is_terminal() {
        say(format!(
            "{flagged} of {} flagged",
            counted(articles, "article")
        ));
    }
    Ok(())
}

type Report<'a> = &'a mut dyn FnMut(Finding) -> Result<()>;

/// Gives what the reader had to remark.
fn from_corpus(
    input: &Path,
    detection: &DetectionFlags,
    (detector, theta): (&Detector, Theta),
    progress: &Progress,
    report: Report,
) -> Result<Vec<String>> {
    progress.set_task("Detecting");
    let feed = |push: &mut dyn FnMut(Document) -> Result<()>| {
        read::read(
            input,
            &detection.reading.options(),
            progress,
            &mut |record| push(record.document),
        )
    };
    let mut deliver = |document: &Document, score: &Score| {
        report(Finding::new(document, score, score.flagged(theta)))
    };
    Ok(detector.stream(feed, &mut deliver)?.remarks())
}

/// With the workspace's own method, θ, lexicon edits and sources.
fn from_workspace(input: &Path, detection: &DetectionFlags, report: Report) -> Result<()> {
    let project = detection.project(input)?;
    project.all().try_for_each(|ix| {
        let score = project.score(ix).cloned().unwrap_or_default();
        let heading = Document {
            text: project.article(ix).title().to_owned(),
            ..project.article(ix).heading()
        };
        report(Finding::new(&heading, &score, project.is_flagged(ix)))
    })
}
