//! What each number of a sentence counts, told from the words around it.
//!
//! The [`Tagger`] starts from weights for the kinds of word that every language has. When a language is
//! first met, it learns that language's own turns of phrase from its marked reports.

mod context;
mod reports;
mod softmax;
mod spelling;

use std::sync::{LazyLock, OnceLock};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use self::context::{Context, PER_GRAM, SHARED};
use self::softmax::{Row, Softmax};
use self::spelling::Gram;
use super::figures::Figure;
use crate::corpus::Language;
use crate::detect::extract::page::Page;
use crate::detect::learned::rounded;
use crate::lexicon::Lexicons;

/// Only the first so many sentences are judged for a single case or death that no number states.
const OPENING: usize = 4;
/// The shared weights are fitted without a language's own words, so they give way to those in part.
const PRIOR: f32 = 0.6;
/// With fewer rounds over a language's reports, more of its counts depend on the order of the steps.
const ROUNDS: usize = 56;
/// A run of letters is forgotten if none of its weights reaches this.
const SLIGHT: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Cases,
    NewCases,
    Deaths,
    NewDeaths,
    /// Some of those, such as the children among them.
    Part,
    /// The cases or deaths of another time or scope.
    Elsewhere,
    None,
}

impl Role {
    const ALL: [Self; 7] = [
        Self::Cases,
        Self::NewCases,
        Self::Deaths,
        Self::NewDeaths,
        Self::Part,
        Self::Elsewhere,
        Self::None,
    ];

    pub const SICK: &[Self] = &[Self::Cases, Self::NewCases];
    pub const DEAD: &[Self] = &[Self::Deaths, Self::NewDeaths];

    /// Its letter in the marked reports.
    fn letter(self) -> char {
        ['C', 'N', 'D', 'E', 'P', 'X', 'O'][self as usize]
    }
}

/// The probability of each role.
#[derive(Clone, Copy, Debug, Default)]
pub struct Roles(Row);

impl Roles {
    /// The probability that it has one of these.
    pub fn of(&self, roles: &[Role]) -> f32 {
        roles.iter().map(|&role| self.0[role as usize]).sum()
    }

    /// With the probabilities for the dead given to the sick.
    pub fn of_the_living(mut self) -> Self {
        for (&dead, &sick) in Role::DEAD.iter().zip(Role::SICK) {
            self.0[sick as usize] += std::mem::take(&mut self.0[dead as usize]);
        }
        self
    }

    /// The greater probability of each role.
    pub fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|nth| self.0[nth].max(other.0[nth])))
    }
}

pub struct Tagger {
    /// The first feature of each run of letters that the reports have.
    grams: FxHashMap<Gram, u32>,
    weights: Softmax,
}

impl Tagger {
    pub(super) fn of(language: Language) -> &'static Self {
        type Slots = FxHashMap<Language, &'static OnceLock<Tagger>>;
        static SLOTS: LazyLock<Mutex<Slots>> = LazyLock::new(Mutex::default);
        let slot = *(SLOTS.lock().entry(language)).or_insert_with(|| Box::leak(Box::default()));
        slot.get_or_init(|| Self::learn(language))
    }

    fn learn(language: Language) -> Self {
        let mut grams = FxHashMap::default();
        let cases = reports::cases(language, |gram| {
            let next = (SHARED + PER_GRAM * grams.len()) as u32;
            Some(*grams.entry(gram).or_insert(next))
        });
        let mut weights = shared_weights().clone();
        if !cases.is_empty() {
            weights.0.iter_mut().flatten().for_each(|it| *it *= PRIOR);
        }
        weights
            .0
            .resize(SHARED + PER_GRAM * grams.len(), Row::default());
        weights.refine(&cases, ROUNDS, 0.02);
        Self { grams, weights }.pruned()
    }

    /// Without the runs of letters that say next to nothing, which are most of them.
    fn pruned(mut self) -> Self {
        let mut kept = self.weights.0[..SHARED].to_vec();
        self.grams.retain(|_, first| {
            let rows = &self.weights.0[*first as usize..][..PER_GRAM];
            let tells = rows.as_flattened().iter().any(|it| it.abs() >= SLIGHT);
            *first = kept.len() as u32;
            kept.extend(rows.iter().filter(|_| tells));
            tells
        });
        self.grams.shrink_to_fit();
        Self {
            weights: Softmax(kept),
            ..self
        }
    }

    /// The roles of the `nth` sentence's numbers, and those of a one that it only implies.
    pub(super) fn tag(&self, page: &Page, nth: usize, figures: &[Figure]) -> (Vec<Roles>, Roles) {
        if figures.is_empty() && nth >= OPENING {
            return Default::default();
        }
        let known = |gram| self.grams.get(&gram).copied();
        let context = Context::new(page, &page.sentences[nth], figures, known);
        let roles = |features: Vec<_>| Roles(self.weights.probabilities(&features));
        let stated = (0..figures.len()).map(|nth| roles(context.of_number(nth)));
        let implied = (nth < OPENING).then(|| roles(context.of_sentence()));
        (stated.collect(), implied.unwrap_or_default())
    }

    /// The text of `assets/role-weights.toml`, fitted on the reports of every language.
    pub fn shared_weights_as_toml() -> String {
        let languages = Lexicons::shipped().languages().into_iter();
        let cases = Vec::from_iter(languages.flat_map(|it| reports::cases(it, |_| None)));
        let mut weights = Softmax(vec![Row::default(); SHARED]);
        weights.refine(&cases, 10, 0.01);
        let row = |(key, row): (String, &Row)| {
            format!(
                "{key} = {:?}\n",
                Role::ALL.map(|role| rounded(row[role as usize]))
            )
        };
        let header = "# Each feature's weights for the roles C, N, D, E, P, X and none. See docs/lexicons.md.";
        format!(
            "{header}\n\n{}",
            String::from_iter(context::keys().zip(&weights.0).map(row))
        )
    }
}

fn shared_weights() -> &'static Softmax {
    static SHIPPED: LazyLock<Softmax> = LazyLock::new(|| {
        let file = include_str!("../../../../../assets/role-weights.toml");
        let rows: FxHashMap<String, [f32; 7]> =
            toml::from_str(file).expect("the tagger wrote them");
        let row =
            |key: String| std::array::from_fn(|nth| rows[&key].get(nth).copied().unwrap_or(0.0));
        Softmax(context::keys().map(row).collect())
    });
    &SHIPPED
}
