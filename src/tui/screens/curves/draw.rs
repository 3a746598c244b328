//! Drawing the Curves screen.

use Constraint::{Fill, Length};

use super::{Curves, View, plots};
use crate::corpus::Language;
use crate::detect::Theta;
use crate::measure::{Counts, Coverage, Curve, Figure};
use crate::tui::prelude::*;

impl Curves {
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        if cx.figures.curves().is_empty() {
            let inside = canvas.panel(area, "Curves");
            let (yes, no) = (cx.key("relevant"), cx.key("irrelevant"));
            let advice = format!(
                "Curves need labels.\nOn the Read screen, mark articles relevant ({yes}) or not ({no})."
            );
            return canvas.advice(inside, &advice);
        }
        let rows = (self.rows.len() as u16 + 3).min(area.height * 2 / 5 + 1);
        let [above, below] = area.layout(&Layout::vertical([Fill(1), Length(rows)]));
        let is_wide = area.width >= 120;
        let side = if is_wide { area.width - 80 } else { 0 };
        let [table, beside] = below.layout(&Layout::horizontal([Fill(1), Length(side)]));
        self.table(canvas, table, cx);
        let mut plot = above;
        if is_wide {
            step(canvas, beside, cx);
        } else if cx
            .tuning
            .step
            .as_ref()
            .is_some_and(|step| !step.articles.is_empty())
        {
            let beside;
            [plot, beside] = above.layout(&Layout::horizontal([Fill(2), Fill(1)]));
            step(canvas, beside, cx);
        }
        match self.view {
            View::AgainstTheta if is_wide => {
                let [left, right] = plot.layout(&Layout::horizontal([Fill(1), Length(side)]));
                self.against_theta(canvas, left, cx.language, true, cx);
                self.precision_recall(canvas, right, cx);
            }
            View::AgainstTheta => {
                self.against_theta(canvas, plot, cx.language, true, cx);
                canvas.footnote(plot, self.baseline_note(cx));
            }
            View::SideBySide => self.side_by_side(canvas, above, cx),
            View::PrecisionRecall => self.precision_recall(canvas, plot, cx),
        }
    }

    fn table(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let method = cx.project.method();
        let inside = canvas.panel(area, format!("Method {method}, with 95% intervals"));
        let columns = [
            Column::fill(""),
            Column::right("θ", 4),
            Column::right("found", 5),
            Column::right("false", 5),
            Column::right("missed", 6),
            Column::right("passed", 6),
            Column::right("precision", 12),
            Column::right("recall", 13),
            Column::right("F1", 4),
            Column::right("F2", 3),
        ];
        if let Some(test) = cx.figures.test_counts(&cx.project, cx.language) {
            let [precision, recall, f1] = [test.precision(), test.recall(), test.f1()].map(figure);
            let note = format!(
                "Test set of {}: P {precision} R {recall} F1 {f1}",
                test.total()
            );
            canvas.footnote(
                Rect { height: 1, ..area },
                Line::styled(note, canvas.theme.notice),
            );
        }
        if let Some(whole) = cx.coverage_of(cx.language) {
            let (labelled, unread) = (figure(cx.counts().recall()), whole.unread);
            let note = match whole.is_telling() {
                true => format!("≈ counts {unread}; on the labels alone {labelled}"),
                false => format!("{unread}: too few draws to count them in recall"),
            };
            canvas.footnote(area, note);
        }
        let faint = canvas.theme.faint;
        canvas.table(inside, &columns, &self.cursor, |row| {
            let language = self.rows[row];
            let counts = cx.counts_of(language);
            let with = |share, interval: Option<crate::measure::Interval>| {
                let interval = interval.map_or(String::new(), |interval| interval.to_string());
                Line::from(vec![
                    figure(share).into(),
                    Span::styled(format!(" {interval:7}"), faint),
                ])
            };
            let mut cells = vec![language.map_or("All", |language| language.name()).into()];
            cells.push(
                cx.theta_of(language)
                    .map_or("own".into(), |theta| theta.to_string())
                    .into(),
            );
            let numbers = [
                counts.found,
                counts.false_alarms,
                counts.missed,
                counts.rejected,
            ];
            cells.extend(numbers.map(|number| number.to_string().into()));
            cells.push(with(counts.precision(), counts.precision_interval()));
            cells.push(
                match cx.coverage_of(language).filter(Coverage::is_telling) {
                    Some(whole) => {
                        let mut cell = with(whole.recall, whole.recall_interval);
                        cell.spans.insert(0, "≈".into());
                        cell
                    }
                    None => with(counts.recall(), counts.recall_interval()),
                },
            );
            cells.extend([counts.f1(), counts.f2()].map(|share| figure(share).into()));
            cells
        });
    }

    fn side_by_side(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        canvas.clear(area);
        let columns = usize::from(area.width / 26).clamp(1, self.rows.len().div_ceil(2).max(2));
        let rows = usize::from(area.height / 6).clamp(1, self.rows.len().div_ceil(columns));
        let places = Layout::vertical(vec![Fill(1); rows]).split(area);
        let split = |row: &Rect| {
            Layout::horizontal(vec![Fill(1); columns])
                .split(*row)
                .to_vec()
        };
        // Where they do not all fit, the page with the chosen language shows.
        let page = self.cursor.selected().unwrap_or(0) / (rows * columns);
        let shown = self.rows.iter().skip(page * rows * columns);
        for (place, &language) in places.iter().flat_map(split).zip(shown) {
            self.against_theta(canvas, place, language, false, cx);
        }
    }

    fn baselines(&self, cx: &Context) -> Option<[Counts; 2]> {
        let (all, languages) = (&self.baselines.get()?.counts, cx.languages());
        Some([0, 1].map(|nth| {
            languages
                .iter()
                .filter_map(|language| Some(all.get(language)?[nth]))
                .sum()
        }))
    }

    fn against_theta(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        language: Option<Language>,
        alone: bool,
        cx: &Context,
    ) {
        let (curve, theme) = (curve(language, cx), canvas.theme);
        let mut title =
            Line::raw(language.map_or("All languages pooled", |language| language.name()));
        if alone {
            for (nth, name) in ["Precision", "Recall", "F1"].into_iter().enumerate() {
                title.extend([Span::raw("  "), Span::styled(name, theme.series(nth))]);
            }
            let best = |theta: Theta| {
                Span::styled(format!("  best F1 at θ {theta}"), theme.faint.not_bold())
            };
            let paper = Span::styled("  paper's F1", theme.series(3));
            title.extend(self.paper(language).map(|_| paper));
            title.extend(
                curve
                    .best(Figure::F1)
                    .filter(|_| curve.is_telling())
                    .map(best),
            );
        }
        let inside = canvas.pane(area, title, !alone && language == cx.language);
        match curve.is_empty() {
            true => canvas.advice(inside, "Nothing is labelled in this language yet."),
            false => {
                plots::against_theta((&curve, self.paper(language)), cx.theta_of(language), theme)
                    .draw(canvas, inside)
            }
        }
    }

    /// The curve of method `paper`, if it is asked for and has been counted.
    fn paper(&self, language: Option<Language>) -> Option<Curve> {
        let curves = self
            .baselines
            .get()
            .filter(|_| self.shows_paper)?
            .paper
            .iter();
        let wanted = curves.filter(|(own, _)| language.is_none_or(|only| only == **own));
        Some(Curve::pooled(wanted.map(|(_, curve)| curve)))
    }

    fn baseline_note(&self, cx: &Context) -> String {
        let told = |(counts, name): (Counts, &str)| {
            format!(
                "{name} P {} R {}",
                figure(counts.precision()),
                figure(counts.recall())
            )
        };
        let baselines = self
            .baselines(cx)
            .into_iter()
            .flatten()
            .zip(["B1 (once)", "B2 (twice)"]);
        baselines.map(told).collect::<Vec<_>>().join(" · ")
    }

    fn precision_recall(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let inside = canvas.panel(area, "Precision against recall; ● is now");
        let curve = curve(cx.language, cx);
        plots::precision_recall(
            (&curve, self.paper(cx.language)),
            cx.counts(),
            self.baselines(cx),
            canvas.theme,
        )
        .draw(canvas, inside);
        canvas.footnote(area, self.baseline_note(cx));
    }
}

