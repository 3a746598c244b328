//! The detector: a method, with the lexicons and sources that it reads articles by.

use std::sync::Arc;

use parking_lot::RwLock;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::learned::Features;
use super::substrings::SubstringIndex;
use super::{Clues, Detection, MethodRef, Reading, Score, methods};
use crate::corpus::{Document, Language};
use crate::lexicon::{Lexicon, Lexicons, Sources};

/// It is cheap to clone, and safe to share between threads.
#[derive(Clone)]
pub struct Detector {
    method: MethodRef,
    lexicons: Lexicons,
    sources: Sources,
    indexes: Arc<RwLock<FxHashMap<Language, Arc<SubstringIndex>>>>,
}

impl Detector {
    pub fn new(method: MethodRef, lexicons: Lexicons, sources: Sources) -> Self {
        Self {
            method,
            lexicons,
            sources,
            indexes: Arc::default(),
        }
    }

    pub fn method(&self) -> MethodRef {
        self.method
    }

    pub fn lexicons(&self) -> &Lexicons {
        &self.lexicons
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The part of [`Self::detect`] that is kept for every article. It is much quicker.
    pub fn score(&self, document: &Document) -> Score {
        self.method.score(document, self)
    }

    /// What the learned filter looks at, whatever the method.
    pub fn features(&self, document: &Document) -> Features {
        methods::measure(document, self).1
    }

    pub fn detect(&self, document: &Document) -> Detection {
        let lexicon = self.lexicons.get(document.language);
        let (reading, score) = (Reading::new(document, &lexicon), self.score(document));
        let (candidates, zones) = self.method.candidates(&reading, self);
        let home = self.sources.home(document).map(|(place, _)| place);
        Detection {
            score,
            events: score.events(),
            place_mentions: Clues::of(&reading, &[]).place_mentions(home),
            reasons: self.method.reasons(document, self),
            length: zones.length,
            zones: zones.parts,
            candidates,
        }
    }

    /// A number that changes whenever a score in this language could.
    pub fn fingerprint(&self, language: Language) -> u64 {
        let lexicon = self.lexicons.get(language).fingerprint();
        let sources = self.sources.fingerprint();
        let code = env!("DETECTION_DIGEST");
        xxh3_64(format!("{} {lexicon} {sources} {code}", self.method).as_bytes())
    }

    /// The index of the lexicon's names that the literal methods search. It is built when first needed.
    pub(super) fn index_of(&self, lexicon: &Lexicon) -> Arc<SubstringIndex> {
        if let Some(index) = self.indexes.read().get(&lexicon.language()) {
            return Arc::clone(index);
        }
        let names = lexicon.names().iter().map(|name| name.text.as_str());
        let mut indexes = self.indexes.write();
        let index = indexes.entry(lexicon.language());
        Arc::clone(index.or_insert_with(|| Arc::new(SubstringIndex::new(names))))
    }
}
