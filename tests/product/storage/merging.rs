//! Bringing copies of a workspace together.

use std::fs;

use epimotif::corpus::{Language, Verdict};
use epimotif::detect::Theta;
use epimotif::formats::read::read_native;
use epimotif::lexicon::{self, Disease, LexiconEdit};
use epimotif::progress::Progress;
use epimotif::project::{Edit, Overrides, Project, Unblinded};
use epimotif::store::{Access, Change, Workspace};
use epimotif::{annotate, team};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::Shorthands;
use crate::support::{Folder, THREE, project_of};
use crate::team::{article, filled, judge, lines};

/// Everything that a user can see, but for the order of the articles.
fn state(workspace: &Workspace) -> Vec<String> {
    let project = project_of(workspace.clone(), "reader");
    let describe = |ix| {
        format!(
            "{:?} {:?} {:?}",
            project.document(ix).unwrap(),
            project.labels(ix),
            project.gold(ix)
        )
    };
    let mut state: Vec<String> = project.all().map(describe).collect();
    state.extend(
        workspace
            .entries()
            .unwrap()
            .iter()
            .map(|one| format!("{one:?}")),
    );
    state.extend(
        project
            .log()
            .facts::<LexiconEdit>()
            .map(|edit| format!("{edit:?}")),
    );
    state.push(project.theta(Language::ENGLISH).to_string());
    state.sort();
    state
}

/// One thing that someone does in their copy, chosen by three small numbers.
fn act(project: &mut Project, (what, whom, how): (u8, usize, usize)) {
    let ix = project.all().nth(whom % project.len()).unwrap();
    let label = epimotif::corpus::Label::new("", Verdict::ALL[how]);
    let edit = |change| {
        let edit = LexiconEdit {
            language: Language::ENGLISH,
            change,
        };
        [Change::set(&edit.key(), &edit)]
    };
    let name = format!("blue death {whom}");
    match what {
        0..=2 => project.label(ix, label),
        3 => team::adjudicate(project, ix, label),
        4 => project.undo().map(drop),
        5 => annotate::unlabel(project, ix, true).map(drop),
        6 => project.record(
            "θ",
            &[Change::set("en", &Theta::from_hundredths(70 + how as u8))],
        ),
        7 => project.record("edit", &edit(lexicon::Change::RemoveName { name })),
        8 => {
            let disease = Disease::all().nth(how).unwrap();
            project.record("edit", &edit(lexicon::Change::AddName { disease, name }))
        }
        9 => project
            .apply(Edit::Annotator(["anna", "bob", "carl"][how].to_owned()))
            .map(drop),
        10 => project
            .apply(Edit::Language(
                vec![ix],
                ["en", "pl", "fr"][how].parse().unwrap(),
            ))
            .map(drop),
        _ => {
            // Copies may come by one article with different particulars.
            let mut new = article(&format!("new{}", whom % 2), ["en", "pl", "en"][how]);
            new["source"] = [Some("a.example"), None, Some("b.example")][how].into();
            project
                .workspace()
                .import(read_native(&lines([new])).unwrap())
                .unwrap();
            project.sync().map(drop)
        }
    }
    .unwrap();
}

proptest! {
    #![proptest_config(Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn neither_order_nor_repetition_nor_route_matters(
        work in prop::array::uniform3(prop::collection::vec((0..14_u8, 0..3_usize, 0..3_usize), 1..10)),
        order in Just(vec![0, 0, 1, 1, 2, 2]).prop_shuffle(),
    ) {
        let folder = Folder::new();
        let files = [0, 1, 2].map(|nth| folder.path(&format!("{nth}.epimotif")));
        let mut copies = Vec::new();
        for (nth, acts) in work.into_iter().enumerate() {
            let copy = filled(&folder, &format!("{nth}.epimotif"), THREE);
            let mut project = project_of(copy.clone(), ["anna", "bob", "anna"][nth]);
            acts.into_iter().for_each(|one| act(&mut project, one));
            copies.push(copy);
        }
        let merge = |into: &Workspace, nth: usize| {
            team::merge(into, &files[nth..=nth], &Default::default(), &Progress::default()).unwrap();
        };
        let at_once = Workspace::in_memory().unwrap();
        team::merge(&at_once, &files, &Default::default(), &Progress::default()).unwrap();
        let expected = state(&at_once);
        for entry in copies.iter().flat_map(|copy| copy.entries().unwrap()) {
            let written = format!("{entry:?}");
            prop_assert!(expected.contains(&written));
        }

        let one_by_one = Workspace::in_memory().unwrap();
        order.iter().for_each(|&nth| merge(&one_by_one, nth));
        prop_assert_eq!(&state(&one_by_one), &expected);

        // From hand to hand, and at last back to the first.
        order.windows(2).for_each(|pair| merge(&copies[pair[1]], pair[0]));
        merge(&copies[order[0]], order[5]);
        prop_assert_eq!(&state(&copies[order[0]]), &expected);
    }
}

fn verdicts(folder: &Folder, id: &str) -> Vec<String> {
    let workspace = Workspace::open(&folder.path("news.epimotif"), Access::Read).unwrap();
    let project = project_of(workspace, "reader");
    let labels = project.labels(project.find(id).unwrap()).iter();
    labels
        .map(|one| format!("{} {}", one.annotator, one.verdict))
        .collect()
}

