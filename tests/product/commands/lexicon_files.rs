//! The shipped lexicons, users' own files, and the `lexicon` commands.

use epimotif::corpus::Language;
use epimotif::lexicon::{Change, Disease, LexiconEdit, Lexicons};
use serde_json::{Value, json};

use crate::support::Folder;

/// The disease that `rules` finds in a short article that says `name` twice.
fn disease(folder: &Folder, language: &str, name: &str, flags: &[&str]) -> Value {
    let article = json!({ "language": language, "text": format!("{name}\n{name}") }).to_string();
    let args = [
        &["detect", "-", "--format", "jsonl", "--method", "rules"],
        flags,
    ]
    .concat();
    folder.pipe(&args, article.as_bytes()).json()["disease"].clone()
}

#[test]
fn the_shipped_lexicons_are_sound_and_wide() {
    let folder = Folder::new();
    let verdict = folder.run(&["lexicon", "check"]).ok();
    assert!(verdict.starts_with("No errors"), "{verdict}");
    let coverage = folder.run(&["lexicon", "list", "--json"]).json();
    let coverage = coverage.as_array().unwrap();
    let is_wide = |language: &&Value| language["diseases"].as_u64() >= Some(60);
    assert!(coverage.len() >= 60 && coverage.iter().filter(is_wide).count() >= 40);
}

#[test]
fn a_language_without_a_lexicon_has_international_names_or_a_neighbours() {
    let folder = Folder::new();
    assert_eq!(disease(&folder, "qaa", "Ebola", &[]), "ebola");
    assert_eq!(disease(&folder, "qaa", "سرخک", &[]), Value::Null);
    assert_eq!(disease(&folder, "prs", "سرخک", &[]), "measles");
}

#[test]
fn a_users_file_adds_to_the_shipped_names() {
    let folder = Folder::new();
    let toml = "\u{feff}remove = ['Zika']\r\n[names]\r\ntomato-flu = ['grypa pomidorowa']\r\n";
    folder.write("config/epimotif/lexicons/Polish.toml", toml);
    assert_eq!(
        disease(&folder, "pl", "grypy pomidorowej", &[]),
        "tomato-flu"
    );
    assert_eq!(disease(&folder, "pl", "odra", &[]), "measles");
    assert_eq!(disease(&folder, "pl", "Zika", &[]), Value::Null);
}

#[test]
fn a_list_of_names_replaces_those_of_its_language() {
    let folder = Folder::new();
    folder.write("names/cn.txt", "禽流感\r\n\r\n闪痘\r\n");
    let found = |language, name| disease(&folder, language, name, &["--names", "names"]);
    assert_eq!(found("zh", "禽流感"), "avian-influenza");
    assert_eq!(found("zh", "闪痘"), "闪痘");
    assert_eq!(found("zh", "霍乱"), Value::Null);
    assert_eq!(found("en", "cholera"), "cholera");
}

#[test]
fn an_exported_lexicon_loads_as_it_was() {
    let (folder, language) = (Folder::new(), Language::parse("el").unwrap());
    let name = "γρίπη \"ντομάτας\"".to_owned();
    let changes = [
        Change::AddName {
            disease: Disease::named("γρίπη ντομάτας"),
            name,
        },
        Change::RemoveName {
            name: "ΙΛΑΡΑ".into(),
        },
        Change::RemoveName {
            name: "H5N1".into(),
        },
        Change::Exclude {
            form: "γρίφος".into(),
        },
    ];
    let edits = changes.map(|change| LexiconEdit { language, change });
    let edited = Lexicons::shipped().with_edits(edits.into()).get(language);
    assert!(!edited.has_local_name(Disease::named("measles")));
    folder.write("el.toml", edited.to_toml());
    let loaded = Lexicons::shipped().with_folder(&folder.path("")).unwrap();
    assert_eq!(loaded.get(language).fingerprint(), edited.fingerprint());
    assert_ne!(
        Lexicons::shipped().get(language).fingerprint(),
        edited.fingerprint()
    );
    let exported = folder.run(&["lexicon", "export", "el.toml"]).ok();
    assert!(exported.contains("γρίφος") && !exported.contains("\"ιλαρά\""));
    folder.run(&["lexicon", "export"]).fails_with("name it");
}

#[test]
fn check_names_each_fault() {
    let folder = Folder::new();
    let names = "cholera = ['kola', 'k']\nmeasles = ['Kola', 'suru']\nbird-flu = ['manu']";
    folder.write("qaa.toml", format!("exclude = ['suru']\n[names]\n{names}"));
    let ran = folder.run(&["lexicon", "check", "qaa.toml"]);
    for fault in [
        "“k” is too short",
        "“Kola” clashes with “kola” of cholera",
        "“suru” is also excluded",
        "did you mean avian-influenza?",
    ] {
        assert!(ran.stdout.contains(fault), "{}", ran.stdout);
    }
    ran.fails_with("3 faulty names");
}

#[test]
fn a_broken_file_is_named_with_its_line() {
    let folder = Folder::new();
    folder.write("own/pl.toml", "[cues]\nrumour = ['plotka']");
    let ran = folder.run(&["lexicon", "list", "--lexicons", "own"]);
    assert!(ran.stderr.contains("pl.toml") && ran.stderr.contains("line 2"));
    ran.fails_with("outbreak");
}

#[test]
fn typed_words_resolve_to_concepts() {
    let russian = Lexicons::shipped().get(Language::parse("ru").unwrap());
    for (typed, id) in [
        ("Птичьего гриппа", Some("avian-influenza")),
        ("грипп Η1Ν1", Some("swine-influenza")),
        ("whooping cough", Some("pertussis")),
        ("covid-19", Some("covid-19")),
        ("tomato flu", None),
        ("", None),
    ] {
        assert_eq!(russian.resolve(typed).map(Disease::id), id, "{typed}");
    }
}

#[test]
fn a_list_or_folder_that_would_give_no_names_is_refused() {
    for (flag, file, content, cause) in [
        (
            "--names",
            "own/en.txt",
            "# Ours\ncholera, measles, mumps",
            "a name a line",
        ),
        ("--lexicons", "own/en.toml.txt", "", "take off its .txt"),
    ] {
        let folder = Folder::new();
        folder.write(file, content);
        folder
            .run(&["lexicon", "list", flag, "own"])
            .fails_with(cause);
    }
}
