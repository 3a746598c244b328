//! Events that last: their ids, what people decide on them, and what has changed since someone looked.
//!
//! Events are computed afresh from the articles, so nothing is stored on an event itself. A decision is
//! stored on an [`Anchor`], and holds for whichever event covers that anchor now.

mod alerts;
mod anchor;
mod arrange;
mod changes;
mod decisions;

pub use alerts::{Alerts, add_watch, remove_watch, watchlist};
pub(super) use arrange::arrange;
pub use changes::{Baseline, Change};
pub use decisions::{Cut, State, assess, merge, set_state, split};

use self::anchor::Anchor;
use self::changes::Figures;

/// What is known of an event beside its reports.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tracking {
    pub id: String,
    /// Those of the events that have become a part of it.
    pub earlier_ids: Vec<String>,
    pub state: State,
    /// It was dismissed or closed, and is open again because it has changed materially.
    pub has_returned: bool,
    pub assessment: Option<String>,
    /// New decisions go on the first.
    anchors: Vec<Anchor>,
    /// Its id is in the log.
    is_pinned: bool,
    /// Those of the whole event, even where a filter shows only some of its reports.
    figures: Figures,
}

impl Tracking {
    /// The province or town by which the event was split off from another.
    pub fn split_by(&self) -> Option<&str> {
        let part = self.anchors.first().map(|it| it.part.as_str());
        part.filter(|it| !it.is_empty())
    }

    pub fn ids(&self) -> impl Iterator<Item = &String> {
        [&self.id].into_iter().chain(&self.earlier_ids)
    }
}
