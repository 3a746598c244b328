//! Where a language's articles have the words of its lexicon, or a word that is being typed.

use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cases::theta_of;
use crate::corpus::{Document, Language};
use crate::lexicon::{Disease, Lexicon, Lexicons, Probe, Role, Word, name_key};
use crate::progress::Progress;
use crate::project::{ArticleIx, Snapshot, Unblinded};
use crate::text::{Folded, fold, is_unspaced, is_word_char};

/// The articles that have each word, in file order.
pub type Hits = FxHashMap<Word, Vec<ArticleIx>>;

/// What the labels say of the articles that have a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HitCounts {
    pub articles: usize,
    pub relevant: usize,
    pub irrelevant: usize,
}

/// It holds the uses of one word in a language's articles.
#[derive(Clone, Default)]
pub struct Concordance {
    pub articles: Vec<ArticleIx>,
    /// The first mention in each of the first articles.
    pub lines: Vec<Sighting>,
    /// The words that match, in lower case, each with how often.
    pub forms: FxHashMap<String, usize>,
    /// The words that hold it after a prefix, and so do not match.
    pub prefixed: FxHashMap<String, usize>,
    /// The share of the language's articles that have it, if it is a name that behaves like an
    /// everyday word.
    pub everyday: Option<f64>,
}

#[derive(Clone)]
pub struct Sighting {
    pub article: ArticleIx,
    pub before: String,
    pub form: String,
    pub after: String,
}

/// With `flagged_for`, an article's label counts only if it is flagged for that disease or its
/// kin: those are a name's true and false hits.
pub fn count_hits(
    snapshot: &Snapshot,
    articles: &[ArticleIx],
    flagged_for: Option<Disease>,
) -> HitCounts {
    let mut counts = HitCounts {
        articles: articles.len(),
        ..HitCounts::default()
    };
    for &ix in articles {
        let is_behind = |disease: Disease| {
            let detected = snapshot.score(ix).and_then(|score| score.disease);
            detected.is_some_and(|kin| kin.is_kin(disease)) && snapshot.is_flagged(ix)
        };
        match snapshot.relevance(ix) {
            Some(true) if flagged_for.is_none_or(is_behind) => counts.relevant += 1,
            Some(false) if flagged_for.is_none_or(is_behind) => counts.irrelevant += 1,
            _ => {}
        }
    }
    counts
}

/// The hits of every name in the lexicon.
pub fn name_hits(snapshot: &Snapshot, language: Language, progress: &Progress) -> Result<Hits> {
    let lexicon = snapshot.lexicons().get(language);
    let words: Vec<Word> = (lexicon.names().iter())
        .map(|name| Word::new(Role::Name, &name.text))
        .collect();
    let mut hits = gather(
        snapshot,
        language,
        words.clone(),
        progress,
        |ix, document| names_in(snapshot, ix, document, &lexicon),
    )?;
    if snapshot.method().is_literal() {
        return Ok(hits);
    }
    // A name loses every mention to one that matches all of it too, as an Arabic name does
    // to the same without its article. It is counted for itself.
    let is_shadowed = |word: &Word| match &lexicon.find_names(&Folded::new(&word.text))[..] {
        [twin] if words[twin.index] != *word => {
            (twin.form.len(), twin.kept) == (word.text.len(), twin.of) && hits[word].is_empty()
        }
        _ => false,
    };
    let shadowed = words.iter().filter(|word| is_shadowed(word)).cloned();
    let own = word_hits(snapshot, language, shadowed.collect(), progress)?;
    hits.extend(own);
    Ok(hits)
}

/// The hits of words that are matched each for itself.
pub fn word_hits(
    snapshot: &Snapshot,
    language: Language,
    words: Vec<Word>,
    progress: &Progress,
) -> Result<Hits> {
    let probe = probe(snapshot, language, &words);
    gather(snapshot, language, words, progress, |_, document| {
        let found = probe.find(&Folded::new(&document.text));
        found.into_iter().map(|found| found.index).collect()
    })
}

/// Heeds the lexicon's exclusions, unless exclusions are what is sought.
fn probe(snapshot: &Snapshot, language: Language, words: &[Word]) -> Probe {
    let lexicon = snapshot.lexicons().get(language);
    let seeks_exclusion = words.iter().any(|word| word.role == Role::Exclusion);
    let exclusions = if seeks_exclusion {
        &[]
    } else {
        lexicon.exclusions()
    };
    Probe::new(language, words, exclusions)
}

fn names_in(
    snapshot: &Snapshot,
    ix: ArticleIx,
    document: &Document,
    lexicon: &Lexicon,
) -> Vec<usize> {
    let theta = snapshot.method().naming(theta_of(snapshot, ix));
    if snapshot.method().is_literal() {
        let candidates = snapshot.detector().detect(document).candidates.into_iter();
        let said = candidates.filter(|candidate| candidate.closest().reaches(theta));
        let index = |name: String| lexicon.names().iter().position(|one| one.text == name);
        return said.filter_map(|candidate| index(candidate.name)).collect();
    }
    let hits = crate::detect::Reading::new(document, lexicon)
        .hits
        .into_iter();
    hits.filter(|hit| hit.ratio.reaches(theta))
        .map(|hit| hit.name)
        .collect()
}

