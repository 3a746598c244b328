//! `detect`: one result an article, in the order of the input.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::say;
use super::support::findings::{Finding, Findings, Format};
use super::support::input::DetectionFlags;
use super::support::meter::metered;
use crate::corpus::Document;
use crate::detect::{Detector, Score, Theta};
use crate::formats::read;
use crate::output::write_result;
use crate::progress::Progress;
use crate::project::{Thresholds, Unblinded};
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
    let (detector, thresholds) = args.detection.overrides()?.alone();
    let detector = detector.with_floor(Some(thresholds.lowest));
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
                    (&detector, &thresholds),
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
    (detector, thresholds): (&Detector, &Thresholds),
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
        let theta = thresholds.theta(document.language);
        report(Finding::new(document, score, score.flagged(theta)))
    };
    Ok(detector.stream(feed, &mut deliver)?.remarks())
}

/// With the workspace's own method, θ, lexicon edits and sources.
fn from_workspace(input: &Path, detection: &DetectionFlags, report: Report) -> Result<()> {
    let project = detection.project(input)?;
    let thorough = project
        .detector()
        .with_floor(Some(Theta::from_hundredths(1)));
    project.all().try_for_each(|ix| {
        let mut score = project.score(ix).cloned().unwrap_or_default();
        // A low θ or the learnt wording can flag an article whose events were not worth keeping.
        if project.is_flagged(ix) && score.disease.is_some() && !score.has_whole_events() {
            score = crate::learn::worded(&project, ix, thorough.score(&project.document(ix)?));
        }
        let heading = Document {
            text: project.article(ix).title().to_owned(),
            ..project.article(ix).heading()
        };
        report(Finding::new(&heading, &score, project.is_flagged(ix)))
    })
}
