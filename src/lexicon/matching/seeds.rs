//! Where in a folded text any of some hundreds of short strings starts a word.
//!
//! An automaton would take a dependent step for every byte. Here the places where a word may start
//! are picked out many bytes at a time, and each is put through a sieve of independent look-ups.
//! Only the few that pass are searched for among the seeds.

use std::collections::BTreeMap;

use super::phrase::Phrase;

/// The bytes of a seed that the sieve looks at.
const DEPTH: usize = 8;
const BLOCK: usize = 64;

pub struct Seeds {
    /// Sorted.
    seeds: Vec<Seed>,
    /// The [`opening_of`] each.
    openings: Vec<u64>,
    /// Seeds are dealt into 64 buckets. For each position and byte, a bit for each bucket in which
    /// some seed allows that byte there.
    sieve: Box<[[u64; 256]; DEPTH]>,
}

struct Seed {
    text: Box<str>,
    /// The phrases that begin with it.
    phrases: Vec<usize>,
    /// The longest other seed that it begins with.
    stem: Option<usize>,
}

impl Seeds {
    pub fn of(phrases: &[Phrase]) -> Self {
        let mut by_text: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, phrase) in phrases.iter().enumerate() {
            if let Some(seed) = phrase.seed().filter(|_| !phrase.is_infix) {
                by_text.entry(seed).or_default().push(index);
            }
        }
        let mut seeds: Vec<Seed> = Vec::new();
        for (text, phrases) in by_text {
            let stem = beginning(&seeds, seeds.len(), text).next();
            let text = text.into();
            seeds.push(Seed {
                text,
                phrases,
                stem,
            });
        }
        let sieve = sieve(&seeds, phrases);
        let openings = seeds.iter().map(|seed| opening_of(&seed.text)).collect();
        Self {
            seeds,
            openings,
            sieve,
        }
    }

    /// Calls `found` with the offset of each seed, and each phrase that begins with it.
    pub fn find(&self, text: &str, mut found: impl FnMut(usize, usize)) {
        let mut padded = Vec::with_capacity(text.len() + 2 + BLOCK + DEPTH);
        padded.extend_from_slice(b"  ");
        padded.extend_from_slice(text.as_bytes());
        padded.extend_from_slice(&[b' '; BLOCK + DEPTH]);
        for block in (0..text.len()).step_by(BLOCK) {
            let window = padded[block..].first_chunk().expect("it is padded");
            let mut passed = self.sift(window);
            while passed != 0 {
                let start = block + passed.trailing_zeros() as usize;
                passed &= passed - 1;
                let rest = &text[start..];
                for seed in beginning(&self.seeds, self.count_up_to(rest), rest) {
                    (self.seeds[seed].phrases.iter()).for_each(|&phrase| found(start, phrase));
                }
            }
        }
    }

    /// How many seeds sort no later than `text`.
    fn count_up_to(&self, text: &str) -> usize {
        let opening = opening_of(text);
        let before = self.openings.partition_point(|&other| other < opening);
        let alike = (self.openings[before..].iter()).take_while(|&&other| other == opening);
        let alike = &self.seeds[before..][..alike.count()];
        before + alike.partition_point(|seed| *seed.text <= *text)
    }

    /// A bit for each place in a block where a seed may start. The window has two bytes before it.
    fn sift(&self, window: &[u8; 2 + BLOCK + DEPTH]) -> u64 {
        let mut flags = [0; BLOCK];
        for (at, flag) in flags.iter_mut().enumerate() {
            *flag = u8::from(may_start_word(window[at], window[at + 1], window[at + 2]));
        }
        // The multiplication gathers the low bits of eight bytes into the top byte.
        let gather =
            |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let eights = flags.as_chunks().0.iter().rev();
        let mut starts = eights.fold(0, |starts, eight| starts << 8 | gather(eight));
        let mut passed = 0;
        while starts != 0 {
            let at = starts.trailing_zeros() as usize;
            starts &= starts - 1;
            let allowing = |depth: usize| self.sieve[depth][usize::from(window[2 + at + depth])];
            let buckets = (0..DEPTH).fold(u64::MAX, |buckets, depth| buckets & allowing(depth));
            passed |= u64::from(buckets != 0) << at;
        }
        passed
    }
}

