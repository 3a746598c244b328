//! Diseases as concepts with names in each language; places; sources.

mod check;
mod collection;
mod cue;
mod day_word;
mod disease;
mod edit;
mod file;
mod host;
mod matching;
mod months;
mod names;
mod numbers;
mod places;
mod probe;
mod resolve;
mod sources;
pub mod stop_words;
pub mod wikidata;
mod words;

pub use check::{Problem, Severity};
pub use collection::Lexicons;
pub use cue::Cue;
pub use day_word::DayWord;
pub use disease::Disease;
pub use edit::{Change, LexiconEdit};
pub use host::Host;
pub use matching::{Match, name_key};
pub use months::{Month, MonthName, month_rows};
pub use names::Lexicon;
pub use numbers::Number;
pub use places::{Gazetteer, Localities, LocalityMention, NameKind, Place, PlaceMention};
pub use probe::{Probe, Role, Slot, Word};
pub use sources::{SourceClue, Sources};
pub use words::{Name, Origin, PlaceName};
