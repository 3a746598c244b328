//! The workbench on 100,000 articles: `cargo bench --bench workbench`.
//!
//! Each time is also given as a multiple of the same work on the shared corpus itself, measured in
//! the same run. A key's time covers its command, the next frame, and the bytes for the terminal.

#[path = "../support/mod.rs"]
mod support;

use std::path::Path;
use std::time::{Duration, Instant};

use epimotif::corpus::{self, Record};
use epimotif::formats::read::{self, ReadOptions};
use epimotif::progress::Progress;
use epimotif::tui::{App, Headless, Settings};
use epimotif::workspace::{Access, Workspace};

const ARTICLES: usize = 100_000;
/// The copies of the corpus that keep their labels: about 5,000 articles.
const LABELLED_COPIES: usize = 4;

fn main() {
    let args: Vec<String> = std::env::args().collect();
    if let [_, flag, path] = &args[..]
        && flag == "--measure"
    {
        return measure(Path::new(path));
    }
    let mut records = Vec::new();
    let manifest = support::data("daniel/daniel.json");
    let mut keep = |record| {
        records.push(record);
        Ok(())
    };
    read::read(
        Path::new(&manifest),
        &ReadOptions::default(),
        &Progress::default(),
        &mut keep,
    )
    .unwrap();

    let folder = support::Folder::new();
    let [small, large] = [records.len(), ARTICLES].map(|articles| {
        let path = folder.path(&format!("{articles}.epimotif"));
        build(&path, &records, articles);
        // A process of its own, so that its memory is only the workbench's.
        let mut child = std::process::Command::new(&args[0]);
        let output = child.arg("--measure").arg(&path).output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    });
    println!(
        "{:54} {:>9} {:>9} {:>6}",
        "articles",
        records.len(),
        ARTICLES,
        "ratio"
    );
    for (small, large) in small.lines().zip(large.lines()) {
        let [(name, small), (_, large)] = [small, large].map(|line| {
            let (name, value) = line.split_once('\t').unwrap();
            (name, value.parse::<f64>().unwrap())
        });
        println!("{name:54} {small:9.1} {large:9.1} {:6.1}", large / small);
    }
}

fn build(path: &Path, records: &[Record], articles: usize) {
    let copy = |(nth, record): (usize, &Record)| {
        let mut record = record.clone();
        record.document.id = nth.to_string();
        record
            .labels
            .retain(|_| nth / records.len() < LABELLED_COPIES);
        record
    };
    let workspace = Workspace::open(path, Access::Create).unwrap();
    workspace
        .import(records.iter().cycle().take(articles).enumerate().map(copy))
        .unwrap();
    support::queued_workbench(support::study_of(workspace, "bench"));
}

fn measure(path: &Path) {
    let report = |name: &str, time: Duration| println!("{name}, ms\t{}", time.as_secs_f64() * 1e3);
    let start = Instant::now();
    let study = support::study_of(Workspace::open(path, Access::Write).unwrap(), "bench");
    let mut workbench = Headless::new(App::new(study, Settings::default()), 140, 40);
    report("reopening to the first frame", start.elapsed());
    workbench.settle();

    let mut pauses = Vec::new();
    let mut keys = |name: &str, before: &str, keys: &[&str]| {
        workbench.press(before);
        let timed = |key: &&str| {
            // Jobs run between the keys of a quick typist, relearning from each label among them.
            let start = Instant::now();
            workbench.pause();
            pauses.push(start.elapsed());
            std::thread::sleep(Duration::from_millis(30));
            let start = Instant::now();
            std::hint::black_box(workbench.press_at_once(key).repainted());
            start.elapsed()
        };
        let mut times: Vec<Duration> = keys.iter().cycle().take(100).map(timed).collect();
        times.sort();
        report(
            &format!("{name}, 99th percentile"),
            times[times.len() * 99 / 100 - 1],
        );
    };
    keys("Read: next article", "", &["j"]);
    keys("Read: θ", "", &["[", "[", "]", "]"]);
    keys("Read: label and undo", "", &["n", "y", "<Enter>", "s", "u"]);
    keys(
        "Read: typing a search",
        "/",
        &["流", "感", "<Backspace>", "<Backspace>"],
    );
    keys(
        "Curves: θ, all languages",
        "<Esc><Tab><Home>v",
        &["[", "[", "[", "]", "]", "]"],
    );
    for screen in [
        "errors", "lexicon", "team", "events", "patterns", "guidance",
    ] {
        keys(
            &format!("{screen}: θ and moving"),
            &format!(":{screen}<Enter>"),
            &["[", "j", "]", "j"],
        );
    }

    keys(
        "errors: moving through them",
        ":errors<Enter>lAll<Enter>",
        &["j"],
    );
    keys(
        "errors: a fix and its undo",
        "<Home>",
        &["a", "<Enter>", "q", "r", "s", "<Enter>", "u"],
    );
    keys(
        "lexicon: typing a name",
        "<Esc>:lexicon<Enter>a<Enter>",
        &["f", "l", "u", "<Ctrl-u>"],
    );
    workbench.press("<Esc>");
    pauses.sort();
    report(
        "work in a pause, 99th percentile",
        pauses[pauses.len() * 99 / 100],
    );

    workbench.press(":read<Enter>/").press_at_once("流感");
    let start = Instant::now();
    workbench.settle();
    report("a whole search", start.elapsed());
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        let kilobytes: f64 = peak.trim_end_matches("kB").trim().parse().unwrap();
        println!("peak memory, MB\t{}", kilobytes / 1024.0);
    }
}
