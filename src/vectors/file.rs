//! Word vectors on disk: the text formats of word2vec, fastText and GloVe.
//!
//! All three hold a word and its numbers on each line; the first two open with a line that gives
//! the table's size. None has room for word counts, so those go in `FILE.vocab`, in the shape that
//! word2vec's `-save-vocab` and GloVe's `vocab_count` write.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};

use super::WordVectors;
use crate::output::{write_binary_file, write_file};
use crate::progress::Progress;

const EXPECTED: &str = "each line should hold a word and its numbers, as in the text formats \
    of word2vec, GloVe and fastText (.vec); their binary formats are not read";

impl WordVectors {
    /// Reads a file of vectors, gzipped if its name ends in `.gz`.
    pub fn load(path: &Path, progress: &Progress) -> Result<Self> {
        let cannot = || format!("cannot read word vectors from {}", path.display());
        progress.set_task("Reading word vectors");
        let file = File::open(path).with_context(cannot)?;
        let mut vectors = if is_gzip(path) {
            Self::read(BufReader::new(MultiGzDecoder::new(file)), progress)
        } else {
            Self::read(BufReader::new(file), progress)
        }
        .with_context(cannot)?;
        if let Ok(counts) = fs::read_to_string(counts_path(path)) {
            vectors.set_counts(counts.lines().filter_map(|line| {
                let (word, count) = line.trim_end().rsplit_once([' ', '\t'])?;
                Some((word, count.parse().ok()?))
            }));
        }
        Ok(vectors)
    }

    pub fn read(input: impl BufRead, progress: &Progress) -> Result<Self> {
        let (mut words, mut values) = (Vec::new(), Vec::new());
        let (mut promised, mut dimensions) = (None, 0);
        for (line, number) in input.split(b'\n').zip(1..) {
            progress.check()?;
            let line = line?;
            // word2vec cuts long words at a byte count, so published files hold broken characters.
            let line = String::from_utf8_lossy(&line);
            let line = line.trim_start_matches('\u{feff}');
            let fields: Vec<&str> = line.split_ascii_whitespace().collect();
            if fields.is_empty() {
                continue;
            }
            if dimensions == 0 {
                if let [count, size] = fields[..]
                    && let (Ok(count), Ok(size @ 1..)) = (count.parse::<usize>(), size.parse())
                {
                    (promised, dimensions) = (Some(count), size);
                    progress.set_total(count as u64);
                    continue;
                }
                dimensions = fields.len() - 1;
                ensure!(dimensions > 0, "line {number} has no numbers: {EXPECTED}");
            }
            let word = read_row(&fields, dimensions, &mut values);
            words.push(word.with_context(|| format!("line {number}"))?);
            progress.advance(1);
        }
        ensure!(!words.is_empty(), "there are no vectors in it: {EXPECTED}");
        if let Some(promised) = promised.filter(|&promised| promised > words.len()) {
            bail!(
                "its first line promises {promised} words but it holds {}; \
                 if it was shortened on purpose, delete that line",
                words.len()
            );
        }
        Ok(Self::new(words, dimensions, values))
    }

    /// Fails before the training, not after it, if the vectors could not be saved at `path`. A
    /// file that is there already is replaced only if the user named it or it was trained here.
    pub fn check_target(path: &Path, is_named: bool) -> Result<()> {
        let name = path.display();
        ensure!(
            is_named || !path.exists() || counts_path(path).exists(),
            "{name} exists and was not trained here: name it or another file with --output"
        );
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        let probe = tempfile::tempfile_in(folder.unwrap_or(Path::new(".")));
        probe
            .map(drop)
            .with_context(|| format!("cannot write {name}; name another file with --output"))
    }

