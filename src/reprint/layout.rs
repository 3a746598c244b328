//! Cuts a page into pieces, and tells the sentences of a story from what a site puts around them.

use std::ops::Range;
use std::sync::LazyLock;

use crate::text::{fold, is_word_char, sentences};

// The sizes below are in letters, as `size` counts them.

/// A name or a menu item has about three words at most. A headline or a sentence is longer.
pub const PHRASE: usize = 15;
/// A date stamp is no longer than this.
const STAMP: usize = 50;
/// A headline or a site's notice is no longer than this.
pub const LINE: usize = 160;

/// A headline may hold a name or two like McKay or YouTube, but seldom this many.
const FEWEST_JOINS: usize = 3;

/// Words with which a site speaks of itself. They only assist the rules, which need no language.
const NOTICES: [&str; 24] = [
    "©",
    "copyright",
    "rights reserved",
    "use cookies",
    "uses cookies",
    "privacy policy",
    "newsletter",
    "subscribe",
    "sign up",
    "follow us",
    "droits réservés",
    "derechos reservados",
    "direitos reservados",
    "diritti riservati",
    "rechte vorbehalten",
    "prawa zastrzeżone",
    "права защищены",
    "hak cipta",
    "الحقوق محفوظة",
    "सर्वाधिकार",
    "สงวนลิขสิทธิ์",
    "版权所有",
    "版權所有",
    "無断転載",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Sentence,
    /// A headline, a byline, a dateline or a list of links.
    Label,
    /// A line that gives a date or a time.
    Stamp,
    /// A menu, or what a site says about itself.
    Notice,
}

/// The pieces of a text in order, as byte ranges.
pub fn pieces(text: &str) -> Vec<(Range<usize>, Kind)> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for line in text.split('\n') {
        // Thai and Lao end a sentence with no stop, so only length shows that it is one.
        let has_no_stops = line.chars().any(|c| matches!(c, '\u{e00}'..='\u{eff}'));
        let is_short = size(line) <= LINE / 2;
        let is_paragraph = ends_in_stop(line) || (has_no_stops && !is_short);
        // A headline may have a stop inside it, but has none at its end.
        let is_headline = is_short && !is_paragraph;
        let is_menu = !is_paragraph && is_run_of_links(line);
        let whole = || std::iter::once(0..line.len()).collect();
        for at in if is_headline {
            whole()
        } else {
            sentences(line)
        } {
            let piece = &line[at.clone()];
            let is_sentence = size(piece) >= PHRASE && (is_paragraph || ends_in_stop(piece));
            // Where the breaks are lost, a menu runs on into the story's first sentence.
            let may_hold_lead = at.start == 0 && line.len() == text.len();
            let kind = if !may_hold_lead && (is_menu || is_notice(piece, is_sentence)) {
                Kind::Notice
            } else if is_sentence {
                Kind::Sentence
            } else if is_stamp(piece) {
                Kind::Stamp
            } else {
                Kind::Label
            };
            pieces.push((start + at.start..start + at.end, kind));
        }
        start += line.len() + 1;
    }
    pieces
}

/// A Chinese, Japanese or Korean character says about as much as three letters.
pub fn weight(c: char) -> usize {
    if c >= '\u{3000}' { 3 } else { 1 }
}

/// The number of letters and digits in a text, each by its weight.
pub fn size(text: &str) -> usize {
    if text.is_ascii() {
        return text.bytes().filter(u8::is_ascii_alphanumeric).count();
    }
    text.chars().filter(|&c| is_word_char(c)).map(weight).sum()
}

pub fn is_year(figure: &str) -> bool {
    figure.len() == 4 && (figure.starts_with("19") || figure.starts_with("20"))
}

/// A date stamp is short and has a year beside another number.
pub fn is_stamp(text: &str) -> bool {
    size(text) <= STAMP && {
        let folded = fold(text);
        let figures = || {
            folded
                .split(|c: char| !c.is_numeric())
                .filter(|run| !run.is_empty())
        };
        figures().count() > 1 && figures().any(is_year)
    }
}

/// Question and exclamation marks do not count, since headlines end in them too.
fn ends_in_stop(sentence: &str) -> bool {
    // An agency's name may follow the last stop, in brackets.
    let credited = sentence
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('));
    let sentence = credited.map_or(sentence, |(rest, _)| rest.trim_end());
    let bare = sentence.trim_end_matches(|c| "\"')]”’»」』）".contains(c));
    bare.ends_with(|c| ".…。।॥۔።։။។".contains(c))
}

/// Links that lose their markup run together, so that a capital follows a small letter.
fn is_run_of_links(line: &str) -> bool {
    let neighbours = line.chars().zip(line.chars().skip(1));
    let joins = neighbours.filter(|(one, next)| one.is_lowercase() && next.is_uppercase());
    !line.contains('.') && joins.count() >= FEWEST_JOINS
}

fn is_notice(piece: &str, is_sentence: bool) -> bool {
    static FOLDED: LazyLock<[String; NOTICES.len()]> = LazyLock::new(|| NOTICES.map(fold));
    // A row of a table has bars too, but it has numbers.
    let is_menu = !is_sentence
        && piece.matches(['|', '·', '•', '›']).count() > 1
        && !piece.contains(char::is_numeric);
    size(piece) <= LINE && {
        let folded = fold(piece);
        is_menu || FOLDED.iter().any(|words| folded.contains(words))
    }
}
