//! The single case or death that no number states, as in "Man dies of rabies".

use std::ops::Range;

use super::figures::{BEFORE, NEAR};
use super::roles::{Role, Roles};
use super::times::is_recalled;
use super::{Count, Kind, is_past};
use crate::detect::extract::page::Page;
use crate::lexicon::Cue;

/// Only the first so many sentences can imply a count.
const IMPLYING: usize = 7;
/// With this probability from the tagger, a word in the first two sentences needs no person beside it.
const LIKELY: f32 = 0.35;
/// The most letters between a word such as "dozens" and its noun.
const BESIDE: f32 = 6.0;

/// An early word for cases or deaths, which the ranker may take for one of them. One that says "one", as
/// "first death" does, goes before any other. Any other needs a person to be about, or the tagger's
/// word for it: `roles` are the likeliest that it gives a sentence of the opening.
pub fn one(page: &Page, kind: Kind, roles: Roles) -> Option<Count> {
    let one = match kind {
        Kind::Cases => Cue::OneCase,
        Kind::Deaths => Cue::OneDeath,
    };
    let may_imply = |sentence: &&Range<usize>| {
        let mut places = page.places_in(sentence).peekable();
        (places.peek().is_none() || places.any(|it| Some(it.place) == page.main.1))
            && !page.has_cue(sentence, &[Cue::Denial, Cue::OtherTime, Cue::Rate])
            && !is_past(page, sentence)
    };
    let sentences = page.sentences.iter().take(IMPLYING).filter(may_imply);
    let is_of_someone = |at: &Range<usize>| {
        let sentence = page.sentence_at(at.start);
        // "It can cause death" tells of nobody.
        let is_general = page.has_cue(&sentence, &[Cue::Possibility, Cue::Advice]);
        let is_likely =
            |own| roles.of(own) > LIKELY && page.sentence_number(at.start) <= 2 && !is_general;
        match kind {
            Kind::Cases => {
                is_likely(Role::SICK) && !page.has_cue(&sentence, &[Cue::OneDeath])
                    || page.names_person(&page.head()) && page.humans_in(at).next().is_none()
            }
            Kind::Deaths => {
                !page.is_before_animal(at)
                    && (is_likely(Role::DEAD) || page.humans_in(&sentence).next().is_some())
            }
        }
    };
    let cues = sentences.clone().flat_map(|it| page.cues_in(it));
    // Where many have died, many were ill. Past the lead, the many are as often those who were exposed.
    let mut opening = (cues.clone()).take_while(|it| page.sentence_number(it.1.start) <= 2);
    let are_many = opening.any(|(cue, at)| {
        kind_of(*cue).is_some_and(|it| it == kind || it == Kind::Deaths) && is_of_many(page, at)
    });
    let fitting = cues.filter(|(cue, at)| {
        (*cue == one
            || kind_of(*cue) == Some(kind)
                && !are_many
                && is_of_someone(at)
                && !is_of_many(page, at))
            && !is_recalled(page, &page.sentence_at(at.start), at)
    });
    // In "Man dies of rabies", the man is the case.
    let title = sentences.take_while(|it| it.start == 0 && kind == Kind::Cases && !are_many);
    let person = || {
        title
            .flat_map(|it| page.humans_in(it))
            .find(|at| page.names_person(at))
    };
    let at = fitting
        .min_by_key(|(cue, _)| *cue != one)
        .map(|it| &it.1)
        .or_else(person)?;
    Some(Count {
        range: at.clone(),
        sentence: page.sentence_at(at.start),
        value: 1,
        kind: Some(kind),
        is_implied: true,
        is_present: true,
        topic: page.main,
        is_placed: false,
        opens_event: false,
        roles,
    })
}

/// Whether a word for the sick or the dead is said of an unnumbered many, as in "dozens of people have
/// died". "Died several days later" is said of one.
fn is_of_many(page: &Page, word: &Range<usize>) -> bool {
    let near = |at: &Range<usize>| page.cues_in(&(at.start.saturating_sub(NEAR)..at.end + NEAR));
    let is_in_clause = |a: &Range<usize>, b: &Range<usize>, most: f32| {
        let between = page.between(a, b);
        page.are_close(a, b, most)
            && page.sentence_number(a.start) == page.sentence_number(b.start)
            && !between.split(' ').any(|it| page.reading.lexicon.is_and(it))
    };
    let counts_people = |many: &Range<usize>| {
        let beside = (near(many).iter()).filter(|it| is_in_clause(many, &it.1, BESIDE));
        beside
            .clone()
            .any(|it| it.0 == Cue::People || kind_of(it.0).is_some())
            && !beside
                .clone()
                .any(|it| it.0 == Cue::Measure && it.1.start >= many.start)
    };
    (near(word).iter())
        .any(|(cue, at)| *cue == Cue::Many && is_in_clause(at, word, BEFORE) && counts_people(at))
}

fn kind_of(cue: Cue) -> Option<Kind> {
    match cue {
        Cue::Deaths => Some(Kind::Deaths),
        Cue::Cases | Cue::Infection | Cue::Confirmed => Some(Kind::Cases),
        _ => None,
    }
}
