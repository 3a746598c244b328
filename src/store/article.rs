//! Articles as they are stored, and their texts.

use anyhow::Result;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode};

use super::damage::{Damage, Findings};
use super::table::{ARTICLES, Cells, integer, optional_text};
use super::{ImportId, Particulars};
use crate::corpus::{Document, Sketch};

const TITLE_BYTES: usize = 300;

/// Everything about an article but its text.
#[derive(Clone, Debug)]
pub struct Article {
    /// Its number in this file.
    pub row: i64,
    /// The checksum of its text.
    pub digest: i64,
    pub id: String,
    /// The start of the first paragraph.
    pub title: String,
    pub about: Particulars,
    /// It tells near-duplicates.
    pub sketch: Sketch,
}

impl Article {
    /// An article that has no row yet.
    pub(super) fn of(document: &Document) -> Self {
        let title = document.title();
        Self {
            row: 0,
            digest: digest(document.text.as_bytes()),
            id: document.id.clone(),
            title: title[..title.floor_char_boundary(TITLE_BYTES)].to_owned(),
            about: Particulars::of(document),
            sketch: Sketch::of(&document.text),
        }
    }

    pub(super) fn from_cells(cells: &Cells) -> Result<Self> {
        let optional =
            |column: usize| -> Result<_> { Ok(cells[column].as_str_or_null()?.map(str::to_owned)) };
        Ok(Self {
            row: cells[0].as_i64()?,
            id: cells[1].as_str()?.to_owned(),
            digest: cells[2].as_i64()?,
            title: cells[3].as_str()?.to_owned(),
            about: Particulars {
                language: cells[4].as_str()?.parse()?,
                language_guessed: cells[5].as_i64()? != 0,
                url: optional(6)?,
                source: optional(7)?,
                date: cells[8].as_str_or_null()?.map(str::parse).transpose()?,
                country: optional(9)?,
            },
            sketch: postcard::from_bytes(cells[10].as_blob()?)?,
        })
    }

    /// Calls `write` with the cells of its row.
    fn with_cells<T>(
        &self,
        import: Option<ImportId>,
        write: impl FnOnce(&Cells) -> Result<T>,
    ) -> Result<T> {
        let (about, sketch) = (&self.about, postcard::to_stdvec(&self.sketch)?);
        let date = about.date.map(|date| date.to_string());
        write(&[
            integer(self.row),
            self.id.as_str().into(),
            integer(self.digest),
            self.title.as_str().into(),
            about.language.as_str().into(),
            integer(about.language_guessed),
            optional_text(&about.url),
            optional_text(&about.source),
            optional_text(&date),
            optional_text(&about.country),
            ValueRef::Blob(&sketch),
            ImportId::cell(import),
        ])
    }

    /// Writes its row under its number. Without an `import` it counts at once.
    pub(super) fn insert(&self, db: &Connection, import: Option<ImportId>) -> Result<bool> {
        self.with_cells(import, |cells| ARTICLES.add(db, cells))
    }

    /// Makes the article count, whatever becomes of the import that brought it.
    pub(super) fn detach_from_import(&self, db: &Connection) -> Result<()> {
        let checksum = self.with_cells(None, |cells| Ok(ARTICLES.checksum(cells)))?;
        let update = "UPDATE articles SET import = NULL, checksum = ? WHERE row = ?";
        db.prepare_cached(update)?.execute([checksum, self.row])?;
        Ok(())
    }

    /// The article with this id, whether or not it counts yet, and the import that brought it.
    pub(super) fn find(
        db: &Connection,
        id: &str,
        findings: &Findings,
    ) -> Result<Option<(Self, Option<ImportId>)>> {
        let mut found = None;
        ARTICLES.scan(db, ("WHERE id = ?", [id]), findings, |cells| {
            found = Some((Self::from_cells(cells)?, ImportId::of_row(cells)));
            Ok(())
        })?;
        Ok(found)
    }

    pub(super) fn write_text(&self, db: &Connection, text: &str) -> Result<()> {
        let mut insert = db.prepare_cached("INSERT OR REPLACE INTO texts VALUES (?, ?)")?;
        insert.execute((self.row, text))?;
        Ok(())
    }

    /// Its text, or `None` if that is damaged or missing.
    pub(super) fn read_text(&self, db: &Connection) -> Result<Option<String>> {
        let mut query = db.prepare_cached("SELECT text FROM texts WHERE row = ?")?;
        let text = query.query_row([self.row], |row| {
            let bytes = row.get_ref(0)?.as_bytes().ok();
            let sound = bytes.filter(|bytes| digest(bytes) == self.digest);
            Ok(sound.and_then(|bytes| String::from_utf8(bytes.to_vec()).ok()))
        });
        match text {
            Err(rusqlite::Error::QueryReturnedNoRows) => Ok(None),
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseCorrupt) => Ok(None),
            text => Ok(text?),
        }
    }

    /// As [`Self::read_text`], noting a text that cannot be read. The article of a failed import
    /// is gone with its text, which is no damage.
    pub(super) fn text(&self, db: &Connection, findings: &Findings) -> Result<Option<String>> {
        let text = self.read_text(db)?;
        if text.is_none() && Self::find(db, &self.id, findings)?.is_some() {
            findings.extend([Damage::Text(self.id.clone())]);
        }
        Ok(text)
    }

    /// The source's name, or else the host of the link.
    pub fn publisher(&self) -> Option<&str> {
        let Particulars { url, source, .. } = &self.about;
        let host = || url.as_deref()?.split_once("//")?.1.split('/').next();
        let name = source.as_deref().or_else(host)?;
        Some(name.trim_start_matches("www."))
    }

    pub fn with_text(&self, text: String) -> Document {
        let about = self.about.clone();
        Document {
            id: self.id.clone(),
            text,
            language: about.language,
            language_guessed: about.language_guessed,
            url: about.url,
            source: about.source,
            date: about.date,
            country: about.country,
        }
    }

    /// A document with everything but the text.
    pub fn heading(&self) -> Document {
        self.with_text(String::new())
    }
}

pub(super) fn digest(text: &[u8]) -> i64 {
    xxhash_rust::xxh3::xxh3_64(text) as i64
}
