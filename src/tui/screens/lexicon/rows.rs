//! The screen's lists, and the jobs that count their hits.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::corpus::Language;
use crate::detect::Theta;
use crate::evaluate::{self, HitCounts, Hits, Proposal, Publisher};
use crate::lexicon::{Cue, Lexicon, Origin, PlaceName, Role, Slot, Word};
use crate::project::ArticleIx;
use crate::text::fold;
use crate::tui::editing::{Moment, moment};
use crate::tui::prelude::*;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Names,
    Missing,
    Proposed,
    Cues,
    Exclusions,
    Sources,
    Places,
}

impl View {
    pub const ALL: [(Self, &str); 7] = [
        (Self::Names, "Names"),
        (Self::Missing, "Missing"),
        (Self::Proposed, "Proposed"),
        (Self::Cues, "Cues"),
        (Self::Exclusions, "Exclusions"),
        (Self::Sources, "Sources"),
        (Self::Places, "Places"),
    ];

    pub fn turned(self, by: usize) -> Self {
        Self::ALL[(self as usize + by) % Self::ALL.len()].0
    }
}

#[derive(Clone, PartialEq)]
pub enum Entry {
    Word(Slot, String),
    Gap(Slot),
    Proposal(Proposal),
    Source(String),
}

pub struct Row {
    pub entry: Entry,
    /// The word, what it stands for, and where it comes from.
    pub cells: [String; 3],
    pub counts: Option<HitCounts>,
}

impl Row {
    pub fn word(&self) -> Option<Word> {
        word_of(&self.entry)
    }
}

fn word_of(entry: &Entry) -> Option<Word> {
    match entry {
        Entry::Word(slot, text) => Some(Word::new(slot.role(), text)),
        Entry::Proposal(proposal) => Some(Word::new(Role::Name, &proposal.name)),
        Entry::Gap(_) | Entry::Source(_) => None,
    }
}

/// What the labels say of the articles of each word and of each source.
type Counts = (FxHashMap<Word, HitCounts>, FxHashMap<String, HitCounts>);

/// What the jobs have found for one language.
#[derive(Default)]
pub struct Stock {
    names: Latest<(u64, u64, Theta), Arc<Hits>>,
    others: Latest<(Vec<Word>, u64), Arc<Hits>>,
    proposals: Latest<(Moment, Vec<Proposal>), Vec<Proposal>>,
    publishers: Latest<(u64, u64), Arc<Vec<Publisher>>>,
    /// How many times any of those has arrived.
    arrivals: u64,
    counts: Latest<(View, u64, Moment), Counts>,
}

impl Stock {
    /// Works only for the list that is shown. Returns whether anything new has arrived.
    pub fn refresh(
        &mut self,
        language: Language,
        view: View,
        reviewed: &[Proposal],
        cx: &mut Context,
    ) -> Result<bool> {
        if view == View::Missing || cx.is_importing() {
            return Ok(false);
        }
        self.arrivals += u64::from(self.find(language, view, reviewed, cx)?);
        let hits = if view == View::Names {
            self.names.get()
        } else {
            self.others.get()
        };
        let (hits, publishers) = (
            hits.cloned().unwrap_or_default(),
            self.publishers.get().cloned().unwrap_or_default(),
        );
        self.counts
            .derive((view, self.arrivals, moment(cx)), cx, move |snapshot, _| {
                let lexicon = snapshot.lexicons().get(language);
                let names = lexicon.names().iter().filter(|_| view == View::Names);
                let diseases: FxHashMap<_, _> =
                    names.map(|name| (&name.text, name.disease)).collect();
                let of_word = |(word, articles): (&Word, &Vec<_>)| {
                    (
                        word.clone(),
                        evaluate::count_hits(snapshot, articles, diseases.get(&word.text).copied()),
                    )
                };
                let of_source = |source: &Publisher| {
                    (
                        source.name.clone(),
                        evaluate::count_hits(snapshot, &source.articles, None),
                    )
                };
                Ok((
                    hits.iter().map(of_word).collect(),
                    publishers.iter().map(of_source).collect(),
                ))
            })
    }

    /// Finds the articles of each row. Returns whether anything new has arrived.
    fn find(
        &mut self,
        language: Language,
        view: View,
        reviewed: &[Proposal],
        cx: &mut Context,
    ) -> Result<bool> {
        let (revision, mut is_new) = (cx.project.revision(), false);
        match view {
            View::Names => {
                let key = (
                    revision.articles,
                    revision.detector,
                    cx.project.theta(language),
                );
                return self.names.derive(key, cx, move |snapshot, progress| {
                    evaluate::name_hits(snapshot, language, progress).map(Arc::new)
                });
            }
            View::Sources => {
                let key = (revision.articles, revision.detector);
                return self.publishers.derive(key, cx, move |snapshot, _| {
                    Ok(evaluate::publishers(snapshot, language).into())
                });
            }
            View::Proposed if cx.is_scored() => {
                let listed = reviewed.to_vec();
                is_new = self.proposals.derive(
                    (moment(cx), listed.clone()),
                    cx,
                    move |snapshot, progress| {
                        evaluate::proposals(snapshot, language, listed, progress)
                    },
                )?;
            }
            _ => {}
        }
        let entries = self.entries(&cx.project.lexicons().get(language), view);
        let words: Vec<Word> = entries
            .iter()
            .filter_map(|(entry, _)| word_of(entry))
            .collect();
        let key = (words.clone(), revision.articles);
        let has_hits = self.others.derive(key, cx, move |snapshot, progress| {
            evaluate::word_hits(snapshot, language, words, progress).map(Arc::new)
        })?;
        Ok(has_hits || is_new)
    }

