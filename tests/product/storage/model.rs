//! Random work in three workspaces, held against a simple model of what should stand.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use epimotif::corpus::{Label, Language, Verdict};
use epimotif::detect::{Theta, methods};
use epimotif::formats::read::read_native;
use epimotif::formats::write::{Export, ExportFormat};
use epimotif::measure::{Counts, Outcome};
use epimotif::progress::Progress;
use epimotif::project::{Overrides, Project, Unblinded};
use epimotif::store::{Access, Workspace};
use epimotif::team::{self, Assignment, Split};
use epimotif::{annotate, evaluate};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::Folder;
use crate::support::Shorthands;
use crate::support::news::{article, filler};

/// The first and the last workspace are one person's, on two computers.
const PEOPLE: [&str; 3] = ["anna", "bob", "anna"];
/// Articles 0 and 1 are the same text, and so are 2 and 3.
const ARTICLES: usize = 10;
/// Each story repeats a piece of "tuberculosis", so θ decides whether method `paper` flags it.
const PIECES: [&str; 4] = ["tuberculosis", "tuberculos", "tubercul", "harvest"];
const THETAS: [u8; 3] = [60, 80, 95];

fn twin(article: usize) -> Option<usize> {
    (article < 4).then_some(article ^ 1)
}

fn piece(article: usize) -> &'static str {
    PIECES[twin(article).map_or(article, |twin| twin.min(article) / 2) % PIECES.len()]
}

fn line(nth: usize) -> String {
    let (piece, story) = (piece(nth), twin(nth).map_or(nth, |twin| twin.min(nth)));
    let text = format!("1{piece}2\n3{piece}4 {}", filler(story as u64, 40));
    article(&nth.to_string(), &text, None)
}

#[derive(Clone, Debug)]
enum Act {
    Label(usize, usize, bool),
    Unlabel(usize),
    Undo,
    Redo,
    Theta(usize),
    Import(usize),
    /// The second workspace is replaced by a new file for Bob.
    Assign(u64),
    Merge(usize),
}

