//! Counts at every θ, from the one number that each article has: the highest θ that flags it.

use super::{Counts, Figure};
use crate::detect::Theta;

const STEPS: usize = 101;
/// With fewer relevant articles, one of them moves recall by more than five points.
const FEWEST_TO_TUNE: u32 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Curve {
    /// Irrelevant, then relevant articles, by the highest θ that flags them.
    ceilings: [[u32; STEPS]; 2],
    totals: [u32; 2],
}

impl Default for Curve {
    fn default() -> Self {
        Self {
            ceilings: [[0; STEPS]; 2],
            totals: [0; 2],
        }
    }
}

impl Curve {
    /// Every θ that can be chosen, rising.
    pub fn thetas() -> impl DoubleEndedIterator<Item = Theta> {
        (1..STEPS as u8).map(Theta::from_hundredths)
    }

    /// Counts an article that is flagged up to `ceiling`, or never.
    pub fn count(&mut self, relevant: bool, ceiling: Option<Theta>) {
        let class = usize::from(relevant);
        self.totals[class] += 1;
        if let Some(ceiling) = ceiling {
            self.ceilings[class][usize::from(ceiling.hundredths())] += 1;
        }
    }

    /// Takes back one [`Self::count`].
    pub fn discount(&mut self, relevant: bool, ceiling: Option<Theta>) {
        let class = usize::from(relevant);
        self.totals[class] -= 1;
        if let Some(ceiling) = ceiling {
            self.ceilings[class][usize::from(ceiling.hundredths())] -= 1;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.totals == [0; 2]
    }

    /// Whether there are enough labels of each verdict for its best θ to be more than chance.
    pub fn is_telling(&self) -> bool {
        self.totals.iter().all(|&total| total >= FEWEST_TO_TUNE)
    }

    pub fn pooled<'a>(curves: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut pooled = Self::default();
        for curve in curves {
            for class in 0..2 {
                pooled.totals[class] += curve.totals[class];
                for (sum, part) in pooled.ceilings[class].iter_mut().zip(curve.ceilings[class]) {
                    *sum += part;
                }
            }
        }
        pooled
    }

    pub fn at(&self, theta: Theta) -> Counts {
        let from = usize::from(theta.hundredths());
        let [false_alarms, found] = [0, 1].map(|c| self.ceilings[c][from..].iter().sum::<u32>());
        Counts {
            found: found as usize,
            false_alarms: false_alarms as usize,
            missed: (self.totals[1] - found) as usize,
            rejected: (self.totals[0] - false_alarms) as usize,
        }
    }

    /// One figure against another wherever both exist, from `lowest` θ up. `None` stands for θ.
    pub fn trace(&self, x: Option<Figure>, y: Figure, lowest: f64) -> Vec<(f64, f64)> {
        let point = |theta: Theta| {
            let (counts, theta) = (self.at(theta), theta.as_f64());
            let x = x.map_or(Some(theta), |figure| counts.figure(figure))?;
            Some((x, counts.figure(y)?)).filter(|_| theta >= lowest)
        };
        let mut points: Vec<_> = Self::thetas().filter_map(point).collect();
        points.dedup();
        points
    }

    /// The θ with the highest `figure`; among equals, the nearest to the default.
    pub fn best(&self, figure: Figure) -> Option<Theta> {
        let distance = |theta: Theta| theta.hundredths().abs_diff(Theta::DEFAULT.hundredths());
        Self::thetas()
            .filter_map(|theta| Some((theta, self.at(theta).figure(figure)?)))
            .filter(|_| self.totals[1] > 0)
            .max_by(|a, b| a.1.total_cmp(&b.1).then(distance(b.0).cmp(&distance(a.0))))
            .map(|(theta, _)| theta)
    }

    /// What choosing the best θ is worth: each fold is counted at the θ that the others chose.
    pub fn held_out(folds: &[Self], figure: Figure) -> Counts {
        let counted = |(held, fold): (usize, &Self)| {
            let others = folds[..held].iter().chain(&folds[held + 1..]);
            fold.at(Self::pooled(others).best(figure).unwrap_or(Theta::DEFAULT))
        };
        folds.iter().enumerate().map(counted).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(articles: &[(bool, u8)]) -> Curve {
        let mut curve = Curve::default();
        for &(relevant, ceiling) in articles {
            curve.count(relevant, Some(Theta::from_hundredths(ceiling)));
        }
        curve
    }

    #[test]
    fn an_article_is_flagged_up_to_and_at_its_ceiling() {
        let curve = curve(&[(true, 80), (false, 60)]);
        let at = |hundredths| curve.at(Theta::from_hundredths(hundredths));
        assert_eq!((at(60).found, at(60).false_alarms), (1, 1));
        assert_eq!((at(80).found, at(80).rejected), (1, 1));
        assert_eq!(at(81).missed, 1);
    }

    #[test]
    fn a_fold_never_chooses_its_own_theta() {
        let folds = [
            curve(&[(true, 50), (false, 40)]),
            curve(&[(true, 90), (false, 70)]),
        ];
        assert_eq!(folds[0].best(Figure::F1), Some(Theta::from_hundredths(50)));
        let held_out = Curve::held_out(&folds, Figure::F1);
        assert_eq!((held_out.missed, held_out.false_alarms), (1, 1));
    }
}
