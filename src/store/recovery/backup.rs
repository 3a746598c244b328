//! Rolling backups of a workspace's log, kept apart from it.
//!
//! Each run of the program that changes the log starts a new backup and adds to it as it goes. A
//! backup is JSON Lines in gzip, one entry a line. It holds no text of an article: a labelled
//! sentence is replaced by its length and hash, from which it is found again in the article.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::corpus::SentenceLabel;
use crate::store::schema::IDENTITY;
use crate::store::table::LOG;
use crate::store::{Entry, Fact, Tail, Workspace, subject};

const KEPT: usize = 5;
const ENDING: &str = ".jsonl.gz";

/// The backup that one run keeps of one workspace. Clones share it.
#[derive(Clone)]
pub struct Backup {
    workspace: Workspace,
    folder: PathBuf,
    state: Arc<Mutex<State>>,
}

struct State {
    /// The number of the log's last entry when the workspace was opened.
    opened_at: i64,
    tail: Tail,
    file: Option<PathBuf>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::store) struct Line {
    #[serde(flatten)]
    entry: Entry,
    /// The length in bytes and the hash of the sentence that was taken out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sentence: Option<(usize, u64)>,
}

impl Backup {
    /// `root` holds the backups of all workspaces. `None` if nothing can be written to this one.
    pub fn of(workspace: &Workspace, root: &Path) -> Result<Option<Self>> {
        let path = workspace.path().filter(|_| workspace.is_writable());
        let Some((path, identity)) = path.zip(workspace.local(IDENTITY)?) else {
            return Ok(None);
        };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let stem = &stem[..stem.floor_char_boundary(100)];
        let state = State {
            opened_at: workspace.read(|db| LOG.last_number(db))?,
            tail: Tail::default(),
            file: None,
        };
        // A file from elsewhere could give any text as its identity, so that is hashed too.
        let name = format!("{stem}-{}-{}", hash(identity.as_bytes()), place(path));
        Ok(Some(Self {
            workspace: workspace.clone(),
            folder: root.join(name),
            state: Arc::new(Mutex::new(state)),
        }))
    }

    /// Brings the backup up to date with the log.
    pub fn update(&self) -> Result<()> {
        let state = &mut *self.state.lock();
        if state.file.is_none()
            && self.workspace.read(|db| LOG.last_number(db))? == state.opened_at
            && !files_in(&self.folder).is_empty()
        {
            return Ok(());
        }
        // Unless both are put back below, the next update starts a whole new backup.
        let (file, mut tail) = match state.file.take().filter(|file| file.exists()) {
            Some(file) => (Some(file), std::mem::take(&mut state.tail)),
            None => (None, Tail::default()),
        };
        let entries = tail.read_entries(&self.workspace)?;
        let failure = || format!("cannot write a backup in {}", self.folder.display());
        state.file = match entries.is_empty() {
            true => file,
            false => Some(self.write(file, entries).with_context(failure)?),
        };
        state.tail = tail;
        Ok(())
    }

    fn write(&self, file: Option<PathBuf>, entries: Vec<Entry>) -> Result<PathBuf> {
        let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
        for entry in entries {
            let mut line = serde_json::to_vec(&Line::of(entry))?;
            line.push(b'\n');
            packed.write_all(&line)?;
        }
        let packed = packed.finish()?;
        if let Some(file) = file {
            File::options()
                .append(true)
                .open(&file)?
                .write_all(&packed)?;
            return Ok(file);
        }
        fs::create_dir_all(&self.folder)?;
        let time = chrono::Utc::now().format("%Y-%m-%dT%H%M%S%.6fZ");
        let file = self.folder.join(format!("{time}{ENDING}"));
        let mut options = File::options();
        // The address of a feed may hold a key.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut new = options.write(true).create_new(true).open(&file)?;
        new.write_all(&packed)?;
        new.sync_all()?;
        for old in files_in(&self.folder).iter().rev().skip(KEPT) {
            fs::remove_file(old)?;
        }
        Ok(file)
    }
}

/// The backups of the workspace at `path`. They are found by its identity, and among copies of it
/// by its place. Where the identity is lost, they are those of the last workspace in that place.
pub(in crate::store) fn find(root: &Path, path: &Path, identity: Option<&str>) -> Vec<PathBuf> {
    let place = place(path);
    let identity = identity.map(|identity| hash(identity.as_bytes()));
    let fitting = |folder: fs::DirEntry| {
        let name = folder.file_name().into_string().ok()?;
        let mut parts = name.rsplit('-');
        let is_in_place = parts.next()? == place;
        let fits = match &identity {
            Some(identity) => parts.next()? == identity,
            None => is_in_place,
        };
        let files = files_in(&folder.path());
        let newest = files.last()?.file_name()?.to_owned();
        fits.then_some(((is_in_place, newest), files))
    };
    let folders = fs::read_dir(root).into_iter().flatten().flatten();
    let best = folders.filter_map(fitting).max();
    best.map(|(_, files)| files).unwrap_or_default()
}

/// The lines of a backup, up to where it is cut short or damaged.
pub(in crate::store) fn read(file: &Path) -> Result<Vec<Line>> {
    let lines = BufReader::new(MultiGzDecoder::new(File::open(file)?)).lines();
    let parsed = (lines.map_while(Result::ok)).filter_map(|line| serde_json::from_str(&line).ok());
    Ok(parsed.collect())
}

impl Line {
    fn of(mut entry: Entry) -> Self {
        let id = entry.first_part().to_owned();
        let sentence = entry.subject.get(id.len() + 1..).map(str::to_owned);
        let sentence = sentence.filter(|_| entry.kind == SentenceLabel::KIND);
        if let Some(sentence) = &sentence {
            entry.subject = id;
            entry.value =
                (entry.value).map(|value| value.replacen(&field(sentence), &field(""), 1));
        }
        let sentence = sentence.map(|sentence| (sentence.len(), xxh3_64(sentence.as_bytes())));
        Self { entry, sentence }
    }

    pub fn uid(&self) -> i64 {
        self.entry.uid
    }

    /// The entry, if it is intact. `text` gives the text of an article by its id.
    pub fn restore(
        self,
        text: impl FnOnce(&str) -> Result<Option<String>>,
    ) -> Result<Option<Entry>> {
        let mut entry = self.entry;
        if let Some((length, hash)) = self.sentence {
            let text = text(&entry.subject)?.unwrap_or_default();
            let starts = text.char_indices().map(|(start, _)| start);
            let mut pieces = starts.filter_map(|start| text.get(start..)?.get(..length));
            let Some(sentence) = pieces.find(|piece| xxh3_64(piece.as_bytes()) == hash) else {
                return Ok(None);
            };
            entry.subject = subject(&[&entry.subject, sentence]);
            entry.value =
                (entry.value).map(|value| value.replacen(&field(""), &field(sentence), 1));
        }
        Ok(entry.is_intact().then_some(entry))
    }
}

/// The sentence as it stands in the JSON of its label.
fn field(sentence: &str) -> String {
    format!("\"sentence\":{}", serde_json::Value::from(sentence))
}

/// The oldest comes first.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_backup = |file: &fs::DirEntry| file.file_name().to_string_lossy().ends_with(ENDING);
    let mut files: Vec<PathBuf> = files.filter(is_backup).map(|file| file.path()).collect();
    files.sort();
    files
}

fn place(path: &Path) -> String {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path));
    hash(path.unwrap_or_default().as_os_str().as_encoded_bytes())
}

fn hash(bytes: &[u8]) -> String {
    format!("{:012x}", xxh3_64(bytes) >> 16)
}
