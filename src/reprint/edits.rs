//! Tells a copy edit from a change of fact, where words differ inside what two texts share.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::align::Gap;
use super::comparison::{Comparison, Side, Sites};
use super::facts::Fact;
use super::layout::{Kind, PHRASE};
use super::printing::Piece;

/// A template only swaps words, whereas an editor also adds and drops them. One such change could
/// be a template's optional word, so it takes two different ones to show an editor at work.
const FEWEST_TOUCHES: usize = 2;

/// A copy in which more than one word in this many is edited has been rewritten.
const WORDS_PER_EDIT: usize = 8;

/// Whether every edit is one that another site's editor could make without changing a fact.
pub fn are_light(pair: &Comparison) -> bool {
    let (mut touches, mut has_swap, mut edited) = (FxHashSet::default(), false, [0, 0]);
    for gap in &pair.gaps {
        let [ours, theirs] = [0, 1].map(|side| Change::of(pair, gap, side));
        if dates_differ(pair, &ours, &theirs) || changes_fact(&ours, &theirs) {
            return false;
        }
        has_swap |= ours.adds_sentence && theirs.adds_sentence;
        if !ours.is_in_sentence && !theirs.is_in_sentence {
            if !is_reworded_headline(&ours, &theirs) {
                return false;
            }
            continue;
        }
        let is_swap = !ours.words.is_empty() && !theirs.words.is_empty();
        // A site that changes a sentence of its own is correcting it or filling in a template.
        let may_edit = pair.sites == Sites::Different && pair.knows_fact_words;
        if !may_edit
            || changes_negation(&ours, &theirs)
            || (ours.has_name(&theirs) && theirs.has_name(&ours))
        {
            return false;
        }
        edited = [edited[0] + ours.words.len(), edited[1] + theirs.words.len()];
        has_swap |= is_swap;
        if !is_swap {
            touches.insert(Vec::from_iter(ours.spelled().chain(theirs.spelled())));
        }
    }
    (0..2).all(|side| edited[side] * WORDS_PER_EDIT <= pair.sides[side].story.len())
        && (!has_swap || touches.len() >= FEWEST_TOUCHES)
}

/// What one text has in one gap.
struct Change<'a> {
    side: &'a Side<'a>,
    gap_size: usize,
    /// The edited words, which leave out additions, date stamps and boilerplate.
    words: Vec<usize>,
    /// Some of those words are in a sentence.
    is_in_sentence: bool,
    /// The gap holds a whole sentence inside the story.
    adds_sentence: bool,
    /// The numbers that the gap has in date stamps.
    date: Vec<&'a str>,
}

impl<'a> Change<'a> {
    fn of(pair: &'a Comparison, gap: &Gap, nth: usize) -> Self {
        let side = &pair.sides[nth];
        let text = side.text;
        // Two short lines in one place are a field, such as a town, that is filled in twice.
        let is_field = (pair.sides.iter().zip(gap))
            .all(|(side, words)| !words.is_empty() && side.text.size_of(words.clone()) < PHRASE);
        let mut change = Self {
            side,
            gap_size: text.size_of(gap[nth].clone()),
            words: Vec::new(),
            is_in_sentence: false,
            adds_sentence: false,
            date: Vec::new(),
        };
        for (pieces, is_shared) in [(&side.shared, true), (&side.added, false)] {
            for (piece, words) in
                within(pieces, &gap[nth]).filter(|(piece, _)| !pair.sets_aside(piece))
            {
                let is_sentence = piece.kind == Kind::Sentence;
                let is_inside = side.story.contains(&words.start);
                if piece.kind == Kind::Stamp {
                    let numbers = words.filter(|&word| text.words[word].fact == Some(Fact::Number));
                    change.date.extend(numbers.map(|word| text.word(word)));
                } else if is_shared || is_field {
                    change.words.extend(words);
                    change.is_in_sentence |= is_sentence || (is_shared && is_inside);
                } else {
                    change.adds_sentence |= is_sentence && is_inside;
                }
            }
        }
        change
    }

