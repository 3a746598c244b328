//! What a file's first rows show that the names of its columns do not.

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::{Columns, Role};
use super::labels::verdict_named;
use super::row::{Header, Row, is_missing, is_prose, key, quoted};
use crate::formats::read::tools::flat_tasks;
use crate::formats::read::{OWN_FIELD, ReadOptions, ReadReport, dates};

/// A survey looks at no more rows than this, nor at more text.
pub const ROWS: usize = 50;
pub const BYTES: usize = 1 << 20;
/// Nor at more columns.
const COLUMNS: usize = 200;

/// A column with one of these in its name, and verdicts in its cells, looks like labels.
const LABEL_WORDS: &str =
    "label verdict relevan coder coding annotat rater gold class includ decision judg";
/// These count labels.
const TALLY_WORDS: &str = "totalannotations cancelledannotations islabeled";
const DATE_WORDS: &str = "date publi created posted";

#[derive(Default)]
pub struct Survey {
    /// The names of columns that get another role than their name says, or none.
    recast: Vec<(String, Option<Role>)>,
    /// Bodies that many different articles have, such as a paywall's notice.
    pub placeholders: Vec<String>,
}

/// The cells of one column that hold a value, each with its row.
struct Column<'r> {
    name: &'r str,
    role: Option<Role>,
    cells: Vec<(usize, &'r str)>,
}

impl Column<'_> {
    fn values(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|(_, cell)| *cell)
    }

    fn mostly(&self, holds: impl Fn(&str) -> bool) -> bool {
        2 * self.values().filter(|cell| holds(cell)).count() > self.cells.len()
    }

    fn is_named(&self, words: &str) -> bool {
        let name = key(self.name);
        words.split(' ').any(|word| name.contains(word))
    }

    fn length(&self) -> usize {
        self.values().map(str::len).sum::<usize>() / self.cells.len().max(1)
    }

    /// Search engines call a score "relevance", and some give each article a 1.
    fn holds_scores(&self) -> bool {
        let numbers: Option<Vec<f64>> = self
            .values()
            .map(|cell| cell.replace(',', ".").parse().ok())
            .collect();
        numbers.filter(|all| !all.is_empty()).is_some_and(|all| {
            let is_binary = all.contains(&0.0) && all.iter().all(|&it| it == 0.0 || it == 1.0);
            all.iter().any(|it| it.fract() != 0.0) || (key(self.name) == "relevance" && !is_binary)
        })
    }
}

impl Survey {
    /// Tells `report` what it passes over in the file at `place`.
    pub fn of(rows: &[Row], options: &ReadOptions, report: &mut ReadReport, place: &str) -> Self {
        let mut survey = Self::default();
        let mut columns = columns_of(rows, options);
        let mut note = |says: String| report.note(&says, place);
        let is_from_tool = rows.iter().any(flat_tasks::is_flat);
        if options.label_columns.is_empty() && !is_from_tool {
            survey.find_labels(&mut columns, &mut note);
        }
        survey.find_text(&columns, rows.len(), options, &mut note);
        let is_dated = columns.iter().any(|column| column.role == Some(Role::Date));
        if !is_dated && options.date_column.is_none() && !is_from_tool {
            let looks_dated = |column: &&Column| {
                column.role.is_none()
                    && column.is_named(DATE_WORDS)
                    && column.mostly(|it| dates::parse(it).is_some())
            };
            if let Some(column) = columns.iter().find(looks_dated) {
                let name = quoted(column.name);
                note(format!(
                    "did not read {name}, which looks like dates; --date-column {name} reads it"
                ));
            }
        }
        survey
    }

    pub fn columns(&self, header: &Header, options: &ReadOptions) -> Columns {
        let mut columns = Columns::of(header, options);
        for (name, role) in &self.recast {
            if let Some(column) = header.names.iter().position(|own| own == name) {
                columns.recast(column, *role);
            }
        }
        columns
    }

    fn give(&mut self, column: &mut Column, role: Option<Role>) {
        column.role = role;
        self.recast.push((column.name.to_owned(), role));
    }

