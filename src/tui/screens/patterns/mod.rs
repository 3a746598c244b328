//! The Patterns screen: the paper's four steps for one class, with the scores after each.
//!
//! Each step has a file, with its list, its commands and its drawing.

mod draw;
mod nearest;
mod picking;
mod review;
mod seeds;
mod structure;

use std::sync::Arc;

use anyhow::Context as _;
use ratatui::layout::Position;

use crate::corpus::{Language, SentenceClass, SentenceLabel};
use crate::output::write_file;
use crate::patterns::{
    self, ClassPatterns, Decision, Gathered, PatternsRevision, Step, Trial, gather_sentences,
};
use crate::tui::prelude::*;

/// Unlabelled sentences to take examples and counts from. A parser gets fewer, being slow.
const SAMPLE: usize = 20_000;
const PARSED_SAMPLE: usize = 3_000;

pub struct Patterns {
    language: Option<Language>,
    class: SentenceClass,
    step: Step,
    /// The class's patterns as the workspace has them now.
    own: Arc<ClassPatterns>,
    own_is_of: Option<Subject>,
    gathered: Latest<[u64; 3], Arc<Gathered>>,
    /// How many pools have arrived.
    pools: u64,
    scored: Latest<(Subject, u64), Scored>,
    seeds: seeds::Seeds,
    picking: Option<picking::Picking>,
    nearest: nearest::Nearest,
    review: review::Review,
    patterns: Cursor,
    /// The examples under each list.
    examples: Scroll,
    step_rows: std::cell::Cell<Rect>,
}

type Subject = (Language, SentenceClass, PatternsRevision);

/// The four trials, with what they were made of: they lag a moment behind an edit.
struct Scored {
    class: SentenceClass,
    own: Arc<ClassPatterns>,
    gathered: Arc<Gathered>,
    /// Which of the pools that was.
    pool: u64,
    trials: [Trial; 4],
}

impl Default for Patterns {
    fn default() -> Self {
        Self {
            language: None,
            class: SentenceClass::Transmission,
            step: Step::Seeds,
            own: Arc::default(),
            own_is_of: None,
            gathered: Latest::default(),
            pools: 0,
            scored: Latest::default(),
            seeds: Default::default(),
            picking: None,
            nearest: Default::default(),
            review: Default::default(),
            patterns: Cursor::default(),
            examples: Scroll::default(),
            step_rows: Default::default(),
        }
    }
}

