//! Step 2: each term's nearest words, from vectors that are loaded or trained on the spot.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context as _;

use super::Patterns;
use crate::corpus::{Language, SentenceClass};
use crate::patterns::{self, Decision, NEAREST_WORDS, Slot, word_vectors};
use crate::text::counted;
use crate::tui::prelude::*;
use crate::vectors::WordVectors;

pub struct Nearest {
    count: usize,
    /// The file that was chosen on this screen.
    path: Option<PathBuf>,
    vectors: Option<Arc<WordVectors>>,
    job: Option<Job<Expansion>>,
}

impl Default for Nearest {
    fn default() -> Self {
        Self {
            count: NEAREST_WORDS,
            path: None,
            vectors: None,
            job: None,
        }
    }
}

struct Expansion {
    language: Language,
    class: SentenceClass,
    vectors: Arc<WordVectors>,
    decisions: Vec<Decision>,
}

pub(super) fn expand(screen: &mut Patterns, cx: &mut Context) -> Result<()> {
    let (language, class, own) = (screen.language()?, screen.class, screen.own.clone());
    anyhow::ensure!(
        !own.patterns.is_empty(),
        "there is no term yet: make a pattern in step 1"
    );
    anyhow::ensure!(
        screen.nearest.job.is_none(),
        "the nearest words are on their way"
    );
    let (known, count) = (screen.nearest.vectors.clone(), screen.nearest.count);
    let (snapshot, mut setup) = (cx.project.snapshot(), cx.settings.patterns.clone());
    setup.vectors = screen.nearest.path.clone().or(setup.vectors);
    let name = "the search for nearest words";
    screen.nearest.job = Some(cx.jobs.spawn_write(name, move |progress| {
        let vectors = known.map_or_else(
            || word_vectors(&snapshot, &setup, progress).map(Arc::new),
            Ok,
        )?;
        progress.set_task("Finding nearest words");
        let decisions = own.expansions(&vectors, language, count);
        Ok(Expansion {
            language,
            class,
            vectors,
            decisions,
        })
    }));
    Ok(())
}

pub(super) fn take_expansion(screen: &mut Patterns, cx: &mut Context) -> Result<()> {
    let Some(result) = screen.nearest.job.as_ref().and_then(Job::finished) else {
        return Ok(());
    };
    screen.nearest.job = None;
    let Expansion {
        language,
        class,
        vectors,
        decisions,
    } = result?;
    let words = counted(vectors.len(), "word");
    let caveat = vectors
        .caveat()
        .map(|it| format!(" {it}"))
        .unwrap_or_default();
    screen.nearest.vectors = Some(vectors);
    anyhow::ensure!(
        !decisions.is_empty(),
        "no term is among the {words} of these vectors: choose others with {}, or add variants yourself in step 3",
        cx.key("word-vectors")
    );
    let terms = counted(decisions.len(), "term");
    patterns::decide(&mut cx.project, language, class, decisions)?;
    cx.say(format!(
        "Found nearest words for {terms}. They count once you accept them in step 3.{caveat}"
    ));
    Ok(())
}

pub(super) fn ask_count(screen: &mut Patterns, cx: &mut Context) -> Result<()> {
    cx.ask(
        "Nearest words for each term",
        &screen.nearest.count.to_string(),
        |screen: &mut Patterns, typed, cx| {
            let count = typed.parse().ok().filter(|count| (1..=200).contains(count));
            screen.nearest.count = count.context("type a number from 1 to 200")?;
            expand(screen, cx)
        },
    );
    Ok(())
}

pub(super) fn ask_vectors(_: &mut Patterns, cx: &mut Context) -> Result<()> {
    cx.ask(
        "File of word vectors (word2vec, GloVe or fastText text)",
        "",
        |screen: &mut Patterns, typed, cx| {
            let path = crate::folders::typed(typed);
            anyhow::ensure!(path.is_file(), "there is no file {}", path.display());
            screen.nearest = Nearest {
                path: Some(path),
                count: screen.nearest.count,
                ..Nearest::default()
            };
            expand(screen, cx)
        },
    );
    Ok(())
}

pub(super) fn draw_nearest(screen: &Patterns, canvas: &mut Canvas, area: Rect, cx: &Context) {
    let theme = canvas.theme;
    let inside = canvas.panel(
        area,
        format!("The {} nearest words of each term", screen.nearest.count),
    );
    let terms = screen.own.terms();
    if terms.is_empty() {
        return canvas.advice(inside, "There is no term yet.\nMake a pattern in step 1.");
    }
    if screen.own.nearest.is_empty() {
        let source = match screen.nearest.path.clone().or(cx.settings.patterns.vectors_path(&cx.project)).filter(|path| path.exists()) {
            Some(path) => format!("in {}", path.file_name().unwrap_or_default().display()),
            None => "in word vectors that are first learned from the articles here, which works well from about a million words".into(),
        };
        let (expand, other) = (cx.key("expand"), cx.key("word-vectors"));
        return canvas.advice(inside, &format!("{expand} finds each term's nearest words {source}.\n\n{other} chooses another file of vectors."));
    }
    canvas.table(
        inside,
        &[Column::left("", 18), Column::fill("")],
        &screen.review.terms,
        |row| {
            let words = match screen.own.nearest.get(terms[row]) {
                Some(words) => words.join(", ").into(),
                None if Slot::named(terms[row]).is_some() => {
                    Line::styled("a slot: any name fills it", theme.faint)
                }
                None => Line::styled("none: it has no vector, or is new", theme.faint),
            };
            vec![terms[row].into(), words]
        },
    );
}
