//! Properties of the parsers that we wrote: what is well formed reads back exactly, and the same
//! input with random damage gives a result or an error, never a crash.
//!
//! Each runs on a few fixed seeds. With `FUZZ_SECONDS` in the environment it runs on random seeds
//! for that long, and a failure names its seed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use chrono::{Days, NaiveDate};
use epimotif::corpus::{Language, Record};
use epimotif::formats::read::{self, ReadOptions, parse_day};
use epimotif::patterns::{Grammar, Parses, PatternSet, Sentence};
use epimotif::progress::Progress;
use epimotif::text::Stemmer;
use epimotif::vectors::WordVectors;
use fastrand::Rng;

use super::field;
use crate::support::Folder;

const SEEDS: u64 = 60;
const WORDS: [&str; 10] = [
    "cholera",
    "Kenya",
    "épidémie",
    "холера",
    "โรค",
    "حمى",
    "40",
    "wells",
    "İzmir",
    "rose",
];

fn for_seeds(property: impl Fn(&mut Rng)) {
    let seconds = std::env::var("FUZZ_SECONDS")
        .ok()
        .map(|it| it.parse::<u64>().unwrap());
    let (start, first) = (
        Instant::now(),
        seconds.map_or(0, |_| fastrand::u64(..1 << 60)),
    );
    let goes_on =
        |&tried: &u64| seconds.map_or(tried < SEEDS, |most| start.elapsed().as_secs() < most);
    let tried = (0..).take_while(goes_on).inspect(|nth| {
        let run = AssertUnwindSafe(|| property(&mut Rng::with_seed(first + nth)));
        assert!(
            catch_unwind(run).is_ok(),
            "it fails on seed {}",
            first + nth
        );
    });
    println!("{} seeds", tried.count());
}

fn pick<T: Copy>(random: &mut Rng, all: &[T]) -> T {
    all[random.usize(..all.len())]
}

fn words(random: &mut Rng, among: &[&str]) -> String {
    Vec::from_iter((0..random.usize(1..8)).map(|_| pick(random, among))).join(" ")
}

/// Cuts, repeats and overwrites parts, and puts in what parsers are apt to stumble on.
fn damaged(random: &mut Rng, whole: &str) -> Vec<u8> {
    const PIECES: &str = "\"|\"\"|\\|\n|\r|\n\n|\t|,|;|.|:|-|_|#|(|)|[|]|{|=|<|>|&| |0|1|-1|1-2|é|İ|ß|٣|😀|\u{feff}|\u{301}|\0|\
        4294967295|18446744073709551615|99999999999999999999|1e99|NaN|9999|0000";
    let pieces: Vec<_> = PIECES.split('|').collect();
    let mut bytes = whole.as_bytes().to_vec();
    for _ in 0..random.usize(1..6) {
        let start = random.usize(..=bytes.len());
        let most = pick(random, &[0, 1, 4, 40, 400]);
        let part = start..bytes.len().min(start + random.usize(..=most));
        let new = match random.u8(..10) {
            0 => vec![random.u8(..)],
            1 | 2 => Vec::new(),
            3 => bytes[part.clone()].repeat(random.usize(2..20)),
            4 => bytes[random.usize(..=start)..start].to_vec(),
            _ => pick(random, &pieces).into(),
        };
        bytes.splice(part, new);
    }
    bytes
}

fn damaged_text(random: &mut Rng, whole: &str) -> String {
    String::from_utf8_lossy(&damaged(random, whole)).into_owned()
}

fn records(folder: &Folder, name: &str, content: impl AsRef<[u8]>) -> anyhow::Result<Vec<Record>> {
    let options = ReadOptions {
        language: Some(Language::ENGLISH),
        ..ReadOptions::default()
    };
    let mut records = Vec::new();
    let mut keep = |record| {
        records.push(record);
        Ok(())
    };
    read::read(
        &folder.write(name, content).path(name),
        &options,
        &Progress::default(),
        &mut keep,
    )?;
    Ok(records)
}

/// The file gives these texts. Damaged, it gives articles that have text, or an error that names it.
fn check_file(random: &mut Rng, folder: &Folder, name: &str, content: &str, texts: &[String]) {
    let read =
        records(folder, name, content).unwrap_or_else(|error| panic!("{error:#}\n{content}"));
    assert_eq!(
        Vec::from_iter(read.into_iter().map(|it| it.document.text)),
        texts,
        "{content}"
    );
    for _ in 0..4 {
        match records(folder, name, damaged(random, content)) {
            Ok(read) => assert!(read.iter().all(|it| !it.document.text.trim().is_empty())),
            Err(error) => assert!(format!("{error:#}").contains(name), "{error:#}"),
        }
    }
}

