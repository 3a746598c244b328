//! A Bloom filter of the words that names of places begin with.
//!
//! The trie of names is megabytes large, and each step in it waits for memory. This fits a core's
//! cache, and spares most Latin, Greek and Cyrillic words the walk. It never turns a name away.

/// The bytes of a word that are looked at.
const DEPTH: usize = 12;

pub(super) struct Sieve(Vec<u64>);

impl Sieve {
    pub fn new(names: usize) -> Self {
        Self(vec![0; (names / 2).next_power_of_two()])
    }

    /// Lets through every word that begins with `stem`.
    pub fn add_stem(&mut self, stem: &str) {
        self.add(stem.bytes().take(DEPTH).fold(0, extend));
    }

    /// Lets through this very word.
    pub fn add_word(&mut self, word: &str) {
        self.add(word.bytes().chain([b' ']).take(DEPTH).fold(0, extend));
    }

    /// Whether the word that opens the folded `text` may be one that was added.
    pub fn passes(&self, text: &str) -> bool {
        let (mut hash, mut passes) = (0, false);
        for (nth, byte) in (1..).zip(text.bytes().take(DEPTH)) {
            if byte.is_ascii() && !byte.is_ascii_alphanumeric() {
                break;
            }
            // In other scripts, and at other punctuation, only the trie knows where a word ends.
            if byte >= 0xc0 && !(0xce..=0xd3).contains(&byte) {
                return true;
            }
            hash = extend(hash, byte);
            // No stem ends inside a letter, unless it was cut there.
            passes |= (byte < 0xc0 || nth == DEPTH) && self.holds(hash);
        }
        passes || self.holds(extend(hash, b' '))
    }

    fn add(&mut self, hash: u64) {
        let (word, bits) = self.place_of(hash);
        self.0[word] |= bits;
    }

    fn holds(&self, hash: u64) -> bool {
        let (word, bits) = self.place_of(hash);
        self.0[word] & bits == bits
    }

    fn place_of(&self, hash: u64) -> (usize, u64) {
        let word = (hash >> 30) as usize & (self.0.len() - 1);
        (word, 1 << (hash >> 58) | 1 << (hash >> 52 & 63))
    }
}

fn extend(hash: u64, byte: u8) -> u64 {
    (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
