//! The Lexicon screen, and starting a language that is not shipped.

use epimotif::corpus::Language;
use epimotif::evaluate;
use epimotif::lexicon::{Disease, Lexicons};
use epimotif::project::Unblinded;
use epimotif::tui::Headless;
use serde_json::json;

use crate::support::in_file_order;
use crate::support::{Folder, THREE, workbench};

/// In a made-up language, where `tupiri` is cholera and `zondaku` is measles.
fn unshipped() -> Headless {
    let texts = [
        "Tupiri ela mondo\nAna tupiri veka solu, ana tupira nemi.",
        "Zondaku ela pira\nAna zondaku veka, ana zondaku rumi.",
        "Bola ela mondo\nAna bola veka solu omutupiri.",
    ];
    let article =
        |text| json!({"language": "qaa", "source": "news.example", "text": text}).to_string();
    in_file_order(crate::support::project(&texts.map(article).join("\n")))
}

const THERE: &str = "<Tab><Tab><Tab>";
const BACK: &str = "<Shift-Tab><Shift-Tab><Shift-Tab>";

fn names(workbench: &Headless, language: &str, disease: &str) -> Vec<String> {
    let lexicon = workbench
        .project()
        .lexicons()
        .get(Language::parse(language).unwrap());
    let own = lexicon
        .names_of(Disease::named(disease))
        .filter(|name| name.is_local());
    own.map(|name| name.text.clone()).collect()
}

#[test]
fn the_walk_asks_for_the_missing_names_and_shows_hits_while_typing() {
    let mut workbench = unshipped();
    workbench
        .press(THERE)
        .shows("[Missing]")
        .press("<Enter>")
        .shows("call Cholera?");
    workbench
        .press("tupiri")
        .shows("In 1 article: tupiri ×2, tupira ×1")
        .shows("omutupiri ×1");
    workbench
        .press("<Enter>")
        .shows("Known: tupiri")
        .press("<Enter>")
        .shows("call Measles?");
    workbench
        .press("z<Enter>")
        .shows("too short")
        .press("ondaku<Enter><Esc>")
        .shows("names 2 of");
    assert_eq!(names(&workbench, "qaa", "measles"), ["zondaku"]);

    let folder = Folder::new();
    workbench
        .press("w")
        .paste(folder.path("qaa.toml").to_str().unwrap())
        .press("<Enter>");
    let loaded = Lexicons::shipped()
        .with_folder(&folder.path("qaa.toml"))
        .unwrap();
    let language = Language::parse("qaa").unwrap();
    let edited = workbench.project().lexicons().get(language);
    assert_eq!(loaded.get(language).fingerprint(), edited.fingerprint());
}

#[test]
fn a_false_hit_is_excluded_without_leaving_the_name() {
    let mut workbench = unshipped();
    workbench
        .press(THERE)
        .press("<Enter>tupiri<Ctrl-x>")
        .shows("> tupira");
    workbench
        .press("<Enter>")
        .shows("> tupiri")
        .shows("tupiri ×2")
        .lacks("tupira ×1");
}

#[test]
fn typed_diseases_and_the_motifs_of_misses_are_proposed() {
    let mut workbench = unshipped();
    workbench
        .shows("has no disease names yet")
        .press("ytupiri<Enter><Enter>")
        .shows("now proposes “tupiri”");
    workbench.press("ymeasles<Enter><Enter><Enter>");
    workbench
        .press(THERE)
        .press("<Right>")
        .shows("typed in 1 label")
        .shows("repeated in 1 miss")
        .lacks("veka  ");
    workbench
        .press("<Enter>")
        .shows("Which disease is “tupiri”?")
        .press("chol<Enter><Enter>");
    workbench
        .press("<Home><Enter>")
        .shows("call Measles?")
        .press("<Enter>");
    assert_eq!(names(&workbench, "qaa", "cholera"), ["tupiri"]);
    assert_eq!(names(&workbench, "qaa", "measles"), ["zondaku"]);
    let project = workbench.project();
    let disease = &project.gold(project.all().next().unwrap()).events()[0].disease;
    assert_eq!(disease.as_ref().unwrap().as_str(), "cholera");
}

