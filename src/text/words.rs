//! Words, in scripts that put spaces between them and in those that do not.

use std::ops::Range;
use std::sync::LazyLock;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

/// A letter, a digit or a mark.
#[inline]
pub fn is_word_char(c: char) -> bool {
    const WORD: GeneralCategoryGroup = GeneralCategoryGroup::Letter
        .union(GeneralCategoryGroup::Mark)
        .union(GeneralCategoryGroup::Number);
    match c {
        '\0'..='\x7f' => c.is_ascii_alphanumeric(),
        // These ranges spare the commonest letters Unicode's tables.
        'α'..='ω' | 'а'..='џ' => true,
        _ => WORD.contains(CodePointMapData::<GeneralCategory>::new().get(c)),
    }
}

/// Whether the script of `c` is written without spaces between words.
pub fn is_unspaced(c: char) -> bool {
    is_ideographic(c) || is_south_east_asian(c)
}

fn is_ideographic(c: char) -> bool {
    matches!(c, '\u{3005}'..='\u{3007}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}'
        | '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

/// Thai, Lao, Burmese and Khmer.
fn is_south_east_asian(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}

/// The words of `text`. Each Chinese or Japanese character counts as one.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    let mut at = 0;
    let mut segmented = Vec::new().into_iter();
    std::iter::from_fn(move || {
        if let Some(word) = segmented.next() {
            return Some(word);
        }
        let (skipped, first) = text[at..].char_indices().find(|&(_, c)| is_word_char(c))?;
        let start = at + skipped;
        let run = |goes_on: &dyn Fn(usize, char) -> bool| {
            let mut rest = text[start..].char_indices().skip(1);
            let end = rest.find(|&(offset, c)| !goes_on(offset, c));
            end.map_or(text.len(), |(offset, _)| start + offset)
        };
        if is_south_east_asian(first) {
            // The segmenter's memory grows with a run, and real runs are a phrase long.
            at = run(&|offset, c| offset < 3000 && is_south_east_asian(c) && is_word_char(c));
            segmented = segment(text, start..at).into_iter();
            return segmented.next();
        }
        at = if is_ideographic(first) {
            start + first.len_utf8()
        } else {
            let joins = |c| matches!(c, '\u{ad}' | '\u{200c}' | '\u{200d}');
            run(&|_, c| (is_word_char(c) && !is_unspaced(c)) || joins(c))
        };
        Some(start..at)
    })
}

fn segment(text: &str, run: Range<usize>) -> Vec<Range<usize>> {
    static SEGMENTER: LazyLock<WordSegmenterBorrowed<'static>> =
        LazyLock::new(|| WordSegmenter::new_lstm(Default::default()));
    let breaks: Vec<usize> = SEGMENTER.segment_str(&text[run.clone()]).collect();
    let word = |pair: &[usize]| run.start + pair[0]..run.start + pair[1];
    breaks.windows(2).map(word).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<&str> {
        words(text).map(|word| &text[word]).collect()
    }

    #[test]
    fn each_script_has_its_own_words() {
        assert_eq!(split("H5N1, डेंगू!"), ["H5N1", "डेंगू"]);
        assert_eq!(split("H5N1流感。"), ["H5N1", "流", "感"]);
        assert_eq!(split("ฉันกินข้าว"), ["ฉัน", "กิน", "ข้าว"]);
    }
}
