//! The detector and its thresholds, as the log and the command line have set them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::corpus::Language;
use crate::detect::{Cutoff, Detector, MethodRef, Theta, Tuning, methods};
use crate::lexicon::{LexiconEdit, Lexicons, Place, Sources};
use crate::store::{Change, Fact, LatestEntries};

/// A row of the user's table of sources. Its subject is the source's host.
#[derive(Serialize, Deserialize)]
pub struct SourceCountry(pub Place);

crate::fact!(SourceCountry, "source", Team, Some("source change"));
crate::fact!(MethodRef, "method", Team, Some("method change"));
// Its subject is `LexiconEdit::key`.
crate::fact!(LexiconEdit, "lexicon", Team, Some("lexicon edit"));
// Its subject is `method/language`. Workspaces of release 0.1 have the language alone, and one
// cut-off for all languages. Those hold for each method until it is given a θ of its own.
crate::fact!(Theta, "theta", Team, Some("θ change"));
crate::fact!(Cutoff, "cutoff", Team, Some("cut-off change"));

/// What the command line decides in place of the workspace. It holds until the user decides
/// otherwise in this run, and is never stored.
#[derive(Clone)]
pub struct Overrides {
    pub annotator: Option<String>,
    pub method: Option<MethodRef>,
    pub theta: Option<Theta>,
    pub cutoff: Option<Cutoff>,
    /// The lexicons that the workspace's edits apply to.
    pub lexicons: Lexicons,
    /// An exported detector. Its method and lexicons stand in the fields above.
    pub tuning: Option<Arc<Tuning>>,
}

impl Default for Overrides {
    fn default() -> Self {
        Self {
            annotator: None,
            method: None,
            theta: None,
            cutoff: None,
            lexicons: Lexicons::shipped(),
            tuning: None,
        }
    }
}

/// Tells, from a kind and a subject, whether the user has decided on it in this run.
pub type Decided<'a> = &'a dyn Fn(&str, &str) -> bool;

/// The θ of each language under one method.
#[derive(Default, PartialEq)]
pub struct Thresholds {
    pub thetas: BTreeMap<Language, Theta>,
    pub other_languages: Theta,
    pub lowest: Theta,
}

impl Thresholds {
    pub fn theta(&self, language: Language) -> Theta {
        (self.thetas.get(&language).copied()).unwrap_or(self.other_languages)
    }
}

/// The change to the log that sets a θ.
pub fn theta_change(method: MethodRef, language: Language, theta: Theta) -> Change {
    Change::set(&format!("{method}/{language}"), &theta)
}

impl Overrides {
    /// The θ that the command line gives every language under this method, if it gives one.
    fn given_theta(&self, method: MethodRef) -> Option<Theta> {
        Theta::stricter(self.theta, self.cutoff.filter(|_| method.learns()))
    }

    /// The detector and its thresholds where there is no workspace.
    pub fn alone(&self) -> (Detector, Thresholds) {
        let (log, decided): (_, Decided) = (LatestEntries::default(), &|_, _| false);
        let detector = self.detector(self.method(&log, decided), &self.lexicons, &log);
        (detector, self.thresholds(&log, decided))
    }

    pub(super) fn thresholds(&self, log: &LatestEntries, decided: Decided) -> Thresholds {
        let method = self.method(log, decided);
        let given = self.given_theta(method);
        let tuning = self
            .tuning
            .as_ref()
            .filter(|it| given.is_none() && it.method == method);
        let given = given.or(tuning.map(|it| it.theta));
        let cutoff = log.fact::<Cutoff>("").filter(|_| method.learns());
        let mut thetas = tuning.map_or_else(BTreeMap::new, |it| it.thetas.clone());
        let mut for_any_method = BTreeMap::new();
        for (subject, theta) in log.facts::<Theta>() {
            if given.is_some() && !decided(Theta::KIND, subject) {
                continue;
            }
            match subject.split_once('/') {
                Some((of, _)) if of != method.id() => {}
                Some((_, language)) => thetas.extend(language.parse().ok().zip(Some(theta))),
                None => for_any_method
                    .extend((subject.parse().ok()).zip(Theta::stricter(Some(theta), cutoff))),
            }
        }
        for_any_method.extend::<BTreeMap<Language, Theta>>(thetas);
        let other_languages = given
            .or(Theta::stricter(Some(Theta::DEFAULT), cutoff))
            .unwrap_or_default();
        Thresholds {
            lowest: (for_any_method.values().copied()).fold(other_languages, Theta::min),
            thetas: for_any_method,
            other_languages,
        }
    }

    pub(super) fn method(&self, log: &LatestEntries, decided: Decided) -> MethodRef {
        let given = self.method.filter(|_| !decided(MethodRef::KIND, ""));
        given.or_else(|| log.fact("")).unwrap_or(methods::DEFAULT)
    }

    /// The detector with the log's edits. It reuses those of `lexicons` that the edits leave alone.
    pub(super) fn detector(
        &self,
        method: MethodRef,
        lexicons: &Lexicons,
        log: &LatestEntries,
    ) -> Detector {
        let edits = log.facts::<LexiconEdit>().map(|(_, edit)| edit).collect();
        let tuned = self.tuning.iter().flat_map(|it| it.sources.clone());
        let countries = log.facts::<SourceCountry>();
        let countries = countries.map(|(host, country)| (host.to_owned(), country.0));
        let sources = Sources::default().with_edits(tuned.chain(countries).collect());
        Detector::new(method, lexicons.clone().with_edits(edits), sources)
            .with_tuning(self.tuning.clone())
    }
}

/// A number that rises with every entry that [`Overrides::detector`] reads.
pub fn edits_in(log: &LatestEntries) -> u64 {
    log.count::<LexiconEdit>() + log.count::<SourceCountry>()
}
