//! The one answer that several labels of an article add up to.

use std::collections::BTreeMap;

use crate::corpus::{Event, Field, Label, Term, Verdict};
use crate::text::fold;

/// The adjudicated label, else the majority. Whoever is unsure abstains. A label that was copied
/// from a reprint has a vote only where nobody has judged the article itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Gold {
    #[default]
    Unlabelled,
    Unsure,
    /// A tie, which stays open until someone adjudicates.
    Tied,
    Irrelevant,
    /// A disease, a place or any other field that no majority stands behind is left out.
    Relevant(Vec<Event>),
}

impl Gold {
    pub fn of(labels: &[Label]) -> Self {
        if let Some(last) = Label::ruling(labels) {
            return match last.verdict {
                Verdict::Relevant => Self::Relevant(last.events.clone()),
                Verdict::Irrelevant => Self::Irrelevant,
                Verdict::Unsure => Self::Unsure,
            };
        }
        if labels.iter().any(Label::is_seen) && !labels.iter().all(Label::is_seen) {
            let seen = labels.iter().filter(|label| label.is_seen());
            return Self::of(&seen.cloned().collect::<Vec<_>>());
        }
        let votes = || {
            labels
                .iter()
                .filter_map(|label| label.verdict.is_relevant())
        };
        match majority(votes()) {
            Some(true) => Self::Relevant(agreed_events(labels)),
            Some(false) => Self::Irrelevant,
            None if labels.is_empty() => Self::Unlabelled,
            None if votes().next().is_none() => Self::Unsure,
            None => Self::Tied,
        }
    }

    /// `None` where the article counts in no figure.
    pub fn is_relevant(&self) -> Option<bool> {
        match self {
            Self::Relevant(_) => Some(true),
            Self::Irrelevant => Some(false),
            Self::Unlabelled | Self::Unsure | Self::Tied => None,
        }
    }

    pub fn events(&self) -> &[Event] {
        match self {
            Self::Relevant(events) => events,
            _ => &[],
        }
    }

    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Unlabelled => "unlabelled",
            Self::Unsure => "unsure",
            Self::Tied => "tied",
            Self::Irrelevant => "irrelevant",
            Self::Relevant(_) => "relevant",
        }
    }
}

/// The team's own fields as the ruling gives them, or else most of those who filled them in.
pub fn agreed_fields(labels: &[Label]) -> BTreeMap<String, String> {
    if let Some(ruling) = Label::ruling(labels) {
        return ruling.fields.clone();
    }
    let has_seen = labels.iter().any(Label::is_seen);
    let voters = || labels.iter().filter(|label| label.is_seen() == has_seen);
    let agreed = |name: &String| {
        let value = majority(voters().filter_map(|label| label.fields.get(name)))?;
        Some((name.clone(), value.clone()))
    };
    (voters()
        .flat_map(|label| label.fields.keys())
        .filter_map(agreed))
    .collect()
}

/// The vote that more than half share.
pub fn majority<T: PartialEq>(votes: impl IntoIterator<Item = T>) -> Option<T> {
    let mut votes: Vec<T> = votes.into_iter().collect();
    let support = |vote: &T| votes.iter().filter(|other| *other == vote).count();
    let winner = votes.iter().position(|v| 2 * support(v) > votes.len())?;
    Some(votes.swap_remove(winner))
}

fn agreed_events<'a>(labels: &'a [Label]) -> Vec<Event> {
    let answers: Vec<&[Event]> = labels
        .iter()
        .filter(|label| label.verdict == Verdict::Relevant && !label.events.is_empty())
        .map(|label| &label.events[..])
        .collect();
    if let [only] = answers[..] {
        return only.to_vec();
    }
    let key = |term: &Option<Term>| term.as_ref().map(|term| fold(term.as_str()));
    let most_have = |test: &dyn Fn(&Event) -> bool| {
        2 * answers
            .iter()
            .filter(|answer| answer.iter().any(test))
            .count()
            > answers.len()
    };
    let all = || answers.iter().flat_map(|events| events.iter());
    let mut agreed: Vec<Event> = Vec::new();
    for event in all().filter(|event| most_have(&|other| event.is_same_as(other))) {
        if !agreed.iter().any(|kept| kept.is_same_as(event)) {
            // One person may give a disease in a country twice, for two towns. Those are no rival votes.
            let own = |answer: &&'a [Event]| {
                let mut same =
                    Vec::from_iter(answer.iter().filter(|other| event.is_same_as(other)));
                same.sort_by_key(|it| (it.keys(Field::Localities), it.details.cases));
                same
            };
            let each: Vec<Vec<&Event>> = answers.iter().map(own).collect();
            let versions = (0..)
                .map(|nth| Vec::from_iter(each.iter().filter_map(|same| same.get(nth).copied())));
            let held = versions.take_while(|versions| 2 * versions.len() > answers.len());
            agreed.extend(held.map(|versions| agreed_details(&versions)));
        }
    }
    if agreed.is_empty() {
        let part = |of: fn(&Event) -> &Option<Term>| {
            let held = all().find(|event| most_have(&|other| key(of(event)) == key(of(other))));
            held.and_then(|event| of(event).clone())
        };
        let partly = Event {
            disease: part(|event| &event.disease),
            place: part(|event| &event.place),
            ..Event::default()
        };
        agreed.extend((partly != Event::default()).then_some(partly));
    }
    agreed
}

/// One event as several people gave it. Whoever left a field blank abstains on it.
fn agreed_details(versions: &[&Event]) -> Event {
    let (mut agreed, blank) = (versions[0].clone(), Event::default());
    for &field in Field::DETAILS {
        let votes = versions.iter().map(|version| version.keys(field));
        let winner = majority(votes.filter(|keys| !keys.is_empty()));
        let holder = versions.iter().find(|it| Some(it.keys(field)) == winner);
        agreed.copy(field, holder.unwrap_or(&&blank));
    }
    agreed
}

#[cfg(test)]
mod tests {
    use super::*;
    use Verdict::*;

    fn labels(verdicts: &[Verdict]) -> Vec<Label> {
        let label = |(who, verdict): (usize, &Verdict)| Label::new(&who.to_string(), *verdict);
        verdicts.iter().enumerate().map(label).collect()
    }

    #[test]
    fn a_tie_stays_open_until_it_is_adjudicated() {
        let mut tied = labels(&[Relevant, Irrelevant, Unsure]);
        assert_eq!(Gold::of(&tied), Gold::Tied);
        tied[1].adjudication = true;
        assert_eq!(Gold::of(&tied), Gold::Irrelevant);
        assert_eq!(Gold::of(&labels(&[Unsure, Irrelevant])), Gold::Irrelevant);
    }

    #[test]
    fn a_disputed_place_is_left_out() {
        let mut both = labels(&[Relevant, Relevant]);
        for (label, place) in both.iter_mut().zip(["KE", "UG"]) {
            label.events.push(Event {
                disease: Some(Term::known("cholera", "Cholera")),
                place: Some(Term::known(place, place)),
                ..Event::default()
            });
        }
        let gold = Gold::of(&both);
        let event = &gold.events()[0];
        assert_eq!(
            (&event.disease, &event.place),
            (&both[0].events[0].disease, &None)
        );
    }
}
