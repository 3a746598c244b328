//! Tables with a row for each sentence, such as `id_article, sentence_text, information_type`.
//!
//! The rows of an article, wherever they stand, become one record whose text is its sentences.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::columns::{Columns, Role};
use crate::corpus::{Language, NOBODY, Record, SentenceClass, SentenceLabel};
use crate::formats::read::Row;
use crate::formats::read::sink::RecordSink;
use crate::text::clean;

const ARTICLE: [&str; 3] = ["id_article", "article_id", "article"];

#[derive(Default)]
pub struct SentenceTable {
    /// Each with the place of its first row.
    articles: Vec<(Record, String)>,
    by_id: FxHashMap<String, usize>,
    /// The sentence of the row before, which another annotator's row may repeat.
    last: (usize, String),
}

impl SentenceTable {
    pub fn takes(row: &Row, columns: &Columns) -> bool {
        match (columns.has(Role::Sentence), columns.has(Role::Text)) {
            (true, true) => {
                (columns.get(Role::Text).iter()).all(|&other| row.holds_reference(other))
            }
            (false, true) => {
                row.has(&["information_type"])
                    || (columns.has(Role::Classes) && row.has(&["id_article"]))
            }
            (has_sentence, false) => has_sentence && !columns.has_text(),
        }
    }

    pub fn push(&mut self, row: &Row, columns: &Columns, sink: &mut RecordSink) -> Result<()> {
        let first = |role| row.first(columns.get(role));
        let given = |role| row.given(columns.get(role));
        let sentence = match columns.has(Role::Sentence) {
            true => first(Role::Sentence),
            false => first(Role::Text),
        };
        let sentence = sentence.unwrap_or_default();
        let sentence = clean(sentence).replace('\n', " ");
        if sentence.is_empty() {
            sink.report.skip("no text", &row.place());
            return Ok(());
        }
        let id = row.get(&ARTICLE).or(first(Role::Id)).unwrap_or_default();
        let at = match self.by_id.get(id).filter(|_| !id.is_empty()) {
            Some(&at) => at,
            None => {
                self.by_id.insert(id.to_owned(), self.articles.len());
                self.articles.push((Record::default(), row.place()));
                self.articles.len() - 1
            }
        };
        let record = &mut self.articles[at].0;
        let document = &mut record.document;
        id.clone_into(&mut document.id);
        if let Some(language) = given(Role::Language) {
            document.language = Language::parse(language).map_err(|cause| row.error(cause))?;
        }
        if (at, &sentence) != (self.last.0, &self.last.1) {
            document
                .text
                .extend((!document.text.is_empty()).then_some('\n'));
            document.text += &sentence;
            self.last = (at, sentence.clone());
        }

        let role = if columns.has(Role::Classes) && sink.options.label_columns.is_empty() {
            Role::Classes
        } else {
            Role::Verdict
        };
        match first(role) {
            Some(written) => {
                let classes =
                    SentenceClass::parse_list(written).map_err(|cause| row.error(cause))?;
                let annotator = given(Role::Annotator).or(sink.labelled_by.as_deref());
                let label = SentenceLabel {
                    annotator: annotator.unwrap_or(NOBODY).to_owned(),
                    sentence,
                    classes: classes.iter().map(|class| class.id().to_owned()).collect(),
                    at: None,
                };
                record.sentence_labels.push(label);
            }
            None if columns.has(role) => {
                let says = "an empty class leaves a sentence unlabelled; \"none\" says that it has no class";
                sink.report.note(says, &row.place());
            }
            None => {}
        }
        Ok(())
    }

    pub fn finish(self, sink: &mut RecordSink) -> Result<()> {
        self.articles
            .into_iter()
            .try_for_each(|(mut record, place)| {
                join_repeats(&mut record.sentence_labels);
                sink.accept(record, &|| place.clone())
            })
    }
}

/// A table may give a sentence a row for each of its classes.
fn join_repeats(labels: &mut Vec<SentenceLabel>) {
    labels.sort_by(|a, b| (&a.sentence, &a.annotator).cmp(&(&b.sentence, &b.annotator)));
    labels.dedup_by(|repeat, first| {
        let is_repeat =
            (&repeat.sentence, &repeat.annotator) == (&first.sentence, &first.annotator);
        if is_repeat {
            repeat
                .classes
                .retain(|class| !first.classes.contains(class));
            first.classes.append(&mut repeat.classes);
        }
        is_repeat
    });
}
