//! Reading the texts behind events, for the Events screen and the bulletin.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::{Excerpt, Mark, MarkedText, Note, Outbreak, OutbreakDetails, Point, Report};
use crate::corpus::{Document, Event, Field};
use crate::detect::{Detector, Ratio, Theta};
use crate::lexicon::Sources;
use crate::patterns::{KeySentence, Setup, key_sentences};
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot, Unblinded};
use crate::text::sentences;

/// So many articles are quoted for an event.
const EXCERPTS: usize = 6;
/// So many sentences are quoted for each class, and none with more characters than this.
const NOTES: usize = 3;
const LONGEST_NOTE: usize = 400;
/// So many points of a curve are traced to their sentences.
const MOST_POINTS: usize = 400;

/// Reads the telling articles of each event.
pub fn details(
    snapshot: &Snapshot,
    patterns: &Setup,
    outbreaks: &[Arc<Outbreak>],
    progress: &Progress,
) -> Result<Vec<OutbreakDetails>> {
    let telling =
        |outbreak: &Arc<Outbreak>| outbreak.telling(EXCERPTS).into_iter().cloned().collect();
    let events: Vec<Vec<Report>> = outbreaks.iter().map(telling).collect();
    let article = |report: &Report| ArticleIx::new(report.article);
    // The latest word on an event comes first. All are tagged at once, since that may start a parser.
    let articles: Vec<_> = events
        .iter()
        .flat_map(|reports| reports.iter().rev())
        .map(article)
        .collect();
    let noted = key_sentences(snapshot, patterns, &articles, progress)?;
    progress.set_total(events.len() as u64);
    let read = |reports: &Vec<Report>| {
        progress.check()?;
        let documents = snapshot
            .documents(reports.iter().map(article))
            .collect::<Result<Vec<_>>>()?;
        let excerpts = documents.iter().flatten().filter_map(|(ix, document)| {
            let report = reports.iter().find(|report| report.article == ix.index())?;
            Some(excerpt(snapshot.detector(), report, document))
        });
        let excerpts = excerpts.collect();
        progress.advance(1);
        Ok(OutbreakDetails {
            excerpts,
            notes: notes(reports, &noted),
        })
    };
    events.par_iter().map(read).collect()
}

/// The sentence that a point of a curve was read from.
#[derive(Clone)]
pub struct Evidence {
    pub point: Point,
    /// It is in bytes. A figure that a person typed has no sentence.
    pub sentence: Option<(Range<usize>, String)>,
}

/// That of the event's latest points, the newest first.
pub fn evidence(
    snapshot: &Snapshot,
    outbreak: &Outbreak,
    progress: &Progress,
) -> Result<Vec<Evidence>> {
    let mut points = outbreak.curves.0.clone();
    points.sort_by_key(|it| (Reverse(it.date), it.measure, it.conflicts));
    points.truncate(MOST_POINTS);
    let read = |point: Point| {
        progress.check()?;
        let ix = ArticleIx::new(point.article);
        let document = snapshot.document(ix)?;
        let events = match point.is_checked {
            true => snapshot.gold(ix).events().to_vec(),
            false => snapshot.detector().events(&document),
        };
        let field = [Field::Cases, Field::Deaths][point.measure as usize];
        let gives = |event: &&Event| event.values(field) == [point.value.to_string()];
        let mut spans = events
            .iter()
            .filter(gives)
            .flat_map(|event| &event.details.spans);
        let at = spans
            .find(|span| span.field == field)
            .and_then(|span| span.bytes(&document.text));
        let sentence = at.and_then(|at| {
            sentences(&document.text)
                .into_iter()
                .find(|it| it.contains(&at.start))
        });
        Ok(Evidence {
            point,
            sentence: sentence.map(|it| (it.clone(), document.text[it].to_owned())),
        })
    };
    points.into_par_iter().map(read).collect()
}

/// The first few sentences of each class, among those of these reports.
fn notes(reports: &[Report], sentences: &[KeySentence]) -> Vec<Note> {
    let note = |sentence: &KeySentence| {
        let report = reports
            .iter()
            .find(|report| report.article == sentence.article.index())?;
        // A table or a list that was taken for one sentence would crowd out the rest.
        sentence
            .text
            .chars()
            .nth(LONGEST_NOTE)
            .is_none()
            .then(|| Note {
                class: sentence.class,
                sentence: sentence.text.clone(),
                language: report.language,
                date: report.date,
            })
    };
    let classes = sentences.chunk_by(|a, b| a.class == b.class);
    classes
        .flat_map(|class| class.iter().filter_map(note).take(NOTES))
        .collect()
}

fn excerpt(detector: &Detector, report: &Report, document: &Document) -> Excerpt {
    let evidence = detector.detect(document);
    let (disease, place) = (report.disease.known(), report.place.known());
    let candidates = evidence.candidates.iter();
    let own =
        candidates.filter(|candidate| disease.is_some_and(|own| own.is_kin(candidate.disease)));
    let mentions = own.flat_map(|candidate| {
        let is_firm = |ratio: Ratio| ratio.reaches(Theta::DEFAULT);
        candidate
            .mentions
            .iter()
            .filter(move |each| each.counts || is_firm(each.ratio))
    });
    let places = evidence.place_mentions.iter();
    let places = places.filter(|mention| Some(mention.place) == place);
    let mut marks: Vec<_> = (mentions.map(|mention| (mention.range.clone(), Mark::Motif)))
        .chain(places.map(|mention| (mention.range.clone(), Mark::Place)))
        .collect();
    marks.sort_by_key(|(range, mark)| (range.start, *mark, std::cmp::Reverse(range.end)));
    let (title, body) = MarkedText::of(&document.text, &marks);
    let host = || Sources::name(document.url.as_deref(), None);
    Excerpt {
        report: report.clone(),
        publisher: document.source.clone().or_else(host),
        url: document.url.clone(),
        title,
        body,
    }
}
