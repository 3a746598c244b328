//! SimulationOptions a labelled corpus through the queue, to see how much reading it saves.
//!
//! A replay starts with no labels, learns each as it is read, and counts every article as one
//! reading, near-duplicates too. It relearns whenever the labels have grown by a tenth.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Trainer;
use super::refit::{Case, Training};
use crate::corpus::Language;
use crate::measure::{DRAW_EVERY, Read, Replay, Simulation, Stratum, Unread, lot, thinnest};
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot, Unblinded};

const FEWEST_NEW_LABELS: usize = 10;
/// Relearning ranks anew only the likeliest unread articles: so many for each label so far, and at
/// least so many in all. The others could not be reached before the next relearning, so the work
/// grows with the labels and not with the corpus.
const RERANKED_FOR_A_LABEL: usize = 20;
const FEWEST_RERANKED: usize = 2000;

pub struct SimulationOptions {
    /// How many replays are made with random draws.
    pub replays: usize,
    pub seed: u64,
    /// Start each language from weights fitted on the corpus's other languages.
    pub unseen_languages: bool,
}

/// One language's articles, and what ranks them.
struct Subcorpus<'a> {
    language: Language,
    /// Each comes with whether it is relevant and the log-odds that it starts from.
    articles: Vec<(ArticleIx, bool, f32)>,
    trainer: Option<Trainer<'a>>,
}

pub fn simulate(
    snapshot: &Snapshot,
    options: &SimulationOptions,
    progress: &Progress,
) -> Result<Simulation> {
    ensure!(
        snapshot.judged().any(|(_, relevant)| relevant),
        "no article is labelled relevant, so there is nothing to find"
    );
    let learns = snapshot.method().learns();
    ensure!(
        learns || !options.unseen_languages,
        "only method learned is trained on languages"
    );
    let mut training = Training::default();
    training.add(snapshot, progress)?;
    let filters = (options.unseen_languages)
        .then(|| training.fit_without_each_language())
        .transpose()?;
    let mut parts = BTreeMap::<Language, Subcorpus>::new();
    for &Case { ix, sample, .. } in &training.cases {
        let (language, relevant) = (sample.language, sample.relevant);
        let filter = filters.as_ref().map(|filters| filters.get(language));
        let score = snapshot.score(ix).cloned().unwrap_or_default();
        let start = match filter {
            Some(filter) => filter.log_odds(&sample.features),
            None => score.log_odds.unwrap_or(score.value()),
        };
        let part = parts.entry(language).or_insert_with(|| Subcorpus {
            language,
            articles: Vec::new(),
            trainer: learns.then(|| Trainer::new(snapshot, snapshot.detector(), filter)),
        });
        part.articles.push((ix, relevant, start));
    }
    let parts: Vec<Subcorpus> = parts.into_values().collect();

    progress.set_task("Simulating");
    progress.set_total(options.replays as u64 + 1);
    let seeds = (0..options.replays as u64).map(|nth| Some(options.seed.wrapping_add(nth)));
    let seeds: Vec<Option<u64>> = std::iter::once(None).chain(seeds).collect();
    let replays = seeds
        .into_par_iter()
        .map(|seed| replay(&parts, seed, progress));
    let mut with_draws = replays.collect::<Result<Vec<Replay>>>()?;
    let in_file_order = training
        .cases
        .iter()
        .map(|case| (case.sample.language, case.sample.relevant));
    Ok(Simulation {
        without_draws: with_draws.remove(0),
        with_draws,
        file_order: Replay {
            read: in_file_order.collect(),
            estimates: Vec::new(),
        },
    })
}

/// The state of one part in one replay.
struct Reader<'a> {
    part: &'a Subcorpus<'a>,
    unread: FxHashMap<ArticleIx, (bool, f32)>,
    /// The next is last in both. They may still hold articles that have been read.
    ranked: Vec<(f32, ArticleIx)>,
    shuffled: Vec<ArticleIx>,
    labels: Vec<(ArticleIx, bool)>,
    /// How many of the labels the ranking has learnt from.
    learnt: usize,
    stratum: Stratum,
    draws: usize,
}

impl<'a> Reader<'a> {
    fn new(part: &'a Subcorpus, seed: u64) -> Self {
        let articles = || part.articles.iter().copied();
        let mut shuffled: Vec<ArticleIx> = articles().map(|(ix, ..)| ix).collect();
        shuffled.sort_by_key(|&ix| std::cmp::Reverse(lot(seed, ix.index())));
        let mut reader = Self {
            part,
            unread: articles()
                .map(|(ix, relevant, start)| (ix, (relevant, start)))
                .collect(),
            ranked: Vec::new(),
            shuffled,
            labels: Vec::new(),
            learnt: 0,
            stratum: Stratum {
                read: Vec::new(),
                unread: part.articles.len(),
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
        let Some(trainer) = self
            .part
            .trainer
            .as_ref()
            .filter(|_| self.learnt < self.labels.len())
        else {
            return Ok(());
        };
        let mut ranked = std::mem::take(&mut self.ranked);
        ranked.retain(|(_, ix)| self.unread.contains_key(ix));
        let most = FEWEST_RERANKED.max(RERANKED_FOR_A_LABEL * self.labels.len());
        let likeliest = ranked
            .drain(ranked.len().saturating_sub(most)..)
            .map(|(_, ix)| ix);
        let mut likeliest: Vec<ArticleIx> = likeliest.collect();
        likeliest.sort();
        trainer
            .fit(&self.labels, progress)?
            .apply(likeliest, progress, |taught| {
                ranked.extend(
                    taught
                        .into_iter()
                        .map(|(ix, wording)| (self.unread[&ix].1 + wording, ix)),
                );
            })?;
        self.rank(ranked);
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
        self.stratum.read.push(Read {
            relevant,
            drawn_at_random,
        });
        self.stratum.unread -= 1;
        self.draws += usize::from(drawn_at_random);
        relevant
    }
}

/// With a `seed`, every fifth article is a random draw.
fn replay(parts: &[Subcorpus], seed: Option<u64>, progress: &Progress) -> Result<Replay> {
    let mut readers: Vec<Reader> = parts
        .iter()
        .map(|part| Reader::new(part, seed.unwrap_or(0)))
        .collect();
    let articles = || parts.iter().flat_map(|part| &part.articles);
    let relevant = articles().filter(|(_, relevant, _)| *relevant).count();
    let (mut replay, mut found, mut next_pause) = (Replay::default(), 0, FEWEST_NEW_LABELS);
    for turn in 1..=articles().count() {
        let draws = seed.is_some() && turn.is_multiple_of(DRAW_EVERY);
        let all = readers.iter().enumerate();
        let chosen = match draws {
            true => thinnest(all.map(|(nth, reader)| (nth, reader.draws, reader.stratum.unread))),
            false => {
                let best = all.filter_map(|(nth, reader)| Some((nth, reader.ranked.last()?)));
                best.max_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))
                    .map(|(nth, _)| nth)
            }
        };
        let reader = &mut readers[chosen.expect("an article is left")];
        let is_relevant = reader.read(draws);
        replay.read.push((reader.part.language, is_relevant));
        found += usize::from(is_relevant);
        if turn == next_pause {
            next_pause += FEWEST_NEW_LABELS.max(turn / 10);
            if seed.is_some() && found < relevant {
                let estimate = Unread::estimate(readers.iter().map(|reader| &reader.stratum));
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
