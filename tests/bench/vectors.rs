//! Training word vectors against gensim, on the same words with the same settings.
//!
//! `.ci/install-parser --gensim && cargo bench --bench vectors`
//!
//! gensim is handed the text already split and stemmed, and the better of its two ways of reading
//! it counts. Our time includes the splitting and stemming.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use epimotif::formats::read::{self, ReadOptions};
use epimotif::progress::Progress;
use epimotif::vectors::{TrainOptions, TrainingText, WordVectors};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const LIMIT: f64 = 1.5;
const EPOCHS: u16 = 5;

const GENSIM: &str = "
import sys, time
from gensim.models import Word2Vec
path, workers, epochs = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
lines = [line.split() for line in open(path)]
def timed(**text):
    wall, cpu = time.perf_counter(), time.process_time()
    Word2Vec(**text, sg=0, vector_size=300, window=5, min_count=10, negative=5, sample=1e-3,
             epochs=epochs, workers=workers)
    return time.perf_counter() - wall, time.process_time() - cpu
print(*map(min, zip(timed(sentences=lines), timed(corpus_file=path))))
";

/// Seconds that this process has spent on any core, where Linux's count of hundredths is there.
fn cpu_seconds() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").unwrap_or_default();
    let fields = stat
        .rsplit(')')
        .next()
        .unwrap_or_default()
        .split_whitespace();
    fields
        .skip(11)
        .take(2)
        .flat_map(str::parse::<f64>)
        .sum::<f64>()
        / 100.0
}

fn main() -> anyhow::Result<()> {
    let (progress, mut documents) = (Progress::default(), Vec::new());
    let reports = format!("{ROOT}/../shared/data/who/outbreak-news.jsonl");
    read::read(
        Path::new(&reports),
        &ReadOptions::default(),
        &progress,
        &mut |record| {
            documents.push(record.document);
            Ok(())
        },
    )?;
    let threads = std::thread::available_parallelism()?.get();
    let options = TrainOptions {
        epochs: Some(EPOCHS),
        ..TrainOptions::default()
    };
    let words = tempfile::NamedTempFile::new()?;
    let (mut ours, mut theirs) = ([f64::MAX; 2], [f64::MAX; 2]);
    for _ in 0..3 {
        let (started, cpu) = (Instant::now(), cpu_seconds());
        let mut text = TrainingText::default();
        documents
            .iter()
            .for_each(|one| text.add(&one.text, one.language));
        WordVectors::train(&text, &options, &progress)?;
        ours = [
            ours[0].min(started.elapsed().as_secs_f64()),
            ours[1].min(cpu_seconds() - cpu),
        ];

        let mut lines = String::new();
        for run in text.runs() {
            run.iter().try_for_each(|word| write!(lines, "w{word} "))?;
            lines.push('\n');
        }
        std::fs::write(words.path(), lines)?;
        let ran = Command::new(format!("{ROOT}/target/tools/gensim/bin/python"))
            .args(["-c", GENSIM])
            .arg(words.path())
            .args([threads.to_string(), EPOCHS.to_string()])
            .output()
            .map_err(|cause| anyhow::anyhow!("run .ci/install-parser --gensim first: {cause}"))?;
        anyhow::ensure!(
            ran.status.success(),
            "{}",
            String::from_utf8_lossy(&ran.stderr)
        );
        for (best, seconds) in theirs
            .iter_mut()
            .zip(String::from_utf8(ran.stdout)?.split_whitespace())
        {
            *best = best.min(seconds.parse()?);
        }
    }
    println!("{EPOCHS} passes on {threads} threads, best of 3");
    for (clock, (ours, theirs)) in ["wall", "CPU"]
        .into_iter()
        .zip(ours.into_iter().zip(theirs))
    {
        println!(
            "{clock:4}  epimotif {ours:.1} s  gensim {theirs:.1} s  ratio {:.2}",
            ours / theirs
        );
    }
    anyhow::ensure!(
        ours[0] <= LIMIT * theirs[0],
        "training takes over {LIMIT} times as long as gensim's"
    );
    Ok(())
}
