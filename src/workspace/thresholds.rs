//! θ for each language, and the learned filter's cut-off.
//!
//! They move in memory and reach the file afterwards, so a held key never waits for the disk.
//! A value from the command line holds until the user moves it, and is never stored.

use std::collections::BTreeMap;

use super::{Change, Fact, Study};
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

#[derive(PartialEq)]
pub(super) struct Thresholds {
    thetas: BTreeMap<Language, Theta>,
    cutoff: Cutoff,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            thetas: BTreeMap::new(),
            cutoff: Cutoff::DEFAULT,
        }
    }
}

impl Study {
    pub fn theta(&self, language: Language) -> Theta {
        let own = self.thresholds.thetas.get(&language).copied();
        own.or(self.overrides.theta).unwrap_or(Theta::DEFAULT)
    }

    pub fn cutoff(&self) -> Cutoff {
        self.thresholds.cutoff
    }

    /// Moves θ in these languages as one step. It takes effect at once; [`Self::save`] stores it.
    pub fn set_thetas(&mut self, thetas: &[(Language, Theta)]) {
        let moved = thetas
            .iter()
            .filter(|&&(language, to)| to != self.theta(language));
        let moved: Vec<_> = moved.collect();
        let action = match moved[..] {
            [] => return,
            [&(language, to)] => {
                let (name, from) = (language.name(), self.theta(language));
                format!("move of θ in {name} from {from} to {to}")
            }
            _ => format!("move of θ in {} languages", moved.len()),
        };
        let change = |(language, to): &&(Language, Theta)| Change::set(language.as_str(), to);
        self.record_later(&action, &moved.iter().map(change).collect::<Vec<_>>());
    }

    pub fn set_cutoff(&mut self, cutoff: Cutoff) {
        if cutoff != self.cutoff() {
            let action = format!("move of the cut-off from {} to {cutoff}", self.cutoff());
            self.record_later(&action, &[Change::set("", &cutoff)]);
        }
    }

    pub(super) fn reread_thresholds(&mut self) {
        let (history, overrides) = (&self.history, &self.overrides);
        let counts = |(language, _): &(&str, Theta)| {
            overrides.theta.is_none() || history.has_decided(Theta::KIND, language)
        };
        let stored = self.facts::<Theta>().filter(counts);
        let stored = stored.filter_map(|(language, theta)| Some((language.parse().ok()?, theta)));
        let given = (overrides.cutoff).filter(|_| !history.has_decided(Cutoff::KIND, ""));
        let now = Thresholds {
            thetas: stored.collect(),
            cutoff: given.or_else(|| self.fact("")).unwrap_or(Cutoff::DEFAULT),
        };
        self.revision.thetas += u64::from(now.thetas != self.thresholds.thetas);
        self.revision.scores += u64::from(now.cutoff != self.thresholds.cutoff);
        self.thresholds = now;
    }
}
