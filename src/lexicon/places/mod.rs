//! Places: what they are, what each language calls them, and where a text names one.
//!
//! Names come from two kinds of file under `assets/places`: tables generated from CLDR and
//! GeoNames, and written ones that add grammar, adjectives and short forms. Large regions and cities
//! stand for their country there. The [`Localities`] of each country are in `assets/localities`.

mod gazetteer;
mod grammar;
mod index;
mod localities;
mod name;
mod place;
mod sieve;
mod tables;

pub use gazetteer::{Gazetteer, PlaceMention};
pub use localities::{Localities, LocalityMention};
pub use name::NameKind;
pub use place::Place;