impl Screen for Patterns {
    const TITLE: &'static str = "Patterns";
    #[rustfmt::skip]
    const COMMANDS: &'static [Command<Self>] = &[
        Command::new("pick-term", "Space", "Step 1: pick the word as a term, or drop it", picking::pick_term).hint("pick").when(Self::is_picking),
        Command::new("make-pattern", "Enter", "Step 1: make a pattern of the picked terms", picking::make_pattern).hint("make the pattern").when(Self::is_picking),
        Command::new("stop-picking", "Esc", "Step 1: leave the seed sentence", picking::stop_picking).hint("cancel").when(Self::is_picking),
        Command::new("open-seed", "Enter", "Step 1: pick terms in this sentence", Self::open_seed).hint("pick terms").when(Self::is_listing),
        Command::new("search-seeds", "/", "Step 1: list only the sentences with some words", Self::ask_search).hint("search").when(Self::is_listing),
        Command::new("filter-seeds", "f", "Step 1: list the class's sentences, the missed ones, the false alarms or all", Self::pick_filter).hint("filter").when(Self::is_listing),
        Command::new("all-seeds", "Esc", "Step 1: list all sentences again", Self::list_all).when(Self::is_listing),
        Command::new("expand", "Enter", "Step 2: find each term's nearest words, training vectors first if there are none", nearest::expand).hint("find nearest words").when(|s| s.step == Step::Nearest),
        Command::new("nearest-count", "K", "Step 2: say how many nearest words a term gets", nearest::ask_count).hint("how many").when(|s| s.step == Step::Nearest),
        Command::new("word-vectors", "v", "Step 2: use a file of word vectors", nearest::ask_vectors).hint("vectors").when(|s| s.step == Step::Nearest),
        Command::new("accept-variant", "y", "Step 3: accept the variant", |s: &mut Self, cx| s.judge(true, cx)).hint("accept").when(|s| s.step == Step::Reviewed),
        Command::new("reject-variant", "n x", "Step 3: reject the variant", |s: &mut Self, cx| s.judge(false, cx)).hint("reject").when(|s| s.step == Step::Reviewed),
        Command::new("accept-variants", "Y", "Step 3: accept all the term's variants that are left", |s: &mut Self, cx| s.judge_rest(true, cx)).when(|s| s.step == Step::Reviewed),
        Command::new("reject-variants", "N", "Step 3: reject all the term's variants that are left", |s: &mut Self, cx| s.judge_rest(false, cx)).when(|s| s.step == Step::Reviewed),
        Command::new("add-variant", "a", "Step 3: add variants of your own", Self::ask_variants).hint("add").when(|s| s.step == Step::Reviewed),
        Command::new("merge-term", "m", "Step 3: merge the term into another, or part them again", Self::merge).hint("merge").when(|s| s.step == Step::Reviewed),
        Command::new("relax", "+ Space", "Step 4: relax the pattern: fixed, gaps, linked, anywhere", |s: &mut Self, cx| structure::restructure(s, 1, cx)).hint("relax, tighten").when(|s| s.step == Step::Relaxed),
        Command::new("tighten", "-", "Step 4: tighten the pattern", |s: &mut Self, cx| structure::restructure(s, -1, cx)).hint("relax, tighten").when(|s| s.step == Step::Relaxed),
        Command::new("pattern-distance", "d", "Step 4: say how many words may stand between the terms", structure::ask_distance).hint("distance").when(|s| s.step == Step::Relaxed),
        Command::new("pattern-unless", "!", "Step 4: name terms that must not be in the sentence", structure::ask_unless).when(|s| s.step == Step::Relaxed),
        Command::new("edit-pattern", "e", "Step 4: edit the pattern's words", structure::ask_wording).when(|s| s.step == Step::Relaxed),
        Command::new("remove-pattern", "x Delete", "Step 4: remove the pattern", structure::remove_pattern).hint("remove").when(|s| s.step == Step::Relaxed),
        Command::new("read-matches", "Enter", "Step 4: read the articles that the pattern matches", structure::read_matches).when(|s| s.step == Step::Relaxed),
        Command::new("add-pattern", "a", "Steps 1 and 4: type a pattern", structure::ask_pattern).when(|s| s.is_listing() || s.step == Step::Relaxed),
        Command::new("step-1", "1", "Go to step 1: take patterns from seed sentences", |s: &mut Self, _| s.turn_to(Step::Seeds)),
        Command::new("step-2", "2", "Go to step 2: expand the terms with their nearest words", |s: &mut Self, _| s.turn_to(Step::Nearest)),
        Command::new("step-3", "3", "Go to step 3: review the variants", |s: &mut Self, _| s.turn_to(Step::Reviewed)),
        Command::new("step-4", "4", "Go to step 4: relax the structure", |s: &mut Self, _| s.turn_to(Step::Relaxed)),
        Command::new("sentence-class", "c", "Choose the class to work on", Self::pick_class).hint("class").when(|s| !s.is_picking()),
        Command::new("starter-patterns", "S", "Set the class's starter patterns aside, or take them back", Self::switch_starter).hint("starter set").when(|s| !s.is_picking()),
        Command::new("write-patterns", "w", "Save the language's patterns as TOML", Self::ask_file),
    ];

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        let project = &cx.project;
        let usual = || {
            project
                .languages()
                .iter()
                .max_by_key(|&(_, articles)| articles)
                .map(|(&language, _)| language)
        };
        let last_read = cx.article.map(|ix| project.language(ix));
        let Some(language) = self.language.or(cx.language).or(last_read).or_else(usual) else {
            return Ok(());
        };
        (self.language, cx.language) = (Some(language), Some(language));
        let subject = (language, self.class, patterns::patterns_revision(project));
        if self.own_is_of.replace(subject) != Some(subject) {
            self.own = cx
                .settings
                .patterns
                .patterns(project)
                .get(language)
                .class(self.class)
                .clone()
                .into();
            self.patterns.set_len(self.own.patterns.len());
        }

        let size = if cx.settings.patterns.grammar.covers(language) {
            PARSED_SAMPLE
        } else {
            SAMPLE
        };
        // Articles and scores that are still arriving would start the work over at every frame.
        let articles = if cx.is_importing() || !cx.is_scored() {
            0
        } else {
            project.revision().articles
        };
        let key = [
            articles,
            project.revision().detector,
            project.log().count::<SentenceLabel>(),
        ];
        let grammar = cx.settings.patterns.grammar.clone();
        let has_arrived = self.gathered.derive(key, cx, move |snapshot, progress| {
            gather_sentences(snapshot, &grammar, language, size, progress).map(Arc::new)
        })?;
        self.pools += u64::from(has_arrived);
        let mut is_rescored = false;
        if let Some(gathered) = self.gathered.get() {
            is_rescored = self
                .scored
                .update((subject, self.pools), &mut cx.jobs, || {
                    let (class, own, gathered) = (self.class, self.own.clone(), gathered.clone());
                    let pool = self.pools;
                    move |_: &_| {
                        let trials =
                            Step::ALL.map(|step| Trial::run(&own, class, step, &gathered.pool));
                        Ok(Scored {
                            class,
                            own,
                            gathered,
                            pool,
                            trials,
                        })
                    }
                })?;
        }
        self.refresh_seeds(is_rescored)?;
        picking::refresh_draft(self, cx)?;
        self.refresh_review();
        match self
            .gathered
            .get()
            .filter(|_| has_arrived)
            .and_then(|new| new.parser_error.as_ref())
        {
            Some(error) => anyhow::bail!("{error}. Terms match by stem instead."),
            None => Ok(()),
        }
    }

    fn background(&mut self, cx: &mut Context) -> Result<()> {
        nearest::take_expansion(self, cx)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.draw_all(canvas, area, cx);
    }

    /// The page keys scroll the examples, where there are any.
    fn go(&mut self, movement: Move, cx: &mut Context) -> Result<()> {
        match (self.step, movement) {
            (Step::Seeds, _) => match &mut self.picking {
                Some(picking) => picking.go(movement),
                None => self.seeds.cursor.go(movement),
            },
            (Step::Nearest, _) => self.review.terms.go(movement),
            (_, Move::PageUp | Move::PageDown) => {
                self.examples.go(movement);
                return Ok(());
            }
            (Step::Reviewed, _) => self.review.go(movement),
            (Step::Relaxed, Move::Left) => structure::restructure(self, -1, cx)?,
            (Step::Relaxed, Move::Right) => structure::restructure(self, 1, cx)?,
            (Step::Relaxed, _) => self.patterns.go(movement),
        }
        self.examples.go(Move::First);
        Ok(())
    }

    fn point(&mut self, pointer: Pointer, at: Position, _: &mut Context) -> Result<()> {
        let rows = self.step_rows.get();
        if pointer == Pointer::Click && rows.contains(at) {
            return self.turn_to(Step::ALL[usize::from(at.y - rows.y).min(3)]);
        }
        let is_on_list = match self.step {
            Step::Seeds => self.picking.is_none() && self.seeds.cursor.point(pointer, at),
            Step::Nearest => self.review.terms.point(pointer, at),
            Step::Reviewed => {
                self.review.terms.point(pointer, at) || self.review.variants.point(pointer, at)
            }
            Step::Relaxed => self.patterns.point(pointer, at),
        };
        match pointer {
            _ if is_on_list => self.examples.go(Move::First),
            Pointer::WheelUp => self.examples.go(Move::Up),
            Pointer::WheelDown => self.examples.go(Move::Down),
            Pointer::Click => {}
        }
        Ok(())
    }

    fn choose_language(&mut self, language: Option<Language>, cx: &mut Context) {
        match language {
            Some(language) => self.work_on(language, self.class),
            None => cx.say("Patterns are for one language at a time."),
        }
    }
}

