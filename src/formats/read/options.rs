//! What a user can say about a file that does not speak for itself.

use encoding_rs::Encoding;

use super::dates::DateOrder;
use crate::corpus::Language;

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The language of articles that do not state theirs.
    pub language: Option<Language>,
    /// The column or field that holds the text.
    pub text_column: Option<String>,
    /// The one that holds the title. Here and below, `none` reads no column.
    pub title_column: Option<String>,
    /// The one that holds the id.
    pub id_column: Option<String>,
    /// The one that holds the language.
    pub language_column: Option<String>,
    /// The one that holds the date.
    pub date_column: Option<String>,
    /// The one that holds the web address.
    pub url_column: Option<String>,
    /// The one that holds the source's name.
    pub source_column: Option<String>,
    /// The one that says whether the article is relevant, or one for each annotator.
    pub label_columns: Vec<String>,
    /// Whose labels these are, where the file names nobody.
    pub labelled_by: Option<String>,
    /// Where the file is one of a team's, whether its answers are the labels that we sent to the tool.
    pub repeats_sent: Option<bool>,
    /// How to read a date such as 01/02/2024.
    pub date_order: Option<DateOrder>,
    /// The encoding, such as windows-1251 or gbk.
    pub encoding: Option<&'static Encoding>,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// The dotted path of the list of articles in JSON.
    pub records: Option<String>,
}
