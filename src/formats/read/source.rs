//! The bytes of one input: a file or standard input, unpacked if it is gzip.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use flate2::read::MultiGzDecoder;

use super::limits::{MEGABYTE, TOO_TIGHT, unpacked_room};
use crate::progress::Progress;
use crate::text::printable;

/// Enough of a file's start to tell its format and its encoding.
const HEAD_BYTES: usize = 256 * 1024;

/// Where a file lies in archives.
#[derive(Clone)]
pub struct Nesting {
    pub depth: usize,
    /// The bytes that the outermost archive, and all that is packed inside it, may still unpack to.
    pub room: Rc<Cell<u64>>,
}

pub struct Source {
    /// What messages call it.
    pub name: String,
    /// The folder that paths inside it start from. In an archive they lead nowhere.
    pub folder: Option<PathBuf>,
    pub nesting: Option<Nesting>,
    /// In lower case, without any `.gz`.
    pub extension: String,
    pub head: Vec<u8>,
    rest: Box<dyn Read>,
}

impl Source {
    pub fn open(path: &Path, progress: &Progress) -> Result<Self> {
        if path == Path::new("-") {
            return Self::new("standard input", io::stdin(), progress);
        }
        let name = printable(&path.to_string_lossy()).into_owned();
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Self {
            folder: Some(path.parent().unwrap_or(path).to_owned()),
            extension: extension_of(path),
            ..Self::new(&name, file, progress)?
        })
    }

    /// A file from an archive, whose own bytes have moved the progress bar already.
    pub fn member(name: &str, bytes: File, nesting: Nesting) -> Result<Self> {
        Ok(Self {
            folder: None,
            extension: extension_of(name.as_ref()),
            ..Self::nested(name, bytes, &Progress::default(), Some(nesting))?
        })
    }

    pub fn new(name: &str, bytes: impl Read + 'static, progress: &Progress) -> Result<Self> {
        Self::nested(name, bytes, progress, None)
    }

    fn nested(
        name: &str,
        bytes: impl Read + 'static,
        progress: &Progress,
        mut nesting: Option<Nesting>,
    ) -> Result<Self> {
        let packed = Rc::new(Cell::new(0));
        let mut rest: Box<dyn Read> = Box::new(Watched {
            bytes,
            count: packed.clone(),
            progress: progress.clone(),
        });
        let failure = || format!("cannot read {name}");
        let mut head = take(&mut rest, HEAD_BYTES).with_context(failure)?;
        if head.starts_with(&[0x1f, 0x8b]) {
            rest = Box::new(Unpacked {
                bytes: MultiGzDecoder::new(Cursor::new(head).chain(rest)),
                packed,
                count: 0,
                shared_room: nesting.as_ref().map(|it| it.room.clone()),
            });
            // An archive inside gzip gets no allowance of its own for the unpacked bytes.
            nesting.get_or_insert_with(|| Nesting {
                depth: 1,
                room: Rc::new(unpacked_room(0).into()),
            });
            head = take(&mut rest, HEAD_BYTES).with_context(failure)?;
        }
        Ok(Self {
            name: name.to_owned(),
            folder: Some(PathBuf::new()),
            nesting,
            extension: String::new(),
            head,
            rest,
        })
    }

    /// Adds up to `most` further bytes to `into`, and says how many there were.
    pub fn read_on(&mut self, most: usize, into: &mut Vec<u8>) -> Result<usize> {
        into.reserve(most.min(HEAD_BYTES));
        let read = (&mut self.rest).take(most as u64).read_to_end(into);
        read.with_context(|| format!("cannot read {}", self.name))
    }

    /// All of the bytes in a file that has no name, for a format that is not read from its start.
    pub fn spooled(&mut self) -> Result<File> {
        let mut spool = || -> io::Result<File> {
            let mut file = tempfile::tempfile()?;
            file.write_all(&std::mem::take(&mut self.head))?;
            io::copy(&mut self.rest, &mut file)?;
            file.rewind().map(|()| file)
        };
        spool().with_context(|| format!("cannot read {}", self.name))
    }

    /// All of the bytes, for a format that cannot be streamed.
    pub fn whole(&mut self, limit: usize) -> Result<Vec<u8>> {
        let mut bytes = std::mem::take(&mut self.head);
        self.read_on(limit + 1, &mut bytes)?;
        ensure!(
            bytes.len() <= limit,
            "{}: larger than {} MB, the limit for a file of this kind: split it",
            self.name,
            limit / MEGABYTE
        );
        Ok(bytes)
    }
}

pub fn extension_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_lowercase();
    let parts = name.trim_end_matches(".gz").rsplit_once('.');
    parts.map_or("", |(_, extension)| extension).to_owned()
}

fn take(bytes: &mut impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut taken = Vec::new();
    bytes.take(most as u64).read_to_end(&mut taken)?;
    Ok(taken)
}

/// Moves the progress bar by the bytes on disk, whatever they unpack to.
struct Watched<R> {
    bytes: R,
    count: Rc<Cell<u64>>,
    progress: Progress,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.check().map_err(io::Error::other)?;
        let read = self.bytes.read(buffer)?;
        self.count.set(self.count.get() + read as u64);
        self.progress.advance(read as u64);
        Ok(read)
    }
}

struct Unpacked<R> {
    bytes: MultiGzDecoder<R>,
    packed: Rc<Cell<u64>>,
    count: u64,
    shared_room: Option<Rc<Cell<u64>>>,
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged =
            |cause| io::Error::other(format!("its gzip is damaged or cut short: {cause}"));
        let read = self.bytes.read(buffer).map_err(damaged)?;
        self.count += read as u64;
        let take_from = |room: &Rc<Cell<u64>>| {
            room.replace(room.get().saturating_sub(read as u64)) >= read as u64
        };
        match self.count <= unpacked_room(self.packed.get())
            && self.shared_room.as_ref().is_none_or(take_from)
        {
            true => Ok(read),
            false => Err(io::Error::other(TOO_TIGHT)),
        }
    }
}
