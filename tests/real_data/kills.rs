//! Two thousand kills at seeded random moments: 500 each of the workbench, an import, a merge and
//! the migration. What was shown as saved is there, and the rest is all there or not at all.

use std::fs;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use epimotif::corpus::{Label, Verdict};
use epimotif::formats::read::read_native;
use epimotif::store::{Access, Entry, Workspace};

use crate::support::format_1::Format1;
use crate::support::{Folder, Pty, data, project_of};

const KILLS: u64 = 500;
const WORKSPACES: u64 = KILLS / KILLS_EACH as u64;
const KILLS_EACH: usize = 10;
const KEYS: [(&str, Verdict); 3] = [
    ("n", Verdict::Irrelevant),
    ("s", Verdict::Unsure),
    ("y\r", Verdict::Relevant),
];

/// The shared corpus without its labels.
fn corpus() -> String {
    let folder = Folder::new();
    folder
        .run(&["import", "all.epimotif", &data("daniel/daniel.json")])
        .ok();
    let unlabelled = |mut article: serde_json::Value| {
        article.as_object_mut().unwrap().remove("labels");
        format!("{article}\n")
    };
    let articles = folder.run(&["export", "all.epimotif"]).json_lines();
    articles.into_iter().map(unlabelled).collect()
}

/// The 12 of "12/340 labelled".
fn shown_as_saved(workbench: &Pty) -> usize {
    let screen = workbench.screen().contents();
    let count = || {
        screen
            .split_once(" labelled")?
            .0
            .rsplit_once('/')?
            .0
            .rsplit(' ')
            .next()
    };
    count().map_or(0, |count| count.parse().unwrap())
}

/// The log's labels, and how many articles have one.
fn on_disk(folder: &Folder) -> (Vec<Entry>, usize) {
    let workspace = Workspace::open(&folder.path("news.epimotif"), Access::Read).unwrap();
    let mut entries = workspace.entries().unwrap();
    entries.retain(|entry| entry.kind == "label");
    let project = project_of(workspace, "tester");
    (
        entries,
        project.all().filter_map(|ix| project.own_label(ix)).count(),
    )
}

#[test]
fn kills_of_the_workbench_lose_no_label_that_was_shown_as_saved() {
    let corpus = corpus();
    let (mut shown_in_all, mut in_writes, mut in_imports) = (0, 0, 0);
    for seed in 0..WORKSPACES {
        let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(seed));
        folder.write("news.jsonl", &corpus);
        let (mut before, mut shown, mut kept) = (Vec::new(), 0, 0);
        for kill in 0..KILLS_EACH {
            // Until then each opening imports the corpus afresh, and the kill may stop that too.
            if kill == KILLS_EACH / 2 {
                folder.run(&["import", "news.epimotif", "news.jsonl"]).ok();
            }
            let input = if kill < KILLS_EACH / 2 {
                "news.jsonl"
            } else {
                "news.epimotif"
            };
            let mut workbench = Pty::open(&folder, &[input]);
            // Every kill has a fresh label to lose, however slow the machine.
            workbench.wait_for(" labelled").press(".n");
            workbench.wait_until(|now| shown_as_saved(now) > kept);
            let mut typed = vec![Verdict::Irrelevant];
            for _ in 0..random.usize(1..3 + 2 * kill) {
                sleep(Duration::from_micros(random.u64(..30_000)));
                let (keys, verdict) = KEYS[random.usize(..3)];
                workbench.press(keys);
                typed.push(verdict);
            }
            sleep(Duration::from_micros(random.u64(..3_000)));
            workbench.kill();
            in_writes += usize::from(folder.path("news.epimotif-journal").exists());
            in_imports += usize::from(folder.path("news.epimotif.importing").exists());

            let (after, labelled) = on_disk(&folder);
            shown = shown_as_saved(&workbench);
            assert!(
                labelled >= shown,
                "seed {seed}, kill {kill}: {labelled} of {shown} are there"
            );
            assert!(after.starts_with(&before), "seed {seed}, kill {kill}");
            let label =
                |entry: &Entry| serde_json::from_str(entry.value.as_ref().unwrap()).unwrap();
            let mut new: Vec<Label> = after[before.len()..].iter().map(label).collect();
            // One key labels an article's copies too.
            new.dedup_by_key(|label| label.at);
            let verdicts: Vec<Verdict> = new.iter().map(|label| label.verdict).collect();
            assert!(
                typed.starts_with(&verdicts),
                "typed {typed:?}, found {verdicts:?}"
            );
            (before, kept) = (after, labelled);
        }
        shown_in_all += shown;
        assert!(
            Pty::open(&folder, &["news.epimotif"])
                .wait_for(" labelled")
                .press("q")
                .end()
        );
        assert_eq!(folder.files(), ["news.epimotif", "news.jsonl"]);
    }
    println!(
        "{shown_in_all} labels shown; {in_writes} kills in a write, {in_imports} in an import"
    );
    // A quick machine ends the import before any kill; the durability tests kill one for certain.
    assert!(shown_in_all > 0 && in_writes > 0);
}

