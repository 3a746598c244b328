//! Nothing happens unseen: in a tiny or closed terminal, on quitting, or in what is written.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use epimotif::formats::read::read_native;
use epimotif::store::{Access, Workspace};
use serde_json::json;

#[cfg(unix)]
use crate::screens::terminal::{assert_restored, opened};
use crate::support::{BINARY, Folder, Pty, THREE, workbench, workbench_on};

const TOO_SMALL: &str = "Make the window";

/// The workbench on three articles, with no import under way.
fn reopened(folder: &Folder) -> Pty {
    folder.write("news.jsonl", THREE);
    folder.run(&["import", "news.epimotif", "news.jsonl"]).ok();
    let mut pty = Pty::open(folder, &["news.epimotif"]);
    pty.wait_for("0/3 labelled");
    pty
}

fn labelled_articles(folder: &Folder) -> usize {
    let exported = folder.run(&["export", "news.epimotif", "--labelled"]);
    exported.json_lines().len()
}

#[test]
fn in_a_terminal_that_is_too_small_only_quitting_acts() {
    let mut screen = workbench(THREE);
    let before = screen.text();
    screen.resize(30, 8).shows(TOO_SMALL);
    screen.press("nsy<Enter>]<Tab>").paste("n").click("window");
    assert_eq!(screen.resize(80, 24).text(), before);
    assert!(screen.resize(30, 8).press("q").has_quit());
}

#[test]
fn a_form_waits_unchanged_while_the_terminal_is_too_small() {
    let mut screen = workbench(THREE);
    let form = screen.press("y").text();
    assert!(!screen.resize(30, 8).press("Iraq<Enter><Esc>").has_quit());
    assert_eq!(screen.resize(80, 24).text(), form);
    screen.press("<Enter>").shows("1/3 labelled");
    assert!(screen.press("y").resize(30, 8).press("<Ctrl-c>").has_quit());
}

