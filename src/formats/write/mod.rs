//! Articles and labels on their way out: one file a format, and each reads back in.

mod daniel;
mod doccano;
mod gold;
mod label_studio;
mod native;
mod prodigy;
mod spans;
mod table;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

pub use self::gold::Publishing;
use self::spans::Marker;
use crate::corpus::{Document, Record, SentenceLabel};
use crate::feeds::{feeds, opml};
use crate::named::Named;
use crate::output;
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot, Unblinded};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Jsonl,
    Csv,
    Sentences,
    Gold,
    Daniel,
    Doccano,
    LabelStudio,
    LabelStudioConfig,
    Prodigy,
    Opml,
}

impl Named for ExportFormat {
    #[rustfmt::skip]
    fn all() -> Vec<(Self, &'static str, &'static str)> {
        vec![
            (Self::Jsonl, "jsonl", "Native JSON Lines, with everything"),
            (Self::Csv, "csv", "A table for spreadsheets: a row for each label and event"),
            (Self::Sentences, "sentences", "A table of sentence labels"),
            (Self::Gold, "gold", "A folder to publish: one answer an article, in splits, with CoNLL and a data sheet"),
            (Self::Daniel, "daniel", "The JSON of the DAnIEL corpus"),
            (Self::Doccano, "doccano", "doccano's JSON Lines"),
            (Self::LabelStudio, "label-studio", "Label Studio's tasks, and a configuration beside them"),
            (Self::LabelStudioConfig, "label-studio-config", "That configuration alone"),
            (Self::Prodigy, "prodigy", "Prodigy's JSON Lines"),
            (Self::Opml, "opml", "The list of feeds"),
        ]
    }

    fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Jsonl => &["ndjson"],
            Self::Daniel => &["paper"],
            Self::LabelStudio => &["labelstudio"],
            _ => &[],
        }
    }
}

impl ExportFormat {
    /// The format that a file's name suggests.
    pub fn for_file(path: Option<&Path>) -> Result<Self> {
        let name = path.and_then(Path::file_name).unwrap_or_default();
        let name = name.to_string_lossy().to_lowercase();
        let named = Self::values().find(|format| name.ends_with(format.ending()));
        match (named, name.rsplit_once('.').map(|(_, extension)| extension)) {
            (Some(format), _) => Ok(format),
            (_, None | Some("jsonl" | "ndjson")) => Ok(Self::Jsonl),
            (_, Some("csv")) => Ok(Self::Csv),
            _ => anyhow::bail!("say with --format what to write in {name}, such as jsonl or csv"),
        }
    }

    /// What a file of this format is called after its workspace's name.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Jsonl => "labelled.jsonl",
            Self::Csv => "labelled.csv",
            Self::Sentences => "sentences.csv",
            Self::Gold => "gold-corpus",
            Self::Daniel => "daniel.json",
            Self::Doccano => "doccano.jsonl",
            Self::LabelStudio => "label-studio.json",
            Self::LabelStudioConfig => "label-studio.xml",
            Self::Prodigy => "prodigy.jsonl",
            Self::Opml => "opml",
        }
    }
}

/// The articles of an export, each with its labels.
type Records<'a> = &'a mut dyn Iterator<Item = Result<Record>>;

/// The articles to export, as they stood when it was made.
pub struct Export {
    snapshot: Snapshot,
    format: ExportFormat,
    articles: Vec<ArticleIx>,
    publishing: Publishing,
}

/// A document with all its labels, as an export writes it.
pub fn with_labels(snapshot: &Snapshot, ix: ArticleIx, document: Document) -> Record {
    let sentences = snapshot.log().facts_under::<SentenceLabel>(&document.id);
    Record {
        labels: snapshot.labels(ix).to_vec(),
        sentence_labels: sentences.map(|(_, label)| label).collect(),
        ..document.into()
    }
}

impl Export {
    pub fn new(
        snapshot: &Snapshot,
        format: ExportFormat,
        articles: impl IntoIterator<Item = ArticleIx>,
    ) -> Self {
        Self {
            snapshot: snapshot.clone(),
            format,
            articles: articles.into_iter().collect(),
            publishing: Publishing::default(),
        }
    }

    pub fn publishing(self, publishing: Publishing) -> Self {
        Self { publishing, ..self }
    }

