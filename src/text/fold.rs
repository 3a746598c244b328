//! Folding: spellings that a reader takes for the same word become the same string.
//!
//! Case, accents, width and Arabic letter variants go. Greek and Cyrillic letters whose capitals
//! look Latin become that Latin letter, so that `Η5Ν1` meets `H5N1`; no two letters of one
//! alphabet merge that way. The result is for comparing, never for showing.
//!
//! Each character folds by itself, which makes folding a table look-up and the map back to the
//! original exact. Marks are dropped only where they are accents: in Hindi or Thai they are letters.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use multiversion::multiversion;

use super::Outline;
use super::folding::{Entry, fold_char};

/// The bytes that are folded at once, between two landmarks.
const BLOCK: usize = 32;
/// No character folds to more than eleven times its bytes, so a block's result fits in this.
const ROOM: usize = 11 * (BLOCK + 3);
/// It folds to nothing, so it can stand for the later bytes of a character.
const NOTHING: char = '\u{200b}';

pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = fold_with(text, |_| {});
    // Many short results are kept, and each would otherwise hold on to its room.
    folded.shrink_to_fit();
    folded
}

/// Calls `landmark` at each block with the length of the result so far.
fn fold_with(text: &str, mut landmark: impl FnMut(usize)) -> String {
    let (mut folded, mut length) = (vec![0; text.len() + ROOM], 0);
    fold_char(NOTHING);
    for block in (0..text.len()).step_by(BLOCK) {
        landmark(length);
        if folded.len() < length + ROOM {
            folded.resize(length + ROOM + text.len() - block, 0);
        }
        let room = folded[length..].first_chunk_mut().expect("it has room");
        let window = text.as_bytes()[block..].first_chunk();
        let written = window.and_then(|window| fold_block(window, room));
        length += written.unwrap_or_else(|| {
            let [start, end] = [block, block + BLOCK].map(|at| text.ceil_char_boundary(at));
            let bytes = text[start..end].chars().flat_map(|c| fold_char(c).bytes());
            bytes.fold(0, |at, byte| {
                room[at] = byte;
                at + 1
            })
        });
    }
    folded.truncate(length);
    debug_assert!(std::str::from_utf8(&folded).is_ok());
    // SAFETY: only whole characters were kept: ASCII, table entries, or `fold_char`'s strings.
    // Checking that again would take as long as the folding.
    unsafe { String::from_utf8_unchecked(folded) }
}

/// Folds the characters that start in the first `BLOCK` bytes and gives the length of the result,
/// unless the table lacks one.
///
/// This is the detector's hottest loop. It treats every byte alike, since a branch between spaces
/// and Cyrillic letters would be mispredicted at every word. Of two bytes, at most one needs the table:
/// if both start a character, the first is ASCII.
#[multiversion(targets("x86_64+avx2+bmi2"))]
fn fold_block(window: &[u8; BLOCK + 2], room: &mut [u8; ROOM]) -> Option<usize> {
    let block: &[u8; BLOCK] = window.first_chunk()?;
    let mut small = *block;
    small.make_ascii_lowercase();
    if block.is_ascii() {
        room[..BLOCK].copy_from_slice(&small);
        return Some(BLOCK);
    }
    let (mut codes, mut skips) = ([0; BLOCK / 2], [0; BLOCK / 2]);
    let pairs = window.as_chunks::<2>().0;
    for nth in 0..BLOCK / 2 {
        let (pair, next) = (
            u16::from_le_bytes(pairs[nth]),
            u16::from_le_bytes(pairs[nth + 1]),
        );
        let (first, second) = (pair & 0xff, pair >> 8);
        codes[nth] = match first >= 0xc0 {
            true => code_at(first, second, next),
            false => code_at(second, next, next >> 8),
        };
        skips[nth] = u16::from(first < 0x80);
    }
    let (mut written, mut all) = (0_u8, Entry::ANY);
    for nth in 0..BLOCK / 2 {
        let entry = Entry::of(codes[nth]);
        // It never wraps, but its type spares a check of the bounds.
        room[usize::from(written)] = small[2 * nth];
        written = written.wrapping_add(skips[nth] as u8);
        room[usize::from(written)..][..4].copy_from_slice(&entry.padded());
        written = written.wrapping_add(entry.len() as u8);
        all = all.and(entry);
    }
    all.is_known().then_some(written.into())
}

/// The code point that starts with these bytes; past U+FFFF, a surrogate, which no table holds.
#[inline(always)]
fn code_at(first: u16, second: u16, third: u16) -> u16 {
    let (second, third) = (second & 0x3f, third & 0x3f);
    let code = if first < 0xf0 {
        first << 12 | second << 6 | third
    } else {
        0xd800
    };
    let code = if first < 0xe0 {
        (first & 0x1f) << 6 | second
    } else {
        code
    };
    let code = if first < 0xc0 { NOTHING as u16 } else { code };
    if first < 0x80 { first } else { code }
}

/// A folded text that knows where each of its parts came from.
pub struct Folded<'a> {
    source: &'a str,
    /// The text is the first so many bytes of the whole.
    length: usize,
    whole: Rc<Whole>,
}

struct Whole {
    folded: String,
    /// For each block of the source, where its first whole character went.
    landmarks: Vec<usize>,
    outline: OnceCell<Outline>,
}

