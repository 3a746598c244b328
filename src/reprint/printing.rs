//! One text, cut into words and pieces and marked with the facts that it states.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::facts::{self, Fact, FactWords};
use super::layout::{self, Kind};
use crate::corpus::Document;
use crate::text::{fold, is_unspaced, is_word_char, sentences};

/// No news story is longer, so a longer text is a reprint only if all its letters agree.
pub(super) const MOST_BYTES: usize = 100_000;

/// A document that has been prepared for comparison.
pub struct Printing<'a> {
    pub(super) document: &'a Document,
    /// The folded letters and digits. A dot keeps two numbers, or a decimal, apart.
    pub(super) letters: String,
    /// There are no words and no pieces if the text is too long to align.
    pub(super) words: Vec<Word>,
    pub(super) pieces: Vec<Piece>,
}

pub(super) struct Word {
    /// The word's bytes in the document's text.
    pub at: Range<usize>,
    /// The word's bytes in the printing's letters.
    pub letters: Range<usize>,
    pub size: usize,
    pub fact: Option<Fact>,
}

/// A sentence, or a line that is not one.
#[derive(Clone)]
pub(super) struct Piece {
    pub words: Range<usize>,
    pub kind: Kind,
    /// The site's other stories have it too.
    pub recurs: bool,
}

impl Piece {
    pub fn is_boilerplate(&self) -> bool {
        self.kind == Kind::Notice || self.recurs
    }
}

impl<'a> Printing<'a> {
    /// `other_stories` come from the same site. A sentence that recurs in them is boilerplate.
    pub fn new<'b>(
        document: &'a Document,
        other_stories: impl IntoIterator<Item = &'b Document>,
    ) -> Self {
        let mut printing = Self {
            document,
            letters: String::new(),
            words: Vec::new(),
            pieces: Vec::new(),
        };
        let text = &document.text;
        let (is_alignable, list) = (text.len() <= MOST_BYTES, FactWords::of(document.language));
        for at in words(text) {
            let (word, letters) = (fold(&text[at.clone()]), &mut printing.letters);
            let is_figure = word.starts_with(char::is_numeric);
            if is_figure && letters.ends_with(char::is_numeric) {
                letters.push('.');
            }
            *letters += &word;
            if is_alignable && !word.is_empty() {
                let fact = is_figure
                    .then_some(Fact::Number)
                    .or_else(|| list?.fact(&word));
                let letters = letters.len() - word.len()..letters.len();
                printing.words.push(Word {
                    at,
                    letters,
                    size: layout::size(&word),
                    fact,
                });
            }
        }
        if is_alignable {
            printing.mark_names();
            printing.cut_into_pieces(other_stories);
        }
        printing
    }

    fn mark_names(&mut self) {
        for (at, fact) in facts::named(self.document) {
            let words = self.words_at(at);
            for word in &mut self.words[words] {
                if matches!(word.fact, None | Some(Fact::Toll)) {
                    word.fact = Some(fact);
                }
            }
        }
    }

    fn cut_into_pieces<'b>(&mut self, other_stories: impl IntoIterator<Item = &'b Document>) {
        let recurring: FxHashSet<&str> = (other_stories.into_iter())
            .map(|story| story.text.as_str())
            .filter(|text| text.len() <= MOST_BYTES)
            .flat_map(|text| {
                sentences(text)
                    .into_iter()
                    .map(|at| &text[at])
                    .chain(text.lines())
            })
            .collect();
        for (at, kind) in layout::pieces(&self.document.text) {
            let recurs = recurring.contains(&self.document.text[at.clone()]);
            let words = self.words_at(at);
            // A line that speaks of cases or deaths is news, whatever else it looks like.
            let kind = match kind {
                Kind::Stamp | Kind::Notice if self.has(words.clone(), Fact::Toll) => Kind::Label,
                kind => kind,
            };
            if !words.is_empty() {
                self.pieces.push(Piece {
                    words,
                    kind,
                    recurs,
                });
            }
        }
    }

    /// The words that overlap these bytes of the text.
    fn words_at(&self, at: Range<usize>) -> Range<usize> {
        let start = self.words.partition_point(|word| word.at.end <= at.start);
        start
            ..self
                .words
                .partition_point(|word| word.at.start < at.end)
                .max(start)
    }

    pub(super) fn word(&self, word: usize) -> &str {
        &self.letters[self.words[word].letters.clone()]
    }

    pub(super) fn letters_of(&self, words: Range<usize>) -> &str {
        let words = &self.words[words];
        let ends = words.first().zip(words.last());
        ends.map_or("", |(first, last)| {
            &self.letters[first.letters.start..last.letters.end]
        })
    }

    pub(super) fn size_of(&self, words: Range<usize>) -> usize {
        self.words[words].iter().map(|word| word.size).sum()
    }

    /// The text from the start of a word onwards.
    pub(super) fn text_from(&self, word: usize) -> &str {
        &self.document.text[self.words[word].at.start..]
    }

    pub(super) fn is_capitalised(&self, word: usize) -> bool {
        self.text_from(word).starts_with(char::is_uppercase)
    }

    pub(super) fn has(&self, words: Range<usize>, fact: Fact) -> bool {
        self.words[words].iter().any(|word| word.fact == Some(fact))
    }
}

/// Runs of letters and runs of digits. In a script without spaces each character is a word, so
/// that a change in one place cannot move the breaks in another.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut chars = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = chars.find(|&(_, c)| is_word_char(c))?;
        let goes_on = |&(_, c): &(usize, char)| {
            let is_spaced = !is_unspaced(first) && !is_unspaced(c);
            is_word_char(c) && c.is_numeric() == first.is_numeric() && (is_spaced || c.is_numeric())
        };
        while chars.next_if(goes_on).is_some() {}
        Some(start..chars.peek().map_or(text.len(), |&(at, _)| at))
    })
}
