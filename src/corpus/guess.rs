//! Guessing a text's language from its runs of one to four letters.
//!
//! Each language has a profile, which weighs the runs that are common in it. The profile whose
//! weights add up highest wins. `assets/languages/generate.py` fits the profiles and describes their file.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Language;

const FILE: &[u8] = include_bytes!("../../assets/languages/profiles.bin");
const SAMPLE_BYTES: usize = 2000;
/// A text of fewer bytes may be in any language that scores so many hundredths of the best.
const SHORT: usize = 500;
const CLOSE: u32 = 95;
const LONGEST_RUN: usize = 4;
/// The hash of the empty run, which every text has. Its weights favour the commonest languages.
const EMPTY: u32 = 0x811C_9DC5;

struct Profiles {
    languages: Vec<Language>,
    records: &'static [[u8; 6]],
    by_run: FxHashMap<u32, Range<u32>>,
}

static PROFILES: LazyLock<Profiles> = LazyLock::new(|| {
    let (names, records) =
        FILE.split_at(memchr::memchr(b'\n', FILE).expect("a line names the profiles"));
    let names = str::from_utf8(names)
        .expect("the names are codes")
        .split(' ');
    let (records, mut by_run) = (records[1..].as_chunks().0, FxHashMap::default());
    for (at, &[a, b, c, d, _, _]) in (0..).zip(records) {
        by_run
            .entry(u32::from_le_bytes([a, b, c, d]))
            .or_insert(at..at)
            .end += 1;
    }
    let languages = names
        .map(|name| Language::parse(name).expect("each is a language"))
        .collect();
    Profiles {
        languages,
        records,
        by_run,
    }
});

/// The languages that the text may be in, the best fit first. A long text gets only that one. A text
/// without letters, or in a script that no profile has, gets none.
pub fn guesses(text: &str) -> Vec<Language> {
    let Profiles {
        languages,
        records,
        by_run,
    } = &*PROFILES;
    let mut runs = runs(&letters(&text[..text.floor_char_boundary(SAMPLE_BYTES)]));
    runs.retain(|run| by_run.contains_key(run));
    runs.sort_unstable();
    runs.dedup();
    if runs.is_empty() {
        return Vec::new();
    }
    let mut scores = vec![0u32; languages.len()];
    for range in runs.iter().chain([&EMPTY]).map(|run| &by_run[run]) {
        for &[.., profile, weight] in &records[range.start as usize..range.end as usize] {
            scores[usize::from(profile)] += u32::from(weight);
        }
    }
    let least = scores.iter().max().map_or(0, |best| best * CLOSE / 100);
    let close = scores.into_iter().zip(languages).filter(|it| it.0 >= least);
    let mut close: Vec<_> = close.collect();
    close.sort_unstable();
    let most = if text.len() < SHORT { close.len() } else { 1 };
    close.iter().rev().take(most).map(|it| *it.1).collect()
}

/// The text in lower case, between spaces and with a space for all that parts words. Latin names and
/// addresses are left out of a text that is mostly in another script.
fn letters(text: &str) -> Vec<char> {
    let is_gap = |c: char| {
        (c < '\u{c0}' && !c.is_ascii_alphabetic())
            || matches!(c, '\u{2000}'..='\u{206f}' | '\u{3000}'..='\u{303f}')
    };
    let is_latin = |c: char| matches!(c, ..'\u{370}' | '\u{1e00}'..'\u{1f00}');
    let bytes = |latin| {
        text.chars()
            .filter(|&c| !is_gap(c) && is_latin(c) == latin)
            .map(char::len_utf8)
            .sum::<usize>()
    };
    let keeps_ascii = bytes(true) >= bytes(false);
    let lower = |c: char| match is_gap(c) || (c.is_ascii() && !keeps_ascii) {
        true => ' ',
        false => c.to_lowercase().next().unwrap_or(c),
    };
    [' ']
        .into_iter()
        .chain(text.chars().map(lower))
        .chain([' '])
        .collect()
}

/// The hash of every run within a word, which may take in the space at either end.
fn runs(letters: &[char]) -> Vec<u32> {
    let mut runs = Vec::with_capacity(LONGEST_RUN * letters.len());
    for end in 0..letters.len() {
        let mut hash = EMPTY;
        for (nth, &c) in letters[..=end].iter().rev().take(LONGEST_RUN).enumerate() {
            hash = (hash ^ c as u32).wrapping_mul(0x0100_0193);
            runs.push(hash);
            if c == ' ' && nth > 0 {
                break;
            }
        }
    }
    runs
}
