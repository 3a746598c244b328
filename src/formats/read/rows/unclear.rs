//! What a file leaves open. A command names the flag that settles it, and the workbench asks.

use std::fmt;

use serde_json::Value;

use super::row::{Row, is_prose, quoted};
use crate::formats::read::{DateOrder, ReadOptions, dates};

/// How many columns are offered, and how many values are shown for each.
const MOST_OFFERS: usize = 30;
const SHOWN: usize = 3;

#[derive(Clone, Debug)]
pub struct Unclear {
    message: String,
    pub question: &'static str,
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug)]
pub struct Offer {
    pub name: String,
    /// What the first rows hold, if it is chosen.
    pub sample: String,
    pub setting: Setting,
}

#[derive(Clone, Debug)]
pub enum Setting {
    TextColumn(String),
    DateOrder(DateOrder),
}

impl Setting {
    pub fn applied_to(self, mut options: ReadOptions) -> ReadOptions {
        match self {
            Self::TextColumn(name) => options.text_column = Some(name),
            Self::DateOrder(order) => options.date_order = Some(order),
        }
        options
    }
}

impl fmt::Display for Unclear {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Unclear {}

const WHICH_TEXT: &str = "Which column holds the articles?";

impl Unclear {
    /// Whether a table holds something other than articles. A folder or a workbook passes over it.
    pub fn lacks_text(error: &anyhow::Error) -> bool {
        (error.downcast_ref::<Self>()).is_some_and(|unclear| unclear.question == WHICH_TEXT)
    }

    /// `rows` are the first of the file, and `wanted` is the column that the user named.
    pub(in crate::formats::read) fn text_column(
        file: &str,
        rows: &[Row],
        wanted: Option<&str>,
    ) -> Self {
        let header = rows
            .first()
            .map(|row| row.header.clone())
            .unwrap_or_default();
        let is_value =
            |name: &String| name.len() > 200 || name.starts_with("http") && name.contains("://");
        if header.names.iter().any(is_value)
            && rows
                .iter()
                .all(|row| row.cells.iter().all(Value::is_string))
        {
            return Self {
                message: format!(
                    "{file}: there is no header row. Add a first row that names the columns, and \
                     call the one that holds the articles \"text\""
                ),
                question: WHICH_TEXT,
                offers: Vec::new(),
            };
        }
        let mut texts = Vec::new();
        for row in rows {
            for (name, cell) in row.columns().iter().zip(&row.cells) {
                gather(name, cell, &mut texts);
            }
        }
        texts.sort_by_key(|(_, values)| std::cmp::Reverse(values.iter().map(|it| it.len()).max()));
        texts.truncate(MOST_OFFERS);
        let prose = texts
            .iter()
            .filter(|(_, values)| values.iter().any(|it| is_prose(it)));
        let prose: Vec<_> = prose.map(|(path, _)| quoted(path)).collect();
        let hint = match prose.is_empty() {
            true => String::new(),
            false => format!(" There is text in {}.", prose.join(", ")),
        };
        let offer = |(path, values): (String, Vec<&str>)| Offer {
            name: path.clone(),
            sample: Vec::from_iter(values.iter().map(|value| quoted(value))).join("  "),
            setting: Setting::TextColumn(path),
        };
        Self {
            message: format!(
                "{file}: no column is named {}. The columns are {}.{hint} Name the one that holds \
                 the articles with --text-column",
                wanted.map_or("text, content or body".to_owned(), quoted),
                header.listed()
            ),
            question: WHICH_TEXT,
            offers: texts.into_iter().map(offer).collect(),
        }
    }

    pub(in crate::formats::read) fn date_order(
        place: &str,
        written: &str,
        date: dates::Spelled,
    ) -> Self {
        let offer = |(order, day): (DateOrder, chrono::NaiveDate)| Offer {
            name: day.format("%-d %B %Y").to_string(),
            sample: format!("is what {} means", quoted(written)),
            setting: Setting::DateOrder(order),
        };
        let offers: Vec<_> = date.readings().map(offer).collect();
        let days = Vec::from_iter(offers.iter().map(|offer| &*offer.name));
        let flags = date
            .readings()
            .map(|(order, _)| format!("--date-order {order:?}").to_lowercase());
        Self {
            message: format!(
                "{place}: the date {} may be {}. Say which with {}",
                quoted(written),
                days.join(" or "),
                Vec::from_iter(flags).join(" or ")
            ),
            question: "How are the dates written?",
            offers,
        }
    }
}

/// Adds the first values of each dotted path that leads to text.
fn gather<'v>(path: &str, value: &'v Value, texts: &mut Vec<(String, Vec<&'v str>)>) {
    match value {
        Value::String(text) if !path.is_empty() && !text.trim().is_empty() => {
            match texts.iter().position(|(known, _)| known == path) {
                Some(at) if texts[at].1.len() < SHOWN => texts[at].1.push(text),
                None if texts.len() < 10 * MOST_OFFERS => texts.push((path.to_owned(), vec![text])),
                _ => {}
            }
        }
        Value::Array(list) => (list.iter().take(SHOWN)).for_each(|item| gather(path, item, texts)),
        Value::Object(fields) => {
            for (name, inner) in fields {
                gather(&format!("{path}.{name}"), inner, texts);
            }
        }
        _ => {}
    }
}
