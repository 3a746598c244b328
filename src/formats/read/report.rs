//! What a reading took in, and what it passed over.

use std::fmt;

use super::rows::row::quoted;
use crate::text::{counted, printable};

/// How many places are named for one remark.
const EXAMPLES: usize = 3;
const MOST_COLUMNS: usize = 40;

#[derive(Clone, Debug, Default)]
pub struct ReadReport {
    pub articles: usize,
    pub labels: usize,
    pub sentence_labels: usize,
    /// Articles whose language had to be guessed.
    pub languages_guessed: usize,
    /// The labels that we had shown to another tool, and those that came back as its answers.
    pub(in crate::formats::read) sent: usize,
    pub(in crate::formats::read) repeated: usize,
    skipped: Vec<Remark>,
    notes: Vec<Remark>,
    /// What columns were read for, and their names.
    columns: Vec<(&'static str, String)>,
}

/// One thing worth saying, however often it happened.
#[derive(Clone, Debug)]
struct Remark {
    says: String,
    times: usize,
    places: Vec<String>,
}

impl ReadReport {
    /// How many rows and files gave no article.
    pub fn skipped(&self) -> usize {
        self.skipped.iter().map(|remark| remark.times).sum()
    }

    /// A line for each reason to skip, and for each thing that was assumed.
    pub fn remarks(&self) -> Vec<String> {
        let skipped = (self.skipped.iter()).map(|r| format!("skipped {}: {r}", r.times));
        skipped
            .chain(self.notes.iter().map(Remark::to_string))
            .collect()
    }

    /// A line, with the break before it, that says which column gave each role. It is empty if
    /// no table was read.
    pub fn columns(&self) -> String {
        let each = self
            .columns
            .iter()
            .map(|(role, name)| format!("{role} from {}", quoted(name)));
        match Vec::from_iter(each).join(", ") {
            none if none.is_empty() => none,
            list => format!("\ntook {list}"),
        }
    }

    pub(in crate::formats::read) fn took(&mut self, role: &'static str, column: &str) {
        let is_known = self
            .columns
            .iter()
            .any(|known| (known.0, &*known.1) == (role, column));
        if !is_known && self.columns.len() < MOST_COLUMNS {
            self.columns.push((role, column.to_owned()));
        }
    }

    pub(in crate::formats::read) fn skip(&mut self, reason: &str, place: &str) {
        count(&mut self.skipped, reason, place);
    }

    pub(in crate::formats::read) fn note(&mut self, says: &str, place: &str) {
        count(&mut self.notes, says, place);
    }
}

fn count(remarks: &mut Vec<Remark>, says: &str, place: &str) {
    let known = remarks.iter().position(|remark| remark.says == says);
    let index = known.unwrap_or_else(|| {
        remarks.push(Remark {
            says: says.to_owned(),
            times: 0,
            places: Vec::new(),
        });
        remarks.len() - 1
    });
    let remark = &mut remarks[index];
    remark.times += 1;
    if remark.places.len() < EXAMPLES {
        remark.places.push(printable(place).into_owned());
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({}", self.says, self.places.join("; "))?;
        match self.times - self.places.len() {
            0 => write!(f, ")"),
            more => write!(f, "; {more} more)"),
        }
    }
}

impl fmt::Display for ReadReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "read {}", counted(self.articles, "article"))?;
        if self.labels > 0 {
            write!(f, ", {}", counted(self.labels, "label"))?;
        }
        if self.sentence_labels > 0 {
            write!(f, ", {}", counted(self.sentence_labels, "sentence label"))?;
        }
        if self.languages_guessed > 0 {
            write!(f, "; guessed the language of {}", self.languages_guessed)?;
        }
        (self.remarks().iter()).try_for_each(|remark| write!(f, "\n{remark}"))
    }
}