fn curve(language: Option<Language>, cx: &Context) -> Curve {
    match language {
        Some(language) => cx
            .figures
            .curves()
            .get(&language)
            .cloned()
            .unwrap_or_default(),
        None => Curve::pooled(cx.figures.curves().values()),
    }
}

fn step(canvas: &mut Canvas, area: Rect, cx: &Context) {
    let Some(step) = &cx.tuning.step else {
        let inside = canvas.panel(area, "Last step");
        let (down, up) = (cx.key("theta-down"), cx.key("theta-up"));
        return canvas.advice(
            inside,
            &format!("Move θ with {down} and {up} to see what it gains or loses."),
        );
    };
    let verb = if step.to < step.from {
        "gained"
    } else {
        "lost"
    };
    let inside = canvas.panel(
        area,
        format!("{}→{} {verb} {}", step.from, step.to, step.articles.len()),
    );
    let theme = canvas.theme;
    let shown = step
        .articles
        .iter()
        .filter_map(|&ix| Some((ix, cx.reveal(ix)?)));
    let rows = shown.take(inside.height.into()).map(|(ix, answer)| {
        let sign = if answer.is_flagged() { "+" } else { "−" };
        let kind = match answer.relevance() {
            Some(true) => Line::styled(format!("{sign}found"), theme.good),
            Some(false) => Line::styled(format!("{sign}false"), theme.bad),
            None => Line::styled(format!("{sign}?"), theme.faint),
        };
        vec![kind, cx.project.article(ix).title().into()]
    });
    canvas.grid(inside, &[Column::left("", 6), Column::fill("")], rows);
}
