//! What an import added, and where the file contradicts the workspace.

use std::fmt;

use crate::text::counted;

/// So many conflicts are kept to be named.
const EXAMPLES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportReport {
    pub articles: usize,
    pub known_articles: usize,
    /// Known articles that gained a language, a date or a source that they lacked.
    pub completed_articles: usize,
    /// Known articles whose text had been damaged.
    pub restored_texts: usize,
    /// Labels, and in a merge every other kind of entry.
    pub labels: usize,
    /// Labels that say nothing that their annotator's standing label does not.
    pub known_labels: usize,
    /// Values that the workspace once held, and that someone has since changed or removed.
    pub outdated: usize,
    /// Labels that contradict one that the same import brought under the same name.
    pub contrary_labels: usize,
    /// How many labels and particulars the file gives otherwise than the workspace.
    pub conflicts: usize,
    /// The first few of them, in words.
    pub examples: Vec<String>,
    /// Whether the file's values were taken in those conflicts.
    pub took_corrections: bool,
}

impl ImportReport {
    pub(in crate::store) fn add_conflict(&mut self, what: impl FnOnce() -> String) {
        self.conflicts += 1;
        (self.examples).extend((self.examples.len() < EXAMPLES).then(what));
    }

    pub fn changed_anything(&self) -> bool {
        let added = self.articles + self.labels + self.completed_articles + self.restored_texts;
        added > 0 || (self.took_corrections && self.conflicts > 0)
    }

    /// Whether there are conflicts that the user has still to decide.
    pub fn has_open_conflicts(&self) -> bool {
        self.conflicts > 0 && !self.took_corrections
    }
}

impl fmt::Display for ImportReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let both = |articles, labels| {
            let (articles, labels) = (counted(articles, "article"), counted(labels, "label"));
            format!("{articles} and {labels}")
        };
        write!(f, "added {}", both(self.articles, self.labels))?;
        if self.known_articles + self.known_labels > 0 {
            let known = both(self.known_articles, self.known_labels);
            write!(f, "; {known} were already there")?;
        }
        let conflicts = match self.took_corrections {
            true => ("took ", "correction", ""),
            false => ("left out ", "conflict", " with what the workspace holds"),
        };
        let parts = [
            (
                self.completed_articles,
                (
                    "filled in a missing language, date or source of ",
                    "article",
                    "",
                ),
            ),
            (self.restored_texts, ("restored ", "damaged text", "")),
            (
                self.outdated,
                ("left out ", "value", " that someone has since changed here"),
            ),
            (
                self.contrary_labels,
                (
                    "left out ",
                    "label",
                    " whose annotator has given another verdict in the same import (if that is \
                     another person, name them in an annotator column)",
                ),
            ),
            (self.conflicts, conflicts),
        ];
        for (count, (before, noun, after)) in parts.into_iter().filter(|part| part.0 > 0) {
            write!(f, "; {before}{}{after}", counted(count, noun))?;
        }
        Ok(())
    }
}
