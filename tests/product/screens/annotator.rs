//! The annotator's view, and what travels to it with an assignment.

use epimotif::corpus::Verdict;
use epimotif::messages::SHIPPED;
use epimotif::project::{Overrides, Project, Unblinded};
use epimotif::store::{Access, Workspace};
use epimotif::tui::{Headless, Settings};
use serde_json::json;

use crate::support::{Folder, THREE, in_file_order, workbench_with};
use crate::team::{article, filled, lines};

fn opened(folder: &Folder, name: &str) -> Project {
    let workspace = Workspace::open(&folder.path(name), Access::Write).unwrap();
    Project::open(workspace, Overrides::default()).unwrap()
}

fn assign(folder: &Folder, flags: &[&str]) {
    folder
        .run(&[&["assign", "news.epimotif"], flags].concat())
        .ok();
}

fn coordinator(folder: &Folder) -> Headless {
    in_file_order(folder.project("news.epimotif", "neema"))
}

fn with_three() -> Folder {
    let folder = Folder::new();
    filled(&folder, "news.epimotif", THREE);
    folder
}

#[test]
fn a_read_only_file_says_so_in_the_views_language_and_quits() {
    let folder = with_three();
    assign(&folder, &["amina", "--view-language", "sw"]);
    let workspace = Workspace::open(&folder.path("news-amina.epimotif"), Access::Read).unwrap();
    let project = Project::open(workspace, Overrides::default()).unwrap();
    let mut view = workbench_with(project, Settings::default());
    view.shows("la kusoma tu").press("<Enter>n");
    view.shows("lebo haikuhifadhiwa: Faili hili")
        .lacks("read-only");
    assert!(view.press("q").has_quit());
}

#[test]
fn a_newcomer_reads_the_guidelines_practises_and_answers() {
    let folder = with_three();
    coordinator(&folder)
        .press("Py<Enter>kNIt counts the sick.<Enter>P")
        .shows("will practise");
    assign(&folder, &["amina"]);
    let mut view = in_file_order(opened(&folder, "news-amina.epimotif"));
    view.shows("How to label")
        .press("<Enter>")
        .shows("Practice 1 of 1");
    view.shows("Cholera outbreak").lacks("It counts the sick.");
    view.press("n")
        .shows("answered otherwise")
        .shows("Yes — Cholera · Kenya · Cases 40");
    view.shows("It counts the sick.")
        .press("<Enter>")
        .shows("0 of 2 done");
    view.shows("Does this article report")
        .lacks("θ")
        .lacks("Curves");
    view.press("]<Tab>").shows("0 of 2 done");
    view.click("No")
        .shows("1 of 2 done")
        .press("u")
        .shows("0 of 2 done");
    view.press("ny<Enter>")
        .shows("file back to your coordinator");
    assert_eq!(view.project().len(), 2);
    drop(view);

    let mut view = in_file_order(opened(&folder, "news-amina.epimotif"));
    view.lacks("How to label").press("W").shows("Curves");
    drop(view);
    let mut view = in_file_order(opened(&folder, "news-amina.epimotif"));
    view.shows("Curves").press("W").shows("2 of 2 done");
}

#[test]
fn the_language_comes_from_a_key_the_assignment_the_system_or_the_articles() {
    let folder = Folder::new();
    filled(&folder, "news.epimotif", &lines([article("a", "sw")]));
    assign(&folder, &["amina"]);
    assign(&folder, &["baraka", "--view-language", "es"]);
    let view = |name: &str, system: &str| {
        let mut settings = Settings::default();
        settings.system_languages = vec![system.parse().unwrap()];
        workbench_with(opened(&folder, &format!("news-{name}.epimotif")), settings)
    };
    let question = |code: &str| {
        let (_, catalogue) = SHIPPED.into_iter().find(|it| it.0 == code).unwrap();
        catalogue
            .lines()
            .find_map(|line| line.strip_prefix("question = "))
            .unwrap()
    };
    view("amina", "en-US")
        .press("<Enter>")
        .shows(question("sw"));
    view("amina", "fr-FR").shows(question("fr"));
    view("baraka", "fr-FR")
        .press("<Enter>")
        .shows(question("es"))
        .press("lid<Enter>");
    view("baraka", "fr-FR").shows(question("id"));
    let ran = folder.run(&["assign", "news.epimotif", "cawo", "--view-language", "so"]);
    ran.fails_with("no translation into Somali");
}

