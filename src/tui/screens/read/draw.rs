//! Drawing the Read screen.

use std::ops::Range;

use Constraint::{Fill, Length};
use unicode_segmentation::UnicodeSegmentation;

use super::article::{Article, Highlight};
use super::{Read, findings};
use crate::corpus::Verdict;
use crate::detect::{Length as Size, Zone};
use crate::measure::Gold;
use crate::project::ArticleIx;
use crate::tui::layout::width;
use crate::tui::prelude::*;
use crate::tui::widgets::Gutter;

/// A title is told apart from those of so many rows above and below it.
const NEIGHBOURS: usize = 5;

impl Read {
    pub(super) fn draw_all(&self, canvas: &mut Canvas, mut area: Rect, cx: &Context) {
        if let Some(field) = self.filter.field() {
            let row;
            [area, row] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
            let [sign, text] = row.layout(&Layout::horizontal([Length(9), Fill(1)]));
            canvas.line(sign, Span::styled(" Search:", canvas.theme.accent));
            field.draw(canvas, text, true);
        }
        if let Some(sentences) = &self.sentences {
            return sentences.draw(canvas, area, cx);
        }
        let Some(article) = &self.article else {
            let inside = canvas.panel(area, self.list_title());
            return canvas.advice(inside, &self.advice(cx));
        };
        let (list, text, detected, labels);
        if area.width >= 120 {
            let side;
            // A line of text is kept short enough to read; the list takes what is left.
            let line = (area.width / 2).min(100);
            let widths = [
                Fill(1),
                Length(line),
                Length(((area.width - line) * 11 / 20).min(56)),
            ];
            [list, text, side] = area.layout(&Layout::horizontal(widths));
            [detected, labels] = side.layout(&Layout::vertical([Fill(3), Fill(2)]));
        } else {
            let [left, right] =
                area.layout(&Layout::horizontal([Length(area.width * 8 / 25), Fill(1)]));
            let foot = if self.shows_repeats {
                8
            } else {
                (area.height / 4).clamp(4, 8)
            };
            [list, labels] = left.layout(&Layout::vertical([Fill(1), Length(foot)]));
            [text, detected] = right.layout(&Layout::vertical([Fill(1), Length(foot)]));
        }
        self.draw_list(canvas, list, cx);
        draw_text(article, canvas, text, cx);

        let (title, lines) = match self.shows_repeats {
            true => (
                "Maximal repeats".into(),
                findings::repeats(article, canvas.theme),
            ),
            false => (
                findings::answer(article, cx),
                findings::detected(article, cx),
            ),
        };
        let inside = canvas.panel(detected, title);
        canvas.lines(inside, &lines);
        let inside = canvas.panel(labels, format!("Your label ({})", cx.project.annotator()));
        canvas.lines(inside, &findings::labels(article.ix, cx));
        let copies = crate::annotate::copies(&cx.project, article.ix, self.reprints()).len();
        if copies > 0 {
            let note = format!(
                "+{copies} {} ({})",
                if copies == 1 { "copy" } else { "copies" },
                cx.key("near-duplicates")
            );
            canvas.footnote(labels, Line::styled(note, canvas.theme.notice));
        }
        if !cx.hides(article.ix) {
            let drawn = cx
                .session
                .is_draw(&cx.project, article.ix)
                .then(|| "random draw".to_owned());
            let coverage = cx.coverage_of(self.filter.query().language);
            let notes: Vec<String> = drawn
                .into_iter()
                .chain(coverage.map(|coverage| coverage.unread.to_string()))
                .collect();
            if !notes.is_empty() {
                canvas.footnote(detected, notes.join(" · "));
            }
        }
    }

    fn advice(&self, cx: &Context) -> String {
        let is_choosing =
            (self.queue.wants_head || !self.list.is_ready(&self.filter)) && !cx.project.is_empty();
        if self.filter.is_searching() || cx.is_importing() || is_choosing {
            "Reading…".into()
        } else if cx.project.is_empty() {
            "There are no articles yet.\nAdd a file or a folder with :import.".into()
        } else {
            format!(
                "No article matches.\n{} lists them all again.",
                cx.key("back")
            )
        }
    }

