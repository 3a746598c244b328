//! Gathering what is sound in a file that SQLite cannot be trusted to read.
//!
//! The result is a temporary workspace. The damaged file is only read.

use std::path::Path;

use anyhow::Result;
use rusqlite::Connection;
use rusqlite::types::ValueRef;
use rustc_hash::{FxHashMap, FxHashSet};

use super::contents::Contents;
use super::migrate;
use super::pages::{Address, Pages, RawRow};
use crate::corpus::Document;
use crate::formats::read::complete;
use crate::store::article::digest;
use crate::store::damage::{Damage, Findings};
use crate::store::schema::IDENTITY;
use crate::store::table::{ARTICLES, Cells, IMPORTS, LOCAL, LOG, PRECIOUS, Table, integer};
use crate::store::{Article, connection};

/// What the pages hold, read as each format. Only one of the two will be more than noise.
#[derive(Default)]
struct Harvest {
    present: Reading,
    format_1: Reading,
    /// Every text, by its digest.
    texts: FxHashMap<i64, Address>,
}

#[derive(Default)]
struct Reading {
    contents: Contents,
    sound_rows: usize,
    damage: Vec<Damage>,
    /// The number, id and digest that each damaged row of an article claims.
    claims: Vec<(i64, String, i64)>,
}

/// `None` if the file holds nothing of a workspace.
pub fn read(path: &Path, findings: &Findings) -> Result<Option<Connection>> {
    let (mut pages, mut harvest) = (Pages::open(path)?, Harvest::default());
    for page in pages.numbers() {
        let rows = pages.rows_on(page)?;
        rows.iter().for_each(|row| harvest.take(row));
        // An article's row holds all its labels together, so it is worth searching for a flipped bit.
        let articles: Vec<&RawRow> = rows.iter().filter(|row| is_sound_article(row)).collect();
        if !articles.is_empty() {
            let mended = pages.mended_rows(page, &articles, is_sound_article)?;
            mended.iter().for_each(|row| harvest.take(row));
        }
    }
    let is_old = harvest.format_1.sound_rows > harvest.present.sound_rows;
    let mut reading = match is_old {
        true => harvest.format_1,
        false => harvest.present,
    };
    if reading.sound_rows == 0 {
        return Ok(None);
    }
    if pages.is_cut_short()? {
        findings.remove(&Damage::Structure);
        findings.extend([Damage::CutShort]);
    }
    findings.extend(reading.damage);
    let mut text = |digest: i64| -> Result<Option<String>> {
        let row = harvest.texts.get(&digest).map(|&at| pages.row_at(at));
        let row = row.transpose()?.flatten();
        Ok(row.and_then(|row| Some(row.cells()[1].as_str().ok()?.to_owned())))
    };
    let contents = &mut reading.contents;
    contents.drop_killed_import(path);
    keep_claimed_texts(contents, reading.claims, &mut text)?;
    if is_old {
        migrate::upgrade(contents);
    }

    let mut db = connection::temporary()?;
    let change = db.transaction()?;
    change.execute("DELETE FROM local WHERE key = ?", [IDENTITY])?;
    contents.write(&change)?;
    let mut ids = FxHashSet::default();
    for article in contents
        .articles()
        .filter(|article| ids.insert(article.id()))
    {
        match text(article.digest)? {
            Some(text) => article.write_text(&change, &text)?,
            None => findings.extend([Damage::Text(article.id().to_owned())]),
        }
    }
    change.commit()?;
    Ok(Some(db))
}

/// Where the log knows the id in an article's damaged row, and the row leads to a sound text, those
/// two are right. The article is kept with them alone, so that its labels keep their text.
fn keep_claimed_texts(
    contents: &mut Contents,
    claims: Vec<(i64, String, i64)>,
    text: &mut impl FnMut(i64) -> Result<Option<String>>,
) -> Result<()> {
    for (row, id, digest) in claims {
        let is_lacking = contents.entries().any(|entry| entry.first_part() == id)
            && contents.articles().all(|article| article.id() != id);
        if is_lacking && let Some(text) = text(digest)? {
            let mut document = Document {
                id,
                text,
                ..Document::default()
            };
            complete(&mut document, None);
            let article = Article::of(&document);
            contents.add_article(article.with_row(row), None);
        }
    }
    Ok(())
}

fn is_sound_article(row: &RawRow) -> bool {
    let mut cells = row.cells();
    if let Some(number @ ValueRef::Null) = cells.first_mut() {
        *number = integer(row.number);
    }
    ARTICLES.verified(&cells).is_some()
}

impl Harvest {
    fn take(&mut self, row: &RawRow) {
        let mut cells = row.cells();
        let is_numbered = cells.first() == Some(&ValueRef::Null);
        if let [ValueRef::Null, ValueRef::Text(text)] = cells[..] {
            self.texts.insert(digest(text), row.address);
            return;
        }
        if is_numbered {
            cells[0] = integer(row.number);
        }
        for table in PRECIOUS
            .into_iter()
            .filter(|table| table.is_numbered == is_numbered)
        {
            if cells.len() == table.width + 1 {
                (self.present).take(table, table.verified(&cells), &cells, row.is_listed);
            } else if cells.len() == table.width && row.is_listed | (table == LOG) {
                // In format 1 only an entry has a hash, so of the other rows no leftover is taken.
                (self.format_1).take(table, Some(&cells), &cells, row.is_listed);
            }
        }
    }
}

impl Reading {
    fn take(&mut self, table: Table, verified: Option<&Cells>, cells: &Cells, is_listed: bool) {
        if verified.is_some_and(|cells| self.contents.take(table, cells).is_ok()) {
            // In format 1 the short rows could be those of any database.
            let is_telling = cells.len() > table.width || table == LOG || table == ARTICLES;
            self.sound_rows += usize::from(is_telling);
            return;
        }
        // Other tables have rows of the same shape as the imports' and, in part, the settings'.
        let is_lookalike = table == IMPORTS || (table == LOCAL && cells[1].as_str().is_err());
        if is_listed && !is_lookalike {
            self.damage.extend(Damage::of_row(table, cells));
        }
        if table == ARTICLES
            && let (Ok(row), Ok(id), Ok(digest)) =
                (cells[0].as_i64(), cells[1].as_str(), cells[2].as_i64())
        {
            self.claims.push((row, id.to_owned(), digest));
        }
    }
}
