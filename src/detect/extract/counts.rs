//! Which numbers count cases or deaths, and whose.
//!
//! Languages put the noun before the number or after it. So each telling word goes to the nearest
//! number in its sentence, and a number is whatever its own words make it.

use std::ops::Range;

use chrono::Datelike;

use super::Topic;
use super::page::{Page, within};
use crate::lexicon::{Cue, Host, NameKind, Number, Place, PlaceMention};

/// The most letters between a number and a word of its own that follows it, or stands before it.
const AFTER: f32 = 55.0;
const BEFORE: f32 = 40.0;
/// A mark of punctuation parts a word from a number as much as so many letters.
const COMMA: f32 = 12.0;
/// Within so many letters, words qualify one another: "new confirmed cases", "patients who died".
const CLOSE: f32 = 22.0;
/// The most letters between a part and its whole, as in "3 out of the 5".
const PART: f32 = 12.0;
const TOUCHING: f32 = 1.5;
const PUNCTUATION: [char; 10] = [',', ';', '(', ')', '，', '、', '；', '（', '）', '،'];
const NOUNS: [Cue; 5] = [
    Cue::Cases,
    Cue::Deaths,
    Cue::Infection,
    Cue::Confirmed,
    Cue::Status,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Cases,
    Deaths,
}

pub(super) struct Count {
    pub range: Range<usize>,
    pub value: u32,
    pub kind: Kind,
    pub is_new: bool,
    /// Among the counts of one kind and topic, the highest rank is the event's.
    pub rank: f32,
    pub topic: Topic,
    /// It is tied to its place and disease firmly enough to make them an event.
    pub opens_event: bool,
}

/// A number with the words that belong to it, each with its distance in letters.
struct Claim<'a> {
    number: &'a Number,
    /// Where it stands, with the words that spell it out beforehand.
    spelt: Range<usize>,
    words: Vec<(Cue, &'a Range<usize>, f32)>,
}

/// The counts of the present outbreak.
pub(super) fn of(page: &Page) -> Vec<Count> {
    let mut counts = Vec::new();
    // The one country that the paragraph or its heading has named so far.
    let mut section: Option<Place> = None;
    let mut is_headed = false;
    for sentence in &page.sentences {
        if page.text[..sentence.start].ends_with('\n') && !std::mem::take(&mut is_headed) {
            section = None;
        }
        let places: Vec<&PlaceMention> = page.places_in(sentence).collect();
        let mut found = in_sentence(page, sentence);
        for nth in 0..found.len() {
            let place = place_of(page, &found, nth, &places);
            let count = &mut found[nth];
            let is_own =
                |it: &&PlaceMention| Some(Some(it.place)) == place && it.kind == NameKind::Own;
            count.opens_event =
                places.iter().any(is_own) && place.flatten().is_some_and(Place::is_country);
            let region = page.main.1.filter(|it| !it.is_country());
            count.topic.1 = place.unwrap_or(section.or(page.main.1)).or(region);
        }
        // A count of several countries together is their region's, and none of theirs.
        found.retain(|count| count.topic.1.is_some() || page.main.1.is_none());
        if !is_past(page, sentence) {
            counts.append(&mut found);
        }
        if let [first, ..] = places[..] {
            let leads = page.is_heading(sentence) || page.text[..first.range.start].ends_with('\n');
            let is_alone = places.iter().all(|it| it.place == first.place);
            section = (leads && is_alone && first.kind == NameKind::Own).then_some(first.place);
            is_headed = page.is_heading(sentence);
        }
    }
    counts.extend(singles(page));
    counts
}

