//! `evaluate`: the detector against the labels.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::support::input::DetectionFlags;
use super::support::table::write_table;
use crate::evaluate::{self, Accuracy, Evaluation, EventFigures, Figures, Overlap};
use crate::events::{Found, UniqueEvents};
use crate::measure::{Counts, Figure, Interval, printed};
use crate::output::{write_json, write_result};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// A labelled corpus or a workspace
    input: PathBuf,
    /// Write JSON instead of tables
    #[arg(long)]
    json: bool,
    /// Also write the curves against θ, as a picture or as a table
    #[arg(long, value_name = "FILE.svg|.csv")]
    curves: Option<PathBuf>,
    #[command(flatten)]
    detection: DetectionFlags,
}

pub fn run(args: Args) -> Result<()> {
    let project = args.detection.project(&args.input)?;
    let evaluation = evaluate::evaluate(&project);
    ensure!(
        evaluation.left_out < project.len(),
        "{} has no article labelled relevant or irrelevant: label some in the workbench, or name \
         their column with --label-column",
        args.input.display()
    );
    if let Some(path) = &args.curves {
        evaluate::write_curves(&project, path, &[&args.input])?;
    }
    write_result(None, &[], |out| match args.json {
        true => write_json(out, &evaluation),
        false => tables(&evaluation, out),
    })
}

fn tables(evaluation: &Evaluation, out: &mut dyn Write) -> Result<()> {
    let each = evaluation
        .languages
        .iter()
        .map(|(code, figures)| (code.to_string(), figures));
    let all: Vec<(String, &Figures)> = each.chain([("all".into(), &evaluation.overall)]).collect();
    let rows = |cells: &dyn Fn(&Figures) -> Vec<String>| -> Vec<Vec<String>> {
        let row =
            |(name, figures): &(String, &Figures)| [vec![name.clone()], cells(figures)].concat();
        all.iter().map(row).collect()
    };
    let or_dash = |cell: Option<String>| cell.unwrap_or("–".into());

    let judged = counted(evaluation.overall.counts.total(), "labelled article");
    write!(out, "Method {} on {judged}", evaluation.method)?;
    match evaluation.left_out {
        0 => writeln!(out, "\n")?,
        left_out => writeln!(
            out,
            "; {left_out} unlabelled, unsure, tied or copied left out\n"
        )?,
    }
    let titles = [
        "",
        ">θ",
        ">found",
        ">false",
        ">missed",
        ">passed",
        ">precision",
        "95%",
        ">recall",
        "95%",
        ">F1",
        ">F2",
    ];
    let detection = |figures: &Figures, counts: Counts| {
        let [precision, recall, f1, f2] = Figure::ALL.map(|figure| printed(counts.figure(figure)));
        let interval = |interval: Option<Interval>| or_dash(interval.map(|i| i.to_string()));
        let mut cells = vec![or_dash(figures.theta.map(|theta| theta.to_string()))];
        cells.extend(
            [
                counts.found,
                counts.false_alarms,
                counts.missed,
                counts.rejected,
            ]
            .map(|n| n.to_string()),
        );
        cells.extend([
            precision,
            interval(counts.precision_interval()),
            recall,
            interval(counts.recall_interval()),
            f1,
            f2,
        ]);
        cells
    };
    write_table(
        out,
        &titles,
        &rows(&|figures| detection(figures, figures.counts)),
    )?;
    if evaluation.overall.test_set.is_some() {
        writeln!(
            out,
            "\nOn the locked test set, which nothing was tuned on and the other tables leave out\n"
        )?;
        let mut tested = rows(&|it| {
            it.test_set
                .map_or(Vec::new(), |counts| detection(it, counts))
        });
        tested.retain(|row| row.len() > 1);
        write_table(out, &titles, &tested)?;
    }
    if evaluation.overall.with_unread.is_some() {
        writeln!(
            out,
            "\nWith the relevant articles that random draws say are still unread\n"
        )?;
        let titles = ["", ">draws", ">unread", "95%", ">recall", "95%"];
        write_table(out, &titles, &rows(&with_unread))?;
    }

    writeln!(out, "\nRight among the relevant articles found\n")?;
    let share = |Accuracy { right, of }| {
        or_dash((of > 0).then(|| format!("{right}/{of} {:3.0}%", 100.0 * right as f64 / of as f64)))
    };
    let accuracy = |figures: &Figures| {
        Vec::from(
            [
                figures.disease,
                figures.place(),
                figures.explicit_place,
                figures.implicit_place,
            ]
            .map(share),
        )
    };
    write_table(
        out,
        &["", ">disease", ">place", ">explicit", ">implicit"],
        &rows(&accuracy),
    )?;

    whole_events(&evaluation.overall.events, out)?;
    unique_events(&evaluation.unique_events, out)?;

    writeln!(
        out,
        "\nThe θ with the best F1, scored on five folds that did not choose it\n"
    )?;
    let best = |one: &Figures| {
        let figures = Figure::ALL.map(|figure| printed(one.best_theta_held_out.figure(figure)));
        [
            vec![or_dash(one.best_theta.map(|theta| theta.to_string()))],
            figures.into(),
        ]
        .concat()
    };
    Ok(write_table(
        out,
        &["", ">θ", ">precision", ">recall", ">F1", ">F2"],
        &rows(&best),
    )?)
}

fn whole_events(events: &EventFigures, out: &mut dyn Write) -> Result<()> {
    if events.whole.labelled == 0 {
        return Ok(());
    }
    writeln!(
        out,
        "\nWhole events, with the right disease in the right place, and their fields\n"
    )?;
    let row = |(name, it): (&str, &Overlap)| {
        let counts = [it.right, it.given, it.labelled].map(|count| count.to_string());
        [
            &[name.to_owned()][..],
            &counts,
            &[it.precision, it.recall].map(printed),
        ]
        .concat()
    };
    let fields = events.fields.iter().map(|(field, it)| (field.as_str(), it));
    let rows: Vec<_> = [("event", &events.whole)]
        .into_iter()
        .chain(fields)
        .map(row)
        .collect();
    let titles = ["", ">right", ">given", ">labelled", ">precision", ">recall"];
    Ok(write_table(out, &titles, &rows)?)
}

fn unique_events(unique: &UniqueEvents, out: &mut dyn Write) -> Result<()> {
    if unique.overall.events == 0 {
        return Ok(());
    }
    writeln!(
        out,
        "\nUnique events; an event is detected if it is found in one article, in any language\n"
    )?;
    let row = |name: &str, found: &Found| {
        let counts = [found.events, found.detected, found.missed()];
        [vec![name.to_owned()], counts.map(|n| n.to_string()).into()].concat()
    };
    let each = unique
        .languages
        .iter()
        .map(|(code, found)| row(code.as_str(), found));
    let rows: Vec<_> = each.chain([row("all", &unique.overall)]).collect();
    Ok(write_table(
        out,
        &["", ">events", ">detected", ">missed"],
        &rows,
    )?)
}

fn with_unread(figures: &Figures) -> Vec<String> {
    let Some(whole) = figures.with_unread else {
        return vec!["–".into()];
    };
    vec![
        whole.unread.draws.to_string(),
        whole.unread.likeliest.to_string(),
        format!("{}–{}", whole.unread.low, whole.unread.high),
        printed(whole.recall),
        (whole.recall_interval.map(|interval| interval.to_string())).unwrap_or_default(),
    ]
}
