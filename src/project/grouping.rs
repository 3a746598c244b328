//! Finding the near-duplicates of the articles that have arrived since the last time.

use std::sync::Arc;

use super::{Computed, Worker, kept};
use crate::corpus::Sketch;

pub fn group(worker: &mut Worker) {
    let snapshot = worker.snapshot();
    if snapshot.groups().len() == snapshot.len() {
        return;
    }
    let articles = snapshot.catalogue.articles.iter();
    let sketches: Vec<Sketch> = articles.map(|article| article.sketch).collect();
    let groups = snapshot.groups().extended(&sketches);
    worker.deliver(Computed::Groups(Arc::new(groups)));
    kept::keep_groups(worker.snapshot());
}
