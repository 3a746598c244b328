//! The Team screen.

use epimotif::corpus::Verdict;
use epimotif::measure::Gold;
use epimotif::project::Unblinded;
use epimotif::tui::Headless;
use serde_json::{Value, json};

use crate::storage::merging::diverge;
use crate::support::{Folder, THREE, project_of, workbench, workbench_on};
use crate::team::{article, filled, judge, lines, rated};

const TEAM: &str = ":team<Enter>";

fn team(corpus: &str) -> Headless {
    let mut workbench = workbench(corpus);
    workbench.press(TEAM);
    workbench
}

fn gold(workbench: &Headless, id: &str) -> Gold {
    let project = workbench.project();
    project.gold(project.find(id).unwrap()).clone()
}

fn reporting(id: &str, answers: [(&str, &str); 2]) -> Value {
    let label = |(name, (disease, place))| json!({"annotator": name, "verdict": "relevant", "events": [{"disease": disease, "place": place}]});
    let mut article = article(id, "en");
    article["labels"] = ["anna", "bob"]
        .into_iter()
        .zip(answers)
        .map(label)
        .collect();
    article
}

#[test]
fn ties_come_first_and_one_key_settles_each_without_moving_the_figures() {
    let mut screen = team(&rated(&[
        ("anna", "yyyn"),
        ("bob", "nynn"),
        ("carl", "ny.."),
    ]));
    screen
        .shows("2/2 open")
        .shows("a tie")
        .shows("carl")
        .shows("2/4");
    let figures = |screen: &Headless| screen.text().lines().nth(3).unwrap().to_owned();
    let before = figures(&screen);
    assert!(before.contains("verdict"), "{before}");
    assert_eq!(gold(&screen, "unit2"), Gold::Tied);

    screen
        .press("n")
        .shows("1/2 open")
        .shows("the majority is gold");
    assert_eq!(gold(&screen, "unit2"), Gold::Irrelevant);
    screen
        .shows("▸ bob")
        .press("<Left><Enter>")
        .shows("Nothing in this list is left");
    assert_eq!(gold(&screen, "unit0").is_relevant(), Some(true));
    assert_eq!(figures(&screen), before);

    screen
        .press("uu")
        .shows("u again takes back")
        .shows("1/2 open");
    screen.press("u").shows("2/2 open").shows("a tie");
    assert_eq!(gold(&screen, "unit2"), Gold::Tied);
}

#[test]
fn quick_keys_each_reach_the_next_article() {
    let mut screen = team(&rated(&[("anna", "yyy"), ("bob", "nnn")]));
    screen.press_at_once("n<Enter>s").settle();
    let golds = ["unit0", "unit1", "unit2"].map(|id| gold(&screen, id).as_str());
    assert_eq!(golds, ["irrelevant", "relevant", "unsure"]);
    screen.press("x").shows("1/3 open");
}

#[test]
fn diseases_and_places_are_compared_as_concepts() {
    let mut screen = team(&lines([
        reporting("same", [("cholera", "KE"), ("Cholera", "Kenya")]),
        reporting("where", [("cholera", "KE"), ("cholera", "UG")]),
        reporting("what", [("cholera", "KE"), ("measles", "KE")]),
    ]));
    screen.shows("2/2 open").shows("differ on the disease");
    screen.press("<Right><Enter>").shows("differ on the place");
    screen
        .shows("Kenya")
        .shows("Uganda")
        .press("y<Tab>Tanzania<Tab><Enter>");
    let event = |id| gold(&screen, id).events()[0].clone();
    assert_eq!(event("what").disease.unwrap().as_str(), "measles");
    assert_eq!(event("where").place.unwrap().as_str(), "TZ");
}

#[test]
fn whoever_adjudicates_keeps_their_own_answer() {
    let mut screen = team(&rated(&[("anna", "n"), ("tester", "y")]));
    screen.press("n").shows("adjudicated by tester");
    let project = screen.project();
    let own = project.own_label(project.find("unit0").unwrap());
    assert_eq!(own.unwrap().verdict, Verdict::Relevant);
}

