//! Undo and redo, which never change a label that the user cannot see.

use crate::project::{Action, Direction, Replayed};
use crate::text::counted;
use crate::tui::prelude::*;
use crate::tui::screen::{Screens, Target};
use crate::tui::screens::Read;

/// What the user has in mind without its article being on screen.
#[derive(Default)]
pub struct Attention {
    /// The direction that would reverse what the last key did.
    reverses_last_key: Option<Direction>,
    /// The same for the key that is being handled.
    reverses_this_key: Option<Direction>,
    /// The request that the bottom line has answered by naming its step, with the count of moves.
    announced: Option<(Direction, u64)>,
}

impl Attention {
    /// Call after each key. `has_moved` says whether it made, undid or redid a step.
    pub fn end_key(&mut self, has_moved: bool) {
        let own = self.reverses_this_key.take();
        self.reverses_last_key = own.or(has_moved.then_some(Direction::Undo));
    }
}

/// What became of a request to undo or redo.
pub enum Taken {
    Nothing,
    /// The step's article is now shown, and the same request will take the step.
    Announced(Action),
    Done(Action, Replayed),
}

pub fn take_step(direction: Direction, screens: &mut Screens, cx: &mut Context) -> Result<Taken> {
    let Some(action) = cx.project.next_step(direction).cloned() else {
        return Ok(Taken::Nothing);
    };
    let request = (direction, cx.project.moves());
    let is_in_mind = cx.attention.reverses_last_key == Some(direction)
        || (action.article.is_none() && cx.attention.announced == Some(request));
    if !is_in_mind
        && action
            .judged
            .is_some_and(|ix| screens.present().open_article() != Some(ix))
    {
        show(&action, true, screens, cx);
        cx.attention.announced = Some(request);
        return Ok(Taken::Announced(action));
    }
    let Some(replayed) = cx.project.replay(direction)? else {
        return Ok(Taken::Nothing);
    };
    cx.attention.reverses_this_key = Some(direction.opposite());
    // What the last move of θ gained may hold no longer.
    cx.tuning = Default::default();
    show(&action, false, screens, cx);
    Ok(Taken::Done(action, replayed))
}

pub fn replay(direction: Direction, screens: &mut Screens, cx: &mut Context) -> Result<()> {
    let (command, done, would) = match direction {
        Direction::Undo => ("undo", "Undid", "takes back"),
        Direction::Redo => ("redo", "Redid", "brings back"),
    };
    let told = match take_step(direction, screens, cx)? {
        Taken::Nothing => format!("Nothing to {command}."),
        Taken::Announced(action) => {
            format!("{} again {would} the {}.", cx.key(command), action.name)
        }
        Taken::Done(Action { name, judged, .. }, Replayed { made, replaced, .. }) => {
            match (made, replaced) {
                (0, _) => {
                    format!("A later decision has replaced the {name}, so nothing was changed.")
                }
                (_, 0) if made > 1 && judged.is_some() => {
                    format!("{done} the {name} and {}.", counted(made - 1, "reprint"))
                }
                (_, 0) => format!("{done} the {name}."),
                _ => format!("{done} the {name}, except where a later decision has replaced it."),
            }
        }
    };
    cx.say(told);
    Ok(())
}

/// Selects the action's article on the present screen if that lists it, and else on Read.
fn show(action: &Action, turns_to_it: bool, screens: &mut Screens, cx: &mut Context) {
    if let Some(article) = action.article
        && !screens.present_mut().show_article(article)
    {
        Read::within(screens).return_to(article);
        if turns_to_it {
            cx.go_to::<Read>();
        }
    }
}
