//! Moving θ and the cut-off, and saying what that gained or lost.

use anyhow::ensure;

use crate::corpus::Language;
use crate::detect::{MethodRef, Theta, methods};
use crate::tui::context::Step;
use crate::tui::prelude::*;
use crate::tui::screen::Screens;
use crate::workspace::{ArticleIx, Study};

pub fn step_theta(by: i8, cx: &mut Context) -> Result<()> {
    let stepped = |language| (language, cx.study.theta(language).step(by));
    let thetas: Vec<_> = cx.languages().into_iter().map(stepped).collect();
    set_thetas(&thetas, cx);
    Ok(())
}

pub fn ask_theta(_: &mut Screens, cx: &mut Context) -> Result<()> {
    let whose = cx.language.map_or("all languages", |one| one.name());
    cx.ask(
        &format!("θ for {whose}"),
        "",
        |_: &mut Screens, typed, cx| {
            let theta: Theta = typed.parse()?;
            let thetas: Vec<_> = cx.languages().into_iter().map(|one| (one, theta)).collect();
            set_thetas(&thetas, cx);
            Ok(())
        },
    );
    Ok(())
}

pub fn set_thetas(thetas: &[(Language, Theta)], cx: &mut Context) {
    let Some(&(language, to)) = thetas.first() else {
        return;
    };
    let from = cx.study.theta(language);
    let articles = cx.study.flipped_by(thetas);
    cx.study.set_thetas(thetas);
    let moved = cx
        .theta()
        .map_or("θ moved in each language".into(), |to| format!("θ {to}"));
    cx.say(format!("{moved}: {}", effect(&cx.study, &articles)));
    cx.step = Some(Step { from, to, articles });
}

pub fn step_cutoff(by: i8, cx: &mut Context) -> Result<()> {
    let study = &mut cx.study;
    ensure!(
        study.method().learns(),
        "only method learned has a cut-off: choose it with :method"
    );
    let before: Vec<bool> = study.all().map(|ix| study.is_flagged(ix)).collect();
    study.set_cutoff(study.cutoff().step(by));
    let flipped = study
        .all()
        .filter(|&ix| study.is_flagged(ix) != before[ix.index()]);
    let effect = effect(study, &flipped.collect::<Vec<_>>());
    let cutoff = study.cutoff();
    cx.say(format!("Cut-off {cutoff}: {effect}"));
    Ok(())
}

/// As in "+2 found, +1 false alarm", for articles whose answer has just changed.
fn effect(study: &Study, flipped: &[ArticleIx]) -> String {
    let kinds = [
        (Some(true), "found", "found"),
        (Some(false), "false alarm", "false alarms"),
        (None, "unlabelled", "unlabelled"),
    ];
    let parts = kinds.into_iter().filter_map(|(relevant, one, several)| {
        let of_kind = flipped
            .iter()
            .filter(|&&ix| study.relevance(ix) == relevant);
        let net: i64 = of_kind
            .map(|&ix| if study.is_flagged(ix) { 1 } else { -1 })
            .sum();
        (net != 0).then(|| format!("{net:+} {}", if net.abs() == 1 { one } else { several }))
    });
    let parts = parts.collect::<Vec<_>>().join(", ");
    if parts.is_empty() {
        "no change".into()
    } else {
        parts
    }
}
