//! Applying the log to freshly computed events: merges and splits in the order in which they were
//! decided, and then ids, states and assessments.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{Datelike, NaiveDate};
use rustc_hash::{FxHashMap, FxHashSet};

use super::anchor::{Anchor, TopicKey, key};
use super::changes::Figures;
use super::decisions::{Assessment, Id, MergedInto, Standing};
use super::{Cut, State};
use crate::events::{Outbreak, Period, Report};
use crate::store::{Fact, LatestEntries};
use crate::text::{fold, is_word_char};

/// A stretch of one topic in which anchors lead to an event.
#[derive(Clone)]
struct Claim {
    /// The event's place in the list.
    event: usize,
    part: String,
    /// The days of its first and last report.
    days: Option<(NaiveDate, NaiveDate)>,
    has_undated: bool,
    /// A split by date has bounded it: from the first day, and before the second.
    bounds: (NaiveDate, NaiveDate),
}

struct Arrangement {
    /// An event that was merged into another leaves a gap. Each has the part that its anchors name.
    events: Vec<Option<(Outbreak, String)>>,
    claims: FxHashMap<TopicKey, Vec<Claim>>,
    silence: u32,
    period: Option<Period>,
}

pub(in crate::events) fn arrange(
    outbreaks: Vec<Outbreak>,
    log: &LatestEntries,
    silence: u32,
    period: Option<Period>,
) -> Vec<Outbreak> {
    let mut all = Arrangement {
        events: Vec::new(),
        claims: FxHashMap::default(),
        silence,
        period,
    };
    outbreaks.into_iter().for_each(|outbreak| all.add(outbreak));
    let merges = log
        .timed_facts::<MergedInto>()
        .map(|(on, at, into)| (at, (on, Err(into))));
    let splits = log
        .timed_facts::<Cut>()
        .map(|(on, at, cut)| (at, (on, Ok(cut))));
    for (on, step) in BTreeMap::from_iter(merges.chain(splits)).into_values() {
        match (all.find(on), step) {
            (Some(event), Ok(cut)) => all.split(event, &cut),
            (Some(event), Err(MergedInto(into))) => all.merge(event, &into),
            (None, _) => {}
        }
    }
    all.name(log);
    all.decide(log);
    let mut outbreaks = Vec::from_iter(all.events.into_iter().flatten().map(|it| it.0));
    outbreaks.sort_by(|a, b| a.order().cmp(&b.order()));
    outbreaks
}

impl Arrangement {
    fn add(&mut self, outbreak: Outbreak) {
        let mut topics = FxHashMap::<_, Vec<Option<NaiveDate>>>::default();
        outbreak.reports.iter().for_each(|it| {
            topics
                .entry((&it.disease, &it.place, it.is_animal))
                .or_default()
                .push(it.date)
        });
        for ((disease, place, is_animal), dates) in topics {
            let dated = || dates.iter().flatten().copied();
            self.claims
                .entry(key(&(disease.clone(), place.clone(), is_animal)))
                .or_default()
                .push(Claim {
                    event: self.events.len(),
                    part: String::new(),
                    days: dated().min().zip(dated().max()),
                    has_undated: dates.contains(&None),
                    bounds: (NaiveDate::MIN, NaiveDate::MAX),
                });
        }
        self.events.push(Some((outbreak, String::new())));
    }

    /// The event that covers the anchor in `subject`: the nearest that a report of that day would join.
    fn find(&self, subject: &str) -> Option<usize> {
        let anchor = Anchor::of(subject)?;
        let distance = |claim: &Claim| match (anchor.day, claim.days) {
            _ if claim.part != anchor.part => None,
            (None, _) => (claim.has_undated && claim.bounds.0 == NaiveDate::MIN).then_some(0),
            (Some(day), Some((first, last))) if (claim.bounds.0..claim.bounds.1).contains(&day) => {
                Some((first - day).max(day - last).num_days().max(0))
                    .filter(|&it| it <= self.silence.into())
            }
            _ => None,
        };
        let near = self
            .claims
            .get(&anchor.topic)?
            .iter()
            .filter_map(|it| Some((distance(it)?, it.event)));
        near.min().map(|(_, event)| event)
    }

    fn merge(&mut self, event: usize, into: &str) {
        let Some(into) = self.find(into).filter(|&into| into != event) else {
            return;
        };
        if let (Some((from, _)), Some((kept, _))) =
            (self.events[event].take(), &mut self.events[into])
        {
            *kept = Outbreak::new(
                kept.topic(),
                [&kept.reports[..], &from.reports].concat(),
                self.silence,
                self.period,
            );
        }
        let moved = self
            .claims
            .values_mut()
            .flatten()
            .filter(|it| it.event == event);
        moved.for_each(|claim| claim.event = into);
    }

    fn split(&mut self, event: usize, cut: &Cut) {
        let new = self.events.len();
        let Some((outbreak, part)) = &mut self.events[event] else {
            return;
        };
        let (taken, left): (Vec<Report>, Vec<_>) = outbreak
            .reports
            .iter()
            .cloned()
            .partition(|it| cut.takes(it));
        if taken.is_empty() || left.is_empty() {
            return;
        }
        // A side that has no report on the event's topic goes back to its own, as before a merge.
        let side = |reports: Vec<Report>| {
            let own = reports
                .iter()
                .map(Report::topic)
                .find(|it| *it == outbreak.topic());
            Outbreak::new(
                own.unwrap_or_else(|| reports[0].topic()),
                reports,
                self.silence,
                self.period,
            )
        };
        let (taken, left) = (side(taken), side(left));
        let part = if let Cut::Around(_) = cut {
            cut.name()
        } else {
            part.clone()
        };
        *outbreak = left;
        for claims in self.claims.values_mut() {
            let mut added = Vec::new();
            for claim in claims.iter_mut().filter(|it| it.event == event) {
                let mut copy = Claim {
                    event: new,
                    ..claim.clone()
                };
                match *cut {
                    Cut::From(day) => {
                        (copy.bounds.0, claim.bounds.1) =
                            (day.max(claim.bounds.0), day.min(claim.bounds.1))
                    }
                    Cut::Around(_) => copy.part.clone_from(&part),
                }
                added.push(copy);
            }
            claims.append(&mut added);
        }
        self.events.push(Some((taken, part)));
    }