#[test]
fn an_adjudication_outranks_one_from_a_computer_whose_clock_is_ahead() {
    let mut disputed: Value = serde_json::from_str(&rated(&[("anna", "y"), ("bob", "n")])).unwrap();
    let ruling = json!({"annotator": "zed", "verdict": "relevant", "adjudication": true, "at": "2090-01-01T00:00:00Z"});
    disputed["labels"].as_array_mut().unwrap().push(ruling);
    let mut screen = team(&lines([disputed]));
    screen.shows("adjudicated by zed").press("n");
    assert_eq!(gold(&screen, "unit0"), Gold::Irrelevant);
}

#[test]
fn copies_that_are_labelled_differently_are_doubtful() {
    let copy = |(id, verdict)| {
        let mut copy = article("story", "en");
        (copy["id"], copy["labels"]) = (
            json!(id),
            json!([{"annotator": "anna", "verdict": verdict}]),
        );
        copy
    };
    let mut screen = team(&lines(
        [("one", "relevant"), ("two", "irrelevant")].map(copy),
    ));
    screen
        .shows("not a gold standard")
        .press("v")
        .shows("near-duplicate");
    screen.shows("copy: anna").press("<Right><Enter>");
    assert_eq!(gold(&screen, "one"), Gold::Irrelevant);
    screen.shows("Nothing in this list is left").shows("0 open");
    let mut later = workbench_on(screen.project().reopen().unwrap());
    later.press(TEAM).press("v").shows("✓ done").press("x");
    assert!(gold(&later, "one").is_relevant().unwrap());
    screen.press("v").shows("All figures").shows("anna");
}

#[test]
fn files_go_out_and_come_back_from_the_screen() {
    let folder = Folder::new();
    let mut screen = workbench_on(project_of(
        filled(&folder, "news.epimotif", THREE),
        "tester",
    ));
    screen
        .press(TEAM)
        .press("aanna=pl<Enter>")
        .shows("nothing in Polish");
    screen.press("<Backspace><Backspace>en bob<Tab>100%<Enter>");
    screen.shows("Assigned").press("<Esc>").shows("0/3");
    for (name, verdict) in [("anna", Verdict::Relevant), ("bob", Verdict::Irrelevant)] {
        judge(
            &mut folder.project(&format!("news-team/news-{name}.epimotif"), name),
            "a",
            verdict,
        );
    }
    screen
        .press("m")
        .paste(folder.path("news-team").to_str().unwrap())
        .press("<Enter>");
    screen
        .shows("1 label by anna, 1 label by bob")
        .shows("1/3")
        .shows("1/1 open");
    screen.press("aanna<Enter><Enter><Enter>").shows("exists");
}

#[test]
fn a_merge_asks_who_worked_under_a_shared_login() {
    let folder = Folder::new();
    diverge(&folder, None);
    let mut screen = workbench_on(folder.project("news.epimotif", "anna"));
    screen
        .press(TEAM)
        .press("m")
        .paste(folder.path("").to_str().unwrap())
        .press("<Enter>");
    screen
        .shows("Who worked as")
        .press("Bob<Enter>")
        .shows("1 label by Bob")
        .shows("1/1 open");
}

#[test]
fn any_number_of_answers_can_be_reached_at_any_size() {
    let names: Vec<String> = (10..22).map(|nth| format!("rater{nth}")).collect();
    let verdicts = names
        .iter()
        .map(|name| (&**name, if name == "rater21" { "y" } else { "n" }));
    let mut screen = team(&rated(&verdicts.collect::<Vec<_>>()));
    for (width, height) in [(20, 5), (60, 16), (300, 100), (80, 24)] {
        screen.resize(width, height).press("vvv");
    }
    screen.press(&"<Right>".repeat(20));
    screen.shows("▸ rater21").shows("more");
}
