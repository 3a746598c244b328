//! Step 1: choosing a seed sentence.

use anyhow::Context as _;

use super::draw::marked;
use super::picking::{self, Picking};
use super::{Patterns, Scored};
use crate::corpus::{Language, SentenceClass};
use crate::patterns::{Match, Sentence, Step};
use crate::text::{Stemmer, fold};
use crate::tui::prelude::*;

#[derive(Default)]
pub struct Seeds {
    filter: Filter,
    search: String,
    /// Sentences of the pool; `None` when they must be listed again.
    rows: Option<Vec<usize>>,
    pub cursor: Cursor,
    /// A sentence from the Read screen, which waits for the pool.
    wanted: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Filter {
    #[default]
    All,
    Class,
    Missed,
    FalseAlarms,
}

impl Filter {
    fn name(self) -> &'static str {
        [
            "All sentences",
            "Sentences of the class",
            "Missed",
            "False alarms",
        ][self as usize]
    }

    fn keeps(self, truth: Option<bool>, is_matched: bool) -> bool {
        match self {
            Self::All => true,
            Self::Class => truth == Some(true),
            Self::Missed => truth == Some(true) && !is_matched,
            Self::FalseAlarms => truth == Some(false) && is_matched,
        }
    }
}

impl Seeds {
    fn selected(&self) -> Option<usize> {
        self.rows.as_ref()?.get(self.cursor.selected()?).copied()
    }

    /// The class's own sentences come first, being the likeliest seeds.
    fn list(&mut self, scored: &Scored) {
        let (pool, wanted) = (&scored.gathered.pool, fold(&self.search));
        let truth = |at: usize| pool.votes[at].has(scored.class);
        let is_matched = |at: usize| scored.trials[Step::Relaxed as usize].is_matched[at];
        let kept = (0..pool.sentences.len()).filter(|&at| {
            self.filter.keeps(truth(at), is_matched(at))
                && (wanted.is_empty() || fold(&pool.sentences[at].text).contains(&wanted))
        });
        let mut rows: Vec<usize> = kept.collect();
        rows.sort_by_key(|&at| (truth(at) != Some(true), truth(at).is_some()));
        self.cursor.set_len(rows.len());
        self.rows = Some(rows);
    }

    fn start_over(&mut self) {
        self.rows = None;
        self.cursor.select(0);
    }
}

impl Scored {
    fn first_match(&self, sentence: usize) -> Option<&Match> {
        self.trials[Step::Relaxed as usize]
            .hits
            .iter()
            .find_map(|hits| {
                let at = hits.binary_search_by_key(&sentence, |&(at, _)| at).ok()?;
                Some(&hits[at].1)
            })
    }
}

impl Patterns {
    /// Opens step 1 on a sentence of the Read screen.
    pub fn start_from(&mut self, language: Language, class: SentenceClass, sentence: String) {
        self.work_on(language, class);
        self.step = Step::Seeds;
        self.seeds.wanted = Some(sentence);
    }

    pub(super) fn refresh_seeds(&mut self, is_rescored: bool) -> Result<()> {
        let Some(scored) = self.scored.get() else {
            return Ok(());
        };
        if is_rescored || self.seeds.rows.is_none() {
            self.seeds.list(scored);
        }
        let pool = &scored.gathered.pool;
        if let Some(text) = self
            .seeds
            .wanted
            .take_if(|_| self.gathered.is_current() && self.scored.is_current())
        {
            let known = pool
                .sentences
                .iter()
                .find(|sentence| sentence.text == text)
                .cloned();
            let sentence =
                known.unwrap_or_else(|| Sentence::new(&text, &Stemmer::of(pool.language.as_str())));
            self.picking = Some(Picking::new(sentence, scored)?);
        }
        Ok(())
    }

    pub(super) fn is_picking(&self) -> bool {
        self.step == Step::Seeds && self.picking.is_some()
    }

    pub(super) fn is_listing(&self) -> bool {
        self.step == Step::Seeds && self.picking.is_none()
    }

    pub(super) fn open_seed(&mut self, _: &mut Context) -> Result<()> {
        let (scored, at) = self
            .scored
            .get()
            .zip(self.seeds.selected())
            .context("no sentence is listed")?;
        self.picking = Some(Picking::new(
            scored.gathered.pool.sentences[at].clone(),
            scored,
        )?);
        Ok(())
    }

    pub(super) fn ask_search(&mut self, cx: &mut Context) -> Result<()> {
        cx.ask(
            "List the sentences with",
            &self.seeds.search,
            |screen: &mut Self, words, _| {
                words.clone_into(&mut screen.seeds.search);
                screen.seeds.start_over();
                Ok(())
            },
        );
        Ok(())
    }

    pub(super) fn pick_filter(&mut self, cx: &mut Context) -> Result<()> {
        let filters = [
            Filter::Missed,
            Filter::FalseAlarms,
            Filter::Class,
            Filter::All,
        ];
        let choices = filters.map(|filter| Choice::new(filter.name(), filter));
        cx.pick("List", choices.into(), |screen: &mut Self, filter, _| {
            screen.seeds.filter = filter;
            screen.seeds.start_over();
            Ok(())
        });
        Ok(())
    }

    pub(super) fn list_all(&mut self, _: &mut Context) -> Result<()> {
        self.seeds = Seeds::default();
        Ok(())
    }

    pub(super) fn draw_seeds(&self, canvas: &mut Canvas, list: Rect, detail: Rect, cx: &Context) {
        let (theme, seeds) = (canvas.theme, &self.seeds);
        if let Some(picking) = &self.picking {
            return picking::draw_picking(self, picking, canvas, list, detail);
        }
        let with = if seeds.search.is_empty() {
            String::new()
        } else {
            format!(" with “{}”", seeds.search)
        };
        let inside = canvas.panel(list, format!("{}{with}", seeds.filter.name()));
        let below = canvas.panel(detail, "Sentence");
        let Some((scored, rows)) = self.scored.get().zip(seeds.rows.as_ref()) else {
            return canvas.advice(inside, "Reading…");
        };
        let sentences = &scored.gathered.pool.sentences;
        let opening =
            |at: usize| &sentences[at].text[..sentences[at].text.floor_char_boundary(600)];
        canvas.table(
            inside,
            &[Column::left("", 3), Column::fill("")],
            &seeds.cursor,
            |row| {
                let is_matched = scored.trials[Step::Relaxed as usize].is_matched[rows[row]];
                let signs = vec![
                    scored.sign(rows[row], theme),
                    if is_matched { "▲" } else { "" }.into(),
                ];
                vec![signs.into(), opening(rows[row]).into()]
            },
        );
        let note = format!("● of the class  ○ not  ◆ seed  ▲ matched · {}", rows.len());
        canvas.footnote(list, Line::styled(note, theme.faint));
        let Some(at) = seeds.selected() else {
            return canvas.advice(
                inside,
                &format!(
                    "No sentence is listed.\n{} lists them all.",
                    cx.key("all-seeds")
                ),
            );
        };
        let found = scored.first_match(at);
        let terms = found.map_or(&[][..], |found| &found.terms);
        canvas.lines(
            below,
            &[marked(&sentences[at].text, terms, 200, theme.mark)],
        );
        let note = found.map_or("no pattern matches".into(), |found| {
            found.pattern.to_string()
        });
        canvas.footnote(detail, Line::styled(note, theme.notice));
    }
}
