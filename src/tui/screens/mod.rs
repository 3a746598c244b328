//! One file or folder a screen.

mod annotator;
mod curves;
mod errors;
mod events;
mod feeds;
mod guidance;
mod lexicon;
mod patterns;
mod read;
mod team;

pub use annotator::Annotator;
pub use read::Read;

use super::screen::AnyScreen;

/// In the order of their tabs.
pub fn all() -> Vec<Box<dyn AnyScreen>> {
    vec![
        Box::<Read>::default(),
        Box::<curves::Curves>::default(),
        Box::<errors::Errors>::default(),
        Box::<lexicon::Lexicon>::default(),
        Box::<team::Team>::default(),
        Box::<events::Events>::default(),
        Box::<patterns::Patterns>::default(),
        Box::<guidance::Guidance>::default(),
        Box::<feeds::Feeds>::default(),
        Box::<Annotator>::default(),
    ]
}
