//! A sentence as runs of letters, with a measure of distance in which commas and numbers are long.

use std::ops::Range;
use std::sync::LazyLock;

use crate::detect::extract::page::PUNCTUATION;
use crate::text::{fold_char, is_word_char};

/// A mark of punctuation parts a word from a number as much as so many letters.
const COMMA: f32 = 12.0;
/// So does another number.
const NUMBER: f32 = 25.0;

/// A hash of up to four folded letters.
pub type Gram = u32;

pub struct Run {
    pub gram: Gram,
    /// Its distances from the start of the sentence.
    pub at: Range<f32>,
    /// It is of a script in which a character is a word or a syllable.
    pub is_dense: bool,
}

/// The runs of a sentence, and the distance of each character from the start. Each of the
/// `numbers` and `names` is read as one sign, so that nothing is learnt of a value or a disease.
pub fn read<'r>(
    text: &str,
    sentence: &Range<usize>,
    numbers: impl Iterator<Item = &'r Range<usize>>,
    names: impl Iterator<Item = &'r Range<usize>>,
) -> (Vec<Run>, Vec<f32>) {
    let (mut numbers, mut names) = (numbers.peekable(), names.peekable());
    let (mut runs, mut distances) = (
        Vec::with_capacity(sentence.len() + 1),
        vec![0.0; sentence.len() + 1],
    );
    let (mut window, mut distance) = (u64::from(b' '), 0.0);
    // No number or name starts before this offset.
    let mut plain_to = 0;
    for (offset, c) in (text[sentence.clone()].char_indices()).chain([(sentence.len(), ' ')]) {
        let at = sentence.start + offset;
        distances[offset] = distance;
        if at >= plain_to {
            while numbers.next_if(|it| it.end <= at).is_some() {}
            while names.next_if(|it| it.end <= at).is_some() {}
            let next = numbers.peek().into_iter().chain(names.peek());
            plain_to = next.map(|it| it.start).min().unwrap_or(usize::MAX);
        }
        let sign = match (numbers.peek(), names.peek()) {
            _ if at < plain_to => sign_of(c),
            (Some(it), _) if it.start <= at => (it.start == at).then_some(('#', NUMBER)),
            (_, Some(it)) if it.start <= at => (it.start == at).then_some(('@', 1.0)),
            _ => sign_of(c),
        };
        let Some((c, width)) = sign.filter(|it| it.0 != ' ' || window as u16 != u16::from(b' '))
        else {
            continue;
        };
        // Sixteen bits tell apart all but the rarest characters.
        window = window << 16 | u64::from(c as u16);
        let (lengths, each): (&[u16], f32) = match c {
            _ if is_dense(c) => (&[1, 2], width),
            '\u{1200}'..='\u{137f}' => (&[2, 3], 1.0),
            _ => (&[4], 1.0),
        };
        for &length in lengths {
            let letters = window & u64::MAX >> (64 - 16 * length);
            runs.push(Run {
                gram: (letters.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as Gram,
                at: distance - each * f32::from(length - 1)..distance + width,
                is_dense: is_dense(c),
            });
        }
        distance += width;
    }
    (runs, distances)
}

/// What a character is read as, and its width.
#[inline]
fn sign_of(c: char) -> Option<(char, f32)> {
    // The alphabets up to Arabic are worked out once.
    static EARLY: LazyLock<Vec<Option<(char, f32)>>> =
        LazyLock::new(|| ('\0'..'\u{700}').map(work_out).collect());
    EARLY
        .get(c as usize)
        .copied()
        .unwrap_or_else(|| work_out(c))
}

fn work_out(c: char) -> Option<(char, f32)> {
    Some(match fold_char(c).chars().next()? {
        '0'..='9' => ('0', 1.0),
        c if is_dense(c) => (c, 3.0),
        c if is_word_char(c) => (c, 1.0),
        _ if PUNCTUATION.contains(&c) => (',', COMMA),
        _ => (' ', 1.0),
    })
}

/// Whether it is a Chinese character or a Korean syllable.
fn is_dense(c: char) -> bool {
    ('\u{3400}'..='\u{d7af}').contains(&c)
}
