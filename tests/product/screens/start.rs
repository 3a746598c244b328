//! What is offered when the program starts with no input.

use crate::support::{Folder, Pty, THREE};

const DOWN: &str = "\x1b[B";

fn with_workspaces(names: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.write("far/news.jsonl", THREE);
    for name in names {
        folder.run(&["import", name, "far/news.jsonl"]).ok();
    }
    folder
}

fn offered(folder: &Folder) -> Pty {
    let mut pty = Pty::open(folder, &[]);
    pty.wait_for("Or drop a file");
    pty
}

#[test]
fn the_folders_workspaces_and_the_recent_ones_are_offered_once_each() {
    let opened = ["here.epimotif", "far/gone.epimotif", "far/old.epimotif"];
    let folder = with_workspaces(&[&opened[..], &["far/unseen.epimotif"]].concat());
    for name in opened {
        let mut pty = Pty::open(&folder, &[name]);
        assert!(pty.wait_for("0/3 labelled").press("q").end());
    }
    std::fs::remove_file(folder.path("far/gone.epimotif")).unwrap();

    let mut pty = offered(&folder);
    let list = pty.screen().contents();
    let names = list
        .split([' ', '┃'])
        .filter(|it| it.ends_with(".epimotif"));
    assert_eq!(Vec::from_iter(names), ["here.epimotif", "old.epimotif"]);
    pty.press(DOWN).press("\r").wait_for("0/3 labelled");
    assert!(pty.press("n").wait_for("1/3 labelled").press("q").end());
    let labelled = folder.run(&["export", "far/old.epimotif", "--labelled"]);
    assert_eq!(labelled.json_lines().len(), 1);
}

#[test]
fn the_demo_is_the_last_offer_and_quitting_opens_nothing() {
    let folder = with_workspaces(&["here.epimotif"]);
    let mut pty = offered(&folder);
    assert!(pty.press("q").end());
    super::terminal::assert_restored(&pty);
    assert!(!folder.path("data/epimotif/demo.epimotif").exists());
    offered(&folder).press(DOWN).press("\r").wait_for("fiction");
}

#[test]
fn a_file_that_is_dropped_on_the_list_is_opened() {
    let folder = with_workspaces(&["here.epimotif"]);
    folder.write("far/my news.jsonl", THREE);
    for dropped in ["'far/my news.jsonl' ", r"far/my\ news.jsonl "] {
        let mut pty = offered(&folder);
        pty.press(&format!("\x1b[200~{dropped}\x1b[201~"));
        assert!(pty.wait_for("0/3 labelled").press("q").end());
    }
    assert!(folder.path("far/my news.epimotif").exists());
}

#[test]
fn the_first_screen_shows_the_keys_beside_what_was_imported() {
    let folder = Folder::new();
    folder.write("news.jsonl", THREE);
    let mut pty = Pty::open(&folder, &["news.jsonl"]);
    for text in [
        "Import added 3",
        "y relevant  n not",
        "? help",
        "0/3 labelled",
    ] {
        pty.wait_for(text);
    }
    assert!(pty.press("q").end());
}
