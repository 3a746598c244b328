//! The threshold, held in hundredths: in floats, 0.5 plus six steps of 0.05 is more than 4/5.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::learned::scale;

/// The score that an article must reach to be flagged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub struct Theta(u8);

/// The threshold of a method that learns, given as a probability.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cutoff(f32);

impl Theta {
    pub const DEFAULT: Self = Self(80);
    pub const MIN: Self = Self(1);
    pub const MAX: Self = Self(100);

    /// A value out of range becomes the nearest one in range.
    pub fn from_hundredths(hundredths: u8) -> Self {
        Self(hundredths).clamp(Self::MIN, Self::MAX)
    }

    /// What a θ and a cut-off come to under a method that learns. Of the two, the stricter holds.
    pub fn stricter(theta: Option<Self>, cutoff: Option<Cutoff>) -> Option<Self> {
        let nearest = |Cutoff(probability)| scale::score_of_probability(probability).round() as u8;
        theta.max(cutoff.map(nearest).map(Self::from_hundredths))
    }

    pub fn hundredths(self) -> u8 {
        self.0
    }

    pub fn step(self, hundredths: i8) -> Self {
        Self::from_hundredths(self.0.saturating_add_signed(hundredths))
    }

    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl Default for Theta {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl From<Theta> for f64 {
    fn from(theta: Theta) -> f64 {
        theta.as_f64()
    }
}

impl TryFrom<f64> for Theta {
    type Error = anyhow::Error;

    fn try_from(value: f64) -> Result<Self> {
        let rounded = (value * 100.0).round();
        let is_exact = (value * 100.0 - rounded).abs() < 1e-6;
        (is_exact && (1.0..=100.0).contains(&rounded))
            .then_some(Self(rounded as u8))
            .ok_or_else(|| {
                anyhow!("write a number from 0.01 to 1 with at most two decimals, such as 0.8")
            })
    }
}

impl FromStr for Theta {
    type Err = anyhow::Error;

    fn from_str(written: &str) -> Result<Self> {
        Self::try_from(number(written))
    }
}

impl FromStr for Cutoff {
    type Err = anyhow::Error;

    fn from_str(written: &str) -> Result<Self> {
        let value = number(written);
        ensure!(
            (0.0..=1.0).contains(&value),
            "write a probability from 0 to 1, such as 0.25"
        );
        Ok(Self(value as f32))
    }
}

impl fmt::Display for Theta {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{:.2}", self.as_f64()))
    }
}

fn number(written: &str) -> f64 {
    (written.trim().replace(',', ".").parse()).unwrap_or(f64::NAN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn theta_is_read_as_people_write_it() {
        for written in ["0.8", ".80", "0,8", " 0.800 "] {
            assert_eq!(written.parse::<Theta>().unwrap().to_string(), "0.80");
        }
        for written in ["", "0", "80", "0.805", "-0.5", "NaN", "inf"] {
            assert!(written.parse::<Theta>().is_err(), "{written}");
        }
    }

    #[test]
    fn steps_stop_at_the_ends() {
        assert_eq!(Theta::MAX.step(1), Theta::MAX);
        assert_eq!(Theta::MIN.step(-5), Theta::MIN);
    }
}
