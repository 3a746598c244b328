//! Who is ill, and with which subtype of the disease.

use std::ops::Range;

use super::page::{Page, within};
use crate::lexicon::{Cue, Disease, Host};
use crate::text::fold;

/// The host, and the word that tells it. Where the disease strikes both people and animals, the head
/// decides, and a word in the title counts three times.
pub(super) fn host(page: &Page, disease: Disease) -> (Host, Option<Range<usize>>) {
    let possible = disease.hosts();
    let (head, title) = (page.head(), page.title());
    let words = within(&page.hosts, &head, |it| it.1.start);
    let weight = |at: &Range<usize>| if title.contains(&at.start) { 3 } else { 1 };
    let weigh = |wanted: &dyn Fn(Host) -> bool| -> usize {
        let own = words.iter().filter(|(host, _)| wanted(*host));
        own.map(|(_, at)| weight(at)).sum()
    };
    let people = page.cues_in(&head).iter().filter(|it| it.0 == Cue::People);
    // A sick person is the news, however many birds they had touched.
    let for_people =
        3 * weigh(&|it| it == Host::Human) + people.map(|it| weight(&it.1)).sum::<usize>();
    let for_animals = weigh(&|it| it != Host::Human);
    let is_human = match (possible.contains(&Host::Human), possible.len()) {
        (true, 1) => true,
        (true, _) if for_people + for_animals == 0 => possible[0] == Host::Human,
        (can_be, _) => can_be && for_people >= for_animals,
    };
    let animals = words.iter().map(|it| it.0).filter(|&it| it != Host::Human);
    let named = animals
        .rev()
        .max_by_key(|&host| (host != Host::OtherAnimal, weigh(&|it| it == host)));
    let usual = possible.iter().copied().find(|&it| it != Host::Human);
    let host = match is_human {
        true => Host::Human,
        false => named.or(usual).unwrap_or(Host::OtherAnimal),
    };
    let word = words
        .iter()
        .find(|it| it.0 == host && possible != [Host::Human]);
    (host, word.map(|it| it.1.clone()))
}

/// The first subtype of the disease that the text names.
pub(super) fn subtype(page: &Page, disease: Disease) -> Option<(String, Range<usize>)> {
    let folded = page.reading.folded_opening();
    let text = folded.as_str();
    let is_word = |at: &Range<usize>| {
        let joins = |c: char| c.is_ascii_alphanumeric();
        !text[..at.start].ends_with(joins) && !text[at.end..].starts_with(joins)
    };
    let first = |subtype: &'static String| {
        let key = fold(subtype);
        let mut found = text.match_indices(&key).map(|(at, it)| at..at + it.len());
        Some((subtype.clone(), found.find(is_word)?))
    };
    let listed = disease.subtypes().iter().filter_map(first);
    let listed = listed.min_by_key(|(_, at)| (at.start, std::cmp::Reverse(at.end)));
    let is_influenza = disease.is_within(Disease::named("influenza"));
    let (subtype, at) = listed.or_else(|| strain(text).filter(|_| is_influenza))?;
    Some((subtype, folded.original(at)))
}

/// Whether the words name a subtype of any disease.
pub fn is_subtype(words: &str) -> bool {
    let key = fold(words.trim());
    strain(&key).is_some_and(|(_, at)| at.len() == key.len())
        || Disease::all()
            .flat_map(Disease::subtypes)
            .any(|it| fold(it) == key)
}

/// Influenza's strains are named by their proteins, as in H5N1.
fn strain(text: &str) -> Option<(String, Range<usize>)> {
    let after_digits = |at: usize| {
        let count = text[at..].bytes().take_while(u8::is_ascii_digit).count();
        (1..=2).contains(&count).then_some(at + count)
    };
    memchr::memchr_iter(b'h', text.as_bytes()).find_map(|start| {
        let middle = after_digits(start + 1).filter(|&at| text[at..].starts_with('n'))?;
        let range = start..after_digits(middle + 1)?;
        Some((text[range.clone()].to_uppercase(), range))
    })
}
