//! Where parses come from: a CoNLL-U file, or a command that the user names.
//!
//! A command is named only on the command line or in the user's own settings. A workspace is
//! mailed around, so it holds at most the results.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::matching::sentence::{Syntax, key};
use super::{Parses, Sentence};
use crate::corpus::Language;
use crate::progress::Progress;
use crate::text::{Stemmer, printable};

/// A parser is started once for this many sentences.
const BATCH: usize = 5_000;
/// Longer "sentences" are tables or lists, on which parsers take very long or fail.
const LONGEST_PARSED: usize = 500;

/// Keeps parses between runs.
pub trait ParseCache {
    fn parse(&self, key: &str) -> Result<Option<Vec<u8>>>;
    fn keep_parses(&self, parses: &[(String, Vec<u8>)]) -> Result<()>;
}

#[derive(Clone, Default)]
pub struct Grammar {
    file: Option<Arc<Parses>>,
    /// `None` is for any language that has no command of its own.
    commands: BTreeMap<Option<Language>, Vec<String>>,
}

impl Grammar {
    pub fn with_file(mut self, path: &Path) -> Result<Self> {
        let read = || {
            let parses = Parses::read(BufReader::new(File::open(path)?))?;
            ensure!(!parses.is_empty(), "it holds no sentences");
            Ok(parses)
        };
        let parses =
            read().with_context(|| format!("cannot read parses from {}", path.display()))?;
        self.file = Some(Arc::new(parses));
        Ok(self)
    }

    /// The command is split into words as a shell would, but no shell runs it.
    /// One for every language replaces all that were named before it.
    pub fn with_command(mut self, language: Option<Language>, command: &str) -> Result<Self> {
        let words = crate::command_line::words(command).context("cannot run the parser")?;
        if language.is_none() {
            self.commands.clear();
        }
        self.commands.insert(language, words);
        Ok(self)
    }

    /// Whether sentences in this language may get a parse.
    pub fn covers(&self, language: Language) -> bool {
        self.file.is_some() || self.command(language).is_some()
    }

    fn command(&self, language: Language) -> Option<&Vec<String>> {
        self.commands
            .get(&Some(language))
            .or(self.commands.get(&None))
    }

    /// Gives each sentence its parse, where one can be had.
    pub fn parse(
        &self,
        language: Language,
        sentences: &mut [Sentence],
        cache: Option<&dyn ParseCache>,
        progress: &Progress,
    ) -> Result<()> {
        let stemmer = Stemmer::of(language.as_str());
        if let Some(file) = &self.file {
            sentences.par_iter_mut().for_each(|sentence| {
                sentence.set_syntax(file.syntax_of(sentence, &stemmer).unwrap_or_default());
            });
        }
        let Some(command) = self.command(language) else {
            return Ok(());
        };
        let parser = key(&format!(
            "{} {language} {command:?}",
            env!("CARGO_PKG_VERSION")
        ));
        let cache_key = |sentence: &Sentence| format!("{parser:x}{:x}", key(&sentence.text));
        let mut wanted = Vec::new();
        for sentence in sentences {
            if sentence.is_parsed() || !(1..=LONGEST_PARSED).contains(&sentence.words.len()) {
                continue;
            }
            let kept = cache.map_or(Ok(None), |cache| cache.parse(&cache_key(sentence)))?;
            match kept.and_then(|bytes| postcard::from_bytes::<Vec<Syntax>>(&bytes).ok()) {
                Some(syntax) => sentence.set_syntax(syntax),
                None => wanted.push(sentence),
            }
        }
        if !wanted.is_empty() {
            progress.set_task("Parsing sentences");
            progress.set_total(wanted.len() as u64);
        }
        for batch in wanted.chunks_mut(BATCH) {
            let parses = run(command, language, batch, progress)
                .with_context(|| format!("the parser `{}` failed", command.join(" ")))?;
            let mut fresh = Vec::new();
            for sentence in batch.iter_mut() {
                if let Some(syntax) = parses.syntax_of(sentence, &stemmer) {
                    fresh.push((cache_key(sentence), postcard::to_stdvec(&syntax)?));
                    sentence.set_syntax(syntax);
                }
            }
            cache.map_or(Ok(()), |cache| cache.keep_parses(&fresh))?;
            progress.advance(batch.len() as u64);
        }
        Ok(())
    }
}

/// The parser reads a sentence a line and writes CoNLL-U. Files stand in for pipes, so that
/// neither side can block the other, and the parser can be stopped at any moment.
fn run(
    command: &[String],
    language: Language,
    batch: &[&mut Sentence],
    progress: &Progress,
) -> Result<Parses> {
    let [mut input, mut output, mut errors] = [
        tempfile::tempfile()?,
        tempfile::tempfile()?,
        tempfile::tempfile()?,
    ];
    let lines: Vec<String> = batch
        .iter()
        .map(|sentence| sentence.text.replace('\n', " ") + "\n")
        .collect();
    input.write_all(lines.concat().as_bytes())?;
    input.rewind()?;
    let mut parser = Command::new(&command[0])
        .args(&command[1..])
        .env("EPIMOTIF_LANGUAGE", language.as_str())
        .stdin(Stdio::from(input))
        .stdout(output.try_clone()?)
        .stderr(errors.try_clone()?)
        .spawn()
        .context("it cannot be started")?;
    let status = loop {
        if let Some(status) = parser.try_wait()? {
            break status;
        }
        if progress.is_cancelled() {
            parser.kill()?;
            parser.wait()?;
            progress.check()?;
        }
        std::thread::sleep(Duration::from_millis(10));
    };
    ensure!(
        status.success(),
        "it ended with {status}: {}",
        last_line(&mut errors)?
    );
    output.rewind()?;
    Parses::read(BufReader::new(output)).context("what it wrote is not CoNLL-U")
}

fn last_line(file: &mut File) -> io::Result<String> {
    let mut end = Vec::new();
    file.seek(io::SeekFrom::Start(
        file.metadata()?.len().saturating_sub(1000),
    ))?;
    file.read_to_end(&mut end)?;
    let end = String::from_utf8_lossy(&end);
    Ok(printable(end.trim_end().lines().last().unwrap_or("it gave no reason")).into_owned())
}
