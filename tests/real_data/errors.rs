//! Every error on the DAnIEL corpus has a cause, and every fix does what its preview says.

use std::collections::BTreeMap;
use std::path::Path;

use epimotif::corpus::{Language, Record};
use epimotif::detect::explain::Fix;
use epimotif::detect::{MethodRef, methods};
use epimotif::formats::read::{ReadOptions, read};
use epimotif::progress::Progress;
use epimotif::project::Edit;
use epimotif::store::Workspace;

use crate::support::fixes::check_every_error;
use crate::support::{data, project_of};

fn check(method: MethodRef) {
    let mut languages = BTreeMap::<Language, Vec<Record>>::new();
    let mut keep = |record: Record| {
        let own = languages.entry(record.document.language).or_default();
        // Some come twice, the second time without labels, to be counted as unlabelled.
        if own.len().is_multiple_of(10) {
            let mut twin = record.clone();
            twin.document.id += " again";
            twin.labels.clear();
            own.push(twin);
        }
        own.push(record);
        Ok(())
    };
    let (input, options) = (data("daniel/daniel.json"), ReadOptions::default());
    read(Path::new(&input), &options, &Progress::default(), &mut keep).unwrap();

    // A project for each language, since setting a source's country scores a whole project again.
    let mut fixes = Vec::new();
    for records in languages.into_values() {
        let workspace = Workspace::in_memory().unwrap();
        workspace.import(records).unwrap();
        let mut project = project_of(workspace, "tester");
        project.apply(Edit::Method(method)).unwrap();
        fixes.extend(check_every_error(&mut project));
    }
    println!("{method}: {} fixes", fixes.len());
    assert!(fixes.iter().any(|fix| matches!(fix, Fix::Lexicon { .. })));
    assert!(fixes.iter().any(|fix| !matches!(fix, Fix::Lexicon { .. })));
}

#[test]
fn previews_are_exact_under_learned() {
    check(methods::LEARNED);
}

#[test]
fn previews_are_exact_under_rules() {
    check(methods::RULES);
}

#[test]
fn previews_are_exact_under_paper() {
    check(methods::PAPER);
}
