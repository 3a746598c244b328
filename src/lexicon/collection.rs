//! The lexicons of all languages: shipped ones, then a user's files, then a workspace's edits.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::file::LexiconFile;
use super::words::Words;
use super::{Disease, Lexicon, LexiconEdit, Name, Origin};
use crate::corpus::Language;
use crate::text::{encoding_of, is_damaged_utf8};

/// A language's code, its lexicon and its marked reports.
type Shipped = (&'static str, &'static str, &'static str);

const SHIPPED: &[Shipped] = include!(concat!(env!("OUT_DIR"), "/lexicons.rs"));

/// Varieties without a lexicon, and the written standards that their news is closest to.
const FALLBACKS: [(&str, &[&str]); 8] = [
    ("ar", &["arz", "ary", "apc", "acm", "aeb", "arq", "apd"]),
    ("fa", &["prs"]),
    ("hi", &["bho", "mai", "awa"]),
    ("hr", &["bs", "sh", "cnr"]),
    ("no", &["nn"]),
    ("rw", &["rn"]),
    ("sw", &["swc"]),
    ("zh", &["yue", "wuu", "nan", "hak"]),
];

/// Cheap to clone. A language's lexicon is built when it is first asked for.
#[derive(Clone, Default)]
pub struct Lexicons {
    files: Arc<Vec<(Language, LexiconFile)>>,
    name_lists: Arc<BTreeMap<Language, Vec<String>>>,
    edits: Arc<Vec<LexiconEdit>>,
    built: Arc<RwLock<FxHashMap<Language, Arc<Lexicon>>>>,
}

impl Lexicons {
    /// Whether a lexicon of this language comes with the program.
    pub fn is_shipped(language: Language) -> bool {
        SHIPPED.iter().any(|(code, ..)| *code == language.as_str())
    }

    pub fn shipped() -> Self {
        static SHARED: LazyLock<Lexicons> = LazyLock::new(Lexicons::default);
        SHARED.clone()
    }

    /// The reports with marked counts that come with a language's lexicon, if any do.
    pub fn reports(language: Language) -> &'static str {
        shipped_for(language).map_or("", |it| it.2)
    }

    pub(super) fn get_shipped(language: Language) -> Arc<Lexicon> {
        Self::shipped().get(language)
    }

    /// Adds the TOML lexicons in a folder, or a single one.
    pub fn with_folder(mut self, folder: &Path) -> Result<Self> {
        for path in files_in(folder, "toml")? {
            let read = || {
                let file = LexiconFile::parse(&read_text(&path)?)?;
                let language = file.language.map_or_else(|| language_of(&path), Ok)?;
                anyhow::Ok((language, file))
            };
            let file = read().with_context(|| format!("cannot read {}", path.display()))?;
            Arc::make_mut(&mut self.files).push(file);
        }
        self.built = Arc::default();
        Ok(self)
    }

    /// Adds one lexicon that is given as text.
    pub fn with_toml(mut self, language: Language, text: &str) -> Result<Self> {
        Arc::make_mut(&mut self.files).push((language, LexiconFile::parse(text)?));
        self.built = Arc::default();
        Ok(self)
    }

    /// Replaces the disease names of each language that has a `<language>.txt` in `folder`.
    pub fn with_names(mut self, folder: &Path) -> Result<Self> {
        let paths = files_in(folder, "txt")?;
        ensure!(
            !paths.is_empty(),
            "{} holds no list of names: expected files such as pl.txt, a name a line",
            folder.display()
        );
        for path in paths {
            let read = || anyhow::Ok((language_of(&path)?, names_in(&read_text(&path)?)?));
            let (language, names) =
                read().with_context(|| format!("cannot read {}", path.display()))?;
            let list = Arc::make_mut(&mut self.name_lists).entry(language);
            (list.or_default()).extend(names);
        }
        self.built = Arc::default();
        Ok(self)
    }

    /// Applies `edits` in order, in place of any earlier ones.
    pub fn with_edits(mut self, edits: Vec<LexiconEdit>) -> Self {
        let before = self.clone();
        self.edits = Arc::new(edits);
        let mut built = (self.built.read().unwrap_or_else(PoisonError::into_inner)).clone();
        built.retain(|&language, _| self.edited_alike(&before, language));
        self.built = Arc::new(RwLock::new(built));
        self
    }

    /// Whether both have had the same edits in this language.
    pub fn edited_alike(&self, other: &Self, language: Language) -> bool {
        edits_of(&self.edits, language).eq(edits_of(&other.edits, language))
    }

    pub fn edits(&self) -> &[LexiconEdit] {
        &self.edits
    }

    /// The languages that have words of their own, by code.
    pub fn languages(&self) -> Vec<Language> {
        let shipped = SHIPPED.iter().flat_map(|(code, ..)| Language::parse(code));
        BTreeSet::from_iter(shipped.chain(self.own_languages()))
            .into_iter()
            .collect()
    }

    /// The languages that the user's files and edits touch, by code.
    pub fn own_languages(&self) -> Vec<Language> {
        let all: BTreeSet<Language> = (self.files.iter().map(|(language, _)| *language))
            .chain(self.name_lists.keys().copied())
            .chain(self.edits.iter().map(|edit| edit.language))
            .collect();
        all.into_iter().collect()
    }

    /// Every language has a lexicon, if only of the international names.
    pub fn get(&self, language: Language) -> Arc<Lexicon> {
        let built = self.built.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(lexicon) = built.get(&language) {
            return Arc::clone(lexicon);
        }
        drop(built);
        let lexicon = Arc::new(self.build(language));
        let mut built = self.built.write().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(built.entry(language).or_insert(lexicon))
    }

    fn build(&self, language: Language) -> Lexicon {
        let files = || {
            let files = self.files.iter();
            files.filter_map(|(of, file)| (*of == language).then_some(file))
        };
        let mut words = Words::international();
        if !files().any(|file| file.replace)
            && let Some(text) = shipped_for(language).map(|it| it.1)
        {
            let file = LexiconFile::parse(text).expect("shipped lexicons are tested to load");
            words.add_file(&file, Origin::Shipped);
        }
        files().for_each(|file| words.add_file(file, Origin::File));
        if let Some(list) = self.name_lists.get(&language) {
            let shipped = Self::get_shipped(language);
            let name = |text: &String| {
                let disease = shipped.resolve(text);
                let disease = disease.unwrap_or_else(|| Disease::named(text));
                Name::new(text, disease, Origin::File)
            };
            words.names = list.iter().map(name).collect();
        }
        edits_of(&self.edits, language).for_each(|edit| words.apply(&edit.change));
        Lexicon::new(language, words)
    }
}

