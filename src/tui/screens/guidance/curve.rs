//! The ROC curve of the judged pairs, and the threshold on it.

use Constraint::{Fill, Length};

use super::Guidance;
use crate::guidance::{self, Calibration, Votes};
use crate::named::Named;
use crate::tui::prelude::*;

/// Each comparison has a curve of its own. This is that of the pair on screen.
pub(super) fn draw_curve(screen: &Guidance, canvas: &mut Canvas, area: Rect, cx: &Context) {
    let (theme, pipeline, feedback) = (
        canvas.theme,
        guidance::pipeline(&cx.project),
        &screen.ranker.feedback,
    );
    let shown = screen.candidate().or(screen
        .ranking()
        .and_then(|candidate| candidate.candidates.first()));
    let comparison = shown.map_or(pipeline.comparison, |candidate| candidate.comparison);
    let Calibration {
        settled,
        roc,
        threshold,
    } = feedback.calibration(comparison);
    let inside = canvas.panel(
        area,
        format!(
            "ROC · {} · {}",
            pipeline.summariser.name(),
            comparison.name()
        ),
    );
    let learned = threshold.map(|threshold| format!("Youden's threshold {}", short(threshold)));
    let starting = shown.map(|candidate| {
        format!(
            "starting threshold {}",
            short(feedback.threshold(candidate))
        )
    });
    canvas.footnote(area, learned.or(starting).unwrap_or_default());

    let Votes { related, unrelated } = settled;
    let kappa = screen
        .ranker
        .kappa
        .map(|kappa| format!("Fleiss κ {}", short(kappa)));
    let Some(roc) = roc else {
        let advice = format!(
            "{related} related, {unrelated} unrelated so far.\n\
             With {} of each, judgements choose the threshold.\n{}",
            Calibration::FEWEST,
            kappa.unwrap_or_default()
        );
        return canvas.advice(inside, &advice);
    };
    let rates = threshold.map(|threshold| roc.at(threshold));
    let [plot, figures] = inside.layout(&Layout::horizontal([Fill(1), Length(15)]).spacing(1));
    let curve = Plot {
        to: 1.0,
        axis: "FPR",
        series: vec![Series {
            label: String::new(),
            style: theme.series(0),
            points: roc.curve().map(|point| (point.fpr, point.tpr)).collect(),
        }],
        points: Vec::from_iter(
            rates.map(|at| ((at.fpr, at.tpr), Line::styled("●", theme.heading))),
        ),
        ..Plot::default()
    };
    curve.draw(canvas, plot);
    let mut lines = vec![
        format!("{related} yes, {unrelated} no"),
        format!("AUC {}", short(roc.auc())),
    ];
    match rates {
        Some(at) => {
            lines[1] += &format!(" J   {}", short(at.j()));
            lines.push(format!("TPR {} FPR {}", short(at.tpr), short(at.fpr)));
        }
        None => lines.push("No threshold beats chance.".into()),
    }
    lines.extend(kappa);
    canvas.lines(
        figures,
        &lines.into_iter().map(Line::from).collect::<Vec<_>>(),
    );
}

pub fn short(number: f64) -> String {
    figure(Some(number))
}
