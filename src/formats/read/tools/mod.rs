//! The labels in the exports of other annotation tools.

pub mod answers;
pub mod argilla;
pub mod brat;
pub mod conll;
pub mod daniel;
pub mod doccano;
pub mod fast_text;
pub mod flat_tasks;
pub mod label_studio;
mod pairing;
pub mod prodigy;
