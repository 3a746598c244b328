//! A 64-byte summary of a text, from which two texts can be told to be near-duplicates.
//!
//! It is a one-permutation MinHash over windows of 16 bytes. Bytes, not words, make it work in
//! any script: a window holds 16 Latin letters, 8 Cyrillic ones or 5 Chinese characters, which
//! are about equally unlikely to recur by chance. No text can be recovered from a sketch.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

pub(super) const BINS: usize = 64;
const EMPTY: u8 = 0;
const WINDOW: usize = 16;

/// Copies of one story under two sites' menus and footers share 40 to 60% of their windows;
/// different stories from one site seldom share 30%.
const NEAR_DUPLICATE: f32 = 0.4;

/// With fewer bins in use, two unrelated texts could agree by chance.
const FEWEST_BINS: usize = 16;

/// Held as two halves because serde derives arrays only up to 32 items.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Sketch([[u8; BINS / 2]; 2]);

impl Sketch {
    /// Spacing, common punctuation and the case of ASCII letters make no difference.
    pub fn of(text: &str) -> Self {
        let mut least = [u64::MAX; BINS];
        let (mut window, mut length, mut whole) = (0u128, 0, 0u64);
        for_each_letter_byte(text.as_bytes(), |byte| {
            window = window << 8 | u128::from(byte);
            length += 1;
            let hash = mix(window as u64, (window >> 64) as u64);
            whole = whole.wrapping_add(hash);
            if length >= WINDOW {
                let bin = &mut least[hash as usize % BINS];
                *bin = hash.min(*bin);
            }
        });
        if length > 0 && least.iter().filter(|&&hash| hash != u64::MAX).count() < FEWEST_BINS {
            // Too short to compare in parts: it resembles only its exact copies.
            least = std::array::from_fn(|bin| mix(whole, bin as u64));
        }
        let mut sketch = Self::default();
        for (bin, hash) in sketch.0.as_flattened_mut().iter_mut().zip(least) {
            if hash != u64::MAX {
                *bin = 1 + (hash / BINS as u64 % 255) as u8;
            }
        }
        sketch
    }

    /// An estimate of the share of their windows that two texts have in common (Jaccard).
    pub fn similarity(&self, other: &Self) -> f32 {
        let (mut same, mut unused) = (0u8, 0u8);
        for (&ours, &theirs) in self.bins().iter().zip(other.bins()) {
            same += u8::from(ours == theirs);
            unused += u8::from(ours | theirs == EMPTY);
        }
        f32::from(same - unused) / f32::from((BINS as u8 - unused).max(1))
    }

    /// Whether the two texts are near-duplicates.
    pub fn resembles(&self, other: &Self) -> bool {
        self.similarity(other) >= NEAR_DUPLICATE
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (first, second) = bytes.split_first_chunk()?;
        Some(Self([*first, second.try_into().ok()?]))
    }

    pub fn bins(&self) -> &[u8] {
        self.0.as_flattened()
    }
}

fn for_each_letter_byte(text: &[u8], mut take: impl FnMut(u8)) {
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        at += match (byte, text.get(at + 1)) {
            // Latin-1 signs, general punctuation and CJK punctuation, which sites restyle.
            (0xC2, _) => 2,
            (0xE2 | 0xE3, Some(0x80)) => 3,
            _ => {
                if !byte.is_ascii() || byte.is_ascii_alphanumeric() {
                    take(byte.to_ascii_lowercase());
                }
                1
            }
        };
    }
}

/// Sketches are stored and shipped, so this hash must never change.
fn mix(low: u64, high: u64) -> u64 {
    let product =
        u128::from(low ^ 0x9E37_79B9_7F4A_7C15) * u128::from(high ^ 0xC2B2_AE3D_27D4_EB4F);
    let folded = (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    folded ^ folded >> 32
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bins()
            .iter()
            .try_for_each(|bin| write!(f, "{bin:02x}"))
    }
}

impl FromStr for Sketch {
    type Err = anyhow::Error;

    fn from_str(hex: &str) -> anyhow::Result<Self> {
        let expected = || format!("a sketch is {} hexadecimal digits", 2 * BINS);
        ensure!(hex.len() == 2 * BINS && hex.is_ascii(), expected());
        let mut sketch = Self::default();
        for (at, bin) in sketch.0.as_flattened_mut().iter_mut().enumerate() {
            *bin = u8::from_str_radix(&hex[2 * at..2 * at + 2], 16).with_context(expected)?;
        }
        Ok(sketch)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Random words over `letters`.
    pub(in crate::corpus) fn story(
        seed: u64,
        letters: std::ops::RangeInclusive<char>,
        length: usize,
    ) -> String {
        let mut random = fastrand::Rng::with_seed(seed);
        (0..length)
            .map(|at| {
                if at % 7 == 6 {
                    ' '
                } else {
                    random.char(letters.clone())
                }
            })
            .collect()
    }

    #[test]
    fn a_copy_with_a_footer_resembles_its_original_in_any_script() {
        for letters in ['a'..='z', 'а'..='я', 'ก'..='ฮ', '一'..='龥'] {
            let (text, footer) = (
                story(1, letters.clone(), 900),
                story(2, letters.clone(), 150),
            );
            let original = Sketch::of(&text);
            assert!(original.resembles(&Sketch::of(&format!("{text}\n{footer}"))));
            let other = story(3, letters, 900);
            assert!(!original.resembles(&Sketch::of(&format!("{other}\n{footer}"))));
        }
    }

    #[test]
    fn typography_makes_no_difference() {
        assert_eq!(
            Sketch::of("“Cholera is back,” the minister said — and it’s spreading fast."),
            Sketch::of("\"CHOLERA is back\", the  minister said - and it's spreading fast")
        );
    }

    #[test]
    fn short_texts_resemble_only_their_copies_and_empty_ones_nothing() {
        assert!(Sketch::of("霍乱").resembles(&Sketch::of("霍乱。")));
        assert!(
            !Sketch::of("Cholera spreads in Niger")
                .resembles(&Sketch::of("Cholera spreads in Nigeria"))
        );
        assert!(!Sketch::of("").resembles(&Sketch::of("")));
    }

    #[test]
    fn a_sketch_survives_being_written_down() {
        let sketch = Sketch::of(&story(1, 'a'..='z', 300));
        assert_eq!(sketch.to_string().parse::<Sketch>().unwrap(), sketch);
        assert!("12ab".parse::<Sketch>().is_err());
    }
}
