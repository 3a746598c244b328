//! Where an article's event is: a place that the text names, or else its source's country.

mod asides;
mod context;
mod repetition;
mod support;
mod tally;
mod weight;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::lexicon::{Place, SourceClue};

pub(super) use asides::are_asides;
pub(super) use context::{follows_institute, is_address, opens_in_capitals};
pub use repetition::locate_by_repetition;
pub use weight::{Clues, locate, score_places};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub place: Place,
    pub rule: PlaceRule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum PlaceRule {
    /// The text says where.
    Explicit,
    /// It does not, so the event is where the source is.
    Implicit(SourceClue),
}

impl Location {
    fn explicit(place: Place) -> Self {
        let rule = PlaceRule::Explicit;
        Self { place, rule }
    }

    fn implicit((place, clue): (Place, SourceClue)) -> Self {
        let rule = PlaceRule::Implicit(clue);
        Self { place, rule }
    }
}

impl PlaceRule {
    /// `explicit` or `implicit`. Display also says which clue gave an implicit place.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Explicit => "explicit",
            Self::Implicit(_) => "implicit",
        }
    }
}

impl fmt::Display for PlaceRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Explicit => f.pad(self.as_str()),
            Self::Implicit(clue) => f.pad(&format!("implicit: {}", clue.describe())),
        }
    }
}
