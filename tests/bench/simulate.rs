//! How `simulate` grows from 10,000 to 100,000 articles: `cargo bench --bench simulate`.

#[path = "../support/mod.rs"]
mod support;

use std::time::Instant;

use epimotif::learn::{SimulationOptions, simulate};
use epimotif::progress::Progress;
use epimotif::store::Workspace;
use support::Shorthands;
use support::shuffled::Shuffled;

const SIZES: [usize; 2] = [10_000, 100_000];

fn main() {
    let corpus = Shuffled::new();
    let [small, large] = SIZES.map(|size| {
        let workspace = Workspace::in_memory().unwrap();
        workspace
            .import((0..size).map(|number| corpus.article(number, 1)))
            .unwrap();
        let start = Instant::now();
        let mut project = support::project_of(workspace, "bench");
        project.score_all().unwrap();
        let options = SimulationOptions {
            replays: 1,
            seed: 1,
            unseen_languages: false,
        };
        simulate(&project, &options, &Progress::default()).unwrap();
        let seconds = start.elapsed().as_secs_f64();
        println!("{size} articles: {seconds:.1} s");
        seconds
    });
    let [least, most] = SIZES.map(|size| size as f64 * (size as f64).ln());
    println!(
        "The time grew {:.1} times, and n log n {:.1} times.",
        large / small,
        most / least
    );
    assert!(large / small <= most / least);
}
