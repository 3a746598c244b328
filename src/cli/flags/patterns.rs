//! What the user says about patterns on the command line and in their settings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::corpus::Language;
use crate::patterns::{Grammar, Library, Setup};

const HEADING: &str = "Sentence patterns";

#[derive(Clone, Debug, Default, clap::Args)]
pub struct PatternFlags {
    /// A TOML file of patterns, in place of its language's starter set; may be repeated
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    pub patterns: Vec<PathBuf>,
    /// A CoNLL-U file with parses of the sentences
    #[arg(long, value_name = "FILE", visible_alias = "conllu", help_heading = HEADING)]
    pub parses: Option<PathBuf>,
    /// A command that reads a sentence a line and writes CoNLL-U; en=COMMAND is for one language
    #[arg(long, value_name = "COMMAND", help_heading = HEADING)]
    pub parser: Vec<String>,
}

impl PatternFlags {
    /// `settings` is the user's `settings.toml`, which need not exist.
    pub fn setup(&self, settings: Option<&Path>) -> Result<Setup> {
        let mut grammar = match settings.filter(|path| path.exists()) {
            Some(path) => parsers_in(path).with_context(|| format!("in {}", path.display()))?,
            None => Grammar::default(),
        };
        let mut parsers: Vec<_> = self
            .parser
            .iter()
            .map(|parser| for_language(parser))
            .collect();
        parsers.sort_by_key(|(language, _)| language.is_some());
        for (language, command) in parsers {
            grammar = grammar.with_command(language, command)?;
        }
        if let Some(path) = &self.parses {
            grammar = grammar.with_file(path)?;
        }
        let library =
            (!self.patterns.is_empty()).then(|| Library::starter().with_files(&self.patterns));
        Ok(Setup {
            library: library.transpose()?,
            grammar,
            ..Setup::default()
        })
    }
}

fn for_language(parser: &str) -> (Option<Language>, &str) {
    let named = parser
        .split_once('=')
        .filter(|(code, _)| code.chars().all(char::is_alphabetic));
    let named =
        named.and_then(|(code, command)| Some((Some(Language::parse(code).ok()?), command)));
    named.unwrap_or((None, parser))
}

fn parsers_in(settings: &Path) -> Result<Grammar> {
    #[derive(Deserialize)]
    struct Settings {
        #[serde(default)]
        parsers: BTreeMap<Language, String>,
    }
    let settings: Settings = toml::from_str(&std::fs::read_to_string(settings)?)?;
    let mut parsers = settings.parsers.into_iter();
    parsers.try_fold(Grammar::default(), |grammar, (language, command)| {
        grammar.with_command(Some(language), &command)
    })
}
