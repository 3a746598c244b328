//! The workbench on 10,000 and on 1,000,000 distinct articles: `cargo bench --bench workbench`.
//!
//! It needs `../shared/data`, ripgrep, Linux and 9 GB of disk. With `EPIMOTIF_BENCH=FOLDER` it keeps
//! its workspaces there, and later runs need not build them.

#[path = "../support/mod.rs"]
mod support;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use epimotif::store::{Access, Backup, Workspace};
use epimotif::tui::{App, Headless, Settings};
use support::shuffled::Shuffled;

const SIZES: [usize; 2] = [10_000, 1_000_000];
const LABELLED_EVERY: usize = 20;
const KEYS: usize = 100;
/// The time between two keys of a quick typist.
const GAP: Duration = Duration::from_millis(30);
const SEARCHES: [&str; 4] = ["流感", "cholera", "γρίπη", "world health"];

fn main() {
    let args: Vec<String> = std::env::args().collect();
    if let [_, flag, path] = &args[..]
        && flag == "--measure"
    {
        return measure(Path::new(path));
    }
    let temporary = support::Folder::new();
    let folder = std::env::var_os("EPIMOTIF_BENCH").map_or(temporary.path(""), PathBuf::from);
    let [small, large] = SIZES.map(|articles| {
        let path = folder.join(format!("{articles}.epimotif"));
        if !path.exists() {
            build(&path, articles);
        }
        support::workbench_on(support::project_of(
            Workspace::open(&path, Access::Write).unwrap(),
            "bench",
        ));
        // It runs in a process of its own, so that the memory is only the workbench's.
        let mut child = Command::new(&args[0]);
        let output = child
            .arg("--measure")
            .arg(&path)
            .stderr(Stdio::inherit())
            .output()
            .unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stdout).unwrap()
    });
    println!(
        "{:60} {:>9} {:>9} {:>6}",
        "articles", SIZES[0], SIZES[1], "ratio"
    );
    for (small, large) in small.lines().zip(large.lines()) {
        let [(name, small), (_, large)] = [small, large].map(|line| {
            let (name, value) = line.split_once('\t').unwrap();
            (name, value.parse::<f64>().unwrap())
        });
        println!("{name:60} {small:9.1} {large:9.1} {:6.1}", large / small);
    }
}

/// Writes the workspace, and beside it the same texts for ripgrep, one article a line.
fn build(path: &Path, articles: usize) {
    let corpus = Shuffled::new();
    let mut texts = BufWriter::new(File::create(path.with_extension("txt")).unwrap());
    let records = (0..articles).map(|number| corpus.article(number, LABELLED_EVERY));
    let records = records
        .inspect(|record| writeln!(texts, "{}", record.document.text.replace('\n', " ")).unwrap());
    Workspace::open(path, Access::Create)
        .unwrap()
        .import(records)
        .unwrap();
    texts.flush().unwrap();
}

fn report(name: &str, time: Duration) {
    println!("{name}, ms\t{}", time.as_secs_f64() * 1e3);
}

fn percentile(mut times: Vec<Duration>, percent: usize) -> Duration {
    times.sort();
    times[(times.len() * percent).div_ceil(100) - 1]
}

fn measure(path: &Path) {
    let (start, backups) = (Instant::now(), support::Folder::new());
    let workspace = Workspace::open(path, Access::Write).unwrap();
    let mut app = App::new(
        support::project_of(workspace.clone(), "bench"),
        Settings::default(),
    );
    app.keep_backup(Backup::of(&workspace, &backups.path("")).unwrap());
    let mut workbench = Headless::new(app, 140, 40);
    report("reopening, to the first frame", start.elapsed());
    workbench.settle();
    report("reopening, until idle", start.elapsed());

    #[cfg(unix)]
    after_verdicts(&mut workbench);
    searches(&mut workbench, &path.with_extension("txt"));
    keys(&mut workbench);
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap();
    let kilobytes: f64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    println!("peak memory, MB\t{}", kilobytes / 1024.0);
}

/// The processor time of all threads, from the frame after a verdict until no job is left.
#[cfg(unix)]
fn after_verdicts(workbench: &mut Headless) {
    let used = || {
        let mut time = libc::timespec {
            tv_sec: 0,
            tv_nsec: 0,
        };
        // SAFETY: the pointer is to a value of the right type that outlives the call.
        unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    };
    let work = |_| {
        workbench.press_at_once("n");
        let start = used();
        workbench.settle();
        used() - start
    };
    let times: Vec<Duration> = (0..KEYS).map(work).collect();
    report(
        "work after a verdict, mean",
        times.iter().sum::<Duration>() / KEYS as u32,
    );
    report("work after a verdict, median", percentile(times, 50));
}

/// Each time is the best of three, so that both programs find their file in memory.
fn searches(workbench: &mut Headless, texts: &Path) {
    for text in SEARCHES {
        let ours = |_| {
            workbench.press("/");
            let start = Instant::now();
            workbench.paste(text);
            let time = start.elapsed();
            workbench.press("<Esc>");
            time
        };
        let ripgrep = |_| {
            let start = Instant::now();
            let found = Command::new("rg")
                .args(["-c", "-i", "-F", text])
                .arg(texts)
                .output()
                .unwrap();
            assert!(found.status.success());
            start.elapsed()
        };
        let (ours, theirs) = (
            (0..3).map(ours).min().unwrap(),
            (0..3).map(ripgrep).min().unwrap(),
        );
        report(&format!("search for {text}"), ours);
        println!(
            "  times ripgrep's\t{}",
            ours.as_secs_f64() / theirs.as_secs_f64()
        );
    }
}

/// A key's time covers its command, the next frame and the bytes for the terminal.
fn keys(workbench: &mut Headless) {
    let mut pauses = Vec::new();
    let mut keys = |name: &str, before: &str, keys: &[&str]| {
        workbench.press(before);
        let timed = |key: &&str| {
            let start = Instant::now();
            workbench.pause();
            pauses.push(start.elapsed());
            std::thread::sleep(GAP);
            let start = Instant::now();
            std::hint::black_box(workbench.press_at_once(key).repainted());
            start.elapsed()
        };
        let times = keys
            .iter()
            .cycle()
            .take(KEYS.next_multiple_of(keys.len()))
            .map(timed);
        report(
            &format!("{name}, 99th percentile"),
            percentile(times.collect(), 99),
        );
    };
    keys("Read: next article", "", &["j"]);
    keys("Read: θ", "", &["[", "]", "{", "}"]);
    keys(
        "Read: a verdict and its undo",
        "",
        &["n", "y", "<Enter>", "s", "u"],
    );
    keys(
        "Read: typing a search",
        "/",
        &["流", "感", "<Backspace>", "<Backspace>"],
    );
    keys(
        "Curves: θ in all languages",
        "<Esc><Tab><Home>v",
        &["[", "[", "]", "]"],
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
        "errors: a lexicon edit and its undo",
        "<Home>",
        &["a", "<Enter>", "q", "r", "s", "<Enter>", "u"],
    );
    keys(
        "lexicon: typing a name",
        "<Esc>:lexicon<Enter>a<Enter>",
        &["f", "l", "u", "<Ctrl-u>"],
    );
    report(
        "taking in results between keys, 99th percentile",
        percentile(pauses, 99),
    );
}
