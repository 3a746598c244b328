//! One pass over an article, shared by everything that judges it.

use std::cell::{Cell, OnceCell};
use std::ops::Range;

use super::{Ratio, Zones};
use crate::corpus::Document;
use crate::lexicon::{Cue, DayWord, Disease, Lexicon, Match, Number};
use crate::text::{Folded, opening, sentences};

type Cues = Vec<(Cue, Range<usize>)>;

/// All ranges are into the document's text.
pub struct Reading<'a> {
    pub document: &'a Document,
    pub lexicon: &'a Lexicon,
    pub folded: Folded<'a>,
    /// Every name in the text, whole or in part, in order.
    pub hits: Vec<Hit>,
    /// Cues and numbers are looked for in so many letters, or in the whole text.
    reach: Option<usize>,
    zones: OnceCell<Zones>,
    opening: OnceCell<Folded<'a>>,
    cues: OnceCell<Cues>,
    /// The cues that an earlier reach has found, and the start of the first paragraph that they lack.
    earlier_cues: Cell<(Cues, usize)>,
    numbers: OnceCell<Vec<Number>>,
    sentences: OnceCell<Vec<Range<usize>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The letters shared with the name.
    pub range: Range<usize>,
    /// The whole words.
    pub form: Range<usize>,
    pub disease: Disease,
    /// An index into [`Lexicon::names`].
    pub name: usize,
    pub ratio: Ratio,
}

impl Hit {
    pub fn is_firm(&self) -> bool {
        self.ratio >= Ratio::FIRM
    }
}

impl<'a> Reading<'a> {
    pub fn new(document: &'a Document, lexicon: &'a Lexicon) -> Self {
        Self::by(Lexicon::find_names, document, lexicon)
    }

    /// A quicker reading, which may lack the hits that are far from their names.
    pub fn close(document: &'a Document, lexicon: &'a Lexicon) -> Self {
        Self::by(Lexicon::find_close_names, document, lexicon)
    }

    fn by(
        find: fn(&Lexicon, &Folded) -> Vec<Match>,
        document: &'a Document,
        lexicon: &'a Lexicon,
    ) -> Self {
        let folded = Folded::new(&document.text);
        let hit = |found: Match| Hit {
            disease: lexicon.names()[found.index].disease,
            name: found.index,
            ratio: Ratio::new(found.kept, found.of),
            range: found.motif,
            form: found.form,
        };
        Self {
            hits: find(lexicon, &folded).into_iter().map(hit).collect(),
            zones: OnceCell::new(),
            reach: None,
            opening: OnceCell::new(),
            cues: OnceCell::new(),
            earlier_cues: Cell::default(),
            numbers: OnceCell::new(),
            sentences: OnceCell::new(),
            document,
            lexicon,
            folded,
        }
    }

    /// The same, with cues and numbers looked for only in the first so many letters.
    pub fn within(mut self, letters: usize) -> Self {
        let is_further = self.reach.is_some_and(|reach| reach <= letters);
        let earlier = self.cues.take().filter(|_| is_further).map(|mut cues| {
            let (read, text) = (self.opening(), &self.document.text);
            let resume = match read.len() == text.len() {
                true => text.len(),
                false => read.rfind('\n').map_or(0, |end| end + 1),
            };
            cues.retain(|(_, at)| at.start < resume);
            (cues, resume)
        });
        Self {
            reach: Some(letters),
            opening: OnceCell::new(),
            earlier_cues: Cell::new(earlier.unwrap_or_default()),
            numbers: OnceCell::new(),
            sentences: OnceCell::new(),
            ..self
        }
    }

    pub fn zones(&self) -> &Zones {
        self.zones.get_or_init(|| Zones::of(&self.document.text))
    }

    /// The part of the text that cues and numbers are looked for in.
    pub fn opening(&self) -> &str {
        self.folded_opening().source()
    }

    /// Those of the opening.
    pub fn sentences(&self) -> &[Range<usize>] {
        self.sentences.get_or_init(|| sentences(self.opening()))
    }

    pub(super) fn folded_opening(&self) -> &Folded<'a> {
        let text = self.folded.source();
        match self.reach.filter(|&reach| reach < text.len()) {
            Some(reach) => {
                (self.opening).get_or_init(|| self.folded.up_to(opening(text, reach).len()))
            }
            None => &self.folded,
        }
    }

    /// In order. The first call takes another pass over the text.
    pub fn cues(&self) -> &[(Cue, Range<usize>)] {
        self.cues.get_or_init(|| {
            let (mut cues, resume) = self.earlier_cues.take();
            cues.extend(self.lexicon.find_cues_from(self.folded_opening(), resume));
            cues
        })
    }

    /// Whether words are part of a disease's name, as the 19 of COVID-19 is.
    pub fn is_in_name(&self, words: &Range<usize>) -> bool {
        let next = self.hits.partition_point(|it| it.form.end <= words.start);
        (self.hits.get(next)).is_some_and(|it| it.is_firm() && it.form.start < words.end)
    }

    /// The words for days in a stretch of the opening, in order.
    pub fn day_words_in(&self, range: &Range<usize>) -> Vec<(DayWord, Range<usize>)> {
        let text = Folded::new(&self.opening()[range.clone()]);
        let words = self.lexicon.find_day_words(&text).into_iter();
        let placed = words.map(|(word, at)| (word, range.start + at.start..range.start + at.end));
        placed.collect()
    }

    /// In order, without those inside a disease's name. The first call takes another pass.
    pub fn numbers(&self) -> &[Number] {
        self.numbers.get_or_init(|| {
            let mut numbers = self.lexicon.find_numbers(self.folded_opening());
            numbers.retain(|it| !self.is_in_name(&it.range));
            numbers
        })
    }
}

/// Whether two stretches of a text share any of it.
pub(crate) fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}
