//! The disease and the place that a count belongs to.

use std::ops::Range;

use super::figures::BEFORE;
use crate::detect::extract::page::{PUNCTUATION, Page};
use crate::lexicon::{NameKind, Place, PlaceMention};

/// Past so many letters and a comma, a sentence has turned to something else.
const LATER_CLAUSE: f32 = 100.0;

/// The disease that stands nearest, if the sentence names only others than the main one.
pub fn disease_of(
    page: &Page,
    sentence: &Range<usize>,
    number: &Range<usize>,
) -> Option<crate::lexicon::Disease> {
    let main = page.main.0?;
    let named = page
        .names_in(sentence)
        .filter(|hit| !hit.disease.is_everyday());
    let nearest = named.min_by(|a, b| {
        page.gap(&a.form, number)
            .total_cmp(&page.gap(&b.form, number))
    });
    let is_other = |hit: &&crate::detect::Hit| {
        let is_related =
            hit.disease.is_kin(main) || hit.disease.is_within(main) || main.is_within(hit.disease);
        !is_related && page.gap(&hit.form, number) <= BEFORE
    };
    Some(nearest.filter(is_other).map_or(main, |hit| hit.disease))
}

/// The place that its sentence gives the number `at`, where the sentence's counts start at `counts`. It
/// is `None` where the sentence gives none, and `Some(None)` for several places together.
pub fn place_of(
    page: &Page,
    at: usize,
    counts: &[usize],
    places: &[&PlaceMention],
) -> Option<Option<Place>> {
    // A place that follows the last count in a clause of its own belongs to something else, unless it is
    // the only country of the sentence.
    let last = at.max(*counts.last().unwrap_or(&at));
    // A headline's comma joins two stories, as in "Uganda has 14 cases, Kenya checks its border".
    let is_placed_headline = page.title().contains(&at)
        && (places.first()).is_some_and(|it| it.range.start < at && Some(it.place) == page.main.1);
    let is_its_own = |it: &&PlaceMention| {
        let between = page.text.get(last..it.range.start).unwrap_or_default();
        let is_far = is_placed_headline || page.gap(&(last..last), &it.range) > LATER_CLAUSE;
        !(between.contains([';', '；']) || is_far && between.contains(PUNCTUATION))
    };
    let only_country = usize::from(places.first()?.place.is_country());
    let places = &places[..places.partition_point(is_its_own).max(only_country)];
    let first = places.first()?;
    let is_main = |it: &&PlaceMention| Some(it.place) == page.main.1;
    // A town is looked up in every country, so one that lies elsewhere may be a namesake.
    if places
        .iter()
        .all(|it| it.kind > NameKind::Capital || is_main(it))
    {
        return places.iter().any(is_main).then_some(page.main.1);
    }
    let places: Vec<&PlaceMention> = places
        .iter()
        .copied()
        .filter(|it| it.kind <= NameKind::Capital || is_main(it))
        .collect();
    let stretch = |&count: &usize| places.partition_point(|it| it.range.start < count);
    let here = stretch(&at);
    // Either each place leads its counts, as in "Guinea, 49 cases", or it follows them.
    let leads = first.range.start < at.min(*counts.first().unwrap_or(&at))
        && places.last()?.range.start < at.max(*counts.last().unwrap_or(&at));
    let own = match (leads || here == places.len(), here) {
        (true, 1..) => {
            let earlier = counts.iter().map(stretch).filter(|&it| it < here).max();
            &places[earlier.unwrap_or(0)..here]
        }
        _ => {
            let later = counts.iter().map(stretch).find(|&it| it > here);
            &places[here..later.unwrap_or(places.len())]
        }
    };
    let nearest = own.iter().min_by_key(|it| it.range.start.abs_diff(at))?;
    let is_beside = |it: &&PlaceMention| {
        it.place != nearest.place
            && it.place.is_country()
            && page.gap(&it.range, &nearest.range) <= 9.0
    };
    let is_shared = nearest.place.is_country() && own.iter().any(is_beside);
    Some((!is_shared).then_some(nearest.place))
}
