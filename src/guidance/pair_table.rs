//! Reads pairs from any table: a row holds an article, a guideline, and perhaps a label.

use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::pairs::Pair;
use super::{Pairs, Votes, languages};
use crate::corpus::{Document, Language};
use crate::formats::read::{Row, read_rows};
use crate::text::{fold, printable};

const RELATED: &str = "1 1.0 1,0 true yes y relevant related similar match supports refutes";
const UNRELATED: &str = "0 0.0 0,0 -1 n neutral";
/// Unlike a number or a letter, these can mean nothing else.
const DENIALS: &str = "false no irrelevant unrelated dissimilar";
const UNDECIDED: &str = "? - na n/a nan null unsure";

#[derive(Clone, Debug, Default)]
pub struct PairColumns {
    /// The column that holds the article.
    pub article_column: Option<String>,
    /// The one that holds the guideline.
    pub guideline_column: Option<String>,
    /// The one that says whether the two are related.
    pub label_column: Option<String>,
    /// A label that means unrelated; every other, but for a plain no, then means related. May be repeated.
    pub unrelated: Vec<String>,
    /// The language of texts whose row does not state it.
    pub language: Option<Language>,
}

impl PairColumns {
    /// Every row in order. Labels are left unread.
    pub fn read(&self, input: &Path) -> Result<Pairs> {
        self.read_with(input, |_| Ok(None))
    }

    /// Every row in order, each with its label as one vote.
    pub fn read_labelled(&self, input: &Path) -> Result<Pairs> {
        self.read_with(input, |row| self.label(row))
    }

    fn read_with(
        &self,
        input: &Path,
        label: impl Fn(&Row) -> Result<Option<bool>>,
    ) -> Result<Pairs> {
        let mut pairs = Pairs::default();
        let names = [
            self.article_column.as_deref().unwrap_or("article"),
            self.guideline_column.as_deref().unwrap_or("guideline"),
        ];
        read_rows(input, names, &mut |row| {
            let article = self.text(&row, "article", &self.article_column)?;
            let guideline = self.text(&row, "guideline", &self.guideline_column)?;
            let mut votes = Votes::default();
            label(&row)?
                .into_iter()
                .for_each(|related| votes.add(related));
            pairs.names_judges |= row.has(&["annotator", "judge", "rater"]);
            pairs.push(article, guideline, votes);
            Ok(())
        })?;
        ensure!(!pairs.is_empty(), "{} holds no pairs", input.display());
        guess_languages(&mut pairs);
        Ok(pairs)
    }

    fn text(&self, row: &Row, side: &str, named: &Option<String>) -> Result<Document> {
        let text = cell(row, side, named)?.unwrap_or_default();
        let stated = row
            .get(&[&format!("{side} language"), "language", "lang"])
            .map(Language::parse);
        let language = stated
            .transpose()
            .map_err(|cause| row.error(cause))?
            .or(self.language);
        Ok(Document {
            language_guessed: language.is_none(),
            ..Document::new("", language.unwrap_or_default(), text)
        })
    }

    fn label(&self, row: &Row) -> Result<Option<bool>> {
        let Some(written) = cell(row, "label", &self.label_column)? else {
            return Ok(None);
        };
        let label = fold(written);
        let is_in = |list: &str| list.split(' ').any(|known| known == label);
        let is_inverted =
            (self.unrelated.iter()).any(|given| ["true", "yes", "y"].contains(&&*fold(given)));
        if self.unrelated.iter().any(|given| fold(given) == label) {
            Ok(Some(false))
        } else if is_in(UNDECIDED) {
            Ok(None)
        } else if is_in(DENIALS) && !is_inverted {
            Ok(Some(false))
        } else if is_in(RELATED) || !self.unrelated.is_empty() {
            Ok(Some(true))
        } else if is_in(UNRELATED) {
            Ok(Some(false))
        } else {
            Err(row.error(format!(
                "the label \"{}\" is neither 1 nor 0: name the labels that mean unrelated with --unrelated",
                printable(written)
            )))
        }
    }
}

/// The cell may be empty, but its column must be there.
fn cell<'r>(row: &'r Row, usual: &str, named: &Option<String>) -> Result<Option<&'r str>> {
    let names = [named.as_deref().unwrap_or(usual)];
    match row.has(&names) {
        true => Ok(row.get(&names)),
        false => row
            .require(&names)
            .map(Some)
            .map_err(|error| anyhow::anyhow!("{error}. Name one with --{usual}-column")),
    }
}

/// A column is mostly in one language, and the whole of it is far easier to guess than one cell.
fn guess_languages(pairs: &mut Pairs) {
    let unknown = pairs
        .texts
        .par_iter_mut()
        .filter(|text| text.language_guessed);
    unknown.for_each(|text| text.language = languages::guess(&text.text));
    let sides: [fn(&Pair) -> usize; 2] = [|pair| pair.article, |pair| pair.guideline];
    for side in sides {
        let mut column: Vec<usize> = pairs.pairs.iter().map(side).collect();
        column.sort_unstable();
        column.dedup();
        let sample = column
            .iter()
            .step_by(column.len() / 20 + 1)
            .map(|&at| &pairs.texts[at].text);
        let sample: Vec<&str> = sample
            .map(|text| &text[..text.floor_char_boundary(200)])
            .collect();
        let usual = languages::guess(&sample.join("\n"));
        column
            .into_iter()
            .for_each(|at| languages::lean_to(&mut pairs.texts[at], usual));
    }
}
