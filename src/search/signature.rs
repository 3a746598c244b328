//! A Bloom filter of the short runs of characters in one article.
//!
//! A text can hold a query only if its signature has every bit of the query's. The first bits stand
//! for scripts, so that a query in Chinese reads no article in Greek.

pub const BYTES: usize = 256;
const SCRIPT_BITS: usize = 64;

pub struct Signature(pub [u8; BYTES]);

impl Default for Signature {
    fn default() -> Self {
        Self([0; BYTES])
    }
}

impl Signature {
    /// Adds a folded text.
    pub fn add(&mut self, text: &str) {
        each_bit(text, |bit| self.0[bit / 8] |= 1 << (bit % 8));
    }
}

/// The bits that a folded query needs, each as a byte's index and a mask.
pub struct Needs(Vec<(usize, u8)>);

impl Needs {
    pub fn of(query: &str) -> Self {
        let mut signature = Signature::default();
        signature.add(query);
        Self(
            signature
                .0
                .into_iter()
                .enumerate()
                .filter(|&(_, mask)| mask != 0)
                .collect(),
        )
    }

    pub fn are_met_by(&self, signature: &[u8]) -> bool {
        self.0
            .iter()
            .all(|&(at, mask)| signature[at] & mask == mask)
    }
}

/// Every run of three characters gives a bit. In scripts where two characters make a word, every
/// single one and every pair does instead.
fn each_bit(text: &str, mut set: impl FnMut(usize)) {
    let bit = |run: u64| {
        let hash = run.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        SCRIPT_BITS + ((hash * (8 * BYTES - SCRIPT_BITS) as u64) >> 32) as usize
    };
    let (mut run, mut dense, mut sparse) = (0, 0, 0);
    for c in text.chars() {
        run = run << 21 | u64::from(c);
        let last = |count: u32| run & ((1 << (21 * count)) - 1);
        set((c as usize >> 7).min(SCRIPT_BITS - 1));
        if c >= '\u{3000}' {
            (dense, sparse) = (dense + 1, 0);
            set(bit(last(1)));
            if dense >= 2 {
                set(bit(last(2)));
            }
        } else {
            (dense, sparse) = (0, sparse + 1);
            if sparse >= 3 {
                set(bit(last(3)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_meets_the_needs_of_each_of_its_pieces_and_not_of_another_word() {
        let text = "h5n1 流感病毒 холера 2024年ไข้หวัด😷x";
        let mut signature = Signature::default();
        signature.add(text);
        let edges: Vec<usize> = text
            .char_indices()
            .map(|(at, _)| at)
            .chain([text.len()])
            .collect();
        for (nth, &start) in edges.iter().enumerate() {
            for &end in &edges[nth..] {
                assert!(Needs::of(&text[start..end]).are_met_by(&signature.0));
            }
        }
        for other in ["measles", "霍乱", "γριπη"] {
            assert!(!Needs::of(other).are_met_by(&signature.0), "{other}");
        }
    }
}
