//! `guidance match`: the guidelines that answer each article, in input order.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::{Format, PipelineFlags, opening};
use crate::cli::flags::ReadFlags;
use crate::cli::say;
use crate::cli::support::input::DetectionFlags;
use crate::cli::support::meter::metered;
use crate::cli::support::table::write_table;
use crate::corpus::Language;
use crate::formats::csv::{Audience, CsvWriter};
use crate::formats::read::ReadOptions;
use crate::guidance::{
    self, Comparison, Feedback, Matcher, NEEDS_ENCODER, Ranking, read_guidelines,
};
use crate::named::Named;
use crate::output::write_result;
use crate::progress::Progress;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// A corpus or a workspace
    input: PathBuf,
    /// The guidelines, in any format that articles come in [default: the workspace's]
    #[arg(long, value_name = "FILE")]
    guidelines: Option<PathBuf>,
    /// The most guidelines to offer for one article
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,
    /// The least score that is offered [default: Youden's on the workspace's judged pairs]
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    threshold: Option<f64>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: PipelineFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

#[derive(Serialize)]
struct Answer {
    id: String,
    language: Language,
    title: String,
    matches: Vec<Match>,
    /// What it would take to score the guidelines that got no score.
    needs: Option<&'static str>,
}

#[derive(Serialize)]
struct Match {
    guideline: String,
    title: String,
    source: Option<String>,
    url: Option<String>,
    score: f64,
    threshold: f64,
    comparison: Comparison,
    sentences: Vec<Sentences>,
}

#[derive(Serialize)]
struct Sentences {
    article: String,
    guideline: String,
}

pub fn run(args: Args) -> Result<()> {
    let in_range = |threshold: f64| (-1.0..=1.0).contains(&threshold);
    ensure!(
        args.threshold.is_none_or(in_range),
        "a threshold is a score, from -1 to 1"
    );
    let detection = DetectionFlags {
        reading: args.reading.clone(),
        ..DetectionFlags::default()
    };
    let project = detection.unscored_project(&args.input)?;
    let (guidelines, remarks) = match &args.guidelines {
        Some(file) => metered(|progress| read_guidelines(file, &ReadOptions::default(), progress))?,
        None => (guidance::guidelines(&project), Vec::new()),
    };
    remarks.into_iter().for_each(say);
    ensure!(
        !guidelines.is_empty(),
        "{} has no guidelines: name a file of them with --guidelines, or add them to a workspace \
         with `epimotif guidance import`",
        args.input.display()
    );
    let pipeline = args.flags.pipeline(&project);
    let mut matcher = Matcher::new(
        guidelines,
        pipeline,
        args.flags.resources(pipeline, &project, None)?,
    );
    let mut feedback = match args.guidelines {
        // The workspace's judgements are of its own guidelines, whatever ids these have.
        Some(_) => Feedback::default(),
        None => metered(|progress| guidance::feedback(&project, &mut matcher, progress))?,
    };
    args.threshold
        .into_iter()
        .for_each(|threshold| feedback.impose(threshold));

    let mut answers = Vec::with_capacity(project.len());
    metered(|progress| -> Result<()> {
        progress.set_task("Matching");
        progress.set_total(project.len() as u64);
        let quiet = Progress::default();
        for batch in project.documents(project.all()) {
            for some in batch?.chunks(32) {
                for ranking in matcher.rank(
                    some.iter().map(|numbered| numbered.1.clone()).collect(),
                    &quiet,
                )? {
                    answers.push(answer(&ranking, &mut matcher, &feedback, &args)?);
                }
                progress.advance(some.len() as u64);
            }
        }
        Ok(())
    })?;
    let inputs: Vec<_> = args
        .guidelines
        .iter()
        .chain([&args.input])
        .map(PathBuf::as_path)
        .collect();
    write_result(args.output.as_deref(), &inputs, |out| {
        write(&answers, &args, out)
    })?;
    let unscored = answers
        .iter()
        .filter(|answer| answer.needs.is_some())
        .count();
    if unscored > 0 {
        say(format!(
            "some guidelines got no score for {}: {NEEDS_ENCODER}",
            counted(unscored, "article")
        ));
    }
    Ok(())
}

