//! The table of sources as a person edits it: each source in the study, and where it is taken to be.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::{ArticleIx, Casebook, Change, SourceCountry, Study};
use crate::corpus::{Document, Language};
use crate::lexicon::{Place, SourceClue, Sources};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Publisher {
    pub name: String,
    /// That of its first article. None for a global source, or one that nothing places.
    pub home: Option<(Place, SourceClue)>,
    /// It has a row in the user's own table.
    pub is_own: bool,
    pub articles: Vec<ArticleIx>,
}

impl Casebook {
    /// The sources of a language, the largest first, and the rest of the user's `own` table.
    pub fn publishers(&self, language: Language, own: Vec<String>) -> Result<Vec<Publisher>> {
        let mut all: BTreeMap<String, Vec<ArticleIx>> = BTreeMap::new();
        for (ix, article) in self
            .articles()
            .filter(|(_, one)| one.about.language == language)
        {
            if let Some(name) = Sources::name(
                article.about.url.as_deref(),
                article.about.source.as_deref(),
            ) {
                all.entry(name).or_default().push(ix);
            }
        }
        let sources = self.detector.sources();
        let mut homes = BTreeMap::new();
        let firsts = all.values().map(|articles| articles[0]);
        self.read(firsts, &Default::default(), |batch| {
            homes.extend(batch.iter().map(|(ix, one)| (*ix, sources.home(one))));
        })?;
        for name in &own {
            all.entry(name.clone()).or_default();
        }
        let publisher = |(name, articles): (String, Vec<ArticleIx>)| {
            let unseen = || Document {
                source: Some(name.clone()),
                ..Document::new("", language, "")
            };
            Publisher {
                home: (articles.first().and_then(|ix| homes.get(ix).copied()))
                    .unwrap_or_else(|| sources.home(&unseen())),
                is_own: own.binary_search(&name).is_ok(),
                name,
                articles,
            }
        };
        let mut all: Vec<Publisher> = all.into_iter().map(publisher).collect();
        all.sort_by_key(|one| Reverse(one.articles.len()));
        Ok(all)
    }
}

impl Study {
    /// The sources in the user's table, in order.
    pub fn own_sources(&self) -> Vec<String> {
        self.facts::<SourceCountry>()
            .map(|(name, _)| name.to_owned())
            .collect()
    }

    pub fn forget_source(&mut self, name: &str) -> Result<()> {
        ensure!(
            self.fact::<SourceCountry>(name).is_some(),
            "{name} is not in your table, so there is nothing to remove"
        );
        let change = Change::withdraw::<SourceCountry>(name);
        self.record(&format!("removal of {name} from your sources"), &[change])
    }
}
