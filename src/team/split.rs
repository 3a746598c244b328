//! Who is to read which article.
//!
//! Each language is shared out among its readers. Near-duplicates go together, so that one key
//! labels them all and no two people read the same story by accident.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use crate::corpus::Language;
use crate::project::tidy_name;
use crate::store::EXTENSION;
use crate::text::{fold, is_word_char};

/// An annotator and the languages that they read, written `anna=pl,en`. None stands for all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reader {
    pub name: String,
    pub languages: Vec<Language>,
}

impl FromStr for Reader {
    type Err = anyhow::Error;

    fn from_str(written: &str) -> Result<Self> {
        let (name, languages) = written.split_once(['=', ':']).unwrap_or((written, ""));
        ensure!(
            !name.contains(','),
            "{name:?} is not one name: put spaces between annotators, as in anna=pl,en bob=en"
        );
        let languages = languages.split(',').map(str::trim);
        let languages = languages
            .filter(|code| !code.is_empty())
            .map(Language::parse);
        Ok(Self {
            name: tidy_name(name)?,
            languages: languages.collect::<Result<_>>()?,
        })
    }
}

impl Reader {
    pub(super) fn reads(&self, language: Language) -> bool {
        self.languages.is_empty() || self.languages.contains(&language)
    }
}

/// A share, written `20%`, `20` or `0.2`.
pub fn parse_share(written: &str) -> Result<f64> {
    let digits = written.trim().trim_end_matches('%').trim_end();
    let number: Option<f64> = digits.replace(',', ".").parse().ok();
    let number = number.filter(|number| (0.0..=100.0).contains(number));
    let number = number.with_context(|| format!("{written:?} is no share: write 0% to 100%"))?;
    match written.contains('%') || number > 1.0 {
        true => Ok(number / 100.0),
        false if digits == "1" => bail!("a share of 1 is unclear: write 1% or 100%"),
        false => Ok(number),
    }
}

#[derive(Clone, Debug)]
pub struct Split {
    pub readers: Vec<Reader>,
    /// The share of each language's articles that several people read.
    pub overlap: f64,
    /// How many read each of those; `None` for all who read the language.
    pub raters: Option<usize>,
    pub seed: u64,
}

/// The groups of near-duplicates in each language, as positions of articles.
pub(super) type Stories = BTreeMap<Language, Vec<Vec<usize>>>;

impl Split {
    pub const USUAL_OVERLAP: &str = "10%";

    pub fn check(&self, languages: &BTreeMap<Language, usize>) -> Result<()> {
        ensure!(!self.readers.is_empty(), "name at least one annotator");
        ensure!(!languages.is_empty(), "there are no articles to assign");
        let mut names = BTreeSet::new();
        for Reader {
            name,
            languages: own,
        } in &self.readers
        {
            ensure!(
                names.insert(fold(name)),
                "{name} is named twice: give all their languages at once, as in {name}=pl,en"
            );
            if let Some(absent) = own
                .iter()
                .find(|language| !languages.contains_key(language))
            {
                let codes: Vec<&str> = languages.keys().map(Language::as_str).collect();
                let (absent, codes) = (absent.name(), codes.join(", "));
                bail!("there is nothing in {absent} for {name}: the articles are in {codes}");
            }
        }
        Ok(())
    }

    /// A file for each reader, none of which exists.
    pub fn files(&self, folder: &Path, stem: &str) -> Result<Vec<PathBuf>> {
        let mut taken = BTreeSet::new();
        let file = |reader: &Reader| {
            let name = reader.name.replace(|c| !is_word_char(c), "-");
            let file = folder.join(format!("{stem}-{name}.{EXTENSION}"));
            let shown = file.display();
            ensure!(
                taken.insert(name.to_lowercase()),
                "two annotators would share {shown}: give them other names"
            );
            ensure!(
                file.symlink_metadata().is_err(),
                "{shown} exists, and may hold labels: choose another folder"
            );
            Ok(file)
        };
        self.readers.iter().map(file).collect()
    }

    /// The articles of each reader, in file order.
    pub(super) fn deal(&self, stories: Stories) -> Vec<Vec<usize>> {
        let mut shares = vec![Vec::new(); self.readers.len()];
        let mut random = fastrand::Rng::with_seed(self.seed);
        for (language, mut stories) in stories {
            let able = (0..shares.len()).filter(|&nth| self.readers[nth].reads(language));
            // Each reader's load in this language, and who they are.
            let mut loads: Vec<(usize, usize)> = able.map(|reader| (0, reader)).collect();
            let total: usize = stories.iter().map(Vec::len).sum();
            let mut room = (total as f64 * self.overlap).round() as usize;
            random.shuffle(&mut stories);
            let raters = |story: Vec<usize>| match room.checked_sub(story.len()) {
                Some(left) => {
                    room = left;
                    (self.raters.unwrap_or(usize::MAX), story)
                }
                None => (1, story),
            };
            let mut stories: Vec<_> = stories.into_iter().map(raters).collect();
            // Large groups first, so that single articles can even the shares out.
            stories.sort_by_key(|(raters, story)| Reverse((*raters, story.len())));
            for (raters, story) in stories {
                // Or the same two would always be paired.
                random.shuffle(&mut loads);
                loads.sort_by_key(|&(load, _)| load);
                for (load, reader) in loads.iter_mut().take(raters) {
                    *load += story.len();
                    shares[*reader].extend(&story);
                }
            }
        }
        shares.iter_mut().for_each(|share| share.sort_unstable());
        shares
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlap_is_a_share_or_a_percentage() {
        for written in ["20%", "20", "0.2", "0,2", " 20 % "] {
            assert_eq!(parse_share(written).unwrap(), 0.2, "{written}");
        }
        assert_eq!(parse_share("1.0").unwrap(), 1.0);
        for written in ["1", "-5", "101", "nan", "half"] {
            assert!(parse_share(written).is_err(), "{written}");
        }
    }

    #[test]
    fn shared_articles_go_round_all_pairs_and_shares_stay_even() {
        let split = Split {
            readers: ["a", "b", "c", "d"]
                .map(|name| name.parse().unwrap())
                .into(),
            overlap: 0.5,
            raters: Some(2),
            seed: 0,
        };
        let stories = (0..200).map(|nth| vec![nth]).collect();
        let shares = split.deal([(Language::ENGLISH, stories)].into());
        for (nth, share) in shares.iter().enumerate() {
            assert_eq!(share.len(), 75);
            for other in &shares[..nth] {
                assert!(share.iter().any(|article| other.contains(article)));
            }
        }
    }
}
