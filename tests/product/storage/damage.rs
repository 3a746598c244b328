//! Damage never deletes and never locks away what is sound; backups; and `repair`.

use std::fs;
use std::io::Read;

use epimotif::corpus::{SentenceClass, Verdict};
use epimotif::patterns;
use epimotif::store::{Access, Workspace};
use rusqlite::Connection;
use serde_json::Value;

use crate::support::in_file_order;
use crate::support::{Folder, Pty, THREE, project_of, workbench_on};
use crate::team::{article, filled, judge, lines};

const NEWS: &str = "news.epimotif";
const MENDED: &str = "mended.epimotif";

/// The three articles and fifty others, with Anna's labels on `a`, `b` and `c`.
fn labelled() -> Folder {
    let folder = Folder::new();
    let others = lines((0..50).map(|nth| article(&format!("n{nth}"), "en")));
    folder.write("news.jsonl", THREE.to_owned() + &others);
    let mut project = project_of(filled(&folder, NEWS, &folder.read("news.jsonl")), "anna");
    for (id, verdict) in ["a", "b", "c"].into_iter().zip(Verdict::ALL) {
        judge(&mut project, id, verdict);
    }
    folder
}

/// Flips a bit in the last byte of `marker`, wherever that stands in the workspace.
fn flip(folder: &Folder, marker: &str) -> Vec<u8> {
    let mut bytes = fs::read(folder.path(NEWS)).unwrap();
    let places: Vec<usize> = memchr::memmem::find_iter(&bytes, marker).collect();
    assert!(!places.is_empty(), "no {marker:?} in the file");
    places
        .into_iter()
        .for_each(|at| bytes[at + marker.len() - 1] ^= 1);
    folder.write(NEWS, &bytes);
    bytes
}

fn export(folder: &Folder, name: &str) -> Vec<Value> {
    folder.run(&["export", name]).json_lines()
}

fn labels(articles: &[Value]) -> usize {
    articles
        .iter()
        .map(|article| article["labels"].as_array().unwrap().len())
        .sum()
}

fn repair(folder: &Folder, more: &[&str]) -> String {
    let ran = folder.run(&[&["repair", NEWS, "--output", MENDED], more].concat());
    assert!(ran.succeeded, "{}", ran.stderr);
    ran.stderr
}

fn backups(folder: &Folder) -> Vec<std::path::PathBuf> {
    let all = walkdir::WalkDir::new(folder.path("data"))
        .into_iter()
        .flatten();
    all.filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .filter(|path| !path.ends_with("recent.json"))
        .collect()
}

#[cfg(unix)]
#[test]
fn a_flipped_mark_of_a_finished_import_deletes_nothing() {
    let folder = labelled();
    let sound = export(&folder, NEWS);
    let db = Connection::open(folder.path(NEWS)).unwrap();
    db.execute_batch("UPDATE imports SET finished = 0").unwrap();
    let damaged = fs::read(folder.path(NEWS)).unwrap();
    let mut workbench = Pty::open(&folder, &[NEWS]);
    workbench
        .wait_for("import is damaged")
        .press("j")
        .wait_for("3/53 labelled");
    assert!(workbench.press("q").end());
    assert!(damaged == fs::read(folder.path(NEWS)).unwrap());
    assert_eq!(export(&folder, NEWS), sound);
}

#[test]
fn a_damaged_label_is_named_and_the_rest_is_exported_and_merged() {
    let folder = labelled();
    let damaged = flip(&folder, "\"verdict\":\"unsure");
    let named = "the label entry by “anna” on “c” is damaged";
    let ran = folder.run(&["export", NEWS]);
    assert!(ran.stderr.contains(named) && ran.stderr.contains("epimotif repair"));
    let articles = ran.json_lines();
    assert_eq!((articles.len(), labels(&articles)), (53, 2));
    let said = folder.run(&["merge", "all.epimotif", NEWS]).stderr;
    assert!(
        said.contains("2 labels by anna") && said.contains(named),
        "{said}"
    );

    folder
        .run(&["import", NEWS, "news.jsonl"])
        .fails_with("epimotif repair");
    workbench_on(folder.project(NEWS, "anna"))
        .press("n")
        .shows("not saved");
    assert!(damaged == fs::read(folder.path(NEWS)).unwrap());
    assert!(repair(&folder, &[]).contains("53 articles and 2 labels"));
    assert_eq!(folder.run(&["export", MENDED]).stderr, "");
}

