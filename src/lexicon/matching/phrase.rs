//! A name, an exclusion or a cue, cut into words that each know how freely they may match.

use std::ops::Range;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::affixes::ARABIC_ARTICLE;
use crate::text::{Opening, fold, is_unspaced, is_word_char};

/// A single word and its letters are stored inline, since a comparison would otherwise spend most of
/// its time in waiting for memory.
pub struct Phrase {
    pub words: SmallVec<[Word; 1]>,
    /// It may start inside a word, after any prefix or in a compound.
    pub is_infix: bool,
    /// The text must have the accents of its first word, since it is another word without them.
    pub needs_accents: bool,
}

pub struct Word {
    pub written: Box<str>,
    /// Without the Arabic article, which says nothing of how like two words are.
    pub folded: CompactString,
    pub has_article: bool,
    pub letters: usize,
    pub fit: Fit,
    /// The fewest letters that a text must share with it, and their length in bytes.
    pub least: usize,
    seed_length: usize,
    /// What the phrase has before this word, folded: a space, or the stop in "E. coli".
    pub gap: Box<str>,
    /// The text may leave the gap out, as in "COVID19".
    pub may_join: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// Exactly this word.
    Whole,
    /// Exactly this word, told from an everyday one by its capitals.
    Acronym,
    /// These letters, then any ending.
    Stem,
    /// More than half of these letters, then any ending.
    Inflects,
    /// These letters anywhere, in a script without spaces.
    Substring,
    /// More than half of these characters anywhere: each has a meaning of its own.
    Ideographs,
}

/// Words up to this long are too common as parts of others to match in part.
pub const SHORT: usize = 3;

impl Phrase {
    pub fn name(text: &str) -> Self {
        let mut phrase = Self::new(text, |word| {
            let has = |test: fn(char) -> bool| word.written.contains(test);
            if has(is_unspaced) {
                let are_ideographs = word.written.chars().all(is_ideograph);
                if are_ideographs {
                    Fit::Ideographs
                } else {
                    Fit::Substring
                }
            } else if has(is_hangul) && word.letters > 1 {
                // Korean attaches particles to a word and never changes it.
                Fit::Stem
            } else if has(char::is_uppercase) && !has(char::is_lowercase) {
                Fit::Acronym
            } else if word.letters <= SHORT || has(char::is_numeric) {
                Fit::Whole
            } else {
                Fit::Inflects
            }
        });
        phrase
            .words
            .iter_mut()
            .for_each(|word| word.may_join = true);
        phrase
    }

    /// The same, where a match may be passed over unless it has so many tenths of the letters. Its
    /// seed is then longer, and far fewer places need to be compared.
    pub fn needing_tenths(mut self, tenths: usize) -> Self {
        let letters: usize = self.words.iter().map(|word| word.letters).sum();
        let spare = letters - (letters * tenths).div_ceil(10);
        (self.words.iter_mut()).for_each(|word| word.need(word.letters.saturating_sub(spare)));
        self
    }

    pub fn exclusion(text: &str) -> Self {
        Self::new(text, |word| word.or_substring(Fit::Whole))
    }

    /// Stems, but for a last word that `$` closes. After `*` the first may stand inside a word, and
    /// after `=` the accents count.
    pub fn cue(text: &str) -> Self {
        let mut phrase = Self::new(text, |word| word.or_substring(Fit::Stem));
        let count = phrase.words.len();
        for (nth, word) in (1..).zip(&mut phrase.words) {
            // The "no" of "no case" does not begin "norovirus".
            let is_small = word.letters <= SHORT && !word.written.contains(is_hangul);
            if nth == count && text.ends_with('$') || nth < count && is_small {
                word.fit = word.or_substring(Fit::Whole);
            }
        }
        phrase.is_infix = text.starts_with('*');
        phrase.needs_accents = text.starts_with('=');
        phrase
    }