#[test]
fn a_translation_is_added_as_one_file() {
    let folder = with_three();
    let add = |content: &str| {
        folder
            .write("so.ftl", content)
            .run(&["team", "translation", "news.epimotif", "so.ftl"])
    };
    add("question = Haa?\nprogress = { $done").fails_with("line 2");
    add("questoin = Haa?").fails_with("no message is called questoin");
    add("progress = { $dome }").fails_with("no variable $dome");
    add(&format!("question = {}", "{".repeat(100_000))).fails_with("brackets");
    add(&folder.run(&["team", "translation"]).ok()).ok();
    assert!(
        add("\u{feff}question = Ma cudur baa?\r\n")
            .stderr
            .contains("left in English")
    );
    assign(&folder, &["cawo", "--view-language", "Somali"]);
    let mut view = in_file_order(opened(&folder, "news-cawo.epimotif"));
    view.press("<Enter>")
        .shows("Ma cudur baa?")
        .shows("0 of 3 done");
}

/// Every state of the view at 80×24, on a workspace in which no text is in the Latin script.
fn every_state(language: &str) -> Vec<String> {
    let folder = Folder::new();
    let story = |id: &str, text: &str| json!({"id": id, "language": "ru", "text": text});
    let cholera =
        "Холера в Кении\nВ Кении 40 случаев холеры, двое умерли.\nХолера распространяется.";
    let texts = [
        "Корь в Йемене\nВ Йемене 300 случаев кори.".into(),
        cholera.to_owned(),
        "Школа\nОткрыли школу.\n".repeat(20),
    ];
    filled(
        &folder,
        "news.epimotif",
        &lines(
            ["1", "2", "3"]
                .iter()
                .zip(&texts)
                .map(|(id, text)| story(id, text)),
        ),
    );
    for field in [["Слух", "да,нет"], ["Койки", "number"]] {
        folder
            .run(&[&["team", "field", "news.epimotif"][..], &field].concat())
            .ok();
    }
    coordinator(&folder).press("y<Enter>kP");
    assign(&folder, &["Аня", "--view-language", language]);
    let mut screens = Vec::new();
    let mut walk = |file: &str, steps: &str| {
        let mut view = in_file_order(opened(&folder, file));
        screens.push(view.text());
        screens.extend(steps.split(' ').map(|keys| view.press(keys).text()));
        screens.extend([view.paste("я").text(), view.resize(40, 9).text()]);
    };
    walk(
        "news-Аня.epimotif",
        "<Space> <Space> <Enter> y <Enter> u N o ? <End> <Esc> l<End>ъъъ <Esc> \
         y ъъ <Esc> <Ctrl-t> <Tab><Tab>я<Enter> <Ctrl-u><Ctrl-s> <Enter> <Tab><Tab><Tab><Tab>я <Esc><Tab><Ctrl-t> \
         <Tab>я<Enter> <Ctrl-u><Tab>я<Enter> <Ctrl-u><Tab>я<Enter> <Ctrl-u><Tab>я <Ctrl-u><Ctrl-s> \
         <Ctrl-n> <Esc>y<Enter> y<Enter> <Esc>s <Left> N <Esc>u u u nn",
    );
    folder
        .run(&["merge", "news.epimotif", "news-Аня.epimotif"])
        .ok();
    let mut project = folder.project("news.epimotif", "neema");
    let (ix, ruling) = (
        project.find("2").unwrap(),
        epimotif::corpus::Label::new("", Verdict::Relevant),
    );
    epimotif::team::adjudicate(&mut project, ix, ruling).unwrap();
    assign(
        &folder,
        &["Аня", "--view-language", language, "--output", "second"],
    );
    walk("second/news-Аня.epimotif", "<Enter> <Enter> o");
    screens
}

#[test]
fn no_message_of_the_view_is_left_in_english() {
    let keys = ["Enter", "Esc", "Tab", "Ctrl", "Space"];
    for language in ["ru", "ar", "zh", "hi"] {
        let screens = every_state(language);
        for screen in &screens {
            let words = screen.split(|c: char| !c.is_ascii_alphabetic());
            let english =
                Vec::from_iter(words.filter(|word| word.len() > 1 && !keys.contains(word)));
            assert!(english.is_empty(), "{english:?} in\n{screen}");
        }
        let distinct = std::collections::BTreeSet::from_iter(&screens);
        assert!(
            distinct.len() > 30,
            "the walk met only {} screens",
            distinct.len()
        );
    }
}

#[test]
fn the_view_fits_80_by_24_in_every_language() {
    for (language, _) in SHIPPED {
        for screen in every_state(language) {
            assert!(!screen.contains('…'), "something is cut short in\n{screen}");
        }
    }
}

#[test]
fn an_arabic_view_starts_from_the_right() {
    let folder = with_three();
    assign(&folder, &["amina", "--view-language", "ar"]);
    let mut view = in_file_order(opened(&folder, "news-amina.epimotif"));
    let [yes, no] = [" y ", " n "].map(|key| view.press("<Esc>").find(key).unwrap());
    assert!(
        yes.y == no.y && yes.x > no.x && yes.x > 70,
        "{}",
        view.text()
    );
}

