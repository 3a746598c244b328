//! Step 4: how closely each pattern's terms must stand, and what each pattern matches.

use anyhow::Context as _;

use super::{Patterns, Scored};
use crate::measure::Counts;
use crate::patterns::{Decision, Match, NEAR, Pattern, Step, Structure, Wording, term_name};
use crate::text::{counted, words};
use crate::tui::prelude::*;

impl Scored {
    /// What a pattern matched, if it was there when the trial ran.
    fn of(&self, pattern: &Pattern) -> Option<(&[(usize, Match)], Counts)> {
        let at = self
            .own
            .patterns
            .iter()
            .position(|own| own.wording == pattern.wording)?;
        let trial = &self.trials[Step::Relaxed as usize];
        Some((&trial.hits[at], trial.counts[at]))
    }
}

fn selected(screen: &Patterns) -> Result<&Pattern> {
    let pattern = screen
        .patterns
        .selected()
        .and_then(|at| screen.own.patterns.get(at));
    pattern.context("there is no pattern yet: make one in step 1")
}

fn select(screen: &mut Patterns, wording: &Wording) {
    screen.patterns.select(
        screen
            .own
            .patterns
            .iter()
            .position(|own| own.wording == *wording)
            .unwrap_or(0),
    );
}

pub(super) fn add_pattern(screen: &mut Patterns, pattern: Pattern, cx: &mut Context) -> Result<()> {
    let wording = pattern.wording.clone();
    let is_new = screen.own.patterns.iter().all(|own| own.wording != wording);
    anyhow::ensure!(is_new, "the class has the pattern {wording} already");
    screen.decide(vec![Decision::Put(pattern)], cx)?;
    select(screen, &wording);
    // Steps 2 and 3 then open on the terms that were just made.
    let terms = screen.own.terms();
    screen.review.terms.set_len(terms.len());
    screen.review.terms.select(
        terms
            .iter()
            .position(|&term| Some(term) == wording.terms().next())
            .unwrap_or(0),
    );
    cx.say(format!("Added {wording}"));
    Ok(())
}

fn change(
    screen: &mut Patterns,
    cx: &mut Context,
    change: impl FnOnce(&mut Pattern),
) -> Result<()> {
    let mut pattern = selected(screen)?.clone();
    change(&mut pattern);
    screen.decide(vec![Decision::Put(pattern)], cx)
}

pub(super) fn restructure(screen: &mut Patterns, by: isize, cx: &mut Context) -> Result<()> {
    let next = (selected(screen)?.structure as usize).checked_add_signed(by);
    match next.and_then(|next| Structure::ALL.get(next)) {
        Some(&structure) => change(screen, cx, |pattern| pattern.structure = structure),
        None => Ok(()),
    }
}

pub(super) fn ask_distance(screen: &mut Patterns, cx: &mut Context) -> Result<()> {
    let pattern = selected(screen)?;
    let has_distance = matches!(pattern.structure, Structure::Gaps | Structure::Linked);
    anyhow::ensure!(
        has_distance,
        "only a pattern with gaps or a linked one has a distance"
    );
    let now = pattern
        .within
        .map(|words| words.to_string())
        .unwrap_or_default();
    cx.ask(
        "Most words between terms (empty for the default)",
        &now,
        |screen: &mut Patterns, typed, cx| {
            let within =
                (!typed.is_empty()).then(|| typed.parse().ok().context("type a number of words"));
            let within = within.transpose()?;
            change(screen, cx, |pattern| pattern.within = within)
        },
    );
    Ok(())
}

pub(super) fn ask_unless(screen: &mut Patterns, cx: &mut Context) -> Result<()> {
    let now = selected(screen)?.unless.join(", ");
    cx.ask(
        "Unless the sentence has one of these terms",
        &now,
        |screen: &mut Patterns, typed, cx| {
            let terms = typed.split(',').filter(|term| words(term).next().is_some());
            change(screen, cx, |pattern| {
                pattern.unless = terms.map(term_name).collect()
            })
        },
    );
    Ok(())
}

pub(super) fn ask_pattern(_: &mut Patterns, cx: &mut Context) -> Result<()> {
    cx.ask(
        "Pattern, such as (source) of the (disease)",
        "",
        |screen: &mut Patterns, typed, cx| {
            add_pattern(screen, typed.parse::<Wording>()?.into(), cx)
        },
    );
    Ok(())
}

