//! The flags that say how to read a file.

use anyhow::{Context, Result};
use encoding_rs::Encoding;

use super::one_of;
use crate::corpus::Language;
use crate::formats::read::{DateOrder, ReadOptions};

const HEADING: &str = "Reading files";

#[derive(Clone, Debug, Default, clap::Args)]
pub struct ReadFlags {
    /// The language of articles that do not state theirs [default: guessed]
    #[arg(long, value_name = "CODE", help_heading = HEADING)]
    language: Option<Language>,
    /// The column that holds the text, or in JSON a path such as fields.text
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    text_column: Option<String>,
    /// The one that holds the title. Here and below, `none` reads no column
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    title_column: Option<String>,
    /// The one that holds the id
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    id_column: Option<String>,
    /// The one that holds the language
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    language_column: Option<String>,
    /// The one that holds the date
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    date_column: Option<String>,
    /// The one that holds the web address
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    url_column: Option<String>,
    /// The one that holds the source's name
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    source_column: Option<String>,
    /// The one that says whether the article is relevant. Repeat it if each annotator has a column
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    label_column: Vec<String>,
    /// Whose labels these are, where the file names nobody
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    labelled_by: Option<String>,
    /// How to read a date such as 01/02/2024 [default: as the file's other dates]
    #[arg(long, value_name = "ORDER", value_parser = one_of::<DateOrder>(), help_heading = HEADING)]
    date_order: Option<DateOrder>,
    /// The encoding, such as windows-1251 or gbk [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = HEADING)]
    encoding: Option<&'static Encoding>,
    /// The sheet of a workbook [default: all that hold articles]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    sheet: Option<String>,
    /// The path of the list of articles in JSON, such as response.docs [default: every such list]
    #[arg(long, value_name = "PATH", help_heading = HEADING)]
    records: Option<String>,
}

impl ReadFlags {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            language: self.language,
            text_column: self.text_column.clone(),
            title_column: self.title_column.clone(),
            id_column: self.id_column.clone(),
            language_column: self.language_column.clone(),
            date_column: self.date_column.clone(),
            url_column: self.url_column.clone(),
            source_column: self.source_column.clone(),
            label_columns: self.label_column.clone(),
            labelled_by: self.labelled_by.clone(),
            repeats_sent: None,
            date_order: self.date_order,
            encoding: self.encoding,
            sheet: self.sheet.clone(),
            records: self.records.clone(),
        }
    }
}

fn encoding(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .context("write a name such as utf-8, utf-16le, windows-1250 or gbk")
}
