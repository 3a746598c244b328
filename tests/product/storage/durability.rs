//! Nothing is lost: other processes, full disks, bad files, and imports that never finish.

use std::fs;
use std::io::Write;
use std::process::{Child, Stdio};

use epimotif::corpus::Verdict;
use epimotif::formats::read::read_native;
use epimotif::project::Project;
use epimotif::store::{Access, Workspace};
use rusqlite::Connection;

use crate::support::Shorthands;
use crate::support::{BINARY, Folder, Pty, THREE, project_of, workbench_on};
use crate::team::{article, filled, judge, lines, rated};

const NEWS: &str = "news.epimotif";

fn many(range: std::ops::Range<usize>) -> String {
    lines(range.map(|nth| article(&format!("n{nth}"), "en")))
}

fn labels_by(folder: &Folder, annotator: &str) -> usize {
    let workspace = Workspace::open(&folder.path(NEWS), Access::Read).unwrap();
    let project = project_of(workspace, annotator);
    project.all().filter_map(|ix| project.own_label(ix)).count()
}

/// Straight from the file, whether the rows count or not.
fn rows(folder: &Folder, table: &str) -> i64 {
    let db = Connection::open(folder.path(NEWS)).unwrap();
    db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| {
        row.get(0)
    })
    .unwrap()
}

/// An import that has written several batches, and waits for more input.
fn import_under_way(folder: &Folder) -> Child {
    let mut command = folder.command(&["import", NEWS, "-"]);
    let mut import = command
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let before = rows(folder, "articles");
    for start in (1000..).step_by(1000) {
        import
            .stdin
            .as_mut()
            .unwrap()
            .write_all(many(start..start + 1000).as_bytes())
            .unwrap();
        if rows(folder, "articles") > before + 1000 {
            break;
        }
    }
    import
}

#[cfg(unix)]
#[test]
fn two_workbenches_keep_their_labels_while_a_third_process_imports() {
    let folder = Folder::new();
    filled(&folder, NEWS, &many(0..30));
    let mut both = ["anna", "bob"].map(|name| Pty::open(&folder, &[NEWS, "--annotator", name]));
    both.iter_mut()
        .for_each(|one| _ = one.wait_for("0/30 labelled"));
    let mut import = import_under_way(&folder);
    let mut input = import.stdin.take().unwrap();
    for round in 0..20 {
        both.iter_mut().for_each(|one| _ = one.press("n"));
        input
            .write_all(many(100_000 + round * 200..100_200 + round * 200).as_bytes())
            .unwrap();
    }
    both.iter_mut()
        .for_each(|one| assert!(one.press("q").end()));
    drop(input);
    assert!(import.wait().unwrap().success());
    assert_eq!(
        [labels_by(&folder, "anna"), labels_by(&folder, "bob")],
        [20, 20]
    );
    assert!(folder.project(NEWS, "anna").find("n103999").is_some());
    assert_eq!(folder.files(), [NEWS]);
}

#[cfg(unix)]
#[test]
fn a_workbench_sees_what_another_writes() {
    let folder = Folder::new();
    filled(&folder, NEWS, THREE);
    let mut anna = Pty::open(&folder, &[NEWS, "--annotator", "anna"]);
    anna.wait_for("Does this article");
    let mut bob = folder.project(NEWS, "bob");
    ["a", "b", "c"]
        .iter()
        .for_each(|id| judge(&mut bob, id, Verdict::Unsure));
    anna.wait_for("bob: ? unsure");
}

/// The shell's words for running epimotif where no file may grow past `bytes`.
fn limited(bytes: u64, args: &str) -> String {
    format!("ulimit -f {}; exec '{BINARY}' {args}", bytes / 512)
}

#[cfg(unix)]
#[test]
fn on_a_full_disk_the_label_is_refused_at_once_and_earlier_ones_stay() {
    let folder = Folder::new();
    filled(&folder, NEWS, &many(0..200));
    let size = folder.path(NEWS).metadata().unwrap().len();
    let mut workbench = Pty::spawn(&folder, &["sh", "-c", &limited(size, NEWS)]);
    let mut shown = 0;
    workbench.wait_for("0/200 labelled");
    while workbench
        .press("n")
        .wait_for_any(&["not saved", &format!(" {}/200 labelled", shown + 1)])
        == 1
    {
        shown += 1;
    }
    workbench
        .wait_for("full")
        .wait_for(&format!(" {shown}/200 labelled"));
    workbench.press("q").end();
    assert!(shown > 0);
    assert_eq!(labels_by(&folder, "tester"), shown);
    assert_eq!(folder.files(), [NEWS]);
}

#[cfg(unix)]
#[test]
fn an_import_that_fills_the_disk_gives_the_space_back() {
    let folder = Folder::new();
    filled(&folder, NEWS, THREE);
    folder.write("more.jsonl", many(0..5000));
    let script = limited(1 << 20, "import news.epimotif more.jsonl");
    let mut shell = std::process::Command::new("sh");
    let ran = shell
        .args(["-c", &script])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&ran.stderr).contains("full"),
        "{ran:?}"
    );
    assert_eq!(rows(&folder, "texts"), 3);
    assert!(folder.path(NEWS).metadata().unwrap().len() < 100_000);
    assert_eq!(folder.files(), ["more.jsonl", NEWS]);
}

