//! Drawing the sentence mode.

use std::ops::Range;

use Constraint::{Fill, Length};

use super::Sentences;
use crate::corpus::SentenceClass;
use crate::tui::prelude::*;
use crate::tui::widgets::Gutter;

const GUTTER: u16 = 17;

impl Sentences {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let is_wide = area.width >= 130 && area.height >= 26;
        let [text, classes] = match is_wide {
            true => area.layout(&Layout::horizontal([Fill(1), Length(48)])),
            false => area.layout(&Layout::vertical([Fill(1), Length(9.min(area.height / 2))])),
        };
        self.draw_text(canvas, text, cx);
        if !self.texts.is_empty() {
            self.draw_classes(canvas, classes, is_wide, cx);
        }
    }

    fn draw_text(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let theme = canvas.theme;
        let inside = canvas.panel(
            area,
            format!("Sentences of {}", cx.project.article(self.ix).title()),
        );
        let mut marks: Vec<Mark> = Vec::new();
        if let Some(&start) = self.starts.get(self.at) {
            marks.push((start..start + self.texts[self.at].len(), theme.heading));
            let terms = self
                .matches(self.at, cx)
                .iter()
                .flat_map(|found| &found.terms);
            marks.extend(terms.map(|term| (start + term.start..start + term.end, theme.mark)));
        }
        let margin = |row: Range<usize>, _| {
            let at = self.sentence_at(row.start);
            let is_first = self.starts.get(at) == Some(&row.start) && !row.is_empty();
            let (words, style) = if is_first {
                self.summary(at, cx)
            } else {
                Default::default()
            };
            let edge = match at == self.at && !row.is_empty() {
                true => Span::styled("┃", theme.accent),
                false => Span::styled("│", theme.faint),
            };
            let width = usize::from(GUTTER) - 2;
            Line::from(vec![
                Span::styled(format!("{words:width$.width$}"), style),
                edge,
            ])
        };
        self.view.draw(
            canvas,
            inside,
            &marks,
            Some(Gutter {
                width: GUTTER,
                text: &margin,
            }),
        );
        let own = self
            .labels
            .iter()
            .filter(|label| label.annotator == cx.project.annotator());
        let note = format!(
            "↑ ↓ sentence {} of {} · {} labelled · ← → article",
            self.at + 1,
            self.texts.len(),
            own.count()
        );
        canvas.footnote(area, Line::styled(note, theme.faint));
    }

    /// A sentence's classes in a few cells: the annotator's own, or else the suggested ones.
    fn summary(&self, at: usize, cx: &Context) -> (String, Style) {
        let theme = &cx.settings.theme;
        let (sign, style, classes): (_, _, Vec<_>) = match self.own_label(at, cx) {
            Some(label) => ("●", theme.good, label.known_classes().into_iter().collect()),
            None => (
                "·",
                theme.faint,
                self.matches(at, cx)
                    .iter()
                    .map(|found| found.class)
                    .collect(),
            ),
        };
        let letters = 13 / classes.len().max(1) - usize::from(classes.len() > 1);
        let names: Vec<_> = classes
            .iter()
            .map(|class| format!("{:.letters$}", class.short()))
            .collect();
        let names = if names.is_empty() && sign == "●" {
            "none".into()
        } else {
            names.join(",")
        };
        (format!("{sign} {names}"), style)
    }

    fn draw_classes(&self, canvas: &mut Canvas, area: Rect, is_wide: bool, cx: &Context) {
        let (theme, language) = (canvas.theme, self.document.language);
        let inside = canvas.panel(area, "Your label ●  and the pattern that matches");
        let own = self
            .own_label(self.at, cx)
            .map(|label| label.known_classes())
            .unwrap_or_default();
        let others = self
            .labels_on(self.at)
            .filter(|label| label.annotator != cx.project.annotator());
        let others: Vec<_> = others.filter(|_| !self.is_hidden(self.at, cx)).collect();
        let (mut rows, mut lines) = (Vec::new(), Vec::new());
        for class in SentenceClass::ALL {
            let (sign, style) = if own.contains(&class) {
                ("●", theme.good)
            } else {
                ("○", Style::new())
            };
            let key = Span::styled(cx.key(&format!("class-{}", class.short())), theme.accent);
            let name = if is_wide {
                class.name()
            } else {
                class.short().to_owned()
            };
            let name = Line::from(vec![key, Span::styled(format!(" {sign} {name}"), style)]);

            let found = self
                .matches(self.at, cx)
                .iter()
                .find(|found| found.class == class);
            let mut why: Line = found
                .map(|found| Span::styled(format!("{} ", found.pattern), theme.notice))
                .into_iter()
                .collect();
            let voters = others
                .iter()
                .filter(|label| label.known_classes().contains(&class));
            why.extend(voters.map(|label| Span::raw(format!("● {} ", label.annotator))));
            let meaning = Line::styled(class.meaning(), theme.faint);
            match (is_wide, why.spans.is_empty()) {
                (true, true) => lines.extend([name, meaning, Line::default()]),
                (true, false) => lines.extend([name, meaning, why, Line::default()]),
                (false, is_empty) => rows.push(vec![name, if is_empty { meaning } else { why }]),
            }
        }
        canvas.grid(inside, &[Column::left("", 16), Column::fill("")], rows);
        canvas.lines(inside, &lines);
        let note = if !cx
            .settings
            .patterns
            .tagger(&cx.project)
            .has_patterns(language)
        {
            format!(
                "no patterns for {} yet: {} makes one",
                language.name(),
                cx.key("sentence-pattern")
            )
        } else if self.is_hidden(self.at, cx) {
            "blind: patterns are hidden".to_owned()
        } else if self.tags(self.at).is_some_and(|tagged| tagged.is_parsed) {
            "by lemma and part of speech".to_owned()
        } else {
            "by stem, no parse".to_owned()
        };
        canvas.footnote(area, Line::styled(note, theme.faint));
    }
}
