//! Recall by unique event, as in the paper's Table XI.
//!
//! A hundred articles on one outbreak can hide the miss of another that has only one. So here an
//! event that people labelled counts once, and is detected if the detector finds it in any of its articles.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Report, SILENCE, group};
use crate::corpus::Language;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Found {
    pub events: usize,
    pub detected: usize,
}

/// An event that several languages report counts in each, and once overall.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct UniqueEvents {
    pub overall: Found,
    /// A language's event is detected if an article in any language is flagged.
    pub languages: BTreeMap<Language, Found>,
}

impl Found {
    pub fn missed(self) -> usize {
        self.events - self.detected
    }

    fn count(&mut self, detected: bool) {
        self.events += 1;
        self.detected += usize::from(detected);
    }
}

/// Reports that no one confirmed are passed over.
pub fn by_unique_event(mut reports: Vec<Report>) -> UniqueEvents {
    reports.retain(|report| report.confirmed);
    let mut unique = UniqueEvents::default();
    for outbreak in group(reports, SILENCE, None) {
        let detected = outbreak.reports.iter().any(|report| report.flagged);
        unique.overall.count(detected);
        for (language, _) in outbreak.languages() {
            (unique.languages.entry(language).or_default()).count(detected);
        }
    }
    unique
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_flagged_article_in_any_language_detects_an_event() {
        let polish = Language::parse("pl").unwrap();
        let labelled = |article, day, language, flagged| Report {
            language,
            flagged,
            confirmed: true,
            ..Report::on(article, day)
        };
        let unique = by_unique_event(vec![
            labelled(0, 0, polish, false),
            labelled(1, 5, Language::ENGLISH, true),
            labelled(2, 200, polish, false),
            Report::on(3, 201),
        ]);
        assert_eq!((unique.overall.events, unique.overall.detected), (2, 1));
        assert_eq!(unique.languages[&polish], unique.overall);
        assert_eq!(unique.languages[&Language::ENGLISH].missed(), 0);
    }
}
