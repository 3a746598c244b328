//! What an assigned file tells its annotator beside the articles: the examples to practise on, and how
//! their last round went. It is a setting of that file, so no merge carries it on.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::corpus::{Label, Language};
use crate::measure::Gold;
use crate::project::{ArticleIx, Project, Snapshot, Unblinded};
use crate::store::{Change, Workspace};

const SETTING: &str = "briefing";

/// Marks its subject, an article, as one to practise on.
#[derive(Serialize, Deserialize)]
struct Practice {}

crate::fact!(Practice, "practice", Coordinator, Some("practice example"));

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Briefing {
    /// The language of the annotator's view, if the coordinator chose one.
    pub view_language: Option<Language>,
    pub examples: Vec<Example>,
    pub with_gold: GoldAgreement,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Example {
    pub text: String,
    pub answer: Label,
}

/// How often one person's verdict is the gold, among the articles that someone else judged too.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct GoldAgreement {
    pub agreed: usize,
    pub of: usize,
}

impl GoldAgreement {
    pub(super) fn count(&mut self, own: &Label, labels: &[Label], gold: &Gold) {
        let is_checked = labels.iter().any(|other| other != own && other.is_seen());
        if let Some((own, gold)) = own
            .verdict
            .is_relevant()
            .zip(gold.is_relevant())
            .filter(|_| is_checked)
        {
            self.of += 1;
            self.agreed += usize::from(own == gold);
        }
    }
}

impl Briefing {
    /// That of an assigned file. Any other workspace gives its own examples, to try them out.
    pub fn of(snapshot: &Snapshot) -> Result<Self> {
        Ok(match snapshot.workspace().local(SETTING)? {
            Some(stored) => serde_json::from_str(&stored)?,
            None => Self {
                examples: examples(snapshot, |_| true)?,
                ..Self::default()
            },
        })
    }

    pub(super) fn store(&self, workspace: &Workspace) -> Result<()> {
        workspace.set_local(SETTING, &serde_json::to_string(self)?)
    }
}

/// The articles that are marked for practice and still have an answer.
pub fn practice_articles(snapshot: &Snapshot) -> Vec<ArticleIx> {
    let marked = snapshot
        .log()
        .facts::<Practice>()
        .filter_map(|(id, _)| snapshot.find(id));
    let mut articles = Vec::from_iter(
        marked.filter(|&ix| answer(snapshot, ix).is_some() && !snapshot.is_test(ix)),
    );
    articles.sort_unstable();
    articles
}

pub(super) fn examples(
    snapshot: &Snapshot,
    is_read: impl Fn(Language) -> bool,
) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for ix in practice_articles(snapshot) {
        if let Some(answer) = answer(snapshot, ix).filter(|_| is_read(snapshot.language(ix))) {
            let text = snapshot.document(ix)?.text;
            examples.push(Example { text, answer });
        }
    }
    Ok(examples)
}

/// The ruling, or else the label of whoever marked the article. It names nobody.
fn answer(snapshot: &Snapshot, ix: ArticleIx) -> Option<Label> {
    let labels = snapshot.labels(ix);
    let (marker, _) = snapshot
        .log()
        .facts_on::<Practice>(snapshot.article(ix).id())
        .next()?;
    let own = labels
        .iter()
        .find(|label| label.annotator == marker && !label.adjudication);
    let settled = Label::ruling(labels).or(own)?;
    Some(Label {
        events: settled.events.clone(),
        fields: settled.fields.clone(),
        note: settled.note.clone(),
        ..Label::new("", settled.verdict)
    })
}

pub fn set_practice(project: &mut Project, articles: &[ArticleIx], is_example: bool) -> Result<()> {
    let mut changes = Vec::new();
    for &ix in articles {
        let id = project.article(ix).id();
        if is_example {
            let is_settled = project
                .own_label(ix)
                .or(Label::ruling(project.labels(ix)))
                .is_some();
            ensure!(
                is_settled,
                "{id} has no answer to practise against: label or adjudicate it first"
            );
            ensure!(
                !project.is_test(ix),
                "{id} is in the test set: choose another article"
            );
        }
        changes.push(match is_example {
            true => Change::set(id, &Practice {}),
            false => Change::withdraw::<Practice>(id),
        });
    }
    project.record("change of the practice examples", &changes)
}
