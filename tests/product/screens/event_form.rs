//! Recording, correcting and adjudicating the fields of an event.

use epimotif::corpus::{Chooser, Details, Field};
use epimotif::project::Unblinded;
use epimotif::tui::Headless;
use serde_json::json;

use crate::commands::whole_events::TANZANIA;
use crate::support::workbench;

fn reading(text: &str) -> Headless {
    workbench(&json!({"id": "a", "language": "en", "date": "2024-03-05", "text": text}).to_string())
}

fn saved(workbench: &Headless) -> Details {
    let project = workbench.project();
    let label = project.own_label(project.find("a").unwrap()).unwrap();
    label.events[0].details.clone()
}

/// The words behind a field, and who chose them.
fn evidence(details: &Details, field: Field) -> Vec<(&str, Chooser)> {
    let spans = details.spans.iter().filter(|span| span.field == field);
    spans
        .map(|span| (&TANZANIA[span.start..span.end], span.by))
        .collect()
}

#[test]
fn two_keys_keep_the_whole_suggestion() {
    let details = saved(
        reading(TANZANIA)
            .press("y")
            .shows("Mwanza")
            .press("<Enter>"),
    );
    assert_eq!(
        [details.cases, details.new_cases, details.deaths],
        [88, 29, 4].map(Some)
    );
    assert_eq!(
        evidence(&details, Field::Cases),
        [("88", Chooser::Detector)]
    );
}

#[test]
fn a_count_is_corrected_by_stepping_through_the_text_s_numbers() {
    let details = saved(reading(TANZANIA).press("y<Tab><Tab><Ctrl-r><Enter>"));
    assert_eq!(details.cases, Some(29));
    assert_eq!(evidence(&details, Field::Cases), [("29", Chooser::Person)]);
    assert_eq!(
        evidence(&details, Field::Deaths),
        [("Four", Chooser::Detector)]
    );
}

#[test]
fn words_are_selected_with_the_keyboard_or_the_mouse() {
    let mut workbench = reading(TANZANIA);
    workbench.press("y<Tab><Tab><Tab>").click("5,000");
    workbench
        .press("<Tab><Tab><Ctrl-s><Right><Right><Enter>")
        .click("Arusha");
    let details = saved(workbench.press("<Enter>"));
    assert_eq!(details.deaths, Some(5000));
    let towns = Vec::from_iter(
        details
            .localities
            .iter()
            .map(|it| (it.name.as_str(), it.latitude.is_some())),
    );
    assert_eq!(
        towns,
        [("Mwanza", true), ("Monday", false), ("Arusha", true)]
    );
    assert!(evidence(&details, Field::Localities).contains(&("Arusha", Chooser::Person)));
}

#[test]
fn a_typed_town_is_kept_and_shown() {
    let mut workbench = reading(TANZANIA);
    workbench
        .resize(140, 40)
        .press("y<Down><Down><End>, Kijiji Kipya<Ctrl-s><Enter><Enter>")
        .shows("Mwanza, Kijiji");
    assert_eq!(saved(&workbench).localities.len(), 2);
}

#[test]
fn the_form_is_filled_for_an_article_that_was_not_flagged() {
    let mut workbench = reading("A museum in Kenya opens\nOne of its posters is about cholera.");
    let ix = workbench.project().find("a").unwrap();
    assert!(!workbench.project().is_flagged(ix));
    workbench.press("y<Enter>").shows("Cholera, Kenya");
}

#[test]
fn a_relevant_label_without_a_disease_asks_once() {
    let mut workbench = reading("A museum opens\nIt has a garden.");
    let ix = workbench.project().find("a").unwrap();
    workbench.press("y<Enter>").shows("hich disease is it?");
    assert!(workbench.project().own_label(ix).is_none());
    assert!(workbench.press("<Enter>").project().own_label(ix).is_some());
}

#[test]
fn another_town_or_count_is_a_disagreement_that_is_settled_field_by_field() {
    let label = |name, town, cases| {
        let event = json!({"disease": "cholera", "place": "TZ", "localities": [{"name": town}], "cases": cases});
        json!({"annotator": name, "verdict": "relevant", "events": [event]})
    };
    let labels = [
        label("anna", "Dar es Salaam", 88),
        label("bob", "Mwanza", 29),
    ];
    let article = json!({"id": "a", "language": "en", "text": TANZANIA, "labels": labels});
    let mut workbench = workbench(&article.to_string());
    workbench
        .press(":team<Enter>")
        .shows("they differ on the cases and towns")
        .shows("towns: Mwanza");
    workbench
        .press("y<Tab><Tab><Ctrl-t>")
        .shows("as anna has it");
    workbench
        .press("<Down><Ctrl-t><Ctrl-t>")
        .shows("as bob has it")
        .press("<Enter>");
    let project = workbench.project();
    let gold = &project.gold(project.find("a").unwrap()).events()[0].details;
    assert_eq!(
        (gold.cases, gold.localities[0].name.as_str()),
        (Some(88), "Mwanza")
    );
}

#[test]
fn a_town_is_added_and_a_name_blocked_after_a_preview() {
    let mut workbench = reading(&TANZANIA.replace("Mwanza", "Zumbari and Mwanza"));
    workbench.press("<Tab><Tab><Tab>").click("Places");
    workbench
        .press("aTanzania<Enter>Zumbari")
        .shows("In 1 article")
        .press("<Enter>");
    workbench
        .press("a<Enter>Mwanza")
        .shows("In 1 article")
        .press("<Enter>");
    let details = saved(workbench.press("<Shift-Tab><Shift-Tab><Shift-Tab>y<Enter>"));
    assert_eq!(
        Vec::from_iter(details.localities.iter().map(|it| &it.name)),
        ["Zumbari"]
    );
}

#[test]
fn enter_takes_an_offered_name_and_tab_then_goes_to_the_next_field() {
    let details = saved(reading(TANZANIA).press("y<Tab>Keny<Enter><Tab>7<Enter>"));
    assert_eq!((details.cases, details.deaths), (Some(7), Some(4)));
}

#[test]
fn typing_replaces_what_any_field_holds_and_an_arrow_keeps_it() {
    let mut workbench = reading(TANZANIA);
    workbench
        .resize(140, 40)
        .press("y<Up>first<Enter>y<Up>second<Enter>")
        .shows("“second”");
    workbench.press("Nthird<Enter>").shows("“third”");
    workbench.press("y<Up><Right>ly<Enter>").shows("“thirdly”");
}

#[test]
fn ctrl_t_after_typing_offers_the_text_again() {
    let details = saved(reading(TANZANIA).press("y<Tab><Tab><Ctrl-t>5<Ctrl-t><Enter>"));
    assert_eq!(evidence(&details, Field::Cases)[0].1, Chooser::Person);
}
