//! Counts in English sentences.

/// The count with its noun, as in `1 article` and `2 articles`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
