//! Which articles each annotator was given.

use serde::{Deserialize, Serialize};

/// The ids of the articles that its subject, an annotator, was last given.
#[derive(Serialize, Deserialize)]
pub(super) struct Share(pub Vec<String>);

crate::fact!(Share, "share", Coordinator, Some("assignment"));
