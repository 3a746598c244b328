//! The bytes of one input: a file or standard input, unpacked if it is gzip.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use flate2::read::MultiGzDecoder;

use super::limits::{GZIP_RATIO, MEGABYTE, UNPACKED_BYTES};
use crate::progress::Progress;
use crate::text::printable;

/// Enough of a file's start to tell its format and its encoding.
const HEAD_BYTES: usize = 256 * 1024;

pub struct Source {
    /// What messages call it.
    pub name: String,
    /// The folder that paths inside it start from.
    pub folder: PathBuf,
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
            folder: path.parent().unwrap_or(path).to_owned(),
            extension: extension_of(path),
            ..Self::new(&name, file, progress)?
        })
    }

    pub fn new(name: &str, bytes: impl Read + 'static, progress: &Progress) -> Result<Self> {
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
            });
            head = take(&mut rest, HEAD_BYTES).with_context(failure)?;
        }
        Ok(Self {
            name: name.to_owned(),
            folder: PathBuf::new(),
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
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged =
            |cause| io::Error::other(format!("its gzip is damaged or cut short: {cause}"));
        let read = self.bytes.read(buffer).map_err(damaged)?;
        self.count += read as u64;
        if self.count > UNPACKED_BYTES.max(self.packed.get() * GZIP_RATIO) {
            return Err(io::Error::other(format!(
                "it unpacks to over 1 GB and over {GZIP_RATIO} times its size, which is the limit"
            )));
        }
        Ok(read)
    }
}
