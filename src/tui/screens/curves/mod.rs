//! The Curves screen: precision, recall and F against θ, and what a step of θ gains or loses.

mod draw;
mod plots;

use std::sync::Arc;

use anyhow::Context as _;
use ratatui::layout::Position;

use crate::corpus::Language;
use crate::evaluate::{self, Baselines};
use crate::measure::Figure;
use crate::tui::everywhere::{set_thetas, step_theta};
use crate::tui::prelude::*;

#[derive(Default)]
pub struct Curves {
    view: View,
    /// Whether method `paper` is drawn beside the present one.
    shows_paper: bool,
    /// The table's rows: all languages pooled, then each one.
    rows: Vec<Option<Language>>,
    cursor: Cursor,
    /// Counts of `paper`, `b1` and `b2`, by the revisions of the labels and the detector.
    baselines: Latest<(u64, u64), Arc<Baselines>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum View {
    #[default]
    AgainstTheta,
    SideBySide,
    PrecisionRecall,
}

impl Screen for Curves {
    const TITLE: &'static str = "Curves";
    #[rustfmt::skip]
    const COMMANDS: &'static [Command<Self>] = &[
        Command::new("view", "v", "Show the curves against θ, all languages side by side, or precision against recall", Self::next_view).hint("view"),
        Command::new("best-f1", "b", "Move θ to the best F1", |_, cx| best(Figure::F1, cx)).hint("best F1, F2"),
        Command::new("best-f2", "B", "Move θ to the best F2, which favours recall", |_, cx| best(Figure::F2, cx)).hint("best F1, F2"),
        Command::new("paper-curve", "p", "Draw the paper's method beside this one, or hide it", Self::switch_paper).hint("paper"),
        Command::new("read-step", "Enter", "Read the articles that the last step of θ gained or lost", read_step).hint("read"),
        Command::new("write-curves", "w", "Save the curves as SVG or CSV", ask_file),
    ];

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        let languages = cx.project.languages().keys().copied().map(Some);
        self.rows = std::iter::once(None).chain(languages).collect();
        self.cursor.set_len(self.rows.len());
        self.cursor.select(
            self.rows
                .iter()
                .position(|row| *row == cx.language)
                .unwrap_or(0),
        );
        if !cx.is_importing() {
            let revision = cx.project.revision();
            let key = (revision.labels, revision.detector);
            let last = self.baselines.get().cloned().unwrap_or_default();
            self.baselines.derive(key, cx, |snapshot, progress| {
                Arc::unwrap_or_clone(last)
                    .updated(snapshot, progress)
                    .map(Arc::new)
            })?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.draw_all(canvas, area, cx);
    }

    fn go(&mut self, movement: Move, cx: &mut Context) -> Result<()> {
        match movement {
            Move::Left => return step_theta(-1, cx),
            Move::Right => return step_theta(1, cx),
            _ => self.cursor.go(movement),
        }
        self.follow_cursor(cx);
        Ok(())
    }

    fn point(&mut self, pointer: Pointer, at: Position, cx: &mut Context) -> Result<()> {
        self.cursor.point(pointer, at);
        self.follow_cursor(cx);
        Ok(())
    }
}

impl Curves {
    fn follow_cursor(&self, cx: &mut Context) {
        cx.language = self.cursor.selected().and_then(|row| self.rows[row]);
    }

    fn switch_paper(&mut self, _: &mut Context) -> Result<()> {
        self.shows_paper = !self.shows_paper;
        Ok(())
    }

    fn next_view(&mut self, _: &mut Context) -> Result<()> {
        self.view = match self.view {
            View::AgainstTheta => View::SideBySide,
            View::SideBySide => View::PrecisionRecall,
            View::PrecisionRecall => View::AgainstTheta,
        };
        Ok(())
    }
}

/// With all languages chosen, each goes to its own best.
fn best(figure: Figure, cx: &mut Context) -> Result<()> {
    let best = |language| Some((language, cx.figures.curves().get(&language)?.best(figure)?));
    let thetas: Vec<_> = cx.languages().into_iter().filter_map(best).collect();
    anyhow::ensure!(
        !thetas.is_empty(),
        "no article is labelled relevant yet, so no θ is best"
    );
    let is_thin = |language: &Language| !cx.figures.curves()[language].is_telling();
    let thin: Vec<Language> = thetas.iter().map(|it| it.0).filter(is_thin).collect();
    let caveat = match thin[..] {
        [] => String::new(),
        [only] => format!("Too few labels to trust in {}.", only.name()),
        _ => format!("Too few labels to trust in {} languages.", thin.len()),
    };
    set_thetas(&thetas, caveat, cx)
}

fn read_step(_: &mut Curves, cx: &mut Context) -> Result<()> {
    let step = cx
        .tuning
        .step
        .as_ref()
        .filter(|step| !step.articles.is_empty());
    let step = step.context("the last step of θ gained and lost nothing: move it further")?;
    let (title, articles) = (
        format!("θ {} → {}", step.from, step.to),
        step.articles.clone(),
    );
    cx.read(&title, articles);
    Ok(())
}

fn ask_file(_: &mut Curves, cx: &mut Context) -> Result<()> {
    cx.ask_file(
        "Save the curves as (.svg or .csv)",
        "curves.svg",
        |_: &mut Curves, path, cx| evaluate::write_curves(&cx.project, path, &[]),
    );
    Ok(())
}
