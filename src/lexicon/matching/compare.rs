//! Comparing one phrase with one place in a text, word by word.

use std::iter::once;
use std::ops::Range;

use icu_normalizer::DecomposingNormalizerBorrowed;

use super::affixes::{ARABIC_ARTICLE, Affixes, ends_in_article};
use super::phrase::{Fit, Phrase, SHORT, Word};
use crate::text::{Folded, is_unspaced, is_word_char};

/// The longest ending that inflection adds. A longer one makes another word.
const ENDING: usize = 3;
/// The most spaces, hyphens and quotation marks between two words of a phrase.
const GAP: usize = 3;
/// No more letters than this are taken to stand before a stem in one word.
const LONGEST_WORD: usize = 30;
/// A name up to this long is often one letter away from an everyday word.
const BRIEF_NAME: usize = 6;

/// How much of a phrase a text has. Offsets are into the folded text.
#[derive(Default)]
pub struct Likeness {
    pub kept: usize,
    pub of: usize,
    /// Where the last shared letter ends.
    pub motif_end: usize,
    /// The whole words, with their prefixes and endings.
    pub form: Range<usize>,
}

pub struct Comparison<'a> {
    pub text: &'a Folded<'a>,
    pub affixes: Affixes,
    /// Words are syllables that never inflect, and whose accents are letters.
    pub is_tonal: bool,
}

