//! Gathering a workspace's tuning, so that its detector can be used elsewhere.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::Trainer;
use crate::detect::Tuning;
use crate::progress::Progress;
use crate::project::{Snapshot, Unblinded};

/// It learns from every label. The snapshot's near-duplicates must have been grouped.
pub fn tuning(snapshot: &Snapshot, progress: &Progress) -> Result<Tuning> {
    let (detector, thresholds) = (snapshot.detector(), snapshot.thresholds());
    ensure!(
        detector.tuning().is_none(),
        "a detector cannot be exported on top of another: leave out --detector"
    );
    let mut labels = BTreeMap::<_, Vec<_>>::new();
    for (ix, relevant) in snapshot.judged().filter(|_| snapshot.method().learns()) {
        labels
            .entry(snapshot.language(ix))
            .or_default()
            .push((ix, relevant));
    }
    snapshot.method().prepare()?;
    progress.set_task("Learning from the labels");
    let mut wording = BTreeMap::new();
    for (language, labels) in labels {
        let model = Trainer::new(snapshot, detector, None).fit(&labels, progress)?;
        wording.extend(model.fixed().map(|fixed| (language, fixed)));
    }
    let lexicons = snapshot.lexicons();
    let whole = |language| (language, lexicons.get(language).to_toml());
    Ok(Tuning {
        epimotif_detector: Tuning::FORMAT,
        made_with: Tuning::THIS_RELEASE.to_owned(),
        method: snapshot.method(),
        theta: thresholds.other_languages,
        thetas: thresholds.thetas.clone(),
        lexicons: lexicons.own_languages().into_iter().map(whole).collect(),
        sources: snapshot.sources().edits().clone(),
        wording,
        digest: 0,
    })
}
