//! Labelling on the Read screen.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use epimotif::corpus::{Label, Term, Verdict};
use epimotif::formats::read::read_native;
use epimotif::project::Unblinded;
use epimotif::tui::Headless;

use crate::support::{Folder, THREE, workbench, workbench_on};

fn label<'a>(workbench: &'a Headless, id: &str) -> Option<&'a Label> {
    workbench
        .project()
        .own_label(workbench.project().find(id).unwrap())
}

fn labels(workbench: &Headless) -> usize {
    let project = workbench.project();
    project.all().map(|ix| project.labels(ix).len()).sum()
}

/// The workbench with only this article listed.
fn reading(words: &str) -> Headless {
    let mut workbench = workbench(THREE);
    workbench.press(&format!("/{words}<Enter>"));
    workbench
}

#[test]
fn relevant_confirms_the_suggestion_with_enter() {
    let mut workbench = reading("kenya");
    workbench
        .press("y")
        .shows("Disease")
        .press("<Enter>")
        .shows("Cholera, Kenya");
    let label = label(&workbench, "a").unwrap();
    assert_eq!(
        (label.verdict, label.saw_detector),
        (Verdict::Relevant, true)
    );
    assert_eq!(
        label.events[0].disease.as_ref().unwrap().as_str(),
        "cholera"
    );
    assert_eq!(label.events[0].place.as_ref().unwrap().as_str(), "KE");
}

#[test]
fn a_suggestion_is_never_a_label() {
    let mut workbench = workbench(THREE);
    workbench.press("jjkky<Esc>]q");
    assert!(workbench.has_quit());
    assert_eq!(labels(&workbench), 0);
}

#[test]
fn the_form_takes_several_events_free_text_cases_and_a_note() {
    let mut workbench = reading("kenya");
    workbench.press(
        "y<Tab>COTE D<Tab>1,200<Ctrl-n>kkolera zino<Tab>Mombasa<Tab><Down><Down><Down>check this<Enter>",
    );
    let label = label(&workbench, "a").unwrap();
    let [first, second] = &label.events[..] else {
        panic!("{label:?}")
    };
    assert_eq!(
        (first.place.as_ref().unwrap().as_str(), first.details.cases),
        ("CI", Some(1200))
    );
    assert_eq!(second.disease, Some(Term::typed("kkolera zino")));
    assert_eq!(second.place, Some(Term::known("KE", "Mombasa")));
    assert_eq!(label.note, "check this");
}

#[test]
fn pickers_ignore_case_and_accents_in_any_script() {
    let mut workbench = workbench(r#"{"id":"g","language":"el","text":"Νέα από την πόλη"}"#);
    workbench
        .press("yΧΟΛΕΡ<Tab>ελλαδ<Enter><Enter>")
        .shows("Cholera, Greece");
}

#[test]
fn a_wrong_count_keeps_the_form_open_and_saves_nothing() {
    let mut workbench = reading("kenya");
    workbench
        .press("y<Tab><Tab>1.5<Enter>")
        .shows("not a number of cases")
        .shows("Disease");
    assert_eq!(labels(&workbench), 0);
}

#[test]
fn undo_returns_to_the_article_and_redo_labels_it_again() {
    let mut workbench = reading("kenya");
    workbench
        .press("sn<Esc>juu")
        .shows("Undid")
        .shows("40 cases");
    assert_eq!(label(&workbench, "a").unwrap().verdict, Verdict::Unsure);
    workbench.press("u");
    assert_eq!(labels(&workbench), 0);
    workbench.press("UU");
    assert_eq!(label(&workbench, "a").unwrap().verdict, Verdict::Irrelevant);
    assert_eq!(workbench.project().workspace().entries().unwrap().len(), 6);
}

#[test]
fn a_verdict_moves_on_and_the_last_one_says_so() {
    workbench(THREE)
        .press("22")
        .shows("2/3 labelled")
        .press("3")
        .shows("every article");
}

#[test]
fn a_press_and_its_release_are_one_label() {
    let mut workbench = workbench(THREE);
    for kind in [KeyEventKind::Press, KeyEventKind::Release] {
        workbench.send(Event::Key(KeyEvent::new_with_kind(
            KeyCode::Char('n'),
            KeyModifiers::NONE,
            kind,
        )));
    }
    assert_eq!(labels(&workbench), 1);
}

#[test]
fn a_paste_is_nothing_outside_a_field_and_one_edit_inside() {
    let mut workbench = reading("kenya");
    workbench.paste("yellow fever\nniger q");
    assert!(!workbench.has_quit());
    workbench
        .press("y")
        .paste("yellow fever\r\nniger")
        .shows("yellow fever niger");
    assert_eq!(labels(&workbench), 0);
}

#[test]
fn blind_mode_hides_the_answer_until_the_verdict() {
    let mut workbench = reading("kenya");
    workbench
        .shows("Flagged")
        .press("b")
        .lacks("Flagged")
        .lacks("▲")
        .lacks("explicit");
    workbench.press("y<Enter><Enter>").shows("Flagged");
    let label = label(&workbench, "a").unwrap();
    // The answer was on screen before blind mode began.
    assert!(label.saw_detector && label.events.is_empty());
}

#[test]
fn reopening_returns_to_the_article_last_read() {
    let folder = Folder::new();
    let workspace = folder.project("w.epimotif", "ana").workspace().clone();
    workspace.import(read_native(THREE).unwrap()).unwrap();
    workbench_on(folder.project("w.epimotif", "ana")).click("New hospital");
    workbench_on(folder.project("w.epimotif", "ana")).shows("ninety beds");
    workbench_on(folder.project("w.epimotif", "bo")).lacks("ninety beds");
}

#[test]
fn the_guidelines_are_a_key_away() {
    workbench(THREE)
        .press("i")
        .shows("What to ask")
        .press("<End>")
        .shows("can be wrong");
}