#[cfg(unix)]
#[test]
fn a_read_only_file_takes_no_label_and_says_so() {
    let folder = Folder::new();
    filled(&folder, NEWS, THREE);
    let mut permissions = folder.path(NEWS).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path(NEWS), permissions).unwrap();
    let before = fs::read(folder.path(NEWS)).unwrap();
    let mut workbench = Pty::open(&folder, &[NEWS]);
    workbench
        .wait_for("read-only")
        .wait_for("0/3 labelled")
        .press("n")
        .wait_for("not saved");
    assert!(workbench.wait_for("0/3 labelled").press("q").end());
    assert!(before == fs::read(folder.path(NEWS)).unwrap());
    assert_eq!(folder.files(), [NEWS]);
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_while_open_takes_no_more_labels() {
    let folder = Folder::new();
    let mut workbench = workbench_on(project_of(filled(&folder, NEWS, THREE), "anna"));
    // As a program that syncs folders does it.
    fs::copy(folder.path(NEWS), folder.path("synced")).unwrap();
    fs::rename(folder.path("synced"), folder.path(NEWS)).unwrap();
    workbench
        .press_at_once("n")
        .shows("not saved")
        .shows("0/3 labelled");
}

#[cfg(unix)]
#[test]
fn foreign_and_newer_files_are_refused_untouched() {
    let source = Folder::new();
    filled(&source, NEWS, THREE);
    source.write("three.jsonl", THREE);
    let after = |name: &str, sql: &str| {
        Connection::open(source.path(name))
            .unwrap()
            .execute_batch(sql)
            .unwrap();
        fs::read(source.path(name)).unwrap()
    };
    let foreign = "not an epimotif workspace";
    for (bytes, cause) in [
        (b"id,text\n1,Cholera\n".to_vec(), foreign),
        (b"\n".to_vec(), foreign),
        (
            after(
                "other",
                "PRAGMA journal_mode = WAL; CREATE TABLE log (line)",
            ),
            foreign,
        ),
        (
            after(NEWS, "PRAGMA user_version = 3"),
            "install a newer one",
        ),
    ] {
        let folder = Folder::new();
        folder.write(NEWS, &bytes);
        let corpus = source.path("three.jsonl");
        folder
            .run(&["import", NEWS, corpus.to_str().unwrap()])
            .fails_with(cause);
        folder.run(&["agreement", NEWS]).fails_with(cause);
        assert!(
            !Pty::open(&folder, &[NEWS, "--annotator", "bob"])
                .wait_for(NEWS)
                .end()
        );
        assert!(bytes == fs::read(folder.path(NEWS)).unwrap());
        assert_eq!(folder.files(), [NEWS]);
    }
}

#[cfg(unix)]
#[test]
fn a_killed_import_counts_for_nothing_and_the_next_opening_clears_it_away() {
    let folder = Folder::new();
    filled(&folder, NEWS, THREE);
    let mut import = import_under_way(&folder);
    import.kill().unwrap();
    import.wait().unwrap();
    let reader = Workspace::open(&folder.path(NEWS), Access::Read).unwrap();
    assert_eq!(project_of(reader, "anna").len(), 3);
    assert!(
        Pty::open(&folder, &[NEWS])
            .wait_for("0/3 labelled")
            .press("q")
            .end()
    );
    assert_eq!([rows(&folder, "texts"), rows(&folder, "imports")], [3, 1]);
    assert_eq!(folder.files(), [NEWS]);
}

#[test]
fn a_failed_import_leaves_only_the_articles_that_were_labelled_meanwhile() {
    let folder = Folder::new();
    let mut project: Project = folder.project(NEWS, "anna");
    let mut importer = project.workspace().importer().unwrap();
    let corpus = rated(&[("bob", "yn")]) + &many(0..2000);
    read_native(&corpus)
        .unwrap()
        .into_iter()
        .for_each(|one| importer.add(one).unwrap());
    project.follow(importer.id()).unwrap();
    judge(&mut project, "unit1", Verdict::Unsure);
    drop(importer);
    assert_eq!([rows(&folder, "texts"), rows(&folder, "log")], [1, 1]);
    assert_eq!(labels_by(&folder, "anna"), 1);
    // The screen may still show an article that is gone, but no label goes to it.
    let gone = project.find("n0").unwrap();
    assert!(
        project
            .label(gone, epimotif::corpus::Label::new("", Verdict::Unsure))
            .is_err()
    );
}

#[cfg(unix)]
#[test]
fn quitting_while_an_import_waits_for_its_input_leaves_one_file() {
    let folder = Folder::new();
    folder.write("many.jsonl", many(0..5000));
    // The pipe stays open until epimotif has gone.
    let script =
        format!("(cat many.jsonl; while echo; do sleep 1; done) | '{BINARY}' - --workspace {NEWS}");
    let mut workbench = Pty::spawn(&folder, &["sh", "-c", &script]);
    assert!(
        workbench
            .wait_for("Title of n")
            .press("n")
            .wait_for(" 1/")
            .press("q")
            .end()
    );
    assert_eq!(folder.files(), ["many.jsonl", NEWS]);
    assert_eq!(folder.project(NEWS, "tester").len(), 1);
    assert_eq!(labels_by(&folder, "tester"), 1);
}

#[test]
fn two_verdicts_under_one_name_in_one_import_keep_the_first_and_say_so() {
    let folder = Folder::new();
    folder.write("first.jsonl", rated(&[("anna", "yn")]));
    folder.write("second.jsonl", rated(&[("anna", "yy")]));
    let import = [
        "import",
        NEWS,
        "first.jsonl",
        "second.jsonl",
        "--take-corrections",
    ];
    let said = folder.run(&import).stderr;
    assert!(
        said.contains("left out 1 label whose annotator has given another verdict"),
        "{said}"
    );
    assert_eq!(rows(&folder, "log"), 2);
}
