//! Whether two articles are reprints of one story, so that a verdict on one holds for the other.
//!
//! The two texts are aligned word by word. What they share must be a story, and no difference may
//! state a fact: a number, a negation, a disease or a place. A wrong yes costs a label and a wrong
//! no costs one key, so every doubt is a no.
//!
//! | File | Holds |
//! |---|---|
//! | `layout` | Cutting a page into sentences, headlines, date stamps and notices |
//! | `facts` | Finding the words that state a fact |
//! | `printing` | One text, prepared for comparison |
//! | `align` | Finding the words that two texts do not share |
//! | `comparison` | Sorting those words into edits and additions |
//! | `edits` | The rules for words that differ inside a shared sentence |
//! | `additions` | The rules for sentences and lines that only one text has |

mod additions;
mod align;
mod comparison;
mod edits;
mod facts;
mod layout;
mod printing;
#[cfg(test)]
mod tests;

use chrono::NaiveDate;

use comparison::Comparison;
pub use printing::Printing;

/// Reprints follow within days, whereas a weekly bulletin is new after seven.
const MOST_DAYS_APART: i64 = 6;

/// Whether two dates allow a reprint. A missing date leaves the decision to the texts.
pub fn within_days(one: Option<NaiveDate>, other: Option<NaiveDate>) -> bool {
    one.zip(other)
        .is_none_or(|(one, other)| (one - other).num_days().abs() <= MOST_DAYS_APART)
}

impl Printing<'_> {
    /// Whether the two are one story, with the same numbers, in one language and within days.
    pub fn is_reprint_of(&self, other: &Printing) -> bool {
        let (ours, theirs) = (self.document, other.document);
        if ours.language != theirs.language || !within_days(ours.date, theirs.date) {
            return false;
        }
        if self.letters == other.letters {
            return !self.letters.is_empty() || ours.text == theirs.text;
        }
        // Ties in the alignment must fall the same way whichever article is asked about.
        let pair = if self.letters < other.letters {
            [self, other]
        } else {
            [other, self]
        };
        Comparison::of(pair)
            .is_some_and(|pair| edits::are_light(&pair) && additions::are_harmless(&pair))
    }
}
