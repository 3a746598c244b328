//! The kinds of thing that the log holds. Each is declared once, with [`fact!`](crate::fact).

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A kind of thing that people decide. It is stored as JSON, so a later release may add fields
/// that have defaults, and may change nothing else.
pub trait Fact: Serialize + DeserializeOwned {
    /// The name under which it is stored.
    const KIND: &'static str;
    const SCOPE: Scope;
}

/// Whose a fact is, which also decides whether it goes out to annotators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// It is one person's view of an article. Each person's latest entry stands, side by side, and
    /// goes only to that person.
    Personal,
    /// It amends an article's particulars, and goes to whoever gets the article.
    Article,
    /// It goes to every annotator.
    Team,
    /// It goes to no annotator.
    Coordinator,
}

/// What is known of a kind from its name alone.
pub struct Kind {
    pub name: &'static str,
    pub scope: Scope,
    /// What a merge calls one such entry. It is `None` for what the program notes by itself.
    pub noun: Option<&'static str>,
}

inventory::collect!(Kind);

impl Kind {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        inventory::iter::<Self>.into_iter()
    }

    /// `None` for a kind that a later release wrote.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|kind| kind.name == name)
    }
}

/// Declares a kind of log entry: its type, its stored name, its [`Scope`] and its noun.
#[macro_export]
macro_rules! fact {
    ($type:ty, $name:literal, $scope:ident, $noun:expr) => {
        impl $crate::store::Fact for $type {
            const KIND: &'static str = $name;
            const SCOPE: $crate::store::Scope = $crate::store::Scope::$scope;
        }

        inventory::submit!($crate::store::Kind {
            name: $name,
            scope: $crate::store::Scope::$scope,
            noun: $noun,
        });
    };
}