fn in_sentence(page: &Page, sentence: &Range<usize>) -> Vec<Count> {
    let numbers = within(page.reading.numbers(), sentence, |it| it.range.start);
    if is_table(page, numbers) {
        return Vec::new();
    }
    let numbers = numbers.iter().filter(|number| may_count(page, number));
    let mut claims: Vec<Claim> = Vec::new();
    for number in numbers {
        // Broadcasters spell a number out and then repeat it in figures.
        let is_same = |last: &mut Claim| {
            let (earlier, range) = (&last.number.range, &number.range);
            !page.text[earlier.clone()].starts_with(char::is_numeric)
                && (last.number.value <= number.value || number.value.is_none())
                && page.gap(earlier, range) <= BEFORE
                && page.cues_in(&(earlier.start..range.start)).is_empty()
                && page
                    .places_in(&(earlier.start..range.start))
                    .next()
                    .is_none()
                && (last.number.value == number.value
                    || last.number.value.is_none_or(|it| it >= 10))
        };
        let start = claims
            .pop_if(is_same)
            .map_or(number.range.start, |it| it.spelt.start);
        claims.push(Claim {
            number,
            spelt: start..number.range.end,
            words: Vec::new(),
        });
    }
    let has_total = page.has_cue(sentence, &[Cue::Total]);
    for (cue, at) in page.cues_in(sentence) {
        let next = claims.partition_point(|it| it.number.range.end <= at.start);
        let distance = |nth: usize, most: f32| {
            let number = &claims.get(nth)?.spelt;
            let marks = page.between(number, at).matches(PUNCTUATION).count();
            Some((nth, page.gap(number, at) + COMMA * marks as f32)).filter(|it| it.1 <= most)
        };
        // In "cases rose to 50 and deaths to 4", the 50 has its noun already.
        let cost = |&(nth, distance): &(usize, f32)| {
            let is_taken = nth < next && distance > TOUCHING && claims[nth].is_led_by_noun();
            distance
                + if is_taken && NOUNS[..2].contains(cue) {
                    CLOSE
                } else {
                    0.0
                }
        };
        let near = |nth: usize| {
            claims
                .get(nth)
                .is_some_and(|it| page.gap(&it.spelt, at) <= AFTER)
        };
        let sides = [
            next.checked_sub(1).map(|nth| (nth, AFTER)),
            Some((next, if has_total { AFTER } else { BEFORE })),
        ];
        let sides = sides.into_iter().flatten().filter(|it| near(it.0));
        let owner = sides
            .filter_map(|(nth, most)| distance(nth, most))
            .min_by(|a, b| cost(a).total_cmp(&cost(b)));
        if let Some((nth, distance)) = owner {
            claims[nth].words.push((*cue, at, distance));
        }
    }
    // In "two of the six patients died", the deaths are the part's.
    for nth in 1..claims.len() {
        let [part, whole] = &mut claims[nth - 1..=nth] else {
            continue;
        };
        let is_part = part.number.value < whole.number.value
            && page.gap(&part.number.range, &whole.number.range) <= PART
            && !page
                .between(&part.number.range, &whole.number.range)
                .contains(PUNCTUATION)
            && !part.has(&NOUNS, AFTER)
            && whole.has(&[Cue::Cases, Cue::People], CLOSE);
        if is_part {
            let deaths = whole.words.extract_if(.., |it| it.0 == Cue::Deaths);
            part.words.extend(deaths);
        }
    }
    let mut counts: Vec<Count> = Vec::new();
    let noun = page
        .cues_in(sentence)
        .iter()
        .find_map(|(cue, _)| kind_of(*cue).filter(|_| *cue != Cue::Confirmed));
    for claim in &claims {
        let (range, last) = (&claim.number.range, counts.last());
        let is_total = claim.has(&[Cue::Total], BEFORE);
        let is_listed = page
            .places_in(&(range.start.saturating_sub(60)..range.end + 20))
            .any(|it| page.gap(&it.range, range) <= 8.0);
        let inherited = match claim.has(&[Cue::People], PART) && !is_total && !is_listed {
            true => noun,
            false => last
                .map(|last| last.kind)
                .or(noun)
                .filter(|_| is_total || is_listed),
        };
        let Some((kind, value)) = claim.kind(page, inherited).zip(claim.number.value) else {
            continue;
        };
        let kind = if last.is_none() && is_first_of_pair(page, sentence, claim, &claims) {
            Kind::Cases
        } else {
            kind
        };
        if is_of_other_time(page, sentence, range) {
            continue;
        }
        let is_today = page.has_cue(sentence, &[Cue::New])
            && last.is_some_and(|last| last.is_new)
            && claim.words.iter().all(|it| it.0 != Cue::Total);
        counts.push(Count {
            is_new: claim.is_new(page)
                || is_today
                    && page.gap(&last.map_or(range.clone(), |it| it.range.clone()), range) <= AFTER
                    && !page.has_cue(&(sentence.start..range.start), &[Cue::Total]),
            topic: (disease_of(page, sentence, range), None),
            range: range.clone(),
            rank: rank(page, range, value, is_total),
            opens_event: false,
            value,
            kind,
        });
    }
    counts
}

/// Whether a sentence is a table that has lost its columns, so that figures stand side by side.
fn is_table(page: &Page, numbers: &[Number]) -> bool {
    let is_figure = |it: &Number| {
        page.text[it.range.clone()]
            .chars()
            .all(|c| !c.is_alphabetic())
    };
    let are_neighbours = |pair: &&[Number]| {
        pair.iter().all(is_figure)
            && page
                .between(&pair[0].range, &pair[1].range)
                .trim()
                .is_empty()
    };
    numbers.windows(2).filter(are_neighbours).count() >= 3
}