#[test]
fn the_teams_guidelines_and_fields_travel_and_their_answers_come_back() {
    let folder = with_three();
    folder.write("rules.txt", "# Ours\r\nRumours count too.\r\n");
    let mut desk = coordinator(&folder);
    desk.press(":team-setup<Enter>load the g<Enter>")
        .paste(folder.path("rules.txt").to_str().unwrap())
        .press("<Enter>");
    desk.press("tadd<Enter>Source<Tab>official, rumour<Enter>")
        .shows("now has the field Source");
    folder
        .run(&["team", "field", "news.epimotif", "Beds", "number"])
        .ok();
    desk.hear_others()
        .press("aamina baraka<Tab>100%<Tab><Tab>2<Tab>yes<Tab>yes<Tab>en<Enter>")
        .shows("Assigned");
    drop(desk);
    for (name, source) in [("amina", "o"), ("baraka", "<Ctrl-r>")] {
        let mut view = in_file_order(opened(&folder, &format!("news-team/news-{name}.epimotif")));
        view.shows("Rumours count too.")
            .press("<Enter>ycholera<Enter><Up>")
            .shows("official, rumour");
        view.press("<Up>many<Enter>").shows("Beds must be a number");
        view.press(&format!("<Ctrl-u>1,200<Tab>{source}<Enter>"))
            .shows("1 of 3 done");
    }
    folder.run(&["merge", "news.epimotif", "news-team"]).ok();
    let report = folder.run(&["agreement", "news.epimotif", "--json"]).json();
    assert_eq!(
        [
            &report["fields"]["Beds"]["raw_agreement"],
            &report["fields"]["Source"]["raw_agreement"]
        ],
        [1.0, 0.0]
    );
    assert_eq!(report["disagreements"][0]["on"], "details");
    for file in ["all.csv", "all.jsonl"] {
        folder
            .run(&["export", "news.epimotif", "--output", file])
            .ok();
        let rows = folder.run(&["export", file]).json_lines();
        assert_eq!(
            rows[0]["labels"][1]["fields"],
            json!({"Beds": "1200", "Source": "rumour"})
        );
    }
    folder
        .run(&[
            "export",
            "news.epimotif",
            "--format",
            "gold",
            "--output",
            "gold",
        ])
        .ok();
    assert!(
        folder
            .read("gold/README.md")
            .contains("    Rumours count too.")
    );
    assert!(
        folder
            .read("gold/train.jsonl")
            .contains(r#""fields":[{"name":"Beds","value":"1200"}]"#)
    );
}

#[test]
fn each_person_gets_the_rulings_on_their_own_articles_and_nobody_else_s_labels() {
    let folder = Folder::new();
    let labelled = |id: &str, verdicts: &[(&str, &str)]| {
        let mut article = article(id, "en");
        let label = |(who, verdict): &(&str, &str)| json!({"annotator": who, "verdict": verdict, "note": format!("thought of {who}")});
        article["labels"] = verdicts.iter().map(label).collect();
        article
    };
    let corpus = [
        labelled("both", &[("amina", "irrelevant"), ("baraka", "relevant")]),
        labelled("agreed", &[("amina", "relevant"), ("baraka", "relevant")]),
        labelled("theirs", &[("baraka", "irrelevant"), ("cawo", "relevant")]),
        labelled("new", &[]),
    ];
    filled(&folder, "news.epimotif", &lines(corpus));
    coordinator(&folder)
        .press(":team<Enter><Right>NSuspected cases count.<Enter>NA secret reason.<Enter>");
    assign(&folder, &["amina", "--unlabelled"]);
    let bytes =
        String::from_utf8_lossy(&std::fs::read(folder.path("news-amina.epimotif")).unwrap())
            .into_owned();
    assert!(
        bytes.contains("Suspected cases") && !bytes.contains("baraka") && !bytes.contains("secret")
    );

    let mut view = in_file_order(opened(&folder, "news-amina.epimotif"));
    view.press("<Enter>")
        .shows("Of 2 articles")
        .shows("for 1.")
        .shows("changed one of your answers");
    view.press("<Enter>o")
        .shows("The coordinator's answer: Yes")
        .shows("Suspected cases count.")
        .shows("Your answer: No");
    view.press("W/is:overruled<Enter>")
        .shows("Overruled")
        .shows("1/1 labelled");
    drop(view);
    folder
        .run(&["merge", "news.epimotif", "news-amina.epimotif"])
        .ok();
    let project = folder.project("news.epimotif", "neema");
    assert_eq!(project.labels(project.find("both").unwrap()).len(), 3);
}

#[test]
fn agreement_before_a_merge_says_what_to_do_next() {
    let folder = with_three();
    let said = || folder.run(&["agreement", "news.epimotif"]).stderr;
    assert!(said().ends_with("yet.\nShare some out with `epimotif assign`.\n\n"));
    assign(&folder, &["amina", "baraka"]);
    assert!(said().ends_with("in with `epimotif merge`.\n\n"));
}
