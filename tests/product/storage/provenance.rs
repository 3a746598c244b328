//! A label says what its author saw: verdicts on reprints, undo, and blind mode.

use epimotif::corpus::{Label, Language, Verdict};
use epimotif::detect::Theta;
use epimotif::formats::read::read_native;
use epimotif::project::{Overrides, Project, Unblinded};
use epimotif::store::{Access, Workspace};
use epimotif::team;
use epimotif::tui::Headless;
use serde_json::json;

use crate::support::in_file_order;
use crate::support::news::{OUTBREAK, article, quiet};
use crate::support::{Folder, THREE, project, project_of, workbench, workbench_on};
use crate::team::{filled, judge};

const NEWS: &str = "news.epimotif";

fn identical(count: usize) -> String {
    let copy = |nth| article(&format!("copy{nth}"), OUTBREAK, None);
    (0..count).map(copy).collect()
}

fn own<'a>(project: &'a Project, id: &str) -> Option<&'a Label> {
    project.own_label(project.find(id).unwrap())
}

fn verdict(workbench: &Headless, id: &str) -> Option<Verdict> {
    own(workbench.project(), id).map(|label| label.verdict)
}

fn labelled(workbench: &Headless) -> usize {
    let project = workbench.project();
    project.all().filter_map(|ix| project.own_label(ix)).count()
}

fn english_theta(folder: &Folder) -> String {
    let project = folder.project(NEWS, "reader");
    project.theta(Language::ENGLISH).to_string()
}

#[test]
fn a_shared_footer_spreads_no_verdict() {
    let mut workbench = in_file_order(crate::support::project(include_str!(
        "../../fixtures/field/footer.jsonl"
    )));
    workbench.shows("car park").lacks("copies").press("n");
    assert_eq!(labelled(&workbench), 1);
    assert_eq!(verdict(&workbench, "b0"), Some(Verdict::Irrelevant));
}

#[test]
fn forty_identical_articles_are_one_observation_by_every_route() {
    let folder = Folder::new();
    filled(&folder, NEWS, &identical(40));
    let mut workbench = workbench_on(folder.project(NEWS, "anna"));
    workbench.press("y<Enter>").shows("40/40 labelled");
    workbench.press("j").shows("copied from");

    let exported = folder.run(&["export", NEWS]).json_lines();
    let labels = exported.iter().map(|line| &line["labels"][0]);
    for (nth, label) in labels.enumerate() {
        let (origin, saw) = (&label["copied_from"], &label["saw_detector"]);
        match nth {
            0 => assert_eq!((origin, saw), (&json!(null), &json!(true))),
            _ => assert_eq!((origin, saw), (&json!("copy0"), &json!(null))),
        }
    }
    let formats = [
        "jsonl",
        "csv",
        "daniel",
        "doccano",
        "label-studio",
        "prodigy",
    ];
    let files = formats.map(|format| {
        let file = format!("{format}.{}", if format == "csv" { "csv" } else { "json" });
        folder
            .run(&["export", NEWS, "-f", format, "-o", &file])
            .ok();
        file
    });
    for input in files.iter().map(String::as_str).chain([NEWS]) {
        let overall = &folder.run(&["evaluate", input, "--json"]).json()["overall"];
        assert_eq!(overall["tp"], 1, "{input}");
        assert!(overall["precision_interval"]["low"].as_f64().unwrap() < 0.25);
    }
}

#[test]
fn a_verdict_spares_what_another_has_judged_and_copies_count_in_no_agreement() {
    let folder = Folder::new();
    filled(&folder, NEWS, &identical(4));
    let mut bob = in_file_order(folder.project(NEWS, "bob"));
    let mut anna = in_file_order(folder.project(NEWS, "anna"));
    // Anna's window has not yet heard of Bob's label when she presses her key.
    bob.press("jDn");
    anna.press_at_once("s");
    assert_eq!(verdict(&anna, "copy1"), None);
    assert_eq!(labelled(&anna), 3);

    // Bob's own look at a copy outweighs Anna's copied label, and is no disagreement.
    bob.press("y<Enter>");
    let report = folder.run(&["agreement", NEWS, "--json"]);
    assert!(!report.stdout.contains("copy2"), "{}", report.stdout);
    let project = folder.project(NEWS, "reader");
    let team = team::team_report(&project, None);
    assert_eq!((team.with_unsure.items, team.annotators[0].labels), (0, 1));
    assert_eq!(
        project.relevance(project.find("copy2").unwrap()),
        Some(true)
    );
}

#[test]
fn copied_labels_last_only_as_long_as_their_verdict() {
    let mut workbench = workbench(&(identical(3) + &quiet(0..1)));
    workbench.press("ngDs").shows("removed 2 labels");
    assert_eq!(labelled(&workbench), 1);
    workbench.press("u");
    assert_eq!(verdict(&workbench, "copy2"), Some(Verdict::Irrelevant));
    workbench.press("Gkx");
    assert_eq!(labelled(&workbench), 2);
    workbench.press("gx").shows("from 2 copies");
    assert_eq!(labelled(&workbench), 0);
}

#[test]
fn undo_leaves_a_label_that_another_window_has_replaced() {
    let folder = Folder::new();
    filled(&folder, NEWS, THREE);
    let [mut first, mut second] = [(); 2].map(|()| in_file_order(folder.project(NEWS, "anna")));
    first.press("n");
    second.press("y<Enter>");
    first
        .press_at_once("u")
        .shows("A later decision has replaced");
    assert_eq!(verdict(&first, "a"), Some(Verdict::Relevant));
    first.press("u").shows("Nothing to undo");
}