#[test]
fn dates() {
    const SPELLINGS: [&str; 9] = [
        "%F",
        "%FT23:59:00-08:00",
        "%-d.%-m.%Y",
        "%Y%m%d",
        "%B %-d, %Y",
        "%a, %d %b %Y 10:00:00 +0100",
        "%Y年%-m月%-d日",
        "%A %-d %B %Y, Mayotte",
        "%d-%b-%Y 2 pm",
    ];
    for_seeds(|random| {
        let day = NaiveDate::from_ymd_opt(1950, 1, 1).unwrap() + Days::new(random.u64(..36_500));
        let written = day.format(pick(random, &SPELLINGS)).to_string();
        let written = if random.bool() {
            written.to_uppercase()
        } else {
            written
        };
        assert_eq!(parse_day(&written).ok(), Some(day), "{written}");
        let other = pick(
            random,
            &[
                &*written,
                "۱۵ اسفند ۱۴۰۲",
                "24 شعبان 1445",
                "5 มี.ค. 2567",
                "1402/12/15",
                "45356.5",
            ],
        );
        if let Ok(day) = parse_day(&damaged_text(random, other)) {
            assert_eq!(parse_day(&day.to_string()).ok(), Some(day));
        }
    });
}

#[test]
fn csv() {
    let folder = Folder::new();
    let awkward = [
        &WORDS[..],
        &["a,b", "a;b", "\"so\"", "a|b", "one\ntwo", "5\""],
    ]
    .concat();
    for_seeds(|random| {
        let texts: Vec<_> = (0..random.usize(1..6))
            .map(|_| words(random, &awkward))
            .collect();
        let mut table = csv::WriterBuilder::new()
            .delimiter(pick(random, b",;\t|"))
            .terminator(pick(
                random,
                &[csv::Terminator::CRLF, csv::Terminator::Any(b'\n')],
            ))
            .quote_style(pick(
                random,
                &[csv::QuoteStyle::Always, csv::QuoteStyle::Necessary],
            ))
            .from_writer(Vec::new());
        table.write_record(["id", "text", "date", "label"]).unwrap();
        for (nth, text) in texts.iter().enumerate() {
            table
                .write_record([&nth.to_string(), text, "2024-03-05", "yes"])
                .unwrap();
        }
        let table = String::from_utf8(table.into_inner().unwrap()).unwrap();
        check_file(random, &folder, "a.csv", &table, &texts);
    });
}

#[test]
fn conll() {
    let folder = Folder::new();
    for_seeds(|random| {
        let spaced = ["cholera", "Kenya", "épidémie", "холера", "O", "40"];
        let sentences: Vec<_> = (0..random.usize(1..6))
            .map(|nth| format!("{} {nth}", words(random, &spaced)))
            .collect();
        let (between, mut file) = (pick(random, &[" ", "\t", " -X- _ "]), String::new());
        for sentence in &sentences {
            for token in sentence.split(' ') {
                let tag = pick(
                    random,
                    &["O", "B-DISEASE", "I-DISEASE", "B-LOC", "I-LOC", "S-PER"],
                );
                file += &format!("{token}{between}{tag}\n");
            }
            file.push('\n');
        }
        let whole = format!("-DOCSTART- -X- O\n\n{file}");
        check_file(random, &folder, "a.conll", &whole, &[sentences.join("\n")]);
        check_file(random, &folder, "a.conll", &file, &sentences);
    });
}

#[test]
fn conllu() {
    let (folder, stemmer) = (Folder::new(), Stemmer::of("en"));
    let is_parsed = |file: &[u8], text: &str| {
        let grammar =
            Grammar::default().with_file(&folder.write("a.conllu", file).path("a.conllu"));
        let mut sentences = [Sentence::new(text, &stemmer)];
        grammar.is_ok_and(|it| {
            it.parse(
                Language::ENGLISH,
                &mut sentences,
                None,
                &Progress::default(),
            )
            .unwrap();
            sentences[0].is_parsed()
        })
    };
    for_seeds(|random| {
        let text = words(random, &WORDS);
        let (count, mut file) = (text.split(' ').count(), format!("# text = {text}\n"));
        for (word, id) in text.split(' ').zip(1..) {
            let (head, relation) = (
                random.usize(..=count),
                pick(random, &["conj", "pobj", "nsubj"]),
            );
            file += &format!("{id}\t{word}\t{word}\tNOUN\t_\t_\t{head}\t{relation}\t_\t_\n");
        }
        assert!(is_parsed(file.as_bytes(), &text), "{file}");
        let damaged = damaged(random, &file.repeat(2));
        assert!(!is_parsed(&damaged, &text) || Parses::read(&damaged[..]).is_ok());
    });
}

