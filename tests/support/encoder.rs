//! Holds an encoder against the vectors that sentence-transformers gives.

use std::path::Path;

use epimotif::progress::Progress;
use epimotif::vectors::encoder::Encoder;

pub const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

#[derive(serde::Deserialize)]
struct Reference {
    text: String,
    vector: Vec<f64>,
}

/// The lowest cosine between the vectors of the model in `folder` and those in `reference`.
pub fn least_agreement(folder: &Path, reference: &str) -> f64 {
    let file = std::fs::read(format!("{FIXTURES}/encoder/{reference}")).unwrap();
    let references: Vec<Reference> = serde_json::from_slice(&file).unwrap();
    let texts: Vec<&str> = references.iter().map(|one| &*one.text).collect();
    let ours = Encoder::open(folder)
        .unwrap()
        .encode(&texts, &Progress::default())
        .unwrap();
    assert_eq!(ours.len(), 10);
    let cosine = |(ours, theirs): (&Vec<f32>, &Reference)| {
        let dot: f64 = ours
            .iter()
            .zip(&theirs.vector)
            .map(|(a, b)| f64::from(*a) * b)
            .sum();
        dot / theirs.vector.iter().map(|x| x * x).sum::<f64>().sqrt()
    };
    ours.iter()
        .zip(&references)
        .map(cosine)
        .min_by(|a, b| a.is_finite().cmp(&b.is_finite()).then(a.total_cmp(b)))
        .unwrap()
}

/// The folder of the real encoder, which is downloaded once into the build folder.
pub static MODEL: std::sync::LazyLock<&str> = std::sync::LazyLock::new(|| {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/encoder");
    let download = ["guidance", "download", "--model", folder];
    super::Folder::new().run(&download).ok();
    folder
});
