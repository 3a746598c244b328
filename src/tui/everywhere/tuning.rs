//! Moving θ, and saying what that gained or lost.

use crate::corpus::Language;
use crate::detect::Theta;
use crate::evaluate::Flips;
use crate::project::{ArticleIx, Delta, Edit};
use crate::tui::prelude::*;
use crate::tui::screen::Screens;

#[derive(Default)]
pub struct Tuning {
    /// The last step of θ.
    pub step: Option<Step>,
    /// The last move, while a job counts what it has flipped.
    counting: Option<(Moved, Job<Flips>)>,
}

pub struct Step {
    pub from: Theta,
    pub to: Theta,
    /// Those that were gained, if θ fell, or else lost.
    pub articles: Vec<ArticleIx>,
}

struct Moved {
    /// As in "θ 0.75".
    name: String,
    from: Theta,
    to: Theta,
    /// A sentence that follows what the move gained and lost.
    caveat: String,
}

pub fn step_theta(by: i8, cx: &mut Context) -> Result<()> {
    let stepped = |language| (language, cx.project.theta(language).step(by));
    let thetas: Vec<_> = cx.languages().into_iter().map(stepped).collect();
    set_thetas(&thetas, String::new(), cx)
}

pub fn ask_theta(_: &mut Screens, cx: &mut Context) -> Result<()> {
    let whose = cx
        .language
        .map_or("all languages", |language| language.name());
    cx.ask(
        &format!("θ for {whose}"),
        "",
        |_: &mut Screens, typed, cx| {
            let theta: Theta = typed.parse()?;
            let thetas: Vec<_> = cx
                .languages()
                .into_iter()
                .map(|language| (language, theta))
                .collect();
            set_thetas(&thetas, String::new(), cx)
        },
    );
    Ok(())
}

/// `caveat` is added to the message, and may be empty.
pub fn set_thetas(thetas: &[(Language, Theta)], caveat: String, cx: &mut Context) -> Result<()> {
    let Some(&(language, to)) = thetas.first() else {
        return Ok(());
    };
    let from = cx.project.theta(language);
    let delta = cx.project.apply(Edit::Thetas(thetas.to_vec()))?;
    let name = cx
        .theta()
        .map_or("θ moved in each language".into(), |to| format!("θ {to}"));
    count(
        Moved {
            name,
            from,
            to,
            caveat,
        },
        delta,
        cx,
    );
    Ok(())
}

fn count(moved: Moved, delta: Delta, cx: &mut Context) {
    if cx.project.is_small() {
        return report(moved, Flips::of(&delta), cx);
    }
    cx.say(format!("{}: counting…", moved.name));
    cx.tuning.counting = Some((moved, cx.jobs.spawn(move |_| Ok(Flips::of(&delta)))));
}

/// Call before each frame.
pub fn follow_tuning(cx: &mut Context) -> Result<()> {
    if let Some(flips) = cx
        .tuning
        .counting
        .as_ref()
        .and_then(|(_, job)| job.finished())
        && let Some((moved, _)) = cx.tuning.counting.take()
    {
        report(moved, flips?, cx);
    }
    Ok(())
}

fn report(moved: Moved, flips: Flips, cx: &mut Context) {
    match moved.caveat.as_str() {
        "" => cx.say(format!("{}: {flips}", moved.name)),
        caveat => cx.say(format!("{caveat} {}: {flips}", moved.name)),
    }
    cx.tuning.step = Some(Step {
        from: moved.from,
        to: moved.to,
        articles: flips.articles,
    });
}
