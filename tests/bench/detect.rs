//! `detect` against a bare keyword scan of the same file: `cargo bench --bench detect`.
//!
//! Needs `../shared/data`, ripgrep and a Unix. Times are CPU times, compared within one run.

#![cfg_attr(not(unix), allow(unused))]

#[path = "../support/mod.rs"]
mod support;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use epimotif::corpus::Record;
use epimotif::formats::read;
use support::{Folder, data};

const ARTICLES: usize = 100_000;
const MOST_TIMES_THE_BASELINE: f64 = 5.0;
const MOST_MEGABYTES: f64 = 200.0;

struct Cost {
    cpu: f64,
    wall: f64,
    megabytes: f64,
}

/// Runs `command` to its end, with `feed` writing to its standard input.
#[cfg(unix)]
fn cost(mut command: Command, feed: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Cost> {
    let started = Instant::now();
    let child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn();
    let mut child = child.with_context(|| format!("cannot run {command:?}"))?;
    feed(&mut BufWriter::new(child.stdin.take().context("no pipe")?))?;
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, and the child is ours and not yet waited for.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        let waited = libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
        ensure!(waited > 0 && status == 0, "{command:?} failed");
        usage
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let unit = if cfg!(target_os = "macos") {
        1.0
    } else {
        1024.0
    };
    Ok(Cost {
        cpu: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        wall: started.elapsed().as_secs_f64(),
        megabytes: usage.ru_maxrss as f64 * unit / 1e6,
    })
}

#[cfg(not(unix))]
fn cost(_: Command, _: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Cost> {
    anyhow::bail!("this benchmark needs a Unix, which tells what a process has cost")
}

fn best_of_three(command: impl Fn() -> Command) -> Result<Cost> {
    let costs: Result<Vec<Cost>> = (0..3).map(|_| cost(command(), |_| Ok(()))).collect();
    let best = costs?.into_iter().min_by(|a, b| a.cpu.total_cmp(&b.cpu));
    best.context("no run")
}

/// The paper's articles as JSON objects, each without its opening brace.
fn corpus_lines() -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let mut keep = |Record { document, .. }| {
        let (language, url, text) = (document.language, document.url, document.text);
        let line = serde_json::json!({ "language": language, "url": url, "text": text });
        lines.push(line.to_string()[1..].to_owned());
        Ok(())
    };
    let (options, progress) = Default::default();
    read::read(
        Path::new(&data("daniel/daniel.json")),
        &options,
        &progress,
        &mut keep,
    )?;
    Ok(lines)
}

fn write_articles(lines: &[String], count: usize, out: &mut dyn Write) -> Result<()> {
    for (id, line) in lines.iter().cycle().take(count).enumerate() {
        writeln!(out, "{{\"id\":\"{id}\",{line}")?;
    }
    Ok(out.flush()?)
}

fn main() -> Result<()> {
    let folder = Folder::new();
    let lines = corpus_lines()?;
    let file = folder.path("news.jsonl");
    write_articles(&lines, ARTICLES, &mut BufWriter::new(File::create(&file)?))?;
    println!(
        "{ARTICLES} articles, {} MB",
        file.metadata()?.len() / 1_000_000
    );
    let mut names = String::new();
    for list in fs::read_dir(data("daniel/lexicons-2013"))? {
        names += &(fs::read_to_string(list?.path())?.trim().to_owned() + "\n");
    }
    folder.write("names.txt", names);

    let baseline = best_of_three(|| {
        let mut rg = Command::new("rg");
        rg.args(["-c", "-F", "-i", "-f"])
            .arg(folder.path("names.txt"))
            .arg(&file);
        rg
    })?;
    let show = |what: &str, cost: &Cost| {
        let Cost {
            cpu,
            wall,
            megabytes,
        } = cost;
        let times = cpu / baseline.cpu;
        println!("{what:34} {cpu:6.2} s CPU {times:6.1}× {wall:6.2} s wall {megabytes:4.0} MB");
    };
    show("rg -c -F -i -f NAMES", &baseline);
    let detect = |args: &[&str]| folder.command(&[&["detect", "--format", "jsonl"], args].concat());
    let default = best_of_three(|| detect(&["news.jsonl"]))?;
    show("detect", &default);
    for method in ["rules", "paper"] {
        let cost = best_of_three(|| detect(&["news.jsonl", "--method", method]))?;
        show(&format!("detect --method {method}"), &cost);
    }
    let streamed = cost(detect(&["-"]), |out| {
        write_articles(&lines, 10 * ARTICLES, out)
    })?;
    show("detect -, ten times the articles", &streamed);

    ensure!(
        default.megabytes.max(streamed.megabytes) < MOST_MEGABYTES,
        "detect is too large"
    );
    ensure!(
        streamed.megabytes < 1.5 * default.megabytes,
        "memory grows with the input"
    );
    growth(&folder)?;
    ensure!(
        default.cpu <= MOST_TIMES_THE_BASELINE * baseline.cpu,
        "detect is too slow"
    );
    Ok(())
}

/// Four times the text may take four times as long, where quadratic work would take sixteen.
fn growth(folder: &Folder) -> Result<()> {
    for (unit, language) in [
        ("a", "en"),
        ("flu cases Kenya ", "en"),
        ("流感", "zh"),
        ("ال", "ar"),
    ] {
        for method in ["learned", "paper"] {
            let cpu = |bytes: usize| {
                folder.write("one.txt", unit.repeat(bytes / unit.len()));
                let args = [
                    "detect",
                    "one.txt",
                    "--language",
                    language,
                    "--method",
                    method,
                ];
                best_of_three(|| folder.command(&args)).map(|cost| cost.cpu)
            };
            let (quarter, whole) = (cpu(1_250_000)?, cpu(5_000_000)?);
            let times = whole / quarter;
            println!("5 MB of {unit:?}, {method}: {whole:.2} s CPU, {times:.1}× a quarter of it");
            ensure!(times < 8.0, "time grows faster than the article");
        }
    }
    Ok(())
}
