//! One word across a language's articles: how often, in which forms, and in what company.

use rustc_hash::FxHashMap;

use super::Growing;
use crate::corpus::Language;
use crate::evaluate::{self, Concordance, Sighting};
use crate::lexicon::{Word, name_key};
use crate::project::ArticleIx;
use crate::text::counted;
use crate::tui::layout::{is_right_to_left, width};
use crate::tui::prelude::*;

#[derive(Default)]
pub struct Search(Growing<(Language, Word, Option<usize>, [u64; 2]), Concordance>);

impl Search {
    /// `among` are the articles that have the word, where that is known.
    pub fn update(
        &mut self,
        wanted: Option<(Language, Word)>,
        among: Option<&[ArticleIx]>,
        cx: &mut Context,
    ) -> Result<()> {
        let (count, revision) = (among.map(<[_]>::len), cx.project.revision());
        let revision = [revision.articles, revision.detector];
        let key = wanted.map(|(language, word)| (language, word, count, revision));
        self.0.update(key, cx, |(language, word, ..), cx| {
            let (snapshot, language, word) = (cx.project.snapshot(), *language, word.clone());
            let among = among.map(<[_]>::to_vec);
            cx.jobs.stream(move |progress, grown| {
                evaluate::concordance(&snapshot, language, &word, among, progress, grown)
            })
        })
    }

    pub fn is_growing(&self) -> bool {
        self.0.is_growing()
    }

    /// The commonest form that is spelt otherwise than `word`: the likeliest false hit.
    pub fn stray_form(&self, word: &Word) -> Option<&str> {
        let forms = self.0.get()?.forms.iter();
        let strays = forms.filter(|(form, _)| name_key(form) != name_key(&word.text));
        Some(strays.max_by_key(|(form, count)| (**count, *form))?.0)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let theme = canvas.theme;
        let Some(found) = self.0.get() else {
            let waiting = if self.is_growing() { "Looking…" } else { "" };
            return canvas.line(area, Line::styled(waiting, theme.faint));
        };
        let more = if self.is_growing() { " so far" } else { "" };
        let count = match found.articles.len() {
            0 => format!("In no article{more}"),
            count => format!("In {}{more}:", counted(count, "article")),
        };
        let mut rows = area.rows();
        let mut put = |line: Line| rows.next().map(|row| canvas.line(row, line));
        put(Line::from(vec![
            Span::styled(count, theme.heading),
            commonest(&found.forms).into(),
        ])
        .left_aligned());
        if let Some(share) = found.everyday {
            let warning = format!(
                "{:.0}% of the articles have it. If it is an everyday word, use a longer phrase.",
                100.0 * share
            );
            put(Line::styled(warning, theme.notice));
        }
        if !found.prefixed.is_empty() {
            let advice = Span::styled("With a prefix it needs a name of its own:", theme.notice);
            put(Line::from(vec![advice, commonest(&found.prefixed).into()]));
        }
        for (row, seen) in rows.zip(&found.lines) {
            draw_sighting(seen, canvas, row, cx);
        }
    }
}

fn commonest(forms: &FxHashMap<String, usize>) -> String {
    let mut forms: Vec<_> = forms.iter().collect();
    forms.sort_unstable_by(|a, b| b.1.cmp(a.1).then(a.0.cmp(b.0)));
    let told = forms
        .iter()
        .take(8)
        .map(|(form, count)| format!(" {form} ×{count}"));
    told.collect::<Vec<_>>().join(",")
}

/// The article's label, and the word in a column of its own, so that the eye can run down it.
fn draw_sighting(seen: &Sighting, canvas: &mut Canvas, row: Rect, cx: &Context) {
    let theme = &cx.settings.theme;
    let sign = match cx
        .session
        .gold(&cx.project, seen.article)
        .and_then(|gold| gold.is_relevant())
    {
        Some(true) => Span::styled("● ", theme.good),
        Some(false) => Span::raw("○ "),
        _ => Span::styled("· ", theme.faint),
    };
    let room = usize::from(row.width) / 3;
    let mut starts =
        unicode_segmentation::UnicodeSegmentation::grapheme_indices(&*seen.before, true);
    let before =
        starts.find_map(|(at, _)| Some(&seen.before[at..]).filter(|rest| width(rest) <= room));
    let before = before.unwrap_or_default();
    let is_leftward =
        canvas.reorders && is_right_to_left(&[before, &seen.form, &seen.after].concat());
    let was_mirrored = std::mem::replace(&mut canvas.is_mirrored, is_leftward);
    // Each part is put in order alone, so that none can move the word out of its column.
    let word = row.x + 2 + room as u16;
    let parts = [
        (row.x, sign),
        (word - width(before) as u16, Span::raw(before)),
        (word, Span::styled(&*seen.form, theme.mark)),
        (word + width(&seen.form) as u16, Span::raw(&*seen.after)),
    ];
    for (x, part) in parts {
        canvas.pieces(
            canvas.placed(Rect { x, ..row }.intersection(row), row),
            [part],
        );
    }
    canvas.is_mirrored = was_mirrored;
}