#[test]
fn undo_leaves_a_theta_that_a_merge_has_replaced() {
    let folder = Folder::new();
    filled(&folder, NEWS, THREE);
    filled(&folder, "copy.epimotif", THREE);
    let mut workbench = workbench_on(folder.project(NEWS, "anna"));
    workbench.press("]");
    workbench_on(folder.project("copy.epimotif", "bob")).press("=0.6<Enter>");
    folder.run(&["merge", NEWS, "copy.epimotif"]).ok();
    workbench.press("u").shows("A later decision has replaced");
    assert_eq!(english_theta(&folder), "0.60");
}

#[test]
fn what_was_undone_outranks_nothing_in_a_later_merge() {
    let folder = Folder::new();
    filled(&folder, NEWS, THREE);
    filled(&folder, "laptop.epimotif", THREE);
    in_file_order(folder.project("laptop.epimotif", "anna")).press("=0.6<Enter>s");
    in_file_order(folder.project(NEWS, "anna")).press("]unu");
    folder.run(&["merge", NEWS, "laptop.epimotif"]).ok();
    assert_eq!(english_theta(&folder), "0.60");
    let project = folder.project(NEWS, "anna");
    assert_eq!(own(&project, "a").unwrap().verdict, Verdict::Unsure);
}

#[test]
fn ten_moves_take_ten_undos_and_then_the_article_shows_before_its_label_goes() {
    let mut workbench = in_file_order(crate::support::project(THREE));
    workbench.press("nn").press(&"]".repeat(10)).press("u");
    workbench.shows("Undid the move of θ in English from 0.89 to 0.90");
    workbench.press(&"u".repeat(9));
    workbench.shows("θ 0.80");
    workbench.press("<Tab>u").shows("ninety beds");
    workbench.shows("u again takes back the label “irrelevant” on “New hospital opens”");
    assert_eq!(labelled(&workbench), 2);
    workbench
        .press("u")
        .shows("Undid the label “irrelevant” on “New hospital");
    workbench.press("u").shows("40 cases");
    assert_eq!(labelled(&workbench), 1);
}

#[test]
fn a_theta_from_the_command_line_is_never_stored() {
    let folder = Folder::new();
    let overrides = Overrides {
        theta: Some(Theta::from_hundredths(50)),
        ..Overrides::default()
    };
    let project = Project::open(filled(&folder, NEWS, THREE), overrides).unwrap();
    let mut workbench = workbench_on(project);
    workbench.press("]").shows("θ 0.51");
    assert_eq!(english_theta(&folder), "0.51");
    workbench.press("u").shows("en θ 0.50").press("q");
    assert_eq!(
        folder
            .project(NEWS, "reader")
            .log()
            .facts::<Theta>()
            .count(),
        0
    );
}

#[test]
fn a_theta_that_could_not_be_written_is_written_later() {
    let folder = Folder::new();
    let mut workbench = workbench_on(project_of(filled(&folder, NEWS, THREE), "anna"));
    let rename = |from, to| std::fs::rename(folder.path(from), folder.path(to)).unwrap();
    rename(NEWS, "away");
    workbench.press("]").shows("θ was not saved");
    rename("away", NEWS);
    workbench.settle();
    assert_eq!(english_theta(&folder), "0.81");
}

fn blind(folder: &Folder) -> Headless {
    let workspace = Workspace::open(&folder.path(NEWS), Access::Write).unwrap();
    workspace.set_local("blind", "true").unwrap();
    workbench_on(project_of(workspace, "anna"))
}

#[test]
fn an_answer_that_was_seen_once_stays_seen_even_in_a_later_run() {
    let folder = Folder::new();
    filled(&folder, NEWS, THREE);
    blind(&folder).press("/is:flagged<Enter>").shows("Measles");
    let mut workbench = blind(&folder);
    workbench.press("nnn");
    let saw = |id| own(workbench.project(), id).unwrap().saw_detector;
    assert_eq!(["a", "b", "c"].map(saw), [true, false, true]);
}

#[test]
fn in_blind_mode_the_order_is_the_same_whatever_the_detector_says() {
    let order_with_outbreak_at = |place: u64| {
        let corpus = quiet(0..place) + &article("x", OUTBREAK, None) + &quiet(place + 1..12);
        let folder = Folder::new();
        filled(&folder, NEWS, &corpus);
        let mut workbench = blind(&folder);
        workbench
            .shows("Articles: random")
            .press("o")
            .lacks("likeliest");
        workbench.press("<Esc>").press(&"n".repeat(12));
        let project = workbench.project();
        let mut order: Vec<_> = project.all().collect();
        order.sort_by_key(|&ix| project.own_label(ix).unwrap().at);
        order
    };
    assert_eq!(order_with_outbreak_at(3), order_with_outbreak_at(8));
}

#[test]
fn an_estimate_replaces_the_measured_recall_only_once_it_says_something() {
    let outbreak = |nth| {
        let text = format!("{OUTBREAK}\n{}", crate::support::news::filler(nth, 200));
        article(&format!("outbreak{nth}"), &text, Some(true))
    };
    let mut project = project(&quiet(0..60));
    let found: String = (0..12).map(outbreak).collect();
    (project.workspace().import(read_native(&found).unwrap())).unwrap();
    project.sync().unwrap();
    judge(&mut project, "quiet0", Verdict::Irrelevant);
    let mut workbench = workbench_on(project);
    workbench
        .press("orandom<Enter>nnn")
        .shows("R 1.0")
        .lacks("R≈");
    workbench
        .press("<Tab>")
        .shows("too few draws")
        .press("<Shift-Tab>");
    workbench.press(&"n".repeat(30)).shows("R≈1.0");
    workbench.press("<Tab>").shows("on the labels alone 1.0");
}