    pub fn hits(&self, word: &Word) -> Option<&[ArticleIx]> {
        let mut all = self.names.get().into_iter().chain(self.others.get());
        all.find_map(|hits| hits.get(word)).map(Vec::as_slice)
    }

    pub fn publisher(&self, name: &str) -> Option<&Publisher> {
        self.publishers
            .get()?
            .iter()
            .find(|publisher| publisher.name == name)
    }

    pub fn is_waiting(&self, view: View) -> bool {
        match view {
            View::Proposed => self.proposals.get().is_none(),
            View::Sources => self.publishers.get().is_none(),
            _ => false,
        }
    }

    pub fn rows(&self, language: Language, view: View, filter: &str, cx: &Context) -> Vec<Row> {
        let filter = fold(filter.trim());
        let mut entries = self.entries(&cx.project.lexicons().get(language), view);
        entries.retain(|(_, cells)| {
            filter.is_empty() || cells.iter().any(|cell| fold(cell).contains(&filter))
        });
        let row = |(entry, cells)| {
            let counts = self.counts.get().and_then(|(words, sources)| match &entry {
                Entry::Source(name) => sources.get(name).copied(),
                _ => words.get(&word_of(&entry)?).copied(),
            });
            Row {
                entry,
                cells,
                counts,
            }
        };
        entries.into_iter().map(row).collect()
    }

    fn entries(&self, lexicon: &Lexicon, view: View) -> Vec<(Entry, [String; 3])> {
        let word = |slot, text: &str, meaning: &str, origin: &str| {
            (
                Entry::Word(slot, text.to_owned()),
                [text, meaning, origin].map(str::to_owned),
            )
        };
        match view {
            View::Names => {
                let names = lexicon.names().iter().map(|name| {
                    let origin = match name.origin {
                        Origin::Shipped => "",
                        Origin::International => "any language",
                        Origin::File => "your file",
                        Origin::Edit => "added here",
                    };
                    word(
                        Slot::Name(name.disease),
                        &name.text,
                        name.disease.name(),
                        origin,
                    )
                });
                names.collect()
            }
            View::Cues => {
                let stems = |cue| {
                    lexicon
                        .stems_of(cue)
                        .map(move |stem| word(Slot::Cue(cue), stem, cue.as_str(), ""))
                };
                Cue::ALL.into_iter().flat_map(stems).collect()
            }
            View::Exclusions => {
                let forms = lexicon.exclusions().iter();
                forms
                    .map(|form| word(Slot::Exclusion, form, "", ""))
                    .collect()
            }
            View::Places => {
                let row = |name: &PlaceName| {
                    let country = name.place.map_or("Blocked", |place| place.name());
                    word(Slot::Place(name.place), &name.text, country, "")
                };
                lexicon.places().iter().map(row).collect()
            }
            View::Missing => {
                let gap = |slot| {
                    let cells = match slot {
                        Slot::Name(disease) => [
                            disease.to_string(),
                            disease.international_names().join(", "),
                            String::new(),
                        ],
                        Slot::Cue(cue) => {
                            [format!("Cue words: {cue}"), String::new(), String::new()]
                        }
                        Slot::Exclusion | Slot::Place(_) => Default::default(),
                    };
                    (Entry::Gap(slot), cells)
                };
                lexicon.gaps().into_iter().map(gap).collect()
            }
            View::Proposed => {
                let proposal = |proposal: &Proposal| {
                    let disease = proposal.disease.map_or("?", |disease| disease.name());
                    let cells = [
                        proposal.name.clone(),
                        disease.to_owned(),
                        proposal.ground.to_string(),
                    ];
                    (Entry::Proposal(proposal.clone()), cells)
                };
                self.proposals
                    .get()
                    .into_iter()
                    .flatten()
                    .map(proposal)
                    .collect()
            }
            View::Sources => {
                let source = |publisher: &Publisher| {
                    let own = if publisher.is_own {
                        "your source table"
                    } else {
                        ""
                    };
                    let (country, clue) = (publisher.home)
                        .map_or(("none", own), |(at, clue)| (at.name(), clue.describe()));
                    (
                        Entry::Source(publisher.name.clone()),
                        [&publisher.name, country, clue].map(str::to_owned),
                    )
                };
                self.publishers
                    .get()
                    .into_iter()
                    .flat_map(|all| all.iter())
                    .map(source)
                    .collect()
            }
        }
    }
}
