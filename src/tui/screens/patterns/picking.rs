//! Step 1: picking terms in a seed sentence, with what the pattern would match as it grows.

use anyhow::Context as _;

use super::{Patterns, Scored, structure};
use crate::patterns::{ClassPatterns, Pattern, Seed, Sentence, Step, Trial};
use crate::text::counted;
use crate::tui::prelude::*;

/// The sentence is shown this many pieces at a time, so that the cursor is on screen in any.
const PAGE: usize = 60;

pub struct Picking {
    seed: Seed,
    /// The piece under the cursor.
    at: usize,
    /// The pattern so far, tried on the pool with this number.
    draft: Latest<(Pattern, u64), (u64, Trial)>,
}

impl Picking {
    pub(super) fn new(sentence: Sentence, scored: &Scored) -> Result<Self> {
        let seed = Seed::new(sentence, &scored.gathered.pool.slots);
        anyhow::ensure!(!seed.pieces.is_empty(), "this sentence has no words");
        Ok(Self {
            seed,
            at: 0,
            draft: Latest::default(),
        })
    }

    pub fn go(&mut self, movement: Move) {
        let along = match movement {
            Move::Left => Move::Up,
            Move::Right => Move::Down,
            Move::Up => Move::PageUp,
            Move::Down => Move::PageDown,
            other => other,
        };
        self.at = along.from(self.at, self.seed.pieces.len() - 1, 7);
    }

    fn has_picked(&self) -> bool {
        self.seed.pieces.iter().any(|piece| piece.picked)
    }

    fn sentence(&self, theme: &Theme) -> Line<'_> {
        let (pieces, text) = (&self.seed.pieces, &self.seed.sentence.text);
        let first = self.at / PAGE * PAGE;
        let mut from = if first == 0 {
            0
        } else {
            pieces[first].bytes.start
        };
        let mut line = Line::from(if first == 0 { "" } else { "… " });
        for (nth, piece) in pieces.iter().enumerate().skip(first).take(PAGE) {
            let words = &text[piece.bytes.clone()];
            let style = if piece.slot.is_some() {
                Style::new().underlined()
            } else {
                Style::new()
            };
            let (words, style) = match piece.picked {
                true => (format!("({words})"), style.patch(theme.accent)),
                false => (words.to_owned(), style),
            };
            let style = if nth == self.at {
                style.patch(theme.selected)
            } else {
                style
            };
            line.extend([
                Span::raw(&text[from..piece.bytes.start]),
                Span::styled(words, style),
            ]);
            from = piece.bytes.end;
        }
        line.push_span(if first + PAGE < pieces.len() {
            " …"
        } else {
            &text[from..]
        });
        line
    }
}

pub(super) fn refresh_draft(screen: &mut Patterns, cx: &mut Context) -> Result<()> {
    let (Some(picking), Some(scored)) = (&mut screen.picking, screen.scored.get()) else {
        return Ok(());
    };
    let Ok(pattern) = picking.seed.pattern() else {
        return Ok(());
    };
    picking
        .draft
        .update((pattern.clone(), scored.pool), &mut cx.jobs, || {
            let (class, pool, gathered) = (scored.class, scored.pool, scored.gathered.clone());
            let own = ClassPatterns {
                patterns: vec![pattern],
                ..ClassPatterns::default()
            };
            move |_: &_| Ok((pool, Trial::run(&own, class, Step::Seeds, &gathered.pool)))
        })?;
    Ok(())
}

pub(super) fn pick_term(screen: &mut Patterns, _: &mut Context) -> Result<()> {
    if let Some(picking) = &mut screen.picking {
        picking.seed.pieces[picking.at].picked ^= true;
    }
    Ok(())
}

pub(super) fn stop_picking(screen: &mut Patterns, _: &mut Context) -> Result<()> {
    screen.picking = None;
    Ok(())
}

pub(super) fn make_pattern(screen: &mut Patterns, cx: &mut Context) -> Result<()> {
    let picking = screen.picking.as_ref().context("no sentence is open")?;
    anyhow::ensure!(
        picking.has_picked(),
        "pick at least one word, with {}",
        cx.key("pick-term")
    );
    structure::add_pattern(screen, picking.seed.pattern()?, cx)?;
    stop_picking(screen, cx)
}

pub(super) fn draw_picking(
    screen: &Patterns,
    picking: &Picking,
    canvas: &mut Canvas,
    above: Rect,
    below: Rect,
) {
    let theme = canvas.theme;
    let inside = canvas.pane(above, "Pick the terms that show the class", true);
    let pattern = match (picking.has_picked(), picking.seed.pattern()) {
        (false, _) => Span::styled("← and → move along the words", theme.faint),
        (true, Ok(pattern)) => Span::styled(pattern.to_string(), theme.notice),
        (true, Err(error)) => Span::styled(error.to_string(), theme.bad),
    };
    let pattern = Line::from(vec!["Pattern: ".into(), pattern]);
    canvas.lines(inside, &[picking.sentence(theme), Line::default(), pattern]);
    canvas.footnote(
        above,
        Line::styled(
            "underlined: stands for any disease, host or number",
            theme.faint,
        ),
    );

    let pool = screen.scored.get().map(|scored| scored.pool);
    let draft = picking
        .draft
        .get()
        .filter(|(own, _)| Some(*own) == pool && picking.has_picked());
    let Some((_, trial)) = draft else {
        let inside = canvas.panel(below, "Matches");
        return canvas.advice(inside, "What the pattern matches shows here.");
    };
    let mut title = format!(
        "Word for word it matches {}",
        counted(trial.score.matched, "other sentence")
    );
    if let (own, all @ 1..) = (trial.score.counts.found, trial.score.counts.flagged()) {
        title += &format!(" · {own} of {all} labelled are of the class");
    }
    let others = trial.hits[0].iter().filter(|&&(at, _)| !trial.is_seed[at]);
    screen.draw_examples(
        canvas,
        below,
        &title,
        others.map(|(at, found)| (*at, &found.terms[..])),
    );
}
