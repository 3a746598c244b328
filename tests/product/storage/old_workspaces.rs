//! Workspaces that earlier versions wrote open whole.

use std::collections::BTreeSet;

use epimotif::corpus::{Label, Language, SentenceLabel, Verdict};
use epimotif::detect::{Theta, methods};
use epimotif::feeds::Feed;
use epimotif::formats::read::read_native;
use epimotif::guidance::{self, Judgement, Pipeline};
use epimotif::lexicon::LexiconEdit;
use epimotif::measure::Gold;
use epimotif::patterns::PatternEdit;
use epimotif::project::{Edit, Overrides, Project, SourceCountry, Unblinded};
use epimotif::store::{Access, Fact, Kind, Workspace};
use epimotif::team;

use crate::support::format_1::{FIXTURE, Format1};
use crate::support::news::{OUTBREAK, article, quiet};
use crate::support::{BINARY, Folder, Pty, workbench_on};

const OLD: &str = "old.epimotif";

fn write_fixture(folder: &Folder) {
    let db = rusqlite::Connection::open(folder.path(OLD)).unwrap();
    db.execute_batch(FIXTURE).unwrap();
}

fn format_1(folder: &Folder) -> Project {
    write_fixture(folder);
    let path = folder.path(OLD);
    Project::open(
        Workspace::open(&path, Access::Write).unwrap(),
        Overrides::default(),
    )
    .unwrap()
}

#[test]
fn a_stored_theta_and_cut_off_carry_over_as_the_stricter_of_the_two() {
    let folder = Folder::new();
    let mut project = format_1(&folder);
    let thetas =
        |project: &Project| ["en", "pl"].map(|it| project.theta(it.parse().unwrap()).hundredths());
    assert_eq!(thetas(&project), [71, 80]);
    project.apply(Edit::Method(methods::LEARNED)).unwrap();
    // The stored cut-off is a probability of 0.42.
    assert_eq!(thetas(&project), [84, 84]);
    let lower = vec![(Language::ENGLISH, Theta::from_hundredths(60))];
    project.apply(Edit::Thetas(lower)).unwrap();
    assert_eq!(thetas(&project), [60, 84]);
}

/// An entry that no longer parsed would be passed over in silence.
#[track_caller]
fn only<F: Fact>(project: &Project) -> F {
    let mut facts: Vec<_> = project.log().facts::<F>().collect();
    assert_eq!(facts.len(), 1, "{}", F::KIND);
    facts.remove(0).1
}

#[test]
fn a_workspace_of_format_1_opens_whole() {
    let folder = Folder::new();
    let project = format_1(&folder);
    let [a, b] = ["a", "b"].map(|id| project.find(id).unwrap());
    assert_eq!(
        project.document(a).unwrap().text,
        "Cholera in Kenya\nWells were closed."
    );
    assert_eq!(project.article(a).date().unwrap().to_string(), "2026-10-13");
    assert_eq!(project.article(b).language().as_str(), "uk");

    let label = project.own_label(a).unwrap();
    assert!(label.saw_detector && label.drawn_at_random && label.note == "floods");
    let event = &label.events[0];
    assert_eq!(
        (event.place.as_ref().unwrap().as_str(), event.details.cases),
        ("KE", Some(40))
    );
    assert_eq!(
        [project.gold(a), project.gold(b)],
        [&Gold::Irrelevant, &Gold::Unlabelled]
    );
    let settings = format!("{} {}", project.method(), project.theta(Language::ENGLISH));
    assert_eq!(settings, "b2 0.71");

    assert_eq!(
        only::<SentenceLabel>(&project).classes,
        ["control-measures"]
    );
    assert!(only::<Judgement>(&project).related);
    assert_eq!(only::<LexiconEdit>(&project).key(), "en/name/bluedeath");
    assert_eq!(only::<SourceCountry>(&project).0.code(), "UG");
    assert_eq!(only::<Pipeline>(&project).sentences, 3);
    assert_eq!(only::<PatternEdit>(&project).decision.subject(), "starter");
    assert_eq!(only::<Feed>(&project).name.unwrap(), "News");
    assert_eq!(
        guidance::guidelines(&project)[0].text,
        "Safe water\nBoil it."
    );
    let team = team::team_report(&project, None);
    assert_eq!(team.annotators[0].assigned, 1);

    folder.run(&["merge", "new.epimotif", "old.epimotif"]).ok();
    let merged = folder.project("new.epimotif", "reader");
    assert_eq!(
        merged.workspace().entries().unwrap(),
        project.workspace().entries().unwrap()
    );
}

