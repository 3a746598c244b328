//! Undo and redo. Both add to the log, which forgets nothing.
//!
//! Undo marks the entries of a step as undone, so that what stood before them stands again. It
//! leaves alone any entry that a later decision has replaced, and it outranks no other entry in
//! a later merge.

use chrono::Utc;

use super::{ArticleIx, Snapshot};
use crate::store::{Change, Entry};

const TITLE_CHARACTERS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

impl Direction {
    pub fn opposite(self) -> Self {
        match self {
            Self::Undo => Self::Redo,
            Self::Redo => Self::Undo,
        }
    }
}

#[derive(Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// How many steps have been made, undone or redone.
    moves: u64,
}

/// One thing that the user did, which may have changed several.
#[derive(Clone)]
pub struct Step {
    about: Action,
    parts: Vec<Part>,
    /// Its entries take effect before they are written.
    pub is_deferred: bool,
}

#[derive(Clone)]
struct Part {
    change: Change,
    /// The entry that last made the change.
    entry: Entry,
    /// The value that stood once it was undone.
    before: Option<String>,
}

/// What a step did.
#[derive(Clone)]
pub struct Action {
    /// As in "label “unsure” on “Cholera in Kenya”".
    pub name: String,
    /// The article that it judged, or one of whose sentences it judged.
    pub judged: Option<ArticleIx>,
    /// The article that it is about as a whole.
    pub article: Option<ArticleIx>,
}

/// What became of a request to undo or redo.
pub struct Replayed {
    pub action: Action,
    /// How many of its changes were made, and how many a later decision had replaced.
    pub made: usize,
    pub replaced: usize,
}

impl History {
    /// Whether a step of this run has decided on the subject, and was not undone.
    pub fn has_decided(&self, kind: &str, subject: &str) -> bool {
        let mut parts = self.done.iter().rev().flat_map(|step| &step.parts);
        parts.any(|part| part.change.kind == kind && part.change.subject == subject)
    }

    /// Another annotator may undo only what is shared.
    pub fn forget_personal(&mut self) {
        self.done.retain(|step| step.about.judged.is_none());
        self.undone.clear();
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn push(&mut self, step: Step) {
        self.done.push(step);
        self.undone.clear();
        self.moves += 1;
    }

    pub fn next(&self, direction: Direction) -> Option<&Action> {
        self.top(direction).map(|step| &step.about)
    }

    fn top(&self, direction: Direction) -> Option<&Step> {
        match direction {
            Direction::Undo => self.done.last(),
            Direction::Redo => self.undone.last(),
        }
    }

    /// The next step, without the parts that a later decision has replaced. The history itself
    /// changes only with [`Self::complete`], once the step's entries have been written.
    pub fn prepare(&self, direction: Direction, snapshot: &Snapshot) -> Option<(Step, Replayed)> {
        let mut step = self.top(direction)?.clone();
        let all = step.parts.len();
        step.parts.retain(|part| match direction {
            Direction::Undo => {
                standing(snapshot, &part.change).is_some_and(|now| now.uid == part.entry.uid)
            }
            Direction::Redo => standing_value(snapshot, &part.change) == part.before,
        });
        if direction == Direction::Redo {
            let changes = step.parts.into_iter().map(|part| part.change);
            step.parts = parts(snapshot, changes.collect());
        }
        let replayed = Replayed {
            action: step.about.clone(),
            made: step.parts.len(),
            replaced: all - step.parts.len(),
        };
        Some((step, replayed))
    }

    /// `snapshot` is the state after the step was undone or redone.
    pub fn complete(&mut self, direction: Direction, mut step: Step, snapshot: &Snapshot) {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.done, &mut self.undone),
            Direction::Redo => (&mut self.undone, &mut self.done),
        };
        for part in &mut step.parts {
            part.before = standing_value(snapshot, &part.change);
        }
        from.pop();
        to.extend((!step.is_empty()).then_some(step));
        self.moves += 1;
    }
}

impl Step {
    pub fn new(snapshot: &Snapshot, action: &str, changes: Vec<Change>) -> Self {
        let parts = parts(snapshot, changes);
        let first = parts.first().map(|part| &part.entry);
        let personal = first.filter(|entry| entry.personal);
        let judged = personal.and_then(|entry| snapshot.find(entry.first_part()));
        let name = match judged {
            Some(ix) => format!("{action} on “{}”", shortened(snapshot.article(ix).title())),
            None => action.to_owned(),
        };
        let about = Action {
            name,
            judged,
            article: first.and_then(|entry| snapshot.find(&entry.subject)),
        };
        Self {
            about,
            parts,
            is_deferred: false,
        }
    }

    pub fn deferred(self) -> Self {
        Self {
            is_deferred: true,
            ..self
        }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The entries that make the step, or that undo it.
    pub fn entries(&self, direction: Direction) -> Vec<Entry> {
        let entry = |part: &Part| match direction {
            Direction::Undo => part.entry.undo(),
            Direction::Redo => part.entry.clone(),
        };
        self.parts.iter().map(entry).collect()
    }
}

/// Gives each change an entry by the annotator that is later than all that is known on its subject.
fn parts(snapshot: &Snapshot, changes: Vec<Change>) -> Vec<Part> {
    let now = Utc::now().timestamp_micros();
    let part = |(nth, change): (i64, Change)| {
        let at = snapshot.log().time_for(change.kind, &change.subject, now);
        Part {
            entry: Entry::new(at.saturating_add(nth), snapshot.annotator(), change.clone()),
            before: None,
            change,
        }
    };
    (0..).zip(changes).map(part).collect()
}

fn standing<'a>(snapshot: &'a Snapshot, change: &Change) -> Option<&'a Entry> {
    Some(
        snapshot
            .log()
            .standing(change.kind, &change.subject, snapshot.annotator())?,
    )
}

fn standing_value(snapshot: &Snapshot, change: &Change) -> Option<String> {
    standing(snapshot, change)?.value.clone()
}

fn shortened(title: &str) -> String {
    match title.char_indices().nth(TITLE_CHARACTERS) {
        Some((end, _)) => format!("{}…", title[..end].trim_end()),
        None => title.to_owned(),
    }
}
