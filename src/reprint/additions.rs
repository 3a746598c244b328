//! Judges the sentences and lines that only one of two texts has.
//!
//! They may be a site's furniture, its own headline, or a passage that the other site trimmed. They
//! may not be an update, nor the real story of a page whose shared part is a header or a footer.

use rustc_hash::FxHashSet;

use super::comparison::{Comparison, Side, Sites, is_about};
use super::facts::Fact;
use super::layout::{Kind, PHRASE, is_year};
use super::printing::Piece;

/// Where the paragraph breaks are lost, this many words are taken for the headline.
const HEADLINE_WORDS: usize = 5;

pub fn are_harmless(pair: &Comparison) -> bool {
    let both = [0, 1].map(|nth| {
        let side = &pair.sides[nth];
        let counts = |piece: &&Piece| piece.kind != Kind::Stamp && !pair.sets_aside(piece);
        let pieces = side.added.iter().filter(counts).collect();
        Everything {
            pair,
            side,
            other: &pair.sides[1 - nth],
            pieces,
        }
    });
    let are_all = |test: fn(&Everything) -> bool| both.iter().all(test);
    // One site's pages differ in no menu, so there two rival headings must be about the story.
    let are_rival_headings = pair.sites == Sites::Same
        && pair.gaps.iter().any(|gap| {
            (gap.iter().zip(&pair.sides))
                .all(|(words, side)| !words.is_empty() && words.start < side.story.start)
        })
        && are_all(|added| added.head().next().is_some())
        && !are_all(|added| added.head().all(|piece| added.side.is_about_story(piece)));
    are_all(|added| added.are_outweighed() && added.story_is_headed() && added.bring_no_news())
        && !are_all(|added| added.have_other_lead())
        && !are_all(|added| added.go_on_with_news())
        && !are_all(|added| added.head().any(|piece| added.names_other_town(piece)))
        && !are_rival_headings
}

/// What one text adds, leaving out its date stamps and its boilerplate.
struct Everything<'a> {
    pair: &'a Comparison<'a>,
    side: &'a Side<'a>,
    other: &'a Side<'a>,
    pieces: Vec<&'a Piece>,
}

impl Everything<'_> {
    fn head(&self) -> impl Iterator<Item = &Piece> {
        (self.pieces.iter().copied()).filter(|piece| self.side.is_above_story(piece))
    }

    fn is_unbroken(&self) -> bool {
        !self.side.text.document.text.contains('\n')
    }

    fn are_outweighed(&self) -> bool {
        self.side.size_of(self.pieces.iter().copied()) <= self.side.story_size()
    }

    /// A headline that is about the shared text shows that text to be the story, and not a header
    /// or a footer.
    fn story_is_headed(&self) -> bool {
        let side = self.side;
        let is_headline = |piece: &Piece| {
            piece.kind == Kind::Label
                && !piece.recurs
                && side.is_above_story(piece)
                && side.is_about_story(piece)
        };
        self.pieces.is_empty()
            || side.shared.iter().chain(&side.added).any(is_headline)
            || (self.is_unbroken() && self.story_opens_with_headline())
    }

    /// Without paragraph breaks, the headline is the first few words after the menu.
    fn story_opens_with_headline(&self) -> bool {
        let (text, story) = (self.side.text, &self.side.story);
        let is_menu = |piece: &Piece| {
            2 * piece
                .words
                .clone()
                .filter(|&word| text.is_capitalised(word))
                .count()
                > piece.words.len()
        };
        let end = story.end.min(story.start + HEADLINE_WORDS);
        let rest = text.letters_of(end..story.end);
        self.head().all(is_menu)
            && is_about(text.letters_of(story.start..end), |stem| {
                rest.contains(stem)
            })
    }

    /// A number, a disease or a place that the other text lacks is allowed only in a line that has
    /// nothing to do with the story, such as a part of the page or a link to another story.
    fn bring_no_news(&self) -> bool {
        let (side, text) = (self.side, self.side.text);
        let are_two_sites = self.pair.sites == Sites::Different;
        let counts = counts_of(self.other);
        self.pieces.iter().all(|piece| {
            let words = || piece.words.clone();
            let has_news = words().any(|word| side.is_news_to(self.other, word));
            let is_topical = || side.is_about_story(piece) || text.has(words(), Fact::Toll);
            if piece.kind != Kind::Sentence {
                let is_furniture = are_two_sites || text.size_of(words()) >= 2 * PHRASE;
                return !has_news || (is_furniture && !is_topical());
            }
            // From one site a new sentence is an update, and so is "Two more have died" from any.
            let repeats_counts = words()
                .all(|word| count_at(side, word).is_none_or(|count| counts.contains(&count)));
            are_two_sites
                && !has_news
                && repeats_counts
                && (self.pair.knows_fact_words || !is_topical())
        })
    }

    /// Two datelines that name different towns belong to two stories.
    fn names_other_town(&self, piece: &Piece) -> bool {
        piece.words.clone().any(|word| {
            matches!(self.side.text.words[word].fact, Some(Fact::Town(_)))
                && self.side.is_news_to(self.other, word)
        })
    }

    /// If both texts open in their own way, what they share is a footer.
    fn have_other_lead(&self) -> bool {
        self.head()
            .any(|piece| piece.kind == Kind::Sentence && !self.side.is_about_story(piece))
    }

    /// If both texts go on in their own way, what they share is a preamble.
    fn go_on_with_news(&self) -> bool {
        let side = self.side;
        let tail = &self.pieces[self
            .pieces
            .partition_point(|piece| piece.words.start < side.story.end)..];
        let is_sentence = |piece: &Piece| piece.kind == Kind::Sentence;
        let is_headline =
            |piece: &Piece| !is_sentence(piece) && side.text.size_of(piece.words.clone()) >= PHRASE;
        (self.pair.sites == Sites::Same && !tail.is_empty())
            || tail
                .windows(2)
                .any(|two| is_headline(two[0]) && is_sentence(two[1]))
            || tail.iter().any(|piece| {
                is_sentence(piece) && (self.is_unbroken() || side.is_about_story(piece))
            })
    }
}

/// If the word is a count, this gives it with the word after it, which says what it counts.
fn count_at<'a>(side: &Side<'a>, word: usize) -> Option<&'a str> {
    let text = side.text;
    (text.words[word].fact == Some(Fact::Number) && !is_year(text.word(word)))
        .then(|| text.letters_of(word..text.words.len().min(word + 2)))
}

fn counts_of<'a>(side: &Side<'a>) -> FxHashSet<&'a str> {
    (0..side.text.words.len())
        .filter_map(|word| count_at(side, word))
        .collect()
}
