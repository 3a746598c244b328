//! The labels in the exports of other annotation tools.

pub mod answers;
pub mod daniel;
pub mod doccano;
pub mod label_studio;
pub mod prodigy;
