//! The disease guard: advice on one disease is never offered for another, however alike the words.

use std::collections::BTreeMap;

use crate::corpus::Document;
use crate::detect::Reading;
use crate::lexicon::{Disease, Lexicon};
use crate::text::opening;

/// The diseases that a text is about, as against those that it names in passing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subject(Vec<Disease>);

impl Subject {
    /// Those in the title; failing that, those named more than half as often as the commonest.
    pub fn of(document: &Document, lexicon: &Lexicon) -> Self {
        let mut hits = Reading::new(document, lexicon).hits;
        hits.retain(|hit| hit.is_firm());
        let mut counts: BTreeMap<Disease, usize> = BTreeMap::new();
        hits.iter()
            .for_each(|hit| *counts.entry(hit.disease).or_default() += 1);
        let title = opening(document.title(), Document::LONGEST_TITLE);
        let in_title = hits.iter().take_while(|hit| hit.range.start < title.len());
        let mut diseases: Vec<Disease> = in_title.map(|hit| hit.disease).collect();
        if diseases.is_empty() {
            let most = counts.values().copied().max().unwrap_or(0);
            diseases.extend(counts.keys().filter(|&disease| 2 * counts[disease] > most));
        }
        // "Flu" is short for "bird flu" in a text that says "bird flu" as often.
        for disease in &mut diseases {
            let narrower = counts.iter().filter(|(kind, _)| kind.is_within(*disease));
            let commonest = narrower.max_by_key(|&(kind, count)| (count, kind != disease));
            *disease = commonest.map_or(*disease, |(&kind, _)| kind);
        }
        // Beside a diagnosis, "pneumonia" says nothing more, and would go with every other cause of it.
        let is_sign = |disease: &Disease| SIGNS.iter().any(|(sign, _)| *sign == disease.id());
        if !diseases.iter().all(is_sign) {
            diseases.retain(|disease| !is_sign(disease));
        }
        diseases.sort_unstable();
        diseases.dedup();
        Self(diseases)
    }

    /// The disease that nearly all of a collection's guidelines are about, if they name any. One that
    /// says only "the virus" or "quarantine" is then about that disease too.
    pub fn of_collection<'a>(subjects: impl Iterator<Item = &'a Self> + Clone) -> Option<Self> {
        const FEWEST: usize = 3;
        let named = Vec::from_iter(subjects.clone().filter(|it| !it.0.is_empty()));
        let mut counts: BTreeMap<Disease, usize> = BTreeMap::new();
        named
            .iter()
            .flat_map(|it| &it.0)
            .for_each(|&it| *counts.entry(it).or_default() += 1);
        let commonest = Self(vec![counts.into_iter().max_by_key(|it| it.1)?.0]);
        let sharing = named.iter().filter(|it| it.shares_with(&commonest)).count();
        (sharing >= FEWEST && 5 * sharing >= 4 * named.len() && 3 * sharing >= subjects.count())
            .then_some(commonest)
    }

    pub fn diseases(&self) -> &[Disease] {
        &self.0
    }

    /// Whether both are about a disease, and it is the same one.
    pub fn shares_with(&self, other: &Self) -> bool {
        let shares = |&ours: &Disease| other.0.iter().any(|&theirs| go_together(ours, theirs));
        self.0.iter().any(shares)
    }

    /// A text about no disease in particular goes with any other.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.0.is_empty() || other.0.is_empty() || self.shares_with(other)
    }
}

/// Conditions that many diseases cause, with the families of those that do.
const SIGNS: [(&str, [&str; 2]); 4] = [
    ("pneumonia", ["respiratory-infection", "coronavirus"]),
    (
        "respiratory-infection",
        ["respiratory-infection", "coronavirus"],
    ),
    ("diarrhoea", ["gastroenteritis", "cholera"]),
    ("gastroenteritis", ["gastroenteritis", "cholera"]),
];

/// A family goes with its members, as "coronavirus" does with COVID-19, and a sign with its causes.
/// But "influenza" alone means the seasonal kind, whose advice is wrong for an outbreak in poultry.
fn go_together(a: Disease, b: Disease) -> bool {
    let is_sign_of = |sign: Disease, cause: Disease| {
        let families = SIGNS
            .iter()
            .filter(|entry| entry.0 == sign.id())
            .flat_map(|entry| entry.1);
        families
            .filter_map(Disease::from_id)
            .any(|family| cause.is_within(family))
    };
    let ids = [a.id(), b.id()];
    let is_kin = a.is_kin(b) && !(ids.contains(&"influenza") && ids.contains(&"avian-influenza"));
    is_kin || is_sign_of(a, b) || is_sign_of(b, a)
}

impl std::fmt::Display for Subject {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let names: Vec<&str> = self.0.iter().map(|disease| disease.name()).collect();
        f.write_str(&names.join(", "))
    }
}
