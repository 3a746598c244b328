//! How much of a name a motif covers, as an exact fraction.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Theta;

/// Never reduced, so that it still tells the lengths: 4/5 is four letters of five.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ratio {
    motif: u32,
    name: u32,
}

impl Ratio {
    pub const ZERO: Self = Self::of(0, 1);
    pub const HALF: Self = Self::of(1, 2);
    /// From here on a text is taken to say the name.
    pub const FIRM: Self = Self::of(4, 5);

    pub const fn of(motif: u32, name: u32) -> Self {
        Self { motif, name }
    }

    pub fn new(motif: usize, name: usize) -> Self {
        Self {
            motif: motif.min(name) as u32,
            name: name.max(1) as u32,
        }
    }

    pub fn is_zero(self) -> bool {
        self.motif == 0
    }

    pub fn reaches(self, theta: Theta) -> bool {
        self.highest_theta() >= theta.hundredths()
    }

    /// In hundredths; 0 when no θ is low enough.
    pub fn highest_theta(self) -> u8 {
        (u64::from(self.motif) * 100 / u64::from(self.name.max(1))) as u8
    }

    pub fn as_f64(self) -> f64 {
        f64::from(self.motif) / f64::from(self.name)
    }
}

impl Default for Ratio {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| u64::from(a.motif) * u64::from(b.name);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_zero() {
            f.pad("0")
        } else {
            f.pad(&format!("{}/{}", self.motif, self.name))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_fifths_reach_the_default_theta_however_it_was_arrived_at() {
        let theta = (0..6).fold(Theta::from_hundredths(50), |theta, _| theta.step(5));
        assert!(Ratio::new(4, 5).reaches(theta));
        assert!(!Ratio::new(4, 5).reaches(theta.step(1)));
        assert!(!Ratio::ZERO.reaches(Theta::MIN));
        assert_eq!(Ratio::new(8, 10), Ratio::new(4, 5));
    }
}