    fn find_labels(&mut self, columns: &mut [Column], note: &mut impl FnMut(String)) {
        let is_verdict = |cell: &str| verdict_named(cell).is_some();
        let (mut unread, mut read) = (Vec::new(), None);
        let is_sentences = columns
            .iter()
            .any(|column| column.role == Some(Role::Sentence));
        let has_verdicts = columns
            .iter()
            .any(|column| column.role == Some(Role::Verdict));
        for column in columns.iter_mut().filter(|column| !column.cells.is_empty()) {
            let name = quoted(column.name);
            match column.role {
                Some(Role::Verdict) if column.holds_scores() => {
                    note(format!(
                        "took {name} for scores and not for verdicts; --label-column {name} reads it as verdicts"
                    ));
                    self.give(column, None);
                }
                Some(Role::Verdict) => {
                    let said = Vec::from_iter(
                        column
                            .cells
                            .iter()
                            .map(|&(row, it)| (row, verdict_named(it))),
                    );
                    match &read {
                        None => read = Some((name, said)),
                        Some((_, first)) if *first != said => unread.push(name),
                        Some(_) => {}
                    }
                }
                Some(Role::Classes)
                    if !is_sentences && !has_verdicts && column.values().all(is_verdict) =>
                {
                    self.give(column, Some(Role::Verdict));
                }
                None | Some(Role::Classes | Role::Annotator)
                    if !is_sentences && !column.name.starts_with(OWN_FIELD) =>
                {
                    let says_relevant =
                        column.mostly(|it| it.len() < 20 && key(it).ends_with("relevant"));
                    if column.mostly(is_verdict)
                        && (says_relevant
                            || column.role != Some(Role::Annotator)
                                && column.is_named(LABEL_WORDS)
                                && !column.is_named(TALLY_WORDS))
                    {
                        unread.push(name);
                    }
                }
                _ => {}
            }
        }
        if !unread.is_empty() {
            let all = read
                .map(|(name, _)| name)
                .into_iter()
                .chain(unread.iter().cloned());
            let flags: Vec<_> = all.map(|name| format!("--label-column {name}")).collect();
            let result = if flags.len() > 1 {
                "each as an annotator"
            } else {
                "it"
            };
            note(format!(
                "did not read what looks like labels in {}; {} reads {result}",
                unread.join(" and "),
                flags.join(" ")
            ));
        }
    }

    fn find_text(
        &mut self,
        columns: &[Column],
        rows: usize,
        options: &ReadOptions,
        note: &mut impl FnMut(String),
    ) {
        let with = |role| columns.iter().filter(move |column| column.role == role);
        let title = with(Some(Role::Title)).next();
        let unread_prose = with(None)
            .filter(|column| column.mostly(is_prose))
            .max_by_key(|column| column.length());
        let Some(longest) = with(Some(Role::Text)).map(Column::length).max() else {
            // In a list of headlines, the title is all the text.
            if let Some(title) =
                title.filter(|_| unread_prose.is_none() && options.text_column.is_none())
            {
                self.recast.push((title.name.to_owned(), Some(Role::Text)));
            }
            return;
        };
        let titles: FxHashMap<_, _> = title
            .into_iter()
            .flat_map(|it| it.cells.iter().copied())
            .collect();
        for column in with(Some(Role::Text)) {
            let Some(body) = column
                .values()
                .find(|&body| column.mostly(|other| other == body))
            else {
                continue;
            };
            let with_body = column.cells.iter().filter(|(_, cell)| *cell == body);
            let titled: FxHashSet<_> = with_body
                .clone()
                .filter_map(|(row, _)| titles.get(row))
                .collect();
            let (name, shown, is_in_all) =
                (quoted(column.name), quoted(body), with_body.count() == rows);
            let is_shared = titled.len() >= if is_in_all { 2 } else { 3 };
            if is_shared && options.text_column.is_none() {
                note(format!(
                    "passed over {shown} in {name}, since articles with different titles all have it"
                ));
                self.placeholders.push(body.to_owned());
            } else if is_shared
                || (is_in_all && rows > 2 && with(Some(Role::Annotator)).next().is_none())
            {
                note(format!(
                    "every row has the same text, {shown}; is {name} the right column?"
                ));
            }
        }
        let longer = unread_prose.filter(|column| column.length() > 2 * longest.max(100));
        if let Some(name) = longer
            .filter(|_| options.text_column.is_none())
            .map(|it| quoted(it.name))
        {
            note(format!(
                "did not read {name}, which holds longer texts; --text-column {name} reads it"
            ));
        }
    }
}

fn columns_of<'r>(rows: &'r [Row], options: &ReadOptions) -> Vec<Column<'r>> {
    let (mut columns, mut roles) = (Vec::<Column>::new(), Columns::default());
    for (nth, row) in rows.iter().enumerate() {
        if nth == 0 || !std::sync::Arc::ptr_eq(&row.header, &rows[nth - 1].header) {
            roles = Columns::of(&row.header, options);
        }
        for (index, name) in row.columns().iter().enumerate().take(COLUMNS) {
            let known = columns.iter().position(|column| column.name == name);
            let at = known.unwrap_or_else(|| {
                columns.push(Column {
                    name,
                    role: roles.role_of(index),
                    cells: Vec::new(),
                });
                columns.len() - 1
            });
            let cell = row.first(&[index]).filter(|cell| !is_missing(cell));
            columns[at].cells.extend(cell.map(|cell| (nth, cell)));
        }
    }
    // What carries our labels through another tool is no prose.
    columns.retain(|column| column.name != crate::formats::read::CARRIED);
    columns
}
