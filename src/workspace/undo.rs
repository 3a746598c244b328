//! Undo and redo. Both add to the log, which forgets nothing.
//!
//! Undo marks the entries of a step as undone, so that what stood before them stands again. It
//! leaves alone any entry that a later decision has replaced, and it outranks no other entry in
//! a later merge.

use anyhow::Result;

use super::{ArticleIx, Change, Entry, Study};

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
pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// How many steps have been made, undone or redone.
    moves: u64,
}

struct Step {
    about: Action,
    parts: Vec<Part>,
    /// Its entries take effect before they are written.
    is_deferred: bool,
}

struct Part {
    change: Change,
    /// The entry that last made the change.
    entry: Entry,
    /// The value that stood before it.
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

    fn stack(&mut self, direction: Direction) -> &mut Vec<Step> {
        match direction {
            Direction::Undo => &mut self.done,
            Direction::Redo => &mut self.undone,
        }
    }
}

impl Study {
    /// Writes `changes` as one step that can be undone. `action` names it, as in "label".
    pub fn record(&mut self, action: &str, changes: &[Change]) -> Result<()> {
        let step = self.step(action, changes, false);
        self.write(step.parts.iter().map(|part| part.entry.clone()).collect())?;
        self.push(step);
        Ok(())
    }

    /// As [`Self::record`], without waiting for the disk. [`Self::save`] writes the changes.
    pub fn record_later(&mut self, action: &str, changes: &[Change]) {
        let step = self.step(action, changes, true);
        self.write_later(step.parts.iter().map(|part| part.entry.clone()).collect());
        self.push(step);
    }

    fn push(&mut self, step: Step) {
        self.history.done.push(step);
        self.history.undone.clear();
        self.history.moves += 1;
        self.reread_thresholds();
    }

    fn step(&self, action: &str, changes: &[Change], is_deferred: bool) -> Step {
        let part = |(change, entry): (&Change, Entry)| Part {
            change: change.clone(),
            before: self.standing_value(change),
            entry,
        };
        let parts: Vec<Part> = changes
            .iter()
            .zip(self.entries_for(changes))
            .map(part)
            .collect();
        let first = parts.first().map(|part| &part.entry);
        let judged =
            (first.filter(|entry| entry.personal)).and_then(|one| self.find(one.first_part()));
        let name = match judged {
            Some(ix) => format!("{action} on “{}”", shortened(&self.article(ix).title)),
            None => action.to_owned(),
        };
        let about = Action {
            name,
            judged,
            article: first.and_then(|entry| self.find(&entry.subject)),
        };
        Step {
            about,
            parts,
            is_deferred,
        }
    }

    fn standing_value(&self, change: &Change) -> Option<String> {
        let standing = (self.log).standing(change.kind, &change.subject, self.annotator());
        standing?.value.clone()
    }

    /// Rises whenever a step is made, undone or redone.
    pub fn moves(&self) -> u64 {
        self.history.moves
    }

    /// What the next undo or redo would reach.
    pub fn next_step(&self, direction: Direction) -> Option<&Action> {
        let stack = match direction {
            Direction::Undo => &self.history.done,
            Direction::Redo => &self.history.undone,
        };
        stack.last().map(|step| &step.about)
    }

    pub fn undo(&mut self) -> Result<Option<Replayed>> {
        self.replay(Direction::Undo)
    }

    pub fn redo(&mut self) -> Result<Option<Replayed>> {
        self.replay(Direction::Redo)
    }

    pub fn replay(&mut self, direction: Direction) -> Result<Option<Replayed>> {
        // Another window may have just decided on the same subject.
        self.sync()?;
        let Some(mut step) = self.history.stack(direction).pop() else {
            return Ok(None);
        };
        let all = step.parts.len();
        step.parts.retain(
            |Part {
                 change,
                 entry,
                 before,
             }| match direction {
                Direction::Undo => (self
                    .log
                    .standing(change.kind, &change.subject, &entry.author))
                .is_some_and(|standing| standing.uid == entry.uid),
                Direction::Redo => self.standing_value(change) == *before,
            },
        );
        let changes: Vec<Change> = step.parts.iter().map(|part| part.change.clone()).collect();
        let entries = match direction {
            Direction::Undo => step.parts.iter().map(|part| part.entry.undo()).collect(),
            Direction::Redo => self.entries_for(&changes),
        };
        if step.is_deferred {
            self.write_later(entries.clone());
        } else if !entries.is_empty()
            && let Err(error) = self.write(entries.clone())
        {
            self.history.stack(direction).push(step);
            return Err(error);
        }
        for (part, entry) in step.parts.iter_mut().zip(entries) {
            match direction {
                Direction::Undo => part.before = self.standing_value(&part.change),
                Direction::Redo => part.entry = entry,
            }
        }
        let replayed = Replayed {
            action: step.about.clone(),
            made: changes.len(),
            replaced: all - changes.len(),
        };
        (self.history.stack(direction.opposite())).extend((replayed.made > 0).then_some(step));
        self.history.moves += 1;
        self.reread_thresholds();
        Ok(Some(replayed))
    }
}

fn shortened(title: &str) -> String {
    match title.char_indices().nth(TITLE_CHARACTERS) {
        Some((end, _)) => format!("{}…", title[..end].trim_end()),
        None => title.to_owned(),
    }
}