#[test]
fn a_damaged_text_is_never_shown_keeps_its_labels_and_comes_back_from_the_corpus() {
    let folder = labelled();
    let sound = export(&folder, NEWS);
    flip(&folder, "ninety");
    let ran = folder.run(&["export", NEWS]);
    assert!(ran.stderr.contains("the text of article b is damaged"));
    let articles = ran.json_lines();
    assert_eq!((&articles[1]["text"], labels(&articles)), (&"".into(), 3));
    let mut workbench = in_file_order(folder.project(NEWS, "bob"));
    workbench
        .press("j")
        .shows("text of article b is damaged")
        .lacks("beds");
    workbench.press("n").shows("Error");
    assert_eq!(labels(&export(&folder, NEWS)), 3);

    assert!(repair(&folder, &[]).contains("still missing for 1 article: b"));
    fs::remove_file(folder.path(MENDED)).unwrap();
    assert!(repair(&folder, &["news.jsonl"]).contains("the text of 1 article"));
    assert_eq!(export(&folder, MENDED), sound);
    let said = folder.run(&["import", NEWS, "news.jsonl"]).stderr;
    assert!(said.contains("restored 1 damaged text"), "{said}");
    assert_eq!(export(&folder, NEWS), sound);
}

#[test]
fn a_file_that_is_cut_short_or_has_lost_its_header_is_still_read() {
    let folder = labelled();
    let (sound, bytes) = (export(&folder, NEWS), fs::read(folder.path(NEWS)).unwrap());
    let mut headless = bytes.clone();
    headless[..4096].fill(0);
    for (damaged, cause) in [
        (&bytes[..bytes.len() - 4096], "cut short"),
        (&headless, "structure"),
    ] {
        folder.write(NEWS, damaged);
        let ran = folder.run(&["export", NEWS]);
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
        assert_eq!(labels(&ran.json_lines()), 3);
        repair(&folder, &["news.jsonl"]);
        let mut mended = export(&folder, MENDED);
        mended.sort_by_key(|article| sound.iter().position(|old| old["id"] == article["id"]));
        assert_eq!(mended, sound);
        assert!(damaged == fs::read(folder.path(NEWS)).unwrap());
        fs::remove_file(folder.path(MENDED)).unwrap();
    }
}

#[test]
fn repair_replaces_no_file_and_takes_no_other_text_for_a_lost_one() {
    let folder = labelled();
    flip(&folder, "ninety");
    folder
        .run(&["repair", NEWS, "-o", "news.jsonl"])
        .fails_with("exists");
    folder.write("other.jsonl", lines([article("b", "en")]));
    (folder.run(&["repair", NEWS, "other.jsonl", "-o", MENDED])).fails_with("two different texts");
    assert_eq!(folder.files(), [NEWS, "news.jsonl", "other.jsonl"]);
}