#[test]
fn patterns() {
    let starter = include_str!("../../../assets/patterns/en.toml").lines();
    let entries: Vec<_> = starter.filter(|line| line.starts_with("    { ")).collect();
    let reads_back =
        |set: PatternSet| assert_eq!(PatternSet::from_toml(&set.to_toml()).unwrap(), set);
    let file = |entries: &str| {
        format!("language = \"en\"\n[class.descriptive-epidemiology]\npatterns = [\n{entries}\n]\n")
    };
    for_seeds(|random| {
        let entry = pick(random, &entries);
        reads_back(PatternSet::from_toml(&file(entry)).unwrap());
        // The damage that TOML lets through is inside its strings.
        let terms = entry.split('"').nth(1).unwrap();
        let inside = entry.replace(
            &format!("\"{terms}\""),
            &toml::Value::from(damaged_text(random, terms)).to_string(),
        );
        for text in [file(&inside), damaged_text(random, &file(entry))] {
            PatternSet::from_toml(&text)
                .into_iter()
                .for_each(reads_back);
        }
    });
}

#[test]
fn vectors() {
    let read = |bytes: &[u8]| WordVectors::read(bytes, &Progress::default());
    for_seeds(|random| {
        let (count, dimensions) = (random.usize(1..WORDS.len()), random.usize(2..6));
        let mut file = if random.bool() {
            format!("{count} {dimensions}\n")
        } else {
            String::new()
        };
        for word in &WORDS[..count] {
            let values = (0..dimensions).map(|_| format!(" {}", random.f32() * 2.0 - 1.0));
            file += &format!("{word}{}\n", String::from_iter(values));
        }
        let vectors = read(file.as_bytes()).unwrap();
        assert_eq!((vectors.len(), vectors.dimensions()), (count, dimensions));
        if let Ok(vectors) = read(&damaged(random, &file)) {
            for (word, values) in vectors.iter() {
                assert!(
                    values.len() == vectors.dimensions() && values.iter().all(|it| it.is_finite())
                );
                assert!(
                    vectors
                        .nearest(word, 3)
                        .is_none_or(|nearest| nearest.len() <= 3)
                );
            }
        }
    });
}

#[test]
fn press_exports() {
    let folder = Folder::new();
    let pages = ["europresse.html", "factiva.html"]
        .map(|name| std::fs::read_to_string(field(name)).unwrap());
    for_seeds(|random| {
        let (count, layout) = (random.usize(2..5), random.u8(..3));
        let (mut file, mut texts) = (String::new(), Vec::new());
        for nth in 1..=count {
            let [title, body] = [(); 2].map(|()| format!("News of {}.", words(random, &WORDS)));
            file += &match layout {
                0 => format!(
                    "{nth} of {count} DOCUMENTS\n\nHerald\n\nMarch 5, 2024\n\n{title}\n\nLENGTH: 9 words\n\nThe {body}\n\nLOAD-DATE: March 6, 2024\n\n"
                ),
                1 => format!(
                    "{title}\nHerald\nMarch 5, 2024\nLength: 9 words\nBody\nThe {body}\nLoad-Date: March 6, 2024\nEnd of Document\n"
                ),
                _ => format!(
                    "{title}\n9 words\n5 March 2024\nHerald\nHRLD\nEnglish\n(c) Herald\n\nThe {body}\n\nDocument HRLD000020240305ek350000{nth}\n\n"
                ),
            };
            texts.push(format!("{title}\nThe {body}"));
        }
        check_file(random, &folder, "a.txt", &file, &texts);
        let page = &pages[random.usize(..2)];
        if let Err(error) = records(&folder, "a.html", damaged(random, page)) {
            assert!(format!("{error:#}").contains("a.html"), "{error:#}");
        }
    });
}
