//! Right-to-left text for terminals that draw cells from left to right and join nothing.

use std::sync::LazyLock;

use ar_reshaper::{ArabicReshaper, ReshaperConfig};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

use super::Cluster;

fn runs_leftward(c: char) -> bool {
    c >= '\u{590}' && matches!(bidi_class(c), BidiClass::R | BidiClass::AL)
}

/// By most of its first letters, since an Arabic paragraph may well open with "WHO".
pub fn is_right_to_left(paragraph: &str) -> bool {
    let letters = paragraph.chars().take(200).filter(|c| c.is_alphabetic());
    letters
        .map(|c| if runs_leftward(c) { 1 } else { -1 })
        .sum::<i32>()
        > 0
}

/// Puts the clusters of one row in the order they are seen, joined and with brackets mirrored.
pub fn reorder<'a>(
    row: &str,
    mut clusters: Vec<Cluster<'a>>,
    right_to_left: bool,
) -> Vec<Cluster<'a>> {
    if !right_to_left && !row.chars().any(runs_leftward) {
        return clusters;
    }
    join(&mut clusters);
    clusters.dedup_by(|alef, lam| ligate(lam, alef));
    // One character stands for each cluster, so that no mark is parted from its letter.
    let first = |cluster: &Cluster| cluster.symbol.chars().next().unwrap_or(' ');
    // In a row from the left, these end a quoted word, or it would carry off the figures after it.
    let isolating = |c: char| {
        if !right_to_left && "“”×".contains(c) {
            'a'
        } else {
            c
        }
    };
    let bases: String = clusters.iter().map(first).map(isolating).collect();
    let base = if right_to_left {
        Level::rtl()
    } else {
        Level::ltr()
    };
    let levels =
        ParagraphBidiInfo::new(&bases, Some(base)).reordered_levels_per_char(0..bases.len());
    let placed = |logical: usize| {
        let mut cluster = clusters[logical].clone();
        if levels[logical].is_rtl()
            && let Some(mirrored) = mirror(&cluster.symbol)
        {
            cluster.symbol = mirrored.into();
        }
        cluster
    };
    ParagraphBidiInfo::reorder_visual(&levels)
        .into_iter()
        .map(placed)
        .collect()
}

fn mirror(symbol: &str) -> Option<&'static str> {
    const PAIRS: [[&str; 2]; 5] = [["(", ")"], ["[", "]"], ["{", "}"], ["<", ">"], ["«", "»"]];
    let pair = PAIRS.iter().find(|pair| pair.contains(&symbol))?;
    Some(pair[usize::from(pair[0] == symbol)])
}

/// Makes a joined lam and the alef after it one letter, as Arabic must. Returns whether it did.
fn ligate(lam: &mut Cluster, alef: &Cluster) -> bool {
    const FINAL_ALEFS: [char; 4] = ['\u{fe82}', '\u{fe84}', '\u{fe88}', '\u{fe8e}'];
    let (mut first, mut second) = (lam.symbol.chars(), alef.symbol.chars());
    let form = first
        .next()
        .and_then(|c| ['\u{fedf}', '\u{fee0}'].iter().position(|&it| it == c));
    let kind = second
        .next()
        .and_then(|c| FINAL_ALEFS.iter().position(|&it| it == c));
    // From U+FEF5 on, each kind of alef has its ligature alone and then joined to the right.
    let ligature = form
        .zip(kind)
        .and_then(|(form, kind)| char::from_u32(0xfef5 + (2 * kind + form) as u32));
    if let Some(ligature) = ligature {
        lam.symbol = [ligature].into_iter().chain(first).chain(second).collect();
        lam.range.end = alef.range.end;
    }
    ligature.is_some()
}

/// Gives each Arabic letter the form that its neighbours call for.
fn join(clusters: &mut [Cluster]) {
    const NON_JOINER: char = '\u{200c}';
    static SHAPER: LazyLock<ArabicReshaper> = LazyLock::new(|| {
        ArabicReshaper::new(ReshaperConfig {
            support_ligatures: false,
            ..ReshaperConfig::default()
        })
    });
    let letter = |cluster: &Cluster| {
        let first = cluster.symbol.chars().next();
        first.filter(|&c| bidi_class(c) == BidiClass::AL && !matches!(c, '\u{8d4}'..='\u{8ff}'))
    };
    for word in clusters.split_inclusive_mut(|cluster| cluster.symbol.contains(NON_JOINER)) {
        let letters: String = word
            .iter()
            .map(|cluster| letter(cluster).unwrap_or(' '))
            .collect();
        let shaped = SHAPER.reshape(&letters);
        if shaped.chars().count() != word.len() {
            continue;
        }
        for (cluster, form) in word.iter_mut().zip(shaped.chars()) {
            if letter(cluster).is_some() {
                let marks = cluster.symbol.chars().skip(1).filter(|&c| c != NON_JOINER);
                cluster.symbol = std::iter::once(form).chain(marks).collect();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::layout::clusters;

    fn seen(row: &str) -> String {
        seen_running(row, is_right_to_left(row))
    }

    fn seen_running(row: &str, right_to_left: bool) -> String {
        let ordered = reorder(row, clusters(row).collect(), right_to_left);
        ordered.into_iter().map(|cluster| cluster.symbol).collect()
    }

    #[test]
    fn arabic_is_joined_and_reversed_around_digits_and_latin() {
        assert_eq!(
            seen("كوليرا في اليمن 2024 (WHO)"),
            "(WHO) 2024 \u{fee6}\u{fee4}\u{fef4}\u{fedf}\u{fe8d} \u{fef2}\u{fed3} \
             \u{fe8d}\u{feae}\u{fef4}\u{fedf}\u{feee}\u{fedb}"
        );
    }

    #[test]
    fn a_paragraph_that_opens_with_its_agency_still_runs_leftward() {
        assert!(is_right_to_left("Reuters: تفشي الكوليرا في اليمن"));
    }

    #[test]
    fn a_quoted_word_leaves_an_english_line_in_order() {
        let seen = |row| seen_running(row, false);
        assert_eq!(seen("Cholera “אב” 6/6 = 1.0"), "Cholera “בא” 6/6 = 1.0");
        assert_eq!(seen("TB  “אבגד” 6/6"), "TB  “דגבא” 6/6");
        assert_eq!(seen("In: אבגד ×2, הוז ×1"), "In: דגבא ×2, זוה ×1");
    }

    #[test]
    fn lam_and_alef_are_one_letter() {
        assert_eq!(seen("لا"), "\u{fefb}");
        assert_eq!(seen("ملاريا"), "\u{fe8e}\u{fef3}\u{fead}\u{fefc}\u{fee3}");
    }

    #[test]
    fn marks_stay_on_their_letters() {
        assert_eq!(seen("אָב"), "באָ");
    }
}
