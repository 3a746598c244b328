//! The paper's own examples, and three ways to its motifs held to one answer.

use std::collections::BTreeSet;

use super::methods::paper::{Literal, Paper};
use super::repeats::augmented_suffix_array;
use super::substrings::SubstringIndex;
use super::*;
use crate::corpus::{Document, Language};
use crate::lexicon::Lexicon;

fn paper_score(method: Literal, names: &[String], text: &str) -> Score {
    let lexicon = Lexicon::of_names(names);
    let index = SubstringIndex::new(lexicon.names().iter().map(|name| name.text.as_str()));
    let paper = Paper::new(method, &lexicon, &index, text);
    let score = paper.score();
    let best = paper.candidates().first().map(|best| best.ratio);
    assert_eq!(best.unwrap_or_default(), score.motif_ratio);
    score
}

fn texts(repeats: Vec<Repeat>) -> Vec<String> {
    repeats.into_iter().map(|repeat| repeat.text).collect()
}

#[test]
fn hattivattiaa_has_three_motifs() {
    let repeats = maximal_repeats("HATTIVATTIAA");
    assert_eq!(repeats[0].ranges, [1..5, 6..10]);
    assert_eq!(texts(repeats), ["ATTI", "A", "T"]);
}

#[test]
fn the_augmented_suffix_array_is_table_ii() {
    let (suffixes, shared) = augmented_suffix_array("HATTIV\nATTIAA\n");
    assert_eq!(suffixes, [13, 6, 12, 11, 7, 1, 0, 10, 4, 9, 3, 8, 2, 5]);
    assert_eq!(shared, [0, 0, 1, 1, 4, 0, 0, 1, 0, 2, 1, 3, 0, 0]);
}

#[test]
fn deng_is_four_fifths_of_denga() {
    let text = "Legginsy\nKomary przenoszą dengę.\nRząd ostrzega.\nPrzybywa przypadków dengi.";
    let names = ["denga".to_owned()];
    let score = paper_score(Literal::Paper, &names, text);
    assert_eq!(score.motif_ratio.to_string(), "4/5");
    assert!(score.flagged(Theta::DEFAULT));
    assert!(!score.flagged(Theta::DEFAULT.step(1)));
    assert!(
        paper_score(Literal::Once, &names, text)
            .motif_ratio
            .is_zero()
    );
    let document = Document::new("a", Language::UNKNOWN, text);
    assert!(texts(key_repeats(&document)).contains(&" deng".to_owned()));
}

#[test]
fn a_long_article_must_return_to_its_topic_in_the_tail() {
    let article = |repeated_at: usize, paragraphs: usize| {
        let line = |at| {
            if at == 0 || at == repeated_at {
                "odra"
            } else {
                "-"
            }
        };
        let text = (0..paragraphs).map(line).collect::<Vec<_>>().join("\n");
        !(paper_score(Literal::Paper, &["odra".to_owned()], &text).motif_ratio).is_zero()
    };
    assert!(article(1, 3) && !article(1, 4));
    assert!(article(2, 10) && !article(2, 11));
    assert!(article(9, 11) && !article(8, 11));
}

#[test]
fn one_repeated_letter_is_listed_within_bounds() {
    let repeats = maximal_repeats(&"a".repeat(50_000));
    let listed: usize = repeats.iter().map(|r| r.text.len() + r.ranges.len()).sum();
    assert!((1..=4_000_000).contains(&listed));
}

fn substrings(text: &str) -> BTreeSet<&str> {
    let ends: Vec<usize> = (0..=text.len())
        .filter(|&at| text.is_char_boundary(at))
        .collect();
    let pairs = ends.iter().flat_map(|&a| ends.iter().map(move |&b| a..b));
    let all = pairs.filter(|range| !range.is_empty()).map(|r| &text[r]);
    all.filter(|part| !part.contains('\n')).collect()
}

fn starts(text: &str, part: &str) -> Vec<usize> {
    let all = text.char_indices().map(|(at, _)| at);
    all.filter(|&at| text[at..].starts_with(part)).collect()
}

/// The text that the paper searches: the head and its echo, or all of a short article.
fn key_texts(text: &str) -> (String, Option<String>) {
    let lines: Vec<&str> = text.lines().collect();
    let echo = match lines.len() {
        0..=3 => return (text.to_owned(), None),
        4..=10 => 2,
        count => count - 2,
    };
    (lines[..2].join("\n"), Some(lines[echo..].join("\n")))
}

