//! Finding and reading articles.

use epimotif::tui::{App, Headless, Settings};
use ratatui::style::Modifier;
use serde_json::json;

use crate::support::{Folder, THREE, demo, project, workbench};

/// The paper's own example: the motif deng covers four fifths of denga.
const DENGUE: &str = r#"{"id":"d","language":"pl","text":"Dengi w Tajlandii\nWładze ostrzegają przed dengą.\nTo ważne.\nW Tajlandii przybywa chorych na dengę."}"#;

fn counting(workbench: &Headless) -> String {
    workbench.text_where(|cell| {
        cell.modifier.contains(Modifier::REVERSED) && cell.fg != Default::default()
    })
}

#[test]
fn zones_motif_name_and_ratio_show_and_follow_theta() {
    let mut workbench = workbench(DENGUE);
    workbench.press(":method<Enter>paper<Enter>");
    workbench
        .shows("lead│")
        .shows("body├")
        .shows("“deng” of “denga” is 80% of the name")
        .shows("▲ Flagged");
    assert!(counting(&workbench).contains("deng"));
    workbench
        .press_at_once("]")
        .shows("pl θ 0.81")
        .shows("Not flagged")
        .shows("below θ");
    assert_eq!(counting(&workbench), "");
}

#[test]
fn a_key_lists_the_maximal_repeats() {
    workbench(DENGUE)
        .press("m")
        .shows("Maximal repeats")
        .shows("·Tajlandii×2");
}

#[test]
fn search_finds_any_substring_and_filters_combine() {
    let mut workbench = demo();
    workbench
        .press("/霍乱<Enter>")
        .shows("Chinese")
        .lacks("/72");
    workbench.press("/ΓΡΙΠ<Enter>").shows("Greek");
    workbench.press("/lang:pl<Enter>").shows("/12 labelled");
    workbench
        .press("funlab<Enter>")
        .shows("lang:pl is:unlabelled")
        .shows(" 0/");
    workbench.press("/zzzz<Enter>").shows("No article matches");
    workbench.press("<Esc>").shows("/72 labelled");
    workbench.press("/is:lost<Enter>").shows("is no filter");
}

#[test]
fn missed_and_false_alarms_are_filters() {
    let mut workbench = workbench(THREE);
    workbench.press("/kenya<Enter>n/ribbon<Enter>y<Enter><Enter><Esc>");
    workbench
        .press("fmissed<Enter>")
        .shows("ninety beds")
        .shows("1/1 labelled");
    workbench
        .press("ffalse<Enter>")
        .shows("40 cases")
        .shows("1/1 labelled");
}

#[test]
fn a_megabyte_between_two_short_articles_scrolls_to_its_end() {
    let long = format!("Long\n{}THE END", "word after word\n".repeat(65_000));
    let article = |text: &str| json!({"language": "en", "text": text}).to_string();
    let mut workbench = workbench(&[article("First"), article(&long), article("Third")].join("\n"));
    workbench
        .shows("0/3")
        .click("Long")
        .lacks("THE END")
        .press("<End>")
        .shows("THE END");
}

#[test]
fn a_guessed_language_says_so_and_is_corrected_for_many_at_once() {
    let article = |n| json!({"text": format!("The river rose again on day {n} and the people of the town left their homes")});
    let mut workbench = workbench(&format!("{}\n{}", article(1), article(2)));
    workbench
        .shows("English (a guess)")
        .press("cguessed<Enter>Luganda<Enter>");
    workbench.shows("2 articles").shows("lg θ").lacks("a guess");
    workbench.press("u").shows("English (a guess)");
}