#[test]
fn a_merge_that_fails_brings_nothing() {
    let folder = Folder::new();
    let workspace = filled(&folder, "news.epimotif", THREE);
    // Enough to fill several batches before the bad file is reached.
    let many = lines((0..2500).map(|nth| article(&nth.to_string(), "en")));
    judge(
        &mut project_of(filled(&folder, "good.epimotif", &(many + THREE)), "anna"),
        "a",
        Verdict::Relevant,
    );
    filled(&folder, "alien.epimotif", &lines([article("a", "en")]));
    folder
        .write("torn.epimotif", "half a file")
        .write("news.csv", "text\nhello");
    let (before, files) = (state(&workspace), folder.files());
    for (bad, cause) in [
        (
            "alien.epimotif",
            "the id \"a\" has another text in alien.epimotif",
        ),
        ("torn.epimotif", "not an epimotif workspace"),
        ("news.csv", "take it in with import"),
        ("absent.epimotif", "there is no absent.epimotif"),
    ] {
        folder
            .run(&["merge", "news.epimotif", "good.epimotif", bad])
            .fails_with(cause);
        assert_eq!(state(&workspace), before);
    }
    folder
        .run(&["merge", "new.epimotif", "torn.epimotif"])
        .fails_with("nothing was merged");
    assert_eq!(folder.files(), files);

    let good = fs::read(folder.path("good.epimotif")).unwrap();
    let merge = || {
        folder
            .run(&["merge", "news.epimotif", "good.epimotif", "news.epimotif"])
            .stderr
    };
    assert!(merge().contains("added 1 label by anna, 2500 articles"));
    assert!(merge().contains("nothing new"));
    assert!(good == fs::read(folder.path("good.epimotif")).unwrap());
}

/// `b` is labelled before the copy is made, and `a` in each afterwards. Returns the name used.
pub fn diverge(folder: &Folder, annotator: Option<&str>) -> String {
    let open = |name: &str| {
        let overrides = Overrides {
            annotator: annotator.map(Into::into),
            ..Overrides::default()
        };
        Project::open(filled(folder, name, THREE), overrides).unwrap()
    };
    let mut first = open("news.epimotif");
    judge(&mut first, "b", Verdict::Irrelevant);
    fs::copy(folder.path("news.epimotif"), folder.path("copy.epimotif")).unwrap();
    judge(&mut first, "a", Verdict::Relevant);
    judge(&mut open("copy.epimotif"), "a", Verdict::Unsure);
    first.annotator().to_owned()
}

#[test]
fn two_people_under_one_login_both_keep_their_labels() {
    let folder = Folder::new();
    let login = diverge(&folder, None);
    let merge = [
        "merge",
        "news.epimotif",
        "copy.epimotif",
        "--rename",
        &format!("{login}=Bob"),
    ];
    folder.run(&merge[..3]).fails_with("may be two people");
    assert_eq!(verdicts(&folder, "a"), [format!("{login} relevant")]);
    folder.run(&merge).ok();
    assert!(folder.run(&merge).stderr.contains("nothing new"));
    assert!(folder.run(&merge[..3]).stderr.contains("nothing new"));
    let renamed = format!("{login}=Anna");
    folder
        .run(&[
            "merge",
            "copy.epimotif",
            "news.epimotif",
            "--rename",
            &renamed,
        ])
        .ok();
    assert!(folder.run(&merge[..3]).stderr.contains("nothing new"));
    assert_eq!(verdicts(&folder, "a").len(), 2);
    let both = verdicts(&folder, "a");
    assert!(both.contains(&"Bob unsure".into()) && both.contains(&format!("{login} relevant")));
    assert_eq!(verdicts(&folder, "b"), [format!("{login} irrelevant")]);
}

#[test]
fn of_one_persons_two_answers_the_later_stands() {
    for annotator in [Some("anna"), None] {
        let folder = Folder::new();
        let name = diverge(&folder, annotator);
        let merge = [
            "merge",
            "news.epimotif",
            "copy.epimotif",
            "--rename",
            &format!("{name}={name}"),
        ];
        let ran = folder.run(&merge[..if annotator.is_some() { 3 } else { 5 }]);
        assert!(ran.stderr.contains("the later stands"), "{}", ran.stderr);
        assert_eq!(verdicts(&folder, "a"), [format!("{name} unsure")]);
    }
}

#[test]
fn a_renaming_does_not_reach_the_work_in_a_copy_of_the_renamed_file() {
    let folder = Folder::new();
    let login = diverge(&folder, None);
    let rename = format!("{login}=Anna");
    fs::rename(folder.path("news.epimotif"), folder.path("anna.epimotif")).unwrap();
    folder
        .run(&[
            "merge",
            "news.epimotif",
            "anna.epimotif",
            "--rename",
            &rename,
        ])
        .ok();
    folder
        .run(&["merge", "news.epimotif", "copy.epimotif"])
        .ok();
    let both = verdicts(&folder, "a");
    assert!(both.contains(&"Anna relevant".into()) && both.contains(&format!("{login} unsure")));
    assert_eq!(verdicts(&folder, "b"), ["Anna irrelevant"]);
}
