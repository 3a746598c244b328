//! The last step of every reader: text is cleaned, a language and an id are found, and the
//! record is counted and handed on.

use anyhow::{Result, ensure};
use xxhash_rust::xxh3::Xxh3;

use super::limits::{ARTICLE_BYTES, MEGABYTE};
use super::neighbours::Neighbours;
use super::rows::row::quoted;
use super::{ReadOptions, ReadReport, dates};
use crate::corpus::{Document, Language, Record, Verdict};
use crate::progress::Progress;
use crate::text::{clean, printable};

pub struct RecordSink<'a> {
    pub options: &'a ReadOptions,
    pub progress: &'a Progress,
    pub report: ReadReport,
    /// Whose labels the present file holds, where it names nobody.
    pub labelled_by: Option<String>,
    /// As [`ReadOptions::repeats_sent`], for the present file.
    pub repeats_sent: Option<bool>,
    deliver: &'a mut dyn FnMut(Record) -> Result<()>,
    /// A labelled article waits here, since the next row may add to its labels.
    held: Option<(Record, Vec<Language>)>,
    neighbours: Neighbours,
    /// The class of another tool that is taken to mean relevant.
    relevant_class: Option<String>,
}

impl<'a> RecordSink<'a> {
    pub fn new(
        options: &'a ReadOptions,
        progress: &'a Progress,
        deliver: &'a mut dyn FnMut(Record) -> Result<()>,
    ) -> Self {
        Self {
            options,
            progress,
            report: ReadReport::default(),
            labelled_by: options.labelled_by.clone(),
            repeats_sent: options.repeats_sent,
            deliver,
            held: None,
            neighbours: Neighbours::default(),
            relevant_class: None,
        }
    }

    /// Takes a record whose text is clean. Its id may be empty and its language unknown.
    pub fn accept(&mut self, mut record: Record, place: &dyn Fn() -> String) -> Result<()> {
        let document = &mut record.document;
        if document.text.is_empty() {
            self.report.skip("no text", &place());
            return Ok(());
        }
        ensure!(
            document.text.len() <= ARTICLE_BYTES,
            "{}: the article is larger than the limit of {} MB: split it or leave it out",
            place(),
            ARTICLE_BYTES / MEGABYTE
        );
        if memchr::memmem::find(document.text.as_bytes(), "\u{fffd}".as_bytes()).is_some() {
            self.report
                .note("some characters are damaged and show as \u{fffd}", &place());
        }
        if document.date.is_some_and(dates::is_far_ahead) {
            let says = "some dates lie more than a year ahead; are they of another calendar?";
            self.report.note(says, &place());
        }
        let choices = complete(document, self.options.language);

        let is_labelled = !(record.labels.is_empty() && record.sentence_labels.is_empty());
        match &mut self.held {
            Some((held, _)) if is_labelled && held.document == record.document => {
                join(held, record);
                return Ok(());
            }
            _ => self.release()?,
        }
        if is_labelled {
            self.held = Some((record, choices));
            return Ok(());
        }
        self.hand_on(record, choices)
    }

    /// Only one class can be taken to mean relevant.
    pub fn assume_relevant(&mut self, class: &str, place: &str) -> Result<()> {
        let first = self.relevant_class.get_or_insert_with(|| class.to_owned());
        ensure!(
            first.eq_ignore_ascii_case(class),
            "of the classes {} and {}, which means relevant? Rename them relevant and irrelevant, \
             or read no labels with --label-column none",
            quoted(first),
            quoted(class)
        );
        if class != Verdict::Relevant.as_str() {
            let says = format!("took the class {} to mean relevant", quoted(first));
            self.report.note(&says, place);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<ReadReport> {
        self.release()?;
        (self.neighbours.settle().into_iter()).try_for_each(&mut self.deliver)?;
        Ok(self.report)
    }

    fn release(&mut self) -> Result<()> {
        (self.held.take()).map_or(Ok(()), |(held, choices)| self.hand_on(held, choices))
    }

    fn hand_on(&mut self, record: Record, choices: Vec<Language>) -> Result<()> {
        self.progress.check()?;
        self.report.articles += 1;
        self.report.labels += record.labels.len();
        self.report.sentence_labels += record.sentence_labels.len();
        self.report.languages_guessed += usize::from(record.document.language_guessed);
        (self.neighbours.push(record, choices).into_iter()).try_for_each(&mut self.deliver)
    }
}

/// Gives a document the language and the id that its file left out. Where it has to guess the
/// language, it returns all that fit.
pub fn complete(document: &mut Document, language: Option<Language>) -> Vec<Language> {
    let mut choices = Vec::new();
    match language {
        Some(given) if document.language == Language::UNKNOWN || document.language_guessed => {
            (document.language, document.language_guessed) = (given, false);
        }
        None if document.language == Language::UNKNOWN => {
            choices = Language::guesses(&document.text);
            (document.language, document.language_guessed) = (choices[0], true);
        }
        _ => {}
    }
    document.id = match document.id.trim() {
        "" => id_from_content(document),
        id => printable(id).into_owned(),
    };
    choices
}

/// The same words from another site or another day are another report, so those count too.
fn id_from_content(document: &Document) -> String {
    let date = document.date.map(|date| date.to_string());
    let mut hash = Xxh3::new();
    for part in [&document.url, &document.source, &date] {
        hash.update(part.as_deref().unwrap_or_default().as_bytes());
        hash.update(b"\n");
    }
    hash.update(document.text.as_bytes());
    // The letter keeps a spreadsheet from taking the id for a number.
    format!("a{:015x}", hash.digest() >> 4)
}

/// A table gives an article a row for each annotator, and a row for each further event.
fn join(held: &mut Record, next: Record) {
    for label in next.labels {
        // Each of a tool's rows for an article carries all the labels that we sent with it.
        if held.labels.contains(&label) {
            continue;
        }
        let same = (held.labels.last_mut()).filter(|last| {
            let is_same_kind =
                (last.verdict, last.adjudication) == (label.verdict, label.adjudication);
            is_same_kind && last.annotator == label.annotator && last.at == label.at
        });
        match same {
            Some(last) => {
                last.events.extend(label.events);
                if last.note.is_empty() {
                    last.note = label.note;
                }
            }
            None => held.labels.push(label),
        }
    }
    held.sentence_labels.extend(next.sentence_labels);
}

/// Clean text that opens with the title, once: a title that is said twice would be a repeat.
pub fn titled(title: &str, text: &str) -> String {
    let text = clean(text);
    let title = clean(title).replace('\n', " ");
    let letters = |line: &str| -> String {
        let letters = line.chars().filter(|c| c.is_alphanumeric());
        letters
            .take(title.len() + 1)
            .flat_map(char::to_lowercase)
            .collect()
    };
    if title.is_empty() {
        return text;
    }
    let first = text.lines().next().unwrap_or_default();
    let is_cut = title.ends_with("...") || title.ends_with('…');
    let (own, opening) = (letters(&title), letters(first));
    if text.is_empty() {
        title
    } else if own == opening || (is_cut && opening.starts_with(&own)) {
        text
    } else {
        format!("{title}\n{text}")
    }
}