pub(super) fn ask_wording(screen: &mut Patterns, cx: &mut Context) -> Result<()> {
    let old = selected(screen)?.clone();
    cx.ask(
        "Pattern",
        &old.wording.to_string(),
        move |screen: &mut Patterns, typed, cx| {
            let wording: Wording = typed.parse()?;
            if wording != old.wording {
                let new = Pattern {
                    wording: wording.clone(),
                    ..old.clone()
                };
                screen.decide(
                    vec![Decision::Remove(old.wording.clone()), Decision::Put(new)],
                    cx,
                )?;
                select(screen, &wording);
            }
            Ok(())
        },
    );
    Ok(())
}

pub(super) fn remove_pattern(screen: &mut Patterns, cx: &mut Context) -> Result<()> {
    let wording = selected(screen)?.wording.clone();
    cx.say(format!(
        "Removed {wording}; {} brings it back.",
        cx.key("undo")
    ));
    screen.decide(vec![Decision::Remove(wording)], cx)
}

pub(super) fn read_matches(screen: &mut Patterns, cx: &mut Context) -> Result<()> {
    let pattern = selected(screen)?;
    let scored = screen
        .scored
        .get()
        .context("the matches are on their way")?;
    let hits = scored.of(pattern).map_or(&[][..], |(hits, _)| hits);
    let mut articles: Vec<_> = hits
        .iter()
        .map(|&(at, _)| scored.gathered.articles[at])
        .collect();
    articles.sort();
    articles.dedup();
    anyhow::ensure!(
        !articles.is_empty(),
        "this pattern matches no sentence here"
    );
    cx.read(&pattern.to_string(), articles);
    Ok(())
}

pub(super) fn draw_structure(
    screen: &Patterns,
    canvas: &mut Canvas,
    list: Rect,
    below: Rect,
    _: &Context,
) {
    let (theme, scored) = (canvas.theme, screen.scored.get());
    let Ok(selected) = selected(screen) else {
        let inside = canvas.panel(list.union(below), "Patterns");
        return canvas.advice(inside, "There is no pattern yet.\nMake one in step 1.");
    };
    let inside = canvas.panel(list, "Patterns");
    let columns = [
        Column::fill("pattern"),
        Column::left("structure", 10),
        Column::right("matches", 7),
        Column::right("right", 7),
    ];
    canvas.table(inside, &columns, &screen.patterns, |row| {
        let pattern = &screen.own.patterns[row];
        let mut wording = Line::from(pattern.wording.to_string());
        if !pattern.unless.is_empty() {
            wording.push_span(Span::styled(
                format!(" unless {}", pattern.unless.join(", ")),
                theme.faint,
            ));
        }
        let within = pattern
            .within
            .filter(|_| matches!(pattern.structure, Structure::Gaps | Structure::Linked));
        let structure = pattern.structure.as_str().to_owned()
            + &within.map_or(String::new(), |n| format!(" ≤{n}"));
        let mut cells = vec![wording, structure.into()];
        if let Some((hits, counts)) = scored.and_then(|scored| scored.of(pattern)) {
            cells.push(hits.len().to_string().into());
            cells.extend(
                (counts.flagged() > 0)
                    .then(|| format!("{}/{}", counts.found, counts.flagged()).into()),
            );
        }
        cells
    });
    let is_parsed = scored.is_some_and(|scored| {
        scored
            .gathered
            .pool
            .sentences
            .iter()
            .any(|sentence| sentence.is_parsed())
    });
    let mut meaning = format!(
        "{}: {}",
        selected.structure.as_str(),
        selected.structure.meaning(is_parsed)
    );
    if selected.structure == Structure::Linked && !is_parsed {
        meaning += &format!(
            ", within {}",
            counted(selected.within.map_or(NEAR, usize::from), "word")
        );
    }
    canvas.footnote(list, Line::styled(meaning, theme.notice));
    let hits = scored
        .and_then(|scored| scored.of(selected))
        .map_or(&[][..], |(hits, _)| hits);
    let examples = hits.iter().map(|(at, found)| (*at, &found.terms[..]));
    screen.draw_examples(canvas, below, &format!("Matches of {selected}"), examples);
}
