//! Who is ill: people, or which kind of animal.

use std::cmp::Reverse;
use std::ops::Range;

use super::page::{PUNCTUATION, Page, within};
use crate::lexicon::{Cue, Disease, Host};

/// The most letters between two words of one clause.
const TOLD: f32 = 45.0;
/// The most letters before the subject of a title, and between it and its verb.
const SUBJECT: f32 = 8.0;
const TOUCHING: f32 = 1.5;
/// So many bytes hold that in any script.
const NEAR: usize = 180;
/// No more words for cases and deaths than this speak for people.
const MOST_CASES: usize = 3;
/// How many times a word counts in the title, and a word such as "woman" beside one such as "people".
const TITLED: usize = 3;
const PERSONAL: usize = 3;
const ILL: [Cue; 6] = [
    Cue::Cases,
    Cue::Deaths,
    Cue::Infection,
    Cue::Confirmed,
    Cue::OneCase,
    Cue::OneDeath,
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
    if possible == [Host::Human] {
        let animal = head.sick_subject();
        return animal.map_or((Host::Human, None), |it| (it.0, Some(it.1.clone())));
    }
    let usual = possible.iter().copied().find(|&it| it != Host::Human);
    let host = match possible.contains(&Host::Human) && head.is_of_people() {
        true => Host::Human,
        false => head.animal().or(usual).unwrap_or(Host::OtherAnimal),
    };
    let word = head.words.iter().find(|it| it.0 == host);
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
    /// The kind that is named most, and of those the first.
    fn animal(&self) -> Option<Host> {
        let rank = |host: Host| {
            let own = self.words.iter().filter(|it| it.0 == host);
            let weight: usize = own.clone().map(|it| self.weight(&it.1)).sum();
            let first = own.map(|it| Reverse(it.1.start)).next()?;
            Some(((host != Host::OtherAnimal, weight, first), host))
        };
        let animals = Host::ALL
            .iter()
            .map(|it| it.0)
            .filter(|&it| it != Host::Human);
        animals.filter_map(rank).max().map(|it| it.1)
    }

    /// The animal that opens the title and is said to be ill, as in "Mink test positive", where the head has no
    /// word for people or cases. Less will not do for a disease of people, whose news names animals as its source.
    fn sick_subject(&self) -> Option<&(Host, Range<usize>)> {
        let (page, subject) = (self.page, self.words.first()?);
        let mut later = page
            .cues_in(&(subject.1.end..page.title().end.max(subject.1.end)))
            .iter();
        let is_ill = later.any(|(cue, at)| {
            matches!(cue, Cue::Infection | Cue::Confirmed)
                && page.are_close(&subject.1, at, SUBJECT)
        });
        let has_people = self.words.iter().any(|it| it.0 == Host::Human)
            || page.has_cue(&page.head(), &[Cue::People, Cue::Cases]);
        (is_ill && !has_people && page.gap(&(0..0), &subject.1) <= SUBJECT).then_some(subject)
    }

    fn is_of_people(&self) -> bool {
        let (people, animals) = (self.for_people(), self.for_animals());
        // One word for people against one for birds leaves bird flu to the birds.
        people >= animals && (self.is_mostly_human || people > animals.min(1))
    }

    /// A sick person is the news, however many birds they had touched. One who is only warned or quoted
    /// tells little in news of a disease that mostly strikes animals.
    fn for_people(&self) -> usize {
        let humans = self.words.iter().filter(|it| it.0 == Host::Human);
        let people = self.cues.iter().filter(|it| it.0 == Cue::People);
        let persons = (humans.map(|it| (&it.1, PERSONAL))).chain(people.map(|it| (&it.1, 1)));
        let are_about = self.is_mostly_human || persons.clone().next().is_some();
        let of_person = |(at, most)| {
            let is_ill = self.is_mostly_human
                || self.is_told(at, |it| ILL.contains(it) || *it == Cue::Status);
            if is_ill {
                self.weight(at) * most
            } else {
                most / 2
            }
        };
        // Cases and deaths with no animal beside them are those of people, if any people are about.
        // Those with a number weigh more.
        let counted = self.cues.iter().filter_map(|(cue, at)| {
            let weight = match cue {
                Cue::Cases => 1,
                Cue::Deaths => self.weight(at),
                _ => return None,
            };
            let mut numbers = self.page.numbers_in(&around(at)).iter();
            let is_counted = numbers.any(|it| self.page.gap(&it.range, at) <= TOUCHING);
            let weight = weight + usize::from(is_counted);
            (are_about && self.hosts_beside(at).all(|it| it == Host::Human)).then_some(weight)
        });
        persons.map(of_person).chain(counted.take(MOST_CASES)).sum()
    }

    /// Bats and dogs are often only the source of a disease that mostly strikes people.
    fn for_animals(&self) -> usize {
        let animals = self.words.iter().filter(|it| it.0 != Host::Human);
        let are_about = !self.is_mostly_human || animals.clone().next().is_some();
        let of_animal = |(_, at): &(Host, Range<usize>)| {
            let has_person = self.hosts_beside(at).any(|it| it == Host::Human)
                || self.cues_beside(at).any(|it| it.0 == Cue::People);
            match !has_person && self.is_told(at, |it| ILL.contains(it)) {
                true => self.weight(at).max(2),
                false if self.is_mostly_human => self.weight(at) / TITLED,
                false => self.weight(at),
            }
        };
        // "Human health" may stand in any news, so it speaks only where animals are about.
        let spared = (self.cues.iter()).filter(|it| it.0 == Cue::NoHumans && are_about);
        animals
            .map(of_animal)
            .chain(spared.map(|it| self.weight(&it.1)))
            .sum()
    }

    /// Whether a word's clause has such a cue or names a disease, and no denial or warning leads up to it.
    fn is_told(&self, word: &Range<usize>, is_wanted: fn(&Cue) -> bool) -> bool {
        let mut names = self.page.names_in(&around(word));
        let is_doubt = |(cue, at): &(Cue, Range<usize>)| {
            matches!(cue, Cue::Denial | Cue::Advice) && at.start < word.start
        };
        (names.any(|it| self.share_clause(&it.form, word))
            || self.cues_beside(word).any(|it| is_wanted(&it.0)))
            && !self.cues_beside(word).any(is_doubt)
    }

    fn hosts_beside(&self, word: &Range<usize>) -> impl Iterator<Item = Host> {
        let near = within(self.words, &around(word), |it| it.1.start).iter();
        near.filter(|it| self.share_clause(&it.1, word))
            .map(|it| it.0)
    }

    fn cues_beside(&self, word: &Range<usize>) -> impl Iterator<Item = &(Cue, Range<usize>)> {
        (self.page.cues_in(&around(word)).iter()).filter(|it| self.share_clause(&it.1, word))
    }

    /// The commas around an age part no clauses, as in "Woman, 56, dies".
    fn share_clause(&self, a: &Range<usize>, b: &Range<usize>) -> bool {
        let page = self.page;
        let parts = (page.between(a, b)).split(|c| PUNCTUATION.contains(&c) || c == ':');
        let ages = parts.clone().filter(|it| it.trim().parse::<u8>().is_ok());
        page.gap(a, b) <= TOLD
            && page.sentence_number(a.start) == page.sentence_number(b.start)
            && parts.count() <= 1 + 2 * ages.count()
    }

    fn weight(&self, word: &Range<usize>) -> usize {
        match self.page.title().contains(&word.start) {
            true => TITLED,
            false => 1,
        }
    }
}

fn around(word: &Range<usize>) -> Range<usize> {
    word.start.saturating_sub(NEAR)..word.end + NEAR
}
