//! A Bloom filter of how the names of places open.
//!
//! The trie of names is large, and each step in it waits for memory. This fits a core's cache, and
//! spares most words the walk. It never turns a name away.

use crate::text::Opening;

pub(super) struct Sieve {
    bits: Vec<u64>,
    /// One for each length of opening.
    masks: Vec<u64>,
}

impl Sieve {
    pub fn new(names: usize) -> Self {
        Self {
            bits: vec![0; (names / 2).next_power_of_two()],
            masks: Vec::new(),
        }
    }

    pub fn add(&mut self, opening: Opening) {
        let (word, bits) = self.place_of(opening.bytes());
        self.bits[word] |= bits;
        if !self.masks.contains(&opening.mask()) {
            self.masks.push(opening.mask());
        }
    }

    /// Whether these bytes of an outline may begin with an opening that was added.
    #[inline]
    pub fn passes(&self, bytes: u64) -> bool {
        self.masks.iter().fold(false, |passes, mask| {
            let (word, bits) = self.place_of(bytes & mask);
            passes | (self.bits[word] & bits == bits)
        })
    }

    #[inline]
    fn place_of(&self, bytes: u64) -> (usize, u64) {
        let hash = bytes.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let word = (hash >> 48) as usize & (self.bits.len() - 1);
        (
            word,
            1 << (hash >> 42 & 63) | 1 << (hash >> 36 & 63) | 1 << (hash >> 30 & 63),
        )
    }
}