#[test]
fn the_fixture_has_every_kind_of_fact_that_format_1_knew() {
    let folder = Folder::new();
    let entries = format_1(&folder).workspace().entries().unwrap();
    let mut kept: BTreeSet<String> = entries.into_iter().map(|entry| entry.kind).collect();
    kept.remove("of-a-later-version");
    // These came with format 2.
    kept.extend(
        "correction particulars annotation-guidelines translation own-field practice test-set event-id event-state event-assessment event-merge event-split watch"
            .split(' ')
            .map(String::from),
    );
    let declared: BTreeSet<String> = Kind::all().map(|kind| kind.name.to_owned()).collect();
    assert_eq!(
        kept, declared,
        "add the new kind above and to docs/workspace.md"
    );
}

fn format_of(folder: &Folder, name: &str) -> i64 {
    let db = rusqlite::Connection::open(folder.path(name)).unwrap();
    db.pragma_query_value(None, "user_version", |row| row.get(0))
        .unwrap()
}

fn verdict(verdict: Verdict, second: u32) -> Label {
    Label {
        at: chrono::DateTime::from_timestamp(1_800_000_000 + i64::from(second), 123_456_789),
        saw_detector: true,
        ..Label::new("anna", verdict)
    }
}

fn old_file(folder: &Folder, corpus: &str) -> Format1 {
    let file = Format1::new(&folder.path(OLD));
    for record in read_native(corpus).unwrap() {
        file.add_article(&record.document);
    }
    file
}

#[test]
fn reading_leaves_it_as_it_is_and_writing_migrates_it_after_a_backup() {
    let folder = Folder::new();
    write_fixture(&folder);
    let bytes = std::fs::read(folder.path(OLD)).unwrap();
    let exported = folder.run(&["export", OLD]).ok();
    folder.run(&["evaluate", OLD]).ok();
    folder.run(&["merge", "new.epimotif", OLD]).ok();
    assert!(bytes == std::fs::read(folder.path(OLD)).unwrap());
    assert_eq!(folder.files(), ["new.epimotif", OLD]);

    let said = folder.run(&["merge", OLD, "new.epimotif"]).stderr;
    assert!(
        said.contains("old.epimotif.format-1") && said.contains("nothing new"),
        "{said}"
    );
    assert_eq!(
        folder.files(),
        ["new.epimotif", OLD, "old.epimotif.format-1"]
    );
    for (name, format) in [(OLD, 2), ("old.epimotif.format-1", 1)] {
        assert_eq!(format_of(&folder, name), format);
        assert_eq!(folder.run(&["export", name]).ok(), exported);
    }
}

#[cfg(unix)]
#[test]
fn without_room_for_the_backup_it_opens_for_reading() {
    let folder = Folder::new();
    write_fixture(&folder);
    let script = format!("ulimit -f 8; exec '{BINARY}' {OLD}");
    let mut workbench = Pty::spawn(&folder, &["sh", "-c", &script]);
    workbench
        .wait_for("for reading only")
        .press("\r\r")
        .wait_for("1 of 2 done");
    assert!(workbench.press("\x03").end());
    assert_eq!(
        (format_of(&folder, OLD), folder.files()),
        (1, vec![OLD.to_owned()])
    );
}

