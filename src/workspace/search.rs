//! Finding articles: by their state at once, and by their text in one pass over the file.
//!
//! There is no index. A folded scan finds any substring in any script, which a word index cannot
//! do for Chinese or Thai, and it runs as a job that reports as it goes.

use anyhow::{Result, anyhow};
use memchr::memmem::Finder;
use rayon::prelude::*;

use super::{ArticleIx, Study};
use crate::corpus::{Document, Label, Language};
use crate::measure::{Gold, Outcome};
use crate::progress::Progress;
use crate::text::fold;

/// What was typed after `/`: text to find, among filters such as `is:missed` and `lang:pl`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub text: String,
    pub language: Option<Language>,
    pub states: Vec<State>,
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
}

impl State {
    /// Each with its name and what it means.
    pub const ALL: [(Self, &str, &str); 12] = [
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

    fn holds(self, study: &Study, ix: ArticleIx) -> bool {
        match self {
            Self::Unlabelled => *study.gold(ix) == Gold::Unlabelled,
            Self::Unread => study.own_label(ix).is_none(),
            Self::Mine => study.own_label(ix).is_some(),
            Self::Relevant => study.gold(ix).is_relevant() == Some(true),
            Self::Irrelevant => study.gold(ix).is_relevant() == Some(false),
            Self::Unsure => matches!(study.gold(ix), Gold::Unsure | Gold::Tied),
            Self::Flagged => study.is_flagged(ix),
            Self::Found => study.outcome(ix) == Some(Outcome::Found),
            Self::Missed => study.outcome(ix) == Some(Outcome::Missed),
            Self::FalseAlarm => study.outcome(ix) == Some(Outcome::FalseAlarm),
            Self::Copied => !study.labels(ix).iter().all(Label::is_seen),
            Self::Guessed => study.article(ix).about.language_guessed,
        }
    }
}

impl Query {
    pub fn parse(typed: &str) -> Result<Self> {
        let (mut query, mut words) = (Self::default(), Vec::new());
        for word in typed.split_whitespace() {
            match word.split_once(':') {
                Some(("is", name)) => query.states.push(State::named(name)?),
                Some(("lang", code)) => query.language = Some(code.parse()?),
                _ => words.push(word),
            }
        }
        query.text = words.join(" ");
        Ok(query)
    }

    /// Whether the article passes the filters; [`Study::search`] answers for the text.
    pub fn admits(&self, study: &Study, ix: ArticleIx) -> bool {
        (self.language).is_none_or(|language| study.language(ix) == language)
            && self.states.iter().all(|state| state.holds(study, ix))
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
                .chain(text)
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}

impl Study {
    /// The work of finding `text` in the articles' texts, ids and sources, for a job to do.
    pub fn search<I: IntoIterator<Item = ArticleIx>>(
        &self,
        text: &str,
        among: I,
    ) -> impl FnOnce(&Progress, &dyn Fn(Vec<ArticleIx>)) -> Result<()> + Send + use<I> {
        let documents = self.documents(among);
        let finder = Finder::new(&fold(text)).into_owned();
        move |progress, found| {
            progress.set_task("Searching");
            progress.set_total(documents.remaining() as u64);
            let has = |text: &String| finder.find(fold(text).as_bytes()).is_some();
            let matches = |one: &Document| {
                has(&one.text) || has(&one.id) || one.source.iter().chain(&one.url).any(has)
            };
            for batch in documents {
                progress.check()?;
                let batch = batch?;
                progress.advance(batch.len() as u64);
                let hits = batch.par_iter().filter(|(_, document)| matches(document));
                found(hits.map(|&(ix, _)| ix).collect());
            }
            Ok(())
        }
    }
}
