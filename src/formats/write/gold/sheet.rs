//! The data sheet of a gold corpus. Its header tells Hugging Face `datasets` the splits and their types.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use anyhow::Result;
use chrono::NaiveDate;

use super::{Publishing, Split, conll, manner};
use crate::corpus::Field;
use crate::project::{Snapshot, Unblinded};
use crate::team::{all_guidelines, team_report};
use crate::text::counted;

pub(super) fn write(
    snapshot: &Snapshot,
    splits: &[Split],
    options: Publishing,
    out: &mut dyn Write,
) -> Result<()> {
    let articles = || splits.iter().flat_map(|split| split.1.iter().copied());
    let labels = || articles().flat_map(|ix| snapshot.labels(ix));
    writeln!(out, "---\nconfigs:\n- config_name: default\n  data_files:")?;
    for (name, _) in splits {
        writeln!(out, "  - {{split: {name}, path: {name}.jsonl}}")?;
    }
    write!(out, "{}", include_str!("features.yaml"))?;
    if !options.without_texts {
        writeln!(out, "  - {{name: text, dtype: string}}")?;
    }
    let people = BTreeSet::from_iter(labels().map(|label| &label.annotator));
    let left_out = snapshot.labelled().count() - articles().count();
    writeln!(
        out,
        "---\n\n# News labelled for epidemic events\n\n\
        This corpus has {}, with labels from {}. It was written by epimotif {}.\n\
        An article's answer is its adjudication, or else the majority's. Labelled articles that are tied,\n\
        unsure or damaged are left out ({left_out}).\n\n\
        The articles were published {}, and labelled {}.\n\n\
        The texts belong to their publishers. Whoever publishes this corpus should state its licence and\n\
        who the annotators were.\n\n## Splits\n\n\
        Each language and verdict is divided 8:1:1, and near-duplicates share a split. Where a language has\n\
        a locked test set, which the detector was never tuned on, that is its test split.\n",
        counted(articles().count(), "article"),
        counted(people.len(), "annotator"),
        env!("CARGO_PKG_VERSION"),
        period(articles().filter_map(|ix| snapshot.article(ix).date())),
        period(labels().filter_map(|label| Some(label.at?.date_naive()))),
    )?;
    let mut rows = Vec::new();
    for (name, articles) in splits {
        let mut counts = BTreeMap::<_, [usize; 3]>::new();
        for &ix in articles {
            let (gold, counts) = (
                snapshot.gold(ix),
                counts.entry(snapshot.language(ix)).or_default(),
            );
            counts[usize::from(gold.is_relevant() == Some(false))] += 1;
            counts[2] += gold.events().len();
        }
        for (language, counts) in counts {
            rows.push(
                [
                    &[name.to_string(), language.to_string()][..],
                    &counts.map(|it| it.to_string()),
                ]
                .concat(),
            );
        }
    }
    table(
        &["split", "language", ">relevant", ">irrelevant", ">events"],
        &rows,
        out,
    )?;

    writeln!(out, "## How the labels were given\n")?;
    let mut manners = BTreeMap::<_, usize>::new();
    labels().for_each(|label| *manners.entry(manner(label)).or_default() += 1);
    let row = |((name, meaning), count): ((&str, &str), usize)| {
        vec![name.into(), count.to_string(), meaning.into()]
    };
    table(
        &["given", ">labels", "meaning"],
        &Vec::from_iter(manners.into_iter().map(row)),
        out,
    )?;

    writeln!(out, "## Agreement\n")?;
    let report = team_report(snapshot, None);
    if report.with_unsure.items == 0 {
        writeln!(
            out,
            "No article was labelled by two annotators, so agreement is not known.\n"
        )?;
    } else {
        writeln!(
            out,
            "These figures are from before adjudication, and count the articles that were left out too.\n"
        )?;
        let (titles, rows) = report.agreement_table();
        table(titles, &rows, out)?;
    }

    writeln!(
        out,
        "## Files\n\n\
        A row of a `.jsonl` file is one article with its `verdict`, its `events`, the team's own `fields` and each person's verdict\n\
        under `answers`. `sha256` is the hash of its text in UTF-8, and spans count code points of that text.\n"
    )?;
    match options.without_texts {
        true => writeln!(
            out,
            "The texts are left out. Fetch them from `url`, and check them against the hash.\n"
        )?,
        false => writeln!(
            out,
            "The `.conll` files hold the same articles in the same order, with BIO tags for {}.\n\
            Only the words that stand as evidence for an event are tagged, and not every mention of a disease or place.\n",
            Field::ALL.map(conll::tag).join(", ")
        )?,
    }
    writeln!(out, "## Guidelines")?;
    for (language, text) in all_guidelines(snapshot) {
        if !language.is_empty() {
            writeln!(out, "\nThese were shown in the language `{language}`.")?;
        }
        // An indented block shows any text as it is.
        writeln!(out)?;
        text.lines()
            .try_for_each(|line| writeln!(out, "{}", format!("    {line}").trim_end()))?;
    }
    Ok(())
}

fn period(days: impl Iterator<Item = NaiveDate>) -> String {
    let days = BTreeSet::from_iter(days);
    match days.first().zip(days.last()) {
        Some((first, last)) if first == last => format!("on {first}"),
        Some((first, last)) => format!("from {first} to {last}"),
        None => "on days that were not recorded".into(),
    }
}

/// A title that starts with `>` is that of a column of numbers.
fn table(titles: &[&str], rows: &[Vec<String>], out: &mut dyn Write) -> Result<()> {
    let line = |cells: Vec<&str>| format!("| {} |", cells.join(" | "));
    writeln!(
        out,
        "{}",
        line(titles.iter().map(|it| it.trim_start_matches('>')).collect())
    )?;
    let rule = |title: &&str| if title.starts_with('>') { "--:" } else { "---" };
    writeln!(out, "{}", line(titles.iter().map(rule).collect()))?;
    for row in rows {
        writeln!(
            out,
            "{}",
            line(row.iter().map(|cell| cell.trim()).collect())
        )?;
    }
    Ok(writeln!(out)?)
}
