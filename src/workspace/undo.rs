//! Undo and redo. Both append to the log, which forgets nothing.

use anyhow::Result;

use super::{ArticleIx, Change, Study};

#[derive(Default)]
pub(super) struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
}

/// The changes that would take one action back.
struct Step {
    action: String,
    changes: Vec<Change>,
}

/// What was taken back, or done again.
pub struct Undone {
    pub action: String,
    pub article: Option<ArticleIx>,
}

impl Study {
    /// Writes `changes` as one step that can be undone. `action` names it, as in "label".
    pub fn record(&mut self, action: &str, changes: &[Change]) -> Result<()> {
        let step = self.apply(action, changes)?;
        self.history.undo.push(step);
        self.history.redo.clear();
        Ok(())
    }

    /// Lets undo take back what has moved in memory; `before` would put it back. A run of moves
    /// under one `action` that `runs_on` is one step.
    pub fn remember(&mut self, action: &str, mut before: Vec<Change>, runs_on: bool) {
        let History { undo, redo } = &mut self.history;
        match (undo.last_mut()).filter(|last| runs_on && last.action == action && redo.is_empty()) {
            Some(last) => {
                before.retain(|new| last.changes.iter().all(|old| old.subject != new.subject));
                last.changes.extend(before);
            }
            None => undo.push(Step {
                action: action.to_owned(),
                changes: before,
            }),
        }
        redo.clear();
    }

    pub fn undo(&mut self) -> Result<Option<Undone>> {
        self.replay(|history| (&mut history.undo, &mut history.redo))
    }

    pub fn redo(&mut self) -> Result<Option<Undone>> {
        self.replay(|history| (&mut history.redo, &mut history.undo))
    }

    fn replay(
        &mut self,
        stacks: fn(&mut History) -> (&mut Vec<Step>, &mut Vec<Step>),
    ) -> Result<Option<Undone>> {
        let Some(step) = stacks(&mut self.history).0.pop() else {
            return Ok(None);
        };
        match self.apply(&step.action, &step.changes) {
            Ok(inverse) => stacks(&mut self.history).1.push(inverse),
            Err(error) => {
                stacks(&mut self.history).0.push(step);
                return Err(error);
            }
        }
        Ok(Some(Undone {
            article: step
                .changes
                .first()
                .and_then(|first| self.find(&first.subject)),
            action: step.action,
        }))
    }

    fn apply(&mut self, action: &str, changes: &[Change]) -> Result<Step> {
        // The log must hold the θ on screen before a change can be inverted.
        self.save_thresholds()?;
        let inverse = |change: &Change| {
            let before = (self.standing.on(change.kind, &change.subject).iter())
                .filter(|word| !change.personal || &*word.author == self.annotator())
                .max_by_key(|word| word.order);
            Change {
                value: before.and_then(|word| word.value.as_deref().map(Into::into)),
                ..change.clone()
            }
        };
        let step = Step {
            action: action.to_owned(),
            changes: changes.iter().map(inverse).collect(),
        };
        self.append(changes)?;
        Ok(step)
    }
}
