//! The two plots of a curve.

use crate::detect::Theta;
use crate::measure::{Counts, Curve, Figure};
use crate::tui::prelude::*;

/// Below this every article is flagged, so the plot starts here unless θ is lower still.
const USUAL_LOWEST: f64 = 0.4;

/// The present method's curve, and that of method `paper` if it is drawn beside it.
type Curves<'a> = (&'a Curve, Option<Curve>);

pub fn against_theta((curve, paper): Curves, theta: Option<Theta>, theme: &Theme) -> Plot {
    let rule = theta.map(|theta| theta.as_f64());
    let from = if rule.is_some_and(|theta| theta < USUAL_LOWEST) {
        0.0
    } else {
        USUAL_LOWEST
    };
    let lines = [
        ("P", Figure::Precision),
        ("R", Figure::Recall),
        ("F1", Figure::F1),
    ];
    let series = |(nth, (label, figure)): (usize, (&str, Figure))| Series {
        label: label.into(),
        style: theme.series(nth),
        points: curve.trace(None, figure, from),
    };
    Plot {
        from,
        to: 1.0,
        axis: "  θ",
        series: (lines.into_iter().enumerate().map(series))
            .chain(paper.map(|it| beside(it.trace(None, Figure::F1, from), theme)))
            .collect(),
        rule,
        points: Vec::new(),
    }
}

pub fn precision_recall(
    (curve, paper): Curves,
    now: Counts,
    baselines: Option<[Counts; 2]>,
    theme: &Theme,
) -> Plot {
    let baselines = baselines.into_iter().flatten().zip(["B1", "B2"]);
    let marks = baselines.map(|(counts, label)| (counts, Line::styled(label, theme.notice)));
    let marks = marks.chain([(now, Line::styled("●", theme.heading))]);
    let placed =
        |(counts, label): (Counts, _)| Some(((counts.recall()?, counts.precision()?), label));
    let trace = |curve: &Curve| curve.trace(Some(Figure::Recall), Figure::Precision, 0.0);
    let own = Series {
        label: String::new(),
        style: theme.series(0),
        points: trace(curve),
    };
    Plot {
        from: 0.0,
        to: 1.0,
        axis: "  R",
        series: std::iter::once(own)
            .chain(paper.map(|paper| beside(trace(&paper), theme)))
            .collect(),
        rule: None,
        points: marks.filter_map(placed).collect(),
    }
}

fn beside(points: Vec<(f64, f64)>, theme: &Theme) -> Series {
    Series {
        label: "paper".into(),
        style: theme.series(3),
        points,
    }
}
