//! The article being read, and what is highlighted in it.

use std::ops::Range;

use crate::annotate::Sealed;
use crate::corpus::Document;
use crate::detect::{PlaceRule, Repeat, Zone, key_repeats};
use crate::project::ArticleIx;
use crate::store::Particulars;
use crate::text::{Folded, fold, is_unspaced};
use crate::tui::prelude::*;

pub struct Article {
    pub ix: ArticleIx,
    pub document: Document,
    pub view: TextView,
    pub detection: Sealed,
    /// The detector's revision and the particulars that the detection is for.
    examined: Option<(u64, Particulars)>,
    searched: (String, Vec<Range<usize>>),
    repeats: Option<Latest<(), Vec<Repeat>>>,
    /// The start of the highlight that was last scrolled to.
    revealed: Option<usize>,
}

/// What a piece of the text is; later kinds are drawn over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Highlight {
    Repeat,
    IdlePlace,
    IdleDisease,
    Place,
    Disease,
    Searched,
}

impl Highlight {
    pub fn style(self, theme: &Theme) -> Style {
        match self {
            Self::Repeat => theme.notice.underlined(),
            Self::IdlePlace => Theme::dimmed(theme.place),
            Self::IdleDisease => Theme::dimmed(theme.disease),
            Self::Place => theme.place.not_dim(),
            Self::Disease => theme.disease.not_dim().not_underlined(),
            Self::Searched => theme.mark.not_dim(),
        }
    }
}

impl Article {
    pub fn open(ix: ArticleIx, cx: &Context) -> Result<Self> {
        let document = cx.project.document(ix)?;
        Ok(Self {
            ix,
            view: TextView::new(document.text.as_str()),
            document,
            detection: Sealed::default(),
            examined: None,
            searched: Default::default(),
            repeats: None,
            revealed: None,
        })
    }

    pub fn refresh(&mut self, searched: &str, shows_repeats: bool, cx: &mut Context) -> Result<()> {
        let article = cx.project.article(self.ix);
        let key = (cx.project.revision().detector, article.particulars());
        if self.examined.as_ref() != Some(&key) {
            self.document = article.with_text(std::mem::take(&mut self.document.text));
            self.detection = Sealed::detect(&cx.project, &self.document);
            self.examined = Some(key);
        }
        if self.searched.0 != searched {
            self.searched = (searched.to_owned(), find(&self.document.text, searched));
            if let Some(first) = self.searched.1.first() {
                self.view.reveal(first.start);
            }
        }
        if !shows_repeats {
            self.repeats = None;
            return Ok(());
        }
        let repeats = self.repeats.get_or_insert_default();
        let document = &self.document;
        repeats.update((), &mut cx.jobs, || {
            let document = document.clone();
            move |_: &_| Ok(key_repeats(&document))
        })?;
        Ok(())
    }

    /// Marks a part of the text as a search would, and scrolls to it.
    pub fn point_at(&mut self, passage: Range<usize>) {
        self.view.reveal(passage.start);
        self.searched.1 = vec![passage];
    }

    /// All of them, longest first, once they have been asked for and found.
    pub fn repeats(&self) -> Option<&[Repeat]> {
        Some(self.repeats.as_ref()?.get()?)
    }

    /// In the order of drawing. They follow θ, so they are made for each frame.
    pub fn highlights(&self, cx: &Context) -> Vec<(Range<usize>, Highlight)> {
        let found = self.searched.1.iter();
        let mut all: Vec<_> = found
            .map(|hit| (hit.clone(), Highlight::Searched))
            .collect();
        let repeats = self
            .repeats()
            .unwrap_or_default()
            .iter()
            .filter(|repeat| is_telling(&repeat.text));
        all.extend(
            repeats
                .flat_map(|repeat| &repeat.ranges)
                .map(|at| (at.clone(), Highlight::Repeat)),
        );
        if let Some(detection) = cx
            .reveal(self.ix)
            .map(|answer| answer.open(&self.detection))
        {
            let method = cx.project.method();
            let theta = method.naming(cx.project.theta(self.document.language));
            for (rank, candidate) in detection.candidates.iter().enumerate() {
                let flags = candidate.ratio.reaches(theta) || method.learns() && rank == 0;
                for mention in &candidate.mentions {
                    if flags && mention.counts {
                        all.push((mention.range.clone(), Highlight::Disease));
                    } else if rank == 0 || mention.ratio.reaches(theta) {
                        all.push((mention.range.clone(), Highlight::IdleDisease));
                    }
                }
            }
            let location = detection.score.location;
            let named = location
                .filter(|at| at.rule == PlaceRule::Explicit)
                .map(|at| at.place);
            all.extend(detection.place_mentions.iter().map(|mention| {
                let counts = Some(mention.place) == named;
                (
                    mention.range.clone(),
                    if counts {
                        Highlight::Place
                    } else {
                        Highlight::IdlePlace
                    },
                )
            }));
        }
        all.sort_by_key(|(_, kind)| *kind);
        all
    }

    /// Returns whether there is any.
    pub fn reveal_next_highlight(&mut self, cx: &Context) -> bool {
        let all = self.highlights(cx);
        let starts = || all.iter().map(|(range, _)| range.start);
        let shown = self
            .view
            .shown()
            .end
            .max(self.revealed.map_or(0, |last| last + 1));
        self.revealed = starts()
            .filter(|&start| start >= shown)
            .min()
            .or(starts().min());
        self.revealed
            .inspect(|&start| self.view.reveal(start))
            .is_some()
    }

    /// The zone that a row starts in, and whether the row is the zone's first.
    pub fn zone_of(&self, row: &Range<usize>) -> Option<(Zone, bool)> {
        let zones = self.detection.zones();
        let part = zones.partition_point(|(part, _)| part.start < row.end.max(row.start + 1));
        let zone = zones.get(part.checked_sub(1)?)?.1;
        let first = zones.partition_point(|(_, earlier)| *earlier < zone);
        Some((zone, zones[first].0.start >= row.start))
    }
}

/// Nearly every short string repeats, and marking them all would mark the whole text.
fn is_telling(repeat: &str) -> bool {
    let weight = |c| if is_unspaced(c) { 2 } else { 1 };
    repeat.trim().chars().map(weight).sum::<usize>() >= 4
}

fn find(text: &str, searched: &str) -> Vec<Range<usize>> {
    let wanted = fold(searched);
    if wanted.is_empty() {
        return Vec::new();
    }
    let folded = Folded::new(text);
    let hits = folded.as_str().match_indices(&wanted);
    hits.map(|(at, hit)| folded.original(at..at + hit.len()))
        .collect()
}
