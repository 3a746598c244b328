//! The table of sources as a person edits it: each source in the project, and where it is taken to be.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use crate::corpus::{Document, Language};
use crate::lexicon::{Place, SourceClue, Sources};
use crate::project::{ArticleIx, Project, Snapshot, SourceCountry};
use crate::store::Change;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Publisher {
    pub name: String,
    /// It is the home of the first article, and `None` for a global source or one that nothing places.
    pub home: Option<(Place, SourceClue)>,
    /// It has a row in the user's own table.
    pub is_own: bool,
    pub articles: Vec<ArticleIx>,
}

/// The sources of a language, the largest first, and the rest of the user's own table.
pub fn publishers(snapshot: &Snapshot, language: Language) -> Vec<Publisher> {
    let mut all: BTreeMap<String, Vec<ArticleIx>> = BTreeMap::new();
    for ix in snapshot.in_language(language) {
        let article = snapshot.article(ix);
        if let Some(name) = Sources::name(article.url(), article.source()) {
            all.entry(name).or_default().push(ix);
        }
    }
    let sources = snapshot.sources();
    let own: Vec<String> = snapshot
        .log()
        .facts::<SourceCountry>()
        .map(|(name, _)| name.to_owned())
        .collect();
    for name in &own {
        all.entry(name.clone()).or_default();
    }
    let publisher = |(name, articles): (String, Vec<ArticleIx>)| {
        let unseen = || Document {
            source: Some(name.clone()),
            ..Document::new("", language, "")
        };
        Publisher {
            home: sources.home(
                &articles
                    .first()
                    .map_or_else(unseen, |&ix| snapshot.article(ix).heading()),
            ),
            is_own: own.binary_search(&name).is_ok(),
            name,
            articles,
        }
    };
    let mut all: Vec<Publisher> = all.into_iter().map(publisher).collect();
    all.sort_by_key(|publisher| Reverse(publisher.articles.len()));
    all
}

pub fn forget_source(project: &mut Project, name: &str) -> Result<()> {
    ensure!(
        project.fact::<SourceCountry>(name).is_some(),
        "{name} is not in your table, so there is nothing to remove"
    );
    let change = Change::withdraw::<SourceCountry>(name);
    project.record(&format!("removal of {name} from your sources"), &[change])
}
