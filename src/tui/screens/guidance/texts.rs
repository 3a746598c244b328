//! The two texts side by side. Sentences that matched are marked, and share a number.

use std::ops::Range;

use super::Guidance;
use crate::guidance::{Digest, Ranking};
use crate::text::{counted, paragraphs};
use crate::tui::prelude::*;

/// More than anyone reads here, and little enough to wrap at every frame.
const MOST_BYTES: usize = 20_000;

impl Guidance {
    pub(super) fn draw_summary(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let mut title = format!(
            "Summary {}/{}",
            self.articles.selected().map_or(0, |row| row + 1),
            self.rows.len()
        );
        let ranking = self.ranking();
        title += &ranking
            .map(|ranking| about(&ranking.article))
            .unwrap_or_default();
        let inside = canvas.panel(area, title);
        let Some(ranking) = ranking else {
            let title = self
                .article()
                .map_or("No article is listed.", |ix| cx.project.article(ix).title());
            canvas.lines(inside, &[Line::styled(title, canvas.theme.heading)]);
            return;
        };
        let marked: Vec<_> = self.echoes().iter().map(|echo| &echo.article).collect();
        let lines = lines(
            &ranking.article.document.text,
            ranking.article.summary.iter().cloned(),
            &marked,
            canvas.theme,
        );
        self.scrolls[0].draw(canvas, inside, &lines);
        canvas.footnote(area, self.scrolls[0].note());
    }

    pub(super) fn draw_guideline(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let (Some(ranking), Some(candidate)) = (self.ranking(), self.candidate()) else {
            let inside = canvas.panel(area, "Guideline");
            return canvas.advice(inside, &self.why_none(cx));
        };
        let (theme, guideline) = (canvas.theme, &candidate.guideline.document);
        let kind = if self.ranker.feedback.offers(ranking, candidate) {
            "Guideline"
        } else {
            "Not offered"
        };
        let inside = canvas.panel(area, kind.to_owned() + &about(&candidate.guideline));
        let marked: Vec<_> = self.echoes().iter().map(|echo| &echo.guideline).collect();
        let mut lines = lines(&guideline.text, paragraphs(&guideline.text), &marked, theme);
        // Who says so is read before what they say.
        let origin = guideline.source.iter().chain(&guideline.url);
        let after_title = usize::from(lines.len() > 1);
        lines.splice(
            after_title..after_title,
            origin.map(|origin| Line::styled(origin.as_str(), theme.notice)),
        );
        self.scrolls[1].draw(canvas, inside, &lines);
        canvas.footnote(area, self.scrolls[1].note());
    }

    fn echoes(&self) -> &[crate::guidance::Echo] {
        self.article()
            .zip(self.candidate())
            .map_or(&[], |(ix, candidate)| self.ranker.echoes(ix, candidate))
    }

    fn why_none(&self, cx: &Context) -> String {
        match (&self.ranker.failure, self.ranking()) {
            (Some(failure), _) => format!(
                "Cannot compare: {failure}\n\n{} chooses another comparison.",
                cx.key("comparison")
            ),
            (None, None) if self.article().is_some() => "Comparing…".into(),
            (None, None) => String::new(),
            (
                None,
                Some(Ranking {
                    other_language: 1..,
                    article,
                    ..
                }),
            ) => format!(
                "Guidelines that are not in {} have no score. Comparing two languages needs the \
                 encoder:\n\n{}\nfetches it (480 MB, huggingface.co).",
                article.document.language.name(),
                cx.key("download-encoder")
            ),
            (None, Some(ranking)) if ranking.candidates.is_empty() => {
                format!("No guideline is about {}.", ranking.article.subject)
            }
            (None, Some(ranking)) => format!(
                "No guideline answers this article.\n\n{} lists {} below the threshold.",
                cx.key("all-guidelines"),
                counted(ranking.candidates.len(), "guideline")
            ),
        }
    }
}

/// Such as " · pl · Cholera".
fn about(digest: &Digest) -> String {
    match digest.subject.diseases() {
        [] => format!(" · {}", digest.document.language),
        _ => format!(" · {} · {}", digest.document.language, digest.subject),
    }
}

/// A line for each of `parts`, with the `marked` sentences numbered in their order.
fn lines<'t>(
    text: &'t str,
    parts: impl Iterator<Item = Range<usize>>,
    marked: &[&Range<usize>],
    theme: &Theme,
) -> Vec<Line<'t>> {
    let mut marks: Vec<(usize, &Range<usize>)> = (1..).zip(marked.iter().copied()).collect();
    marks.sort_by_key(|mark| mark.1.start);
    let (mut lines, mut room) = (Vec::new(), MOST_BYTES);
    for part in parts {
        let end = text.floor_char_boundary(part.end.min(part.start + room));
        let (mut line, mut at) = (Line::default(), part.start);
        for &(number, mark) in marks
            .iter()
            .filter(|mark| part.start <= mark.1.start && mark.1.end <= end)
        {
            line.push_span(&text[at..mark.start]);
            line.push_span(Span::styled(number.to_string(), theme.mark));
            line.push_span("\u{a0}");
            line.push_span(Span::styled(&text[mark.clone()], Style::new().underlined()));
            at = mark.end;
        }
        line.push_span(&text[at..end]);
        lines.push(if part.start == 0 && text.contains('\n') {
            line.style(theme.heading)
        } else {
            line
        });
        room -= end - part.start;
        if end < part.end {
            lines.push(Line::styled("… (the rest is not shown)", theme.faint));
            break;
        }
    }
    lines
}