    fn marker(&self) -> Marker {
        let snapshot = &self.snapshot;
        let theta = |&language| (language, snapshot.theta(language));
        Marker {
            detector: Arc::clone(snapshot.detector()),
            thetas: snapshot.languages().keys().map(theta).collect(),
        }
    }

    /// Writes to `path`, or to standard output, and never over a workspace, a file that it was filled
    /// from, or one of `inputs`.
    /// Returns the file or folder that was written beside it, for a format that needs one.
    pub fn write(
        self,
        path: Option<&Path>,
        inputs: &[&Path],
        progress: &Progress,
    ) -> Result<Option<PathBuf>> {
        if self.format == ExportFormat::Gold {
            let folder = path.filter(|path| *path != Path::new("-"));
            let folder =
                folder.context("a gold corpus is a folder: name a new one with --output")?;
            let (marker, target) = (self.marker(), (folder, self.publishing));
            return gold::write(&self.snapshot, self.articles, target, &marker, progress)
                .map(|()| None);
        }
        let own = self.snapshot.workspace().inputs()?;
        let inputs = &own
            .iter()
            .map(PathBuf::as_path)
            .chain(inputs.iter().copied())
            .collect::<Vec<_>>();
        let file =
            path.filter(|path| *path != Path::new("-") && (path.is_file() || !path.exists()));
        let (format, mut beside) = (self.format, None);
        if format == ExportFormat::Daniel {
            beside = file.map(|file| file.with_extension("files"));
        }
        output::write_result(path, inputs, |out| {
            self.write_to(out, beside.as_deref(), progress)
        })?;
        if format == ExportFormat::LabelStudio {
            // The user did not name this file, so one that is there is left alone.
            beside = file
                .map(|file| file.with_extension("xml"))
                .filter(|xml| !xml.exists());
            if let Some(xml) = &beside {
                output::write_file(xml, inputs, label_studio::write_configuration)?;
            }
        }
        Ok(beside)
    }

    fn write_to(
        mut self,
        out: &mut dyn Write,
        folder: Option<&Path>,
        progress: &Progress,
    ) -> Result<()> {
        let snapshot = &self.snapshot;
        if self.format == ExportFormat::Sentences {
            let sentences = |ix| {
                snapshot
                    .log()
                    .facts_under::<SentenceLabel>(snapshot.article(ix).id())
            };
            self.articles.retain(|&ix| sentences(ix).next().is_some());
        }
        if matches!(
            self.format,
            ExportFormat::LabelStudio | ExportFormat::Prodigy
        ) {
            snapshot.method().prepare()?;
        }
        let marker = self.marker();
        // Cohorts are numbered as they first appear, and the first needs no number.
        let mut cohorts = FxHashMap::default();
        let mut documents = snapshot.documents(self.articles);
        progress.set_total(documents.remaining() as u64);
        let one_by_one = |batch: Result<Vec<_>>| match batch {
            Ok(documents) => documents.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        };
        // Our own formats keep the labels of an article whose text is damaged.
        let batches = std::iter::from_fn(|| match self.format {
            ExportFormat::Jsonl | ExportFormat::Csv => documents.next_with_textless(),
            _ => documents.next(),
        });
        let records = &mut batches.flat_map(one_by_one).map(|article| {
            let (ix, document) = article?;
            progress.check()?;
            progress.advance(1);
            let next = cohorts.len();
            let cohort = *cohorts.entry(snapshot.cohort(ix)).or_insert(next);
            Ok(Record {
                cohort: (cohort > 0).then(|| cohort.to_string()),
                ..with_labels(snapshot, ix, document)
            })
        });
        match self.format {
            ExportFormat::Jsonl => native::write(records, out),
            ExportFormat::Csv => {
                let labels = snapshot.labelled().flat_map(|ix| snapshot.labels(ix));
                let own_fields = labels.flat_map(|label| label.fields.keys()).collect();
                table::write_labels(records, &own_fields, out)
            }
            ExportFormat::Sentences => table::write_sentences(records, out),
            ExportFormat::Gold => unreachable!("a gold corpus is written as a folder"),
            ExportFormat::Daniel => daniel::write(records, folder, out),
            ExportFormat::Doccano => doccano::write(records, &marker, out),
            ExportFormat::LabelStudio => label_studio::write(records, &marker, out),
            ExportFormat::LabelStudioConfig => label_studio::write_configuration(out),
            ExportFormat::Prodigy => prodigy::write(records, &marker, out),
            ExportFormat::Opml => opml::write(&feeds(snapshot), out),
        }
    }
}