impl Comparison<'_> {
    pub fn phrase_at(&self, phrase: &Phrase, start: usize) -> Option<Likeness> {
        let (first, rest) = phrase.words.split_first()?;
        let form_start = match phrase.is_infix {
            true => self.attached_from(start, LONGEST_WORD),
            false => self.word_start(first, start)?,
        };
        let mut whole = self.word_at(first, start, rest.first())?;
        if phrase.needs_accents && !self.has_tones_of(first, &(start..whole.motif_end)) {
            return None;
        }
        for (index, word) in rest.iter().enumerate() {
            let next = rest.get(index + 1);
            let mut starts = self.starts_after(word, whole.form.end);
            let part = starts.find_map(|start| self.word_at(word, start, next))?;
            whole = Likeness {
                kept: whole.kept + part.kept,
                of: whole.of + part.of,
                ..part
            };
        }
        whole.form.start = form_start;
        Some(whole)
    }

    /// Where the text's word begins, if only attached prefixes stand between there and `start`.
    fn word_start(&self, word: &Word, start: usize) -> Option<usize> {
        if word.is_unspaced() {
            return Some(start);
        }
        let from = self.attached_from(start, Affixes::LONGEST + 1);
        if from == start {
            return (!word.has_article).then_some(start);
        }
        let prefix = &self.text.as_str()[from..start];
        let fits = if word.has_article {
            ends_in_article(prefix)
        } else {
            // Two letters after a third are as likely to be another word.
            word.letters > 2 || self.affixes == Affixes::Ethiopic
        };
        (fits && self.affixes.allow_prefix(prefix)).then_some(from)
    }

    /// Where the letters start that run into `start`, of which `most` are looked at. Digits are no
    /// part of a word in another script, as in the Korean "3명".
    fn attached_from(&self, start: usize, most: usize) -> usize {
        let (before, rest) = self.text.as_str().split_at(start);
        let first = rest.chars().next().unwrap_or(' ');
        let is_attached = |c: char| are_one_word(c, first) && (first.is_ascii() || !c.is_numeric());
        let attached = (before.char_indices().rev()).take_while(|&(_, c)| is_attached(c));
        attached.take(most).last().map_or(start, |(at, _)| at)
    }

    /// Where a later word of a phrase may start: past the gap, and past an article.
    fn starts_after(&self, word: &Word, end: usize) -> impl Iterator<Item = usize> {
        let rest = &self.text.as_str()[end..];
        let is_gap = |c| match c {
            ' ' | '\t' | '-' | '\'' | '"' | '«' | '»' | '“' | '”' | '„' | '(' | '/' | '・' => {
                true
            }
            _ => word.gap.chars().any(|own| own == c),
        };
        let gap = rest.chars().take(GAP).take_while(|&c| is_gap(c));
        let gap: usize = gap.map(char::len_utf8).sum();
        let article = [ARABIC_ARTICLE, "ה"]
            .into_iter()
            .find(|article| rest[gap..].starts_with(article));
        once(end + gap).chain(article.map(|article| end + gap + article.len()))
    }

    fn word_at(&self, word: &Word, start: usize, next: Option<&Word>) -> Option<Likeness> {
        let rest = &self.text.as_str()[start..];
        let shared = (word.folded.bytes().zip(rest.bytes())).take_while(|(a, b)| a == b);
        let bytes = word.folded.floor_char_boundary(shared.count());
        let kept = match bytes == word.folded.len() {
            true => word.letters,
            false if word.least == word.letters => return None,
            false => word.folded[..bytes].chars().count(),
        };
        if kept < word.least {
            return None;
        }
        let (stem, after) = rest.split_at(bytes);
        let last = stem.chars().next_back()?;
        let is_complete = kept == word.letters;
        let runs_on = is_complete
            && next.is_some_and(|next| next.may_join && after.starts_with(&*next.folded));
        let ending = if word.is_unspaced() || runs_on {
            ""
        } else {
            &after[..after
                .find(|c| !are_one_word(c, last))
                .unwrap_or(after.len())]
        };
        let stem = start..start + bytes;
        let form = start..stem.end + ending.len();
        let mut of = word.letters;
        let fits = match word.fit {
            Fit::Whole | Fit::Stem | Fit::Inflects if self.is_tonal => {
                is_complete && ending.is_empty() && self.has_tones_of(word, &stem)
            }
            Fit::Whole => self.affixes.allow_suffix(ending),
            Fit::Acronym => self.is_acronym(word, &stem, &form, next.is_none()),
            Fit::Stem | Fit::Substring | Fit::Ideographs => true,
            Fit::Inflects => {
                if !self.is_inflection(word, kept, stem.end..form.end) {
                    // Another word that begins alike is measured by its own length.
                    let least = of + usize::from(!is_complete && word.letters <= BRIEF_NAME);
                    of = least.max(kept + ending.chars().count());
                }
                kept * 2 > of
            }
        };
        fits.then_some(Likeness {
            kept,
            of,
            motif_end: stem.end,
            form,
        })
    }

    /// A whole name takes any ending, as compounds need, unless it is very short. A name that has
    /// lost letters takes a brief one that opens with a vowel: "dengi", but not "police" for polio.
    /// A brief name does not lose its last consonant, unless that is an s: "sampai" is not "sampar".
    fn is_inflection(&self, word: &Word, kept: usize, ending: Range<usize>) -> bool {
        let is_brief = self.text.as_str()[ending.clone()].chars().count() <= ENDING;
        if kept == word.letters {
            return is_brief || word.letters > SHORT + 1;
        }
        let is_stem = |last: char| is_consonant(last) && !matches!(last, 's' | 'š' | 'ς');
        if kept + 1 == word.letters && word.letters <= BRIEF_NAME && word.written.ends_with(is_stem)
        {
            return false;
        }
        // The Greek vowel eta folds to h, like the Cyrillic n.
        let opening = match self.text.as_str()[ending.clone()].chars().next() {
            Some('h') => self.written(&ending).to_lowercase().chars().next(),
            other => other,
        };
        is_brief && !opening.is_some_and(is_consonant)
    }

    fn is_acronym(
        &self,
        word: &Word,
        stem: &Range<usize>,
        form: &Range<usize>,
        is_last: bool,
    ) -> bool {
        let (written, ending) = (self.written(stem), self.written(&(stem.end..form.end)));
        let has_digit = word.folded.contains(|c: char| c.is_ascii_digit());
        // Look-alikes stand in for a letter or in "Η5Ν1", but Cyrillic "ТВ" is television.
        let is_latin =
            |text: &str| text.contains(|c: char| c.is_ascii() || matches!(c, 'Ａ'..='ｚ'));
        if !has_digit && word.letters > 1 && is_latin(&word.written) && !is_latin(written) {
            return false;
        }
        let is_marked = has_digit || word.letters > SHORT + 1 || !is_last;
        let is_capitals = !written.contains(char::is_lowercase);
        let is_numbered = !has_digit && ending.chars().all(char::is_numeric);
        let is_inflected =
            ending.chars().count() <= ENDING && ending.chars().all(char::is_lowercase);
        if ending.is_empty() {
            is_marked || written.starts_with(char::is_uppercase)
        } else {
            is_capitals && word.letters >= SHORT && (is_numbered || is_inflected)
        }
    }

    /// Vietnamese marks tell words apart: "cúm" is flu and "cụm" a cluster. Which vowel of a
    /// syllable bears the tone is a matter of style.
    fn has_tones_of(&self, word: &Word, stem: &Range<usize>) -> bool {
        let marks = |text: &str| {
            let lower = text.to_lowercase();
            let letters = DecomposingNormalizerBorrowed::new_nfd().normalize(&lower);
            let is_mark = |c: &char| matches!(c, '\u{300}'..='\u{36f}' | 'đ');
            letters.chars().filter(is_mark).collect::<Vec<_>>()
        };
        marks(self.written(stem)) == marks(&word.written)
    }

    fn written(&self, range: &Range<usize>) -> &str {
        &self.text.source()[self.text.original(range.clone())]
    }
}

/// Whether `c` continues the word that `letter` is in. A Latin name inside Chinese, Arabic or
/// Korean text needs no spaces around it.
fn are_one_word(c: char, letter: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphanumeric();
    }
    is_word_char(c) && !is_unspaced(c) && !(letter.is_ascii() && c >= '\u{530}')
}

/// Of the Latin, Greek and Cyrillic alphabets.
fn is_consonant(c: char) -> bool {
    match c {
        'a'..='z' => !matches!(c, 'a' | 'e' | 'i' | 'o' | 'u' | 'y'),
        'б'..='щ' => !matches!(c, 'е' | 'и' | 'й' | 'о' | 'у'),
        'β'..='ψ' => !matches!(c, 'ε' | 'η' | 'ι' | 'ο' | 'ς' | 'υ'),
        _ => c < '\u{500}' && "ćčçğłńňñřśšşșțźżžқ".contains(c),
    }
}
