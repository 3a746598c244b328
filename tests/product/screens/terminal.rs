//! The real binary in a real pseudo-terminal.

use epimotif::corpus::{Language, Verdict};

use crate::support::{BINARY, Folder, Pty, THREE};

pub fn opened(folder: &Folder) -> Pty {
    folder.write("news.jsonl", THREE);
    let mut pty = Pty::open(folder, &["news.jsonl"]);
    pty.wait_for("0/3 labelled");
    pty
}

#[cfg(unix)]
#[track_caller]
pub fn assert_restored(pty: &Pty) {
    let screen = pty.screen();
    assert!(
        pty.bytes.windows(8).any(|bytes| bytes == b"\x1b[?1049h"),
        "it was never taken"
    );
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert!(pty.modes().contains("ICANON"), "{}", pty.modes());
}

#[cfg(unix)]
#[test]
fn labels_and_theta_survive_a_kill_and_the_loss_of_the_corpus() {
    let folder = Folder::new();
    let mut pty = opened(&folder);
    pty.press("]]").wait_for("θ 0.82");
    pty.press("gy\r").wait_for("1/3 labelled");
    pty.press("n").wait_for("2/3 labelled");
    pty.press("s").wait_for("3/3 labelled");
    pty.signal("KILL");
    std::fs::remove_file(folder.path("news.jsonl")).unwrap();

    let mut again = Pty::open(&folder, &["news.epimotif"]);
    again.wait_for("3/3 labelled").wait_for("θ 0.82").press("q");
    assert!(again.end());
    assert_eq!(folder.files(), ["news.epimotif"]);
    let project = folder.project("news.epimotif", "tester");
    let mut verdicts: Vec<_> = project
        .all()
        .map(|ix| project.own_label(ix).unwrap().verdict)
        .collect();
    verdicts.sort();
    assert_eq!(verdicts, Verdict::ALL);
    assert_eq!(project.theta(Language::ENGLISH).to_string(), "0.82");
}

#[cfg(unix)]
#[test]
fn the_terminal_is_restored_after_quit_ctrl_c_and_a_signal() {
    for keys in ["q", "\x03", "y\x03"] {
        let folder = Folder::new();
        let mut pty = opened(&folder);
        assert!(!pty.modes().contains("ICANON"));
        assert!(pty.press(keys).end());
        assert_restored(&pty);
    }
    let folder = Folder::new();
    let mut pty = opened(&folder);
    pty.signal("TERM");
    assert_restored(&pty);
}

#[cfg(unix)]
#[test]
fn the_terminal_is_restored_after_a_panic() {
    const NAME: &str = "screens::terminal::the_terminal_is_restored_after_a_panic";
    // The test runs itself in a terminal, and there it panics.
    if std::env::var_os("PANIC_IN_TERMINAL").is_some() {
        std::mem::forget(epimotif::tui::Terminal::take().unwrap());
        panic!("on purpose");
    }
    let (folder, tests) = (Folder::new(), std::env::current_exe().unwrap());
    let words = [
        "env",
        "PANIC_IN_TERMINAL=1",
        "RUST_BACKTRACE=0",
        tests.to_str().unwrap(),
        "--exact",
        NAME,
        "--nocapture",
    ];
    let mut pty = Pty::spawn(&folder, &words);
    assert!(!pty.end());
    assert_restored(&pty);
    assert!(pty.screen().contents().contains("on purpose"));
}

#[test]
fn without_a_terminal_it_refuses_and_writes_nothing() {
    let folder = Folder::new();
    folder.write("news.jsonl", THREE);
    folder.run(&["news.jsonl"]).fails_with("needs a terminal");
    folder
        .run(&["evalute"])
        .fails_with("no file, folder or command");
    assert_eq!(folder.files(), ["news.jsonl"]);
}

#[cfg(unix)]
#[test]
fn the_demo_opens_in_an_empty_folder_and_keeps_its_labels() {
    let folder = Folder::new();
    let mut pty = Pty::open(&folder, &[]);
    pty.wait_for("fiction")
        .wait_for("58/72 labelled")
        .press("n");
    assert!(pty.wait_for("59/72 labelled").press("q").end());
    Pty::open(&folder, &[]).wait_for("59/72 labelled");
}

#[cfg(unix)]
#[test]
fn a_corpus_that_cannot_be_read_is_an_error_and_leaves_no_workspace() {
    let folder = Folder::new();
    folder.write("news.csv", "id,text\n1,\"open\n2,b\n");
    let mut pty = Pty::open(&folder, &["news.csv"]);
    assert!(!pty.end());
    assert!(pty.screen().contents().contains("nothing was imported"));
    assert_eq!(folder.files(), ["news.csv"]);
}

#[cfg(unix)]
#[test]
fn articles_can_come_from_a_pipe_while_keys_come_from_the_terminal() {
    let folder = Folder::new();
    folder.write("news.jsonl", THREE);
    let line = r#"cat news.jsonl | "$0" - --workspace piped.epimotif"#;
    let mut pty = Pty::spawn(&folder, &["sh", "-c", line, BINARY]);
    pty.wait_for("0/3 labelled")
        .press("n")
        .wait_for("1/3 labelled");
    assert!(pty.press("q").end());
}

#[cfg(unix)]
#[test]
fn escape_sequences_in_an_article_never_reach_the_terminal() {
    let folder = Folder::new();
    let hostile = r"\u001b]0;owned\u0007\u009b31m";
    let label = format!(r#"[{{"annotator":"x{hostile}","verdict":"unsure","note":"{hostile}"}}]"#);
    let article = format!(
        r#"{{"id":"i{hostile}","source":"s{hostile}","language":"en","text":"Title{hostile}","labels":{label}}}"#
    );
    folder.write("news.jsonl", article);
    let mut pty = Pty::open(&folder, &["news.jsonl"]);
    assert!(
        pty.wait_for("1/1 labelled")
            .wait_for("owned")
            .press("q")
            .end()
    );
    let written = String::from_utf8_lossy(&pty.bytes);
    assert!(!written.contains("\x1b]") && !written.contains(['\x07', '\u{9b}']));
}
