//! The kinds of mistake, and their causes. They refine the rows of the paper's Tables VII and X.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    Missed,
    FalseAlarm,
    WrongDisease,
    WrongPlace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    // Why an article is not flagged.
    NotInLexicon,
    Excluded,
    MentionedOnce,
    OutsideKeyPositions,
    RatioFallsShort,
    #[serde(rename = "doubted")]
    Vetoed,
    OtherGenre,
    WeakEvidence,
    // Why it is.
    WholeName,
    PartOfName,
    StrongEvidence,
    // Why it has its disease or its place.
    UnknownInLabel,
    Outweighed,
    Area,
    NotNamed,
    Source,
    Named,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Missed => "missed",
            Self::FalseAlarm => "false alarm",
            Self::WrongDisease => "wrong disease",
            Self::WrongPlace => "wrong place",
        })
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::NotInLexicon => "not in the lexicon",
            Self::Excluded => "excluded form",
            Self::MentionedOnce => "mentioned once",
            Self::OutsideKeyPositions => "outside key positions",
            Self::RatioFallsShort => "ratio falls short",
            Self::Vetoed => "cue words lacking",
            Self::OtherGenre => "another kind of story",
            Self::StrongEvidence => "reads as a report",
            Self::WeakEvidence => "weak evidence",
            Self::WholeName => "whole name repeated",
            Self::PartOfName => "part of a name",
            Self::UnknownInLabel => "label's word unknown",
            Self::Outweighed => "outweighed",
            Self::Area => "too wide or narrow",
            Self::NotNamed => "not named in the text",
            Self::Source => "source's country",
            Self::Named => "named in the text",
        })
    }
}
