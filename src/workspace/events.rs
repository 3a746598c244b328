//! A study's events. What takes time is handed out as work that a job can do.

use std::sync::Arc;

use chrono::{Local, NaiveDate};

use super::{ArticleIx, Study};
use crate::corpus::{Event, Groups, Sketch};
use crate::events::{self, Outbreak, Period, Publisher, Report, Subject, UniqueEvents};
use crate::measure::Gold;

/// How articles become events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grouping {
    /// Days without a report that end an event.
    pub silence: u32,
    /// Leaves out later articles, to show what could be known on this day.
    pub as_of: Option<NaiveDate>,
    pub uses_labels: bool,
    /// Leaves out the articles that the annotator has not labelled.
    pub blind: bool,
}

impl Default for Grouping {
    fn default() -> Self {
        Self {
            silence: events::SILENCE,
            as_of: None,
            uses_labels: true,
            blind: false,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub outbreaks: Vec<Arc<Outbreak>>,
    /// None if no article has a date.
    pub period: Option<Period>,
}

impl Survey {
    /// The day that "new", "rising" and "30 days ago" count back from.
    pub fn now(&self) -> NaiveDate {
        self.period.map_or_else(today, |period| period.last)
    }
}

fn today() -> NaiveDate {
    Local::now().date_naive()
}

impl Study {
    /// The work of finding the events at the present θ.
    pub fn survey(&self, grouping: Grouping) -> impl FnOnce() -> Survey + Send + use<> {
        let date = |ix| self.article(ix).about.date;
        let is_known = |&ix: &ArticleIx| grouping.as_of.is_none_or(|day| date(ix) <= Some(day));
        let dates: Vec<NaiveDate> = self.all().filter(is_known).filter_map(date).collect();
        let is_shown = |&ix: &ArticleIx| !grouping.blind || self.own_label(ix).is_some();
        let shown = self.all().filter(is_known).filter(is_shown);
        let mut reports = self.reports(shown, grouping.uses_labels);
        let articles = self.documents(reports.iter().map(|one| ArticleIx::new(one.article)));
        move || {
            let articles = articles.rest.as_slice();
            let sketches: Vec<Sketch> = articles.iter().map(|(_, one)| one.sketch).collect();
            let stories = Groups::of(&sketches);
            for (nth, (report, (_, article))) in reports.iter_mut().zip(articles).enumerate() {
                report.story = articles[stories.leader(nth)].0.index();
                report.publisher = article.publisher().map(Publisher::named);
            }
            let period = Period::of(dates.into_iter(), today()).map(|period| Period {
                last: grouping.as_of.unwrap_or(period.last),
                ..period
            });
            let outbreaks = events::group(reports, grouping.silence, period);
            let outbreaks = outbreaks.into_iter().map(Arc::new).collect();
            Survey { outbreaks, period }
        }
    }

    /// Recall by unique event. Only what the labels say makes an event, so that the detector
    /// has no hand in what it is measured against.
    pub fn unique_events(&self) -> UniqueEvents {
        let mut reports = Vec::new();
        for ix in self.all() {
            let named = self
                .gold(ix)
                .events()
                .iter()
                .filter(|e| e.disease.is_some());
            reports.extend(named.map(|event| Report {
                disease: Subject::of(event.disease.as_ref(), None),
                place: Subject::of(event.place.as_ref(), None),
                ..self.report(ix, Some(event))
            }));
        }
        events::by_unique_event(reports)
    }

    /// A verdict outweighs the detector; "unsure" and a tie leave it the last word.
    fn reports(&self, articles: impl Iterator<Item = ArticleIx>, uses_labels: bool) -> Vec<Report> {
        let mut reports = Vec::new();
        for ix in articles {
            match Some(self.gold(ix)).filter(|_| uses_labels) {
                Some(Gold::Irrelevant) => {}
                Some(Gold::Relevant(events)) if events.is_empty() => {
                    reports.push(self.report(ix, Some(&Event::default())));
                }
                Some(Gold::Relevant(events)) => {
                    reports.extend(events.iter().map(|event| self.report(ix, Some(event))));
                }
                _ => reports.extend(self.is_flagged(ix).then(|| self.report(ix, None))),
            }
        }
        reports
    }

    /// The detector fills in what the label leaves out.
    fn report(&self, ix: ArticleIx, labelled: Option<&Event>) -> Report {
        let (article, score) = (self.article(ix), self.score(ix));
        let disease = labelled.and_then(|event| event.disease.as_ref());
        let place = labelled.and_then(|event| event.place.as_ref());
        Report {
            article: ix.index(),
            disease: Subject::of(disease, score.and_then(|score| score.disease)),
            place: Subject::of(place, score.and_then(|score| Some(score.location?.place))),
            language: article.about.language,
            date: article.about.date,
            story: ix.index(),
            publisher: None,
            confirmed: labelled.is_some(),
            flagged: self.is_flagged(ix),
            cases: labelled.and_then(|event| event.cases),
        }
    }
}
