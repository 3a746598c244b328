//! Who is ill: people, or which kind of animal.

use std::ops::Range;

use super::page::{PUNCTUATION, Page, within};
use crate::lexicon::{Cue, Disease, Host};

/// The most letters between a word for people and one that says that they are ill.
const TOLD: f32 = 45.0;
/// So many bytes hold that in any script.
const NEAR: usize = 180;
/// No more words for cases than this speak for people.
const MOST_CASES: usize = 3;
const ILL: [Cue; 7] = [
    Cue::Cases,
    Cue::Deaths,
    Cue::Infection,
    Cue::Confirmed,
    Cue::OneCase,
    Cue::OneDeath,
    Cue::Status,
];

/// The host, and the word that tells it. Where the disease strikes both people and animals, the head
/// decides.
pub(super) fn host(page: &Page, disease: Disease) -> (Host, Option<Range<usize>>) {
    let possible = disease.hosts();
    let head = Head {
        words: within(&page.hosts, &page.head(), |it| it.1.start),
        cues: page.cues_in(&page.head()),
        is_mostly_human: possible[0] == Host::Human,
        page,
    };
    let is_human = possible.contains(&Host::Human) && (possible.len() == 1 || head.is_of_people());
    let animals = head
        .words
        .iter()
        .map(|it| it.0)
        .filter(|&it| it != Host::Human);
    let named = animals
        .rev()
        .max_by_key(|&host| (host != Host::OtherAnimal, head.weigh(|it| it == host)));
    let usual = possible.iter().copied().find(|&it| it != Host::Human);
    let host = match is_human {
        true => Host::Human,
        false => named.or(usual).unwrap_or(Host::OtherAnimal),
    };
    let word = (head.words.iter()).find(|it| it.0 == host && possible != [Host::Human]);
    (host, word.map(|it| it.1.clone()))
}

/// The words for hosts and the cues in the head of an article.
struct Head<'a, 'r> {
    page: &'a Page<'a, 'r>,
    words: &'a [(Host, Range<usize>)],
    cues: &'a [(Cue, Range<usize>)],
    /// The disease strikes people more often than animals.
    is_mostly_human: bool,
}

impl Head<'_, '_> {
    fn is_of_people(&self) -> bool {
        let animals = self.weigh(|it| it != Host::Human);
        // "Human health" may stand in any news, so it speaks only where animals are in question.
        let spared = self
            .of_kind(Cue::NoHumans)
            .filter(|_| animals > 0 || !self.is_mostly_human);
        let animals = animals + spared.map(|at| self.weight(at)).sum::<usize>();
        let people = self.for_people();
        people >= animals && (self.is_mostly_human || people > animals.min(1))
    }

    /// A sick person is the news, however many birds they had touched. One who is only warned or quoted
    /// tells little in news of a disease that mostly strikes animals.
    fn for_people(&self) -> usize {
        let humans = self.words.iter().filter(|it| it.0 == Host::Human);
        let people = self.of_kind(Cue::People).map(|at| (at, 1));
        let persons = Vec::from_iter(humans.map(|it| (&it.1, 3)).chain(people));
        let weigh = |&(at, most): &(&Range<usize>, usize)| match is_ill(self.page, at) {
            true => self.weight(at) * most,
            false if self.is_mostly_human => self.weight(at) * most.div_ceil(2),
            false => most / 2,
        };
        // Cases with no animal beside them are those of people, if any people are about.
        let is_apart = |at: &&Range<usize>| {
            let near = within(self.words, &around(self.page, at), |it| it.1.start);
            !near
                .iter()
                .any(|it| it.0 != Host::Human && is_in_clause(self.page, at, &it.1))
        };
        let cases = self.of_kind(Cue::Cases).filter(is_apart).take(MOST_CASES);
        let cases = cases.filter(|_| self.is_mostly_human || !persons.is_empty());
        persons.iter().map(weigh).sum::<usize>() + cases.count()
    }

    fn of_kind(&self, cue: Cue) -> impl Iterator<Item = &Range<usize>> {
        (self.cues.iter()).filter_map(move |it| (it.0 == cue).then_some(&it.1))
    }

    fn weigh(&self, is_wanted: impl Fn(Host) -> bool) -> usize {
        let own = self.words.iter().filter(|it| is_wanted(it.0));
        own.map(|it| self.weight(&it.1)).sum()
    }

    /// A word in the title counts three times.
    fn weight(&self, word: &Range<usize>) -> usize {
        if self.page.title().contains(&word.start) {
            3
        } else {
            1
        }
    }
}

/// Whether the clause of a word for people tells of illness, and no denial or warning leads up to it.
fn is_ill(page: &Page, word: &Range<usize>) -> bool {
    let near = page.cues_in(&around(page, word)).iter();
    let mut close = near.filter(|it| is_in_clause(page, &it.1, word));
    close.clone().any(|it| ILL.contains(&it.0))
        && !close.any(|it| matches!(it.0, Cue::Denial | Cue::Advice) && it.1.start < word.start)
}

/// The part of its sentence around a word.
fn around(page: &Page, word: &Range<usize>) -> Range<usize> {
    let sentence = page.sentence_at(word.start);
    sentence.start.max(word.start.saturating_sub(NEAR))..sentence.end.min(word.end + NEAR)
}

fn is_in_clause(page: &Page, a: &Range<usize>, b: &Range<usize>) -> bool {
    page.gap(a, b) <= TOLD && !page.between(a, b).contains(PUNCTUATION)
}