impl<'a> Folded<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut landmarks = Vec::with_capacity(source.len().div_ceil(BLOCK));
        let folded = fold_with(source, |at| landmarks.push(at));
        Self {
            source,
            length: folded.len(),
            whole: Rc::new(Whole {
                folded,
                landmarks,
                outline: OnceCell::new(),
            }),
        }
    }

    /// The same as folding the source up to `end` anew, with nothing copied.
    pub fn up_to(&self, end: usize) -> Self {
        Self {
            source: &self.source[..end],
            length: self.offset_of(end),
            whole: Rc::clone(&self.whole),
        }
    }

    /// Where an offset into the source went.
    pub fn offset_of(&self, at: usize) -> usize {
        let block = at / BLOCK;
        let last = self.source[self.source.ceil_char_boundary(block * BLOCK)..at].chars();
        let before = self.whole.landmarks.get(block).copied();
        before.unwrap_or(self.length) + last.map(folded_length).sum::<usize>()
    }

    pub fn as_str(&self) -> &str {
        &self.whole.folded[..self.length]
    }

    /// After [`Self::up_to`], it is still that of the whole text.
    pub fn outline(&self) -> &Outline {
        (self.whole.outline).get_or_init(|| Outline::of(&self.whole.folded))
    }

    /// The text before folding.
    pub fn source(&self) -> &'a str {
        self.source
    }

    /// The whole characters that fold to `range`, with the accents that follow them.
    pub fn original(&self, range: Range<usize>) -> Range<usize> {
        let landmarks = &self.whole.landmarks[..self.source.len().div_ceil(BLOCK)];
        let after = landmarks.partition_point(|&to| to <= range.start);
        let block = after.saturating_sub(1);
        let from = self.source.ceil_char_boundary(block * BLOCK);
        let mut to = landmarks.get(block).copied().unwrap_or(0);
        // ASCII folds byte for byte. The byte after the range is checked too, for accents.
        let ahead = self.source.as_bytes().get(from..=from + range.end - to);
        if ahead.is_some_and(<[u8]>::is_ascii) {
            return from + range.start - to..from + range.end - to;
        }
        let mut start = None;
        for (offset, c) in self.source[from..].char_indices() {
            let length = folded_length(c);
            if length > 0 && to + length > range.start {
                let start = *start.get_or_insert(from + offset);
                if to >= range.end || range.is_empty() {
                    return start..from + offset;
                }
            }
            to += length;
        }
        start.unwrap_or(self.source.len())..self.source.len()
    }
}

#[inline]
fn folded_length(c: char) -> usize {
    let entry = u16::try_from(c)
        .map(Entry::of)
        .ok()
        .filter(|entry| entry.is_known());
    entry.map_or_else(|| fold_char(c).len(), Entry::len)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_word_meet() {
        for (one, other) in [
            ("Η5Ν1", "h5n1"),
            ("Ｈ５Ｎ１", "h5n1"),
            ("Украи́на", "украина"),
            ("ΓΡΊΠΗΣ", "γριπης"),
            ("Łódź", "lodz"),
            ("إِنْفلونزا", "انفلونزا"),
            ("ചൈനയിൽ", "ചൈനയില്\u{200d}"),
            ("کووید-۱۹", "كوويد-19"),
        ] {
            assert_eq!(fold(one), fold(other), "{one}");
        }
    }

    #[test]
    fn marks_that_are_letters_stay() {
        for word in ["डेंगू", "ไข้", "콜레라", "デング"] {
            assert_eq!(fold(word), word);
        }
    }

    #[test]
    fn blocks_fold_as_single_characters_do() {
        let letters: Vec<char> = "aZ éЖ\u{301}ß流ﷺ😷𝐀\u{200b}½".chars().collect();
        for seed in 0..300 {
            let mut random = fastrand::Rng::with_seed(seed);
            let alphabet = &letters[..random.usize(1..=letters.len())];
            let pick = |_| alphabet[random.usize(..alphabet.len())];
            let text: String = (0..seed % 150).map(pick).collect();
            let folded = Folded::new(&text);
            let mut expected = String::new();
            for (at, c) in text.char_indices() {
                let start = expected.len();
                expected += fold_char(c);
                if expected.len() > start {
                    let after = &text[at + c.len_utf8()..];
                    let rest = after.trim_start_matches(|c| fold_char(c).is_empty());
                    let original = folded.original(start..expected.len());
                    assert_eq!(original, at..text.len() - rest.len(), "seed {seed}");
                }
            }
            assert_eq!(folded.as_str(), expected, "seed {seed}");
            let end = text.floor_char_boundary(random.usize(..=text.len()));
            let (cut, anew) = (folded.up_to(end), Folded::new(&text[..end]));
            assert_eq!(cut.as_str(), anew.as_str(), "seed {seed}");
            let all = 0..cut.as_str().len();
            assert_eq!(cut.original(all.clone()), anew.original(all), "seed {seed}");
        }
    }

    #[test]
    fn a_text_that_grows_most_has_room() {
        let growth = |c: &char| fold_char(*c).len().div_ceil(c.len_utf8());
        let most = ('\u{2000}'..'\u{20000}').max_by_key(growth).unwrap();
        for indent in ["", "a", "ab"] {
            let text = indent.to_owned() + &most.to_string().repeat(99);
            assert_eq!(fold(&text), indent.to_owned() + &fold_char(most).repeat(99));
        }
    }

    #[test]
    fn ranges_lead_back_to_whole_characters() {
        let text = "Straße Украи́на";
        let folded = Folded::new(text);
        let back = |piece: &str| {
            let start = folded.as_str().find(&fold(piece)).unwrap();
            &text[folded.original(start..start + fold(piece).len())]
        };
        assert_eq!(back("stras"), "Straß");
        assert_eq!(back("украи"), "Украи́");
        assert_eq!(back("на"), "на");
    }
}
