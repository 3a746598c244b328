//! Zip files: plain archives, and the documents and workbooks that are zip files inside.
//!
//! A member's name is only ever shown or compared. Its bytes go to a file that has no name.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::members::{self, Members};
use crate::formats::read::limits::{ARCHIVE_DEPTH, ARCHIVE_MEMBERS, TOO_TIGHT, unpacked_room};
use crate::formats::read::sink::RecordSink;
use crate::formats::read::source::{Nesting, Source};
use crate::progress::Progress;
use crate::text::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Workbook,
    /// A Word or OpenDocument text, with the member that holds it.
    Document(&'static str),
    Files,
}

pub struct Archive {
    pub name: String,
    zip: RefCell<ZipArchive<File>>,
    inner: Nesting,
}

impl Archive {
    /// Refuses an archive whose members say that they are too large, before any is unpacked.
    pub fn open(source: &mut Source) -> Result<Self> {
        let (name, file) = (source.name.clone(), source.spooled()?);
        let packed = file.metadata()?.len();
        let zip = ZipArchive::new(file).ok();
        let mut zip = zip.with_context(|| {
            format!("{name} is a zip file or a workbook that is damaged or cut short")
        })?;
        let Nesting { depth, room } = source.nesting.clone().unwrap_or_else(|| Nesting {
            depth: 0,
            room: Rc::new(Cell::new(unpacked_room(packed))),
        });
        ensure!(
            depth < ARCHIVE_DEPTH && zip.len() <= ARCHIVE_MEMBERS,
            "{name}: past the limit of {ARCHIVE_MEMBERS} files, or of {ARCHIVE_DEPTH} archives \
             inside one another. Unpack it, and give the folder"
        );
        for index in 0..zip.len() {
            let size = zip.by_index_raw(index).map_or(0, |member| member.size());
            let left = room.get().checked_sub(size);
            room.set(left.with_context(|| format!("{name}: {TOO_TIGHT}"))?);
        }
        let depth = depth + 1;
        Ok(Self {
            name,
            zip: zip.into(),
            inner: Nesting { depth, room },
        })
    }

    pub fn kind(&self) -> Kind {
        let has = |name| self.zip.borrow().index_for_name(name).is_some();
        let mut media_type = String::new();
        let read =
            (self.unpacked("mimetype")).map(|it| it.take(99).read_to_string(&mut media_type));
        if has("word/document.xml") {
            Kind::Document("word/document.xml")
        } else if read.is_ok() && media_type.contains("opendocument.text") {
            Kind::Document("content.xml")
        } else if has("[Content_Types].xml") || has("xl/workbook.xml") || has("content.xml") {
            Kind::Workbook
        } else {
            Kind::Files
        }
    }

    pub fn unpacked(&self, member: &str) -> Result<File> {
        let mut file = tempfile::tempfile()?;
        self.unpack(member, &mut file)?;
        file.rewind()?;
        Ok(file)
    }

    /// The archive's own bytes, once each member has proved as small as it says.
    pub fn verified(self) -> Result<File> {
        (self.names().iter()).try_for_each(|member| self.unpack(member, &mut io::sink()))?;
        let mut file = self.zip.into_inner().into_inner();
        file.rewind()?;
        Ok(file)
    }

    fn unpack(&self, member: &str, into: &mut impl io::Write) -> Result<()> {
        let failure = || {
            let (name, member) = (&self.name, printable(member));
            format!("{name}: {member} is damaged, has a password or is packed in a rare way")
        };
        let mut zip = self.zip.borrow_mut();
        let packed = zip.by_name(member).with_context(failure)?;
        let size = packed.size();
        let copied = io::copy(&mut packed.take(size + 1), into).with_context(failure)?;
        ensure!(copied <= size, failure());
        Ok(())
    }

    fn names(&self) -> Vec<String> {
        let zip = self.zip.borrow();
        let names = zip
            .file_names()
            .flatten()
            .filter(|name| !name.ends_with('/'));
        names.map(String::from).collect()
    }

    pub fn read(&self, sink: &mut RecordSink) -> Result<()> {
        let mut names = self.names();
        names.retain(|name| !name.split('/').any(members::is_clutter));
        names.sort();
        members::read(self, &names, sink)
    }
}

impl Members for Archive {
    fn open(&self, member: &str, progress: &Progress) -> Result<Source> {
        progress.check()?;
        let name = format!("{}/{}", self.name, printable(member));
        Source::member(&name, self.unpacked(member)?, self.inner.clone())
    }
}
