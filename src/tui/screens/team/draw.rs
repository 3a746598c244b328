//! Drawing the Team screen.

use Constraint::{Fill, Length};

use super::queue::{Case, is_open};
use super::{Team, View, summary};
use crate::corpus::{Field as Part, Label};
use crate::team::{self, TeamReport};
use crate::tui::prelude::*;
use crate::tui::screens::read::{describe, draw_text};

/// Narrower than this, an answer's disease and place no longer fit.
const ANSWER_WIDTH: u16 = 16;

impl Team {
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let Some(report) = self.report.get() else {
            let inside = canvas.panel(area, "Team");
            return canvas.advice(inside, "Counting…");
        };
        if self.view == View::Figures {
            return self.draw_figures(report, canvas, area);
        }
        // On a small terminal the article comes first; the third view has all the figures.
        let height = summary::height(report).min((area.height * 3 / 10).max(4));
        let [top, rest] = area.layout(&Layout::vertical([Length(height), Fill(1)]));
        summary::draw(report, canvas, top, cx);
        let (Some(article), Some(case)) = (&self.article, self.queue().selected()) else {
            let inside = canvas.panel(rest, self.title());
            return canvas.advice(inside, &self.advice(report, cx));
        };
        let width = (area.width * 7 / 20).max(area.width.saturating_sub(110));
        let [list, right] = rest.layout(&Layout::horizontal([Length(width), Fill(1)]));
        let foot = (right.height / 4).clamp(6, 10);
        let [text, answers] = right.layout(&Layout::vertical([Fill(1), Length(foot)]));
        self.draw_list(report, canvas, list, cx);
        draw_text(article, canvas, text, cx);
        self.draw_answers(case, canvas, answers, cx);
    }

    fn title(&self) -> &'static str {
        match self.view {
            View::Disagreements => "Disagreements",
            View::Suspects => "Doubtful labels",
            View::Figures => "All figures",
        }
    }

    fn advice(&self, report: &TeamReport, cx: &Context) -> String {
        let [view, assign, merge] = ["team-view", "assign", "merge"].map(|name| cx.key(name));
        match self.view {
            View::Suspects => format!(
                "No label is in suspect.\n\nNear-duplicates that are labelled differently show here, \
                 and labels that the model strongly contradicts. {view} shows all the figures."
            ),
            _ if report.with_unsure.items > 0 => {
                format!(
                    "The annotators agree on every article.\n\n{view} shows the doubtful labels."
                )
            }
            _ => format!(
                "One annotator is not a gold standard.\n\n{assign} makes a file for each person, \
                 with some articles in common.\n{merge} takes their work back in.\n\
                 {view} shows the doubtful labels."
            ),
        }
    }

    fn draw_figures(&self, report: &TeamReport, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.panel(area, self.title());
        let mut lines = Vec::new();
        for table in report.tables() {
            lines.extend(summary::table_lines(&table, canvas.theme));
            lines.push(Line::default());
        }
        if lines.is_empty() {
            return canvas.advice(inside, "There is nothing to count until someone labels.");
        }
        let legend = "Kappa and alpha are 1 for full agreement and 0 for what chance would give. \
                      Whoever is unsure abstains, except under “with unsure”.";
        lines.push(Line::styled(legend, canvas.theme.faint));
        (self.figures).draw(
            canvas,
            inside.inner(ratatui::layout::Margin::new(1, 0)),
            &lines,
        );
        canvas.footnote(area, self.figures.note());
    }

    fn draw_list(&self, report: &TeamReport, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let (queue, theme) = (self.queue(), canvas.theme);
        let inside = canvas.panel(area, self.title());
        let columns = [Column::left("", 7), Column::fill("")];
        canvas.table(inside, &columns, &queue.cursor, |row| {
            let case = &queue.cases[row];
            let title = cx.project.article(case.article).title();
            match is_open(case, &cx.project) {
                true => vec![Line::styled(case.word(), theme.notice), title.into()],
                false => vec![
                    Line::styled("✓ done", theme.good),
                    Line::styled(title, theme.faint),
                ],
            }
        });
        let note = match self.view {
            View::Suspects => format!(
                "{} open",
                queue
                    .cases
                    .iter()
                    .filter(|case| is_open(case, &cx.project))
                    .count()
            ),
            _ => format!("{}/{} open", report.open, report.disagreements.len()),
        };
        canvas.footnote(area, note);
    }

    fn draw_answers(&self, case: Case, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let (answers, theme) = (self.answers(cx), canvas.theme);
        let title = match Label::ruling(cx.disclose(case.article).labels()) {
            Some(ruling) => format!("Answers: adjudicated by {}", ruling.annotator),
            None => format!("Answers: {}", case.explanation(cx)),
        };
        let inside = canvas.panel(area, title);
        let room =
            usize::from((inside.width + 1) / (ANSWER_WIDTH + 1)).clamp(1, answers.len().max(1));
        let disputed = team::disputed_fields(cx.disclose(case.article).labels());
        let first = (self.answer + 1).saturating_sub(room);
        let places = Layout::horizontal(vec![Fill(1); room])
            .spacing(1)
            .split(inside);
        self.columns
            .replace((first..).zip(places.iter().copied()).collect());
        for (nth, place) in self.columns.borrow().iter().copied() {
            let Some(&(label, is_copys)) = answers.get(nth) else {
                break;
            };
            let role = match (is_copys, label.adjudication) {
                (true, _) => "copy: ",
                (false, true) => "ruling: ",
                (false, false) => "",
            };
            let (mark, style) = match nth == self.answer {
                true => ("▸", theme.selected),
                false => (" ", theme.heading),
            };
            let [name, body] = place.layout(&Layout::vertical([Length(1), Fill(1)]));
            canvas.line(
                name,
                Line::styled(format!("{mark} {role}{} ", label.annotator), style),
            );
            // A small terminal shows only the first lines, so those say what is disputed.
            let differing = disputed.iter().map(|&field| {
                let values = match Part::DETAILS.iter().find(|part| part.as_str() == field) {
                    Some(&part) => Vec::from_iter(label.events.iter().map(|it| it.listing(part))),
                    None => Vec::from_iter(label.fields.get(field).cloned()),
                };
                Line::styled(format!("  {field}: {}", values.join(" · ")), theme.notice)
            });
            canvas.lines(
                body,
                &Vec::from_iter(differing.chain(describe(label, "", theme))),
            );
        }
        if answers.len() > 1 {
            let note = format!("← → {} of {}", self.answer + 1, answers.len());
            canvas.footnote(area, Line::styled(note, theme.faint));
        }
    }
}
