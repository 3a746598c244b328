//! Drawing the Errors screen: the list and the article above, the cause and its fixes below.

use std::ops::Range;

use Constraint::{Fill, Length};

use super::Errors;
use super::inquiry::Inquiry;
use crate::detect::explain::{Clue, Mistake};
use crate::text::counted;
use crate::tui::layout::line_width;
use crate::tui::prelude::*;
use crate::tui::widgets::Gutter;

const WIDE: u16 = 120;

impl Errors {
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let has_labels = self
            .faults
            .get()
            .filter(|faults| !faults.relevant.is_empty());
        if let (Some(totals), Some(faults)) = (&self.totals, has_labels) {
            return totals.draw(canvas, area, faults);
        }
        let Some(inquiry) = &self.inquiry else {
            let inside = canvas.panel(area, self.title(cx));
            return canvas.advice(inside, &self.advice(cx));
        };
        let why = why(inquiry, canvas.theme);
        let fixes = inquiry.fixes().len().clamp(2, 4) as u16 + 2;
        let (above, reasons, offers);
        if area.width >= WIDE {
            let height = canvas.height(area.width / 2 - 2, &why).max(8) + 2;
            let [top, bottom] = area.layout(&Layout::vertical([Fill(1), Length(height)]));
            [reasons, offers] = bottom.layout(&Layout::horizontal([Fill(1), Fill(1)]));
            above = top;
        } else {
            let room = area.height.saturating_sub(fixes + 5);
            let height = (canvas.height(area.width - 2, &why).max(4) + 2).min(room);
            [above, reasons, offers] =
                area.layout(&Layout::vertical([Fill(1), Length(height), Length(fixes)]));
        }
        let width = match self.visitor {
            Some(_) => 0,
            None if area.width >= WIDE => area.width / 2,
            None => area.width * 2 / 5,
        };
        let [list, article] = above.layout(&Layout::horizontal([Length(width), Fill(1)]));
        if self.visitor.is_none() {
            self.draw_list(canvas, list, cx);
        }
        draw_article(inquiry, canvas, article, cx);
        let verdict = inquiry.explanation.verdict();
        let inside = canvas.panel(reasons, verdict);
        canvas.lines(inside, &why);
        draw_fixes(inquiry, canvas, offers, area.width >= WIDE, cx);
    }

    fn title(&self, cx: &Context) -> String {
        let language = cx
            .language
            .map_or("All languages", |language| language.name());
        match self.only {
            Some((_, cause)) => format!("{language}: {cause}"),
            None => language.to_owned(),
        }
    }

    fn advice(&self, cx: &Context) -> String {
        let Some(faults) = self.faults.get() else {
            return "Looking for errors…".into();
        };
        let (language, totals) = (cx.key("language"), cx.key("error-totals"));
        if faults.relevant.is_empty() {
            let explain = cx.key("explain");
            format!(
                "Errors need labels, and there are no labels yet.\n\
                 On the Read screen, label some articles or explain one with {explain}."
            )
        } else if faults.all.is_empty() {
            "The detector agrees with every label.".into()
        } else {
            let blind = if cx.session.is_blind() {
                "\nBlind mode hides the articles that you have not labelled."
            } else {
                ""
            };
            format!(
                "No errors here, of {} in all.\n{language} chooses another language, and {totals} \
                 shows where they are.{blind}",
                faults.all.len()
            )
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let (theme, inside) = (canvas.theme, canvas.panel(area, self.title(cx)));
        let is_wide = area.width >= WIDE / 2;
        let mut columns = vec![Column::left("", if is_wide { 13 } else { 7 })];
        columns.extend(is_wide.then_some(Column::left("", 21)));
        columns.push(Column::fill(""));
        canvas.table(inside, &columns, &self.cursor, |row| {
            let fault = &self.rows[row];
            let (brief, style) = match fault.mistake {
                Mistake::Missed => ("missed", theme.bad),
                Mistake::FalseAlarm => ("alarm", theme.notice),
                Mistake::WrongDisease => ("disease", Style::new()),
                Mistake::WrongPlace => ("place", Style::new()),
            };
            let mut cells = match is_wide {
                true => vec![
                    Line::styled(fault.mistake.to_string(), style),
                    Line::styled(fault.cause.to_string(), theme.faint),
                ],
                false => vec![Line::styled(brief, style)],
            };
            cells.push(cx.project.article(fault.article).title().into());
            cells
        });
        let all = self.faults.get().map_or(0, |faults| faults.all.len());
        let note = match self.rows.len() {
            listed if listed == all => counted(all, "error"),
            listed => format!("{listed} of {}", counted(all, "error")),
        };
        canvas.footnote(area, note);
    }
}

