//! Keys that come while jobs are running, in a project that is too large for any pass between keys.

use epimotif::annotate::Session;
use epimotif::corpus::Verdict;
use epimotif::project::{Project, Snapshot, Unblinded};
use epimotif::tui::{App, Headless, Settings};

use crate::support::news::{OUTBREAK, article, quiet};
use crate::support::{Folder, THREE, project, workbench_on};

const LARGE: u64 = Snapshot::SMALL as u64 + 200;

fn unsettled(project: Project) -> Headless {
    Headless::new(App::new(project, Settings::default()), 140, 40)
}

fn large() -> String {
    quiet(0..LARGE) + &article("outbreak", OUTBREAK, None)
}

#[test]
fn any_keys_on_any_screen_before_the_first_scores_cause_no_panic_and_no_failed_job() {
    let keys = [
        "<Tab>", "<Tab>", "j", "k", "n", "s", "u", "U", "[", "]", "}", "v", "b", "G", ".",
    ];
    for (seed, corpus) in [THREE.to_owned(), large()].iter().enumerate() {
        let (mut workbench, mut random) = (
            unsettled(project(corpus)),
            fastrand::Rng::with_seed(seed as u64),
        );
        for turn in 0..300 {
            workbench
                .press_at_once(random.choice(keys).unwrap())
                .lacks("a bug stopped");
            if turn % 7 == 0 {
                workbench.pause();
            }
        }
        workbench.settle().lacks("a bug stopped");
    }
}

#[test]
fn each_quick_verdict_lands_on_the_article_that_is_on_screen() {
    let mut workbench = workbench_on(project(&large()));
    workbench
        .resize(140, 40)
        .shows("Cholera is spreading")
        .press_at_once("s");
    for verdicts in 2..=30 {
        let screen = workbench.text();
        workbench.press_at_once("n").pause();
        let project = workbench.project();
        let labelled = project
            .labelled()
            .max_by_key(|&ix| project.own_label(ix).unwrap().at)
            .unwrap();
        assert!(
            screen.contains(&format!(" {} · ", project.article(labelled).id())),
            "{screen}"
        );
        assert_eq!(project.labelled().count(), verdicts);
    }
    workbench
        .settle()
        .shows(&format!("30/{} labelled", LARGE + 1));
    let project = workbench.project();
    assert_eq!(
        project.labels(project.find("outbreak").unwrap())[0].verdict,
        Verdict::Unsure
    );
    assert!(
        project
            .labelled()
            .any(|ix| project.labels(ix)[0].drawn_at_random)
    );
}

#[test]
fn a_list_that_is_on_its_way_takes_no_verdict_and_discloses_no_answer_of_the_old_one() {
    let project = project(&large());
    project
        .workspace()
        .set_local(Session::BLIND, "true")
        .unwrap();
    let mut workbench = workbench_on(project);
    workbench
        .press("f")
        .press_at_once("flagged<Enter>")
        .shows("Reading…");
    workbench
        .press_at_once("n")
        .shows("no article is open")
        .settle();
    workbench.press("<Esc>orandom<Enter>nnn");
    let project = workbench.project();
    let labels = Vec::from_iter(project.labelled().map(|ix| &project.labels(ix)[0]));
    assert_eq!(labels.len(), 3);
    assert!(
        labels
            .iter()
            .all(|label| label.drawn_at_random && !label.saw_detector)
    );
}

#[test]
fn a_large_workspace_is_searched_by_its_signatures_and_reopens_with_nothing_to_compute() {
    let folder = Folder::new();
    let corpus = article(
        "early",
        "Glimmerpox\nΓΡΊΠΗ and 流感 were named.",
        Some(true),
    ) + &large();
    folder
        .write("news.jsonl", corpus)
        .run(&["import", "news.epimotif", "news.jsonl"])
        .ok();
    let first = workbench_on(folder.project("news.epimotif", "ana"));
    let workspace = first.project().workspace();
    assert_eq!(
        workspace.cached_keys("search signatures").unwrap().len(),
        5 * 128
    );

    let mut workbench = workbench_on(folder.project("news.epimotif", "ana"));
    assert_eq!(workbench.project().results_revision(), 0);
    let wording = |workbench: &Headless| {
        Vec::from_iter(
            workbench
                .project()
                .all()
                .map(|ix| workbench.project().wording(ix)),
        )
    };
    assert_eq!(wording(&workbench), wording(&first));
    for text in ["γριπη", "流感", "感", "merpo", "early"] {
        workbench
            .press("/")
            .paste(text)
            .shows("1/1 labelled")
            .shows("Glimmerpox")
            .press("<Esc>");
    }
    workbench
        .press("/")
        .paste("along the coast")
        .shows("0/1 labelled");
}
