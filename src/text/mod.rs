//! Text in any script: cleaning, folding, words and sentences.
//!
//! Every position is a byte range into the text that was given.

mod clean;
mod encoding;
mod fold;
mod folding;
mod letters;
mod outline;
mod plural;
mod scan;
mod sentences;
mod stem;
mod table;
mod words;

pub use clean::{clean, paragraphs, printable};
pub use encoding::{encoding_of, is_damaged_utf8, is_garbled};
pub use fold::{Folded, fold};
pub use folding::fold_char;
pub use letters::{letters, opening};
pub use outline::{Heads, Opening, Outline};
pub use plural::counted;
pub use scan::find_bytes;
pub use sentences::sentences;
pub use stem::Stemmer;
pub use table::tabulate;
pub use words::{is_unspaced, is_word_char, words};