    /// The facts of a kind that each event has, the oldest first.
    fn facts<F: Fact>(&self, log: &LatestEntries) -> Vec<Vec<(Anchor, F)>> {
        let mut found = Vec::from_iter(self.events.iter().map(|_| Vec::new()));
        let timed = BTreeMap::from_iter(log.timed_facts().map(|(on, at, fact)| ((at.0, on), fact)));
        for ((_, on), fact) in timed {
            if let Some((event, anchor)) = self.find(on).zip(Anchor::of(on)) {
                found[event].push((anchor, fact));
            }
        }
        found
    }

    /// An event keeps the oldest id that the log has for its own topic. Any other is named after its
    /// topic and the year in which it began, so it has the same id when later articles are left out.
    fn name(&mut self, log: &LatestEntries) {
        let pins = self.facts::<Id>(log);
        let reserved = FxHashSet::from_iter(log.facts::<Id>().map(|(_, id)| id.0));
        let mut events = Vec::from_iter(
            (self.events.iter_mut().zip(pins))
                .filter_map(|(event, pins)| Some((event.as_mut()?, pins))),
        );
        let first_come = |it: &Outbreak| {
            (
                it.first.is_none(),
                it.first,
                it.reports.iter().map(|it| it.article).min(),
            )
        };
        events.sort_by_cached_key(|((outbreak, _), _)| first_come(outbreak));
        let mut used = FxHashSet::default();
        for ((outbreak, part), mut pins) in events {
            let topic = key(&outbreak.topic());
            pins.sort_by_key(|(anchor, _)| anchor.topic != topic || anchor.part != *part);
            let (anchors, ids): (Vec<_>, Vec<_>) =
                pins.into_iter().map(|(anchor, id)| (anchor, id.0)).unzip();
            // Two copies of a workspace may have given one id to two events.
            let mut ids =
                Vec::from_iter(ids.into_iter().filter(|id| used.insert(id.clone()))).into_iter();
            let pinned = ids.next();
            let year = outbreak.first.map(|day| day.year());
            let own = outbreak
                .reports
                .iter()
                .find(|it| it.topic() == outbreak.topic());
            let fresh = Anchor {
                day: own.and_then(|it| it.date),
                part: part.clone(),
                topic,
            };
            let tracking = &mut outbreak.tracking;
            (tracking.is_pinned, tracking.earlier_ids) = (pinned.is_some(), ids.collect());
            tracking.id = pinned.unwrap_or_else(|| {
                let stem = stem(&fresh, year);
                let numbered = (1..).map(|nth| {
                    if nth == 1 {
                        stem.clone()
                    } else {
                        format!("{stem}-{nth}")
                    }
                });
                let mut free =
                    numbered.filter(|id| !reserved.contains(id) && used.insert(id.clone()));
                free.next().unwrap_or_default()
            });
            tracking.anchors = if anchors.is_empty() {
                vec![fresh]
            } else {
                anchors
            };
        }
    }

    fn decide(&mut self, log: &LatestEntries) {
        let facts = self
            .facts::<Standing>(log)
            .into_iter()
            .zip(self.facts::<Assessment>(log));
        for (event, (standings, assessments)) in self.events.iter_mut().zip(facts) {
            let Some((outbreak, _)) = event else {
                continue;
            };
            let figures = Figures::of(outbreak);
            let tracking = &mut outbreak.tracking;
            // Dismissing a double before merging it says nothing of the event that takes it in.
            let counts = |(anchor, it): &&(Anchor, Standing)| {
                *anchor == tracking.anchors[0] || !it.state.is_put_aside()
            };
            if let Some((
                _,
                Standing {
                    state,
                    figures: then,
                },
            )) = standings.iter().rfind(counts)
            {
                tracking.has_returned =
                    state.is_put_aside() && figures.differ_materially_from(then);
                tracking.state = if tracking.has_returned {
                    State::Open
                } else {
                    *state
                };
            }
            let mut seen = BTreeSet::new();
            let texts = assessments
                .into_iter()
                .map(|(_, it)| it.0)
                .filter(|it| seen.insert(it.clone()));
            tracking.assessment = texts.reduce(|earlier, later| format!("{earlier}\n{later}"));
            tracking.figures = figures;
        }
    }
}

/// As in `ebola-cd-2018` or `avian-influenza-vn-animal-2024`.
fn stem(
    Anchor {
        topic: [disease, place, host],
        part,
        ..
    }: &Anchor,
    year: Option<i32>,
) -> String {
    let disease = if disease.is_empty() {
        "unnamed"
    } else {
        disease
    };
    let host = if host == "human" { "" } else { host };
    let whole = fold(&format!(
        "{disease} {place} {host} {part} {}",
        year.map(|it| it.to_string()).unwrap_or_default()
    ));
    Vec::from_iter(
        whole
            .split(|c| !is_word_char(c))
            .filter(|it| !it.is_empty()),
    )
    .join("-")
}
