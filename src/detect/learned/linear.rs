//! Logistic regression with a ridge penalty, for a dozen features or a hundred thousand.
//!
//! The loss has one minimum and L-BFGS walks to it with no randomness, so the same observations give
//! the same weights. Time and memory are linear in the features that the observations really have.

use std::collections::VecDeque;

const MOST_STEPS: usize = 200;
const REMEMBERED_STEPS: usize = 6;
/// Fitting stops when a step lowers the loss by less than this share.
const SETTLED: f64 = 1e-8;

/// One labelled case. Features that are not listed are zero.
#[derive(Clone, Debug)]
pub struct Observation {
    pub features: Vec<(u32, f32)>,
    pub positive: bool,
    /// How many cases this one counts as.
    pub weight: f32,
    /// Log-odds that another model has given it, which this one only corrects.
    pub offset: f32,
}

impl Observation {
    pub fn new(features: Vec<(u32, f32)>, positive: bool) -> Self {
        Self {
            features,
            positive,
            weight: 1.0,
            offset: 0.0,
        }
    }
}

/// Some options, each with its features and whether it is right. If none is, the right answer is to
/// choose none, which has log-odds of zero.
pub struct Choice<'a> {
    pub options: Vec<(&'a [(u32, f32)], bool)>,
    pub weight: f32,
}

/// A weight for each feature. For a bias, give every observation a constant feature.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Linear(pub Vec<f32>);

impl Linear {
    /// Minimises the summed log loss plus `penalty / 2` times the squared weights.
    /// Every feature's number must be below `dimensions`.
    pub fn fit<'a>(
        observations: impl IntoIterator<Item = &'a Observation>,
        dimensions: usize,
        penalty: f64,
    ) -> Self {
        let observations: Vec<&Observation> = observations.into_iter().collect();
        let point = minimise(dimensions, |point| loss(&observations, penalty, point));
        Self(point.into_iter().map(|weight| weight as f32).collect())
    }

    /// The same for a conditional logit, in which the options of one choice compete.
    pub fn fit_choices(choices: &[Choice], dimensions: usize, penalty: f64) -> Self {
        let point = minimise(dimensions, |point| choice_loss(choices, penalty, point));
        Self(point.into_iter().map(|weight| weight as f32).collect())
    }

    pub fn log_odds(&self, features: &[(u32, f32)]) -> f32 {
        let term = |&(feature, value): &(u32, f32)| self.0[feature as usize] * value;
        features.iter().map(term).sum()
    }
}

