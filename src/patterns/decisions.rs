//! The expert's decisions on patterns, as the log holds them.

use anyhow::Result;

use super::{Decision, PatternEdit};
use crate::corpus::{Language, SentenceClass};
use crate::project::{Project, Snapshot};
use crate::store::{Change, subject};

// Its subject is the language and the class, and what was decided.
crate::fact!(PatternEdit, "pattern", Team, Some("pattern change"));

pub type PatternsRevision = (u64, u64);

/// It changes whenever a sentence's tags could.
pub fn patterns_revision(snapshot: &Snapshot) -> PatternsRevision {
    (
        snapshot.log().count::<PatternEdit>(),
        snapshot.revision().detector,
    )
}

fn subject_of(language: Language, class: SentenceClass, decision: &Decision) -> String {
    subject(&[&format!("{language} {class}"), &decision.subject()])
}

/// Records the decisions as one step that can be undone, named after the last of them.
pub fn decide(
    project: &mut Project,
    language: Language,
    class: SentenceClass,
    decisions: Vec<Decision>,
) -> Result<()> {
    let Some(action) = decisions.last().map(Decision::describe) else {
        return Ok(());
    };
    let change = |decision| {
        let on = subject_of(language, class, &decision);
        Change::set(
            &on,
            &PatternEdit {
                language,
                class,
                decision,
            },
        )
    };
    project.record(
        &action,
        &decisions.into_iter().map(change).collect::<Vec<_>>(),
    )
}

pub fn uses_starter(snapshot: &Snapshot, language: Language, class: SentenceClass) -> bool {
    let aside = Decision::UseStarter(false);
    let edit = snapshot.fact::<PatternEdit>(&subject_of(language, class, &aside));
    edit.is_none_or(|edit| edit.decision != aside)
}
