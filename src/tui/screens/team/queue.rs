//! A list of articles to adjudicate, whose selection outlasts the making of the list anew.

use crate::project::{ArticleIx, Snapshot};
use crate::team::{self, Disagreement, Question, SuspectLabel, Suspicion};
use crate::tui::prelude::*;

#[derive(Clone, Copy)]
pub struct Case {
    pub article: ArticleIx,
    pub why: Why,
}

#[derive(Clone, Copy)]
pub enum Why {
    Disagreement(Question),
    Suspect(Suspicion),
}

impl From<&Disagreement> for Case {
    fn from(disagreement: &Disagreement) -> Self {
        Self {
            article: disagreement.article,
            why: Why::Disagreement(disagreement.on),
        }
    }
}

impl From<SuspectLabel> for Case {
    fn from(suspect: SuspectLabel) -> Self {
        Self {
            article: suspect.article,
            why: Why::Suspect(suspect.cause),
        }
    }
}

impl Case {
    /// The near-duplicate that is labelled differently.
    pub fn copy(self) -> Option<ArticleIx> {
        match self.why {
            Why::Suspect(Suspicion::Copy(other)) => Some(other),
            _ => None,
        }
    }

    pub fn word(self) -> &'static str {
        match self.why {
            Why::Disagreement(question) => question.as_str(),
            Why::Suspect(Suspicion::Spread(_)) => "spread",
            Why::Suspect(Suspicion::Copy(_)) => "copy",
            Why::Suspect(Suspicion::Model(_)) => "model",
            Why::Suspect(Suspicion::Ruled) => "ruled",
        }
    }

    pub fn explanation(self, cx: &Context) -> String {
        match self.why {
            Why::Disagreement(Question::Tie) => "a tie, which counts in no figure".into(),
            Why::Disagreement(Question::Verdict) => "the majority is gold for now".into(),
            Why::Disagreement(Question::Disease) => "they differ on the disease".into(),
            Why::Disagreement(Question::Place) => "they differ on the place".into(),
            Why::Disagreement(Question::Details) => {
                let fields = team::disputed_fields(cx.disclose(self.article).labels());
                format!("they differ on the {}", fields.join(" and "))
            }
            Why::Disagreement(Question::Unsure) => "someone is unsure".into(),
            Why::Suspect(Suspicion::Copy(other)) => {
                format!("a near-duplicate is {}", cx.disclose(other).gold().as_str())
            }
            Why::Suspect(Suspicion::Spread(original)) => {
                format!(
                    "nobody saw it: the label is from “{}”",
                    cx.project.article(original).title()
                )
            }
            Why::Suspect(cause) => cause.to_string(),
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
    pub fn replace(&mut self, mut cases: Vec<Case>, project: &Snapshot) {
        let position = |cases: &[Case], ix| cases.iter().position(|case| case.article == ix);
        let wanted = self.wanted.take().and_then(|ix| position(&cases, ix));
        let row = match (wanted, self.selected(), self.cursor.selected()) {
            (None, Some(case), Some(row)) => position(&cases, case.article).unwrap_or_else(|| {
                let row = row.min(cases.len());
                cases.insert(row, case);
                row
            }),
            _ => (wanted.or_else(|| cases.iter().position(|case| is_open(case, project))))
                .unwrap_or(0),
        };
        self.cursor.set_len(cases.len());
        self.cursor.select(row);
        self.cases = cases;
    }

    /// Goes round to the next that is open. Returns whether there is any.
    pub fn advance(&mut self, project: &Snapshot) -> bool {
        let after = self.cursor.selected().map_or(0, |row| row + 1);
        let mut rows = (after..self.cases.len()).chain(0..after);
        let next = rows.find(|&row| is_open(&self.cases[row], project));
        next.inspect(|&row| self.cursor.select(row)).is_some()
    }
}

pub fn is_open(case: &Case, project: &Snapshot) -> bool {
    match case.why {
        Why::Suspect(cause) => SuspectLabel {
            article: case.article,
            cause,
        }
        .is_open(project),
        Why::Disagreement(_) => !team::is_adjudicated(project, case.article),
    }
}
