//! Other people's programs, which `.ci/install-parser` installs.

use std::process::Command;

use crate::support::Folder;

/// Runs Python in the environment of a tool, and returns what it printed.
pub fn python(tool: &str, folder: &Folder, args: &[&str]) -> String {
    let program = format!(
        "{}/target/tools/{tool}/bin/python",
        env!("CARGO_MANIFEST_DIR")
    );
    let mut command = Command::new(program);
    command
        .args(args)
        .current_dir(folder.path(""))
        .env("HF_HOME", folder.path("cache"));
    let output = command
        .env("HF_HUB_OFFLINE", "1")
        .output()
        .expect("run .ci/install-parser first");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}