fn edits_of(edits: &[LexiconEdit], language: Language) -> impl Iterator<Item = &LexiconEdit> {
    edits.iter().filter(move |edit| edit.language == language)
}

fn shipped_for(language: Language) -> Option<&'static Shipped> {
    let text_of = |wanted: &str| SHIPPED.iter().find(|(code, ..)| *code == wanted);
    let fallback = || {
        let mut fallbacks = FALLBACKS.iter();
        text_of(fallbacks.find(|(_, of)| of.contains(&language.as_str()))?.0)
    };
    text_of(language.as_str()).or_else(fallback)
}

/// The files in `folder` with this extension, by name; or `folder` itself if it is a file.
fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    if folder.is_file() {
        return Ok(vec![folder.to_owned()]);
    }
    let list = || {
        fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect()
    };
    let listed: std::io::Result<Vec<PathBuf>> = list();
    let mut paths = listed.with_context(|| format!("cannot read {}", folder.display()))?;
    let doubled = format!(".{extension}.txt");
    let is_misnamed = |file: &&PathBuf| {
        file.to_string_lossy().ends_with(&doubled) && !file.with_extension("").exists()
    };
    if let Some(path) = paths.iter().find(is_misnamed) {
        bail!("{} has gained an ending: take off its .txt", path.display());
    }
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_wanted = (path.extension()).is_some_and(|e| e.eq_ignore_ascii_case(extension));
        is_wanted && !name.starts_with('.') && name != "diseases.toml"
    });
    paths.sort();
    Ok(paths)
}

fn names_in(list: &str) -> Result<Vec<String>> {
    let list = crate::text::clean(list);
    let names: Vec<&str> = list.lines().filter(|line| !line.starts_with('#')).collect();
    let is_one_line =
        matches!(names[..], [only] if only.matches([',', ';', '，', '、']).count() > 1);
    ensure!(!is_one_line, "expected a name a line");
    Ok(names.into_iter().map(str::to_owned).collect())
}

fn language_of(path: &Path) -> Result<Language> {
    Language::parse(&path.file_stem().unwrap_or_default().to_string_lossy())
        .context("the file is not named after its language")
}

fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path)?;
    let (text, _, is_damaged) = encoding_of(&bytes).decode(&bytes);
    ensure!(
        !is_damaged && !is_damaged_utf8(&bytes),
        "it holds bytes that are not text: save it as UTF-8"
    );
    Ok(text.into_owned())
}
