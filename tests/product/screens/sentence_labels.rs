//! Sentence labels: from tables, from the Read screen, and out again.

use epimotif::corpus::SentenceClass;
use epimotif::patterns::{self, Setup};
use epimotif::progress::Progress;
use epimotif::project::{Project, Unblinded};

use crate::commands::patterns::LABELLED;
use crate::support::{Folder, project, workbench};

const ARTICLE: &str = r#"{"id":"a","language":"en","text":"Bird flu on a farm\nAll the hens were culled. The source of the outbreak is unknown.\nThe road stays open."}"#;

/// Each label as `sentence: classes`.
fn labels(project: &Project) -> Vec<String> {
    let all = project
        .all()
        .flat_map(|ix| patterns::sentence_labels(project, ix));
    all.map(|label| format!("{}: {}", label.sentence, label.classes.join(" ")))
        .collect()
}

#[test]
fn the_papers_table_imports_exports_and_imports_again() {
    let folder = Folder::new();
    folder
        .write("labels.csv", LABELLED)
        .run(&["import", "one.epimotif", "labels.csv"])
        .ok();
    let first = labels(&folder.project("one.epimotif", "me"));
    assert_eq!(first.len(), 6);
    assert!(first.contains(&"All the hens were culled.: control-measures".to_owned()));
    for format in ["jsonl", "sentences"] {
        let (file, copy) = (format!("out-{format}"), format!("{format}.epimotif"));
        folder
            .run(&[
                "export",
                "one.epimotif",
                "--format",
                format,
                "--output",
                &file,
            ])
            .ok();
        folder.run(&["import", &copy, &file]).ok();
        assert_eq!(labels(&folder.project(&copy, "me")), first);
    }
}

#[test]
fn a_table_labels_the_sentences_of_an_article_that_is_already_there() {
    let folder = Folder::new();
    let table = "Sentence Text;ID_ARTICLE;Information type\nThe road stays open.;a;none\n\
        All the hens were culled.;a;PCM\nBird flu on a farm;a;\nAll the hens were culled.;a;DE\n";
    folder
        .write("news.jsonl", ARTICLE)
        .write("labels.csv", table);
    folder.run(&["import", "news.epimotif", "news.jsonl"]).ok();
    folder.run(&["import", "news.epimotif", "labels.csv"]).ok();
    let project = folder.project("news.epimotif", "me");
    let expected = [
        "All the hens were culled.: control-measures descriptive-epidemiology",
        "The road stays open.: ",
    ];
    assert_eq!(
        (project.len(), labels(&project)),
        (1, expected.map(String::from).into())
    );

    folder.write(
        "other.csv",
        "id_article,sentence_text,information_type\na,Another story.,TP\n",
    );
    folder
        .run(&["import", "news.epimotif", "other.csv"])
        .fails_with("two different texts");
    folder.write(
        "other.csv",
        "id_article,sentence_text,information_type\nb,Another story.,weather\n",
    );
    folder
        .run(&["import", "news.epimotif", "other.csv"])
        .fails_with("line 2: \"weather\" is not a class");
}

#[test]
fn suggestions_show_with_their_pattern_and_become_labels_only_on_a_key() {
    let mut app = workbench(ARTICLE);
    app.press("tj")
        .shows("· control")
        .shows("(cull)")
        .lacks("y relevant");
    app.press("j").shows("NOUN(source) ↔ (infection)");
    assert!(labels(app.project()).is_empty());

    app.press("k<Enter>43")
        .shows("● risk,trans")
        .press("3<Enter>")
        .press("<Enter>")
        .shows("no class is suggested");
    app.press("n").shows("● none");
    let expected = [
        "All the hens were culled.: control-measures",
        "The road stays open.: ",
        "The source of the outbreak is unknown.: transmission-pathway",
    ];
    assert_eq!(labels(app.project()), expected);
    assert!(
        app.project()
            .all()
            .all(|ix| app.project().labels(ix).is_empty())
    );
    assert_eq!(labels(app.press("u").project()).len(), 2);
    assert_eq!(labels(app.press("kx").project()).len(), 1);
    app.press("<Esc>").shows("y relevant");
}

#[test]
fn blind_labelling_hides_the_patterns() {
    workbench(ARTICLE)
        .press("btj")
        .lacks("(cull)")
        .lacks("· control")
        .press("2")
        .shows("(cull)");
}

#[test]
fn a_label_outranks_the_patterns_among_an_events_sentences() {
    let mut project = project(ARTICLE);
    let ix = project.find("a").unwrap();
    let listed = |project: &Project| {
        let found =
            patterns::key_sentences(project, &Setup::default(), &[ix], &Progress::default())
                .unwrap();
        found
            .into_iter()
            .map(|one| format!("{}: {}", one.class.short(), one.text))
            .collect::<Vec<_>>()
    };
    let source = "transmission: The source of the outbreak is unknown.";
    assert_eq!(
        listed(&project),
        [source, "control: All the hens were culled."]
    );
    patterns::label_sentence(&mut project, ix, "All the hens were culled.", Some(&[])).unwrap();
    patterns::label_sentence(
        &mut project,
        ix,
        "The road stays open.",
        Some(&[SentenceClass::Risk]),
    )
    .unwrap();
    assert_eq!(listed(&project), [source, "risk: The road stays open."]);
}
