//! Names that a lexicon may lack: what annotators typed, and what missed articles keep repeating.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::cases::theta_of;
use crate::corpus::Language;
use crate::detect::explain::{Motif, Rarity, key_motifs};
use crate::lexicon::{Disease, Lexicons, Origin, Role, Word, name_key};
use crate::measure::majority;
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot, Unblinded};
use crate::text::counted;

/// So many articles are enough to tell a rare word from a common one.
const SAMPLE: usize = 2000;
const MISSES_READ: usize = 300;
const MOTIFS_OFFERED: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    pub name: String,
    /// It is `None` where nothing says which disease it names.
    pub disease: Option<Disease>,
    pub ground: Ground,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// It was typed in so many labels.
    Typed(usize),
    /// It stands at the key positions of so many missed articles.
    Repeated(usize),
    /// It is in a file that is under review.
    Listed,
}

impl std::fmt::Display for Ground {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Typed(labels) => write!(f, "typed in {}", counted(labels, "label")),
            Self::Repeated(1) => f.write_str("repeated in 1 miss"),
            Self::Repeated(misses) => write!(f, "repeated in {misses} misses"),
            Self::Listed => f.write_str("in the file"),
        }
    }
}

impl Proposal {
    /// The names that a TOML lexicon gives for `language`.
    pub fn listed_in(path: &Path, language: Language) -> Result<Vec<Self>> {
        ensure!(path.exists(), "there is no {}", path.display());
        let lexicon = Lexicons::shipped().with_folder(path)?.get(language);
        let own = lexicon
            .names()
            .iter()
            .filter(|name| name.origin == Origin::File);
        let listed = own.map(|name| Self {
            name: name.text.clone(),
            disease: Some(name.disease),
            ground: Ground::Listed,
        });
        let listed: Vec<Self> = listed.collect();
        let (file, language) = (path.display(), language.name());
        ensure!(!listed.is_empty(), "{file} has no names in {language}");
        Ok(listed)
    }
}

/// Proposes typed words first, then those of `listed`, then motifs. The lexicon has none of them.
pub fn proposals(
    snapshot: &Snapshot,
    language: Language,
    listed: Vec<Proposal>,
    progress: &Progress,
) -> Result<Vec<Proposal>> {
    let lexicon = snapshot.lexicons().get(language);
    let names = lexicon.names().iter().map(|name| name.text.as_str());
    let names = names.chain(lexicon.exclusions().iter().map(String::as_str));
    let mut taken: FxHashSet<String> = names.map(name_key).collect();
    let mut all = [
        typed(snapshot, language),
        listed,
        repeated(snapshot, language, progress)?,
    ]
    .concat();
    all.retain(|proposal| {
        Word::new(Role::Name, &proposal.name).check().is_ok()
            && taken.insert(name_key(&proposal.name))
    });
    Ok(all)
}

fn typed(snapshot: &Snapshot, language: Language) -> Vec<Proposal> {
    let lexicon = snapshot.lexicons().get(language);
    let names_events = |&ix: &ArticleIx| {
        snapshot
            .labels(ix)
            .iter()
            .any(|label| !label.events.is_empty())
    };
    let labelled = snapshot.open_to_tuning(language).filter(names_events);
    let labels: Vec<_> = labelled
        .flat_map(|ix| snapshot.written_labels(ix))
        .collect();
    let events = labels.iter().flat_map(|label| &label.events);
    let mut typed = BTreeMap::new();
    for term in events.flat_map(|event| &event.disease) {
        typed.entry(name_key(&term.typed)).or_insert((term, 0)).1 += 1;
    }
    let mut typed: Vec<_> = typed.into_iter().collect();
    typed.sort_by_key(|(_, (_, labels))| Reverse(*labels));
    let proposal = |(key, (term, labels)): (String, (&crate::corpus::Term, usize))| {
        let chosen = term.concept.as_deref().map(Disease::named);
        let disease = chosen.or_else(|| lexicon.resolve(&term.typed));
        // A disease picked from the list by its English name says nothing of the language.
        let is_english =
            |disease: Disease| [disease.id(), disease.name()].map(name_key).contains(&key);
        (!disease.is_some_and(|disease| disease.is_known() && is_english(disease))).then(|| {
            Proposal {
                name: term.typed.clone(),
                disease,
                ground: Ground::Typed(labels),
            }
        })
    };
    typed.into_iter().filter_map(proposal).collect()
}