#[test]
fn labels_that_were_spread_are_marked_and_the_doubtful_ones_are_listed() {
    let folder = Folder::new();
    let copies = article("first", OUTBREAK, None) + &article("second", OUTBREAK, None);
    let file = old_file(
        &folder,
        &(copies + &quiet(0..2) + include_str!("../../fixtures/field/footer.jsonl")),
    );
    file.add_verdict(&["b0", "b1"], &verdict(Verdict::Irrelevant, 1), 40);
    file.add_verdict(&["second", "first"], &verdict(Verdict::Relevant, 2), 40);
    // A file may give many labels the same time.
    file.add_verdict(&["quiet0", "quiet1"], &verdict(Verdict::Irrelevant, 3), 0);

    let exported = folder.run(&["export", OLD, "--labelled"]).json_lines();
    let origins = exported
        .iter()
        .map(|line| line["labels"][0]["copied_from"].as_str());
    assert_eq!(
        Vec::from_iter(origins),
        [Some("second"), None, None, None, None, Some("b0")]
    );

    let mut workbench = workbench_on(folder.project(OLD, "anna"));
    assert!(workbench.project().workspace().remarks()[1].contains("2 labels"));
    workbench
        .press(":team<Enter>v")
        .shows("nobody saw it")
        .shows("Mystery illness")
        .lacks("Cholera");
    workbench
        .press("y<Enter>")
        .shows("Nothing in this list is left");
}

#[test]
fn its_draws_still_speak_only_for_the_articles_that_were_there() {
    let folder = Folder::new();
    let file = old_file(&folder, &quiet(0..100));
    for nth in 0..20 {
        let draw = Label {
            drawn_at_random: true,
            ..verdict(Verdict::Irrelevant, nth)
        };
        file.add_verdict(&[&format!("quiet{nth}")], &draw, 40);
    }
    (file
        .0
        .execute_batch("INSERT INTO local VALUES ('articles at draws', '[20]')"))
    .unwrap();
    folder.run(&["merge", "new.epimotif", OLD]).ok();
    for name in [OLD, "new.epimotif"] {
        let overall = &folder.run(&["evaluate", name, "--json"]).json()["overall"];
        assert_eq!(overall["with_unread"]["unread"]["high"], 80);
    }
}

#[test]
fn only_an_import_that_is_known_to_have_been_killed_is_left_behind() {
    for (was_killed, articles) in [(false, 3), (true, 0)] {
        let folder = Folder::new();
        let file = old_file(&folder, &quiet(0..3));
        file.0
            .execute_batch("UPDATE imports SET finished = 0")
            .unwrap();
        if was_killed {
            folder.write("old.epimotif.importing", "");
        }
        assert_eq!(folder.run(&["export", OLD]).json_lines().len(), articles);
        assert_eq!(folder.project(OLD, "anna").len(), articles);
        assert_eq!(folder.files(), [OLD, "old.epimotif.format-1"]);
    }
}

#[test]
fn a_damaged_one_is_read_and_repaired_but_not_migrated() {
    let folder = Folder::new();
    let file = old_file(&folder, &quiet(0..3));
    file.add_verdict(&["quiet0"], &verdict(Verdict::Irrelevant, 1), 40);
    file.add_verdict(&["quiet1"], &verdict(Verdict::Unsure, 2), 40);
    (file
        .0
        .execute_batch("UPDATE log SET value = replace(value, 'unsure', 'relevant')"))
    .unwrap();
    let mut workbench = workbench_on(folder.project(OLD, "anna"));
    workbench
        .shows("“quiet1” is damaged")
        .press("j")
        .shows("1/3 labelled");
    let said = folder.run(&["repair", OLD, "-o", "new.epimotif"]).stderr;
    assert!(said.contains("3 articles and 1 label"), "{said}");
    assert_eq!(
        [OLD, "new.epimotif"].map(|name| format_of(&folder, name)),
        [1, 2]
    );
}
