//! The sentence encoder: a text in any of fifty languages becomes a vector, and texts that mean
//! the same get vectors that lie close. It runs on the CPU and needs no other program.
//!
//! A model is a folder of three files as sentence-transformers publishes them.

mod bert;
mod download;
mod weights;

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use tokenizers::{Tokenizer, TruncationParams};
use xxhash_rust::xxh3::Xxh3;

use crate::progress::Progress;
use bert::{Bert, Config};
pub use download::{REVISION, download};
use weights::Weights;

pub const MODEL: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
/// The environment variable that names the model's folder.
const FOLDER_VARIABLE: &str = "EPIMOTIF_MODEL";

const CONFIG: &str = "config.json";
const TOKENIZER: &str = "tokenizer.json";
const WEIGHTS: &str = "model.safetensors";
const FILES: [&str; 3] = [CONFIG, TOKENIZER, WEIGHTS];

/// The model was trained on this many tokens, and its reference implementation drops the rest.
const MOST_TOKENS: usize = 128;
/// More than those tokens can cover, so that a huge text is not tokenised only to be dropped.
const MOST_BYTES: usize = 8192;
/// Enough short texts to keep the matrix kernel busy, few enough to cancel between batches.
const BATCH: usize = 12;

/// Opening one is instant. The model is read when the first text needs it.
pub struct Encoder {
    folder: PathBuf,
    config: Config,
    fingerprint: u64,
    loaded: OnceLock<Result<(Tokenizer, Bert), String>>,
}

impl Encoder {
    /// Where the model is downloaded to and looked for, unless a command names a folder.
    pub fn usual_folder() -> Result<PathBuf> {
        if let Some(named) = std::env::var_os(FOLDER_VARIABLE).filter(|named| !named.is_empty()) {
            return Ok(named.into());
        }
        Ok(crate::folders::cache()?.join("encoder"))
    }

    /// The model in `folder`, or `None` if none has been put there yet.
    pub fn find(folder: &Path) -> Result<Option<Self>> {
        folder
            .join(WEIGHTS)
            .exists()
            .then(|| Self::open(folder))
            .transpose()
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let mut hash = Xxh3::new();
        for name in FILES {
            ensure!(
                folder.join(name).is_file(),
                "{} has no {name}: a model's folder holds {}. `epimotif guidance download` gets them",
                folder.display(),
                FILES.join(", ")
            );
            sample(&folder.join(name), &mut hash).with_context(|| unreadable(folder, name))?;
        }
        let config = Config::parse(&fs::read(folder.join(CONFIG))?);
        Ok(Self {
            config: config.with_context(|| unreadable(folder, CONFIG))?,
            folder: folder.to_owned(),
            fingerprint: hash.digest(),
            loaded: OnceLock::new(),
        })
    }

    /// Tells one model from another, so that cached vectors are never mixed.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub fn dimensions(&self) -> usize {
        self.config.hidden_size
    }

    /// A vector of length one for each text. Advances `progress` by one a text.
    pub fn encode(&self, texts: &[&str], progress: &Progress) -> Result<Vec<Vec<f32>>> {
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        let (tokenizer, bert) = self.model()?;
        let ids = |text: &&str| {
            let start = &text[..text.floor_char_boundary(MOST_BYTES)];
            let tokens = tokenizer.encode_fast(start, true).map_err(|e| anyhow!(e))?;
            Ok(tokens.get_ids().to_vec())
        };
        let batches = texts.par_chunks(BATCH).map(|batch| {
            progress.check()?;
            let vectors = bert.pooled(&batch.iter().map(ids).collect::<Result<Vec<_>>>()?);
            progress.advance(batch.len() as u64);
            vectors.with_context(|| unreadable(&self.folder, WEIGHTS))
        });
        let vectors = batches.collect::<Result<Vec<_>>>()?.into_iter().flatten();
        Ok(vectors
            .map(|v| (&v / v.dot(&v).sqrt().max(f32::MIN_POSITIVE)).to_vec())
            .collect())
    }

    fn model(&self) -> Result<&(Tokenizer, Bert)> {
        let loaded = self
            .loaded
            .get_or_init(|| self.load().map_err(|e| format!("{e:#}")));
        loaded.as_ref().map_err(|message| anyhow!("{message}"))
    }

    fn load(&self) -> Result<(Tokenizer, Bert)> {
        let bert = Weights::open(&self.folder.join(WEIGHTS))
            .and_then(|weights| Bert::load(&self.config, weights))
            .with_context(|| unreadable(&self.folder, WEIGHTS))?;
        let truncation = TruncationParams {
            max_length: MOST_TOKENS.min(self.config.max_position_embeddings),
            ..TruncationParams::default()
        };
        let tokenizer = Tokenizer::from_file(self.folder.join(TOKENIZER)).and_then(|mut read| {
            read.with_padding(None).with_truncation(Some(truncation))?;
            Ok(read)
        });
        let tokenizer = tokenizer.map_err(|e| anyhow!(e));
        Ok((
            tokenizer.with_context(|| unreadable(&self.folder, TOKENIZER))?,
            bert,
        ))
    }
}

fn unreadable(folder: &Path, name: &str) -> String {
    let path = folder.join(name);
    format!(
        "cannot use {} (remove it, and run `epimotif guidance download`)",
        path.display()
    )
}

/// Hashes a file's size and 64 evenly spaced pieces: any retraining changes all of them.
fn sample(path: &Path, hash: &mut Xxh3) -> Result<()> {
    let mut file = File::open(path)?;
    let size = file.metadata()?.len();
    let mut pieces = size.to_le_bytes().to_vec();
    for piece in 0..64 {
        file.seek(SeekFrom::Start(size / 64 * piece))?;
        file.by_ref().take(1024).read_to_end(&mut pieces)?;
    }
    hash.update(&pieces);
    Ok(())
}
