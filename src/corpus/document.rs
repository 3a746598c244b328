//! An article, and what a corpus file says about it.

use chrono::NaiveDate;

use super::{Label, Language, SentenceLabel};
use crate::text;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub id: String,
    /// As [`text::clean`] leaves it: a paragraph a line, the title first.
    pub text: String,
    pub language: Language,
    /// The file did not give the language, and nobody has confirmed it.
    pub language_guessed: bool,
    pub url: Option<String>,
    pub source: Option<String>,
    pub date: Option<NaiveDate>,
    /// The country of the source as ISO 3166-1 alpha-2, where the file says.
    pub country: Option<String>,
}

impl Document {
    pub fn new(id: &str, language: Language, text: &str) -> Self {
        Self {
            id: id.to_owned(),
            text: text::clean(text),
            language,
            ..Self::default()
        }
    }

    /// A first paragraph of more letters than this is no title.
    pub const LONGEST_TITLE: usize = 200;

    /// The first paragraph, however long.
    pub fn title(&self) -> &str {
        let end = memchr::memchr(b'\n', self.text.as_bytes());
        &self.text[..end.unwrap_or(self.text.len())]
    }

    /// Where the title ends, or zero if the first paragraph is too long to be one.
    pub fn title_end(&self) -> usize {
        let is_title = |title: &&str| text::letters(title) <= Self::LONGEST_TITLE;
        Some(self.title()).filter(is_title).map_or(0, str::len)
    }
}

/// A document with the labels that came with it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub document: Document,
    pub labels: Vec<Label>,
    pub sentence_labels: Vec<SentenceLabel>,
    /// It is the same for the articles of a file that were there at the same random draws.
    pub cohort: Option<String>,
    /// The article has been through a tool that may have put its own number in place of our id.
    pub may_be_renumbered: bool,
}

impl From<Document> for Record {
    fn from(document: Document) -> Self {
        Self {
            document,
            ..Self::default()
        }
    }
}