#[cfg(unix)]
#[test]
fn the_backups_bring_back_every_decision_and_hold_no_text() {
    let folder = labelled();
    let mut project = folder.project(NEWS, "anna");
    let (ix, classes) = (project.find("b").unwrap(), [SentenceClass::Control]);
    patterns::label_sentence(&mut project, ix, "It has ninety beds.", Some(&classes)).unwrap();
    let mut workbench = Pty::open(&folder, &[NEWS, "--annotator", "anna"]);
    workbench.wait_for("3/53").press("n").wait_for("4/53");
    assert!(workbench.press("q").end());
    let sound = export(&folder, NEWS);

    let mut kept = String::new();
    for file in backups(&folder) {
        let mut unpacked = flate2::read::MultiGzDecoder::new(fs::File::open(file).unwrap());
        unpacked.read_to_string(&mut kept).unwrap();
    }
    assert!(
        kept.contains("sentence-label") && !kept.contains("ninety"),
        "{kept}"
    );

    folder.write(NEWS, "");
    let said = repair(&folder, &["news.jsonl"]);
    assert!(said.contains("53 articles and 4 labels"), "{said}");
    assert_eq!(export(&folder, MENDED), sound);
}

#[test]
fn five_backups_are_kept_and_the_settings_turn_them_off() {
    let folder = Folder::new();
    let import = |nth: usize| {
        let corpus = crate::support::news::article(&nth.to_string(), "Notice", Some(false));
        folder.pipe(&["import", NEWS, "-"], corpus.as_bytes()).ok();
        backups(&folder)
    };
    assert_eq!(
        (0..7).map(|nth| import(nth).len()).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 5, 5]
    );
    let before = backups(&folder);
    assert_eq!(import(6), before);
    folder.write("config/epimotif/settings.toml", "backups = false");
    assert_eq!(import(7), before);
}

#[cfg(unix)]
#[test]
fn a_copy_written_over_an_open_workspace_is_refused_and_repair_finds_the_labels() {
    let folder = labelled();
    let older = fs::read(folder.path(NEWS)).unwrap();
    let mut workbench = Pty::open(&folder, &[NEWS, "--annotator", "anna"]);
    workbench.wait_for("3/53").press("n").wait_for("4/53");
    assert!(workbench.press("q").end());

    let mut workbench = workbench_on(folder.project(NEWS, "anna"));
    folder.write(NEWS, &older);
    workbench
        .press_at_once("n")
        .shows("not saved")
        .shows("written over");
    assert!(older == fs::read(folder.path(NEWS)).unwrap());
    assert!(repair(&folder, &[]).contains("53 articles and 4 labels"));
}

#[test]
fn a_copy_that_has_had_as_many_writes_is_refused_too() {
    let folder = labelled();
    fs::copy(folder.path(NEWS), folder.path("copy.epimotif")).unwrap();
    let [mut ours, mut theirs] = [NEWS, "copy.epimotif"].map(|name| folder.project(name, "anna"));
    judge(&mut ours, "n1", Verdict::Unsure);
    judge(&mut theirs, "n2", Verdict::Unsure);
    folder.write(NEWS, fs::read(folder.path("copy.epimotif")).unwrap());
    let refusal = ours.workspace().set_local("order", "random").unwrap_err();
    assert!(refusal.to_string().contains("written over"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_keeps_no_new_annotator_from_reading() {
    let folder = labelled();
    let script = format!(
        "ulimit -f 0; exec '{}' {NEWS} --annotator bob",
        crate::support::BINARY
    );
    Pty::spawn(&folder, &["sh", "-c", &script]).wait_for("Your label (bob)");
}

/// Closing a file that was opened outside SQLite would drop all the process's locks on it.
#[cfg(target_os = "linux")]
#[test]
fn looking_at_a_workspace_keeps_the_locks_on_it() {
    use std::os::unix::fs::MetadataExt;
    let folder = labelled();
    let path = folder.path("no extension");
    fs::rename(folder.path(NEWS), &path).unwrap();
    let db = Connection::open(&path).unwrap();
    db.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(Workspace::is_at(&path));
    drop(Workspace::open(&path, Access::Read).unwrap());
    let file = format!(":{} ", path.metadata().unwrap().ino());
    let locks = fs::read_to_string("/proc/locks").unwrap();
    assert!(
        locks
            .lines()
            .any(|lock| lock.contains("WRITE") && lock.contains(&file))
    );
}