const NEWS: &str = "news.epimotif";

/// Half of the shared corpus with its labels, as JSON Lines. It takes several batches to import.
fn half(nth: usize) -> String {
    let all = Folder::new()
        .run(&["export", &data("daniel/daniel.json")])
        .ok();
    (all.lines().skip(nth).step_by(2))
        .map(|line| format!("{line}\n"))
        .collect()
}

/// The ids and texts' digests of the articles that count, and the uids of the entries.
fn contents(folder: &Folder, access: Access) -> (Vec<(String, i64)>, Vec<i64>) {
    let workspace = Workspace::open(&folder.path(NEWS), access).unwrap();
    let all = workspace.everything().unwrap();
    assert!((all.articles.iter()).all(|article| workspace.text(article).unwrap().is_some()));
    assert_eq!(workspace.findings().all(), []);
    let articles = all
        .articles
        .into_iter()
        .map(|article| (article.id().to_owned(), article.digest));
    (
        articles.collect(),
        all.entries.iter().map(|entry| entry.uid).collect(),
    )
}

/// Kills `command` again and again, each time on the workspace as it is now. `trace` names a file
/// that shows a kill to have landed in the middle of the work.
fn kill_repeatedly(folder: &Folder, command: &[&str], trace: &str) {
    let (start, files) = (fs::read(folder.path(NEWS)).unwrap(), folder.files());
    let before = contents(folder, Access::Read);
    let began = Instant::now();
    folder.run(command).ok();
    // The kills are spread over as long as the command takes on this machine.
    let (span, after) = (began.elapsed(), contents(folder, Access::Read));
    let files_after = folder.files();
    let mut in_the_middle = 0;
    for seed in 0..KILLS {
        for name in folder.files().iter().filter(|name| !files.contains(name)) {
            fs::remove_file(folder.path(name)).unwrap();
        }
        folder.write(NEWS, &start);
        let mut child = folder
            .command(command)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        sleep(span.mul_f64(fastrand::Rng::with_seed(seed).f64()));
        child.kill().unwrap();
        child.wait().unwrap();
        in_the_middle += usize::from(folder.path(trace).exists());

        let left = contents(folder, Access::Read);
        assert!(left == before || left == after, "seed {seed} left a part");
        assert!(contents(folder, Access::Write) == left, "seed {seed}");
        if seed % 10 == 0 {
            folder.run(command).ok();
            assert!(contents(folder, Access::Read) == after, "seed {seed}");
            let mut names = folder.files();
            // A kill just after the backup makes the next migration take another.
            names.retain(|name| !name.ends_with("format-1-2"));
            assert_eq!(names, files_after, "seed {seed}");
        }
    }
    println!("{in_the_middle} of {KILLS} kills of {command:?} left {trace}");
    assert!(in_the_middle > 0);
}

fn small_workspace() -> Folder {
    let folder = Folder::new();
    let first: Vec<String> = half(0).lines().take(40).map(str::to_owned).collect();
    (folder.pipe(&["import", NEWS, "-"], first.join("\n").as_bytes())).ok();
    folder.write("more.jsonl", half(1));
    folder
}

#[test]
fn a_killed_import_is_all_there_or_not_at_all() {
    let command = ["import", NEWS, "more.jsonl"];
    kill_repeatedly(&small_workspace(), &command, "news.epimotif.importing");
}

#[test]
fn a_killed_merge_is_all_there_or_not_at_all() {
    let folder = small_workspace();
    folder.run(&["import", "other.epimotif", "more.jsonl"]).ok();
    kill_repeatedly(
        &folder,
        &["merge", NEWS, "other.epimotif"],
        "news.epimotif.importing",
    );
}

#[test]
fn a_killed_migration_loses_nothing() {
    let folder = Folder::new();
    let file = Format1::new(&folder.path(NEWS));
    let records = read_native(&half(0)).unwrap();
    for (second, record) in (1_800_000_000..).zip(&records) {
        let label = Label {
            at: chrono::DateTime::from_timestamp(second, 1000),
            ..record.labels[0].clone()
        };
        file.add_article(&record.document);
        file.add_verdict(&[&record.document.id], &label, 40);
    }
    drop(file);
    folder.write("one.jsonl", half(1).lines().next().unwrap());
    kill_repeatedly(
        &folder,
        &["import", NEWS, "one.jsonl"],
        "news.epimotif-journal",
    );
}
