//! The screen's layout and its two lists.

use Constraint::{Fill, Length};

use super::Guidance;
use super::curve::{self, short};
use crate::guidance::{self, Votes};
use crate::tui::prelude::*;

/// A narrower terminal gives the list of articles' room to the texts.
const WIDE: u16 = 110;

impl Guidance {
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        if self.ranker.guidelines == 0 {
            let inside = canvas.panel(area, "Guidance");
            let advice = format!(
                "This workspace has no guidelines yet.\n\nPress {} to add some from a file or folder, in \
                 any format that articles come in. Each needs a text, and may have a title, a \
                 source and a link.",
                cx.key("import-guidelines")
            );
            return canvas.advice(inside, &advice);
        }
        let list = if area.width >= WIDE {
            (area.width / 5).min(44)
        } else {
            0
        };
        let [articles, rest] = area.layout(&Layout::horizontal([Length(list), Fill(1)]));
        let low = (area.height * 3 / 8).clamp(7, 16);
        let [texts, below] = rest.layout(&Layout::vertical([Fill(1), Length(low)]));
        let halves = Layout::horizontal([Fill(1), Fill(1)]);
        let ([summary, guideline], [curve, guidelines]) =
            (texts.layout(&halves), below.layout(&halves));
        self.draw_articles(canvas, articles, cx);
        self.draw_summary(canvas, summary, cx);
        self.draw_guideline(canvas, guideline, cx);
        self.draw_guidelines(canvas, guidelines, cx);
        curve::draw_curve(self, canvas, curve, cx);
    }

    fn draw_articles(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let (theme, inside) = (canvas.theme, canvas.panel(area, "Articles"));
        canvas.table(
            inside,
            &[Column::right("", 2), Column::fill("")],
            &self.articles,
            |row| {
                let ix = self.rows[row];
                let offered = self.ranker.rankings.get(&ix).map(|ranking| {
                    let all = ranking.candidates.iter();
                    match all
                        .filter(|candidate| self.ranker.feedback.offers(ranking, candidate))
                        .count()
                    {
                        0 => Line::styled(
                            if ranking.other_language > 0 {
                                "?"
                            } else {
                                "·"
                            },
                            theme.faint,
                        ),
                        count => Line::styled(count.min(99).to_string(), theme.good),
                    }
                });
                vec![
                    offered.unwrap_or_default(),
                    cx.project.article(ix).title().into(),
                ]
            },
        );
        canvas.footnote(area, "guidelines offered");
    }

    fn draw_guidelines(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let (theme, feedback) = (canvas.theme, &self.ranker.feedback);
        let title = match (self.seeking, self.shows_all) {
            (Some(row), _) => format!("Looking for a pair: {}/{}", row + 1, self.rows.len()),
            (None, true) => "Guidelines, offered or not".into(),
            (None, false) => "Best guidelines".into(),
        };
        let inside = canvas.panel(area, title);
        let Some(ranking) = self.ranking() else {
            return;
        };
        let columns = [
            Column::right("score", 5),
            Column::left("you", 3),
            Column::left("all", 4),
            Column::fill(""),
        ];
        canvas.table(inside, &columns, &self.guidelines, |row| {
            let candidate = &self.shown[row];
            let guideline = &candidate.guideline.document;
            let own =
                guidance::own_judgement(&cx.project, &ranking.article.document.id, &guideline.id);
            // Others' votes would sway someone who has not yet given theirs.
            let Votes { related, unrelated } = feedback.votes(ranking, candidate);
            let votes = own.map(|_| format!("{related}:{unrelated}"));
            let (score, style) = match feedback.offers(ranking, candidate) {
                true => (format!("{} ", short(candidate.score)), Style::new()),
                false => (format!("({})", short(candidate.score)), theme.faint),
            };
            let own = own.map(|related| match related {
                true => Line::styled("yes", theme.good),
                false => Line::styled("no", theme.bad),
            });
            vec![
                Line::styled(score, style),
                own.unwrap_or_default(),
                votes.unwrap_or_default().into(),
                Line::styled(guideline.title(), style),
            ]
        });
        let aside = [
            (ranking.other_disease, "on other diseases"),
            (ranking.other_language, "unscored"),
        ];
        let aside = aside
            .iter()
            .filter(|counted| counted.0 > 0)
            .map(|(count, why)| format!("{count} {why}"));
        canvas.footnote(area, aside.collect::<Vec<_>>().join(", "));
    }
}
