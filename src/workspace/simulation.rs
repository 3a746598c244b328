//! Replaying a labelled corpus through the queue, to see how much reading it saves.
//!
//! A replay starts with no labels, learns each as it is read, and counts every article as one
//! reading, near-duplicates too. It relearns whenever the labels have grown by a tenth.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::draws::{DRAW_EVERY, thinnest};
use super::queue::lot;
use super::refit::Case;
use super::teacher::Teacher;
use super::{ArticleIx, Study};
use crate::corpus::Language;
use crate::detect::learned::Filter;
use crate::detect::{MethodRef, methods};
use crate::measure::{Pile, Read, Replay, Simulation, Unread};
use crate::progress::Progress;

const FEWEST_NEW_LABELS: usize = 10;

pub struct Replaying {
    /// How many replays are made with random draws.
    pub replays: usize,
    pub seed: u64,
    /// Start each language from weights fitted on the corpus's other languages.
    pub unseen_languages: bool,
}

/// One language's articles, and what ranks them.
struct Shelf<'a> {
    language: Language,
    /// With the log-odds that they start from.
    articles: Vec<(ArticleIx, bool, f32)>,
    teacher: Option<Teacher<'a>>,
}

impl Study {
    pub fn simulate(&self, options: &Replaying, progress: &Progress) -> Result<Simulation> {
        ensure!(
            self.judged().any(|(_, relevant)| relevant),
            "no article is labelled relevant, so there is nothing to find"
        );
        let learns = self.method().learns();
        ensure!(
            learns || !options.unseen_languages,
            "only method learned is trained on languages"
        );
        let training = self.training(progress)?;
        let filters = match options.unseen_languages {
            true => training.without_each_language()?,
            false => BTreeMap::new(),
        };
        let all = self.documents(self.all());
        let mut shelves = BTreeMap::<Language, Shelf>::new();
        for &Case {
            ix,
            language,
            relevant,
            weighing,
        } in &training.cases
        {
            let filter = filters.get(&language).unwrap_or(Filter::shipped());
            let start = match learns {
                true => filter.log_odds(&weighing),
                false => self.score(ix).map_or(0.0, |score| score.likelihood()),
            };
            let shelf = shelves.entry(language).or_insert_with(|| Shelf {
                language,
                articles: Vec::new(),
                teacher: learns
                    .then(|| Teacher::new(&all, self.detector(), filter, &training.groups)),
            });
            shelf.articles.push((ix, relevant, start));
        }
        let shelves: Vec<Shelf> = shelves.into_values().collect();

        progress.set_task("Replaying");
        progress.set_total(options.replays as u64 + 1);
        let seeds = (0..options.replays as u64).map(|nth| Some(options.seed.wrapping_add(nth)));
        let seeds: Vec<Option<u64>> = std::iter::once(None).chain(seeds).collect();
        let replays = seeds
            .into_par_iter()
            .map(|seed| replay(&shelves, seed, progress));
        let mut with_draws = replays.collect::<Result<Vec<Replay>>>()?;
        let in_file_order = training
            .cases
            .iter()
            .map(|case| (case.language, case.relevant));
        Ok(Simulation {
            without_draws: with_draws.remove(0),
            with_draws,
            file_order: Replay {
                read: in_file_order.collect(),
                estimates: Vec::new(),
            },
        })
    }
}

/// The state of one shelf in one replay.
struct Reader<'a> {
    shelf: &'a Shelf<'a>,
    unread: FxHashMap<ArticleIx, (bool, f32)>,
    /// The next is last in both. They may still hold articles that have been read.
    ranked: Vec<(f32, ArticleIx)>,
    shuffled: Vec<ArticleIx>,
    labels: Vec<(ArticleIx, bool)>,
    /// How many of the labels the ranking has learnt from.
    learnt: usize,
    pile: Pile,
    draws: usize,
}