#[cfg(unix)]
#[test]
fn keys_typed_ahead_act_only_if_the_first_frame_has_room() {
    for (size, labelled) in [("cols 30 rows 8", 0), ("cols 80 rows 24", 2)] {
        let folder = Folder::new();
        // After a first visit, an article is open from the very first frame.
        assert!(reopened(&folder).press("q").end());
        // The workbench starts after the first line, so the keys behind it are already waiting.
        let line = format!(r#"stty {size} -icanon; echo ready; read _; exec "$0" news.epimotif"#);
        let mut pty = Pty::spawn(&folder, &["sh", "-c", &line, BINARY]);
        assert!(pty.wait_for("ready").press("\nnnq").end());
        assert_eq!(labelled_articles(&folder), labelled, "{size}");
    }
}

#[cfg(unix)]
#[test]
fn keys_act_again_once_the_terminal_has_grown() {
    let folder = Folder::new();
    let mut pty = reopened(&folder);
    pty.resize(30, 8).wait_for(TOO_SMALL);
    pty.resize(80, 24).wait_for("0/3 labelled").press("n");
    pty.wait_for("1/3 labelled").resize(30, 8);
    assert!(pty.wait_for(TOO_SMALL).press("nq").end());
    assert_eq!(labelled_articles(&folder), 1);
}

/// The keys that export to `file` as JSON Lines.
fn export_to(file: &str) -> String {
    format!(":export\r\r\x15{file}\r")
}

/// Quits during an export to a pipe, which cannot end before somebody reads the pipe.
fn quit_during_export(folder: &Folder) -> Pty {
    let made = Command::new("mkfifo").arg(folder.path("pipe")).status();
    assert!(made.unwrap().success());
    let mut pty = reopened(folder);
    pty.press(&export_to("pipe")).press("q");
    pty.wait_for("Finishing the export");
    pty
}

#[cfg(unix)]
#[test]
fn quitting_waits_for_an_export_and_says_so() {
    let folder = Folder::new();
    let mut pty = quit_during_export(&folder);
    assert_eq!(folder.read("pipe").lines().count(), 3);
    assert!(pty.wait_for("Finished the export").end());
    assert_restored(&pty);
}

#[test]
fn an_export_that_is_stopped_on_quitting_is_an_error() {
    let folder = Folder::new();
    let mut pty = quit_during_export(&folder);
    assert!(!pty.press("\x03").wait_for("was stopped").end());
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_as_the_user_quits_is_an_error() {
    let folder = Folder::new();
    let mut pty = reopened(&folder);
    assert!(!pty.press(&(export_to("missing/out.jsonl") + "q")).end());
    assert!(pty.screen().contents().contains("failed: cannot write"));
}

#[cfg(unix)]
#[test]
fn quitting_finishes_an_import_an_assignment_and_a_merge() {
    let folder = Folder::new();
    let more = r#"{"id":"d","language":"en","text":"A fair opens\nIt lasts a week."}"#;
    folder.write("more.jsonl", more);
    folder.run(&["import", "more.epimotif", "more.jsonl"]).ok();
    let articles = |name| folder.run(&["export", name]).json_lines().len();
    let quit_after = |keys: &str, name: &str| {
        let _ = fs::remove_file(folder.path("news.epimotif"));
        let mut pty = reopened(&folder);
        assert!(pty.press(&format!("{keys}\x03")).end());
        let said = pty.screen().contents();
        assert!(said.contains(&format!("Finished {name}")), "{said}");
    };

    quit_after(":import\rmore.jsonl\r", "the import");
    assert_eq!(articles("news.epimotif"), 4);
    quit_after(":merge\rmore.epimotif\r", "the merge");
    assert_eq!(articles("news.epimotif"), 4);
    quit_after(":assign\ranna\r\r\r", "the assignment");
    assert_eq!(articles("news-team/news-anna.epimotif"), 3);
}

#[cfg(unix)]
#[test]
fn two_corpora_of_one_name_share_a_workspace_only_when_told_to() {
    let folder = Folder::new();
    folder.write("old/news.jsonl", THREE);
    folder.write("old/news.csv", "id,language,text\nd,en,A fair opens\n");
    folder
        .run(&["import", "old/news.epimotif", "old/news.jsonl"])
        .ok();
    fs::rename(folder.path("old"), folder.path("new")).unwrap();
    let opens = |args: &[&str], text| {
        assert!(Pty::open(&folder, args).wait_for(text).press("q").end());
    };

    let mut refused = Pty::open(&folder, &["new/news.csv"]);
    refused.wait_for("holds the articles of news.jsonl");
    assert!(!refused.wait_for("--workspace new/news.epimotif").end());
    opens(&["new/news.jsonl"], "0/3 labelled");
    opens(
        &["new/news.csv", "--workspace", "own.epimotif"],
        "0/1 labelled",
    );
    opens(
        &["new/news.csv", "--workspace", "new/news.epimotif"],
        "added 1",
    );
    opens(&["new/news.csv"], "0/4 labelled");
}

#[cfg(unix)]
#[test]
fn a_hang_up_restores_the_terminal() {
    let folder = Folder::new();
    let mut pty = opened(&folder);
    pty.signal("HUP");
    assert_restored(&pty);
}

#[cfg(unix)]
#[test]
fn closing_the_terminal_ends_the_workbench_even_without_a_signal() {
    let folder = Folder::new();
    folder.write("news.jsonl", THREE);
    let words = [
        "sh",
        "-c",
        r#"trap '' HUP; "$0" news.jsonl; exit $?"#,
        BINARY,
    ];
    assert!(Pty::close_under(&folder, &words, "0/3 labelled"));
    assert_eq!(folder.files(), ["news.epimotif", "news.jsonl"]);
}

const CONTROLS: &str = "\x1b[2J\u{9b}31m\x07\x7f\rz";

/// A workspace that holds control characters in every field, as no reader of corpora would let it.
fn store_controls(folder: &Folder) {
    let with_controls = |text: &str| format!("{text}{CONTROLS}");
    let event = json!({"disease": "fever", "place": "town"});
    let label = json!({"annotator": "anna", "verdict": "relevant", "events": [event]});
    let text = "Cholera in Kenya\nCholera is spreading through water in Kenya.";
    let article = json!({"id": "a", "language": "en", "text": text, "labels": [label]});
    let mut records = read_native(&article.to_string()).unwrap();
    let (document, label) = (&mut records[0].document, with_controls("anna"));
    document.id = with_controls("a");
    document.source = Some(with_controls("source"));
    document.url = Some(with_controls("https://example.org/"));
    let stored = &mut records[0].labels[0];
    (stored.annotator, stored.note) = (label, with_controls("note"));
    stored.events[0].disease.as_mut().unwrap().typed = with_controls("fever");
    stored.events[0].place.as_mut().unwrap().typed = with_controls("town");
    let workspace = Workspace::open(&folder.path("news.epimotif"), Access::Create).unwrap();
    workspace.import(records).unwrap();
}

#[track_caller]
fn assert_is_text(written: &str) {
    let is_control = |c: char| c.is_control() && !matches!(c, '\t' | '\n');
    assert!(written.contains("31m"), "{written}");
    assert!(
        !written.replace("\r\n", "\n").contains(is_control),
        "{written:?}"
    );
}

#[test]
fn stored_control_characters_stay_text_in_every_output() {
    let folder = Folder::new();
    store_controls(&folder);
    let formats: [(&str, &[&str]); 3] = [
        (
            "export",
            &[
                "jsonl",
                "csv",
                "daniel",
                "doccano",
                "label-studio",
                "prodigy",
            ],
        ),
        ("events", &["table", "jsonl", "csv", "html"]),
        ("detect", &["table", "jsonl", "csv"]),
    ];
    for (command, formats) in formats {
        for format in formats {
            let args = [command, "news.epimotif", "--format", format];
            assert_is_text(&folder.run(&args).ok());
            folder.run(&[&args[..], &["--output", "out"]].concat()).ok();
            assert_is_text(&folder.read("out"));
        }
    }

    let page = folder.path("page.html");
    workbench_on(folder.project("news.epimotif", "tester"))
        .press(&format!("w<Ctrl-u>{}<Enter>", page.display()))
        .shows("Saved");
    assert_is_text(&folder.read("page.html"));
}

#[test]
fn json_gives_back_the_control_characters_that_it_escapes() {
    let folder = Folder::new();
    store_controls(&folder);
    let exported = folder.run(&["export", "news.epimotif"]).json();
    assert_eq!(exported["labels"][0]["note"], format!("note{CONTROLS}"));
}

/// A command that has begun to write `output`, and goes on until its standard input is closed.
fn writing(folder: &Folder, output: &str) -> Child {
    let mut command = folder.command(&["detect", "-", "--output", output]);
    command.stdin(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    // This is more than a pipe holds, so the command has started to read when the write returns.
    let input = THREE.to_owned() + &"\n".repeat(1 << 21);
    let stdin = child.stdin.as_mut().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    child
}

#[test]
fn the_next_write_clears_a_killed_ones_draft_and_spares_a_live_one() {
    let folder = Folder::new();
    folder
        .write("news.jsonl", THREE)
        .write(".epimotif-backup", "");
    let (mut live, mut killed) = (writing(&folder, "live"), writing(&folder, "killed"));
    killed.kill().unwrap();
    killed.wait().unwrap();
    let drafts = || {
        folder
            .files()
            .iter()
            .filter(|name| name.contains("draft"))
            .count()
    };
    let of_both = drafts();
    assert!(of_both > 0);

    folder
        .run(&["export", "news.jsonl", "--output", "out"])
        .ok();
    assert_eq!(drafts(), of_both / 2);
    assert!(live.wait().unwrap().success());
    assert_eq!(
        folder.files(),
        [".epimotif-backup", "live", "news.jsonl", "out"]
    );
}
