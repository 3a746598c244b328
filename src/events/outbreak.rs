//! Reports grouped into events: one disease in one place, until a long silence.
//!
//! A label's [`Event`](crate::corpus::Event) is one article's claim. The event that many articles
//! speak of is an [`Outbreak`] here.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::NaiveDate;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tracking::Tracking;
use super::trend::{self, Status};
use super::{Curves, Measure, Reason, Report, Subject, Topic};
use crate::corpus::{Language, Locality};
use crate::lexicon::{Disease, Place};

/// Days without a report after which the next begins a new event. The paper's three months.
pub const SILENCE: u32 = 90;

/// The days that a corpus covers. Its last day is "now" for what is new or rising.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub first: NaiveDate,
    pub last: NaiveDate,
}

impl Period {
    /// Leaves out dates after `today`, so that one wrong date does not make all else old news.
    pub fn of(dates: impl Iterator<Item = NaiveDate> + Clone, today: NaiveDate) -> Option<Self> {
        let past = dates.clone().filter(|&date| date <= today).max();
        Some(Self {
            last: past.or_else(|| dates.clone().max())?,
            first: dates.min()?,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outbreak {
    pub disease: Subject<Disease>,
    pub place: Subject<Place>,
    pub is_animal: bool,
    /// Earliest first; those without a date last.
    pub reports: Arc<[Report]>,
    pub first: Option<NaiveDate>,
    pub last: Option<NaiveDate>,
    /// Publishers that were first with some story. Copies add none.
    pub sources: usize,
    /// Reports that a person labelled relevant.
    pub confirmed: usize,
    pub curves: Arc<Curves>,
    /// The latest figure on its curve. Counts are running totals, so they are never added up.
    pub cases: Option<u64>,
    pub deaths: Option<u64>,
    /// Neither count is the detector's alone.
    pub counts_checked: bool,
    pub status: Status,
    /// EARS C2 for the last week, where there are enough weeks before it.
    pub c2: Option<f64>,
    /// These two are empty until [`EventIndex::outbreaks`](super::EventIndex::outbreaks) fills them in.
    pub tracking: Tracking,
    /// Why it deserves attention, the weightiest first.
    pub reasons: Vec<Reason>,
}

/// How the first report stands to the first in English.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    Days(i64),
    NotInEnglish,
    Undated,
}

pub fn group(reports: Vec<Report>, silence: u32, period: Option<Period>) -> Vec<Outbreak> {
    let mut topics = FxHashMap::<_, Vec<Report>>::default();
    for report in reports {
        topics.entry(report.topic()).or_default().push(report);
    }
    let runs = topics
        .into_values()
        .flat_map(|reports| split(reports, silence));
    let mut outbreaks: Vec<_> = runs
        .map(|run| Outbreak::new(run[0].topic(), run, silence, period))
        .collect();
    outbreaks.sort_by(|a, b| a.order().cmp(&b.order()));
    outbreaks
}

/// Reports without a date join the only event of their kind, or else stand apart.
fn split(mut reports: Vec<Report>, silence: u32) -> Vec<Vec<Report>> {
    reports.sort_by_key(|report| (report.date.is_none(), report.date, report.article));
    let mut runs: Vec<Vec<Report>> = Vec::new();
    for report in reports {
        let is_only = runs.len() == 1;
        let goes_on = |run: &&mut Vec<Report>| match (run[run.len() - 1].date, report.date) {
            (Some(last), Some(date)) => (date - last).num_days() <= silence.into(),
            (last, _) => is_only || last.is_none(),
        };
        match runs.last_mut().filter(goes_on) {
            // A label may name one event twice.
            Some(run) => match run.last_mut().filter(|last| last.article == report.article) {
                Some(same) if report.details.cases > same.details.cases => *same = report,
                Some(_) => {}
                None => run.push(report),
            },
            None => runs.push(vec![report]),
        }
    }
    runs
}

/// The first report of each story.
fn originals(reports: &[Report]) -> impl Iterator<Item = &Report> {
    let mut seen = FxHashSet::default();
    reports.iter().filter(move |one| seen.insert(one.story))
}

impl Outbreak {
    /// An article that gives several of the `reports` counts once, with the one on `topic` if it has one.
    pub(super) fn new(
        topic: Topic,
        mut reports: Vec<Report>,
        silence: u32,
        period: Option<Period>,
    ) -> Self {
        let (disease, place, is_animal) = topic;
        reports.sort_by_key(|it| {
            (
                it.date.is_none(),
                it.date,
                it.article,
                it.place != place,
                it.disease != disease,
            )
        });
        reports.dedup_by_key(|report| report.article);
        let originals: Vec<&Report> = originals(&reports).collect();
        // Stories whose publisher is not known may all have one source.
        let sources = originals.iter().map(|report| report.publisher);
        // The counts of another country, or of animals, belong on no curve of this one.
        let own = reports.iter().filter(|it| {
            it.is_animal == is_animal && (it.place == place || it.place == Subject::Unknown)
        });
        let curves = Curves::of(&Vec::from_iter(own));
        let [cases, deaths] = Measure::ALL.map(|measure| curves.latest(measure).copied());
        let days = originals.iter().filter_map(|report| report.date);
        let c2 = period.and_then(|period| trend::c2(days, period));
        let first = reports[0].date;
        let last = reports.iter().rev().find_map(|report| report.date);
        Self {
            disease,
            place,
            is_animal,
            sources: sources.collect::<FxHashSet<_>>().len(),
            confirmed: reports.iter().filter(|report| report.confirmed).count(),
            cases: cases.map(|it| it.value),
            deaths: deaths.map(|it| it.value),
            counts_checked: cases.iter().chain(&deaths).all(|it| it.is_checked),
            status: Status::of(first.zip(last), c2, silence, period),
            first,
            last,
            c2,
            curves: curves.into(),
            reports: reports.into(),
            tracking: Tracking::default(),
            reasons: Vec::new(),
        }
    }

    pub fn topic(&self) -> Topic {
        (self.disease.clone(), self.place.clone(), self.is_animal)
    }

    /// An order in which no two events tie.
    pub(super) fn order(&self) -> impl Ord + use<'_> {
        (
            self.disease.name(),
            self.place.name(),
            self.is_animal,
            self.first,
            self.reports[0].article,
        )
    }

    /// The provinces and towns of all its reports, those that more of them name first.
    pub fn localities(&self) -> Vec<&Locality> {
        let mut counts: FxHashMap<&str, (usize, &Locality)> = FxHashMap::default();
        for locality in self.reports.iter().flat_map(|it| &it.details.localities) {
            counts.entry(&locality.name).or_insert((0, locality)).0 += 1;
        }
        let mut counts: Vec<_> = counts.into_values().collect();
        counts.sort_by_key(|(count, locality)| (std::cmp::Reverse(*count), &locality.name));
        counts.into_iter().map(|(_, locality)| locality).collect()
    }

    /// Each language with its number of reports, in the order in which they took up the event.
    pub fn languages(&self) -> Vec<(Language, usize)> {
        let mut counts = BTreeMap::new();
        for (nth, report) in self.reports.iter().enumerate() {
            counts.entry(report.language).or_insert((nth, 0)).1 += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, (first, _))| first);
        let plain = counts.into_iter().map(|(language, (_, n))| (language, n));
        plain.collect()
    }

    /// The languages of the first day. Dates have no hours, so several may tie.
    pub fn first_languages(&self) -> Vec<Language> {
        let is_first = |report: &&Report| report.date.is_some() && report.date == self.first;
        let first_day = self.reports.iter().take_while(is_first);
        let mut languages: Vec<Language> = first_day.map(|report| report.language).collect();
        languages.sort();
        languages.dedup();
        languages
    }

    pub fn lead(&self) -> Lead {
        let mut reports = self.reports.iter();
        match reports.find(|report| report.language == Language::ENGLISH) {
            _ if self.first.is_none() => Lead::Undated,
            None => Lead::NotInEnglish,
            Some(english) => (english.date.zip(self.first)).map_or(Lead::Undated, |(at, first)| {
                Lead::Days((at - first).num_days())
            }),
        }
    }
}

impl Lead {
    pub fn days(self) -> Option<i64> {
        match self {
            Self::Days(days) => Some(days),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Publisher;
    use super::*;

    fn articles(reports: Vec<Report>) -> Vec<Vec<usize>> {
        let articles = |outbreak: &Outbreak| outbreak.reports.iter().map(|r| r.article).collect();
        group(reports, SILENCE, None).iter().map(articles).collect()
    }

    fn undated(article: usize) -> Report {
        Report {
            date: None,
            ..Report::on(article, 0)
        }
    }

    #[test]
    fn only_a_long_silence_ends_an_event() {
        let reports = vec![Report::on(0, 181), Report::on(1, 90), Report::on(2, 0)];
        assert_eq!(articles(reports), [vec![2, 1], vec![0]]);
    }

    #[test]
    fn undated_reports_join_only_an_event_that_has_no_rival() {
        let mut reports = vec![undated(0), undated(1), Report::on(2, 0)];
        assert_eq!(articles(reports.clone()), [[2, 0, 1]]);
        reports.push(Report::on(3, 200));
        assert_eq!(articles(reports), [vec![0, 1], vec![2], vec![3]]);
    }

    #[test]
    fn copies_and_second_stories_add_no_source() {
        let by = |article, story, site| Report {
            story,
            publisher: Some(Publisher::named(site)),
            ..Report::on(article, article as u64)
        };
        let reports = vec![
            by(0, 0, "a.example.co.uk"),
            by(1, 0, "copier.org"),
            by(2, 2, "b.Example.co.uk"),
            by(3, 3, "other.co.uk"),
        ];
        assert_eq!(group(reports, SILENCE, None)[0].sources, 2);
    }

    #[test]
    fn the_lead_runs_from_the_first_report_to_the_first_in_english() {
        let french = Report {
            language: Language::parse("fr").unwrap(),
            ..Report::on(0, 3)
        };
        let alone = &group(vec![french.clone()], SILENCE, None)[0];
        assert_eq!(alone.lead(), Lead::NotInEnglish);
        let reports = vec![Report::on(1, 20), Report::on(2, 8), french];
        let lead = group(reports, SILENCE, None)[0].describe_lead();
        assert_eq!(lead, "First in French, 5 days before English");
    }
}