pub fn probability(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The loss and its gradient.
fn loss(observations: &[&Observation], penalty: f64, point: &[f64]) -> (f64, Vec<f64>) {
    let mut gradient: Vec<f64> = point.iter().map(|weight| penalty * weight).collect();
    let mut total = dot(&gradient, point) / 2.0;
    for observation in observations {
        let term = |&(feature, value): &(u32, f32)| point[feature as usize] * f64::from(value);
        let sign = if observation.positive { 1.0 } else { -1.0 };
        let margin = sign
            * (f64::from(observation.offset) + observation.features.iter().map(term).sum::<f64>());
        let weight = f64::from(observation.weight);
        total += weight * ((-margin).max(0.0) + (-margin.abs()).exp().ln_1p());
        let slope = -sign * weight / (1.0 + margin.exp());
        for &(feature, value) in &observation.features {
            gradient[feature as usize] += slope * f64::from(value);
        }
    }
    (total, gradient)
}

fn choice_loss(choices: &[Choice], penalty: f64, point: &[f64]) -> (f64, Vec<f64>) {
    let mut gradient: Vec<f64> = point.iter().map(|weight| penalty * weight).collect();
    let mut total = dot(&gradient, point) / 2.0;
    for Choice { options, weight } in choices {
        let term = |&(feature, value): &(u32, f32)| point[feature as usize] * f64::from(value);
        let log_odds = options.iter().map(|it| it.0.iter().map(term).sum::<f64>());
        let odds = Vec::from_iter(log_odds.map(|it| it.clamp(-50.0, 50.0).exp()));
        let all = 1.0 + odds.iter().sum::<f64>();
        let right = options.iter().zip(&odds).filter(|it| it.0.1);
        let right = right.map(|it| *it.1).reduce(|a, b| a + b).unwrap_or(1.0);
        total += f64::from(*weight) * (all / right).ln();
        for (&(features, is_right), odds) in options.iter().zip(odds) {
            let slope = f64::from(*weight) * odds * (1.0 / all - f64::from(is_right) / right);
            for &(feature, value) in features {
                gradient[feature as usize] += slope * f64::from(value);
            }
        }
    }
    (total, gradient)
}

/// A past move, and how the gradient changed along it.
struct Step {
    moved: Vec<f64>,
    turned: Vec<f64>,
    curvature: f64,
}

fn minimise(dimensions: usize, loss: impl Fn(&[f64]) -> (f64, Vec<f64>)) -> Vec<f64> {
    let mut point = vec![0.0; dimensions];
    let (mut value, mut gradient) = loss(&point);
    let mut history = VecDeque::new();
    for _ in 0..MOST_STEPS {
        let uphill = newton_direction(&gradient, &history);
        let promised = dot(&uphill, &gradient);
        let accepted = (0..40)
            .map(|halvings| 0.5f64.powi(halvings))
            .find_map(|length| {
                let mut next = point.clone();
                add(&mut next, -length, &uphill);
                let (lower, slope) = loss(&next);
                (lower < value - 1e-4 * length * promised).then_some((next, lower, slope))
            });
        let Some((next, lower, slope)) = accepted else {
            break;
        };
        let (moved, turned) = (difference(&next, &point), difference(&slope, &gradient));
        let curvature = dot(&moved, &turned);
        let settled = value - lower < SETTLED * value || curvature <= 0.0;
        (point, value, gradient) = (next, lower, slope);
        if settled {
            break;
        }
        history.truncate(REMEMBERED_STEPS - 1);
        history.push_front(Step {
            moved,
            turned,
            curvature,
        });
    }
    point
}

/// The gradient times the inverse curvature that `history` (newest first) implies.
fn newton_direction(gradient: &[f64], history: &VecDeque<Step>) -> Vec<f64> {
    let mut direction = gradient.to_vec();
    let mut shares = Vec::new();
    for step in history {
        let share = dot(&step.moved, &direction) / step.curvature;
        add(&mut direction, -share, &step.turned);
        shares.push(share);
    }
    if let Some(last) = history.front() {
        let scale = last.curvature / dot(&last.turned, &last.turned);
        direction.iter_mut().for_each(|part| *part *= scale);
    }
    for (step, share) in history.iter().zip(shares).rev() {
        let excess = dot(&step.turned, &direction) / step.curvature;
        add(&mut direction, share - excess, &step.moved);
    }
    direction
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

fn difference(left: &[f64], right: &[f64]) -> Vec<f64> {
    left.iter().zip(right).map(|(a, b)| a - b).collect()
}

fn add(sum: &mut [f64], times: f64, other: &[f64]) {
    sum.iter_mut().zip(other).for_each(|(a, b)| *a += times * b);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn case(value: f32, positive: bool, weight: f32) -> Observation {
        Observation {
            weight,
            ..Observation::new(vec![(0, value), (1, 1.0)], positive)
        }
    }

    #[test]
    fn without_a_penalty_the_weight_is_the_log_of_the_odds_ratio() {
        let table = [
            case(0.0, true, 10.0),
            case(0.0, false, 40.0),
            case(1.0, true, 30.0),
            case(1.0, false, 10.0),
        ];
        let Linear(weights) = Linear::fit(&table, 2, 0.0);
        assert!((weights[0] - 12f32.ln()).abs() < 1e-3);
        assert!((probability(weights[1]) - 0.2).abs() < 1e-3);
    }

    #[test]
    fn options_are_chosen_as_often_as_they_were_right() {
        let choice = |(right, weight)| Choice {
            options: vec![(&[(0, 1.0)], right == 0), (&[(1, 1.0)], right == 1)],
            weight,
        };
        let choices = [(0, 6.0), (1, 3.0), (2, 1.0)].map(choice);
        let Linear(weights) = Linear::fit_choices(&choices, 2, 0.0);
        assert!((weights[0].exp() - 6.0).abs() < 0.01 && (weights[1].exp() - 3.0).abs() < 0.01);
    }

    #[test]
    fn the_penalty_keeps_separable_cases_from_certainty() {
        // By symmetry the weight solves w = 2 / (1 + exp(w)).
        let Linear(weights) = Linear::fit(&[case(-1.0, false, 1.0), case(1.0, true, 1.0)], 2, 1.0);
        assert!((weights[0] - 0.6748).abs() < 1e-3);
    }

    #[test]
    fn an_offset_that_is_already_right_leaves_nothing_to_learn() {
        let told = |observation| Observation {
            offset: 3f32.ln(),
            ..observation
        };
        let Linear(weights) = Linear::fit(
            &[case(1.0, true, 3.0), case(1.0, false, 1.0)].map(told),
            2,
            1.0,
        );
        assert!(weights.iter().all(|weight| weight.abs() < 1e-4));
        assert_eq!(Linear::fit(&[], 1, 1.0), Linear(vec![0.0]));
    }
}
