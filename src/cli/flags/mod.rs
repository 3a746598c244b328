//! Groups of flags that several commands share, and what the rest of the program makes of them.

mod pairs;
mod patterns;
mod reading;
mod training;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

pub use self::pairs::PairFlags;
pub use self::patterns::PatternFlags;
pub use self::reading::ReadFlags;
pub use self::training::TrainingFlags;
use crate::named::Named;

/// The parser for a flag that takes one of the type's names.
pub fn one_of<T: Named>() -> impl TypedValueParser<Value = T> {
    let possible = |(value, name, help): (T, &'static str, &'static str)| {
        let possible = PossibleValue::new(name).aliases(value.aliases());
        if help.is_empty() {
            possible
        } else {
            possible.help(help)
        }
    };
    let names = PossibleValuesParser::new(T::all().into_iter().map(possible));
    names.map(|name| T::named(&name).expect("clap accepts only the names of the type"))
}
