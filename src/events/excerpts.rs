//! Reading the texts behind events, for the Events screen and the report.

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::{
    Excerpt, Mark, MarkedText, Note, Outbreak, OutbreakDetails, Outbreaks, Page, Report, write_html,
};
use crate::corpus::Document;
use crate::detect::{Detector, Ratio, Theta};
use crate::lexicon::Sources;
use crate::patterns::{KeySentence, Setup, key_sentences};
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot, Unblinded};

/// So many articles are quoted for an event.
const EXCERPTS: usize = 6;
/// So many sentences are quoted for each class, and none with more characters than this.
const NOTES: usize = 3;
const LONGEST_NOTE: usize = 400;
/// A report quotes articles for so many events. More would not fit in a mail.
const DETAILED: usize = 300;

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
    let sentences = key_sentences(snapshot, patterns, &articles, progress)?;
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
            notes: notes(reports, &sentences),
        })
    };
    events.par_iter().map(read).collect()
}

/// Writes the HTML report. `choice` says in words how the events were chosen.
pub fn write_report(
    snapshot: &Snapshot,
    patterns: &Setup,
    (events, choice): (&Outbreaks, &str),
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<()> {
    let mut thetas: Vec<_> = snapshot
        .languages()
        .keys()
        .map(|&language| snapshot.theta(language))
        .collect();
    thetas.sort();
    thetas.dedup();
    let theta = match thetas[..] {
        [] => String::new(),
        [only] => format!(" at θ {only}"),
        [lowest, .., highest] => format!(" at θ {lowest} to {highest}, by language"),
    };
    let choice = match choice.trim() {
        "" => String::new(),
        choice => format!(" Chosen by: {choice}."),
    };
    let detailed = &events.outbreaks[..events.outbreaks.len().min(DETAILED)];
    let page = Page {
        outbreaks: &events.outbreaks,
        details: &details(snapshot, patterns, detailed, progress)?,
        period: events.period,
        method: &format!(
            "Found by epimotif with method {}{theta}.{choice}",
            snapshot.method()
        ),
    };
    write_html(out, &page)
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
