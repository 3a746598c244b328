//! One name of one place, as a table gives it.

use std::borrow::Cow;

use super::Place;
use crate::text::is_word_char;

/// What a name is a name of, which says how firmly it points at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameKind {
    /// The place's own name: Kenya, Europe, worldwide.
    Own,
    Capital,
    Region,
    City,
    /// Kenyan. It describes people and goods as often as it says where.
    Adjective,
}

impl NameKind {
    /// Whether it names a province, or a town that is no capital.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Region | Self::City)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Name {
    /// Its capitals must be there in the text. A word that ends in `*` takes any ending.
    pub text: Cow<'static, str>,
    /// None for a phrase that only looks like a place, such as "guinea pig".
    pub place: Option<Place>,
    pub kind: NameKind,
    /// The binary logarithm of its population, to choose between namesakes.
    pub size: u8,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// CLDR's first name for the place.
    Standard,
    Generated,
    Written,
    /// An adjective made by rule.
    Derived,
}

impl Name {
    pub fn is_acronym(&self) -> bool {
        let is_other_letter = |c: char| c.is_lowercase() || !c.is_uppercase() && c.is_alphabetic();
        !self.text.contains(is_other_letter)
    }

    /// Whether `found` has the same accents, for a language in which they tell words apart.
    pub fn fits_tones(&self, found: &str) -> bool {
        let letters = |text: &str| -> String {
            let letters = text.chars().filter(|&c| is_word_char(c));
            letters.flat_map(char::to_lowercase).collect()
        };
        letters(found) == letters(&self.text)
    }

    /// Whether `found` has the capitals that this name needs.
    pub fn fits_case(&self, found: &str) -> bool {
        let Some(capital) = self.text.chars().position(char::is_uppercase) else {
            return true;
        };
        if self.is_acronym() {
            !found.chars().any(char::is_lowercase)
        } else if capital == 0 {
            found.starts_with(char::is_uppercase)
        } else {
            found.contains(char::is_uppercase)
        }
    }
}
