//! The marked reports that the tagger learns from. `docs/lexicons.md` has their format.

use std::ops::Range;

use super::super::figures;
use super::Role;
use super::context::Context;
use super::softmax::Case;
use super::spelling::Gram;
use crate::corpus::{Document, Language};
use crate::detect::extract::page::Page;
use crate::detect::{Clues, Reading};
use crate::lexicon::Lexicons;
use crate::text::clean;

/// A count in a report.
struct Mark {
    range: Range<usize>,
    role: Role,
    is_one: bool,
}

/// The text of a report without its marks, and the marks.
fn unmarked(report: &str) -> (String, Vec<Mark>) {
    let mut pieces = report.split('{');
    let (mut text, mut marks) = (pieces.next().unwrap_or_default().to_owned(), Vec::new());
    for piece in pieces {
        let parts = piece
            .split_once('|')
            .and_then(|(head, rest)| Some((head, rest.split_once('}')?)));
        let (head, (words, rest)) = parts.expect("a mark is written {ROLE|words}");
        let (letter, value) = head.split_once('=').unwrap_or((head, words));
        let role = Role::ALL
            .into_iter()
            .find(|it| letter.ends_with(it.letter()));
        marks.push(Mark {
            range: text.len()..text.len() + words.len(),
            role: role.expect("a mark has the letter of a role"),
            is_one: value == "1",
        });
        text.extend([words, rest]);
    }
    (text, marks)
}

/// A case for each number of a language's reports, and for each sentence that may imply one.
pub fn cases(language: Language, mut number: impl FnMut(Gram) -> Option<u32>) -> Vec<Case> {
    let lexicon = Lexicons::shipped().get(language);
    let mut cases = Vec::new();
    for report in Lexicons::reports(language).split("\n\n") {
        let (text, marks) = unmarked(&clean(report));
        let document = Document {
            text,
            language,
            ..Document::default()
        };
        let reading = Reading::close(&document, &lexicon);
        let places = Clues::of(&reading, &[]).place_mentions(None);
        let page = Page::new(&reading, &places, (None, None));
        for (nth, sentence) in page.sentences.iter().enumerate() {
            let figures = figures::of(&page, sentence);
            let context = Context::new(&page, sentence, &figures, &mut number);
            let role_in = |at: &Range<usize>, is_wanted: fn(&Mark) -> bool| {
                let mut own = marks
                    .iter()
                    .filter(|it| it.range.start < at.end && at.start < it.range.end);
                own.rfind(|it| is_wanted(it))
                    .map_or(Role::None, |it| it.role)
            };
            cases.extend(figures.iter().enumerate().map(|(nth, figure)| Case {
                features: context.of_number(nth),
                role: role_in(&figure.spelt, |_| true),
            }));
            cases.extend((nth < super::OPENING).then(|| Case {
                features: context.of_sentence(),
                role: role_in(sentence, |it| it.is_one),
            }));
        }
    }
    cases
}