fn gather(
    snapshot: &Snapshot,
    language: Language,
    words: Vec<Word>,
    progress: &Progress,
    find: impl Fn(ArticleIx, &Document) -> Vec<usize> + Sync,
) -> Result<Hits> {
    let mut hits = vec![Vec::new(); words.len()];
    let among: Vec<_> = snapshot
        .open_to_tuning(language)
        .filter(|_| !words.is_empty())
        .collect();
    progress.set_task("Counting hits");
    progress.set_total(among.len() as u64);
    snapshot.documents(among).read(progress, |batch| {
        let found = batch
            .par_iter()
            .map(|(ix, document)| (*ix, find(*ix, document)));
        for (ix, words) in found.collect::<Vec<_>>() {
            for word in words {
                if hits[word].last() != Some(&ix) {
                    hits[word].push(ix);
                }
            }
        }
    })?;
    Ok(words.into_iter().zip(hits).collect())
}

/// Looks for `word` in `among`, or else in the whole language, and tells `grown` on the way.
pub fn concordance(
    snapshot: &Snapshot,
    language: Language,
    word: &Word,
    among: Option<Vec<ArticleIx>>,
    progress: &Progress,
    grown: &dyn Fn(Concordance),
) -> Result<Concordance> {
    const LINES: usize = 200;
    let probe = probe(snapshot, language, std::slice::from_ref(word));
    let stem = fold(&word.text);
    let may_be_prefixed = stem.chars().count() >= 4 && !stem.contains(is_unspaced);
    let among = among.unwrap_or_else(|| snapshot.open_to_tuning(language).collect());
    let mut all = Concordance::default();
    snapshot.documents(among).read(progress, |batch| {
        let found = batch.par_iter().map(|(_, document)| {
            let folded = Folded::new(&document.text);
            let forms = Vec::from_iter(probe.find(&folded).into_iter().map(|found| found.form));
            let mut prefixed = if may_be_prefixed {
                prefixed(&folded, &stem)
            } else {
                Vec::new()
            };
            prefixed.retain(|range| {
                forms
                    .binary_search_by_key(&range.start, |form| form.start)
                    .is_err()
            });
            (forms, prefixed)
        });
        for ((ix, document), (forms, prefixed)) in batch.iter().zip(found.collect::<Vec<_>>()) {
            let text = &document.text;
            if let Some(first) = forms.first() {
                all.articles.push(*ix);
                if all.lines.len() < LINES {
                    all.lines.push(Sighting::new(*ix, text, first.clone(), 120));
                }
            }
            for (ranges, tally) in [(forms, &mut all.forms), (prefixed, &mut all.prefixed)] {
                for range in ranges {
                    *tally.entry(text[range].to_lowercase()).or_default() += 1;
                }
            }
        }
        grown(all.clone());
    })?;
    all.everyday = everyday_share(snapshot, language, word, &all);
    Ok(all)
}

/// A shipped name has been checked against everyday words, so it is suspect only where nearly all
/// its hits are spelt otherwise. Any other name is suspect once many articles have it.
fn everyday_share(
    snapshot: &Snapshot,
    language: Language,
    word: &Word,
    found: &Concordance,
) -> Option<f64> {
    const FEWEST: usize = 10;
    const COMMON: f64 = 0.15;
    let key = name_key(&word.text);
    let shipped = Lexicons::shipped().get(language);
    let is_shipped = shipped.names().iter().any(|it| name_key(&it.text) == key);
    let whole = found
        .forms
        .iter()
        .filter(|(it, _)| name_key(it).contains(&key));
    let is_whole = 10 * whole.map(|(_, count)| count).sum::<usize>() > found.forms.values().sum();
    let share = found.articles.len() as f64 / *snapshot.languages().get(&language)? as f64;
    let is_common = found.articles.len() >= FEWEST && share >= COMMON;
    (word.role == Role::Name && is_common && !(is_shipped && is_whole)).then_some(share)
}

/// Finds where `stem` stands after the first few letters of a word, from that word's start.
fn prefixed(folded: &Folded, stem: &str) -> Vec<Range<usize>> {
    const PREFIX: usize = 6;
    let text = folded.as_str();
    let widened = |(at, _)| {
        let letters = text[..at].chars().rev().take_while(|&c| is_word_char(c));
        let letters: Vec<char> = letters.take(PREFIX + 1).collect();
        let length: usize = letters.iter().map(|c| c.len_utf8()).sum();
        (1..=PREFIX)
            .contains(&letters.len())
            .then(|| folded.original(at - length..at + stem.len()))
    };
    text.match_indices(stem).filter_map(widened).collect()
}

impl Sighting {
    /// It keeps up to `around` characters of its paragraph on each side.
    pub fn new(article: ArticleIx, text: &str, form: Range<usize>, around: usize) -> Self {
        let before = text[..form.start].chars().rev().take(around);
        let length: usize = before.take_while(|&c| c != '\n').map(char::len_utf8).sum();
        let after = text[form.end..].chars().take(around);
        Self {
            article,
            before: text[form.start - length..form.start].to_owned(),
            after: after.take_while(|&c| c != '\n').collect(),
            form: text[form].to_owned(),
        }
    }
}
