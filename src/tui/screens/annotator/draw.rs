//! Drawing the annotator's view.

use Constraint::{Fill, Length, Max};
use ratatui::layout::Margin;

use super::Annotator;
use crate::annotate::Names;
use crate::corpus::{Event, Field as Part, Label, Verdict};
use crate::lexicon::{Disease, Host, Place};
use crate::tui::layout::width;
use crate::tui::prelude::*;
use crate::tui::screens::read::{Highlight, draw_marked, title_of};

/// A longer line is tiring to read.
const WIDEST: u16 = 100;

impl Annotator {
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let area = area.centered_horizontally(Max(WIDEST));
        let remarks = self.remarks(cx);
        let height = canvas.height(area.width - 2, &remarks).min(area.height / 2);
        let rows = [
            Length(1),
            Fill(1),
            Length(height),
            Length(1),
            Length(1),
            Length(1),
        ];
        let [top, text, said, question, answers, _] = area.layout(&Layout::vertical(rows));
        let indented = |area: Rect| area.inner(Margin::new(1, 0));
        self.draw_progress(canvas, indented(top), cx);
        self.draw_text(canvas, text, cx);
        canvas.lines(indented(said), &remarks);
        canvas.pieces(
            indented(question),
            [Span::styled(
                cx.messages.get("question"),
                canvas.theme.heading,
            )],
        );

        let theme = canvas.theme;
        let pieces = Verdict::ALL.into_iter().flat_map(|verdict| {
            let key = Span::styled(
                format!(" {} ", cx.key(verdict.as_str())),
                theme.accent.reversed(),
            );
            [key, name_of(verdict, cx).into(), "  ".into()]
        });
        let places = canvas.pieces(indented(answers), pieces);
        let buttons = places.chunks(3).map(|button| button[0].union(button[1]));
        self.buttons.replace(buttons.zip(Verdict::ALL).collect());
    }

    fn draw_progress(&self, canvas: &mut Canvas, row: Rect, cx: &Context) {
        let (done, total, told) = match &self.practice {
            Some(practice) => {
                let (number, total) = (practice.nth + 1, self.examples().len());
                (
                    practice.nth,
                    total,
                    message!(
                        cx.messages,
                        "practice-progress",
                        number = number,
                        total = total
                    ),
                )
            }
            None => {
                let (done, total) = (self.done.0, cx.project.len());
                (
                    done,
                    total,
                    message!(cx.messages, "progress", done = done, total = total),
                )
            }
        };
        let theme = canvas.theme;
        let bar = Span::styled(bar(done as f64 / total.max(1) as f64, 20), theme.good);
        let [name, progress] = row.layout(&Layout::horizontal([
            Fill(1),
            Length(width(&told) as u16 + 21),
        ]));
        canvas.pieces(
            canvas.placed(name, row),
            [Span::styled(cx.project.annotator(), theme.heading)],
        );
        canvas.pieces(canvas.placed(progress, row), [told.into(), bar]);
    }

    fn draw_text(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let padded = |inside: Rect| inside.inner(Margin::new(1, 0));
        let view = if let Some(practice) = &self.practice {
            let title = practice.view.text().lines().next().unwrap_or_default();
            let inside = padded(canvas.panel(area, ""));
            practice.view.draw(
                canvas,
                inside,
                &[(0..title.len(), canvas.theme.heading)],
                None,
            );
            &practice.view
        } else if let Some(article) = self.read.article() {
            let about = cx.project.article(article.ix);
            let facts = [
                about.publisher().map(str::to_owned),
                about.date().map(|day| day.to_string()),
            ];
            let inside = padded(canvas.panel(
                area,
                Vec::from_iter(facts.into_iter().flatten()).join(" · "),
            ));
            let mut highlights = article.highlights(cx);
            highlights.retain(|(_, kind)| matches!(kind, Highlight::Disease | Highlight::Place));
            draw_marked(article, highlights, canvas, inside, None, cx);
            &article.view
        } else {
            let inside = canvas.panel(area, "");
            let id = if cx.project.is_empty() {
                "no-articles"
            } else {
                "reading"
            };
            return canvas.advice(inside, &cx.messages.get(id));
        };
        if view.scroll.has_more() {
            canvas.footnote(
                area,
                Line::styled(cx.messages.get("more-below"), canvas.theme.accent),
            );
        }
    }

    /// What stands between the article and the question.
    fn remarks(&self, cx: &Context) -> Vec<Line<'static>> {
        let (messages, theme) = (&cx.messages, &cx.settings.theme);
        let mut lines = Vec::new();
        if let Some(practice) = &self.practice {
            let (id, style) = match practice.given {
                Some(given) if given == practice.answer.verdict => ("practice-right", theme.good),
                Some(_) => ("practice-wrong", theme.bad),
                None if practice.nth > 0 => return lines,
                None => {
                    return vec![Line::styled(
                        message!(messages, "practice-begins", count = self.examples().len()),
                        theme.notice,
                    )];
                }
            };
            lines.push(Line::styled(messages.get(id), style));
            lines.extend(told(&practice.answer, "final-answer", cx));
            return lines;
        }
        if self.done.0 == cx.project.len() && !cx.project.is_empty() {
            lines.push(Line::styled(messages.get("finished"), theme.good));
        }
        if let Some(ix) = self.read.open_article()
            && let Some(own) = cx.project.own_label(ix)
        {
            let ruling = cx
                .reveal(ix)
                .and_then(|answer| own.overruling(answer.labels()));
            let ruled = ruling
                .into_iter()
                .flat_map(|ruling| told(ruling, "final-answer", cx));
            lines.extend(ruled.map(|line| line.patch_style(theme.notice)));
            lines.extend(told(own, "your-answer", cx));
        }
        lines
    }
}

fn name_of(verdict: Verdict, cx: &Context) -> String {
    cx.messages.get(&format!("verdict-{verdict}"))
}

/// A label in the annotator's language, after the message `whose`.
fn told(label: &Label, whose: &str, cx: &Context) -> Vec<Line<'static>> {
    let mut first = format!("{} {}", cx.messages.get(whose), name_of(label.verdict, cx));
    let events = label.events.iter().map(|event| event_in_words(event, cx));
    for part in events.chain(
        label
            .fields
            .iter()
            .map(|(name, value)| format!("{name} {value}")),
    ) {
        first += &format!(" — {part}");
    }
    let note = (!label.note.is_empty()).then(|| format!("“{}”", label.note));
    [first].into_iter().chain(note).map(Line::from).collect()
}

fn event_in_words(event: &Event, cx: &Context) -> String {
    let names = Names::new(&cx.project, cx.messages.language);
    let in_words = |part: Part| {
        let value = Some(event.listing(part)).filter(|value| !value.is_empty())?;
        let known = match part {
            Part::Disease => Disease::from_id(&value).map(|it| names.disease(it).to_owned()),
            Part::Place => Place::from_code(&value).map(|it| names.place(it).to_owned()),
            Part::Host => {
                Host::named(&value).map(|it| cx.messages.get(&format!("host-{}", it.id())))
            }
            Part::Localities | Part::Subtype => None,
            _ => Some(format!("{} {value}", title_of(part, &cx.messages))),
        };
        Some(known.unwrap_or(value))
    };
    Vec::from_iter(Part::ALL.into_iter().filter_map(in_words)).join(" · ")
}
