//! What the texts of an event say: excerpts of its telling articles, and sentences of note.

use std::ops::Range;

use chrono::NaiveDate;
use rustc_hash::FxHashSet;

use super::{Outbreak, Report};
use crate::corpus::{Language, SentenceClass};

/// An excerpt keeps so many characters before its first mark, and so many in all.
const LEAD_IN: usize = 120;
const EXCERPT: usize = 420;
/// A paragraph with fewer bytes is likely a link or a subheading.
const PROSE: usize = 80;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OutbreakDetails {
    /// The earliest comes first.
    pub excerpts: Vec<Excerpt>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    pub report: Report,
    pub publisher: Option<String>,
    pub url: Option<String>,
    pub title: MarkedText,
    pub body: Option<MarkedText>,
}

/// A sentence on how the disease spreads, the risk, or what is being done.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub class: SentenceClass,
    pub sentence: String,
    pub language: Language,
    pub date: Option<NaiveDate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Motif,
    Place,
}

/// A piece of an article, cut at its marks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MarkedText(pub Vec<(String, Option<Mark>)>);

/// The address if it is one of the web. No other kind may become a link.
pub(super) fn web_address(written: &str) -> Option<url::Url> {
    (url::Url::parse(written).ok()).filter(|url| matches!(url.scheme(), "http" | "https"))
}

impl Excerpt {
    pub fn link(&self) -> Option<url::Url> {
        web_address(self.url.as_deref()?)
    }

    /// Its event in English, for an article in another language.
    pub fn gist(&self) -> Option<String> {
        (self.report.language != Language::ENGLISH).then(|| self.report.gist())
    }
}

impl MarkedText {
    pub fn plain(&self) -> String {
        self.0.iter().map(|(text, _)| text.as_str()).collect()
    }

    /// An article's title, and the first paragraph of prose that names the disease.
    /// `marks` are in the order of their starts.
    pub fn of(text: &str, marks: &[(Range<usize>, Mark)]) -> (Self, Option<Self>) {
        let mut paragraphs = crate::text::paragraphs(text);
        let title = paragraphs.next().unwrap_or_default();
        let motif_in = |paragraph: &Range<usize>| {
            let from = marks.partition_point(|(range, _)| range.start < paragraph.start);
            let inside = marks[from..]
                .iter()
                .take_while(|m| m.0.start < paragraph.end);
            inside
                .filter(|m| m.1 == Mark::Motif)
                .map(|m| m.0.start)
                .next()
        };
        let rest: Vec<_> = paragraphs.collect();
        let naming = || {
            rest.iter()
                .filter(|paragraph| motif_in(paragraph).is_some())
        };
        let body = naming()
            .find(|paragraph| paragraph.len() >= PROSE)
            .or(naming().next())
            .or(rest.first());
        let cut = |paragraph: &Range<usize>| {
            let focus = motif_in(paragraph).unwrap_or(paragraph.start);
            Self::around(text, paragraph.clone(), focus, marks)
        };
        (cut(&title), body.map(cut))
    }

    fn around(
        text: &str,
        within: Range<usize>,
        focus: usize,
        marks: &[(Range<usize>, Mark)],
    ) -> Self {
        use unicode_segmentation::UnicodeSegmentation;
        let mut before = text[within.start..focus].grapheme_indices(true).rev();
        let mut start = within.start + before.nth(LEAD_IN).map_or(0, |(at, _)| at);
        if start > within.start {
            start += text[start..focus].find(' ').map_or(0, |space| space + 1);
        }
        let mut after = text[start..within.end].grapheme_indices(true);
        let end = after.nth(EXCERPT).map_or(within.end, |(at, _)| {
            let space = text[start..start + at]
                .rfind(' ')
                .filter(|&space| space > at * 3 / 4);
            start + space.unwrap_or(at)
        });

        // A mark that ended inside a syllable would tear it apart.
        let edges = text[start..end]
            .grapheme_indices(true)
            .map(|(at, _)| start + at);
        let edges: Vec<usize> = edges.chain([end]).collect();
        let mut pieces = Vec::new();
        pieces.extend((start > within.start).then(|| ("…".to_owned(), None)));
        let mut at = start;
        for (range, mark) in marks
            .iter()
            .filter(|m| m.0.start >= start && m.0.end <= end)
        {
            let from = edges[edges.partition_point(|&edge| edge <= range.start) - 1];
            let to = edges[edges.partition_point(|&edge| edge < range.end)];
            if from >= at {
                pieces.push((text[at..from].to_owned(), None));
                pieces.push((text[from..to].to_owned(), Some(*mark)));
                at = to;
            }
        }
        pieces.push((text[at..end].to_owned(), None));
        pieces.extend((end < within.end).then(|| ("…".to_owned(), None)));
        pieces.retain(|(piece, _)| !piece.is_empty());
        Self(pieces)
    }
}

impl Outbreak {
    /// Picks up to `most` reports that tell the event, earliest first: the very first and the latest,
    /// the first in each language, then the most recent. No story comes twice.
    pub fn telling(&self, most: usize) -> Vec<&Report> {
        let all = || self.reports.iter().enumerate();
        let latest = || all().rev().filter(|(_, report)| report.date.is_some());
        let mut languages = FxHashSet::default();
        let firsts = all().filter(|(_, report)| languages.insert(report.language));
        let mut stories = FxHashSet::default();
        let mut chosen: Vec<_> = (all().take(1).chain(latest().take(1)))
            .chain(firsts.chain(latest()).chain(all()))
            .filter(|(_, report)| stories.insert(report.story))
            .take(most)
            .collect();
        chosen.sort_by_key(|&(nth, _)| nth);
        chosen.into_iter().map(|(_, report)| report).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(excerpt: &MarkedText) -> String {
        let piece = |(text, mark): &(String, Option<Mark>)| match mark {
            Some(_) => format!("[{text}]"),
            None => text.clone(),
        };
        excerpt.0.iter().map(piece).collect()
    }

    #[test]
    fn an_excerpt_finds_the_disease_deep_in_a_paragraph() {
        let filler = "word ".repeat(500);
        let text = format!("Title\nBy someone\n{filler}cholera {filler}");
        let at = text.find("cholera").unwrap();
        let (title, body) = MarkedText::of(&text, &[(at..at + 7, Mark::Motif)]);
        let body = shown(&body.unwrap());
        assert_eq!(shown(&title), "Title");
        assert!(
            body.starts_with("…word") && body.ends_with("word…"),
            "{body}"
        );
        assert!(body.contains("[cholera]") && body.len() < 450);
    }

    #[test]
    fn marks_widen_to_whole_syllables() {
        let (title, _) = MarkedText::of("डेंगू", &[(0..3, Mark::Motif)]);
        assert_eq!(shown(&title), "[डें]गू");
    }
}
