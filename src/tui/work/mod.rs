//! Work that a key must not wait for, and the values that come of it.

mod background;
mod figures;
mod import;
pub mod jobs;
mod latest;
mod live;
mod system;
mod upkeep;
pub mod writes;

pub use background::Background;
pub use figures::Figures;
pub use import::{Imports, ask_corrections, follow_import, import, open_corpus};
pub use jobs::Job;
pub use latest::Latest;
pub use live::Live;
pub use upkeep::Upkeep;
