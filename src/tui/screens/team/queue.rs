//! A list of articles to adjudicate, whose selection outlasts the making of the list anew.

use crate::corpus::Label;
use crate::tui::prelude::*;
use crate::workspace::{ArticleIx, Disagreement, Doubt, DoubtCause, Question, Study};

#[derive(Clone, Copy)]
pub struct Case {
    pub article: ArticleIx,
    pub why: Why,
}

#[derive(Clone, Copy)]
pub enum Why {
    Disagreement(Question),
    Doubt(DoubtCause),
}

impl From<&Disagreement> for Case {
    fn from(disagreement: &Disagreement) -> Self {
        Self {
            article: disagreement.article,
            why: Why::Disagreement(disagreement.on),
        }
    }
}

impl From<Doubt> for Case {
    fn from(doubt: Doubt) -> Self {
        Self {
            article: doubt.article,
            why: Why::Doubt(doubt.cause),
        }
    }
}

impl Case {
    /// The near-duplicate that is labelled differently.
    pub fn copy(self) -> Option<ArticleIx> {
        match self.why {
            Why::Doubt(DoubtCause::Copy(other)) => Some(other),
            _ => None,
        }
    }

    pub fn word(self) -> &'static str {
        match self.why {
            Why::Disagreement(question) => question.as_str(),
            Why::Doubt(DoubtCause::Spread(_)) => "spread",
            Why::Doubt(DoubtCause::Copy(_)) => "copy",
            Why::Doubt(DoubtCause::Model(_)) => "model",
            Why::Doubt(DoubtCause::Ruled) => "ruled",
        }
    }

    pub fn explanation(self, study: &Study) -> String {
        match self.why {
            Why::Disagreement(Question::Tie) => "a tie, which counts in no figure".into(),
            Why::Disagreement(Question::Verdict) => "the majority is gold for now".into(),
            Why::Disagreement(Question::Disease) => "they differ on the disease".into(),
            Why::Disagreement(Question::Place) => "they differ on the place".into(),
            Why::Disagreement(Question::Unsure) => "someone is unsure".into(),
            Why::Doubt(DoubtCause::Copy(other)) => {
                format!("a near-duplicate is {}", study.gold(other).as_str())
            }
            Why::Doubt(DoubtCause::Spread(original)) => {
                format!(
                    "nobody saw it: the label is from “{}”",
                    study.article(original).title
                )
            }
            Why::Doubt(cause) => cause.to_string(),
        }
    }
}

#[derive(Default)]
pub struct Queue {
    pub cases: Vec<Case>,
    pub cursor: Cursor,
    /// An article to select that the list may hold only when it is next made.
    wanted: Option<ArticleIx>,
}

impl Queue {
    pub fn selected(&self) -> Option<Case> {
        Some(self.cases[self.cursor.selected()?])
    }

    pub fn select(&mut self, article: ArticleIx) {
        match self.cases.iter().position(|case| case.article == article) {
            Some(row) => self.cursor.select(row),
            None => self.wanted = Some(article),
        }
    }

    /// The article that is being read stays selected, even if it is no longer a case: a key that
    /// was meant for it must never reach another.
    pub fn replace(&mut self, mut cases: Vec<Case>, study: &Study) {
        let position = |cases: &[Case], ix| cases.iter().position(|case| case.article == ix);
        let wanted = self.wanted.take().and_then(|ix| position(&cases, ix));
        let row = match (wanted, self.selected(), self.cursor.selected()) {
            (None, Some(case), Some(row)) => position(&cases, case.article).unwrap_or_else(|| {
                let row = row.min(cases.len());
                cases.insert(row, case);
                row
            }),
            _ => {
                (wanted.or_else(|| cases.iter().position(|case| is_open(case, study)))).unwrap_or(0)
            }
        };
        self.cursor.set_len(cases.len());
        self.cursor.select(row);
        self.cases = cases;
    }

    /// Goes round to the next that is open. Returns whether there is any.
    pub fn advance(&mut self, study: &Study) -> bool {
        let after = self.cursor.selected().map_or(0, |row| row + 1);
        let mut rows = (after..self.cases.len()).chain(0..after);
        let next = rows.find(|&row| is_open(&self.cases[row], study));
        next.inspect(|&row| self.cursor.select(row)).is_some()
    }
}

pub fn is_open(case: &Case, study: &Study) -> bool {
    let verdict = |ix| study.gold(ix).is_relevant();
    // A ruling on one of two copies settles the other.
    let is_mended = case
        .copy()
        .is_some_and(|copy| verdict(copy) == verdict(case.article));
    let is_judged = matches!(case.why, Why::Doubt(DoubtCause::Spread(_)))
        && study.labels(case.article).iter().any(Label::is_seen);
    study.ruling(case.article).is_none() && !is_mended && !is_judged
}
