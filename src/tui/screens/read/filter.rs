//! Which articles the Read screen lists: a query as it is typed, or a set from another screen.

use std::sync::Arc;

use crossterm::event::KeyCode;

use crate::annotate::{Ranking, Selection};
use crate::project::{ArticleIx, Shared, Snapshot};
use crate::search::{self, Query};
use crate::tui::prelude::*;

#[derive(Default)]
pub struct Filter {
    query: Query,
    /// The field while it is being typed in, and the query that Esc goes back to.
    editing: Option<(Field, Query)>,
    pub chosen: Option<Chosen>,
    search: Search,
    /// It rises when the user asks for something else.
    pub edition: u64,
}

/// Articles that another screen sent here.
pub struct Chosen {
    pub title: String,
    pub articles: Shared<Ranking>,
    pub from: usize,
}

#[derive(Default)]
struct Search {
    text: String,
    /// For each article that has been handed to a job, whether it holds the text.
    hits: Shared<Vec<bool>>,
    job: Option<Job<(), Vec<ArticleIx>>>,
}

impl Filter {
    pub fn query(&self) -> &Query {
        &self.query
    }

    pub fn field(&self) -> Option<&Field> {
        self.editing.as_ref().map(|(field, _)| field)
    }

    pub fn is_empty(&self) -> bool {
        self.query == Query::default() && self.chosen.is_none()
    }

    pub fn is_searching(&self) -> bool {
        self.search.job.is_some()
    }

    pub fn selection(&self, ranking: &Shared<Ranking>, snapshot: &Snapshot) -> Selection {
        Selection {
            ranking: ranking.clone(),
            query: self.query.clone(),
            hits: self.search.hits.clone(),
            edition: self.edition,
            answers: self.query.answers_revision(snapshot),
        }
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Query)) {
        change(&mut self.query);
        self.edition += 1;
    }

    pub fn show_only(&mut self, title: String, articles: Vec<ArticleIx>, from: usize) {
        self.change(|query| *query = Query::default());
        self.editing = None;
        self.chosen = Some(Chosen {
            title,
            articles: Shared(Ranking::fixed(articles).into()),
            from,
        });
    }

    pub fn edit(&mut self) -> Result<()> {
        // Filters stay and the text is typed anew, as is usual for a second search.
        let filters = Query {
            text: String::new(),
            ..self.query.clone()
        };
        let typed = format!("{filters} ");
        self.editing = Some((Field::new(typed.trim_start()), self.query.clone()));
        Ok(())
    }

    /// Returns whether the input was for the search field.
    pub fn handle(&mut self, input: &Input, cx: &Context) -> Result<bool> {
        let Some((field, before)) = &mut self.editing else {
            return Ok(false);
        };
        let query = match input.plain() {
            Some(KeyCode::Esc) => Some(before.clone()),
            Some(KeyCode::Enter) => Some(Query::parse(field.text(), &cx.project)?),
            // A filter that is half typed leaves the list as it is.
            _ => field
                .handle(input)
                .then(|| Query::parse(field.text(), &cx.project).ok())
                .flatten(),
        };
        if let Some(query) = query.filter(|query| *query != self.query) {
            self.change(|old| *old = query);
        }
        if matches!(input.plain(), Some(KeyCode::Esc | KeyCode::Enter)) {
            self.editing = None;
        }
        Ok(true)
    }

    pub fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        let search = &mut self.search;
        if search.text != self.query.text {
            *search = Search {
                text: self.query.text.clone(),
                ..Search::default()
            };
        }
        if let Some(job) = &search.job {
            let result = job.finished();
            for ix in job.parts().flatten() {
                Arc::make_mut(&mut search.hits.0)[ix.index()] = true;
            }
            if let Some(result) = result {
                search.job = None;
                result?;
            }
        }
        if search.job.is_none() && !search.text.is_empty() && search.hits.len() < cx.project.len() {
            let (snapshot, text, from) = (
                cx.project.snapshot(),
                search.text.clone(),
                search.hits.len(),
            );
            let mut hits = vec![false; snapshot.len()];
            hits[..from].copy_from_slice(&search.hits);
            search.hits = Shared(hits.into());
            search.job = Some(cx.jobs.stream(move |progress, found| {
                search::search(&snapshot, &text, from, progress, found)
            }));
        }
        Ok(())
    }
}
