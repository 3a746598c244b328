//! What the product's tests and the real-data tests share.

#![allow(dead_code)] // Each test binary uses a part.

pub mod encoder;
pub mod fixes;
pub mod format_1;
pub mod news;
mod pty;
mod shorthands;
pub mod shuffled;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use epimotif::demo;
use epimotif::formats::read::read_native;
use epimotif::project::{Overrides, Project};
use epimotif::store::{Access, Workspace};
use epimotif::tui::{App, Headless, Settings};
#[allow(unused_imports)]
pub use pty::Pty;
use serde_json::Value;
#[allow(unused_imports)]
pub use shorthands::Shorthands;

pub const BINARY: &str = env!("CARGO_BIN_EXE_epimotif");
pub const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/demo.jsonl");

/// Three unlabelled articles: `a` and `c` report outbreaks, `b` does not.
pub const THREE: &str = r#"
{"id":"a","language":"en","text":"Cholera outbreak in Kenya\nThe ministry confirmed 40 cases of cholera in Kenya on Monday, and two people have died.\nCholera is spreading after the floods."}
{"id":"b","language":"en","text":"New hospital opens\nThe mayor cut the ribbon on Friday.\nIt has ninety beds."}
{"id":"c","language":"en","text":"Measles outbreak in Yemen\nDoctors in Yemen confirmed 300 cases of measles this month, and nine children have died.\nMeasles is spreading in the camps."}
"#;

/// A path under `../shared/data`, which must be there.
pub fn data(path: &str) -> String {
    let path = format!("{}/../shared/data/{path}", env!("CARGO_MANIFEST_DIR"));
    assert!(Path::new(&path).exists(), "the real-data tests need {path}");
    path
}

/// An empty folder that is also the home of the commands run in it.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names of what it holds, sorted, without the data folder that holds the backups.
    pub fn files(&self) -> Vec<String> {
        let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
        let mut names: Vec<_> = fs::read_dir(self.0.path())
            .unwrap()
            .flatten()
            .map(name)
            .collect();
        names.retain(|name| name != "data");
        names.sort();
        names
    }

    /// What keeps a command away from the settings and files of whoever runs the tests.
    pub fn environment(&self) -> [(&'static str, PathBuf); 6] {
        [
            ("HOME", self.path("")),
            ("USERPROFILE", self.path("")),
            ("XDG_CONFIG_HOME", self.path("config")),
            ("XDG_DATA_HOME", self.path("data")),
            ("XDG_CACHE_HOME", self.path("cache")),
            ("USER", "tester".into()),
        ]
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(args)
            .current_dir(self.0.path())
            .envs(self.environment());
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.pipe(args, b"")
    }

    pub fn pipe(&self, args: &[&str], input: &[u8]) -> Ran {
        let mut command = self.command(args);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        Ran {
            succeeded: output.status.success(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The workspace of this name, made if need be, as `annotator` sees it.
    pub fn project(&self, name: &str, annotator: &str) -> Project {
        project_of(
            Workspace::open(&self.path(name), Access::Create).unwrap(),
            annotator,
        )
    }
}

pub struct Ran {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// The standard output of a command that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert!(self.succeeded, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    pub fn json_lines(self) -> Vec<Value> {
        let parsed = |line| serde_json::from_str(line).unwrap();
        self.ok().lines().map(parsed).collect()
    }

    #[track_caller]
    pub fn fails_with(self, cause: &str) {
        assert!(!self.succeeded, "it succeeded: {}", self.stdout);
        assert!(
            self.stderr.contains(cause),
            "no {cause:?} in: {}",
            self.stderr
        );
    }
}

pub fn project_of(workspace: Workspace, annotator: &str) -> Project {
    let overrides = Overrides {
        annotator: Some(annotator.to_owned()),
        ..Overrides::default()
    };
    Project::open(workspace, overrides).unwrap()
}

/// A project in memory of these JSON Lines, with the annotator `tester`.
pub fn project(corpus: &str) -> Project {
    let workspace = Workspace::in_memory().unwrap();
    workspace.import(read_native(corpus).unwrap()).unwrap();
    project_of(workspace, "tester")
}

/// The workbench at 80×24 with all its jobs done, in the order that a user gets: likeliest first,
/// with random draws.
pub fn workbench_on(project: Project) -> Headless {
    workbench_with(project, Settings::default())
}

pub fn workbench_with(project: Project, settings: Settings) -> Headless {
    let mut workbench = Headless::new(App::new(project, settings), 80, 24);
    workbench.settle();
    workbench
}

pub fn workbench(corpus: &str) -> Headless {
    workbench_on(project(corpus))
}

/// The workbench with its articles in file order, for a test that goes through them one by one.
pub fn in_file_order(project: Project) -> Headless {
    project
        .workspace()
        .set_local("order", "file order")
        .unwrap();
    workbench_on(project)
}

pub fn demo() -> Headless {
    let workspace = Workspace::in_memory().unwrap();
    demo::add_demo(&workspace).unwrap();
    workbench_on(project_of(workspace, "tester"))
}

/// Fails unless the file holds `fresh`. With `UPDATE` in the environment it is rewritten first.
pub fn assert_current(file: &str, fresh: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, fresh).unwrap();
    }
    let is_current =
        std::fs::read_to_string(path).is_ok_and(|kept| kept.replace('\r', "") == fresh);
    assert!(
        is_current,
        "{file} is stale: run the test again with UPDATE=1 in the environment"
    );
}
