//! What a coordinator lays down for the team: guidelines, fields of its own, and translations of the
//! annotator's view. All of it is in the log, and travels with assignments.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::corpus::Language;
use crate::messages::{Messages, SHIPPED};
use crate::project::{Project, Snapshot};
use crate::store::Change;
use crate::text::{clean, counted, encoding_of, fold, is_damaged_utf8};

/// So many fields of the team's own fit the form at 80×24.
const MOST_FIELDS: usize = 6;
const LONGEST_NAME: usize = 20;
/// The most bytes in a file of guidelines or messages.
const LARGEST_FILE: u64 = 1 << 20;

/// Its subject is the language of the view that shows them, or is empty for every language.
#[derive(Serialize, Deserialize)]
struct TeamGuidelines(String);

/// A Fluent catalogue. Its subject is its language.
#[derive(Serialize, Deserialize)]
struct Translation(String);

/// What a field of the team's own takes. Its subject is the field's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FieldKind {
    Choice(Vec<String>),
    Number,
    Text,
}

crate::fact!(
    TeamGuidelines,
    "annotation-guidelines",
    Team,
    Some("change of the annotation guidelines")
);
crate::fact!(Translation, "translation", Team, Some("translation"));
crate::fact!(FieldKind, "own-field", Team, Some("field change"));

impl FromStr for FieldKind {
    type Err = anyhow::Error;

    /// Takes `number`, `text`, or choices with commas between them.
    fn from_str(written: &str) -> Result<Self> {
        let choices = written.split([',', ';', '，', '、', '،']).map(clean);
        let choices: Vec<String> = choices.filter(|choice| !choice.is_empty()).collect();
        Ok(match fold(written.trim()).as_str() {
            "number" => Self::Number,
            "text" => Self::Text,
            _ => {
                ensure!(
                    choices.len() > 1,
                    "write number, text, or two or more choices with commas between them"
                );
                Self::Choice(choices)
            }
        })
    }
}

impl std::fmt::Display for FieldKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Choice(choices) => f.write_str(&choices.join(", ")),
            Self::Number => f.write_str("number"),
            Self::Text => f.write_str("text"),
        }
    }
}

impl FieldKind {
    /// What was typed, in the one spelling that is stored. It is `None` if it does not fit the field.
    pub fn read(&self, typed: &str) -> Option<String> {
        let folded = fold(typed.trim());
        match self {
            Self::Text => Some(clean(typed)),
            Self::Number
                if let Ok(Some(count)) = crate::formats::read::parse_count(typed)
                    && !folded.starts_with('0') =>
            {
                Some(count.to_string())
            }
            Self::Number => {
                let number: f64 = folded.replace(',', ".").parse().ok()?;
                number.is_finite().then(|| number.to_string())
            }
            Self::Choice(choices) => {
                let whole = choices.iter().find(|choice| fold(choice) == folded);
                let mut begun = choices.iter().filter(|it| fold(it).starts_with(&folded));
                whole
                    .or(begun.next().filter(|_| begun.next().is_none()))
                    .cloned()
            }
        }
    }
}

/// The team's own fields, in the order of their names.
pub fn own_fields(snapshot: &Snapshot) -> Vec<(String, FieldKind)> {
    let fields = snapshot.log().facts();
    fields.map(|(name, kind)| (name.to_owned(), kind)).collect()
}

/// Adds or changes a field, or removes it for `None`. The answers that labels hold stay as they are.
pub fn set_field(project: &mut Project, name: &str, kind: Option<FieldKind>) -> Result<()> {
    let (name, fields) = (clean(name).replace('\n', " "), own_fields(project));
    let known = fields.iter().find(|(known, _)| fold(known) == fold(&name));
    let Some(kind) = kind else {
        let (name, _) = known.with_context(|| format!("the team has no field called {name}"))?;
        return project.record("removal of a field", &[Change::withdraw::<FieldKind>(name)]);
    };
    ensure!(
        (1..=LONGEST_NAME).contains(&name.chars().count()),
        "a field needs a name of at most {LONGEST_NAME} letters"
    );
    ensure!(
        known.is_some() || fields.len() < MOST_FIELDS,
        "the form has room for {MOST_FIELDS} fields of your own: remove one first"
    );
    let name = known.map_or(&name, |(name, _)| name);
    project.record("change of a field", &[Change::set(name, &kind)])
}

