//! The kinds of word that tell a report of an outbreak from other writing about a disease.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! cues {
    ($($cue:ident $key:literal $examples:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Cue {
            $(#[doc = $examples] $cue,)*
        }

        impl Cue {
            pub const ALL: [Self; [$($key),*].len()] = [$(Self::$cue),*];

            /// The key in a lexicon's `[cues]` table.
            pub fn as_str(self) -> &'static str {
                [$($key),*][self as usize]
            }

            /// A few English words of this kind, to show a speaker what is wanted.
            pub fn examples(self) -> &'static str {
                [$($examples),*][self as usize]
            }
        }
    };
}

cues! {
    Outbreak "outbreak" "outbreak, epidemic"
    Cases "cases" "cases, patients, fell ill"
    Deaths "deaths" "died, deaths, killed"
    Infection "infection" "infected, caught"
    Spread "spread" "spread, surge"
    Confirmed "confirmed" "confirmed, tested positive"
    Response "response" "quarantine, isolated, culled"
    Recent "recent" "today, on Monday, in 24 hours"
    Research "research" "study, scientists"
    Denial "denial" "no cases, ruled out, rumour"
    Campaign "campaign" "campaign, fight against, donation"
    Vaccination "vaccination" "vaccine, immunise"
    Treatment "treatment" "drug, therapy, cure"
    Advice "advice" "how to, urges, symptoms include"
    Policy "policy" "budget, president, court"
    History "history" "years ago, survivor"
    Possibility "possibility" "could, risk, prepare"
    OtherCause "other_cause" "flood, attack, cancer"
    Statistics "statistics" "every year, worldwide"
    Comparison "comparison" "similar to, unlike"
    People "people" "people, children"
    New "new" "new, additional"
    Total "total" "in all, total, so far"
    Measure "measure" "years, per cent, doses"
    Status "status" "recovered, culled, in hospital"
    OtherTime "other_time" "last year, forecast"
    Rate "rate" "per day, on average"
    UpToNow "up_to_now" "since, in a week, in decades"
    OneCase "one_case" "first case, a case of"
    OneDeath "one_death" "first death, man dies"
    NoDeaths "no_deaths" "no deaths, nobody died"
    TravelBefore "travel_before" "returned from X, a trip to X"
    TravelAfter "travel_after" "X returnee, an X trip"
    AsideBefore "aside_before" "the border with X, made in X"
    AsideAfter "aside_after" "the X border, X donates"
    Where "where" "X, where or which"
    When "when" "2019, when"
    Many "many" "several, dozens, hundreds"
    NoHumans "no_humans" "no human cases, risk to humans"
}

impl Cue {
    /// The kinds that tell of an event. Every language needs these first.
    pub const OF_EVENTS: [Self; 7] = *Self::ALL.first_chunk().expect("they come first");

    /// Whether a number beside it may count the sick or the dead.
    pub fn is_counted(self) -> bool {
        use Cue::*;
        matches!(
            self,
            Cases | Deaths | Infection | Confirmed | People | New | Total
        )
    }

    /// Its own bit, for sets of kinds.
    pub fn bit(self) -> u64 {
        1 << self as u64
    }

    /// Whether it marks another genre than a report of cases.
    pub fn speaks_against(self) -> bool {
        (Self::Research..=Self::Statistics).contains(&self)
    }
}

impl fmt::Display for Cue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}
