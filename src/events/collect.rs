//! Collecting a project's events from its labels and the detector's answers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chrono::{Local, NaiveDate};
use rustc_hash::FxHashMap;

use super::{
    Outbreak, Period, Publisher, Report, SILENCE, Subject, Topic, UniqueEvents, attention,
    by_unique_event, group, tracking, wider,
};
use crate::corpus::{Details, Event, Groups, Sketch};
use crate::detect::Score;
use crate::detect::explain::is_found;
use crate::lexicon::{Disease, Host};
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
    pub silence: u32,
}

impl Outbreaks {
    /// The event with this id, which may be that of an event that was merged into it.
    pub fn find(&self, id: &str) -> Option<&Arc<Outbreak>> {
        let has_id =
            |it: &&Arc<Outbreak>| it.tracking.ids().any(|own| own.eq_ignore_ascii_case(id));
        self.outbreaks.iter().find(has_id)
    }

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
        for topic in Vec::from_iter(before.iter().chain(&reports).map(Report::topic)) {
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

    /// The events as people see them: with wider reports joined, and with their decisions applied.
    pub fn outbreaks(&self) -> Outbreaks {
        let (silence, period) = (self.grouping.silence, self.period);
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for ((_, place, _), outbreaks) in &self.topics {
            places
                .entry(place)
                .or_default()
                .extend(outbreaks.iter().cloned());
        }
        let joined = places
            .into_values()
            .flat_map(|all| wider::join(all, silence, period));
        let mut outbreaks = Vec::from_iter(joined.map(Arc::unwrap_or_clone));
        outbreaks.sort_by(|a, b| a.order().cmp(&b.order()));
        let mut outbreaks = tracking::arrange(outbreaks, self.snapshot.log(), silence, period);
        attention::give_reasons(&mut outbreaks, period);
        Outbreaks {
            outbreaks: outbreaks.into_iter().map(Arc::new).collect(),
            period,
            silence,
        }
    }

    fn add(&mut self, reports: Vec<Report>) {
        for outbreak in group(reports, self.grouping.silence, self.period) {
            self.topics
                .entry(outbreak.topic())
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
/// has no hand in what it is measured against. It must find the disease in that very place.
pub fn unique_events(snapshot: &Snapshot) -> UniqueEvents {
    let mut reports = Vec::new();
    for ix in snapshot.labelled().filter(|&ix| !snapshot.is_test(ix)) {
        let score = snapshot.score(ix).filter(|_| snapshot.is_flagged(ix));
        let found = score.map_or(Vec::new(), Score::events);
        let named = snapshot.gold(ix).events().iter();
        reports.extend(named.filter(|it| it.disease.is_some()).map(|event| Report {
            // The paper does not tell hosts apart.
            is_animal: false,
            flagged: found.iter().any(|found| is_found(event, found)),
            ..report(snapshot, ix, event.clone(), true)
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
        let detected = || {
            let events = snapshot.score(ix).map_or(Vec::new(), Score::events);
            Some(events)
                .filter(|it| !it.is_empty())
                .unwrap_or(vec![Event::default()])
        };
        let (events, confirmed) = match Some(snapshot.gold(ix)).filter(|_| uses_labels) {
            Some(Gold::Irrelevant) => continue,
            Some(Gold::Relevant(events)) if events.is_empty() => (detected(), true),
            Some(Gold::Relevant(events)) => (completed(events, &detected()), true),
            _ if snapshot.is_flagged(ix) => (detected(), false),
            _ => continue,
        };
        reports.extend(
            events
                .into_iter()
                .map(|it| report(snapshot, ix, it, confirmed)),
        );
    }
    reports
}

/// The detector fills in a disease, a place or a host that the label leaves out.
fn completed(labelled: &[Event], detected: &[Event]) -> Vec<Event> {
    let complete = |event: &Event| Event {
        disease: event.disease.clone().or(detected[0].disease.clone()),
        place: event.place.clone().or(detected[0].place.clone()),
        details: Details {
            host: (event.details.host.clone()).or_else(|| {
                detected
                    .iter()
                    .find(|it| is_found(event, it))?
                    .details
                    .host
                    .clone()
            }),
            ..event.details.clone()
        },
    };
    labelled.iter().map(complete).collect()
}

fn report(snapshot: &Snapshot, ix: ArticleIx, mut event: Event, confirmed: bool) -> Report {
    let article = snapshot.article(ix);
    let labels = snapshot
        .labels(ix)
        .iter()
        .filter(|it| confirmed && !it.note.is_empty());
    let notes = Vec::from_iter(labels.map(|label| label.note.as_str())).join("; ");
    event.details.spans = Vec::new();
    let disease = Subject::<Disease>::of(event.disease.as_ref());
    let is_animal = match &event.details.host {
        Some(host) => Host::named(host) != Some(Host::Human),
        None => disease
            .known()
            .is_some_and(|it| it.hosts()[0] != Host::Human),
    };
    Report {
        article: ix.index(),
        disease,
        is_animal,
        place: Subject::of(event.place.as_ref()),
        language: article.language(),
        date: article.date(),
        story: ix.index(),
        publisher: None,
        flagged: snapshot.is_flagged(ix),
        details: Arc::new(event.details),
        details_checked: confirmed && !snapshot.gold(ix).events().is_empty(),
        note: (!notes.is_empty()).then(|| notes.into()),
        confirmed,
    }
}
