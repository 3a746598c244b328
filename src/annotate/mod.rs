//! Labelling articles: the queue, the random draws, verdicts and their reprints, and blind mode.

mod answer;
mod draws;
mod listing;
mod phrases;
mod ranking;
mod reprints;
mod session;
mod suggest;
mod verdicts;

pub use answer::{Answer, Sealed};
pub use draws::Draws;
pub use listing::{Listing, Selection};
pub use phrases::Phrases;
pub use ranking::{Order, Ranking};
pub use reprints::{are_reprints, reprints};
pub use session::{Judged, Session};
pub use suggest::{Names, disease_names, suggestion};
pub use verdicts::{Spread, awaits_verdict, copies, record_verdict, set_note, signed, unlabel};
