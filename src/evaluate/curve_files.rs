//! The curves as files: a table of every θ, or a picture like the paper's Figures 5 to 7.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};

use super::Tally;
use crate::detect::Theta;
use crate::formats::csv::{Audience, CsvWriter};
use crate::measure::{Chart, Curve, Figure, Trace, svg};
use crate::output::{check_replaceable, write_file};
use crate::project::{Snapshot, View};

/// The extension of `path` chooses the format. None of `inputs` is overwritten.
pub fn write_curves(snapshot: &Snapshot, path: &Path, inputs: &[&Path]) -> Result<()> {
    check_replaceable(path, &snapshot.workspace().inputs()?)?;
    let curves = Tally::build(snapshot, &()).curves;
    let named = |(language, curve): (&crate::corpus::Language, &Curve)| NamedCurve {
        code: language.to_string(),
        title: language.name(),
        theta: Some(snapshot.theta(*language)),
        curve: curve.clone(),
    };
    let mut all: Vec<NamedCurve> = curves.iter().map(named).collect();
    let theta = all.first().and_then(|first| first.theta);
    all.push(NamedCurve {
        code: "all".into(),
        title: "All languages",
        theta: theta.filter(|_| all.iter().all(|named| named.theta == theta)),
        curve: Curve::pooled(curves.values()),
    });
    let extension = path.extension().and_then(|extension| extension.to_str());
    match extension.map(str::to_ascii_lowercase).as_deref() {
        Some("csv") => write_file(path, inputs, |out| table(&all, out)),
        Some("svg") => write_file(path, inputs, |out| {
            Ok(out.write_all(picture(&all).as_bytes())?)
        }),
        _ => bail!(
            "{}: end the name of the curves' file in .svg or .csv",
            path.display()
        ),
    }
}

struct NamedCurve {
    code: String,
    title: &'static str,
    theta: Option<Theta>,
    curve: Curve,
}

fn table(curves: &[NamedCurve], out: &mut dyn Write) -> Result<()> {
    let titles = [
        "language",
        "theta",
        "tp",
        "fp",
        "fn",
        "tn",
        "precision",
        "recall",
        "f1",
        "f2",
    ];
    let mut table = CsvWriter::new(out, &titles, Audience::Program);
    for NamedCurve { code, curve, .. } in curves {
        for theta in Curve::thetas() {
            let at = curve.at(theta);
            let counts = [at.found, at.false_alarms, at.missed, at.rejected].map(|n| n.to_string());
            let figures = Figure::ALL.map(|figure| at.figure(figure));
            let figures = figures.map(|share| share.map_or(String::new(), |s| format!("{s:.4}")));
            table.row(
                [code.clone(), theta.to_string()]
                    .into_iter()
                    .chain(counts)
                    .chain(figures),
            )?;
        }
    }
    table.finish()
}

fn picture(curves: &[NamedCurve]) -> String {
    let against_theta = |named: &NamedCurve| Chart {
        title: named.title.into(),
        x_name: "θ".into(),
        x_range: (0.0, 1.0),
        traces: Vec::from(Figure::ALL.map(|figure| Trace {
            name: figure.as_str().into(),
            points: named.curve.trace(None, figure, 0.0),
        })),
        rule: named.theta.map(|theta| theta.as_f64()),
    };
    let trade_off = |named: &NamedCurve| Trace {
        name: named.code.clone(),
        points: named
            .curve
            .trace(Some(Figure::Recall), Figure::Precision, 0.0),
    };
    let mut charts: Vec<Chart> = curves.iter().map(against_theta).collect();
    // Beyond a few languages the lines hide one another, and the pooled one says more.
    let shown = &curves[if curves.len() <= 8 {
        0
    } else {
        curves.len() - 1
    }..];
    charts.push(Chart {
        title: "Precision against recall".into(),
        x_name: "recall".into(),
        x_range: (0.0, 1.0),
        traces: shown.iter().map(trade_off).collect(),
        rule: None,
    });
    svg(&charts)
}
