//! Fetches the model from Hugging Face, or from the mirror that `HF_ENDPOINT` names.

use std::env::var_os;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{Encoder, FILES, MODEL};
use crate::http;
use crate::progress::Progress;

const HUB: &str = "https://huggingface.co";
/// The commit of the model that our figures were measured with, and the SHA-256 of each of its [`FILES`].
pub const REVISION: &str = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42";
const DIGESTS: [&str; 3] = [
    "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
    "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
];
/// Twice the largest file. A server that sends more is not sending the model.
const MOST_BYTES: u64 = 1_000_000_000;

/// Puts the model in `folder`, and says whether it had to be fetched. The files take their
/// names only once all have arrived and have encoded a text together. Those of [`REVISION`] must also
/// have their known digests.
pub fn download(folder: &Path, revision: &str, progress: &Progress) -> Result<bool> {
    ensure!(
        revision.chars().all(char::is_alphanumeric),
        "a revision is a commit or a name such as main"
    );
    if works(folder).is_ok() {
        return Ok(false);
    }
    // These names are common, and the files may be of a model that the user cannot get again.
    if let Some(name) = FILES.iter().find(|name| folder.join(name).exists()) {
        bail!(
            "{} holds a {name} but no working model: remove {} from it, or name another folder",
            folder.display(),
            FILES.join(", ")
        );
    }
    let cannot_write = || format!("cannot write in {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot_write)?;
    // A download that breaks off leaves its draft, and the next one goes on from there.
    let draft = folder.join(format!(".downloading-{revision}"));
    fs::create_dir_all(&draft).with_context(cannot_write)?;
    fetch_all(&draft, revision, progress)?;
    progress.set_task("Checking the model");
    let outcome = match check(&draft, revision) {
        Ok(()) => (FILES
            .iter()
            .try_for_each(|name| fs::rename(draft.join(name), folder.join(name))))
        .with_context(cannot_write),
        Err(error) => Err(anyhow::anyhow!(
            "what arrived is not the model, so nothing was kept: {}",
            error.root_cause()
        )),
    };
    let _ = fs::remove_dir_all(&draft);
    outcome.map(|()| true)
}

fn check(draft: &Path, revision: &str) -> Result<()> {
    for (name, known) in FILES.iter().zip(DIGESTS).filter(|_| revision == REVISION) {
        let (mut file, mut buffer) = (File::open(draft.join(name))?, vec![0; 1 << 16]);
        let mut digest = ring::digest::Context::new(&ring::digest::SHA256);
        while let read @ 1.. = file.read(&mut buffer)? {
            digest.update(&buffer[..read]);
        }
        let own = String::from_iter(
            digest
                .finish()
                .as_ref()
                .iter()
                .map(|byte| format!("{byte:02x}")),
        );
        ensure!(own == known, "{name} has the wrong checksum");
    }
    works(draft)
}

fn works(folder: &Path) -> Result<()> {
    Encoder::open(folder)?
        .encode(&["cholera"], &Progress::default())
        .map(drop)
}

/// Where Hugging Face's own libraries keep this revision of the model.
fn shared_cache(revision: &str) -> Option<PathBuf> {
    let named = |name| var_os(name).filter(|it| !it.is_empty()).map(PathBuf::from);
    let usual = || {
        Some(
            named("XDG_CACHE_HOME")
                .or(Some(std::env::home_dir()?.join(".cache")))?
                .join("huggingface"),
        )
    };
    let hub =
        named("HF_HUB_CACHE").or_else(|| Some(named("HF_HOME").or_else(usual)?.join("hub")))?;
    Some(
        hub.join(format!("models--{}", MODEL.replace('/', "--")))
            .join("snapshots")
            .join(revision),
    )
}

fn fetch_all(draft: &Path, revision: &str, progress: &Progress) -> Result<()> {
    let mirror = std::env::var("HF_ENDPOINT")
        .ok()
        .filter(|url| !url.is_empty());
    let hub = mirror.as_deref().unwrap_or(HUB).trim_end_matches('/');
    let agent = http::client().build().new_agent();
    for (nth, name) in (1..).zip(FILES) {
        if let Some(cached) = shared_cache(revision)
            .map(|it| it.join(name))
            .filter(|it| it.is_file())
        {
            fs::copy(&cached, draft.join(name))
                .with_context(|| format!("cannot copy {}", cached.display()))?;
            continue;
        }
        progress.set_task(&format!("Downloading {nth} of {}", FILES.len()));
        let url = format!("{hub}/{MODEL}/resolve/{revision}/{name}");
        fetch(&agent, &url, &draft.join(name), progress).with_context(|| {
            format!("cannot download {url} (try again to go on from there, or set HF_ENDPOINT to a mirror)")
        })?;
    }
    Ok(())
}

fn fetch(agent: &ureq::Agent, url: &str, to: &Path, progress: &Progress) -> Result<()> {
    let had = to.metadata().map_or(0, |it| it.len());
    let mut request = agent.get(url);
    if had > 0 {
        // A range counts the bytes that are sent, so they must not be compressed.
        request = request
            .header("Range", format!("bytes={had}-"))
            .header("Accept-Encoding", "identity");
    }
    let reply = match request.call() {
        // Nothing lies beyond what we have.
        Err(ureq::Error::StatusCode(416)) => return Ok(()),
        reply => reply?,
    };
    let (mut received, mut file) = match reply.status().as_u16() {
        206 => (had, File::options().append(true).open(to)?),
        _ => (0, File::create(to)?),
    };
    progress.set_total(reply.body().content_length().unwrap_or(0));
    let (mut body, mut buffer) = (reply.into_body().into_reader(), vec![0; 1 << 16]);
    loop {
        progress.check()?;
        let read = body.read(&mut buffer)?;
        if read == 0 {
            return Ok(file.sync_all()?);
        }
        received += read as u64;
        ensure!(
            received <= MOST_BYTES,
            "it is over a gigabyte, and the model is not"
        );
        file.write_all(&buffer[..read])?;
        progress.advance(read as u64);
    }
}