    fn list_title(&self) -> String {
        let chosen = self
            .filter
            .chosen
            .as_ref()
            .map(|chosen| chosen.title.as_str());
        let title = format!("{} {}", chosen.unwrap_or_default(), self.filter.query());
        if self.filter.is_empty() {
            format!("Articles: {}", self.list.order)
        } else {
            title.trim().into()
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let (list, theme) = (&self.list, canvas.theme);
        let inside = canvas.panel(area, self.list_title());
        let languages = if cx.project.languages().len() > 1 && area.width >= 30 {
            4
        } else {
            0
        };
        let columns = [Column::left("", 2 + languages), Column::fill("")];
        canvas.table(inside, &columns, &list.cursor, |row| {
            let (ix, article) = (list.rows()[row], cx.project.article(list.rows()[row]));
            if list.reveals_detector() {
                cx.disclose(ix);
            }
            let flag = if cx.reveal(ix).is_some_and(|answer| answer.is_flagged()) {
                "▲"
            } else {
                " "
            };
            let mut signs = Line::from(vec![state(ix, cx), Span::styled(flag, theme.bad)]);
            if languages > 0 {
                signs.push_span(Span::styled(
                    format!(" {}", article.language()),
                    theme.faint,
                ));
            }
            let is_copy = row > 0
                && cx
                    .project
                    .article(list.rows()[row - 1])
                    .sketch
                    .resembles(&article.sketch);
            let ditto = Span::styled(if is_copy { "= " } else { "" }, theme.faint);
            let near = &list.rows()
                [row.saturating_sub(NEIGHBOURS)..list.rows().len().min(row + NEIGHBOURS + 1)];
            let others = near.iter().map(|&other| cx.project.article(other).title());
            let title = telling_part(
                article.title(),
                others,
                inside.width.saturating_sub(3 + languages).into(),
            );
            vec![signs, Line::from(vec![ditto, title.into()])]
        });
        canvas.footnote(
            area,
            format!("{}/{} labelled", list.labelled(), list.rows().len()),
        );
    }
}

/// The title without an opening that it shares with a neighbour, where that would fill most of `room`.
fn telling_part<'a>(title: &str, others: impl Iterator<Item = &'a str>, room: usize) -> String {
    let shared = |other: &str| {
        let mut pairs = title.grapheme_indices(true).zip(other.graphemes(true));
        pairs
            .find(|((_, own), theirs)| own != theirs)
            .map(|((at, _), _)| at)
    };
    let cut = others.filter_map(shared).max().unwrap_or(0);
    // A word is kept whole, unless its script has no spaces.
    let word = title[..cut]
        .rfind(' ')
        .map(|at| at + 1)
        .filter(|&at| width(&title[at..cut]) < room / 2);
    match width(title) > room && 4 * width(&title[..cut]) >= 3 * room {
        true => format!("…{}", &title[word.unwrap_or(cut)..]),
        false => title.to_owned(),
    }
}

/// The annotator's own verdict, or faintly what the others made of it.
fn state(ix: ArticleIx, cx: &Context) -> Span<'static> {
    let theme = &cx.settings.theme;
    let theirs = cx
        .session
        .gold(&cx.project, ix)
        .and_then(|gold| match gold {
            Gold::Relevant(_) => Some(Verdict::Relevant),
            Gold::Irrelevant => Some(Verdict::Irrelevant),
            Gold::Unsure | Gold::Tied => Some(Verdict::Unsure),
            Gold::Unlabelled => None,
        });
    match (cx.project.own_label(ix), theirs) {
        (Some(own), _) => findings::sign(own.verdict, theme).patch_style(theme.heading),
        (None, Some(verdict)) => findings::sign(verdict, theme).patch_style(theme.faint),
        (None, None) => Span::styled("·", theme.faint),
    }
}

pub fn draw_text(article: &Article, canvas: &mut Canvas, area: Rect, cx: &Context) {
    let (about, theme) = (cx.project.article(article.ix), canvas.theme);
    let guessed = if about.language_guessed() {
        " (a guess)"
    } else {
        ""
    };
    let facts = [
        Some(format!("{}{guessed}", about.language().name())),
        about.publisher().map(str::to_owned),
        about.date().map(|date| date.to_string()),
    ];
    let inside = canvas.panel(
        area,
        facts.into_iter().flatten().collect::<Vec<_>>().join(" · "),
    );
    let text = article.view.text();
    let margin = |row: Range<usize>, is_top: bool| {
        let name = match article
            .zone_of(&row)
            .filter(|&(_, is_first)| is_first || is_top)
        {
            Some((Zone::Head, _)) => "lead",
            Some((Zone::Body, _)) => "body",
            Some((Zone::Tail, _)) => "end",
            None => "",
        };
        let opens = !row.is_empty() && text[..row.start].ends_with('\n');
        Line::styled(
            format!("{name:4}{}", if opens { "├" } else { "│" }),
            theme.faint,
        )
    };
    let gutter = Gutter {
        width: 6,
        text: &margin,
    };
    draw_marked(
        article,
        article.highlights(cx),
        canvas,
        inside,
        Some(gutter),
        cx,
    );

    let length = article.detection.length();
    let mut size = match length {
        Size::Short => "short",
        Size::Medium => "medium",
        Size::Long => "long",
    }
    .to_owned();
    size.extend(
        cx.project
            .method()
            .key_zones(length)
            .map(|zones| format!(": {zones}")),
    );
    let id: String = about.id().chars().take(24).collect();
    let note = format!("{id} · {size}  {}", article.view.scroll.note());
    canvas.footnote(area, Line::styled(note.trim_end(), theme.faint));
}

/// Draws the text with these highlights, and with those of a form that is open over it.
pub fn draw_marked(
    article: &Article,
    highlights: Vec<(Range<usize>, Highlight)>,
    canvas: &mut Canvas,
    mut area: Rect,
    gutter: Option<Gutter>,
    cx: &Context,
) {
    let theme = canvas.theme;
    let title =
        (article.detection.zones().first()).map(|(title, _)| (title.clone(), theme.heading));
    let styled = highlights
        .into_iter()
        .map(|(range, kind)| (range, kind.style(theme)));
    let mut marks: Vec<Mark> = title.into_iter().chain(styled).collect();
    let pointing = (cx.pointing.upgrade()).filter(|it| it.borrow().article == article.ix);
    if let Some(mut pointing) = pointing.as_ref().map(|it| it.borrow_mut()) {
        marks.extend(pointing.marks.iter().cloned());
        pointing
            .reveal
            .take()
            .inspect(|&at| article.view.reveal(at));
        let free = canvas
            .bottom()
            .saturating_sub(pointing.covered + 1 + area.y);
        area.height = area.height.min(free.max(1));
    }
    article.view.draw(canvas, area, &marks, gutter);
    pointing.inspect(|it| it.borrow_mut().cells = article.view.cells());
}