    fn spelled(&self) -> impl Iterator<Item = &'a str> {
        self.words.iter().map(|&word| self.side.text.word(word))
    }

    fn stating(&self, fact: Fact) -> impl Iterator<Item = &'a str> {
        let text = self.side.text;
        let words = self
            .words
            .iter()
            .filter(move |&&word| text.words[word].fact == Some(fact));
        words.map(|&word| text.word(word))
    }

    /// Whether the gap holds a phrase or more, and so do its edited words if it has any.
    fn is_whole_phrase(&self) -> bool {
        let sizes = self
            .words
            .iter()
            .map(|&word| self.side.text.words[word].size);
        self.gap_size >= PHRASE && (self.words.is_empty() || sizes.sum::<usize>() >= PHRASE)
    }

    /// The words that the other text has nowhere.
    fn untold_by(&self, other: &Change) -> impl Iterator<Item = usize> {
        (self.words.iter().copied()).filter(|&word| !other.side.has_word(self.side.text.word(word)))
    }

    /// Whether these words hold a name that the other's do not. A capital shows a name that no
    /// lexicon knows.
    fn has_name(&self, other: &Change) -> bool {
        let (text, theirs) = (self.side.text, FxHashSet::from_iter(other.spelled()));
        self.words.iter().any(|&word| {
            let is_known = matches!(
                text.words[word].fact,
                Some(Fact::Disease(_) | Fact::Country(_) | Fact::Town(_))
            );
            (is_known || text.is_capitalised(word)) && !theirs.contains(text.word(word))
        })
    }
}

/// The pieces that overlap these words, each with the words in the overlap.
fn within<'a>(
    pieces: &'a [Piece],
    words: &Range<usize>,
) -> impl Iterator<Item = (&'a Piece, Range<usize>)> {
    let rest = &pieces[pieces.partition_point(|piece| piece.words.end <= words.start)..];
    (rest.iter())
        .map(|piece| {
            (
                piece,
                piece.words.start.max(words.start)..piece.words.end.min(words.end),
            )
        })
        .take_while(|(_, overlap)| !overlap.is_empty())
}

/// Two sites stamp a story at different times, but that is safe only if both articles are dated.
fn dates_differ(pair: &Comparison, ours: &Change, theirs: &Change) -> bool {
    let are_dated = pair
        .sides
        .iter()
        .all(|side| side.text.document.date.is_some());
    let is_excused = are_dated && pair.sites == Sites::Different;
    !is_excused && !ours.date.is_empty() && !theirs.date.is_empty() && ours.date != theirs.date
}

/// A site extends a headline, swaps in words from the story, or writes a whole phrase anew. A
/// template swaps a word or a name for one that the other text does not have.
fn is_reworded_headline(ours: &Change, theirs: &Change) -> bool {
    let both = [(ours, theirs), (theirs, ours)];
    if ours.is_whole_phrase() && theirs.is_whole_phrase() {
        return !both.iter().any(|(one, other)| {
            one.untold_by(other)
                .any(|word| one.side.text.is_capitalised(word))
        });
    }
    let is_extended = ours.words.is_empty() || theirs.words.is_empty();
    let is_retold = || {
        both.iter()
            .all(|(one, other)| one.untold_by(other).next().is_none())
    };
    !changes_negation(ours, theirs) && (is_extended || is_retold())
}

fn changes_negation(ours: &Change, theirs: &Change) -> bool {
    ours.stating(Fact::Negation).count() != theirs.stating(Fact::Negation).count()
}

/// Whether the numbers differ, or one side names a disease or a place that the other text lacks.
fn changes_fact(ours: &Change, theirs: &Change) -> bool {
    let brings_news = |one: &Change, other: &Change| {
        one.words
            .iter()
            .any(|&word| one.side.is_news_to(other.side, word))
    };
    !ours.stating(Fact::Number).eq(theirs.stating(Fact::Number))
        || brings_news(ours, theirs)
        || brings_news(theirs, ours)
}
