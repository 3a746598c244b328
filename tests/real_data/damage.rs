//! Flipped bits and lost ends in a workspace of real articles.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use epimotif::corpus::{Label, Verdict};
use epimotif::detect::Theta;
use epimotif::formats::read::ReadOptions;
use epimotif::progress::Progress;
use epimotif::project::{Overrides, Project, Unblinded};
use epimotif::store::{Access, Repair, Workspace};
use rayon::prelude::*;

use crate::support::Shorthands;
use crate::support::{Folder, data};

const FLIPS: u64 = 2000;
const TRUNCATIONS: u64 = 100;
const ARTICLES: usize = 60;

/// A workspace with labels from a file and from two people, a θ, settings and cached scores.
fn sound_file() -> Vec<u8> {
    let folder = Folder::new();
    let all = folder.run(&["export", &data("daniel/daniel.json")]).ok();
    let some: Vec<&str> = all
        .lines()
        .step_by(1252 / ARTICLES)
        .take(ARTICLES)
        .collect();
    folder.write("news.jsonl", some.join("\n"));
    folder.run(&["import", "news.epimotif", "news.jsonl"]).ok();
    for (step, name) in [(1, "anna"), (2, "bob")] {
        let mut project = folder.project("news.epimotif", name);
        for ix in project.all().step_by(step) {
            let label = Label {
                drawn_at_random: ix.index() % 5 == 0,
                ..Label::new("", Verdict::ALL[ix.index() % 3])
            };
            project.label(ix, label).unwrap();
        }
        project.set_thetas(&[("pl".parse().unwrap(), Theta::from_hundredths(70))]);
        project.save().unwrap();
        project.score_all().unwrap();
    }
    fs::read(folder.path("news.epimotif")).unwrap()
}

/// All that a user gets from a workspace, a line for each thing.
#[derive(Default, PartialEq)]
struct Seen {
    labels: BTreeSet<String>,
    articles: Vec<String>,
    settings: String,
}

/// Returns what is seen, and whether the user is told of any damage.
fn look(path: &Path, access: Access) -> anyhow::Result<(Seen, bool)> {
    let mut project = Project::open(Workspace::open(path, access)?, Overrides::default())?;
    let mut seen = Seen::default();
    for ix in project.all() {
        let id = project.article(ix).id();
        (seen.labels).extend(
            project
                .labels(ix)
                .iter()
                .map(|label| format!("{id} {label:?}")),
        );
        seen.articles.extend(
            project
                .document(ix)
                .ok()
                .map(|document| format!("{document:?}")),
        );
    }
    project.score_all()?;
    let scores: Vec<_> = project.all().map(|ix| project.score(ix)).collect();
    let (annotator, theta) = (project.annotator(), project.theta("pl".parse()?));
    seen.settings = format!(
        "{annotator} {theta} {scores:?} {:?}",
        project.workspace().entries()?
    );
    Ok((seen, project.workspace().findings().count() > 0))
}

#[derive(Default)]
struct Trial {
    was_noticed: bool,
    labels_lost: usize,
}

fn trial(sound: &Seen, damaged: &[u8], name: &str) -> Trial {
    let folder = Folder::new();
    let (path, mended) = (folder.path("news.epimotif"), folder.path("mended.epimotif"));
    fs::write(&path, damaged).unwrap();
    // The workbench opens for writing, and so could delete.
    let was_noticed = match look(&path, Access::Write) {
        Ok((seen, was_noticed)) => {
            assert!(
                was_noticed || seen == *sound,
                "{name} changed something silently"
            );
            assert!(
                seen.labels.is_subset(&sound.labels),
                "{name} made up a label"
            );
            was_noticed
        }
        Err(_) => true,
    };
    let repair = Repair {
        damaged: &path,
        backups: None,
        corpus: &[],
        reading: &ReadOptions::default(),
    };
    let repaired = repair.write(&mended, &Progress::default());
    let mut recovered = Seen::default();
    if repaired.is_ok() {
        (recovered, _) = look(&mended, Access::Read).unwrap();
        assert!(
            Workspace::open(&mended, Access::Write)
                .unwrap()
                .is_writable()
        );
    }
    assert!(
        recovered.labels.is_subset(&sound.labels),
        "{name} was repaired to a new label"
    );
    // A write, as of a score that was computed again, is allowed only where it deletes nothing.
    let is_untouched = fs::read(&path).unwrap() == damaged;
    assert!(
        is_untouched || recovered.labels == sound.labels,
        "{name} deleted a label"
    );
    assert!(
        is_untouched || recovered.articles.len() + 1 >= sound.articles.len(),
        "{name}"
    );
    Trial {
        was_noticed,
        labels_lost: sound.labels.len() - recovered.labels.len(),
    }
}

#[test]
fn no_flip_and_no_truncation_changes_anything_silently_and_repair_loses_one_label_at_most() {
    let (bytes, folder) = (sound_file(), Folder::new());
    folder.write("sound.epimotif", &bytes);
    let (sound, _) = look(&folder.path("sound.epimotif"), Access::Read).unwrap();
    assert_eq!(sound.labels.len(), ARTICLES * 5 / 2);

    let flip = |seed| {
        let (mut random, mut damaged) = (fastrand::Rng::with_seed(seed), bytes.clone());
        // A quarter of the flips hit the start of a page, where SQLite keeps its structure.
        let at = match seed % 4 {
            0 => random.usize(..bytes.len() / 4096) * 4096 + random.usize(..32),
            _ => random.usize(..bytes.len()),
        };
        damaged[at] ^= 1 << random.u8(..8);
        trial(&sound, &damaged, &format!("flip {seed}, at byte {at},"))
    };
    let flips: Vec<Trial> = (0..FLIPS).into_par_iter().map(flip).collect();
    let noticed = flips.iter().filter(|trial| trial.was_noticed).count();
    let whole = flips.iter().filter(|trial| trial.labels_lost <= 1).count();
    println!("of {FLIPS} flips, {noticed} were named, and {whole} cost one label at most");
    assert!(whole as u64 * 100 >= FLIPS * 99 && noticed > 0);

    let cut = |seed| {
        let length = fastrand::Rng::with_seed(seed).usize(..bytes.len());
        trial(
            &sound,
            &bytes[..length],
            &format!("the cut at byte {length}"),
        )
    };
    assert!(
        (0..TRUNCATIONS)
            .into_par_iter()
            .map(cut)
            .all(|trial| trial.was_noticed)
    );
}
