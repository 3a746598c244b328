//! Which articles each annotator was given.

use serde::{Deserialize, Serialize};

use crate::workspace::Fact;

/// The ids of the articles that its subject, an annotator, was last given.
#[derive(Serialize, Deserialize)]
pub(super) struct Share(pub Vec<String>);

impl Fact for Share {
    const KIND: &'static str = "share";
    const PERSONAL: bool = false;
}
