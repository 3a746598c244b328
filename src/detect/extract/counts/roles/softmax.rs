//! A logistic regression over all the roles at once, quick enough to fit when a language is first met.

use super::Role;

/// A number for each role, padded so that the compiler adds them as one vector.
pub type Row = [f32; 8];

/// The features of a number or a sentence, and the role that it was marked with.
pub struct Case {
    pub features: Vec<(u32, f32)>,
    pub role: Role,
}

/// A row of weights for each feature.
#[derive(Clone)]
pub struct Softmax(pub Vec<Row>);

impl Softmax {
    pub fn probabilities(&self, features: &[(u32, f32)]) -> Row {
        let mut sums = Row::default();
        for &(feature, value) in features {
            add(&mut sums, value, &self.0[feature as usize]);
        }
        let sums = &sums[..Role::ALL.len()];
        let most = sums.iter().copied().fold(f32::MIN, f32::max);
        let mut odds = Row::default();
        (odds.iter_mut().zip(sums)).for_each(|(odds, sum)| *odds = (sum - most).exp());
        let all: f32 = odds.iter().sum();
        odds.map(|it| it / all)
    }

    /// Moves the weights towards the cases by stochastic gradient descent. Each step leaves out
    /// half of the features, so that no single word is relied on. The same cases give the same weights.
    pub fn refine(&mut self, cases: &[Case], rounds: usize, first_rate: f32) {
        let mut random = fastrand::Rng::with_seed(0);
        let (mut order, mut kept) = (Vec::from_iter(cases), Vec::new());
        for round in 0..rounds {
            random.shuffle(&mut order);
            let rate = first_rate * (1.0 - round as f32 / rounds as f32);
            for case in &order {
                kept.clear();
                for some in case.features.chunks(64) {
                    let mut bits = random.u64(..) >> (64 - some.len());
                    while bits != 0 {
                        let (feature, value) = some[bits.trailing_zeros() as usize];
                        kept.push((feature, 2.0 * value));
                        bits &= bits - 1;
                    }
                }
                let mut error = self.probabilities(&kept);
                error[case.role as usize] -= 1.0;
                for &(feature, value) in &kept {
                    add(&mut self.0[feature as usize], -rate * value, &error);
                }
            }
        }
    }
}

fn add(sums: &mut Row, times: f32, row: &Row) {
    (sums.iter_mut().zip(row)).for_each(|(sum, it)| *sum += times * it);
}
