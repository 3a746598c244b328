//! `guidance evaluate`: every pipeline against labelled pairs.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::{PipelineFlags, pairs_in};
use crate::cli::flags::PairFlags;
use crate::cli::say;
use crate::cli::support::meter::metered;
use crate::cli::support::table::write_table;
use crate::guidance::{self, Comparison, Evaluation, NEEDS_ENCODER, Outcome};
use crate::named::Named;
use crate::output::{write_json, write_result};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// A table with the columns article, guideline and label, or a workspace with judged pairs
    pairs: PathBuf,
    /// Write JSON instead of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: PipelineFlags,
    #[command(flatten)]
    columns: PairFlags,
}

pub fn run(
    Args {
        pairs,
        json,
        flags,
        columns,
    }: Args,
) -> Result<()> {
    let (project, pairs) = pairs_in(&pairs, |table| columns.options().read_labelled(table))?;
    let resources = guidance::resources(&project, flags.encoder()?);
    let word_vectors = match flags.comparison.is_none_or(Comparison::uses_word_vectors) {
        true => flags.word_vectors(&project, Some(&pairs))?,
        false => Vec::new(),
    };
    if resources.encoder.is_none() && pairs.has_two_languages() {
        say(format!("some pairs are left out: {NEEDS_ENCODER}"));
    }
    let (only, sentences) = (
        (flags.summariser, flags.comparison),
        flags.pipeline(&project).sentences,
    );
    let evaluation =
        metered(|progress| pairs.evaluate(only, sentences, &word_vectors, &resources, progress))?;
    write_result(None, &[], |out| match json {
        true => write_json(out, &evaluation),
        false => table(&evaluation, out),
    })
}

fn table(evaluation: &Evaluation, out: &mut dyn Write) -> Result<()> {
    let Evaluation {
        related,
        unrelated,
        unsettled,
        articles,
        ..
    } = *evaluation;
    write!(
        out,
        "{related} related and {unrelated} unrelated pairs of {}",
        counted(articles, "article")
    )?;
    if unsettled > 0 {
        write!(out, "; {unsettled} unlabelled or tied left out")?;
    }
    if let Some(kappa) = evaluation.fleiss_kappa {
        write!(out, "; Fleiss' kappa {kappa:.2}")?;
    }
    writeln!(
        out,
        "\nEach fifth of the articles is tested with the threshold that the others chose.\n"
    )?;
    let titles = [
        "summariser",
        "comparison",
        ">pairs",
        ">threshold",
        ">training J",
        ">TPR",
        ">FPR",
        ">J",
        ">AUC",
        "vectors",
    ];
    let row = |outcome: &Outcome| {
        let test = &outcome.test;
        let mut cells = vec![
            outcome.summariser.name().into(),
            outcome.comparison.name().into(),
            outcome.pairs.to_string(),
        ];
        cells.extend(
            [
                outcome.threshold,
                outcome.training_j,
                test.tpr,
                test.fpr,
                test.j,
                test.auc,
            ]
            .map(|figure| format!("{figure:.3}")),
        );
        cells.push(outcome.vectors.clone().unwrap_or_default());
        cells
    };
    Ok(write_table(
        out,
        &titles,
        &evaluation.pipelines.iter().map(row).collect::<Vec<_>>(),
    )?)
}
