//! The rules of random draws, which the queue and its simulation share.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// One article in this many is drawn at random.
pub const DRAW_EVERY: usize = 5;

/// An article's place in a shuffle. It is fixed, so a draw cannot be dodged by reopening.
pub fn lot(seed: u64, article: usize) -> u32 {
    xxh3_64_with_seed(&(article as u64).to_le_bytes(), seed) as u32
}

/// The stratum to draw from next, which is the one that is sampled most thinly. Each comes with how
/// many draws it has had and how many articles it has left.
pub fn thinnest<Key>(strata: impl IntoIterator<Item = (Key, usize, usize)>) -> Option<Key> {
    let rate = |&(_, draws, unread): &(Key, usize, usize)| (draws as f64 + 0.5) / unread as f64;
    let open = strata.into_iter().filter(|&(_, _, unread)| unread > 0);
    open.min_by(|a, b| rate(a).total_cmp(&rate(b)))
        .map(|(key, ..)| key)
}
