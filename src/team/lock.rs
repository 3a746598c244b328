//! Locking a random share of a language as its test set.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::practice_articles;
use crate::corpus::{Groups, Language};
use crate::project::{ArticleIx, Project, TestSet};
use crate::store::Change;
use crate::text::counted;

/// Draws whole stories until the test set holds `share` of the language, and returns a sentence on
/// that. What is locked stays locked, and the draw has no seed to choose, so nobody can try for a
/// flattering one.
pub fn lock_test_set(project: &mut Project, language: Language, share: f64) -> Result<String> {
    let (name, articles) = (
        language.name(),
        Vec::from_iter(project.in_language(language)),
    );
    ensure!(!articles.is_empty(), "no article is in {name}");
    ensure!(
        share > 0.0 && share <= 0.5,
        "a test set takes up to half of a language: write a share such as 20%"
    );
    let groups = Groups::of(&Vec::from_iter(
        articles.iter().map(|&ix| project.article(ix).sketch),
    ));
    let mut stories = BTreeMap::<usize, Vec<ArticleIx>>::new();
    for (nth, &ix) in articles.iter().enumerate() {
        stories.entry(groups.leader(nth)).or_default().push(ix);
    }
    let (kept, mut open): (Vec<_>, Vec<_>) =
        (stories.into_values()).partition(|story| story.iter().any(|&ix| project.is_test(ix)));
    let examples = practice_articles(project);
    open.retain(|story| story.iter().all(|ix| !examples.contains(ix)));
    open.sort_by_key(|story| story.iter().map(|&ix| project.id_hash(ix)).min());
    fastrand::Rng::with_seed(0x7e57).shuffle(&mut open);

    let (mut locked, wanted) = (
        kept.concat(),
        (articles.len() as f64 * share).round() as usize,
    );
    let before = locked.len();
    for story in open {
        if locked.len() + story.len() <= wanted {
            locked.extend(story);
        }
    }
    ensure!(
        !locked.is_empty(),
        "{name} has too few articles to spare that share"
    );
    let labelled = locked[before..]
        .iter()
        .filter(|&&ix| project.is_labelled(ix))
        .count();
    let ids = TestSet(
        locked
            .iter()
            .map(|&ix| project.article(ix).id().to_owned())
            .collect(),
    );
    project.record(
        &format!("locking of the test set in {name}"),
        &[Change::set(language.as_str(), &ids)],
    )?;
    let told = format!(
        "The test set in {name} holds {} of {}.",
        locked.len(),
        counted(articles.len(), "article")
    );
    Ok(match labelled {
        0 => told,
        _ => format!(
            "{told} {labelled} had a label already, and may have shaped earlier edits and θ."
        ),
    })
}

pub fn unlock_test_set(project: &mut Project, language: Language) -> Result<String> {
    let (name, subject) = (language.name(), language.as_str());
    ensure!(
        project.fact::<TestSet>(subject).is_some(),
        "{name} has no test set"
    );
    project.record(
        &format!("unlocking of the test set in {name}"),
        &[Change::withdraw::<TestSet>(subject)],
    )?;
    Ok(format!(
        "{name} has no test set now, and all its labels are learnt from."
    ))
}
