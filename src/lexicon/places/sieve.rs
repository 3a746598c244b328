//! A Bloom filter of how the names of places open.
//!
//! The index of names is large, and each look-up in it waits for memory. This fits a core's cache, and
//! spares most words the look-ups. It never turns a name away.

use crate::text::{Heads, Opening};

pub(super) struct Sieve {
    pub heads: Heads,
    bits: Vec<u64>,
}

impl Sieve {
    pub fn new(names: usize) -> Self {
        Self {
            heads: Heads::default(),
            bits: vec![0; (names / 2).max(256).next_power_of_two()],
        }
    }

    pub fn add(&mut self, opening: Opening) {
        self.heads.add(opening);
        for key in opening.keys() {
            let (word, bits) = self.place_of(key);
            self.bits[word] |= bits;
        }
    }

    /// Whether these bytes of an outline may begin with an opening that was added.
    #[inline]
    pub fn passes(&self, bytes: u64) -> bool {
        (Opening::keys_at(bytes).into_iter()).fold(false, |passes, (key, _)| {
            let (word, bits) = self.place_of(key);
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