fn act() -> impl Strategy<Value = Act> {
    prop_oneof![
        8 => (0..ARTICLES, 0..3_usize, any::<bool>()).prop_map(|(a, v, d)| Act::Label(a, v, d)),
        1 => (0..ARTICLES).prop_map(Act::Unlabel),
        4 => Just(Act::Undo),
        2 => Just(Act::Redo),
        2 => (0..THETAS.len()).prop_map(Act::Theta),
        2 => (0..ARTICLES).prop_map(Act::Import),
        1 => (0..4_u64).prop_map(Act::Assign),
        4 => (0..PEOPLE.len()).prop_map(Act::Merge),
    ]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Theta,
    Label(usize, &'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Said {
    Theta(u8),
    /// A verdict, the article that was seen, and when it was given.
    Label(Verdict, usize, u32),
    Nothing,
}

/// One workspace: every decision by its time, and those that were undone.
#[derive(Clone, Default)]
struct Model {
    articles: BTreeSet<usize>,
    decisions: BTreeMap<u32, (Key, Said)>,
    undone: BTreeSet<u32>,
    undo: Vec<Vec<u32>>,
    /// Each change with what stood once it was undone.
    redo: Vec<Vec<(Key, Said, Said)>>,
}

impl Model {
    fn standing(&self, key: Key) -> Option<(u32, Said)> {
        let mut all = self.decisions.iter().rev();
        let found = all.find(|(at, (own, _))| *own == key && !self.undone.contains(at));
        found.map(|(&at, &(_, said))| (at, said))
    }

    fn said(&self, key: Key) -> Said {
        self.standing(key).map_or(Said::Nothing, |(_, said)| said)
    }

    fn label(&self, article: usize, who: &'static str) -> Option<(Verdict, usize)> {
        match self.said(Key::Label(article, who)) {
            Said::Label(verdict, seen, _) => Some((verdict, seen)),
            _ => None,
        }
    }

    fn theta(&self) -> u8 {
        match self.said(Key::Theta) {
            Said::Theta(theta) => theta,
            _ => 80,
        }
    }

    fn decide(&mut self, changes: Vec<(Key, Said)>, clock: &mut u32) {
        let mut step = Vec::new();
        for change in changes {
            *clock += 1;
            self.decisions.insert(*clock, change);
            step.push(*clock);
        }
        self.undo.extend((!step.is_empty()).then_some(step));
    }

    /// What a verdict by `who` on `article` changes.
    fn judge(
        &self,
        article: usize,
        who: &'static str,
        verdict: Verdict,
        now: u32,
    ) -> Vec<(Key, Said)> {
        let said = Said::Label(verdict, article, now);
        let mut changes = vec![(Key::Label(article, who), said)];
        if let Some(twin) = twin(article).filter(|twin| self.articles.contains(twin)) {
            let seen = |article, who| self.label(article, who).map(|(_, seen)| seen);
            let other = if who == "anna" { "bob" } else { "anna" };
            let is_open = seen(twin, who).is_none_or(|origin| Some(origin) == seen(article, who));
            let is_changed = (self.label(article, who))
                .is_some_and(|(old, seen)| seen == article && old != verdict);
            if is_open && seen(twin, other) != Some(twin) {
                changes.push((Key::Label(twin, who), said));
            } else if is_changed && seen(twin, who) == Some(article) {
                changes.push((Key::Label(twin, who), Said::Nothing));
            }
        }
        changes
    }

    fn undo(&mut self) {
        let mut step = self.undo.pop().unwrap_or_default();
        step.retain(|at| {
            self.standing(self.decisions[at].0)
                .is_some_and(|(now, _)| now == *at)
        });
        self.undone.extend(&step);
        let changes = step.iter().map(|at| self.decisions[at]);
        let changes: Vec<_> = changes
            .map(|(key, said)| (key, said, self.said(key)))
            .collect();
        self.redo.extend((!changes.is_empty()).then_some(changes));
    }

    fn redo(&mut self, clock: &mut u32) {
        let step = self.redo.pop().unwrap_or_default().into_iter();
        let open = step.filter(|&(key, _, before)| self.said(key) == before);
        let changes = open.map(|(key, said, _)| (key, said)).collect();
        self.decide(changes, clock);
    }

    fn merge(&mut self, other: &Self) {
        self.articles.extend(&other.articles);
        self.decisions.extend(&other.decisions);
        self.undone.extend(&other.undone);
    }

    fn labels(&self) -> Vec<(usize, String, Verdict, usize)> {
        let all = (self.articles.iter()).flat_map(|&one| ["anna", "bob"].map(|who| (one, who)));
        let label = |(one, who): (usize, &'static str)| {
            let (verdict, seen) = self.label(one, who)?;
            Some((one, who.to_owned(), verdict, seen))
        };
        all.filter_map(label).collect()
    }

    fn counts(&self) -> Counts {
        let (mut counts, labels) = (Counts::default(), self.labels());
        for &article in &self.articles {
            let seen = labels
                .iter()
                .filter(|label| label.0 == article && label.3 == article);
            let votes: BTreeSet<bool> = seen.filter_map(|label| label.2.is_relevant()).collect();
            let piece = piece(article);
            let flagged = PIECES[0].starts_with(piece)
                && piece.len() * 100 >= usize::from(self.theta()) * PIECES[0].len();
            if let [relevant] = Vec::from_iter(votes)[..] {
                counts.count(Outcome::of(relevant, flagged));
            }
        }
        counts
    }
}

struct Team {
    folder: Folder,
    projects: Vec<Project>,
    models: Vec<Model>,
    clock: u32,
}

impl Team {
    fn new() -> Self {
        let mut team = Self {
            folder: Folder::new(),
            projects: Vec::new(),
            models: vec![Model::default(); PEOPLE.len()],
            clock: 0,
        };
        team.folder.write("names/en.txt", PIECES[0]);
        for (nth, who) in PEOPLE.into_iter().enumerate() {
            team.projects
                .push(team.open(&format!("{nth}.epimotif"), who));
            (0..6).for_each(|article| team.run(nth, Act::Import(article)));
        }
        team
    }

    fn open(&self, name: &str, who: &str) -> Project {
        let defaults = Overrides::default();
        let overrides = Overrides {
            annotator: Some(who.into()),
            method: Some(methods::PAPER),
            lexicons: (defaults
                .lexicons
                .clone()
                .with_names(&self.folder.path("names")))
            .unwrap(),
            ..defaults
        };
        let workspace = Workspace::open(&self.folder.path(name), Access::Create).unwrap();
        Project::open(workspace, overrides).unwrap()
    }

    fn file(&self, nth: usize) -> PathBuf {
        self.projects[nth].workspace().path().unwrap().to_owned()
    }

    fn run(&mut self, nth: usize, act: Act) {
        let (who, progress) = (PEOPLE[nth], &Progress::default());
        let other = match act {
            Act::Merge(other) => Some((self.file(other), self.models[other].clone())),
            _ => None,
        };
        let (project, model, clock) = (
            &mut self.projects[nth],
            &mut self.models[nth],
            &mut self.clock,
        );
        let changes = match act {
            Act::Label(article, verdict, draws) if model.articles.contains(&article) => {
                let (ix, verdict) = (
                    project.find(&article.to_string()).unwrap(),
                    Verdict::ALL[verdict],
                );
                let label = Label {
                    drawn_at_random: draws && project.labels(ix).is_empty(),
                    ..Label::new("", verdict)
                };
                project.learn_all().unwrap();
                let reprints = annotate::reprints(project, ix).unwrap();
                annotate::record_verdict(project, ix, label, &reprints).unwrap();
                model.judge(article, who, verdict, *clock)
            }
            Act::Unlabel(article) if let Some((_, seen)) = model.label(article, who) => {
                let ix = project.find(&article.to_string()).unwrap();
                annotate::unlabel(project, ix, true).unwrap();
                let story = [article].into_iter().chain(twin(article));
                let story = story.filter(|&one| model.label(one, who).is_some_and(|l| l.1 == seen));
                story
                    .map(|one| (Key::Label(one, who), Said::Nothing))
                    .collect()
            }
            Act::Theta(theta) if THETAS[theta] != model.theta() => {
                project.set_thetas(&[(Language::ENGLISH, Theta::from_hundredths(THETAS[theta]))]);
                vec![(Key::Theta, Said::Theta(THETAS[theta]))]
            }
            Act::Undo => {
                project.undo().unwrap();
                model.undo();
                Vec::new()
            }
            Act::Redo => {
                project.redo().unwrap();
                model.redo(clock);
                Vec::new()
            }
            Act::Import(article) => {
                project
                    .workspace()
                    .import(read_native(&line(article)).unwrap())
                    .unwrap();
                model.articles.insert(article);
                Vec::new()
            }
            Act::Merge(_) if let Some((file, other)) = other => {
                team::merge(project.workspace(), &[file], &Default::default(), progress).unwrap();
                model.merge(&other);
                Vec::new()
            }
            Act::Assign(seed) => return self.assign(seed),
            _ => Vec::new(),
        };
        if !changes.is_empty() {
            model.redo.clear();
            model.decide(changes, clock);
        }
        project.save().unwrap();
        project.sync().unwrap();
    }

    fn assign(&mut self, seed: u64) {
        self.clock += 1;
        let split = Split {
            readers: ["bob", "carl"].map(|name| name.parse().unwrap()).into(),
            overlap: 0.3,
            raters: None,
            seed,
        };
        let (stem, assignment) = (
            self.clock.to_string(),
            Assignment::new(&self.projects[0], false),
        );
        let place = (&*self.folder.path(""), &*stem);
        assignment.run(&split, place, &Progress::default()).unwrap();
        let project = self.open(&format!("{stem}-bob.epimotif"), "bob");
        let mut model = Model {
            articles: project
                .all()
                .map(|ix| project.article(ix).id().parse().unwrap())
                .collect(),
            ..Model::default()
        };
        let goes_out = |key: Key| match key {
            Key::Label(article, who) => who == "bob" && model.articles.contains(&article),
            Key::Theta => true,
        };
        let source = &self.models[0];
        let sent = source
            .decisions
            .iter()
            .filter(|(_, (key, _))| goes_out(*key));
        model.decisions = sent.map(|(&at, &decision)| (at, decision)).collect();
        model.undone = source.undone.clone();
        model.undone.retain(|at| model.decisions.contains_key(at));
        (self.projects[1], self.models[1]) = (project, model);
    }
}

/// Everything that `evaluate` reports, once the project has been checked against the model.
fn check(project: &mut Project, model: &Model) -> serde_json::Value {
    project.sync().unwrap();
    let number = |id: &str| id.parse::<usize>().unwrap();
    let mut labels = Vec::new();
    for ix in project.all() {
        let id = project.article(ix).id();
        labels.extend(project.labels(ix).iter().map(|label| {
            let seen = number(label.copied_from.as_deref().unwrap_or(id));
            (number(id), label.annotator.clone(), label.verdict, seen)
        }));
    }
    labels.sort();
    assert_eq!(
        (project.len(), labels),
        (model.articles.len(), model.labels())
    );
    assert_eq!(
        project.theta(Language::ENGLISH),
        Theta::from_hundredths(model.theta())
    );
    project.score_all().unwrap();
    let evaluation = evaluate::evaluate(project);
    assert_eq!(evaluation.overall.counts, model.counts());
    serde_json::to_value(evaluation).unwrap()
}

proptest! {
    #![proptest_config(Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn labels_and_figures_follow_the_model_and_no_route_changes_them(
        work in prop::collection::vec((0..PEOPLE.len(), act()), 10..45),
    ) {
        let mut team = Team::new();
        for (nth, act) in work {
            team.run(nth, act);
            check(&mut team.projects[nth], &team.models[nth]);
        }
        let mut all = Model::default();
        team.models.iter().for_each(|model| all.merge(model));
        let mut at_once = team.open("all.epimotif", "reader");
        let files = [2, 0, 1].map(|nth| team.file(nth));
        team::merge(at_once.workspace(), &files, &Default::default(), &Progress::default()).unwrap();
        let expected = check(&mut at_once, &all);

        team.run(1, Act::Merge(0));
        team.run(2, Act::Merge(1));
        prop_assert_eq!(&check(&mut team.projects[2], &all), &expected);
        prop_assert_eq!(&check(&mut team.open("2.epimotif", "reader"), &all), &expected);

        let export = Export::new(&at_once, ExportFormat::Jsonl, at_once.all().rev());
        export.write(Some(&team.folder.path("all.jsonl")), &[], &Progress::default()).unwrap();
        let mut imported = team.open("imported.epimotif", "reader");
        imported.workspace().import(read_native(&team.folder.read("all.jsonl")).unwrap()).unwrap();
        imported.set_thetas(&[(Language::ENGLISH, Theta::from_hundredths(all.theta()))]);
        prop_assert_eq!(&check(&mut imported, &all), &expected);
    }
}