/// The first eight bytes as a number, which sorts as they do and is quicker to compare.
fn opening_of(text: &str) -> u64 {
    let bytes = text.as_bytes();
    let padded = || std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
    u64::from_be_bytes(bytes.first_chunk().copied().unwrap_or_else(padded))
}

/// The seeds that `text` begins with, given that just `after` of them sort no later than it.
fn beginning(seeds: &[Seed], after: usize, text: &str) -> impl Iterator<Item = usize> {
    let stems = std::iter::successors(after.checked_sub(1), |&seed| seeds[seed].stem);
    stems.filter(move |&seed| text.starts_with(&*seeds[seed].text))
}

fn sieve(seeds: &[Seed], phrases: &[Phrase]) -> Box<[[u64; 256]; DEPTH]> {
    // A short seed allows any byte past its end, so it shares a bucket only with others as short.
    let mut by_length: [Vec<&Seed>; DEPTH] = Default::default();
    (seeds.iter()).for_each(|seed| by_length[seed.text.len().min(DEPTH) - 1].push(seed));
    let size = seeds.len().div_ceil(64 - DEPTH).max(1);
    let buckets = by_length.iter().flat_map(|seeds| seeds.chunks(size));
    let mut sieve = Box::new([[0; 256]; DEPTH]);
    for (bucket, seeds) in buckets.enumerate() {
        for seed in seeds {
            let may_follow =
                |byte| (seed.phrases.iter()).any(|&p| phrases[p].seed_may_precede(byte));
            for (depth, row) in sieve.iter_mut().enumerate() {
                match seed.text.as_bytes().get(depth) {
                    Some(&byte) => row[usize::from(byte)] |= 1 << bucket,
                    None => (0..=u8::MAX)
                        .filter(|&byte| depth > seed.text.len() || may_follow(byte))
                        .for_each(|byte| row[usize::from(byte)] |= 1 << bucket),
                }
            }
        }
    }
    sieve
}

/// False inside a character, at ASCII punctuation, and inside a Latin, Greek or Cyrillic word.
/// Written without branches, for the compiler to vectorise.
#[inline(always)]
fn may_start_word(second_last: u8, last: u8, byte: u8) -> bool {
    let within = |byte: u8, first: u8, last: u8| byte.wrapping_sub(first) <= last - first;
    let is_alphanumeric = |byte| within(byte, b'a', b'z') | within(byte, b'0', b'9');
    let follows_digit = within(last, b'0', b'9') & (byte < 0xce);
    let follows_letter = within(last, b'a', b'z') | follows_digit | within(second_last, 0xce, 0xd3);
    // Scripts without spaces all take three bytes or more.
    (byte >= 0xe0) | (!follows_letter & (is_alphanumeric(byte) | (byte >= 0xc0)))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_sieve_loses_no_word_that_begins_with_a_seed() {
        let letters: Vec<char> = "ab7жд流ب".chars().collect();
        for seed in 0..40 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut word = |_| -> String {
                let picks = 0..random.usize(1..7);
                picks
                    .map(|_| letters[random.usize(..letters.len())])
                    .collect()
            };
            let stems: Vec<String> = (0..seed * 5).map(&mut word).collect();
            let mut phrases: Vec<Phrase> = stems.iter().map(|stem| Phrase::cue(stem)).collect();
            phrases.retain(|phrase| phrase.words.len() == 1);
            let text = Vec::from_iter((0..60).map(word)).join([" ", "«"][seed as usize % 2]);
            let mut found = BTreeSet::new();
            Seeds::of(&phrases).find(&text, |start, phrase| {
                assert!(found.insert((start, phrase)))
            });
            for (start, c) in text.char_indices() {
                let may_start = c == '流'
                    || !text[..start].ends_with(['a', 'b', '7', 'ж', 'д'])
                    || (!c.is_ascii() && text[..start].ends_with('7'));
                for (index, phrase) in phrases.iter().enumerate() {
                    let expected = may_start && text[start..].starts_with(phrase.seed().unwrap());
                    assert_eq!(found.contains(&(start, index)), expected, "seed {seed}");
                }
            }
        }
    }
}