impl<'a> Reader<'a> {
    fn new(shelf: &'a Shelf, seed: u64) -> Self {
        let articles = || shelf.articles.iter().copied();
        let mut shuffled: Vec<ArticleIx> = articles().map(|(ix, ..)| ix).collect();
        shuffled.sort_by_key(|&ix| std::cmp::Reverse(lot(seed, ix)));
        let mut reader = Self {
            shelf,
            unread: articles()
                .map(|(ix, relevant, start)| (ix, (relevant, start)))
                .collect(),
            ranked: Vec::new(),
            shuffled,
            labels: Vec::new(),
            learnt: 0,
            pile: Pile {
                read: Vec::new(),
                unread: shelf.articles.len(),
            },
            draws: 0,
        };
        reader.rank(articles().map(|(ix, _, start)| (start, ix)).collect());
        reader
    }

    fn rank(&mut self, mut ranked: Vec<(f32, ArticleIx)>) {
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        self.ranked = ranked;
    }

    fn relearn(&mut self, progress: &Progress) -> Result<()> {
        let Some(teacher) = self
            .shelf
            .teacher
            .as_ref()
            .filter(|_| self.learnt < self.labels.len())
        else {
            return Ok(());
        };
        let mut unread: Vec<ArticleIx> = self.unread.keys().copied().collect();
        unread.sort();
        let taught = teacher.teach(&self.labels, &unread, progress)?.into_iter();
        self.rank(
            taught
                .map(|(ix, wording)| (self.unread[&ix].1 + wording, ix))
                .collect(),
        );
        self.learnt = self.labels.len();
        Ok(())
    }

    /// Reads its likeliest article, or draws one, and says whether that was relevant.
    fn read(&mut self, drawn_at_random: bool) -> bool {
        let next = match drawn_at_random {
            true => self.shuffled.last().copied(),
            false => self.ranked.last().map(|&(_, ix)| ix),
        };
        let (ix, (relevant, _)) = next
            .and_then(|ix| self.unread.remove_entry(&ix))
            .expect("one is left");
        while self
            .ranked
            .pop_if(|(_, ix)| !self.unread.contains_key(ix))
            .is_some()
        {}
        while self
            .shuffled
            .pop_if(|ix| !self.unread.contains_key(ix))
            .is_some()
        {}
        self.labels.push((ix, relevant));
        self.pile.read.push(Read {
            relevant,
            drawn_at_random,
        });
        self.pile.unread -= 1;
        self.draws += usize::from(drawn_at_random);
        relevant
    }
}

/// With a `seed`, every fifth article is a random draw.
fn replay(shelves: &[Shelf], seed: Option<u64>, progress: &Progress) -> Result<Replay> {
    let mut readers: Vec<Reader> = shelves
        .iter()
        .map(|one| Reader::new(one, seed.unwrap_or(0)))
        .collect();
    let articles = || shelves.iter().flat_map(|shelf| &shelf.articles);
    let relevant = articles().filter(|(_, relevant, _)| *relevant).count();
    let (mut replay, mut found, mut next_pause) = (Replay::default(), 0, FEWEST_NEW_LABELS);
    for turn in 1..=articles().count() {
        let draws = seed.is_some() && turn.is_multiple_of(DRAW_EVERY);
        let all = readers.iter().enumerate();
        let chosen = match draws {
            true => thinnest(all.map(|(nth, one)| (nth, one.draws, one.pile.unread))),
            false => {
                let best = all.filter_map(|(nth, one)| Some((nth, one.ranked.last()?)));
                best.max_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))
                    .map(|(nth, _)| nth)
            }
        };
        let reader = &mut readers[chosen.expect("an article is left")];
        let is_relevant = reader.read(draws);
        replay.read.push((reader.shelf.language, is_relevant));
        found += usize::from(is_relevant);
        if turn == next_pause {
            next_pause += FEWEST_NEW_LABELS.max(turn / 10);
            if seed.is_some() && found < relevant {
                let estimate = Unread::estimate(readers.iter().map(|one| &one.pile));
                replay.estimates.push((estimate, relevant - found));
            }
            // Past the target, relearning would cost the most and change no figure.
            if found < Replay::target(relevant) {
                readers
                    .iter_mut()
                    .try_for_each(|reader| reader.relearn(progress))?;
            }
        }
    }
    progress.advance(1);
    Ok(replay)
}
