//! The places that a text names without putting the sick there: the other end of a patient's journey,
//! as in "a nurse who had returned from Guinea", the far side of a border, or a source of goods or aid.
//!
//! Travel warnings and bans name the very place of an outbreak in the same words, so a doubtful place
//! is not taken for the end of a journey.

use std::ops::Range;

use crate::detect::Reading;
use crate::lexicon::{Cue, Host, NameKind, PlaceMention};
use crate::text::{Folded, is_word_char, letters, opening};

/// The most letters between a place and the cue that sets it aside, which leaves room for an article.
const BESIDE: usize = 9;
/// So many bytes on each side of that word are looked at, however long its sentence is.
const NEAR: usize = 600;
const BREAKS: [char; 9] = ['\n', '.', ',', ';', ':', '。', '，', '、', '،'];
pub(super) const SICK: [Cue; 5] = [
    Cue::Cases,
    Cue::Deaths,
    Cue::Infection,
    Cue::OneCase,
    Cue::OneDeath,
];

/// For each of the `mentions`, whether it is an aside. "From Wuhan, China", "from Italy and Spain" and
/// "the Kenya-Somalia border" each have two.
pub fn are_asides(reading: &Reading, mentions: &[PlaceMention]) -> Vec<bool> {
    let mut asides = vec![false; mentions.len()];
    let title_end = reading.document.title_end();
    let titled = mentions.partition_point(|it| it.range.start < title_end);
    // In "the Kenya border with Somalia", the word belongs to the place after it.
    let mut taken_to = 0;
    for (cue, word) in reading.cues() {
        let Some(places) = places_of(reading, *cue, word, mentions) else {
            continue;
        };
        let all = reading.sentences();
        let sentence = all.get(all.partition_point(|it| it.end <= word.start));
        let (sentence, text) = (sentence.unwrap_or(word), &reading.document.text);
        let start = text.floor_char_boundary(word.start.saturating_sub(NEAR));
        let end = text.floor_char_boundary(word.end + NEAR);
        let sentence = sentence.start.max(start)..sentence.end.min(end);
        // A clause on the place itself, such as "where 40 have died", lies on its far side.
        let after = mentions[places.end - 1].range.end..sentence.end;
        let before = || {
            let end = mentions[places.start].range.start;
            let before = text.get(sentence.start..end).unwrap_or("");
            end - before.rsplit(BREAKS).next().map_or(0, str::len)..end
        };
        let is_visited =
            |beyond| tells_of_patient(reading, &sentence) && !has_count(reading, &beyond);
        let is_aside = match cue {
            Cue::TravelBefore => is_visited(after),
            Cue::TravelAfter => is_visited(before()),
            Cue::AsideBefore => {
                taken_to = word.end;
                let opening = opening(&text[after.start..], BESIDE).len();
                let opening = after.start..after.start + opening;
                !(has_cue(reading, &opening, &[Cue::Where]) && has_count(reading, &after))
            }
            _ => word.start >= taken_to,
        };
        // "Uganda sends doctors" and "Lab in Uganda confirms Ebola" are headlines about Uganda.
        let is_subject = *cue == Cue::AsideAfter || *cue == Cue::AsideBefore && word.start == 0;
        if is_aside && !(is_subject && places == (0..titled)) {
            asides[places].fill(true);
        }
    }
    asides
}

/// The numbers of the mentions that a cue may set aside. Its word may overlap the first, since
/// it can begin with a place's ending or end with its prefix.
fn places_of(
    reading: &Reading,
    cue: Cue,
    word: &Range<usize>,
    mentions: &[PlaceMention],
) -> Option<Range<usize>> {
    let step = match cue {
        Cue::TravelBefore | Cue::AsideBefore => 1,
        Cue::TravelAfter | Cue::AsideAfter => -1,
        _ => return None,
    };
    let between = |a: &Range<usize>, b: &Range<usize>| {
        let between = (reading.document.text).get(a.end.min(b.end)..a.start.max(b.start));
        Some(between.unwrap_or("")).filter(|it| it.len() <= 3 * BESIDE && letters(it) <= BESIDE)
    };
    let after = mentions.partition_point(|it| it.range.start <= word.start);
    let first = after.checked_add_signed(step.min(0))?;
    let gap = between(word, &mentions.get(first)?.range).filter(|it| !it.contains(BREAKS))?;
    // "Outside Nairobi", "outside bars in Kenya" and "outside Kenya's capital" are all in Kenya.
    let rest = &reading.document.text[mentions[first].range.end..];
    let is_owner = rest.starts_with("'s ") || rest.starts_with("’s ");
    let is_country = matches!(mentions[first].kind, NameKind::Own | NameKind::Adjective);
    let applies = match cue {
        Cue::AsideBefore => is_country && !is_owner && gap.split_whitespace().nth(1).is_none(),
        Cue::AsideAfter => is_country && !gap.contains(is_word_char),
        _ => true,
    };
    if !applies {
        return None;
    }
    let mut last = first;
    while let Some(next) = last
        .checked_add_signed(step)
        .filter(|&it| it < mentions.len())
        && let Some(between) = between(&mentions[last].range, &mentions[next].range)
    {
        let is_same = mentions[last].place == mentions[next].place;
        match between.trim_matches([' ', ',', '(', '、']) {
            "" if is_same => last = next,
            "-" | "–" | "/" => last = next,
            word if reading.lexicon.is_and(word) => last = next,
            // "To Kenya from Uganda" leaves it open which end the patient is at.
            word if !is_same && between == format!(" {word} ") && !word.contains(BREAKS) => {
                return None;
            }
            _ => break,
        }
    }
    Some(first.min(last)..first.max(last) + 1)
}

pub(super) fn has_cue(reading: &Reading, range: &Range<usize>, kinds: &[Cue]) -> bool {
    let cues = reading.cues();
    let later = cues[cues.partition_point(|it| it.1.start < range.start)..].iter();
    (later.take_while(|it| it.1.start < range.end)).any(|it| kinds.contains(&it.0))
}

fn tells_of_patient(reading: &Reading, sentence: &Range<usize>) -> bool {
    let text = reading.document.text.get(sentence.clone()).unwrap_or("");
    let hosts = reading.lexicon.find_hosts(&Folded::new(text));
    let is_of_person =
        hosts.iter().any(|it| it.0 == Host::Human) || has_cue(reading, sentence, &[Cue::People]);
    let is_sick = has_cue(reading, sentence, &SICK) && (is_of_person || hosts.is_empty())
        || has_cue(reading, sentence, &[Cue::Confirmed]) && is_of_person;
    is_sick && !has_cue(reading, sentence, &[Cue::Advice, Cue::Policy])
}

/// Whether a stretch holds a number, and a word for the sick, the dead or people.
pub(super) fn has_count(reading: &Reading, range: &Range<usize>) -> bool {
    let has_number = || {
        let numbers = reading.numbers();
        let next = numbers.partition_point(|it| it.range.start < range.start);
        numbers
            .get(next)
            .is_some_and(|it| it.range.start < range.end)
    };
    (has_cue(reading, range, &SICK) || has_cue(reading, range, &[Cue::People])) && has_number()
}
