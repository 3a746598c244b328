//! Reports that name a wider disease, such as coronavirus, join the narrower outbreak beside them.

use std::sync::Arc;

use super::{Outbreak, Period, Report, group};
use crate::lexicon::Disease;

/// A report is beside an outbreak from so many days before its first report to so many after its last.
const MARGIN: i64 = 14;

/// `outbreaks` are those of one place. A report that could join two outbreaks joins neither.
pub(super) fn join(
    mut outbreaks: Vec<Arc<Outbreak>>,
    silence: u32,
    period: Option<Period>,
) -> Vec<Arc<Outbreak>> {
    let diseases = Vec::from_iter(outbreaks.iter().filter_map(|it| it.disease.known()));
    let mut wider = diseases.clone();
    wider.retain(|&wide| diseases.iter().any(|&it| is_narrower(it, wide)));
    // Influenza has found its place before respiratory infection looks for one.
    wider.sort_by_key(|&it| {
        (
            std::cmp::Reverse(std::iter::successors(Some(it), |it| it.parent()).count()),
            it,
        )
    });
    wider.dedup();
    for wide in wider {
        let loose = Vec::from_iter(outbreaks.extract_if(.., |it| it.disease.known() == Some(wide)));
        let (mut joining, mut left) = (vec![Vec::new(); outbreaks.len()], Vec::new());
        for report in loose.iter().flat_map(|it| it.reports.iter()) {
            let mut homes = (0..outbreaks.len()).filter(|&nth| fits(report, wide, &outbreaks[nth]));
            match (homes.next(), homes.next()) {
                (Some(only), None) => joining[only].push(report.clone()),
                _ => left.push(report.clone()),
            }
        }
        for (outbreak, joining) in outbreaks
            .iter_mut()
            .zip(joining)
            .filter(|it| !it.1.is_empty())
        {
            let reports = [&outbreak.reports[..], &joining].concat();
            *outbreak = Outbreak::new(outbreak.topic(), reports, silence, period).into();
        }
        outbreaks.extend(group(left, silence, period).into_iter().map(Arc::new));
    }
    outbreaks
}

fn is_narrower(disease: Disease, wide: Disease) -> bool {
    disease != wide && disease.is_within(wide)
}

/// A season of influenza is no part of three cases of bird flu. So a report stays out if it names a
/// subtype that the outbreak has not, or counts far more cases.
fn fits(report: &Report, wide: Disease, outbreak: &Outbreak) -> bool {
    let is_beside = || match (report.date, outbreak.first.zip(outbreak.last)) {
        (Some(day), Some((first, last))) => {
            (first - day).num_days() <= MARGIN && (day - last).num_days() <= MARGIN
        }
        _ => true,
    };
    let subtype = &report.details.subtype;
    outbreak
        .disease
        .known()
        .is_some_and(|it| is_narrower(it, wide))
        && outbreak.is_animal == report.is_animal
        && is_beside()
        && report
            .details
            .cases
            .zip(outbreak.cases)
            .is_none_or(|(own, known)| own <= known.saturating_mul(10).max(50))
        && (subtype.is_none()
            || outbreak
                .reports
                .iter()
                .any(|it| it.details.subtype == *subtype))
}
