//! A view that follows each change is the same as one that is built afresh.

use std::sync::Arc;

use epimotif::annotate::{self, Draws, Listing, Order, Ranking, Selection};
use epimotif::corpus::{Label, Language, Verdict};
use epimotif::evaluate::{Sampling, Tally};
use epimotif::events::{EventIndex, Grouping};
use epimotif::learn::Drift;
use epimotif::project::{ArticleIx, Delta, Edit, Project, Shared, Snapshot, View};
use epimotif::search::Query;

use crate::support::news::{article, quiet};
use crate::support::{DEMO, Shorthands, project, workbench};

/// Makes random changes, and calls `check` after each.
fn changes(mut check: impl FnMut(&Delta)) {
    let mut project = project(&std::fs::read_to_string(DEMO).unwrap());
    project.score_all().unwrap();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..150 {
        let before = project.snapshot();
        change(&mut project, &mut random);
        check(&Delta::between(&before, &project));
    }
}

fn change(project: &mut Project, random: &mut fastrand::Rng) {
    let ix = ArticleIx::new(random.usize(..project.len()));
    let label = Label {
        drawn_at_random: random.bool(),
        ..Label::new("", random.choice(Verdict::ALL).unwrap())
    };
    match random.u8(..20) {
        0 => drop(
            project
                .apply(Edit::Annotator(format!("person {}", random.u8(..2))))
                .unwrap(),
        ),
        1 => drop(
            project
                .apply(Edit::Language(vec![ix], Language::ENGLISH))
                .unwrap(),
        ),
        2..6 => drop(project.undo().unwrap()),
        6..9 => drop(annotate::unlabel(project, ix, true).unwrap()),
        _ => project.label(ix, label).unwrap(),
    }
}

fn follows<V: View, Seen: PartialEq + std::fmt::Debug>(
    key: impl Fn(&Snapshot) -> V::Key,
    seen: impl Fn(&V, &Snapshot) -> Seen,
) {
    let (mut state, mut updates) = (None, 0);
    changes(|delta| {
        let (view, key) = state.get_or_insert_with(|| {
            let key = key(&delta.before);
            (V::build(&delta.before, &key), key)
        });
        let fresh = V::build(&delta.after, key);
        if view.update(delta) {
            assert_eq!(seen(view, &delta.after), seen(&fresh, &delta.after));
            updates += 1;
        } else {
            *view = fresh;
        }
    });
    assert!(updates > 100, "only {updates} changes were followed");
}

#[test]
fn the_queue_follows() {
    for (order, query) in [
        (Order::Likeliest, ""),
        (Order::File, "is:unread"),
        (Order::Random, "is:relevant"),
    ] {
        let selection = |snapshot: &Snapshot| Selection {
            ranking: Shared::<Ranking>::build(snapshot, &order),
            query: Query::parse(query, snapshot).unwrap(),
            hits: Shared::default(),
            edition: 0,
            answers: 0,
        };
        follows(selection, |listing: &Listing, _| {
            (listing.rows().to_vec(), listing.labelled())
        });
    }
    follows(
        |_| (),
        |draws: &Draws, now| Order::ALL.map(|order| draws.due(now, order, None)),
    );
}

#[test]
fn the_figures_follow() {
    follows(|_| (), |tally: &Tally, _| tally.curves.clone());
    follows(
        |_| (),
        |sampling: &Sampling, _| {
            sampling
                .sample()
                .estimate(None)
                .map(|estimate| estimate.unread)
        },
    );
    follows(|_| (), |drift: &Drift, now| drift.is_due(now));
}

#[test]
fn the_events_follow() {
    let (mut index, grouping) = (None, Grouping::default());
    changes(|delta| {
        let before = index
            .take()
            .unwrap_or_else(|| EventIndex::of(&delta.before, grouping));
        let after = index.insert(before.updated(&delta.after, grouping));
        assert_eq!(
            after.outbreaks().outbreaks,
            EventIndex::of(&delta.after, grouping).outbreaks().outbreaks
        );
    });
}

#[test]
fn relearning_waits_for_a_tenth_more_labels_or_for_the_user() {
    let labelled = (0..40).map(|n| {
        article(
            &format!("old{n}"),
            &crate::support::news::filler(1000 + n, 30),
            Some(false),
        )
    });
    let mut workbench = workbench(&(labelled.collect::<String>() + &quiet(0..20)));
    let learnt = |project: &Project| {
        Arc::clone(project.training_set(Language::ENGLISH).unwrap())
            .labels
            .len()
    };
    assert_eq!(learnt(workbench.press("nnn").project()), 40);
    assert_eq!(learnt(workbench.press("n").project()), 44);
    assert_eq!(learnt(workbench.press("n").project()), 44);
    assert_eq!(learnt(workbench.press(":relearn<Enter>").project()), 45);
}
