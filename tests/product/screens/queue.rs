//! The queue on the Read screen: its orders, its random draws, and labelling copies at once.

use epimotif::annotate;
use epimotif::corpus::{Label, Language, Verdict};
use epimotif::evaluate::Sampling;
use epimotif::formats::read::read_native;
use epimotif::project::View;
use epimotif::tui::Headless;
use serde_json::json;

use crate::support::news::{COLD, OUTBREAK, article, filler, quiet};
use crate::support::{Folder, project, project_of, workbench_on};

/// The ids of the tester's labels, in the order given.
fn labelled(workbench: &Headless) -> Vec<String> {
    let project = workbench.project();
    let mut all: Vec<_> = project
        .all()
        .filter_map(|ix| Some((project.own_label(ix)?.at, ix)))
        .collect();
    all.sort();
    all.iter()
        .map(|&(_, ix)| project.article(ix).id().to_owned())
        .collect()
}

/// Which of the tester's labels, counted from one, are random draws.
fn draws(workbench: &Headless) -> Vec<usize> {
    let project = workbench.project();
    let is_draw = |id: &String| {
        project
            .own_label(project.find(id).unwrap())
            .unwrap()
            .drawn_at_random
    };
    (1..)
        .zip(labelled(workbench))
        .filter(|(_, id)| is_draw(id))
        .map(|(nth, _)| nth)
        .collect()
}

fn mixed() -> String {
    quiet(0..40) + &article("cold", COLD, None) + &article("outbreak", OUTBREAK, None)
}

/// One story from five sites, each with a footer of its own.
fn syndicated() -> String {
    let copy = |site: u64| {
        article(
            &format!("site{site}"),
            &format!("{OUTBREAK}\n{}", filler(900 + site, 6)),
            None,
        )
    };
    quiet(0..2) + &(0..5).map(copy).collect::<String>()
}

#[test]
fn the_likeliest_come_first_and_the_list_keeps_what_was_labelled_above() {
    let mut workbench = workbench_on(project(&mixed()));
    workbench.shows("Articles: likeliest").press("y<Enter>n");
    assert_eq!(labelled(&workbench), ["outbreak", "cold"]);
    workbench.press("kk").shows("● relevant");
}

#[test]
fn the_order_is_chosen_with_a_key_and_remembered() {
    let folder = Folder::new();
    let workspace = folder.project("w.epimotif", "ana").workspace().clone();
    workspace.import(read_native(&mixed()).unwrap()).unwrap();
    let mut workbench = workbench_on(project_of(workspace.clone(), "ana"));
    workbench
        .press("ouncertain<Enter>n")
        .press("ofile<Enter>nn");
    let labelled = labelled(&workbench);
    assert_ne!(labelled[0], "outbreak");
    assert!(labelled.contains(&"quiet0".into()) && labelled.contains(&"quiet1".into()));
    workbench_on(project_of(workspace, "ana")).shows("file order");
}

#[test]
fn every_fifth_article_is_a_draw_and_feeds_the_estimate_of_the_unread() {
    let mut workbench = workbench_on(project(&mixed()));
    workbench
        .press("y<Enter>nn")
        .lacks("random draw")
        .shows("R 1.0");
    workbench.press("n").shows("random draw").press("nnnnnnn");
    assert_eq!(draws(&workbench), [5, 10]);
    workbench.shows("relevant unread");
}

#[test]
fn evaluate_counts_the_misses_that_a_draw_turns_up() {
    let folder = Folder::new();
    let workspace = folder.project("w.epimotif", "ana").workspace().clone();
    workspace.import(read_native(&mixed()).unwrap()).unwrap();
    let mut workbench = workbench_on(project_of(workspace, "ana"));
    workbench
        .press("y<Enter>nnnnnnnn")
        .shows("random draw")
        .press("ycholera<Enter><Enter>");
    let overall = &folder.run(&["evaluate", "w.epimotif", "--json"]).json()["overall"];
    assert_eq!(overall["recall"], 0.5);
    // One of two draws was relevant, so about half of the 32 unread are thought to be.
    let whole = &overall["with_unread"];
    assert!(
        (14..=20).contains(&whole["unread"]["likeliest"].as_u64().unwrap()),
        "{whole}"
    );
    assert!(whole["recall"].as_f64().unwrap() < 0.1);
    assert!(
        folder
            .run(&["evaluate", "w.epimotif"])
            .ok()
            .contains("still unread")
    );
}

#[test]
fn a_draw_stays_one_through_undo_and_a_change_of_mind() {
    let mut workbench = workbench_on(project(&mixed()));
    workbench.press("nnnnnu").shows("random draw").press("nks");
    assert_eq!(draws(&workbench), [5]);
}

#[test]
fn an_article_chosen_by_hand_or_from_a_search_is_no_draw() {
    let mut workbench = workbench_on(project(&mixed()));
    workbench.press("nnnnjn").shows("random draw");
    assert_eq!((labelled(&workbench).len(), draws(&workbench)), (5, vec![]));
    let mut workbench = workbench_on(project(&mixed()));
    workbench.press("/notice<Enter>nnnnnn");
    assert_eq!((labelled(&workbench).len(), draws(&workbench)), (6, vec![]));
}

#[test]
fn in_random_order_every_article_is_a_draw() {
    let mut workbench = workbench_on(project(&mixed()));
    workbench.press("orandom<Enter>nnn");
    assert_eq!(draws(&workbench), [1, 2, 3]);
}

