//! All that a workspace has changed about the detector, as one file that holds no article.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::learned::FixedWording;
use super::{MethodRef, Theta};
use crate::corpus::Language;
use crate::lexicon::{Lexicons, Place};

/// No lexicons and weights come near this size.
const LARGEST: u64 = 500_000_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// It is [`Tuning::FORMAT`].
    pub epimotif_detector: u32,
    /// The digest of the shipped code, weights and tables that it was tuned on top of.
    pub made_with: String,
    pub method: MethodRef,
    /// The θ of the languages that have none of their own.
    pub theta: Theta,
    pub thetas: BTreeMap<Language, Theta>,
    /// The whole lexicon, as TOML, of each language that differs from the shipped one.
    pub lexicons: BTreeMap<Language, String>,
    pub sources: BTreeMap<String, Place>,
    pub wording: BTreeMap<Language, FixedWording>,
    /// A hash of the file that it was read from.
    #[serde(skip)]
    pub digest: u64,
}

impl Tuning {
    pub const FORMAT: u32 = 1;
    pub const THIS_RELEASE: &str = env!("DETECTION_DIGEST");

    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            epimotif_detector: u32,
        }
        let read = || {
            ensure!(
                path.metadata()?.len() <= LARGEST,
                "it is larger than 500 MB"
            );
            let bytes = std::fs::read(path)?;
            let header: Header = serde_json::from_slice(&bytes)
                .context("it is not a whole file from `epimotif detector export`")?;
            ensure!(
                header.epimotif_detector <= Self::FORMAT,
                "a later release wrote it: upgrade epimotif"
            );
            Ok(Self {
                digest: xxhash_rust::xxh3::xxh3_64(&bytes),
                ..serde_json::from_slice(&bytes)?
            })
        };
        read().with_context(|| format!("cannot use {} as a detector", path.display()))
    }

    pub fn lexicons(&self) -> Result<Lexicons> {
        let add = |lexicons: Lexicons, (&language, text): (&Language, &String)| {
            let added = lexicons.with_toml(language, text);
            added.with_context(|| format!("the detector's lexicon for {language} is damaged"))
        };
        self.lexicons.iter().try_fold(Lexicons::shipped(), add)
    }
}
