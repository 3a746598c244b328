//! The article being explained: its explanation at once, then its fixes, then their previews.

use std::ops::Range;

use anyhow::Context as _;
use ratatui::layout::Position;

use crate::corpus::Document;
use crate::detect::explain::{Clue, Explanation, Fix};
use crate::evaluate::{self, Effect};
use crate::project::ArticleIx;
use crate::tui::editing::{Growing, Moment, Previews, moment};
use crate::tui::prelude::*;

pub struct Inquiry {
    pub ix: ArticleIx,
    pub document: Document,
    pub view: TextView,
    pub explanation: Explanation,
    pub marks: Vec<(Range<usize>, Clue)>,
    pub offers: Growing<Moment, Vec<Fix>>,
    pub previews: Previews,
    pub choice: Cursor,
    explained: Moment,
}

impl Inquiry {
    pub fn open(ix: ArticleIx, cx: &Context) -> Result<Self> {
        let document = cx.project.document(ix)?;
        let explanation = cx.disclose(ix).explain(&document);
        let view = TextView::new(document.text.as_str());
        let mistaken = explanation
            .findings
            .iter()
            .filter(|finding| finding.mistake.is_some());
        let marks = mistaken
            .flat_map(|finding| &finding.marks)
            .map(|(range, _)| range.start);
        view.reveal(marks.min().unwrap_or(0));
        Ok(Self {
            ix,
            marks: explanation.marks(),
            document,
            view,
            explanation,
            offers: Growing::default(),
            previews: Previews::default(),
            choice: Cursor::default(),
            explained: moment(cx),
        })
    }

    pub fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        let (ix, now) = (self.ix, moment(cx));
        if std::mem::replace(&mut self.explained, now) != now {
            self.document.language = cx.project.language(ix);
            self.explanation = cx.disclose(ix).explain(&self.document);
            self.marks = self.explanation.marks();
        }
        self.offers.update(Some(now), cx, |_, cx| {
            let (snapshot, document) = (cx.project.snapshot(), self.document.clone());
            cx.jobs.stream(move |progress, _| {
                let fixes = evaluate::fixes(&snapshot, ix, &document, progress)?;
                evaluate::harmless(&snapshot, fixes, progress)
            })
        })?;
        let fixes = self.offers.get().map_or(&[][..], Vec::as_slice);
        if !self.offers.is_growing() {
            self.choice.set_len(fixes.len());
        }
        self.previews.update(fixes, cx)
    }

    pub fn fixes(&self) -> &[Fix] {
        self.offers.get().map_or(&[], Vec::as_slice)
    }

    pub fn chosen(&self) -> Result<(&Fix, Option<&Effect>)> {
        let nth = self.choice.selected().unwrap_or(0);
        let fix = self.fixes().get(nth).context("no fix is on offer")?;
        Ok((fix, self.previews.get(nth)))
    }

    pub fn reveal_next(&mut self) {
        let (shown, mut starts) = (self.view.shown(), self.marks.iter().map(|(at, _)| at.start));
        let first = starts.clone().next();
        if let Some(start) = starts.find(|&start| start >= shown.end).or(first) {
            self.view.reveal(start);
        }
    }

    pub fn point(&mut self, pointer: Pointer, at: Position) {
        let movement = match pointer {
            _ if self.choice.point(pointer, at) => return,
            Pointer::WheelUp => Move::Up,
            Pointer::WheelDown => Move::Down,
            Pointer::Click => return,
        };
        (0..3).for_each(|_| self.view.go(movement));
    }
}