#[test]
fn draws_claim_nothing_about_later_articles_or_another_language() {
    let mut workbench = workbench_on(project(&quiet(0..40)));
    workbench.press("orandom<Enter>").press(&"n".repeat(20));
    let workspace = workbench.project().workspace().clone();
    let most = |language| {
        let sampling = Sampling::build(&project_of(workspace.clone(), "tester"), &());
        sampling.sample().estimate(language).unwrap().unread.high
    };
    let before = most(None);
    assert!(before < 6, "{before}");
    let polish = json!({"id": "pl", "language": "pl", "text": "Nowy szpital"});
    workspace
        .import(read_native(&format!("{}{polish}", quiet(40..70))).unwrap())
        .unwrap();
    assert_eq!(most(Some(Language::ENGLISH)), before + 30);
    assert_eq!(most(None), before + 31);
}

#[test]
fn the_same_story_from_five_sites_is_labelled_once() {
    let mut workbench = workbench_on(project(&syndicated()));
    workbench.shows("+4 copies").shows("= Cholera");
    workbench
        .press("y<Enter>")
        .shows("5 copies")
        .shows("5/7 labelled");
    let project = workbench.project();
    let last = project.own_label(project.find("site4").unwrap()).unwrap();
    assert_eq!(last.events[0].place.as_ref().unwrap().as_str(), "KE");
    workbench.press("u").shows("0/7 labelled");
}

#[test]
fn a_new_verdict_follows_the_copies_but_spares_one_judged_apart() {
    let mut workbench = workbench_on(project(&syndicated()));
    workbench.press("d").shows("5 near-duplicates");
    workbench
        .press("Ds")
        .shows("1/5 labelled")
        .press("Dn")
        .shows("5/5 labelled");
    workbench.press("y<Enter>");
    let project = workbench.project();
    let count = |verdict| {
        project
            .all()
            .filter(|&ix| project.own_label(ix).is_some_and(|l| l.verdict == verdict))
            .count()
    };
    assert_eq!(Verdict::ALL.map(count), [4, 0, 1]);
}

#[test]
fn bulletins_written_to_one_template_are_labelled_apart() {
    let bulletin = |place: &str| {
        article(
            place,
            &format!("{}\n{}", OUTBREAK.replace("Kenya", place), filler(1, 150)),
            None,
        )
    };
    let mut workbench = workbench_on(project(&(bulletin("Kenya") + &bulletin("Haiti"))));
    workbench
        .lacks("copy")
        .press("d")
        .shows("2 near-duplicates");
    workbench.press("y<Enter>").shows("1/2 labelled");
}

#[test]
fn a_note_leaves_an_article_with_its_copies_and_stays_its_own() {
    let mut workbench = workbench_on(project(&syndicated()));
    workbench.press("dskNodd<Enter>jn");
    let project = workbench.project();
    let labels = Vec::from_iter(project.all().filter_map(|ix| project.own_label(ix)));
    assert_eq!(labels.len(), 5);
    assert!(labels.iter().all(|one| one.verdict == Verdict::Irrelevant));
    assert_eq!(labels.iter().filter(|one| one.note == "odd").count(), 1);
    workbench.press("x").shows("from 5 copies").shows("0/5");
}

#[test]
fn a_verdict_for_a_copy_leaves_the_original_its_draw() {
    let mut project = project(&syndicated());
    let [first, second] = ["site0", "site1"].map(|id| project.find(id).unwrap());
    let label = |verdict, drawn_at_random| Label {
        drawn_at_random,
        ..Label::new("", verdict)
    };
    annotate::record_verdict(&mut project, first, label(Verdict::Unsure, true), &[second]).unwrap();
    annotate::record_verdict(
        &mut project,
        second,
        label(Verdict::Relevant, false),
        &[first],
    )
    .unwrap();
    let kept = [first, second].map(|ix| project.own_label(ix).unwrap());
    let kept = kept.map(|label| (label.verdict, label.drawn_at_random, label.is_seen()));
    assert_eq!(
        kept,
        [
            (Verdict::Relevant, true, false),
            (Verdict::Relevant, false, true)
        ]
    );
}

#[test]
fn one_annotators_draws_claim_nothing_about_anothers_share() {
    let folder = Folder::new();
    folder.write("n.jsonl", quiet(0..60));
    folder.run(&["import", "n.epimotif", "n.jsonl"]).ok();
    folder
        .run(&["assign", "n.epimotif", "ana", "bo", "--overlap", "0"])
        .ok();
    let mut workbench = workbench_on(folder.project("n-ana.epimotif", "ana"));
    workbench.press("orandom<Enter>").press(&"n".repeat(30));
    folder.run(&["merge", "n.epimotif", "n-ana.epimotif"]).ok();
    let overall = &folder.run(&["evaluate", "n.epimotif", "--json"]).json()["overall"];
    assert_eq!(overall["with_unread"]["unread"]["high"], 30, "{overall}");
}

#[test]
fn blind_mode_keeps_the_detectors_events_off_the_events_screen() {
    let mut workbench = workbench_on(project(&mixed()));
    workbench.press("b:events<Enter>").shows("blind mode hides");
    workbench
        .press(":read<Enter>y<Enter><Enter>:events<Enter>")
        .shows("1 event that you labelled");
}