fn answer(
    ranking: &Ranking,
    matcher: &mut Matcher,
    feedback: &Feedback,
    args: &Args,
) -> Result<Answer> {
    let article = &ranking.article.document;
    let offered = ranking
        .candidates
        .iter()
        .filter(|candidate| feedback.offers(ranking, candidate));
    let mut matches = Vec::new();
    for candidate in offered.take(args.top.into()) {
        let guideline = &candidate.guideline.document;
        let echoes = match args.format {
            Format::Jsonl => matcher.echoes(&ranking.article, candidate, &Progress::default())?,
            Format::Table | Format::Csv => Vec::new(),
        };
        let sentences = echoes.into_iter().map(|echo| Sentences {
            article: article.text[echo.article].into(),
            guideline: guideline.text[echo.guideline].into(),
        });
        matches.push(Match {
            guideline: guideline.id.clone(),
            title: guideline.title().into(),
            source: guideline.source.clone(),
            url: guideline.url.clone(),
            score: candidate.score,
            threshold: feedback.threshold(candidate),
            comparison: candidate.comparison,
            sentences: sentences.collect(),
        });
    }
    let title = article.title();
    Ok(Answer {
        id: article.id.clone(),
        language: article.language,
        title: title[..title.floor_char_boundary(300)].into(),
        matches,
        needs: (ranking.other_language > 0).then_some(NEEDS_ENCODER),
    })
}

fn write(answers: &[Answer], args: &Args, out: &mut dyn Write) -> Result<()> {
    // A row for each match, and one for each article that has none.
    let rows = answers.iter().flat_map(|answer| {
        let none = answer.matches.is_empty().then_some(None);
        answer
            .matches
            .iter()
            .map(Some)
            .chain(none)
            .map(move |found| (answer, found))
    });
    match args.format {
        Format::Jsonl => answers
            .iter()
            .try_for_each(|answer| Ok(writeln!(out, "{}", serde_json::to_string(answer)?)?)),
        Format::Csv => {
            let titles = [
                "id",
                "language",
                "title",
                "guideline",
                "guideline_title",
                "score",
                "comparison",
                "source",
                "url",
                "needs",
            ];
            let mut table =
                CsvWriter::new(out, &titles, Audience::of_output(args.output.is_some()));
            for (answer, found) in rows {
                let score = found
                    .map(|offer| offer.score.to_string())
                    .unwrap_or_default();
                let cell = |of: fn(&Match) -> Option<&str>| found.and_then(of).unwrap_or("");
                table.row([
                    &answer.id,
                    answer.language.as_str(),
                    &answer.title,
                    cell(|offer| Some(&offer.guideline)),
                    cell(|offer| Some(&offer.title)),
                    &score,
                    cell(|offer| Some(offer.comparison.name())),
                    cell(|offer| offer.source.as_deref()),
                    cell(|offer| offer.url.as_deref()),
                    answer.needs.unwrap_or(""),
                ])?;
            }
            table.finish()
        }
        Format::Table => {
            let cells = rows.map(|(answer, found)| {
                let none = if answer.needs.is_some() {
                    "(needs the encoder)"
                } else {
                    ""
                };
                let score = found.map_or("–".into(), |offer| format!("{:.2}", offer.score));
                vec![
                    answer.id.clone(),
                    opening(&answer.title),
                    score,
                    found.map_or(none.into(), |offer| opening(&offer.title)),
                ]
            });
            Ok(write_table(
                out,
                &["id", "article", ">score", "guideline"],
                &cells.collect::<Vec<_>>(),
            )?)
        }
    }
}
