//! Groups of near-duplicate articles, and folds that never split a group.
//!
//! Only sketches that agree on a band of three bins are compared, and each with a bounded number
//! of others, so the time is linear even when thousands of articles are copies of one story.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::sketch::{BINS, Sketch};

/// How many unlike sketches are remembered for each value of a band.
const RIVALS: usize = 4;
const NOBODY: u32 = u32::MAX;

/// A partition of articles, which are known by their position in the list of sketches.
/// Resemblance is transitive here: if A is near B and B is near C, all three are one group.
#[derive(Clone, Debug, Default)]
pub struct Groups {
    leaders: Vec<u32>,
    /// Only groups of two or more, by leader.
    shared: FxHashMap<u32, Vec<u32>>,
}

impl Groups {
    pub fn of(sketches: &[Sketch]) -> Self {
        Self::default().extended(sketches)
    }

    /// The groups of `sketches`, of which these groups cover the first. Only the buckets that a new
    /// sketch falls into are looked at again, and the result is that of [`Self::of`].
    pub fn extended(&self, sketches: &[Sketch]) -> Self {
        let known = self.len();
        let mut leaders = self.leaders.clone();
        leaders.extend(known as u32..sketches.len() as u32);
        let mut buckets: FxHashMap<[u8; 3], [u32; RIVALS]> = FxHashMap::default();
        for band in bands() {
            buckets.clear();
            let key = |sketch: &Sketch| band.map(|bin| sketch.bins()[bin]);
            if known > 0 {
                buckets.extend(
                    sketches[known..]
                        .iter()
                        .map(|new| (key(new), [NOBODY; RIVALS])),
                );
            }
            for (sketch, article) in sketches.iter().zip(0..) {
                let bucket = match buckets.entry(key(sketch)) {
                    Entry::Vacant(_) if known > 0 => continue,
                    entry => entry.or_insert([NOBODY; RIVALS]),
                };
                let mut represented = false;
                for &rival in bucket.iter().take_while(|&&rival| rival != NOBODY) {
                    if sketch.resembles(&sketches[rival as usize]) {
                        join(&mut leaders, article, rival);
                        represented = true;
                    }
                }
                if !represented {
                    bucket.rotate_right(1);
                    bucket[0] = article;
                }
            }
        }
        Self::settled(leaders)
    }

    /// The groups whose [`Self::leaders`] these are. `None` if they cannot be.
    pub fn from_leaders(leaders: Vec<u32>) -> Option<Self> {
        let is_valid = (0..)
            .zip(&leaders)
            .all(|(article, &leader)| leader <= article);
        is_valid.then(|| Self::settled(leaders))
    }

    pub fn leaders(&self) -> &[u32] {
        &self.leaders
    }

    /// How many articles have been grouped.
    pub fn len(&self) -> usize {
        self.leaders.len()
    }

    pub fn is_empty(&self) -> bool {
        self.leaders.is_empty()
    }

    fn settled(mut leaders: Vec<u32>) -> Self {
        let mut shared: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
        for article in 0..leaders.len() as u32 {
            let leader = find(&mut leaders, article);
            leaders[article as usize] = leader;
            if leader != article {
                shared
                    .entry(leader)
                    .or_insert_with(|| vec![leader])
                    .push(article);
            }
        }
        Self { leaders, shared }
    }

    /// The first article of this article's group, which names the group. An article that came
    /// after the grouping stands alone.
    pub fn leader(&self, article: usize) -> usize {
        self.leaders
            .get(article)
            .map_or(article, |&leader| leader as usize)
    }