impl Patterns {
    fn work_on(&mut self, language: Language, class: SentenceClass) {
        if self.language.replace(language) != Some(language) {
            self.gathered = Latest::default();
        }
        self.class = class;
        self.scored = Latest::default();
        self.seeds = Default::default();
        self.picking = None;
        self.review = Default::default();
        self.patterns.select(0);
    }

    fn language(&self) -> Result<Language> {
        self.language
            .context("there are no articles yet: add some with :import")
    }

    fn turn_to(&mut self, step: Step) -> Result<()> {
        self.step = step;
        self.examples.go(Move::First);
        Ok(())
    }

    fn decide(&mut self, decisions: Vec<Decision>, cx: &mut Context) -> Result<()> {
        let (language, class) = (self.language()?, self.class);
        patterns::decide(&mut cx.project, language, class, decisions)?;
        self.own = cx
            .settings
            .patterns
            .patterns(&cx.project)
            .get(language)
            .class(class)
            .clone()
            .into();
        self.patterns.set_len(self.own.patterns.len());
        Ok(())
    }

    fn pick_class(&mut self, cx: &mut Context) -> Result<()> {
        let language = self.language()?;
        let choice = |class: SentenceClass| Choice::new(class.name(), class);
        cx.pick(
            "Class",
            SentenceClass::ALL.map(choice).into(),
            move |screen: &mut Self, class, _| {
                screen.work_on(language, class);
                Ok(())
            },
        );
        Ok(())
    }

    fn switch_starter(&mut self, cx: &mut Context) -> Result<()> {
        let uses = patterns::uses_starter(&cx.project, self.language()?, self.class);
        self.decide(vec![Decision::UseStarter(!uses)], cx)?;
        cx.say(match uses {
            true => "The class now has only your own patterns.",
            false => "The class has its starter patterns again.",
        });
        Ok(())
    }

    fn ask_file(&mut self, cx: &mut Context) -> Result<()> {
        let language = self.language()?;
        let name = format!("patterns-{language}.toml");
        cx.ask_file(
            "Save the patterns as",
            &name,
            move |_: &mut Self, path, cx| {
                let text = cx
                    .settings
                    .patterns
                    .patterns(&cx.project)
                    .get(language)
                    .to_toml();
                write_file(path, &[], |out| Ok(out.write_all(text.as_bytes())?))
            },
        );
        Ok(())
    }
}
