//! Whether two texts are in two languages.
//!
//! A guess at the language of one sentence is often wrong: an English question passes for Catalan.
//! Choosing between two given languages is far surer, so a guess counts only where it wins that
//! contest: by its stop words, or failing those clearly by its letters.

use whatlang::{Detector, Lang};

use crate::corpus::{Document, Language};
use crate::lexicon::stop_words::is_stop_word;
use crate::text::words;

/// Past this length a guess is as good as the file's word.
const SURE_BYTES: usize = 1000;

pub fn differ(a: &Document, b: &Document) -> bool {
    a.language != b.language && is_not_in(a, b.language) && is_not_in(b, a.language)
}

/// It asks the library that also judges the contest, so that the winner is always one that it knows.
pub fn guess(text: &str) -> Language {
    let words = telling_words(text).join(" ");
    let guess = whatlang::detect_lang(&words[..words.floor_char_boundary(2000)]);
    let language = guess.and_then(|guess| Language::parse(guess.code()).ok());
    language.unwrap_or(Language::UNKNOWN)
}

/// The opening words, less those like "COVID" and "H5N1" that are Latin in every script.
fn telling_words(text: &str) -> Vec<&str> {
    let is_code = |word: &str| word.bytes().filter(u8::is_ascii_uppercase).count() > 1;
    let all = words(text).map(|word| &text[word]);
    all.filter(|word| !is_code(word)).take(400).collect()
}

/// Gives `usual` to a text whose language was guessed, unless it is clearly in another.
pub fn lean_to(document: &mut Document, usual: Language) {
    if usual != Language::UNKNOWN && !is_not_in(document, usual) {
        document.language = usual;
    }
}

fn is_not_in(document: &Document, language: Language) -> bool {
    if document.language == language || [document.language, language].contains(&Language::UNKNOWN) {
        return false;
    }
    if !document.language_guessed || document.text.len() > SURE_BYTES {
        return true;
    }
    let words = telling_words(&document.text);
    let stop_words = |of| words.iter().filter(|word| is_stop_word(word, of)).count();
    let (own, others) = (stop_words(document.language), stop_words(language));
    // A stray "a" or "to" is a word of many languages; one word in five is no accident.
    if own != others && 5 * own.max(others) >= words.len() {
        return own > others;
    }
    let guess = known(document.language);
    let guesser = match guess.zip(known(language)) {
        Some(rivals) => Detector::with_allowlist(vec![rivals.0, rivals.1]),
        None => Detector::new(),
    };
    let winner = guesser.detect(&words.join(" "));
    winner.is_some_and(|winner| Some(winner.lang()) == guess && winner.is_reliable())
}

fn known(language: Language) -> Option<Lang> {
    static KNOWN: std::sync::LazyLock<Vec<(Language, Lang)>> = std::sync::LazyLock::new(|| {
        let paired = |&lang: &Lang| Some((Language::parse(lang.code()).ok()?, lang));
        Lang::all().iter().filter_map(paired).collect()
    });
    KNOWN
        .iter()
        .find(|known| known.0 == language)
        .map(|known| known.1)
}
