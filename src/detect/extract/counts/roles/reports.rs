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
    /// It is `None` for digits with separators or of another script.
    value: Option<u32>,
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
            .find(|it| letter.starts_with(it.letter()));
        marks.push(Mark {
            range: text.len()..text.len() + words.len(),
            role: role.expect("a mark has the letter of a role"),
            value: value.parse().ok(),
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
                role: role_in(sentence, |it| it.value == Some(1)),
            }));
        }
    }
    cases
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Folded;

    #[test]
    fn every_lexicon_has_reports_and_seldom_misreads_their_numbers() {
        for language in Lexicons::shipped().languages() {
            let (text, marks) = unmarked(&clean(Lexicons::reports(language)));
            let numbers = Lexicons::shipped()
                .get(language)
                .find_numbers(&Folded::new(&text));
            let is_misread = |mark: &&Mark| {
                let next = numbers.partition_point(|it| it.range.end <= mark.range.start);
                let number = numbers
                    .get(next)
                    .filter(|it| it.range.start < mark.range.end);
                let values = number.and_then(|it| it.value).zip(mark.value);
                values.is_some_and(|(read, marked)| read != marked)
            };
            let misread = marks.iter().filter(is_misread).count();
            assert!(
                marks.len() >= 100 && misread * 40 <= marks.len(),
                "{language}: {misread}"
            );
        }
    }
}
