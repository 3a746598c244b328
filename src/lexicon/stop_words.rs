//! The words of each language that say nothing of a text's subject.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::corpus::Language;
use crate::text::{fold, words};

static LISTS: LazyLock<FxHashMap<Language, FxHashSet<String>>> = LazyLock::new(|| {
    let lists: FxHashMap<Language, String> =
        toml::from_str(include_str!("../../assets/stop-words.toml")).expect("the asset is valid");
    let folded = |list: String| list.split_whitespace().map(fold).collect();
    lists
        .into_iter()
        .map(|(language, list)| (language, folded(list)))
        .collect()
});

pub fn is_stop_word(word: &str, language: Language) -> bool {
    LISTS
        .get(&language)
        .is_some_and(|list| list.contains(&fold(word)))
}

pub fn content_words(text: &str, language: Language) -> impl Iterator<Item = &str> {
    words(text)
        .map(|word| &text[word])
        .filter(move |word| !is_stop_word(word, language))
}
