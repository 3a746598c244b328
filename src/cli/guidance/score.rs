//! `guidance score`: one score a pair, in the order of the pairs.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::{Format, PipelineFlags, opening, pairs_in};
use crate::cli::flags::PairFlags;
use crate::cli::say;
use crate::cli::support::meter::metered;
use crate::cli::support::table::write_table;
use crate::formats::csv::{Audience, CsvWriter};
use crate::guidance::{Comparison, NEEDS_ENCODER, PairScore};
use crate::named::Named;
use crate::output::write_result;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// A table with the columns article and guideline, or a workspace with judged pairs
    pairs: PathBuf,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: PipelineFlags,
    #[command(flatten)]
    columns: PairFlags,
}

pub fn run(args: Args) -> Result<()> {
    let (project, pairs) = pairs_in(&args.pairs, |table| args.columns.options().read(table))?;
    let mut pipeline = args.flags.pipeline(&project);
    let resources = args.flags.resources(pipeline, &project, Some(&pairs))?;
    let is_chosen = args.flags.comparison.is_some() || !args.flags.vectors.is_empty();
    if !is_chosen && resources.encoder.is_some() && pairs.has_two_languages() {
        pipeline.comparison = Comparison::Encoder;
    }
    let scores = metered(|progress| pairs.score(pipeline, &resources, progress))?;
    let remedy = match resources.encoder {
        Some(_) => "comparing two languages needs --comparison encoder",
        None => NEEDS_ENCODER,
    };
    let note = |scored: &PairScore| match scored.score {
        None => Some("two languages"),
        Some(_) if scored.is_blank => Some("a text is empty"),
        Some(_) => scored.other_disease.then_some("different diseases"),
    };
    let comparison = pipeline.comparison.name();
    let rows = || (1_usize..).zip(&scores).zip(pairs.texts());
    write_result(args.output.as_deref(), &[&args.pairs], |out| {
        match args.format {
        Format::Jsonl => rows().try_for_each(|((pair, scored), _)| {
            let needs = scored.score.is_none().then_some(remedy);
            let line = json!({"pair": pair, "score": scored.score, "comparison": comparison, "note": note(scored), "needs": needs});
            Ok(writeln!(out, "{line}")?)
        }),
        Format::Csv => {
            let mut table = CsvWriter::new(out, &["pair", "score", "comparison", "note", "article", "guideline"], Audience::of_output(args.output.is_some()));
            for ((pair, one), (article, guideline)) in rows() {
                let score = one.score.map(|score| score.to_string()).unwrap_or_default();
                table.row([&pair.to_string(), &score, comparison, note(one).unwrap_or(""), &article.text, &guideline.text])?;
            }
            table.finish()
        }
        Format::Table => {
            let cells = rows().map(|((pair, scored), (article, guideline))| {
                let score = scored.score.map_or("–".into(), |score| format!("{score:.3}"));
                vec![pair.to_string(), score, opening(&article.text), opening(&guideline.text), note(scored).unwrap_or("").into()]
            });
            Ok(write_table(out, &[">pair", &format!(">{comparison}"), "article", "guideline", ""], &cells.collect::<Vec<_>>())?)
        }
    }
    })?;
    let unscored = scores
        .iter()
        .filter(|scored| scored.score.is_none())
        .count();
    if unscored > 0 {
        say(format!(
            "{} got no score: {remedy}",
            counted(unscored, "pair")
        ));
    }
    Ok(())
}