    /// The other articles of this article's group, in order.
    pub fn copies(&self, article: usize) -> impl Iterator<Item = usize> + '_ {
        let members = self.shared.get(&(self.leader(article) as u32));
        let members = members.into_iter().flatten().map(|&member| member as usize);
        members.filter(move |&member| member != article)
    }

    /// Deals `articles`, in the order given, into `count` folds, and returns the fold of each.
    /// A group stays in one fold, and each kind (such as language and verdict) is spread evenly.
    pub fn folds<Kind: Hash + Eq>(
        &self,
        count: usize,
        articles: impl IntoIterator<Item = (usize, Kind)>,
    ) -> Vec<usize> {
        let mut fold_of_group = FxHashMap::default();
        let mut sizes: FxHashMap<Kind, Vec<usize>> = FxHashMap::default();
        let deal = |(article, kind)| {
            // Each kind starts at another fold, or the first folds would get every remainder.
            let start = sizes.len();
            let sizes = sizes.entry(kind).or_insert_with(|| vec![0; count]);
            let fold = *fold_of_group
                .entry(self.leader(article))
                .or_insert_with(|| {
                    let turns = (0..count).map(|turn| (start + turn) % count);
                    turns.min_by_key(|&fold| sizes[fold]).unwrap_or(0)
                });
            sizes[fold] += 1;
            fold
        };
        articles.into_iter().map(deal).collect()
    }
}

/// Two ways to cut the bins into threes. Together they bring up 93% of the pairs that only just
/// resemble each other, and over 99% of those that share half their text.
fn bands() -> impl Iterator<Item = [usize; 3]> {
    const THIRD: usize = BINS / 3;
    (0..THIRD).flat_map(|at| {
        [
            [3 * at, 3 * at + 1, 3 * at + 2],
            [at, at + THIRD, at + 2 * THIRD],
        ]
    })
}

fn find(leaders: &mut [u32], mut article: u32) -> u32 {
    while leaders[article as usize] != article {
        let above = leaders[leaders[article as usize] as usize];
        leaders[article as usize] = above;
        article = above;
    }
    article
}

fn join(leaders: &mut [u32], one: u32, other: u32) {
    let (one, other) = (find(leaders, one), find(leaders, other));
    leaders[one.max(other) as usize] = one.min(other);
}

#[cfg(test)]
mod tests {
    use super::super::sketch::tests::story;
    use super::*;

    /// Article `n` tells story `n % stories`, with a footer of its own.
    fn retellings(articles: u64, stories: u64) -> Groups {
        let text = |n| story(n % stories, 'a'..='z', 400) + &story(1 << 32 | n, 'a'..='z', 40);
        Groups::of(
            &(0..articles)
                .map(|n| Sketch::of(&text(n)))
                .collect::<Vec<_>>(),
        )
    }

    #[test]
    fn copies_are_grouped_under_the_first_and_different_stories_are_not() {
        let groups = retellings(1500, 500);
        assert!((0..1500).all(|article| groups.leader(article) == article % 500));
        assert_eq!(groups.copies(507).collect::<Vec<_>>(), [7, 1007]);
    }

    #[test]
    fn adding_articles_gives_the_groups_that_grouping_them_all_does() {
        let text = |n: u64| story(n % 40, 'a'..='z', 300) + &story(1 << 32 | n, 'a'..='z', 110);
        let sketches: Vec<Sketch> = (0..200).map(|n| Sketch::of(&text(n))).collect();
        let (all, first) = (Groups::of(&sketches), Groups::of(&sketches[..150]));
        assert!(all.leader(199) < 150);
        assert_eq!(first.extended(&sketches).leaders(), all.leaders());
    }

    #[test]
    fn thousands_of_copies_of_one_story_are_one_group() {
        assert_eq!(retellings(2000, 1).copies(0).count(), 1999);
    }

    #[test]
    fn folds_keep_groups_whole_and_share_out_a_rare_kind() {
        let rare = |article: usize| (article % 100).is_multiple_of(10);
        let folds = retellings(200, 100).folds(5, (0..200).map(|n| (n, rare(n))));
        assert_eq!(folds[..100], folds[100..]);
        for fold in 0..5 {
            assert_eq!((0..200).filter(|&n| rare(n) && folds[n] == fold).count(), 4);
        }
    }
}
