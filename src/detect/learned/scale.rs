//! The fixed scale on which a probability is shown as a score, and compared with θ.
//!
//! It is linear in the log-odds between a few points. They put the default θ of 0.80 where F1 is
//! about at its best, and spread the useful range over 0.50 to 0.99.

use super::probability;

/// Log-odds, and the score in hundredths. The middle three are probabilities of 2%, 29% and 75%.
const POINTS: [(f32, f32); 5] = [
    (-9.0, 0.0),
    (-3.9, 55.0),
    (-0.9, 80.0),
    (1.1, 93.0),
    (6.0, 100.0),
];

/// The score in hundredths, from 0 to 100.
pub fn score(log_odds: f32) -> f32 {
    let (first, last) = (POINTS[0].0, POINTS[POINTS.len() - 1].0);
    let log_odds = log_odds.clamp(first, last);
    let above = POINTS.iter().rposition(|point| point.0 < log_odds);
    let (low, high) = above.map_or((POINTS[0], POINTS[1]), |at| (POINTS[at], POINTS[at + 1]));
    low.1 + (high.1 - low.1) * ((log_odds - low.0) / (high.0 - low.0))
}

/// The score of a probability, in hundredths.
pub fn score_of_probability(probability: f32) -> f32 {
    score((probability / (1.0 - probability)).ln())
}

/// The least probability that has this score.
pub fn probability_at(hundredths: u8) -> f32 {
    let score = f32::from(hundredths);
    let above = POINTS.iter().rposition(|point| point.1 < score);
    let (low, high) = above.map_or((POINTS[0], POINTS[1]), |at| (POINTS[at], POINTS[at + 1]));
    probability(low.0 + (high.0 - low.0) * (score - low.1) / (high.1 - low.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_rises_from_end_to_end_and_can_be_read_backwards() {
        assert_eq!([0.0, 1.0].map(score_of_probability), [0.0, 100.0]);
        for hundredths in 1..=100 {
            let score = score_of_probability(probability_at(hundredths));
            assert!((score - f32::from(hundredths)).abs() < 0.01, "{hundredths}");
        }
    }
}