#[test]
fn the_web_page_has_the_highlights_and_keeps_markup_as_text() {
    let folder = Folder::new();
    let mut workbench =
        workbench(r#"{"language":"en","text":"Cholera <script>\nCholera spreads & kills"}"#);
    let path = folder.path("page.html").display().to_string();
    workbench
        .press("w")
        .paste(&path)
        .press("<Enter>")
        .shows("Saved");
    let page = folder.read("page.html");
    assert!(
        page.contains("<mark class=\"disease\">Cholera</mark> &lt;script&gt;"),
        "{page}"
    );
    workbench
        .press("w")
        .paste(&path)
        .press("<Enter>")
        .shows("exists");
}

#[test]
fn keys_and_colours_come_from_the_settings() {
    let settings =
        Settings::parse("[keys]\nirrelevant = \"j\"\n[colours]\ndisease = \"#010203\"").unwrap();
    let mut workbench = Headless::new(App::new(project(THREE), settings), 80, 24);
    assert!(
        String::from_utf8(workbench.settle().painted(true))
            .unwrap()
            .contains("38;2;1;2;3")
    );
    workbench
        .shows("j not")
        .press("n")
        .shows("0/3")
        .press("j")
        .shows("1/3");
    for (file, cause) in [
        ("[keys]\nlabel = \"j\"", "no command is called"),
        ("[keys]\nundo = \"Hyper-u\"", "is not a key"),
        ("[colours]\nplace = \"sea\"", "is not a colour"),
    ] {
        assert!(
            Settings::parse(file)
                .err()
                .unwrap()
                .to_string()
                .contains(cause)
        );
    }
}

#[test]
fn every_screen_and_dialog_draws_at_any_size() {
    let mut workbench = demo();
    let tour = "<Tab> ".repeat(10);
    for keys in ["y", "c", "<Esc><Esc>:", "<Esc>?", "<Esc>/"]
        .into_iter()
        .chain(["<Esc>"])
        .chain(tour.split(' '))
    {
        workbench.press(keys);
        for (width, height) in [
            (0, 0),
            (1, 1),
            (49, 30),
            (50, 14),
            (300, 100),
            (120, 14),
            (80, 24),
        ] {
            let rows = workbench.resize(width, height).text().lines().count();
            assert_eq!(rows, usize::from(height));
        }
    }
}

#[test]
fn dates_filter_the_list_as_they_do_events() {
    let dated = |(id, date)| serde_json::json!({"id": id, "language": "en", "date": date, "text": format!("Story of {id}")});
    let days = [
        ("winter", Some("2024-01-10")),
        ("spring", Some("2024-04-10")),
        ("nowhen", None),
    ];
    let mut workbench = workbench(&crate::team::lines(days.map(dated)));
    workbench
        .press("/since:30d<Enter>")
        .shows("of spring")
        .lacks("of winter")
        .lacks("of nowhen");
    workbench
        .press("<Esc>/until:2024-01<Enter>")
        .shows("of winter")
        .lacks("of spring")
        .lacks("of nowhen");
    workbench
        .press("<Esc>/since:soon<Enter>")
        .shows("is not a date");
}

#[test]
fn a_ruling_against_you_is_listed_and_shown_on_a_small_terminal() {
    let ruled = |(id, verdict)| {
        let own = serde_json::json!({"annotator": "tester", "verdict": "relevant", "events": [{"disease": "cholera", "place": "KE"}]});
        let ruling = serde_json::json!({"annotator": "chief", "verdict": verdict, "adjudication": true, "note": "a drill"});
        serde_json::json!({"id": id, "language": "en", "text": format!("Story {id}"), "labels": [own, ruling]})
    };
    let corpus = [("upheld", "relevant"), ("reversed", "irrelevant")].map(ruled);
    let mut workbench = workbench(&crate::team::lines(corpus));
    workbench
        .resize(80, 24)
        .press("/is:overruled<Enter>")
        .lacks("Story upheld");
    workbench.shows("Overruled: ○ irrelevant").shows("a drill");
}

#[test]
fn the_first_screen_asks_its_question_and_answers_in_plain_words() {
    let mut workbench = crate::support::workbench(crate::support::THREE);
    workbench
        .shows("Does this article")
        .shows("named in the text")
        .shows("lead│");
    workbench.lacks("explicit").lacks("HEAD");
    workbench
        .press(":method<Enter>paper<Enter>")
        .shows("is 85% of the name")
        .lacks("6/7");
}
