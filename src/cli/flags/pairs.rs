//! The flags that say how to read a table of pairs.

use crate::corpus::Language;
use crate::guidance::PairColumns;

const HEADING: &str = "Reading pairs";

#[derive(Clone, Debug, Default, clap::Args)]
pub struct PairFlags {
    /// The column that holds the article [default: article]
    #[arg(long, value_name = "NAME", alias = "article", help_heading = HEADING)]
    article_column: Option<String>,
    /// The one that holds the guideline [default: guideline]
    #[arg(long, value_name = "NAME", alias = "guideline", help_heading = HEADING)]
    guideline_column: Option<String>,
    /// The one that says whether the two are related [default: label]
    #[arg(long, value_name = "NAME", alias = "label", help_heading = HEADING)]
    label_column: Option<String>,
    /// A label that means unrelated; every other, but for a plain no, then means related. May be repeated
    #[arg(long, value_name = "LABEL", help_heading = HEADING)]
    unrelated: Vec<String>,
    /// The language of texts whose row does not state it [default: guessed]
    #[arg(long, value_name = "CODE", help_heading = HEADING)]
    language: Option<Language>,
}

impl PairFlags {
    pub fn options(&self) -> PairColumns {
        PairColumns {
            article_column: self.article_column.clone(),
            guideline_column: self.guideline_column.clone(),
            label_column: self.label_column.clone(),
            unrelated: self.unrelated.clone(),
            language: self.language,
        }
    }
}
