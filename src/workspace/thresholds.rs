//! θ for each language, and the learned filter's cut-off.
//!
//! They move in memory and reach the log afterwards, so a held key never waits for the disk.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::{Change, Entry, Fact, Study};
use crate::corpus::Language;
use crate::detect::{Cutoff, Theta};

/// Its subject is the language.
impl Fact for Theta {
    const KIND: &'static str = "theta";
    const PERSONAL: bool = false;
}

impl Fact for Cutoff {
    const KIND: &'static str = "cutoff";
    const PERSONAL: bool = false;
}

pub(super) struct Thresholds {
    thetas: BTreeMap<Language, Theta>,
    other_languages: Theta,
    cutoff: Cutoff,
    unsaved: BTreeSet<Language>,
    unsaved_cutoff: bool,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            thetas: BTreeMap::new(),
            other_languages: Theta::DEFAULT,
            cutoff: Cutoff::DEFAULT,
            unsaved: BTreeSet::new(),
            unsaved_cutoff: false,
        }
    }
}

impl Thresholds {
    /// What the command line asks for holds for this run, and is not remembered.
    pub fn override_with(&mut self, theta: Option<Theta>, cutoff: Option<Cutoff>) {
        if let Some(theta) = theta {
            self.thetas.clear();
            self.other_languages = theta;
        }
        self.cutoff = cutoff.unwrap_or(self.cutoff);
    }
}

impl Study {
    pub fn theta(&self, language: Language) -> Theta {
        let own = self.thresholds.thetas.get(&language);
        own.copied().unwrap_or(self.thresholds.other_languages)
    }

    pub fn cutoff(&self) -> Cutoff {
        self.thresholds.cutoff
    }

    /// Takes effect at once; [`Self::save_thresholds`] remembers it. To let undo reach it,
    /// [`Self::remember`] the old one.
    pub fn set_theta(&mut self, language: Language, theta: Theta) {
        self.thresholds.thetas.insert(language, theta);
        self.thresholds.unsaved.insert(language);
        self.revision.thetas += 1;
    }

    pub fn set_cutoff(&mut self, cutoff: Cutoff) {
        self.thresholds.cutoff = cutoff;
        self.thresholds.unsaved_cutoff = true;
        self.revision.scores += 1;
    }

    pub fn save_thresholds(&mut self) -> Result<()> {
        let moved = std::mem::take(&mut self.thresholds.unsaved).into_iter();
        let mut changes: Vec<Change> = moved
            .map(|language| Change::set(language.as_str(), &self.theta(language)))
            .collect();
        if std::mem::take(&mut self.thresholds.unsaved_cutoff) {
            changes.push(Change::set("", &self.cutoff()));
        }
        if changes.is_empty() {
            return Ok(());
        }
        self.append(&changes)
    }

    pub(super) fn reread_threshold(&mut self, entry: &Entry) {
        if entry.kind == Cutoff::KIND {
            self.thresholds.cutoff = self.fact("").unwrap_or(Cutoff::DEFAULT);
            self.revision.scores += 1;
        } else if let Ok(language) = entry.subject.parse() {
            let before = self.theta(language);
            match self.fact(&entry.subject) {
                Some(theta) => self.thresholds.thetas.insert(language, theta),
                None => self.thresholds.thetas.remove(&language),
            };
            self.revision.thetas += u64::from(before != self.theta(language));
        }
    }
}
