//! Articles as they are stored, and their texts.

use anyhow::{Context, Result};
use chrono::{Datelike, NaiveDate};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode};
use serde::{Deserialize, Serialize};

use super::damage::Findings;
use super::table::{ARTICLES, Cells, integer, optional_text};
use super::{ImportId, Particulars};
use crate::corpus::{Document, Language, Sketch};

const TITLE_BYTES: usize = 300;

/// The strings of an article, in the order in which they stand in [`Article::strings`].
#[derive(Clone, Copy)]
enum Field {
    Id,
    Title,
    Url,
    Source,
    Country,
}

const FIELD_COUNT: usize = 5;

/// Everything about an article but its text. A million are held in memory, so their strings share
/// one allocation.
#[derive(Clone, Debug)]
pub struct Article {
    /// Its number in this file.
    pub row: i64,
    /// The checksum of its text.
    pub digest: i64,
    /// It tells near-duplicates.
    pub sketch: Sketch,
    strings: Box<str>,
    ends: [u32; FIELD_COUNT],
    /// A bit for each field that is given, even if it is empty.
    given: u8,
    language: Language,
    language_guessed: bool,
    date: Option<NaiveDate>,
}

/// An article as a pack holds it. Its date is counted in days.
#[derive(Serialize, Deserialize)]
struct Packed<'a> {
    row: i64,
    digest: i64,
    sketch: &'a [u8],
    strings: &'a [u8],
    ends: [u32; FIELD_COUNT],
    given: u8,
    language: &'a str,
    language_guessed: bool,
    date: Option<i32>,
}

impl Article {
    /// An article that has no row yet.
    pub(super) fn of(document: &Document) -> Self {
        let title = document.title();
        let title = &title[..title.floor_char_boundary(TITLE_BYTES)];
        let bare = Self {
            digest: digest(document.text.as_bytes()),
            sketch: Sketch::of(&document.text),
            ..Self::with_fields([Some(&document.id), Some(title), None, None, None])
        };
        bare.with_particulars(&Particulars::of(document))
    }

    pub(super) fn with_row(self, row: i64) -> Self {
        Self { row, ..self }
    }

    fn with_fields(fields: [Option<&str>; FIELD_COUNT]) -> Self {
        let mut strings = String::with_capacity(fields.iter().flatten().map(|it| it.len()).sum());
        let ends = fields.map(|field| {
            strings.push_str(field.unwrap_or_default());
            strings.len() as u32
        });
        Self {
            row: 0,
            digest: 0,
            sketch: Sketch::default(),
            strings: strings.into(),
            ends,
            given: (fields.iter().rev())
                .fold(0, |bits, field| bits << 1 | u8::from(field.is_some())),
            language: Language::UNKNOWN,
            language_guessed: true,
            date: None,
        }
    }

    pub fn with_particulars(&self, about: &Particulars) -> Self {
        let [url, source, country] =
            [&about.url, &about.source, &about.country].map(Option::as_deref);
        Self {
            row: self.row,
            digest: self.digest,
            sketch: self.sketch,
            language: about.language,
            language_guessed: about.language_guessed,
            date: about.date,
            ..Self::with_fields([Some(self.id()), Some(self.title()), url, source, country])
        }
    }

    fn field(&self, field: Field) -> Option<&str> {
        let nth = field as usize;
        let start = nth.checked_sub(1).map_or(0, |before| self.ends[before]);
        (self.given >> nth & 1 == 1).then(|| &self.strings[start as usize..self.ends[nth] as usize])
    }

    pub fn id(&self) -> &str {
        self.field(Field::Id).unwrap_or_default()
    }

    /// The start of the first paragraph.
    pub fn title(&self) -> &str {
        self.field(Field::Title).unwrap_or_default()
    }

    pub fn url(&self) -> Option<&str> {
        self.field(Field::Url)
    }

