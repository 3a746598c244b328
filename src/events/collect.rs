//! Collecting a project's events from its labels and the detector's answers.

use std::collections::BTreeSet;
use std::sync::Arc;

use chrono::{Local, NaiveDate};
use rustc_hash::FxHashMap;

use super::{
    Outbreak, Period, Publisher, Report, SILENCE, Subject, UniqueEvents, by_unique_event, group,
};
use crate::corpus::{Event, Groups, Sketch};
use crate::lexicon::{Disease, Place};
use crate::measure::Gold;
use crate::project::{ArticleIx, Delta, Snapshot, Unblinded};

/// How articles become events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grouping {
    /// So many days without a report end an event.
    pub silence: u32,
    /// It leaves out later articles, to show what could be known on this day.
    pub as_of: Option<NaiveDate>,
    pub uses_labels: bool,
    /// It leaves out the articles that the annotator has not labelled.
    pub blind: bool,
}

impl Default for Grouping {
    fn default() -> Self {
        Self {
            silence: SILENCE,
            as_of: None,
            uses_labels: true,
            blind: false,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Outbreaks {
    pub outbreaks: Vec<Arc<Outbreak>>,
    /// It is `None` if no article has a date.
    pub period: Option<Period>,
}

impl Outbreaks {
    /// The day that "new", "rising" and "30 days ago" count back from.
    pub fn now(&self) -> NaiveDate {
        self.period.map_or_else(today, |period| period.last)
    }
}

fn today() -> NaiveDate {
    Local::now().date_naive()
}

/// The events by their disease and place, so that a label regroups only those of its own article.
#[derive(Clone)]
pub struct EventIndex {
    grouping: Grouping,
    /// The state that it is up to date with.
    snapshot: Snapshot,
    topics: FxHashMap<Topic, Vec<Arc<Outbreak>>>,
    period: Option<Period>,
}

type Topic = (Subject<Disease>, Subject<Place>);

impl EventIndex {
    /// The events at the present θ.
    pub fn of(snapshot: &Snapshot, grouping: Grouping) -> Self {
        let known = snapshot.all().filter(|&ix| grouping.knows(snapshot, ix));
        let dates: Vec<NaiveDate> = known.filter_map(|ix| snapshot.article(ix).date()).collect();
        let period = Period::of(dates.into_iter(), today()).map(|period| Period {
            last: grouping.as_of.unwrap_or(period.last),
            ..period
        });
        let mut index = Self {
            grouping,
            snapshot: snapshot.clone(),
            topics: FxHashMap::default(),
            period,
        };
        index.add(grouping.reports(snapshot, snapshot.all()));
        index
    }

    /// The same as [`Self::of`]. Where only a few labels or scores have changed, it does little work.
    pub fn updated(mut self, snapshot: &Snapshot, grouping: Grouping) -> Self {
        let delta = Delta::between(&self.snapshot, snapshot);
        let holds = grouping == self.grouping
            && delta.has_same_thresholds()
            && snapshot.groups().len() == snapshot.len();
        let Some(changed) = delta.changed().filter(|_| holds) else {
            return Self::of(snapshot, grouping);
        };
        // An article that comes or goes can join or part the stories of its near-duplicates.
        let leaders: BTreeSet<usize> = changed
            .iter()
            .map(|ix| snapshot.groups().leader(ix.index()))
            .collect();
        let members = |leader| snapshot.groups().copies(leader).chain([leader]);
        let changed: BTreeSet<usize> = leaders.into_iter().flat_map(members).collect();
        let [before, mut reports] = [&delta.before, snapshot]
            .map(|state| grouping.reports(state, changed.iter().copied().map(ArticleIx::new)));
        let topic = |report: &Report| (report.disease.clone(), report.place.clone());
        for topic in Vec::from_iter(before.iter().chain(&reports).map(topic)) {
            for outbreak in self.topics.remove(&topic).unwrap_or_default() {
                reports.extend(
                    outbreak
                        .reports
                        .iter()
                        .filter(|report| !changed.contains(&report.article))
                        .cloned(),
                );
            }
        }
        self.add(reports);
        Self {
            snapshot: delta.after,
            ..self
        }
    }

    pub fn outbreaks(&self) -> Outbreaks {
        let mut outbreaks: Vec<_> = self.topics.values().flatten().cloned().collect();
        outbreaks.sort_by(|a, b| a.identity().cmp(&b.identity()));
        Outbreaks {
            outbreaks,
            period: self.period,
        }
    }

    fn add(&mut self, reports: Vec<Report>) {
        for outbreak in group(reports, self.grouping.silence, self.period) {
            let topic = (outbreak.disease.clone(), outbreak.place.clone());
            self.topics
                .entry(topic)
                .or_default()
                .push(Arc::new(outbreak));
        }
    }
}

impl Grouping {
    fn knows(self, snapshot: &Snapshot, ix: ArticleIx) -> bool {
        self.as_of
            .is_none_or(|day| snapshot.article(ix).date() <= Some(day))
    }

    /// The reports of these articles, with their stories and publishers.
    fn reports(
        self,
        snapshot: &Snapshot,
        articles: impl Iterator<Item = ArticleIx>,
    ) -> Vec<Report> {
        let is_shown = |&ix: &ArticleIx| {
            self.knows(snapshot, ix) && (!self.blind || snapshot.own_label(ix).is_some())
        };
        let mut reports = reports(snapshot, articles.filter(is_shown), self.uses_labels);
        let article = |report: &Report| snapshot.article(ArticleIx::new(report.article));
        let sketches: Vec<Sketch> = reports
            .iter()
            .map(|report| article(report).sketch)
            .collect();
        let stories = Groups::of(&sketches);
        for nth in 0..reports.len() {
            reports[nth].story = reports[stories.leader(nth)].article;
            reports[nth].publisher = article(&reports[nth]).publisher().map(Publisher::named);
        }
        reports
    }
}

/// Recall by unique event. Only what the labels say makes an event, so that the detector
/// has no hand in what it is measured against.
pub fn unique_events(snapshot: &Snapshot) -> UniqueEvents {
    let mut reports = Vec::new();
    for ix in snapshot.labelled() {
        let named = snapshot
            .gold(ix)
            .events()
            .iter()
            .filter(|e| e.disease.is_some());
        reports.extend(named.map(|event| Report {
            disease: Subject::of(event.disease.as_ref(), None),
            place: Subject::of(event.place.as_ref(), None),
            ..report(snapshot, ix, Some(event))
        }));
    }
    by_unique_event(reports)
}

/// A verdict outweighs the detector; "unsure" and a tie leave it the last word.
fn reports(
    snapshot: &Snapshot,
    articles: impl Iterator<Item = ArticleIx>,
    uses_labels: bool,
) -> Vec<Report> {
    let mut reports = Vec::new();
    for ix in articles {
        match Some(snapshot.gold(ix)).filter(|_| uses_labels) {
            Some(Gold::Irrelevant) => {}
            Some(Gold::Relevant(events)) if events.is_empty() => {
                reports.push(report(snapshot, ix, Some(&Event::default())));
            }
            Some(Gold::Relevant(events)) => {
                reports.extend(events.iter().map(|event| report(snapshot, ix, Some(event))));
            }
            _ => reports.extend(snapshot.is_flagged(ix).then(|| report(snapshot, ix, None))),
        }
    }
    reports
}

/// The detector fills in what the label leaves out.
fn report(snapshot: &Snapshot, ix: ArticleIx, labelled: Option<&Event>) -> Report {
    let (article, score) = (snapshot.article(ix), snapshot.score(ix));
    let disease = labelled.and_then(|event| event.disease.as_ref());
    let place = labelled.and_then(|event| event.place.as_ref());
    Report {
        article: ix.index(),
        disease: Subject::of(disease, score.and_then(|score| score.disease)),
        place: Subject::of(place, score.and_then(|score| Some(score.location?.place))),
        language: article.language(),
        date: article.date(),
        story: ix.index(),
        publisher: None,
        confirmed: labelled.is_some(),
        flagged: snapshot.is_flagged(ix),
        cases: labelled.and_then(|event| event.cases),
    }
}
