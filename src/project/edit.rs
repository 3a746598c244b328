//! The ways in which a project can change.

use super::history::Step;
use super::{ArticleIx, Computed, Snapshot, theta_change};
use crate::corpus::Language;
use crate::detect::{MethodRef, Theta};
use crate::store::{Change, LanguageCorrection};

/// Each but the last two is one step for undo. Moves of θ take effect at once and
/// are written by [`Project::save`](super::Project::save), since a held key makes many a second.
/// The others are on disk before they take effect.
pub enum Edit {
    /// Changes to the log. `action` names them, as in "removal of a feed".
    Decision {
        action: String,
        changes: Vec<Change>,
    },
    Thetas(Vec<(Language, Theta)>),
    Method(MethodRef),
    /// These articles are in this language, whatever was imported or guessed.
    Language(Vec<ArticleIx>, Language),
    /// Someone else labels from now on.
    Annotator(String),
    Computed(Computed),
}

pub(super) fn thetas(snapshot: &Snapshot, mut thetas: Vec<(Language, Theta)>) -> Step {
    thetas.retain(|&(language, to)| to != snapshot.theta(language));
    let action = match thetas[..] {
        [(language, to)] => {
            let (name, from) = (language.name(), snapshot.theta(language));
            format!("move of θ in {name} from {from} to {to}")
        }
        _ => format!("move of θ in {} languages", thetas.len()),
    };
    let changes = thetas
        .iter()
        .map(|&(language, to)| theta_change(snapshot.method(), language, to));
    Step::new(snapshot, &action, changes.collect()).deferred()
}

pub(super) fn method(snapshot: &Snapshot, method: MethodRef) -> Step {
    Step::new(
        snapshot,
        &format!("change of method to {method}"),
        vec![Change::set("", &method)],
    )
}

pub(super) fn language(snapshot: &Snapshot, articles: &[ArticleIx], language: Language) -> Step {
    let change =
        |&ix: &ArticleIx| Change::set(snapshot.article(ix).id(), &LanguageCorrection(language));
    let action = format!("change of language to {}", language.name());
    Step::new(snapshot, &action, articles.iter().map(change).collect())
}
