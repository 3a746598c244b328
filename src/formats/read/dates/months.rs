//! What the name of a month means, in whichever language and calendar it is.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::calendar::Calendar;
use crate::corpus::Language;
use crate::lexicon::{Lexicons, Month, month_rows};
use crate::text::{fold, is_word_char};

/// Spreadsheets in German shorten March so.
const UNLISTED_MONTHS: &str = "de\t\t\tmrz";
/// No name has more words.
const LONGEST_NAME: usize = 3;

static NAMES: LazyLock<FxHashMap<String, Vec<(Language, Month)>>> = LazyLock::new(|| {
    let mut names: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (calendar, row) in month_rows().chain([(Calendar::Gregorian, UNLISTED_MONTHS)]) {
        let mut cells = row.split('\t');
        let language = cells
            .next()
            .and_then(|code| Language::from_stored(code).ok());
        for (number, cell) in (1..).zip(cells) {
            for name in cell.split('|').filter(|name| !name.is_empty()) {
                let month = (language.unwrap_or_default(), Month { calendar, number });
                let name = words_of(&fold(name)).join(" ");
                names.entry(name).or_default().push(month);
            }
        }
    }
    names
});

fn words_of(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| !is_word_char(c) || c.is_ascii_digit());
    words.filter(|word| !word.is_empty()).collect()
}

/// What the last month's name in a stretch of folded text means: `None` if it holds no name, and
/// `Some(None)` if languages disagree about it, as Polish and Croatian do about "listopada".
pub fn last_in(text: &str, language: Language) -> Option<Option<Month>> {
    let words = words_of(text);
    let ends = (1..=words.len()).rev();
    let runs = ends.flat_map(|end| (end.saturating_sub(LONGEST_NAME)..end).map(move |at| at..end));
    // Hebrew joins "in" to the name.
    let meanings = |name: &str| {
        NAMES
            .get(name)
            .or_else(|| NAMES.get(name.strip_prefix('ב')?))
    };
    let found: Vec<_> = runs
        .filter_map(|run| meanings(&words[run].join(" ")))
        .collect();
    // A small word such as "de" may be a month somewhere, so the likelier languages are heard first.
    let circles: [&dyn Fn(Language) -> bool; 3] = [
        &|it| it == language,
        &|it| it == Language::ENGLISH || Lexicons::is_shipped(it),
        &|_| true,
    ];
    circles.into_iter().find_map(|is_within| {
        found.iter().find_map(|meanings| {
            let within = meanings.iter().filter(|(it, _)| is_within(*it));
            let english = within.clone().find(|(it, _)| *it == Language::ENGLISH);
            let (_, first) = english.or(within.clone().next())?;
            let is_agreed = english.is_some() || within.clone().all(|(_, month)| month == first);
            Some(is_agreed.then_some(*first))
        })
    })
}