/// Whether a number is the cases in "the cases and deaths are now 390 and 267 deaths".
fn is_first_of_pair(page: &Page, sentence: &Range<usize>, claim: &Claim, all: &[Claim]) -> bool {
    let before = sentence.start..claim.number.range.start;
    let is_its_deaths = |later: &Claim| {
        later.number.range.start > before.end
            && later.number.value < claim.number.value
            && later.has(&[Cue::Deaths], TOUCHING)
    };
    [Cue::Cases, Cue::Deaths]
        .iter()
        .all(|&noun| page.has_cue(&before, &[noun]))
        && !claim.has(&[Cue::Deaths], TOUCHING)
        && all.iter().any(is_its_deaths)
}

/// News gives its own figures first, and a total is larger than its parts. The weights were chosen on
/// the tuning part of the coded reports and of the model-labelled news.
fn rank(page: &Page, range: &Range<usize>, value: u32, is_total: bool) -> f32 {
    let nth = page.sentences.partition_point(|it| it.start <= range.start);
    0.6 * (value as f32).ln_1p() - 2.0 * (nth as f32).ln() + f32::from(u8::from(is_total))
}

/// Whether words such as "last year" or "could reach" lead up to a number, or follow it closely.
fn is_of_other_time(page: &Page, sentence: &Range<usize>, number: &Range<usize>) -> bool {
    page.cues_in(sentence).iter().any(|(cue, at)| {
        let most = if at.start < number.start { AFTER } else { PART };
        *cue == Cue::OtherTime && page.gap(at, number) <= most
    })
}

/// The counts that the head gives without a number, as in "first death".
fn singles(page: &Page) -> impl Iterator<Item = Count> {
    page.cues_in(&page.head()).iter().filter_map(|(cue, at)| {
        let kind = match cue {
            Cue::OneCase => Kind::Cases,
            Cue::OneDeath => Kind::Deaths,
            _ => return None,
        };
        let sentence = page.sentence_at(at.start);
        let is_elsewhere = page.places_in(&sentence).next().is_some()
            && page
                .places_in(&sentence)
                .all(|it| Some(it.place) != page.main.1);
        let is_unreal = is_past(page, &sentence) || page.has_cue(&sentence, &[Cue::Denial]);
        (!is_elsewhere && !is_unreal).then(|| Count {
            range: at.clone(),
            value: 1,
            kind,
            is_new: false,
            rank: f32::MIN,
            topic: page.main,
            opens_event: false,
        })
    })
}

fn kind_of(cue: Cue) -> Option<Kind> {
    match cue {
        Cue::Deaths => Some(Kind::Deaths),
        Cue::Cases | Cue::Infection | Cue::Confirmed => Some(Kind::Cases),
        _ => None,
    }
}

/// Whether a number is anything but a date, a year, or an amount of days, doses and the like.
fn may_count(page: &Page, number: &Number) -> bool {
    let range = &number.range;
    let next = page
        .days
        .partition_point(|day| day.range.end <= range.start);
    if page
        .days
        .get(next)
        .is_some_and(|day| day.range.start < range.end)
    {
        return false;
    }
    let near = page.cues_in(&(range.start.saturating_sub(60)..range.end + 12));
    let touches = |kinds: &[Cue], is_after: bool| {
        near.iter().any(|(cue, at)| {
            kinds.contains(cue)
                && (at.end > range.end || at.start >= range.start) == is_after
                && page.gap(at, range) <= TOUCHING
                && !page.between(at, range).contains(PUNCTUATION)
        })
    };
    let is_counted = touches(
        &[
            Cue::Cases,
            Cue::Deaths,
            Cue::People,
            Cue::New,
            Cue::Infection,
        ],
        true,
    );
    let is_within = |(cue, at): &(Cue, Range<usize>)| {
        *cue == Cue::Recent && at.start <= range.start && range.end <= at.end
    };
    let is_money = page.text[..range.start]
        .trim_end()
        .ends_with(['$', '€', '£', '¥', '₹']);
    let year = page.reading.document.date.map(|date| date.year() as u32);
    let is_present_year = year
        .zip(number.value)
        .is_some_and(|(a, b)| a.abs_diff(b) <= 1);
    let is_counted = is_counted && !(number.may_be_year && is_present_year);
    let is_doubtful = number.may_be_year || touches(&[Cue::Measure], false);
    !(touches(&[Cue::Measure], true)
        || near.iter().any(is_within)
        || is_money
        || is_doubtful && !is_counted)
}