fn by_brute_force(names: &[String], text: &str) -> Ratio {
    let (head, echo) = key_texts(text);
    let is_key = |part: &&str| match &echo {
        Some(echo) => head.contains(part) && echo.contains(part),
        None => starts(&head, part).len() > 1,
    };
    let best = |name: &String| {
        let motifs = substrings(name).into_iter().filter(is_key);
        let longest = motifs.map(|motif| motif.chars().count()).max();
        Ratio::new(longest.unwrap_or(0), name.chars().count())
    };
    names.iter().map(best).max().unwrap_or_default()
}

/// As the paper does it: the maximal repeats of the key zones and the names together.
fn by_suffix_array(names: &[String], text: &str) -> Ratio {
    let (head, echo) = key_texts(text);
    let article = format!("{head}\n{}\n", echo.as_deref().unwrap_or_default());
    let joined = format!("{article}{}", names.join("\n"));
    let mut best = Ratio::ZERO;
    for repeat in maximal_repeats(&joined) {
        let before = |end| repeat.ranges.partition_point(|range| range.start < end);
        let (in_head, in_article) = (before(head.len()), before(article.len()));
        if echo
            .as_ref()
            .map_or(in_head > 1, |_| 0 < in_head && in_head < in_article)
        {
            for range in &repeat.ranges[in_article..] {
                let name = &names[joined[article.len()..range.start].matches('\n').count()];
                best = best.max(Ratio::new(
                    repeat.text.chars().count(),
                    name.chars().count(),
                ));
            }
        }
    }
    best
}

/// Few letters make many repeats. These share lead bytes and tail bytes in UTF-8.
fn random_lines(random: &mut fastrand::Rng, lines: usize, longest: usize) -> Vec<String> {
    const LETTERS: [char; 9] = ['a', 'б', '流', 'A', 'а', 'ı', '浅', '😷', '😶'];
    let alphabet = &LETTERS[..random.usize(2..=LETTERS.len())];
    let lines = random.usize(1..=lines);
    let line = |_| {
        let length = random.usize(1..=longest);
        (0..length)
            .map(|_| alphabet[random.usize(..alphabet.len())])
            .collect()
    };
    (0..lines).map(line).collect()
}

#[test]
fn the_index_the_suffix_array_and_brute_force_agree() {
    let mut ratios = BTreeSet::new();
    for seed in 0..600 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let names = random_lines(random, 5, 8);
        let text = random_lines(random, 13, 12).join("\n");
        let expected = by_brute_force(&names, &text);
        let ratio = |method| paper_score(method, &names, &text).motif_ratio;
        assert_eq!(ratio(Literal::Paper), expected, "seed {seed}");
        assert_eq!(by_suffix_array(&names, &text), expected, "seed {seed}");
        let most = names.iter().map(|name| starts(&text, name).len()).max();
        assert_eq!(
            ratio(Literal::Once).is_zero(),
            most < Some(1),
            "seed {seed}"
        );
        assert_eq!(
            ratio(Literal::Twice).is_zero(),
            most < Some(2),
            "seed {seed}"
        );
        ratios.insert(expected);
    }
    assert!(ratios.len() > 15, "the cases are too much alike");
}

#[test]
fn maximal_repeats_are_those_of_the_definition() {
    for seed in 0..300 {
        let text = random_lines(&mut fastrand::Rng::with_seed(seed), 3, 12).join("\n");
        let all = substrings(&text);
        let count = |part: &str| starts(&text, part).len();
        let is_maximal = |part: &&str| {
            let can_grow = |longer: &&str| {
                longer != part && longer.contains(part) && count(longer) == count(part)
            };
            count(part) > 1 && !all.iter().any(can_grow)
        };
        let expected = all.iter().copied().filter(is_maximal);
        let expected: BTreeSet<_> = expected.map(|p| (p.to_owned(), starts(&text, p))).collect();
        let listed = |r: Repeat| (r.text, r.ranges.iter().map(|range| range.start).collect());
        let found: BTreeSet<_> = maximal_repeats(&text).into_iter().map(listed).collect();
        assert_eq!(found, expected, "seed {seed}");
    }
}
