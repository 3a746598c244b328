//! Holding previews to what applying a fix really does, as `evaluate` counts it.

use super::Shorthands;
use epimotif::detect::explain::{Fix, Mistake};
use epimotif::evaluate;
use epimotif::measure::Outcome;
use epimotif::progress::Progress;
use epimotif::project::{Project, Unblinded};

pub fn settle(project: &mut Project) {
    project.score_all().unwrap();
    project.learn_all().unwrap();
}

/// Found, false alarms, wrong diseases, wrong places, and flagged articles without a label.
fn counts(project: &Project) -> [i64; 5] {
    let all = evaluate::evaluate(project).overall;
    let found = || {
        project
            .all()
            .filter(|&ix| project.outcome(ix) == Some(Outcome::Found))
    };
    let unlabelled = project
        .all()
        .filter(|&ix| project.is_flagged(ix) && project.outcome(ix).is_none());
    [
        found().count(),
        project
            .all()
            .filter(|&ix| project.outcome(ix) == Some(Outcome::FalseAlarm))
            .count(),
        all.disease.of - all.disease.right,
        all.place().of - all.place().right,
        unlabelled.count(),
    ]
    .map(|count| count as i64)
}

/// Checks that every error has a cause, and that each fix offered for one does what its preview
/// says and can be undone. Returns the fixes.
pub fn check_every_error(project: &mut Project) -> Vec<Fix> {
    let progress = Progress::default();
    settle(project);
    let (snapshot, before) = (project.snapshot(), counts(project));
    let faults = evaluate::faults(&snapshot, &progress).unwrap().all;
    let of = |mistake| faults.iter().filter(|one| one.mistake == mistake).count() as i64;
    let misses = project
        .all()
        .filter(|&ix| project.outcome(ix) == Some(Outcome::Missed));
    assert_eq!(
        [
            Mistake::Missed,
            Mistake::FalseAlarm,
            Mistake::WrongDisease,
            Mistake::WrongPlace
        ]
        .map(of),
        [misses.count() as i64, before[1], before[2], before[3]]
    );

    let mut fixes = Vec::new();
    for fault in &faults {
        let document = project.document(fault.article).unwrap();
        let explanation = evaluate::explain(project, fault.article, &document);
        assert_eq!(explanation.flagged, project.is_flagged(fault.article));
        assert!(explanation.reason().ends_with('.'), "{explanation:?}");
        for fix in evaluate::fixes(&snapshot, fault.article, &document, &progress).unwrap() {
            if !fixes.contains(&fix) {
                fixes.push(fix);
            }
        }
    }
    for (fix, effect) in fixes
        .iter()
        .zip(evaluate::preview(&snapshot, &fixes, &progress, &drop).unwrap())
    {
        evaluate::apply_fix(project, fix).unwrap();
        settle(project);
        let after = counts(project);
        let previewed = [
            effect.found,
            effect.false_alarms,
            effect.wrong_diseases,
            effect.wrong_places,
            effect.unlabelled,
        ];
        assert_eq!(
            std::array::from_fn(|nth| after[nth] - before[nth]),
            previewed,
            "{fix}"
        );
        project.undo().unwrap();
    }
    settle(project);
    assert_eq!(counts(project), before);
    fixes
}
