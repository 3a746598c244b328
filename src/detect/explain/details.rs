//! What was extracted beside the main disease and place, and where the label says otherwise.

use super::{Cause, Clue, Explainer, Finding, is_found};
use crate::corpus::{Event, Field};
use crate::lexicon::{Disease, Place};

/// It is `None` where there is nothing to add to the disease and the place.
pub(super) fn of_events(case: &Explainer, events: &[Event]) -> Option<Finding> {
    let mut sentences = Vec::new();
    for (nth, event) in events.iter().enumerate() {
        let details = event.details.to_string();
        match (nth, details.is_empty()) {
            (0, true) => {}
            (0, false) => sentences.push(format!("It gives {details}.")),
            (_, true) => sentences.push(format!("It also reports {}.", title(event))),
            (_, false) => sentences.push(format!("It also reports {}: {details}.", title(event))),
        }
        let labelled = case.expected.events.iter().find(|it| is_found(it, event));
        for (labelled, &field) in labelled
            .iter()
            .flat_map(|it| Field::DETAILS.iter().map(move |field| (it, field)))
        {
            if !labelled.keys(field).is_empty() && labelled.keys(field) != event.keys(field) {
                let values = labelled.values(field).join(", ");
                sentences.push(format!("For the {field} the label says {values}."));
            }
        }
    }
    let spans = events.iter().flat_map(|event| &event.details.spans);
    let spans = spans.filter(|span| Field::DETAILS.contains(&span.field));
    let ranges = spans.filter_map(|span| span.bytes(&case.document.text));
    let finding = Finding::new(Cause::Named, sentences.join(" "));
    (!sentences.is_empty()).then(|| finding.marking(ranges, Clue::Detail))
}

/// As in "Cholera in Kenya".
fn title(event: &Event) -> String {
    let disease = event
        .disease
        .as_ref()
        .map(|it| Disease::named(it.as_str()).name());
    let place = event
        .place
        .as_ref()
        .and_then(|it| Place::from_code(it.as_str()));
    let place = place.map_or(String::new(), |place| format!(" in {place}"));
    format!("{}{place}", disease.unwrap_or("cases"))
}
