//! Dependency parses in CoNLL-U (universaldependencies.org/format.html).
//!
//! A parser splits words and sentences in its own way. So a file is held as one stream of letters,
//! and a sentence is found in it by its letters alone.

use std::io::BufRead;
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::matching::sentence::{Key, Syntax, key, letters};
use super::{Sentence, Tag};
use crate::text::Stemmer;

const ROOT: u32 = u32::MAX;
/// Sorting compares this many bytes at most, so that repeated text cannot make it slow.
const SORTED_BYTES: usize = 200;
/// How many conjuncts back a word may look for the head that it shares with them.
const LONGEST_LIST: usize = 12;

#[derive(Default)]
pub struct Parses {
    letters: String,
    tokens: Vec<Token>,
    /// The first token of each of the parser's sentences, by the sentence's letters.
    sentences: FxHashMap<Key, usize>,
    /// The tokens that have letters, sorted by the letters from each onwards.
    sorted: Vec<u32>,
}

struct Token {
    letters: Range<usize>,
    lemma: Box<str>,
    tag: Option<Tag>,
    head: u32,
    relation: Relation,
}

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    /// Some schemes, such as spaCy's for English, hang a noun on its preposition.
    ObjectOfPreposition,
    Conjunct,
    Other,
}

/// The sentence that is being read.
#[derive(Default)]
struct Open {
    first: usize,
    /// Words up to this id are parts of a contraction, whose letters the first of them has taken.
    contracted: Option<(usize, Option<String>)>,
}

impl Parses {
    pub fn read(input: impl BufRead) -> Result<Self> {
        let (mut parses, mut open) = (Self::default(), Open::default());
        let mut last = 0;
        for (line, number) in input.lines().zip(1..) {
            last = number;
            let mut take = || {
                parses.take(
                    line.as_ref().ok().context("it is not UTF-8 text")?,
                    &mut open,
                )
            };
            take().with_context(|| format!("line {number}"))?;
        }
        parses
            .close(&mut open)
            .with_context(|| format!("line {last}"))?;
        let with_letters = |&token: &u32| !parses.tokens[token as usize].letters.is_empty();
        let mut sorted: Vec<u32> = (0..parses.tokens.len() as u32)
            .filter(with_letters)
            .collect();
        sorted.sort_by_key(|&token| parses.opening(token));
        parses.sorted = sorted;
        Ok(parses)
    }

    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    fn take(&mut self, line: &str, open: &mut Open) -> Result<()> {
        let line = line.trim_start_matches('\u{feff}');
        if line.trim().is_empty() {
            return self.close(open);
        }
        if line.starts_with('#') {
            return Ok(());
        }
        let fields: Vec<&str> = line.split('\t').collect();
        let [id, form, lemma, tag, _, _, head, relation, ..] = fields[..] else {
            bail!(
                "CoNLL-U has ten fields with tabs between them, but here are {}",
                fields.len()
            );
        };
        let number = |field: &str, name| {
            field
                .parse::<u32>()
                .context(format!("{name} is not a number"))
        };
        if let Some((_, end)) = id.split_once('-') {
            open.contracted = Some((number(end, "ID")? as usize, Some(form.to_owned())));
            return Ok(());
        }
        // An empty node stands for a word that the text leaves out.
        if id.contains('.') {
            return Ok(());
        }
        let id = number(id, "ID")? as usize;
        if id == 1 {
            let contracted = open.contracted.take().filter(|(_, form)| form.is_some());
            self.close(open)?;
            open.contracted = contracted;
        }
        let expected = self.tokens.len() - open.first + 1;
        ensure!(id == expected, "ID is {id} where {expected} was expected");
        ensure!(
            head != "_",
            "HEAD is empty: run the parser itself, not only its tagger"
        );
        let head = number(head, "HEAD")?.checked_sub(1);

        let start = self.letters.len();
        self.letters += &match &mut open.contracted {
            Some((end, written)) if id <= *end => letters(&written.take().unwrap_or_default()),
            _ => letters(form),
        };
        self.tokens.push(Token {
            letters: start..self.letters.len(),
            lemma: lemma.into(),
            tag: Tag::named(tag),
            head: head.map_or(ROOT, |head| {
                head.saturating_add(open.first as u32).min(ROOT - 1)
            }),
            relation: match relation {
                "pobj" | "pcomp" => Relation::ObjectOfPreposition,
                "conj" => Relation::Conjunct,
                _ => Relation::Other,
            },
        });
        Ok(())
    }

    fn close(&mut self, open: &mut Open) -> Result<()> {
        let own = &self.tokens[open.first..];
        let is_inside =
            |token: &Token| token.head == ROOT || (token.head as usize) < self.tokens.len();
        ensure!(
            own.iter().all(is_inside),
            "a HEAD in the sentence before is past its last word"
        );
        if let Some(first) = own.first() {
            let whole = key(&self.letters[first.letters.start..]);
            self.sentences.entry(whole).or_insert(open.first);
        }
        *open = Open {
            first: self.tokens.len(),
            contracted: None,
        };
        Ok(())
    }

    fn onwards(&self, token: u32) -> &[u8] {
        &self.letters.as_bytes()[self.tokens[token as usize].letters.start..]
    }

    fn opening(&self, token: u32) -> &[u8] {
        let onwards = self.onwards(token);
        &onwards[..onwards.len().min(SORTED_BYTES)]
    }

    /// The token at which `wanted` begins.
    fn find(&self, wanted: &str) -> Option<usize> {
        let whole = self.sentences.get(&key(wanted)).copied();
        whole.or_else(|| {
            let wanted = wanted.as_bytes();
            let opening = &wanted[..wanted.len().min(SORTED_BYTES)];
            let from = self
                .sorted
                .partition_point(|&token| self.opening(token) < opening);
            let mut alike = self.sorted[from..].iter().take(100);
            alike
                .find(|&&token| self.onwards(token).starts_with(wanted))
                .map(|&token| token as usize)
        })
    }

    /// The grammar of each word of `sentence`, if the sentence was parsed.
    pub(super) fn syntax_of(&self, sentence: &Sentence, stemmer: &Stemmer) -> Option<Vec<Syntax>> {
        let words: Vec<String> = (0..sentence.words.len())
            .map(|at| letters(sentence.word(at)))
            .collect();
        let mut token = self.find(&words.concat())?;
        let mut at = self.tokens[token].letters.start;
        let syntax = |word: &String| {
            while self.tokens[token].letters.end <= at && token + 1 < self.tokens.len() {
                token += 1;
            }
            let own = &self.tokens[token];
            let is_whole = own.letters == (at..at + word.len()) && &*own.lemma != "_";
            at += word.len();
            Syntax {
                stem: is_whole.then(|| key(&stemmer.stem(&own.lemma))),
                tag: own.tag.map(Tag::widened),
                token: token as u32,
                heads: [own.head, self.content_head(own)],
            }
        };
        Some(words.iter().map(syntax).collect())
    }

    /// In "the source of the infection and the outbreak", that of both nouns is "source".
    fn content_head<'a>(&'a self, mut token: &'a Token) -> u32 {
        for _ in 0..LONGEST_LIST {
            match (token.relation, self.tokens.get(token.head as usize)) {
                (Relation::Conjunct, Some(head)) => token = head,
                (Relation::ObjectOfPreposition, Some(preposition)) => return preposition.head,
                _ => break,
            }
        }
        token.head
    }
}
