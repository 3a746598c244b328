//! What is typed to find articles: text, and filters on their state.

use anyhow::{Result, anyhow};
use chrono::NaiveDate;

use super::{newest_day, parse_days};
use crate::corpus::{Label, Language};
use crate::measure::{Gold, Outcome};
use crate::project::{ArticleIx, Snapshot, Unblinded};

/// What was typed after `/`: text to find, among filters such as `is:missed` and `lang:pl`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub text: String,
    pub language: Option<Language>,
    pub states: Vec<State>,
    /// With either day, articles that have no date are left out.
    pub since: Option<NaiveDate>,
    pub until: Option<NaiveDate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Unlabelled,
    Unread,
    Mine,
    Relevant,
    Irrelevant,
    Unsure,
    Flagged,
    Found,
    Missed,
    FalseAlarm,
    Guessed,
    Copied,
    Overruled,
    Test,
}

impl State {
    /// Each comes with its name and what it means.
    pub const ALL: [(Self, &str, &str); 14] = [
        (Self::Unlabelled, "unlabelled", "nobody has labelled it"),
        (Self::Flagged, "flagged", "the detector says relevant"),
        (Self::Missed, "missed", "relevant, but not flagged"),
        (Self::FalseAlarm, "false-alarm", "flagged, but irrelevant"),
        (Self::Found, "found", "relevant and flagged"),
        (Self::Relevant, "relevant", "by the labels"),
        (Self::Irrelevant, "irrelevant", "by the labels"),
        (Self::Unsure, "unsure", "or the labels are tied"),
        (Self::Mine, "mine", "you have labelled it"),
        (Self::Unread, "unread", "you have not"),
        (Self::Guessed, "guessed", "its language is a guess"),
        (Self::Copied, "copied", "labelled by a verdict on a reprint"),
        (
            Self::Overruled,
            "overruled",
            "a ruling differs from your label",
        ),
        (Self::Test, "test", "it is in the locked test set"),
    ];

    fn named(name: &str) -> Result<Self> {
        let known = Self::ALL
            .iter()
            .find(|(_, known, _)| known.eq_ignore_ascii_case(name));
        known.map(|&(state, ..)| state).ok_or_else(|| {
            let names = Self::ALL.map(|(_, name, _)| name).join(", ");
            anyhow!("is:{name} is no filter: choose from {names}")
        })
    }

    pub fn holds(self, snapshot: &Snapshot, ix: ArticleIx) -> bool {
        match self {
            Self::Unlabelled => *snapshot.gold(ix) == Gold::Unlabelled,
            Self::Unread => snapshot.own_label(ix).is_none(),
            Self::Mine => snapshot.own_label(ix).is_some(),
            Self::Relevant => snapshot.gold(ix).is_relevant() == Some(true),
            Self::Irrelevant => snapshot.gold(ix).is_relevant() == Some(false),
            Self::Unsure => matches!(snapshot.gold(ix), Gold::Unsure | Gold::Tied),
            Self::Flagged => snapshot.is_flagged(ix),
            Self::Found => snapshot.outcome(ix) == Some(Outcome::Found),
            Self::Missed => snapshot.outcome(ix) == Some(Outcome::Missed),
            Self::FalseAlarm => snapshot.outcome(ix) == Some(Outcome::FalseAlarm),
            Self::Copied => !snapshot.labels(ix).iter().all(Label::is_seen),
            Self::Overruled => (snapshot.own_label(ix))
                .is_some_and(|own| own.overruling(snapshot.labels(ix)).is_some()),
            Self::Test => snapshot.is_test(ix),
            Self::Guessed => snapshot.article(ix).language_guessed(),
        }
    }
}

impl Query {
    pub fn parse(typed: &str, snapshot: &Snapshot) -> Result<Self> {
        let (mut query, mut words) = (Self::default(), Vec::new());
        for word in typed.split_whitespace() {
            match word.split_once(':') {
                Some(("is", name)) => query.states.push(State::named(name)?),
                Some(("lang", code)) => query.language = Some(code.parse()?),
                Some(("since", day)) => {
                    query.since = Some(parse_days(day, newest_day(snapshot))?.0)
                }
                Some(("until", day)) => {
                    query.until = Some(parse_days(day, newest_day(snapshot))?.1)
                }
                _ => words.push(word),
            }
        }
        query.text = words.join(" ");
        Ok(query)
    }

    /// Whether the article passes the filters; [`search`](super::search) answers for the text.
    pub fn admits(&self, snapshot: &Snapshot, ix: ArticleIx) -> bool {
        let date = || snapshot.article(ix).date();
        (self.language).is_none_or(|language| snapshot.language(ix) == language)
            && self.since.is_none_or(|first| date() >= Some(first))
            && self
                .until
                .is_none_or(|last| date().is_some_and(|date| date <= last))
            && self.states.iter().all(|state| state.holds(snapshot, ix))
    }

    /// A number that changes whenever the detector's answers may change what the query admits.
    pub fn answers_revision(&self, snapshot: &Snapshot) -> u64 {
        match self.reveals_detector() {
            true => snapshot.results_revision() + snapshot.revision().thresholds,
            false => 0,
        }
    }

    /// Whether being listed gives the detector's answer away.
    pub fn reveals_detector(&self) -> bool {
        use State::*;
        (self.states.iter()).any(|state| matches!(state, Flagged | Found | Missed | FalseAlarm))
    }
}

impl std::fmt::Display for Query {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let language = self.language.map(|language| format!("lang:{language}"));
        let states = State::ALL
            .iter()
            .filter(|(state, ..)| self.states.contains(state));
        let states = states.map(|(_, name, _)| format!("is:{name}"));
        let text = Some(self.text.clone()).filter(|text| !text.is_empty());
        f.pad(
            &language
                .into_iter()
                .chain(states)
                .chain(self.since.map(|day| format!("since:{day}")))
                .chain(self.until.map(|day| format!("until:{day}")))
                .chain(text)
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}
