//! Each person's progress, how far they agree, and where they do not.
//!
//! Adjudications count in no figure of agreement: they are made with the answers in view. Nor do
//! labels that were copied to a reprint, which their author never saw.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{DateTime, Utc};
use serde::Serialize;

use super::GoldAgreement;
use super::disagreement::{Disagreement, Question, answers_on, diseases, places};
use super::shares::Share;
use crate::corpus::{Field, Label, Language, Verdict};
use crate::measure::{Agreement, PairAgreement};
use crate::project::{ArticleIx, Snapshot, Unblinded};
use crate::store::Article;

#[derive(Debug, Default, Serialize)]
pub struct TeamReport {
    /// On relevant against irrelevant. Whoever is unsure abstains, as in the gold.
    #[serde(flatten)]
    pub verdict: Agreement,
    /// The mean over the pairs for which it is defined.
    pub cohen_kappa: Option<f64>,
    /// On the verdict, with unsure as a third answer.
    pub with_unsure: Agreement,
    /// On the whole set of diseases, among those who named any.
    pub disease: Agreement,
    pub place: Agreement,
    /// On each further field of the events, among those who filled it in.
    pub details: BTreeMap<Field, Agreement>,
    /// On each of the team's own fields, among those who filled it in.
    pub fields: BTreeMap<String, Agreement>,
    pub languages: BTreeMap<Language, Agreement>,
    pub pairs: Vec<Pair>,
    pub annotators: Vec<Person>,
    /// The gravest first, settled or not.
    pub disagreements: Vec<Disagreement>,
    /// How many of them are not settled.
    pub open: usize,
}

#[derive(Debug, Serialize)]
pub struct Pair {
    pub annotators: [String; 2],
    #[serde(flatten)]
    pub agreement: PairAgreement,
}

#[derive(Debug, Default, Serialize)]
pub struct Person {
    pub name: String,
    pub labels: usize,
    pub relevant: usize,
    pub unsure: usize,
    /// The articles of their latest file, or else all those in the languages that they label.
    pub assigned: usize,
    pub done: usize,
    pub with_gold: GoldAgreement,
    pub last_label: Option<DateTime<Utc>>,
}

type Labelled<'a> = (ArticleIx, &'a Article, &'a [Label]);

/// It rises whenever articles are assigned.
pub fn revision_of_shares(snapshot: &Snapshot) -> u64 {
    snapshot.log().count::<Share>()
}

/// The report for one language, or for all.
pub fn team_report(snapshot: &Snapshot, language: Option<Language>) -> TeamReport {
    let is_wanted = |ix: ArticleIx| language.is_none_or(|only| only == snapshot.language(ix));
    let labelled = snapshot.labelled().filter(|&ix| is_wanted(ix));
    let articles: Vec<Labelled> = labelled
        .map(|ix| (ix, snapshot.article(ix), snapshot.labels(ix)))
        .collect();
    TeamReport::of(&articles, people(snapshot, &articles, is_wanted))
}

/// The annotators' own labels, with those that their verdicts gave to reprints.
fn own_labels(labels: &[Label]) -> impl Iterator<Item = &Label> + Clone {
    labels.iter().filter(|label| !label.adjudication)
}

fn answers(labels: &[Label]) -> impl Iterator<Item = &Label> + Clone {
    own_labels(labels).filter(|label| label.is_seen())
}

fn agreement<'a, C: Ord>(
    articles: impl IntoIterator<Item = &'a &'a Labelled<'a>>,
    rating: impl Fn(&Label) -> Option<C>,
) -> Agreement {
    Agreement::of(
        articles
            .into_iter()
            .map(|(.., labels)| answers(labels).filter_map(&rating)),
    )
}

