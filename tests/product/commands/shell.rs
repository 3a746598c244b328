//! Completions and manual pages.

use crate::support::Folder;

#[test]
fn completions_name_the_commands_and_flags_for_each_shell() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = folder.run(&["completions", shell]).ok();
        assert!(script.contains("watchlist") && script.contains("theta"));
    }
    folder.run(&["completions", "cmd"]).fails_with("powershell");
}

#[test]
fn man_prints_the_main_page_or_writes_one_for_every_command() {
    let folder = Folder::new();
    let page = folder.run(&["man"]).ok();
    assert!(page.contains(".TH epimotif 1") && page.contains(r"epimotif\-detect(1)"));
    folder.run(&["man", "--output", "man1"]).ok();
    assert!(folder.read("man1/epimotif-detect.1").contains(r"\-\-theta"));
    assert!(folder.path("man1/epimotif-detector-export.1").exists());
}
