//! Any number of distinct articles, made by shuffling the paragraphs of the paper's corpus.

use std::collections::BTreeMap;
use std::path::Path;

use chrono::{DateTime, Days, NaiveDate};
use epimotif::corpus::{Language, Record, Verdict};
use epimotif::formats::read::{self, ReadOptions};
use epimotif::progress::Progress;

use super::data;

const FEWEST_PARAGRAPHS: usize = 4;

pub struct Shuffled {
    originals: Vec<Record>,
    /// The paragraphs of each language's irrelevant and relevant articles, without their titles.
    paragraphs: BTreeMap<(Language, bool), Vec<String>>,
}

fn kind(record: &Record) -> (Language, bool) {
    (
        record.document.language,
        record
            .labels
            .iter()
            .any(|label| label.verdict == Verdict::Relevant),
    )
}

impl Shuffled {
    pub fn new() -> Self {
        let (mut originals, mut paragraphs) = (Vec::new(), BTreeMap::<_, Vec<String>>::new());
        let mut keep = |record: Record| {
            let body = record.document.text.lines().skip(1).map(str::to_owned);
            paragraphs.entry(kind(&record)).or_default().extend(body);
            originals.push(record);
            Ok(())
        };
        let corpus = data("daniel/daniel.json");
        read::read(
            Path::new(&corpus),
            &ReadOptions::default(),
            &Progress::default(),
            &mut keep,
        )
        .unwrap();
        Self {
            originals,
            paragraphs,
        }
    }

    /// It has the title, source and label of an original, and as many paragraphs from others of the
    /// same language and verdict. One article in `labelled_every` keeps its label, and a fifth of
    /// those labels are random draws.
    pub fn article(&self, number: usize, labelled_every: usize) -> Record {
        let mut random = fastrand::Rng::with_seed(number as u64);
        let mut record = random.choice(&self.originals).unwrap().clone();
        let (pool, document) = (&self.paragraphs[&kind(&record)], &mut record.document);
        let length = document.text.lines().skip(1).count().max(FEWEST_PARAGRAPHS);
        let body = (0..length).map(|_| random.choice(pool).unwrap().as_str());
        document.text = Vec::from_iter([document.title()].into_iter().chain(body)).join("\n");
        document.id = number.to_string();
        document.date =
            NaiveDate::from_ymd_opt(2020, 1, 1).map(|start| start + Days::new(random.u64(..1500)));
        record
            .labels
            .retain(|_| number.is_multiple_of(labelled_every));
        for label in &mut record.labels {
            label.annotator = "bench".into();
            label.at = DateTime::from_timestamp(1_700_000_000 + number as i64, 0);
            label.drawn_at_random = number / labelled_every % 5 == 4;
        }
        record
    }
}
