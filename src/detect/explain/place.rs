//! Why an article has its place, and not the label's.

use std::ops::Range;

use super::{Cause, Clue, Explainer, Finding, Mistake, quoted, times};
use crate::detect::{Detection, Location, PlaceRule};
use crate::lexicon::{Place, Role};

fn mentions(evidence: &Detection, place: Place) -> Vec<Range<usize>> {
    let of_place = evidence
        .place_mentions
        .iter()
        .filter(|mention| mention.place == place);
    of_place.map(|mention| mention.range.clone()).collect()
}

pub(super) fn why_place(case: &Explainer<'_>, evidence: &Detection) -> Finding {
    let chosen = chosen(evidence);
    if case.expected.place_is_right(&evidence.score) != Some(false) {
        return chosen;
    }
    let passed_over = passed_over(case, evidence);
    Finding {
        mistake: Some(Mistake::WrongPlace),
        cause: passed_over.cause,
        text: format!("{} {}", chosen.text, passed_over.text),
        marks: [chosen.marks, passed_over.marks].concat(),
    }
}

fn passed_over(case: &Explainer<'_>, evidence: &Detection) -> Finding {
    let location = evidence.score.location;
    let typed: Vec<&str> = case.expected.places().map(|term| &*term.typed).collect();
    let typed_ranges = || {
        let seen = case.sightings(Role::Name, &typed).into_iter();
        seen.map(|(_, range)| range).collect::<Vec<_>>()
    };
    let Some(labelled) = case.expected.places_for(&evidence.score).next() else {
        let typed = quoted(typed.first().unwrap_or(&""));
        let text = format!("The label says {typed}, which is not in the table of places.");
        let finding = Finding::new(Cause::UnknownInLabel, text);
        return finding.marking(typed_ranges(), Clue::Labelled);
    };
    let mut ranges = mentions(evidence, labelled);
    let (cause, how) = match location {
        Some(Location { place, .. }) if labelled.contains(place) => {
            (Cause::Area, "which is wider".into())
        }
        Some(Location { place, .. }) if place.contains(labelled) => {
            (Cause::Area, "which lies within it".into())
        }
        _ if !ranges.is_empty() => {
            let count = times(ranges.len());
            (
                Cause::Outweighed,
                format!("which is named {count} but weighs less"),
            )
        }
        _ => {
            ranges = typed_ranges();
            let is_explicit = location.is_some_and(|at| at.rule == PlaceRule::Explicit);
            match ranges.first() {
                Some(first) => {
                    let form = case.quote(first);
                    (
                        Cause::NotInLexicon,
                        format!("but {form} is not taken for it"),
                    )
                }
                None if is_explicit => (Cause::NotNamed, "which no known name points to".into()),
                None => (Cause::Source, "which may be the source's country".into()),
            }
        }
    };
    let text = format!("The label says {}, {how}.", labelled.name());
    Finding::new(cause, text).marking(ranges, Clue::Labelled)
}

fn chosen(evidence: &Detection) -> Finding {
    let Some(Location { place, rule }) = evidence.score.location else {
        let text = "It has no place: none stands out in the text, and the source has no country.";
        return Finding::new(Cause::Source, text.into());
    };
    let name = place.name();
    match rule {
        PlaceRule::Explicit => {
            let text = format!("The place is {name}, from the text.");
            Finding::new(Cause::Named, text).marking(mentions(evidence, place), Clue::Place)
        }
        PlaceRule::Implicit(clue) => {
            let text = format!("The place is {name}, the source's ({}).", clue.describe());
            Finding::new(Cause::Source, text)
        }
    }
}
