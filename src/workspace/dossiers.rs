//! Reading the texts behind events, for the Events screen and the report.

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::{ArticleIx, Documents, KeySentence, Study, Survey};
use crate::corpus::Document;
use crate::detect::{Detector, Ratio, Theta};
use crate::events::{Clipping, Dossier, Excerpt, Mark, Note, Outbreak, Page, Report, write_html};
use crate::lexicon::Sources;
use crate::progress::Progress;

/// Articles quoted for an event.
const CLIPPINGS: usize = 6;
/// Sentences quoted for each class, and the characters that one may have.
const NOTES: usize = 3;
const LONGEST_NOTE: usize = 400;
/// Events that a report quotes articles for. More would not fit in a mail.
const DETAILED: usize = 300;

type FindSentences = Box<dyn FnOnce(&Progress) -> Result<Vec<KeySentence>> + Send>;

/// The work of reading some events' articles.
pub struct Dossiers {
    detector: Arc<Detector>,
    events: Vec<(Vec<Report>, Documents)>,
    /// One piece of work for all the events, since it may start a parser.
    sentences: FindSentences,
}

impl Study {
    pub fn dossiers(&self, outbreaks: &[Arc<Outbreak>]) -> Dossiers {
        let telling = |outbreak: &Arc<Outbreak>| {
            let reports: Vec<Report> = outbreak.telling(CLIPPINGS).into_iter().cloned().collect();
            let documents = self.documents(reports.iter().map(|one| ArticleIx::new(one.article)));
            (reports, documents)
        };
        let events: Vec<(Vec<Report>, Documents)> = outbreaks.iter().map(telling).collect();
        // The latest word on an event comes first.
        let reports = events.iter().flat_map(|(reports, _)| reports.iter().rev());
        let articles: Vec<_> = reports.map(|one| ArticleIx::new(one.article)).collect();
        Dossiers {
            detector: self.detector().clone(),
            sentences: Box::new(self.key_sentences(&articles)),
            events,
        }
    }

    /// The work of writing the HTML report. `choice` says in words how the events were chosen.
    pub fn event_report(
        &self,
        survey: Survey,
        choice: &str,
    ) -> impl FnOnce(&mut dyn Write, &Progress) -> Result<()> + Send + use<> {
        let mut thetas: Vec<_> = self
            .languages()
            .keys()
            .map(|&one| self.theta(one))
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
        let method = format!(
            "Found by epimotif with method {}{theta}.{choice}",
            self.method()
        );
        let dossiers = self.dossiers(&survey.outbreaks[..survey.outbreaks.len().min(DETAILED)]);
        move |out, progress| {
            let page = Page {
                outbreaks: &survey.outbreaks,
                dossiers: &dossiers.read(progress)?,
                period: survey.period,
                method: &method,
            };
            write_html(out, &page)
        }
    }
}

impl Dossiers {
    pub fn read(self, progress: &Progress) -> Result<Vec<Dossier>> {
        let sentences = (self.sentences)(progress)?;
        let detector = &*self.detector;
        progress.set_total(self.events.len() as u64);
        let read = |(reports, documents): &(Vec<Report>, Documents)| {
            progress.check()?;
            let documents = documents.clone().collect::<Result<Vec<_>>>()?;
            let mut dossier = Dossier {
                notes: notes(reports, &sentences),
                clippings: Vec::new(),
            };
            for (ix, document) in documents.iter().flatten() {
                let report = reports.iter().find(|report| report.article == ix.index());
                (dossier.clippings).extend(report.map(|report| clip(detector, report, document)));
            }
            progress.advance(1);
            Ok(dossier)
        };
        self.events.par_iter().map(read).collect()
    }
}

/// The first few sentences of each class, among those of these reports.
fn notes(reports: &[Report], sentences: &[KeySentence]) -> Vec<Note> {
    let note = |sentence: &KeySentence| {
        let report = reports
            .iter()
            .find(|one| one.article == sentence.article.index())?;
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

fn clip(detector: &Detector, report: &Report, document: &Document) -> Clipping {
    let evidence = detector.detect(document);
    let (disease, place) = (report.disease.known(), report.place.known());
    let candidates = evidence.candidates.iter();
    let own = candidates.filter(|one| disease.is_some_and(|own| own.is_kin(one.disease)));
    let mentions = own.flat_map(|one| {
        let is_firm = |ratio: Ratio| ratio.reaches(Theta::DEFAULT);
        one.mentions
            .iter()
            .filter(move |each| each.counts || is_firm(each.ratio))
    });
    let places = evidence.place_mentions.iter();
    let places = places.filter(|mention| Some(mention.place) == place);
    let mut marks: Vec<_> = (mentions.map(|mention| (mention.range.clone(), Mark::Motif)))
        .chain(places.map(|mention| (mention.range.clone(), Mark::Place)))
        .collect();
    marks.sort_by_key(|(range, mark)| (range.start, *mark, std::cmp::Reverse(range.end)));
    let (title, body) = Excerpt::of(&document.text, &marks);
    let host = || Sources::name(document.url.as_deref(), None);
    Clipping {
        report: report.clone(),
        publisher: document.source.clone().or_else(host),
        url: document.url.clone(),
        title,
        body,
    }
}