    fn new(text: &str, fit: impl Fn(&Word) -> Fit) -> Self {
        let mut previous_end = 0;
        let word = |range: Range<usize>| {
            let gap = std::mem::replace(&mut previous_end, range.end)..range.start;
            let folded = fold(&text[range.clone()]);
            let bare = folded.strip_prefix(ARABIC_ARTICLE);
            let bare = bare.filter(|bare| bare.chars().count() > 1);
            let mut word = Word {
                written: text[range].into(),
                letters: bare.unwrap_or(&folded).chars().count(),
                has_article: bare.is_some(),
                folded: bare.unwrap_or(&folded).into(),
                fit: Fit::Whole,
                least: 0,
                seed_length: 0,
                gap: fold(&text[gap]).into(),
                may_join: false,
            };
            word.fit = fit(&word);
            word.need(0);
            word
        };
        let words = runs(text).into_iter().map(word);
        Self {
            words: words.filter(|word| word.letters > 0).collect(),
            is_infix: false,
            needs_accents: false,
        }
    }

    /// What every match of the phrase begins with.
    pub fn seed(&self) -> Option<&str> {
        self.words.first().map(Word::seed)
    }

    /// The ways in which a match can open, of which none begins another. They reach past a word that
    /// must stand alone, since the C of "C. difficile" and the "a" of "a case" begin too much else.
    pub fn openings(&self) -> Vec<Opening> {
        let Some(first) = self.words.first() else {
            return Vec::new();
        };
        let seed = Opening::of(first.seed());
        if !(first.fit == Fit::Whole || first.fit == Fit::Acronym && first.letters < SHORT) {
            return vec![seed];
        }
        let mut all = match self.words.get(1).map(Word::seed) {
            Some(next) => [&seed.parted_from(next)[..], &[seed.then(next)]].concat(),
            None => seed.ended().to_vec(),
        };
        all.sort();
        let mut openings: Vec<Opening> = Vec::new();
        for opening in all {
            if !openings.iter().any(|it| it.opens(opening.bytes())) {
                openings.push(opening);
            }
        }
        openings
    }
}

impl Word {
    /// A match must have so many of its letters, or more if its fit asks for that.
    fn need(&mut self, letters: usize) {
        self.least = match self.fit {
            Fit::Inflects | Fit::Ideographs => letters.max(self.letters / 2 + 1),
            _ => self.letters,
        };
        let end = self.folded.char_indices().nth(self.least);
        self.seed_length = end.map_or(self.folded.len(), |(at, _)| at);
    }

    /// What every match of it begins with.
    pub fn seed(&self) -> &str {
        &self.folded[..self.seed_length]
    }

    pub fn is_unspaced(&self) -> bool {
        matches!(self.fit, Fit::Substring | Fit::Ideographs)
    }

    fn or_substring(&self, fit: Fit) -> Fit {
        if self.written.contains(is_unspaced) {
            Fit::Substring
        } else {
            fit
        }
    }
}

/// The runs of letters in `text`, broken where a script with spaces meets one without.
fn runs(text: &str) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    let mut previous = None;
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        // Joiners and accents fold to nothing, and the modifier apostrophe to punctuation.
        let folded = fold(&text[at..end]);
        let kind = match folded.chars().next() {
            Some(c) => is_word_char(c).then(|| is_unspaced(c)),
            None => previous,
        };
        match runs.last_mut() {
            Some(run) if kind.is_some() && kind == previous => run.end = end,
            _ if kind.is_some() => runs.push(at..end),
            _ => {}
        }
        previous = kind;
    }
    runs
}

fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}')
}

fn is_hangul(c: char) -> bool {
    matches!(c, '\u{ac00}'..='\u{d7a3}')
}

/// What the spellings of one name have in common: its folded letters and digits.
pub fn name_key(text: &str) -> String {
    let mut key = fold(text);
    key.retain(is_word_char);
    key
}

/// One letter, or two that are neither an acronym nor syllables.
pub fn is_too_short(name: &str) -> bool {
    let is_small_letter = |c: char| c.is_lowercase() && c.is_ascii();
    match name_key(name).chars().count() {
        0 | 1 => true,
        2 => name.chars().all(is_small_letter),
        _ => false,
    }
}