#[test]
fn a_name_shows_its_true_and_false_hits_and_can_be_respelt_removed_and_restored() {
    let mut workbench = in_file_order(crate::support::project(THREE));
    workbench
        .press(":method<Enter>rules<Enter>nny<Enter>")
        .press(THERE)
        .press("/measles<Enter>");
    let row = |workbench: &Headless| {
        let text =
            workbench.text_where(|cell| cell.modifier.contains(ratatui::style::Modifier::REVERSED));
        text.lines()
            .nth(1)
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(row(&workbench), "measles Measles 1 1 ·");
    let before = names(&workbench, "en", "measles");
    workbench
        .press("<Enter><Ctrl-u>red spots")
        .shows("Effect: -1 found")
        .press("<Enter>");
    let after = names(&workbench, "en", "measles");
    assert!(after.contains(&"red spots".into()) && !after.contains(&"measles".into()));
    workbench.press("u<Esc><Home>");
    assert_eq!(names(&workbench, "en", "measles"), before);
    assert_eq!(row(&workbench), "cholera Cholera 1 · 1");
    workbench.press("r").shows("1/1 labelled").press("<Esc>x");
    assert!(!names(&workbench, "en", "cholera").contains(&"cholera".into()));
}

#[test]
fn cues_exclusions_and_sources_are_edited_in_their_lists() {
    let mut workbench = unshipped();
    workbench
        .press(THERE)
        .click("Cues")
        .press("adeaths<Enter>vek<Enter>")
        .shows("In 3 articles: veka ×3");
    workbench.press("x").shows("Cue words such as");
    workbench.press("vabola veka<Enter>").shows("In 1 article");
    workbench
        .press("v<Enter>Uganda<Enter>")
        .shows("your source table");
    let home = |workbench: &Headless| {
        let project = workbench.project();
        project
            .sources()
            .home(&project.document(project.all().next().unwrap()).unwrap())
    };
    assert_eq!(home(&workbench).unwrap().0.code(), "UG");
    assert_eq!(home(workbench.press("x")), None);
    workbench
        .press("x")
        .shows("not in your table")
        .press(BACK)
        .shows("Your label");
}

#[test]
fn the_names_of_a_file_are_used_only_once_they_are_taken() {
    let folder = Folder::new();
    folder.write(
        "fetched.toml",
        "language = 'qaa'\n[names]\ncholera = ['tupiri', 'bola']",
    );
    let mut workbench = unshipped();
    workbench
        .press(THERE)
        .press("i")
        .paste(folder.path("fetched.toml").to_str().unwrap());
    workbench
        .press("<Enter>")
        .shows("in the file")
        .press("<Enter><Enter>");
    assert_eq!(names(&workbench, "qaa", "cholera"), ["tupiri"]);
}

#[test]
fn every_list_fits_any_terminal_even_without_articles() {
    for corpus in [THREE, ""] {
        for (width, height) in [(50, 14), (80, 24), (140, 40)] {
            let mut workbench = match corpus {
                "" => crate::support::workbench_on(Folder::new().project("w.epimotif", "tester")),
                _ => workbench(corpus),
            };
            workbench.resize(width, height).press(THERE);
            for _ in 0..6 {
                workbench
                    .press("<Enter>abc<Esc><Esc>")
                    .shows("English names")
                    .press("<Right>");
            }
        }
    }
}

#[test]
fn the_words_that_match_are_quoted_from_the_text_as_written() {
    let text = "Żółć, źdźbło – „ćma” łąka…\nZnów tupirę wykryto.";
    let mut workbench = workbench(&json!({"language": "qaa", "text": text}).to_string());
    workbench.press(THERE).press("<Enter>tupira");
    workbench.shows("tupirę ×1");
}

#[test]
fn a_name_is_counted_although_its_twin_takes_the_mentions() {
    let workbench =
        workbench(&json!({"language": "ar", "text": "الإيبولا\nتفشي الإيبولا"}).to_string());
    let snapshot = workbench.project().snapshot();
    let hits = evaluate::name_hits(
        &snapshot,
        Language::parse("ar").unwrap(),
        &Default::default(),
    )
    .unwrap();
    let having = hits
        .iter()
        .filter(|(word, articles)| word.text.ends_with("إيبولا") && articles.len() == 1);
    assert_eq!(having.count(), 2);
}

#[test]
fn a_name_that_most_articles_have_is_taken_for_an_everyday_word() {
    use crate::support::news::{article, filler};
    let story = |n| {
        article(
            &format!("{n}"),
            &format!("Cholera under {}", filler(n, 20)),
            None,
        )
    };
    let mut workbench = crate::support::workbench(&String::from_iter((0..12).map(story)));
    workbench.press(THERE).press("/cholera<Enter>");
    workbench.shows("In 12 articles").lacks("everyday word");
    workbench.press("ameasles<Enter>under");
    workbench.shows("100% of the articles have it. If it is an everyday word");
}
