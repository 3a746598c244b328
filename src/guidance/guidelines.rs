//! The workspace's guidelines. They are facts, so they travel and merge with the labels.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::Guideline;
use crate::corpus::Language;
use crate::formats::read::{self, ReadOptions, read_native};
use crate::progress::Progress;
use crate::project::{Overrides, Project, Snapshot};
use crate::store::{Access, Change, Entry, Workspace, subject};
use crate::text::counted;

/// Every guideline is held in memory and compared with every article.
const MOST_GUIDELINES: usize = 10_000;

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Stored {
    id: String,
    text: String,
    language: Language,
    language_guessed: bool,
    source: Option<String>,
    url: Option<String>,
}

crate::fact!(Stored, "guideline", Team, Some("guideline change"));

impl Stored {
    fn change(guideline: Guideline) -> Change {
        Change::set(&about(&guideline.id), &Self::from(guideline))
    }
}

impl From<Guideline> for Stored {
    fn from(guideline: Guideline) -> Self {
        let Guideline {
            id,
            text,
            language,
            language_guessed,
            source,
            url,
            ..
        } = guideline;
        Self {
            id,
            text,
            language,
            language_guessed,
            source,
            url,
        }
    }
}

impl From<Stored> for Guideline {
    fn from(
        Stored {
            id,
            text,
            language,
            language_guessed,
            source,
            url,
        }: Stored,
    ) -> Self {
        Self {
            id,
            text,
            language,
            language_guessed,
            source,
            url,
            ..Self::default()
        }
    }
}

/// The empty first part keeps a guideline apart from an article with the same id.
fn about(id: &str) -> String {
    subject(&["", id])
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GuidelineReport {
    pub added: usize,
    pub replaced: usize,
    pub known: usize,
}

impl fmt::Display for GuidelineReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "added {}", counted(self.added, "guideline"))?;
        for (count, what) in [(self.replaced, "replaced"), (self.known, "already there")] {
            if count > 0 {
                write!(f, "; {count} {what}")?;
            }
        }
        Ok(())
    }
}

/// The guidelines of any corpus file or folder, or of another workspace, and the reader's remarks.
pub fn read_guidelines(
    input: &Path,
    options: &ReadOptions,
    progress: &Progress,
) -> Result<(Vec<Guideline>, Vec<String>)> {
    let (mut guidelines, mut remarks) = (Vec::new(), Vec::new());
    if Workspace::is_at(input) {
        let workspace = Workspace::open(input, Access::Read)?;
        let project = Project::open(workspace.clone(), Overrides::default())?;
        guidelines = self::guidelines(&project);
        remarks.extend(workspace.findings().all().iter().map(ToString::to_string));
    } else {
        progress.set_task("Reading guidelines");
        let report = read::read(input, options, progress, &mut |record| {
            ensure!(
                guidelines.len() < MOST_GUIDELINES,
                "{} holds over {MOST_GUIDELINES} guidelines: is it the news?",
                input.display()
            );
            guidelines.push(record.document);
            Ok(())
        })?;
        remarks.extend(report.remarks());
    }
    ensure!(
        !guidelines.is_empty(),
        "{} holds no guidelines",
        input.display()
    );
    Ok((distinct(guidelines)?, remarks))
}

fn distinct(guidelines: Vec<Guideline>) -> Result<Vec<Guideline>> {
    let mut by_id: BTreeMap<String, Guideline> = BTreeMap::new();
    for guideline in guidelines {
        let first = by_id
            .entry(guideline.id.clone())
            .or_insert_with(|| guideline.clone());
        ensure!(
            first.text == guideline.text,
            "the id {:?} comes with two different texts: give each guideline an id of its own, or \
             pass --id-column none",
            guideline.id
        );
    }
    Ok(by_id.into_values().collect())
}

/// The guidelines in the order of their ids.
pub fn guidelines(snapshot: &Snapshot) -> Vec<Guideline> {
    snapshot
        .log()
        .facts::<Stored>()
        .map(|(_, stored)| stored.into())
        .collect()
}

/// Adds all or none. A new text under a known id is an error, unless it is meant to `replace`.
pub fn add_guidelines(
    project: &mut Project,
    guidelines: Vec<Guideline>,
    replace: bool,
) -> Result<GuidelineReport> {
    let (mut report, mut changes) = (GuidelineReport::default(), Vec::new());
    for guideline in distinct(guidelines)? {
        match project.fact::<Stored>(&about(&guideline.id)) {
            None => report.added += 1,
            Some(known) if known == guideline.clone().into() => {
                report.known += 1;
                continue;
            }
            Some(known) => {
                ensure!(
                    replace || known.text == guideline.text,
                    "the workspace has another text for guideline {:?}: give the new one an id \
                     of its own, or use `epimotif guidance import --replace`",
                    guideline.id
                );
                report.replaced += 1;
            }
        }
        changes.push(Stored::change(guideline));
    }
    if !changes.is_empty() {
        project.record("import of guidelines", &changes)?;
    }
    Ok(report)
}

pub fn remove_guidelines(project: &mut Project, ids: &[String]) -> Result<()> {
    let change = |id: &String| {
        let known = project.fact::<Stored>(&about(id)).is_some();
        ensure!(
            known,
            "no guideline has the id {id:?}: `epimotif guidance list` shows them"
        );
        Ok(Change::withdraw::<Stored>(&about(id)))
    };
    let changes = ids.iter().map(change).collect::<Result<Vec<_>>>()?;
    project.record("removal of a guideline", &changes)
}

/// It adds the same entries every time, older than any other, so that a removal stands.
pub fn add_demo_guidelines(workspace: &Workspace) -> Result<()> {
    let mut importer = workspace.importer()?;
    for record in read_native(include_str!("../../assets/demo-guidelines.jsonl"))? {
        importer.add_entry(Entry::new(0, "demo", Stored::change(record.document)))?;
    }
    importer.finish().map(drop)
}
