//! The commands that work on every screen.

mod export;
mod help;
mod tuning;
mod undo;

use anyhow::Result;

use super::command::{Command, Move};
use super::context::Context;
use super::dialogs::Choice;
use super::screen::Screens;
use super::work;
use crate::detect::MethodRef;
use crate::formats::read::ReadOptions;
use crate::project::{Direction, Edit};

pub use tuning::{Tuning, follow_tuning, set_thetas, step_theta};
pub use undo::{Attention, Taken, take_step};

#[rustfmt::skip]
pub const COMMANDS: &[Command<Screens>] = &[
    Command::new("down", "Down j", "Move down", |s, cx| go(s, Move::Down, cx)),
    Command::new("up", "Up k", "Move up", |s, cx| go(s, Move::Up, cx)),
    Command::new("left", "Left", "Move left", |s, cx| go(s, Move::Left, cx)),
    Command::new("right", "Right", "Move right", |s, cx| go(s, Move::Right, cx)),
    Command::new("page-down", "PageDown", "Move down a page", |s, cx| go(s, Move::PageDown, cx)),
    Command::new("page-up", "PageUp", "Move up a page", |s, cx| go(s, Move::PageUp, cx)),
    Command::new("first", "Home", "Go to the start", |s, cx| go(s, Move::First, cx)),
    Command::new("last", "End", "Go to the end", |s, cx| go(s, Move::Last, cx)),
    Command::new("undo", "u", "Take back the last label, edit or move of θ", |s, cx| undo::replay(Direction::Undo, s, cx)).hint("undo"),
    Command::new("redo", "U Ctrl-r", "Do again what was taken back", |s, cx| undo::replay(Direction::Redo, s, cx)),
    Command::new("theta-down", "[", "Lower θ by 0.01, to flag more", |_, cx| tuning::step_theta(-1, cx)).hint("θ"),
    Command::new("theta-up", "]", "Raise θ by 0.01, to flag less", |_, cx| tuning::step_theta(1, cx)).hint("θ"),
    Command::new("theta", "=", "Type a θ", tuning::ask_theta),
    Command::new("cutoff-down", "{", "Lower θ by 0.05", |_, cx| tuning::step_theta(-5, cx)),
    Command::new("cutoff-up", "}", "Raise θ by 0.05", |_, cx| tuning::step_theta(5, cx)),
    Command::new("language", "l", "Choose a language, or all of them", choose_language),
    Command::new("method", "", "Choose the method of detection", choose_method),
    Command::new("relearn", "", "Learn from every label now, without waiting for them to grow by a tenth", relearn),
    Command::new("annotator", "", "Say who is labelling", ask_annotator),
    Command::new("import", "", "Add the articles of a file or folder", ask_import),
    Command::new("take-corrections", "", "Take the labels, dates and sources that the last import left out as conflicts", |_, cx| work::ask_corrections(cx)),
    Command::new("export", "", "Write the articles and labels to a file", export::choose_format),
    Command::new("reorder", "Ctrl-t", "Switch who puts right-to-left text in order: epimotif or the terminal", switch_reordering),
    Command::new("next-screen", "Tab", "Go to the next screen", |s, _| turn(s, 1)).hint("screens"),
    Command::new("previous-screen", "Shift-Tab", "Go to the previous screen", |s, _| turn(s, s.tabs() - 1)),
    Command::new("annotator-view", "W F2", "Open the annotator's view: one calm screen, in their language", |_, cx| super::screens::Annotator::open(cx)),
    Command::new("palette", ":", "Find and run any command", help::palette),
    Command::new("quit", "q", "Quit; everything is saved already", quit),
    Command::new("help", "? F1", "List the keys", help::keys).hint("help"),
];

fn go(screens: &mut Screens, movement: Move, cx: &mut Context) -> Result<()> {
    screens.present_mut().go(movement, cx)
}

fn turn(screens: &mut Screens, by: usize) -> Result<()> {
    screens.shown = (screens.shown + by) % screens.tabs();
    Ok(())
}

fn quit(_: &mut Screens, cx: &mut Context) -> Result<()> {
    cx.exit = Some(Ok(()));
    Ok(())
}

fn choose_language(_: &mut Screens, cx: &mut Context) -> Result<()> {
    let all = Choice::new("All languages", None).detail(cx.project.len().to_string());
    let each = cx.project.languages().iter().map(|(&language, articles)| {
        let name = format!("{language:3} {}", language.name());
        Choice::new(name, Some(language)).detail(articles.to_string())
    });
    let choices = std::iter::once(all).chain(each).collect();
    cx.pick(
        "Language",
        choices,
        |screens: &mut Screens, language, cx| {
            screens.present_mut().choose_language(language, cx);
            Ok(())
        },
    );
    Ok(())
}

fn choose_method(_: &mut Screens, cx: &mut Context) -> Result<()> {
    let choices = Choice::<MethodRef>::all_named();
    let title = format!("Method (now {})", cx.project.method());
    cx.pick(&title, choices, |_: &mut Screens, method, cx| {
        cx.project.apply(Edit::Method(method)).map(drop)
    });
    Ok(())
}

fn relearn(_: &mut Screens, cx: &mut Context) -> Result<()> {
    anyhow::ensure!(
        cx.project.method().learns(),
        "only methods learned and encoder learn from labels: choose one with :method"
    );
    cx.background.ask_to_relearn();
    cx.say("Learning from every label. The queue will follow.");
    Ok(())
}

fn ask_annotator(_: &mut Screens, cx: &mut Context) -> Result<()> {
    let name = cx.project.annotator().to_owned();
    cx.ask("Who is labelling?", &name, |_: &mut Screens, name, cx| {
        cx.project.apply(Edit::Annotator(name.to_owned())).map(drop)
    });
    Ok(())
}

fn ask_import(_: &mut Screens, cx: &mut Context) -> Result<()> {
    cx.ask("File or folder to add", "", |_: &mut Screens, path, cx| {
        let path = crate::folders::typed(path);
        anyhow::ensure!(path.exists(), "there is no {}", path.display());
        work::import(cx, path, ReadOptions::default())
    });
    Ok(())
}

fn switch_reordering(_: &mut Screens, cx: &mut Context) -> Result<()> {
    cx.settings.reorder ^= true;
    cx.say(match cx.settings.reorder {
        true => "epimotif puts right-to-left text in order.",
        false => "The terminal puts right-to-left text in order.",
    });
    Ok(())
}
