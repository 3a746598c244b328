//! Workspaces as the first release wrote them.

use std::path::Path;

use epimotif::corpus::{Document, Label, Sketch};
use epimotif::store::{Change, Entry};
use rusqlite::Connection;

pub const FIXTURE: &str = include_str!("../fixtures/format-1.sql");

pub struct Format1(pub Connection);

impl Format1 {
    /// The fixture's tables with no rows, but for the record of one finished import.
    pub fn new(path: &Path) -> Self {
        let db = Connection::open(path).unwrap();
        db.execute_batch("PRAGMA auto_vacuum = FULL; PRAGMA synchronous = OFF")
            .unwrap();
        let is_kept = |line: &&str| line.starts_with("CREATE") || line.starts_with("PRAGMA");
        for statement in FIXTURE.lines().filter(is_kept) {
            db.execute_batch(statement).unwrap();
        }
        db.execute_batch("INSERT INTO imports VALUES (1, 1)")
            .unwrap();
        Self(db)
    }

    pub fn add_article(&self, document: &Document) {
        let row = (
            &document.id,
            xxhash_rust::xxh3::xxh3_64(document.text.as_bytes()) as i64,
            document.title(),
            document.language.as_str(),
            document.date.map(|date| date.to_string()),
            postcard::to_stdvec(&Sketch::of(&document.text)).unwrap(),
        );
        let insert = "INSERT INTO articles VALUES (NULL, ?, ?, ?, ?, 0, NULL, NULL, ?, NULL, ?, 1)";
        self.0.execute(insert, row).unwrap();
        let text = (self.0.last_insert_rowid(), &document.text);
        self.0
            .execute("INSERT INTO texts VALUES (?, ?)", text)
            .unwrap();
    }

    /// One key, which gives `label` to the article on screen and then to its copies. The entries
    /// are dated `delay` microseconds after the label, and an import's are not delayed.
    pub fn add_verdict(&self, ids: &[&str], label: &Label, delay: i64) {
        let at = label.at.unwrap().timestamp_micros();
        for (nth, id) in (0..).zip(ids) {
            let at = at + delay + nth * delay.signum();
            let entry = Entry::new(at, &label.annotator, Change::set(id, label));
            let insert = "INSERT INTO log VALUES (NULL, ?, ?, ?, 'label', 1, ?, ?, NULL)";
            let row = (
                entry.uid,
                entry.at,
                entry.author,
                entry.subject,
                entry.value,
            );
            self.0.execute(insert, row).unwrap();
        }
    }
}