    /// Writes word2vec's text format, and the word counts beside it, but never over `inputs`.
    pub fn save(&self, path: &Path, inputs: &[&Path]) -> Result<()> {
        write_binary_file(path, inputs, |out| {
            if !is_gzip(path) {
                return Ok(self.write(out)?);
            }
            let mut zipped = BufWriter::new(GzEncoder::new(out, Compression::fast()));
            self.write(&mut zipped)?;
            zipped.flush()?;
            Ok(zipped.get_mut().try_finish()?)
        })?;
        write_file(&counts_path(path), inputs, |out| {
            let mut counts = self
                .iter()
                .filter_map(|(word, _)| Some((word, self.count(word)?)));
            Ok(counts.try_for_each(|(word, count)| writeln!(out, "{word} {count}"))?)
        })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{} {}", self.len(), self.dimensions())?;
        for (word, vector) in self.iter() {
            out.write_all(word.as_bytes())?;
            vector
                .iter()
                .try_for_each(|value| write!(out, " {value:.5}"))?;
            writeln!(out)?;
        }
        Ok(())
    }
}

/// Appends a line's numbers to `values` and gives its word, which in GloVe's files may hold spaces.
fn read_row(fields: &[&str], dimensions: usize, values: &mut Vec<f32>) -> Result<String> {
    let number = |field: &str| field.parse::<f32>().ok().filter(|value| value.is_finite());
    let (word, numbers) = fields.split_at(fields.len().saturating_sub(dimensions).max(1));
    let surplus = word[1..].iter().all(|field| number(field).is_some()) && word.len() > 1;
    if numbers.len() < dimensions || surplus {
        bail!(
            "{} numbers where {dimensions} were expected: {EXPECTED}",
            fields.len() - 1
        );
    }
    for (field, place) in numbers.iter().zip(word.len() + 1..) {
        let value = number(field);
        values.push(value.with_context(|| format!("field {place} is not a number: {EXPECTED}"))?);
    }
    Ok(word.join(" "))
}

fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "gz")
}

fn counts_path(vectors: &Path) -> PathBuf {
    vectors.with_added_extension("vocab")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<WordVectors> {
        WordVectors::read(text.as_bytes(), &Progress::default())
    }

    #[test]
    fn the_three_text_formats_give_the_same_table() {
        let glove = "source 1 0\norigin 0.9 0.1\nÉpidémie 0 1\n";
        let word2vec = "3 2\nsource 1 0 \norigin 0.9 0.1 \nÉpidémie 0 1 \n";
        let windows = "\u{feff}3 2\r\nsource\t1\t0\r\n\r\norigin\t9e-1\t0.1\r\nÉpidémie\t0\t1\r\n";
        for text in [glove, word2vec, windows] {
            let vectors = read(text).unwrap();
            assert_eq!((vectors.len(), vectors.dimensions()), (3, 2));
            assert_eq!(vectors.get("epidemie"), Some(&[0.0, 1.0][..]));
            assert_eq!(vectors.nearest("Source", 1).unwrap()[0].word, "origin");
            assert_eq!(vectors.frequency("source"), None);
        }
    }

    #[test]
    fn a_word_may_hold_spaces() {
        assert!(read("a 1 0\n. . . 0 1\n").unwrap().get(". . .").is_some());
    }

    #[test]
    fn a_bad_file_is_refused_with_its_line() {
        for (text, cause) in [
            ("a 1 0\nb 1\n", "line 2: 1 numbers where 2"),
            ("a 1 0\nb 1 2 3\n", "line 2: 3 numbers where 2"),
            ("a 1 0\nb 1 NaN\n", "line 2: field 3"),
            ("5 2\na 1 0\n", "promises 5 words"),
            ("1 99999999999\na 1 0\n", "line 2"),
            ("", "no vectors"),
        ] {
            let message = format!("{:#}", read(text).unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }

    #[test]
    fn saved_vectors_load_with_their_frequencies() {
        let mut vectors = read("a 1 0\nb 0 1\n").unwrap();
        vectors.set_counts([("a", 3), ("b", 1)].into_iter());
        let folder = tempfile::tempdir().unwrap();
        for name in ["words.vec", "words.vec.gz"] {
            let path = folder.path().join(name);
            vectors.save(&path, &[]).unwrap();
            let loaded = WordVectors::load(&path, &Progress::default()).unwrap();
            assert_eq!(
                (loaded.get("b"), loaded.frequency("a")),
                (vectors.get("b"), Some(0.75))
            );
        }
    }
}