fn repeated(snapshot: &Snapshot, language: Language, progress: &Progress) -> Result<Vec<Proposal>> {
    let lexicons = snapshot.lexicons();
    let lexicon = lexicons.get(language);
    // An article that only the learned filter held back lacks no name.
    let lacks_name = |&ix: &ArticleIx| {
        let is_short = |score: &crate::detect::Score| {
            let naming = snapshot.method().naming(theta_of(snapshot, ix));
            !score.motif_ratio.reaches(naming) && !snapshot.is_flagged(ix)
        };
        snapshot.relevance(ix) == Some(true) && snapshot.score(ix).is_some_and(is_short)
    };
    let missed = snapshot
        .open_to_tuning(language)
        .filter(lacks_name)
        .take(MISSES_READ);
    let mut seen: BTreeMap<String, (Motif, Vec<ArticleIx>)> = BTreeMap::new();
    snapshot.documents(missed).read(progress, |batch| {
        // Nor does one that names its disease, and was set aside for its wording.
        let is_doubted = |ix: ArticleIx, document| {
            let gold = snapshot.gold(ix);
            let mut named = snapshot.detector().detect(document).candidates.into_iter();
            named.any(|candidate| {
                candidate.veto.is_some() && gold.expected().has_disease(candidate.disease)
            })
        };
        let each = batch
            .par_iter()
            .filter(|(ix, document)| !is_doubted(*ix, document))
            .map(|(ix, document)| (*ix, key_motifs(document, &lexicon)));
        for (ix, motifs) in each.collect::<Vec<_>>() {
            for motif in motifs {
                let (kept, articles) = seen.entry(name_key(&motif.form)).or_insert_with(|| {
                    let unseen = Motif {
                        prominence: 0.0,
                        ..motif.clone()
                    };
                    (unseen, Vec::new())
                });
                if articles.last() != Some(&ix) {
                    kept.prominence += motif.prominence;
                    articles.push(ix);
                }
            }
        }
    })?;
    let motifs = seen.values().map(|(motif, _)| motif.clone()).collect();
    let proposal = |motif: Motif| {
        let articles = &seen[&name_key(&motif.form)].1;
        let labelled = |&ix: &ArticleIx| snapshot.gold(ix).expected().known_diseases().next();
        Proposal {
            name: motif.form,
            disease: majority(articles.iter().filter_map(labelled)),
            ground: Ground::Repeated(articles.len()),
        }
    };
    let rare = rare(snapshot, language, motifs, progress)?.into_iter();
    Ok(rare.take(MOTIFS_OFFERED).map(proposal).collect())
}

/// Returns the `motifs` that are rare outside the relevant articles, the most telling first.
pub(super) fn rare(
    snapshot: &Snapshot,
    language: Language,
    motifs: Vec<Motif>,
    progress: &Progress,
) -> Result<Vec<Motif>> {
    let others = snapshot
        .open_to_tuning(language)
        .filter(|&ix| snapshot.relevance(ix) != Some(true));
    Ok(rarity(snapshot, motifs, others.collect(), progress)?.rare())
}

pub(super) fn rarity(
    snapshot: &Snapshot,
    motifs: Vec<Motif>,
    mut among: Vec<ArticleIx>,
    progress: &Progress,
) -> Result<Rarity> {
    if motifs.is_empty() {
        among.clear();
    }
    let step = among.len().div_ceil(SAMPLE).max(1);
    let mut rarity = Rarity::of(motifs)?;
    snapshot
        .documents(among.into_iter().step_by(step))
        .read(progress, |batch| {
            batch.iter().for_each(|(_, other)| rarity.read(other));
        })?;
    Ok(rarity)
}