/// What went wrong comes first, as a small terminal may cut the rest.
fn why(inquiry: &Inquiry, theme: &Theme) -> Vec<Line<'static>> {
    let explanation = &inquiry.explanation;
    let has_mistake = explanation.mistakes().next().is_some();
    let (wrong, right): (Vec<_>, Vec<_>) = explanation
        .findings
        .iter()
        .partition(|finding| finding.mistake.is_some());
    let mut lines: Vec<Line> = wrong
        .iter()
        .map(|finding| Line::raw(finding.text.clone()))
        .collect();
    let style = if has_mistake {
        theme.faint
    } else {
        Style::new()
    };
    lines.extend(
        right
            .iter()
            .map(|finding| Line::styled(finding.text.clone(), style)),
    );
    if !has_mistake || explanation.findings[0].mistake.is_some() {
        let weights = explanation
            .weights()
            .into_iter()
            .filter(|(_, all)| !all.is_empty());
        lines.extend(weights.map(|(side, all)| {
            Line::from(vec![
                Span::styled(format!("{side}: "), theme.heading),
                all.into(),
            ])
        }));
    }
    lines
}

fn draw_article(inquiry: &Inquiry, canvas: &mut Canvas, area: Rect, cx: &Context) {
    let (about, theme) = (cx.project.article(inquiry.ix), canvas.theme);
    let facts: Vec<&str> = [Some(about.language().name()), about.publisher()]
        .into_iter()
        .flatten()
        .collect();
    let inside = canvas.panel(area, facts.join(" · "));
    let style = |clue| match clue {
        Clue::WeakMention => Theme::dimmed(theme.disease),
        Clue::Disease => theme.disease,
        Clue::Place => theme.place,
        Clue::Cue | Clue::Detail => theme.notice.underlined(),
        Clue::Labelled => theme.mark,
    };
    let zones = &inquiry.explanation.evidence.zones;
    let title = zones
        .first()
        .map(|(title, _)| (title.clone(), theme.heading));
    let marks = inquiry
        .marks
        .iter()
        .map(|(range, clue)| (range.clone(), style(*clue)));
    let marks: Vec<Mark> = title.into_iter().chain(marks).collect();
    let margin = |row: Range<usize>, is_top: bool| {
        let part = zones.partition_point(|(part, _)| part.start < row.end.max(row.start + 1));
        let named = zones.get(part.saturating_sub(1)).filter(|(_, zone)| {
            let first = zones.partition_point(|(_, earlier)| earlier < zone);
            is_top || zones[first].0.start >= row.start
        });
        let name = named.map_or(String::new(), |(_, zone)| zone.to_string().to_uppercase());
        Line::styled(format!("{name:4}│"), theme.faint)
    };
    let gutter = Gutter {
        width: 6,
        text: &margin,
    };
    inquiry.view.draw(canvas, inside, &marks, Some(gutter));
    let id: String = about.id().chars().take(24).collect();
    let note = format!("{id}  {}", inquiry.view.scroll.note());
    canvas.footnote(area, Line::styled(note.trim_end(), theme.faint));
}

fn draw_fixes(inquiry: &Inquiry, canvas: &mut Canvas, area: Rect, is_tall: bool, cx: &Context) {
    let (theme, fixes) = (canvas.theme, inquiry.fixes());
    let inside = canvas.panel(area, "Fixes");
    if fixes.is_empty() {
        let [name, form, cue] = ["name-in-article", "exclude-in-article", "cue-in-article"]
            .map(|command| cx.key(command));
        let advice = match inquiry.explanation.mistakes().next() {
            _ if inquiry.offers.is_growing() => "Looking…".into(),
            None => "Nothing to fix.".into(),
            Some(_) => format!(
                "No fix suggests itself. If you see one: {name} adds a name, {form} excludes a \
                 phrase, {cue} adds a cue. If the label is wrong, {} opens it.",
                cx.key("read-error")
            ),
        };
        canvas.lines(inside, &[Line::styled(advice, theme.faint)]);
        return;
    }
    let effects: Vec<Line> = (0..fixes.len())
        .map(|nth| inquiry.previews.line(nth, theme))
        .collect();
    let widest = effects.iter().map(line_width).max().unwrap_or(0) as u16;
    let columns = [
        Column::fill(""),
        Column::right("", widest.min(inside.width / 2)),
    ];
    let [table, whole] = inside.layout(&Layout::vertical([
        Fill(1),
        Length(if is_tall { 3 } else { 0 }),
    ]));
    canvas.table(table, &columns, &inquiry.choice, |row| {
        vec![fixes[row].to_string().into(), effects[row].clone()]
    });
    let Some(nth) = inquiry.choice.selected() else {
        return;
    };
    let is_cut = line_width(&fixes[nth].to_string().into()) as u16 + widest >= inside.width
        || widest > inside.width / 2;
    if is_cut {
        canvas.lines(
            whole,
            &[fixes[nth].to_string().into(), effects[nth].clone()],
        );
    }
    let stays = |effect: &crate::evaluate::Effect| {
        !effect.is_partial && !effect.changed.contains(&inquiry.ix)
    };
    let notes = [
        inquiry
            .previews
            .get(nth)
            .is_some_and(stays)
            .then_some("not enough for this article".to_owned()),
        (fixes.len() > 1).then(|| format!("← {} of {} →", nth + 1, fixes.len())),
    ];
    canvas.footnote(
        area,
        notes.into_iter().flatten().collect::<Vec<_>>().join(" · "),
    );
}
