//! What the four steps draw alike: the scores, and sentences with their terms marked.

use std::ops::Range;

use Constraint::{Fill, Length};

use super::{Patterns, Scored, nearest, structure};
use crate::patterns::{Step, StepScore};
use crate::text::counted;
use crate::tui::prelude::*;

/// Examples under a list. More would only be scrolled past.
pub const EXAMPLES: usize = 40;

const STEPS: [&str; 4] = ["Seed patterns", "Nearest words", "Your review", "Structure"];

impl Patterns {
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let Some(language) = self.language else {
            let inside = canvas.panel(area, Self::TITLE);
            return canvas.advice(
                inside,
                "There are no articles yet.\nAdd a file or a folder with :import.",
            );
        };
        let [scores, work] = area.layout(&Layout::vertical([Length(7), Fill(1)]));
        let title = format!("{} · {}", self.class.name(), language.name());
        self.draw_scores(canvas, scores, &title, cx);
        let [list, examples] = match work.width >= 130 {
            true => work.layout(&Layout::horizontal([Fill(1), Fill(1)])),
            false => work.layout(&Layout::vertical([Fill(1), Length(work.height * 9 / 20)])),
        };
        match self.step {
            Step::Seeds => self.draw_seeds(canvas, list, examples, cx),
            Step::Nearest => nearest::draw_nearest(self, canvas, work, cx),
            Step::Reviewed => self.draw_review(canvas, list, examples, cx),
            Step::Relaxed => structure::draw_structure(self, canvas, list, examples, cx),
        }
    }

    fn draw_scores(&self, canvas: &mut Canvas, area: Rect, title: &str, cx: &Context) {
        let theme = canvas.theme;
        let inside = canvas.panel(area, title);
        let inside = Rect {
            width: inside.width.min(100),
            ..inside
        };
        let columns = [
            Column::fill("  Step"),
            Column::right("patterns", 8),
            Column::right("terms", 6),
            Column::right("matches", 8),
            Column::right("precision", 15),
            Column::right("recall", 14),
            Column::right("F ", 5),
        ];
        let is_narrow = inside.width < 76;
        let row = |step: Step| {
            let is_present = step == self.step;
            let key = Span::styled(cx.key(&format!("step-{}", step as usize + 1)), theme.accent);
            let name = format!(" {}", STEPS[step as usize]);
            let mut cells = vec![Line::from(vec![
                if is_present { "▶" } else { " " }.into(),
                key,
                name.into(),
            ])];
            if let Some(scored) = self.scored.get() {
                let StepScore {
                    patterns,
                    terms,
                    matched,
                    counts,
                    ..
                } = scored.trials[step as usize].score;
                let share = |value: Option<f64>, of| match value {
                    Some(_) => format!("{}/{of} {}", counts.found, figure(value)),
                    None => figure(None),
                };
                cells.extend([patterns, terms, matched].map(|number| number.to_string().into()));
                cells.push(share(counts.precision(), counts.flagged()).into());
                cells.push(share(counts.recall(), counts.relevant()).into());
                cells.push(format!("{} ", figure(counts.f1())).into());
            }
            let style = if is_present {
                theme.heading
            } else {
                Style::new()
            };
            without_sizes(
                cells
                    .into_iter()
                    .map(|cell| cell.patch_style(style))
                    .collect(),
                is_narrow,
            )
        };
        canvas.grid(
            inside,
            &without_sizes(columns.into(), is_narrow),
            Step::ALL.map(row),
        );
        self.step_rows.set(Rect {
            y: inside.y + 1,
            height: inside.height.saturating_sub(1),
            ..inside
        });

        let Some(scored) = self.scored.get() else {
            return;
        };
        let (pool, score) = (&scored.gathered.pool, scored.trials[0].score);
        let sample = if scored.gathered.is_sample {
            "a sample of "
        } else {
            ""
        };
        let labelled = match (pool.labelled(), score.seeds) {
            (0, _) => format!("to score, label some: {} on Read", cx.key("sentences")),
            (some, 0) => format!("{some} labelled"),
            (some, seeds) => format!("{some} labelled, {} left out", counted(seeds, "seed")),
        };
        let note = format!(
            "{sample}{} · {labelled}",
            counted(pool.sentences.len(), "sentence")
        );
        canvas.footnote(area, Line::styled(note, theme.faint));
        let matching = format!(" {} ", pool.matching());
        let width = matching.chars().count() as u16;
        if usize::from(area.width) > title.chars().count() + usize::from(width) + 6 {
            canvas.line(
                Rect::new(area.right() - width - 2, area.y, width, 1),
                Span::styled(matching, theme.faint),
            );
        }
    }

    /// A panel of sentences, each with its sign and its marked terms.
    pub(super) fn draw_examples<'a>(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        title: &str,
        examples: impl Iterator<Item = (usize, &'a [Range<usize>])>,
    ) {
        let (theme, inside) = (canvas.theme, canvas.panel(area, title));
        let Some(scored) = self.scored.get() else {
            return;
        };
        let mut lines = Vec::new();
        for (at, terms) in examples.take(EXAMPLES) {
            let text = &scored.gathered.pool.sentences[at].text;
            // In a low pane a line each shows more; it starts just before the first term.
            let mut line = marked(
                text,
                terms,
                if inside.height < 12 { 25 } else { 200 },
                theme.mark,
            );
            line.spans.insert(0, scored.sign(at, theme));
            lines.push(line);
            lines.extend((inside.height >= 12).then(Line::default));
        }
        if lines.is_empty() {
            return canvas.advice(inside, "No sentence here has it.");
        }
        if inside.height < 12 {
            self.examples.draw_rows(canvas, inside, &lines);
        } else {
            self.examples.draw(canvas, inside, &lines);
        }
        let note = format!(
            "● of the class  ○ not  · unlabelled  ◆ seed  {}",
            self.examples.note()
        );
        canvas.footnote(area, Line::styled(note.trim_end(), theme.faint));
    }
}

fn without_sizes<T>(mut cells: Vec<T>, is_narrow: bool) -> Vec<T> {
    if is_narrow && cells.len() > 4 {
        cells.drain(1..4);
    }
    cells
}

impl Scored {
    /// What people have said of a sentence.
    pub(super) fn sign(&self, at: usize, theme: &Theme) -> Span<'static> {
        match self.gathered.pool.votes[at].has(self.class) {
            _ if self.trials[0].is_seed[at] => Span::styled("◆ ", theme.accent),
            Some(true) => Span::styled("● ", theme.good),
            Some(false) => Span::styled("○ ", theme.bad),
            None => Span::styled("· ", theme.faint),
        }
    }
}

/// The text with its terms marked, from at most `lead` characters before the first of them.
pub fn marked<'a>(text: &'a str, terms: &[Range<usize>], lead: usize, style: Style) -> Line<'a> {
    const TAIL: usize = 600;
    let mut terms = terms.to_vec();
    terms.sort_by_key(|term| term.start);
    let first = terms.first().map_or(0, |term| term.start);
    let mut from = text[..first]
        .char_indices()
        .nth_back(lead)
        .map_or(0, |(at, _)| at);
    let mut line = Line::default();
    if from > 0 {
        from += text[from..first].find(' ').map_or(0, |space| space + 1);
        line.push_span("…");
    }
    for term in terms {
        if term.start >= from {
            line.extend([
                Span::raw(&text[from..term.start]),
                Span::styled(&text[term.clone()], style),
            ]);
            from = term.end;
        }
    }
    line.push_span(&text[from..text.floor_char_boundary(from + TAIL)]);
    line
}