    pub fn source(&self) -> Option<&str> {
        self.field(Field::Source)
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn language_guessed(&self) -> bool {
        self.language_guessed
    }

    pub fn date(&self) -> Option<NaiveDate> {
        self.date
    }

    pub fn particulars(&self) -> Particulars {
        let owned = |field| self.field(field).map(str::to_owned);
        Particulars {
            language: self.language,
            language_guessed: self.language_guessed,
            url: owned(Field::Url),
            source: owned(Field::Source),
            date: self.date,
            country: owned(Field::Country),
        }
    }

    pub(super) fn from_cells(cells: &Cells) -> Result<Self> {
        let optional = |column: usize| cells[column].as_str_or_null();
        let (id, title) = (cells[1].as_str()?, cells[3].as_str()?);
        Ok(Self {
            row: cells[0].as_i64()?,
            digest: cells[2].as_i64()?,
            language: Language::from_stored(cells[4].as_str()?)?,
            language_guessed: cells[5].as_i64()? != 0,
            date: optional(8)?.map(str::parse).transpose()?,
            sketch: Sketch::from_bytes(cells[10].as_blob()?).context("a sketch has 64 bytes")?,
            ..Self::with_fields([
                Some(id),
                Some(title),
                optional(6)?,
                optional(7)?,
                optional(9)?,
            ])
        })
    }

    pub(super) fn pack(articles: &[Self]) -> Result<Vec<u8>> {
        let packed = articles.iter().map(|article| Packed {
            row: article.row,
            digest: article.digest,
            sketch: article.sketch.bins(),
            strings: article.strings.as_bytes(),
            ends: article.ends,
            given: article.given,
            language: article.language.as_str(),
            language_guessed: article.language_guessed,
            date: article.date.map(|date| date.num_days_from_ce()),
        });
        Ok(postcard::to_stdvec(&Vec::from_iter(packed))?)
    }

    pub(super) fn unpack(bytes: &[u8]) -> Option<Vec<Self>> {
        let article = |packed: Packed| {
            let strings = simdutf8::basic::from_utf8(packed.strings).ok()?;
            let is_end = |&end: &u32| strings.is_char_boundary(end as usize);
            (packed.ends.is_sorted() && packed.ends.iter().all(is_end)).then_some(())?;
            Some(Self {
                row: packed.row,
                digest: packed.digest,
                sketch: Sketch::from_bytes(packed.sketch)?,
                strings: strings.into(),
                ends: packed.ends,
                given: packed.given,
                language: Language::from_stored(packed.language).ok()?,
                language_guessed: packed.language_guessed,
                date: packed.date.and_then(NaiveDate::from_num_days_from_ce_opt),
            })
        };
        postcard::from_bytes::<Vec<Packed>>(bytes)
            .ok()?
            .into_iter()
            .map(article)
            .collect()
    }

    /// Calls `write` with the cells of its row.
    fn with_cells<T>(
        &self,
        import: Option<ImportId>,
        write: impl FnOnce(&Cells) -> Result<T>,
    ) -> Result<T> {
        let date = self.date.map(|date| date.to_string());
        write(&[
            integer(self.row),
            self.id().into(),
            integer(self.digest),
            self.title().into(),
            self.language.as_str().into(),
            integer(self.language_guessed),
            self.url().into(),
            self.source().into(),
            optional_text(&date),
            self.field(Field::Country).into(),
            ValueRef::Blob(self.sketch.bins()),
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

    /// The bytes that stand where its text should, if any do.
    pub(super) fn read_bytes(&self, db: &Connection) -> Result<Option<Vec<u8>>> {
        let mut query = db.prepare_cached("SELECT text FROM texts WHERE row = ?")?;
        let bytes = query.query_row([self.row], |row| {
            Ok(row.get_ref(0)?.as_bytes().ok().map(<[u8]>::to_vec))
        });
        match bytes {
            Err(rusqlite::Error::QueryReturnedNoRows) => Ok(None),
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseCorrupt) => Ok(None),
            bytes => Ok(bytes?),
        }
    }

    /// Those bytes as its text, unless they are damaged.
    pub(super) fn verified(&self, bytes: Option<Vec<u8>>) -> Option<String> {
        let sound = bytes.filter(|bytes| digest(bytes) == self.digest)?;
        // This check of UTF-8 is several times quicker than the standard library's on most scripts.
        Some(simdutf8::basic::from_utf8(&sound).ok()?.to_owned())
    }

    /// Its text, or `None` if that is damaged or missing.
    pub(super) fn read_text(&self, db: &Connection) -> Result<Option<String>> {
        Ok(self.verified(self.read_bytes(db)?))
    }

    /// The source's name, or else the host of the link.
    pub fn publisher(&self) -> Option<&str> {
        let host = || self.url()?.split_once("//")?.1.split('/').next();
        let name = self.source().or_else(host)?;
        Some(name.trim_start_matches("www."))
    }

    pub fn with_text(&self, text: String) -> Document {
        let about = self.particulars();
        Document {
            id: self.id().to_owned(),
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