/// The team's guidelines for this language, else its general ones, else those of the catalogue.
pub fn guidelines(snapshot: &Snapshot, messages: &Messages) -> String {
    let own = |subject: &str| snapshot.fact::<TeamGuidelines>(subject);
    let own = own(messages.language.as_str()).or_else(|| own(""));
    own.map_or_else(|| messages.get("guidelines"), |own| own.0)
}

/// The guidelines that annotators were given, each with the language that it is for if it has one.
pub fn all_guidelines(snapshot: &Snapshot) -> Vec<(String, String)> {
    let own = snapshot.log().facts::<TeamGuidelines>();
    let mut all: Vec<_> = own
        .map(|(subject, it)| (subject.to_owned(), it.0))
        .collect();
    if all.first().is_none_or(|(subject, _)| !subject.is_empty()) {
        all.insert(0, (String::new(), Messages::english().get("guidelines")));
    }
    all
}

/// Takes the guidelines in `file`, or returns to the shipped ones for `None`.
pub fn set_guidelines(
    project: &mut Project,
    language: Option<Language>,
    file: Option<&Path>,
) -> Result<()> {
    let subject = language.as_ref().map_or("", Language::as_str);
    let change = match file.map(read_text).transpose()? {
        Some(text) => Change::set(subject, &TeamGuidelines(text)),
        None => Change::withdraw::<TeamGuidelines>(subject),
    };
    project.record("change of the guidelines", &[change])
}

/// The catalogue of each language that the annotator's view can be in.
pub fn catalogues(snapshot: &Snapshot) -> BTreeMap<Language, String> {
    let shipped = SHIPPED
        .into_iter()
        .map(|(code, text)| (code, text.to_owned()));
    let own = snapshot
        .log()
        .facts::<Translation>()
        .map(|(code, it)| (code, it.0));
    let known = |(code, text): (&str, String)| Some((code.parse().ok()?, text));
    shipped.chain(own).filter_map(known).collect()
}

pub fn messages(snapshot: &Snapshot, language: Language) -> Result<Messages> {
    let catalogue = catalogues(snapshot).remove(&language).with_context(|| {
        format!("the annotator's view has no translation into {}: add one with `epimotif team translation`", language.name())
    })?;
    Messages::parse(language, &catalogue)
}

/// Adds the catalogue in `file`, which is named after its language. Returns a sentence on it.
pub fn add_translation(project: &mut Project, file: &Path) -> Result<String> {
    let (name, stem) = (file.display(), file.file_stem().unwrap_or_default());
    let language = Language::parse(&stem.to_string_lossy());
    let language =
        language.with_context(|| format!("name {name} after its language, such as so.ftl"))?;
    let text = read_text(file)?;
    let missing = Messages::check(language, &text).with_context(|| format!("in {name}"))?;
    project.record(
        "addition of a translation",
        &[Change::set(language.as_str(), &Translation(text))],
    )?;
    let added = format!("The annotator's view can now be in {}", language.name());
    Ok(match missing.first() {
        None => format!("{added}."),
        Some(first) => format!(
            "{added}, with {} left in English, such as {first}.",
            counted(missing.len(), "message")
        ),
    })
}

fn read_text(file: &Path) -> Result<String> {
    let (name, mut bytes) = (file.display(), Vec::new());
    let read =
        std::fs::File::open(file).and_then(|it| it.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    let size = read.with_context(|| format!("cannot read {name}"))?;
    ensure!(size as u64 <= LARGEST_FILE, "{name} is larger than 1 MB");
    let text = encoding_of(&bytes)
        .decode(&bytes)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    ensure!(
        !text.contains('\0') && !is_damaged_utf8(&bytes),
        "{name} is not plain text: save it as a .txt file"
    );
    ensure!(!text.trim().is_empty(), "{name} is empty");
    Ok(text)
}
