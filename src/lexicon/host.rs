//! Who is ill: people, or which kind of animal.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Host {
    Human,
    Poultry,
    WildBird,
    Pig,
    WildBoar,
    Cattle,
    SheepGoat,
    Horse,
    Camel,
    DogCat,
    OtherAnimal,
}

impl Host {
    /// Each host, with its id and its English name.
    pub const ALL: [(Self, &str, &str); 11] = [
        (Self::Human, "human", "People"),
        (Self::Poultry, "poultry", "Poultry"),
        (Self::WildBird, "wild-bird", "Wild birds"),
        (Self::Pig, "pig", "Pigs"),
        (Self::WildBoar, "wild-boar", "Wild boar"),
        (Self::Cattle, "cattle", "Cattle"),
        (Self::SheepGoat, "sheep-goat", "Sheep and goats"),
        (Self::Horse, "horse", "Horses"),
        (Self::Camel, "camel", "Camels"),
        (Self::DogCat, "dog-cat", "Dogs and cats"),
        (Self::OtherAnimal, "other-animal", "Other animals"),
    ];

    /// By its id or its English name, in any case.
    pub fn named(typed: &str) -> Option<Self> {
        let is = |word: &str| word.eq_ignore_ascii_case(typed.trim());
        Self::ALL
            .into_iter()
            .find(|it| is(it.1) || is(it.2))
            .map(|it| it.0)
    }

    pub fn id(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}