impl TeamReport {
    fn of(articles: &[Labelled], annotators: Vec<Person>) -> Self {
        let shared = articles
            .iter()
            .filter(|(.., labels)| answers(labels).count() > 1);
        let shared: Vec<&Labelled> = shared.collect();
        let mut by_language: BTreeMap<Language, Vec<&Labelled>> = BTreeMap::new();
        for &labelled in &shared {
            by_language
                .entry(labelled.1.language())
                .or_default()
                .push(labelled);
        }
        let vote = |label: &Label| label.verdict.is_relevant();
        fn any(terms: BTreeSet<String>) -> Option<BTreeSet<String>> {
            (!terms.is_empty()).then_some(terms)
        }
        let disagreement = |(ix, article, labels): &&Labelled| {
            Question::of(labels).map(|on| Disagreement {
                article: *ix,
                id: article.id().to_owned(),
                on,
                settled: labels.iter().any(|label| label.adjudication),
            })
        };
        let mut disagreements: Vec<_> = shared.iter().filter_map(disagreement).collect();
        disagreements.sort_by_key(|disagreement| disagreement.on);
        let pairs = pairs(&shared);
        let kappas: Vec<f64> = pairs
            .iter()
            .filter_map(|pair| pair.agreement.cohen_kappa)
            .collect();
        Self {
            verdict: agreement(&shared, vote),
            cohen_kappa: (!kappas.is_empty())
                .then(|| kappas.iter().sum::<f64>() / kappas.len() as f64),
            with_unsure: agreement(&shared, |label| Some(label.verdict)),
            disease: agreement(&shared, |label| any(diseases(label))),
            place: agreement(&shared, |label| any(places(label))),
            details: BTreeMap::from_iter(Field::DETAILS.iter().map(|&field| {
                let answer = |label: &Label| {
                    let values = answers_on(label, field)
                        .into_iter()
                        .map(|[_, place, values]| [place, values].concat().join("\n"));
                    any(values.collect())
                };
                (field, agreement(&shared, answer))
            })),
            fields: BTreeSet::from_iter(
                shared
                    .iter()
                    .flat_map(|it| it.2)
                    .flat_map(|it| it.fields.keys()),
            )
            .into_iter()
            .map(|name| {
                (
                    name.clone(),
                    agreement(&shared, |label| label.fields.get(name).cloned()),
                )
            })
            .collect(),
            languages: (by_language.iter())
                .map(|(&language, all)| (language, agreement(all, vote)))
                .collect(),
            pairs,
            annotators,
            open: disagreements
                .iter()
                .filter(|disagreement| !disagreement.settled)
                .count(),
            disagreements,
        }
    }
}

fn pairs(shared: &[&Labelled]) -> Vec<Pair> {
    let mut votes: BTreeMap<[&str; 2], Vec<(bool, bool)>> = BTreeMap::new();
    for (.., labels) in shared {
        // They come in the order of their authors' names.
        let mut rest = answers(labels)
            .filter_map(|theirs| Some((&*theirs.annotator, theirs.verdict.is_relevant()?)));
        while let Some((first, vote)) = rest.next() {
            for (second, other) in rest.clone() {
                votes
                    .entry([first, second])
                    .or_default()
                    .push((vote, other));
            }
        }
    }
    let pair = |(names, votes): ([&str; 2], _)| Pair {
        annotators: names.map(str::to_owned),
        agreement: PairAgreement::of(votes),
    };
    votes.into_iter().map(pair).collect()
}

fn people(
    snapshot: &Snapshot,
    articles: &[Labelled],
    is_wanted: impl Fn(ArticleIx) -> bool,
) -> Vec<Person> {
    let mut people: BTreeMap<&str, (Person, BTreeSet<Language>)> = BTreeMap::new();
    for (ix, article, labels) in articles {
        for label in own_labels(labels) {
            let (person, languages) = people.entry(&label.annotator).or_default();
            person.done += 1;
            if !label.is_seen() {
                continue;
            }
            person.labels += 1;
            person.with_gold.count(label, labels, snapshot.gold(*ix));
            person.relevant += usize::from(label.verdict == Verdict::Relevant);
            person.unsure += usize::from(label.verdict == Verdict::Unsure);
            person.last_label = person.last_label.max(label.at);
            languages.insert(article.language());
        }
    }
    for (person, languages) in people.values_mut() {
        person.assigned = languages
            .iter()
            .map(|language| snapshot.languages()[language])
            .sum();
    }
    for (name, Share(ids)) in snapshot.log().facts() {
        let own = || {
            ids.iter()
                .filter_map(|id| snapshot.find(id))
                .filter(|&ix| is_wanted(ix))
        };
        let given = || own().map(|ix| snapshot.labels(ix));
        if given().next().is_some() {
            let (person, _) = people.entry(name).or_default();
            let is_done =
                |labels: &&[Label]| own_labels(labels).any(|label| label.annotator == name);
            (person.assigned, person.done) = (given().count(), given().filter(is_done).count());
        }
    }
    let named = |(name, (person, _)): (&str, (Person, _))| Person {
        name: name.to_owned(),
        ..person
    };
    people.into_iter().map(named).collect()
}
