//! The orders in which events are listed.

use std::cmp::Reverse;
use std::sync::Arc;

use super::attention::attention;
use super::{Outbreak, Status, Subject};
use crate::named::Named;
use crate::text::fold;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Latest,
    Attention,
    First,
    Articles,
    Sources,
    Cases,
    Lead,
    Disease,
    Place,
    Language,
}

impl Named for Order {
    #[rustfmt::skip]
    fn all() -> Vec<(Self, &'static str, &'static str)> {
        vec![
            (Self::Latest, "latest", "New and rising events, then by the last report"),
            (Self::Attention, "attention", "Undiagnosed, severe, new to a country, rising or deadly events first"),
            (Self::First, "first", "By the first report, oldest first"),
            (Self::Articles, "articles", "Most articles first"),
            (Self::Sources, "sources", "Most independent sources first"),
            (Self::Cases, "cases", "Most cases first"),
            (Self::Lead, "lead", "Longest lead over English first"),
            (Self::Disease, "disease", ""),
            (Self::Place, "place", ""),
            (Self::Language, "language", "By the language that had it first"),
        ]
    }
}

impl Order {
    pub fn sort(self, outbreaks: &mut [Arc<Outbreak>]) {
        let urgency = |outbreak: &Outbreak| outbreak.status.min(Status::Ongoing);
        outbreaks.sort_by_key(|outbreak| {
            (
                urgency(outbreak),
                Reverse((outbreak.last, outbreak.reports.len())),
            )
        });
        match self {
            Self::Latest => {}
            Self::Attention => outbreaks.sort_by_key(|outbreak| Reverse(attention(outbreak))),
            Self::First => {
                outbreaks.sort_by_key(|outbreak| (outbreak.first.is_none(), outbreak.first))
            }
            Self::Articles => outbreaks.sort_by_key(|outbreak| Reverse(outbreak.reports.len())),
            Self::Sources => outbreaks.sort_by_key(|outbreak| Reverse(outbreak.sources)),
            Self::Cases => outbreaks.sort_by_key(|outbreak| Reverse(outbreak.cases)),
            Self::Lead => outbreaks.sort_by_cached_key(|outbreak| Reverse(outbreak.lead().days())),
            Self::Disease => outbreaks.sort_by_cached_key(|outbreak| fold(outbreak.disease.name())),
            Self::Place => outbreaks.sort_by_cached_key(|outbreak| {
                (
                    outbreak.place == Subject::Unknown,
                    fold(outbreak.place.name()),
                )
            }),
            Self::Language => {
                outbreaks.sort_by_cached_key(|outbreak| {
                    (outbreak.first.is_none(), outbreak.first_languages())
                });
            }
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Latest => "latest",
            Self::Attention => "attention",
            Self::First => "first report",
            Self::Articles => "articles",
            Self::Sources => "sources",
            Self::Cases => "cases",
            Self::Lead => "lead over English",
            Self::Disease => "disease",
            Self::Place => "place",
            Self::Language => "first language",
        }
    }
}