impl Claim<'_> {
    fn has(&self, kinds: &[Cue], most: f32) -> bool {
        self.words
            .iter()
            .any(|it| kinds.contains(&it.0) && it.2 <= most)
    }

    fn is_led_by_noun(&self) -> bool {
        let leads = |it: &(Cue, &Range<usize>, f32)| it.1.end <= self.number.range.start;
        (self.words.iter()).any(|it| NOUNS[..2].contains(&it.0) && leads(it))
    }

    /// `inherited` is what it counts if it has no noun of its own.
    fn kind(&self, page: &Page, inherited: Option<Kind>) -> Option<Kind> {
        let nouns = self.words.iter().filter(|it| NOUNS.contains(&it.0));
        // A word such as "reported" says little, and gives way to any other.
        let weight = |it: &&(Cue, _, f32)| it.2 + if it.0 == Cue::Confirmed { AFTER } else { 0.0 };
        let Some(&(noun, at, distance)) =
            nouns.clone().min_by(|a, b| weight(a).total_cmp(&weight(b)))
        else {
            return inherited;
        };
        let qualifies = |it: &&(Cue, &Range<usize>, f32)| {
            let is_beyond =
                (it.1.start >= self.number.range.start) == (at.start >= self.number.range.start);
            matches!(it.0, Cue::Deaths | Cue::Status)
                && page.gap(it.1, at) <= if is_beyond { CLOSE / 2.0 } else { CLOSE }
                && !page.between(it.1, at).contains(PUNCTUATION)
        };
        let noun = nouns
            .clone()
            .find(qualifies)
            .filter(|_| noun != Cue::Deaths)
            .map_or(noun, |it| it.0);
        let animals = within(
            &page.hosts,
            &(self.number.range.end..self.number.range.end + 3),
            |it| it.1.start,
        );
        let is_of_someone =
            self.has(&[Cue::People], CLOSE) || animals.iter().any(|it| it.0 != Host::Human);
        let is_telling = match noun {
            Cue::Confirmed => is_of_someone || distance <= CLOSE / 2.0 || inherited.is_some(),
            _ => is_of_someone || distance <= BEFORE || self.has(&[Cue::Total], AFTER),
        };
        match noun {
            Cue::Confirmed => inherited.or(kind_of(noun)),
            _ => kind_of(noun),
        }
        .filter(|_| is_telling)
    }

    /// Whether it is given as an increase: "29 new cases", "new cases: 29", "another 29".
    fn is_new(&self, page: &Page) -> bool {
        let number = &self.number.range;
        self.words.iter().any(|&(cue, at, distance)| {
            let has_noun = || page.has_cue(&(at.start..number.start), &NOUNS);
            cue == Cue::New
                && distance <= CLOSE
                && (at.start >= number.end || distance <= TOUCHING || has_noun())
        })
    }
}

/// Whether a sentence tells of an earlier outbreak, or of every year.
fn is_past(page: &Page, sentence: &Range<usize>) -> bool {
    let numbers = within(page.reading.numbers(), sentence, |it| it.range.start).iter();
    let years = numbers.filter(|it| it.may_be_year && !may_count(page, it));
    let latest = years.filter_map(|it| it.value).max();
    let now = page.reading.document.date.map(|date| date.year() as u32);
    let is_old = latest
        .zip(now)
        .is_some_and(|(latest, now)| latest + 1 < now);
    let runs_on = page.has_cue(sentence, &[Cue::Total, Cue::Recent]);
    (is_old || page.has_cue(sentence, &[Cue::History, Cue::Statistics])) && !runs_on
}

/// The disease that stands nearest, if the sentence names only others than the main one.
fn disease_of(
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

/// The place that its sentence gives the `nth` count. It is `None` where the sentence gives none, and
/// `Some(None)` where the count is that of several places together.
fn place_of(
    page: &Page,
    counts: &[Count],
    nth: usize,
    places: &[&PlaceMention],
) -> Option<Option<Place>> {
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
    let at = counts[nth].range.start;
    let stretch = |count: &Count| places.partition_point(|it| it.range.start < count.range.start);
    let here = stretch(&counts[nth]);
    // Either each place leads its counts, as in "Guinea, 49 cases", or it follows them.
    let leads = first.range.start < counts[0].range.start
        && places.last()?.range.start < counts.last()?.range.start;
    let own = match (leads || here == places.len(), here) {
        (true, 1..) => {
            let earlier = counts[..nth]
                .iter()
                .map(stretch)
                .filter(|&it| it < here)
                .max();
            &places[earlier.unwrap_or(0)..here]
        }
        _ => {
            let later = counts[nth..].iter().map(stretch).find(|&it| it > here);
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
