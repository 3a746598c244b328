//! Scoring a stream of articles on every core, in order and in constant memory.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::{Context, Result};

use super::{Detector, Score};
use crate::corpus::Document;

/// Enough that handing a batch over costs nothing, and little enough to stay in a core's cache.
const BATCH_BYTES: usize = 64 * 1024;
const BATCH_ARTICLES: usize = 512;
/// The most text that waits to be scored, but for a single larger article.
const PENDING_BYTES: usize = 16 * 1024 * 1024;

type Scored = Vec<(Document, Score)>;

impl Detector {
    /// Scores each document that `feed` hands over, and gives them to `deliver` in that order.
    /// If `feed` fails, what came before the failure is still delivered.
    pub fn stream<T>(
        &self,
        feed: impl FnOnce(&mut dyn FnMut(Document) -> Result<()>) -> Result<T>,
        deliver: &mut dyn FnMut(&Document, &Score) -> Result<()>,
    ) -> Result<T> {
        self.method().prepare()?;
        let workers = rayon::current_num_threads();
        rayon::in_place_scope(|scope| {
            let score = |batch: Vec<Document>, reply: Sender<Scored>| {
                scope.spawn(move |_| {
                    let scores: Vec<Score> =
                        batch.iter().map(|document| self.score(document)).collect();
                    // Nobody listens once delivery has failed.
                    let _ = reply.send(batch.into_iter().zip(scores).collect());
                });
            };
            let mut queue = Queue {
                score: &score,
                deliver,
                room: PENDING_BYTES.min(4 * workers * BATCH_BYTES),
                batch: Vec::new(),
                batch_bytes: 0,
                pending: VecDeque::new(),
            };
            let fed = feed(&mut |document| queue.push(document));
            let flushed = queue.send(0);
            fed.and_then(|outcome| flushed.map(|()| outcome))
        })
    }
}

struct Queue<'a> {
    /// It starts the scoring of a batch, whose result goes to the sender.
    score: &'a dyn Fn(Vec<Document>, Sender<Scored>),
    deliver: &'a mut dyn FnMut(&Document, &Score) -> Result<()>,
    room: usize,
    batch: Vec<Document>,
    batch_bytes: usize,
    /// Batches with the workers, oldest first, each with its weight in bytes.
    pending: VecDeque<(usize, Receiver<Scored>)>,
}

impl Queue<'_> {
    fn push(&mut self, document: Document) -> Result<()> {
        self.batch_bytes += document.text.len();
        self.batch.push(document);
        if self.batch_bytes < BATCH_BYTES && self.batch.len() < BATCH_ARTICLES {
            return Ok(());
        }
        self.send(self.room)
    }

    /// Hands the batch over, then delivers results until no more than `room` bytes are pending.
    fn send(&mut self, room: usize) -> Result<()> {
        let (reply, result) = channel();
        let weight = std::mem::take(&mut self.batch_bytes).max(BATCH_BYTES);
        (self.score)(std::mem::take(&mut self.batch), reply);
        self.pending.push_back((weight, result));
        while self.pending.iter().map(|(weight, _)| weight).sum::<usize>() > room
            && let Some((_, result)) = self.pending.pop_front()
        {
            for (document, score) in result.recv().context("the detector stopped")? {
                (self.deliver)(&document, &score).inspect_err(|_| self.pending.clear())?;
            }
        }
        Ok(())
    }
}
