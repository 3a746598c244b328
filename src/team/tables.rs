//! The team's files and figures as tables of text, the same for the command and for the screen.

use super::{Assigned, Pair, Person, TeamReport};
use crate::measure::{Agreement, printed};

/// Titles and rows. A title that starts with `>` is that of a column of numbers.
pub type Table = (&'static [&'static str], Vec<Vec<String>>);

impl TeamReport {
    /// Returns the tables that have rows.
    pub fn tables(&self) -> Vec<Table> {
        let all = [
            self.progress_table(),
            self.agreement_table(),
            self.language_table(),
            self.pair_table(),
        ];
        all.into_iter()
            .filter(|(_, rows)| !rows.is_empty())
            .collect()
    }

    fn progress_table(&self) -> Table {
        let row = |person: &Person| {
            let counts = [
                person.done,
                person.assigned,
                person.labels,
                person.relevant,
                person.unsure,
            ];
            let last = person
                .last_label
                .map_or("–".into(), |at| at.date_naive().to_string());
            [
                vec![person.name.clone()],
                counts.map(|n| n.to_string()).into(),
                vec![
                    format!("{}/{}", person.with_gold.agreed, person.with_gold.of),
                    last,
                ],
            ]
            .concat()
        };
        let titles = &[
            "annotator",
            ">done",
            ">of",
            ">labels",
            ">relevant",
            ">unsure",
            ">as gold",
            "last label",
        ];
        (titles, self.annotators.iter().map(row).collect())
    }

    pub fn agreement_table(&self) -> Table {
        let questions = [
            ("verdict", &self.verdict, self.cohen_kappa),
            ("disease", &self.disease, None),
            ("place", &self.place, None),
            ("with unsure", &self.with_unsure, None),
        ];
        let details = self
            .details
            .iter()
            .map(|(field, it)| (field.as_str(), it, None));
        let own = self
            .fields
            .iter()
            .map(|(name, it)| (name.as_str(), it, None));
        let asked = (questions.into_iter().chain(details).chain(own))
            .filter(|(_, agreement, _)| agreement.items > 0);
        let rows = asked
            .map(|(name, agreement, cohen)| [row(name, agreement), vec![printed(cohen)]].concat());
        (
            &["on", ">articles", ">raw", ">Fleiss", ">alpha", ">Cohen"],
            rows.collect(),
        )
    }

    fn language_table(&self) -> Table {
        let several = self.languages.iter().filter(|_| self.languages.len() > 1);
        let rows = several.map(|(language, agreement)| row(language.name(), agreement));
        (
            &["verdict in", ">articles", ">raw", ">Fleiss", ">alpha"],
            rows.collect(),
        )
    }

    fn pair_table(&self) -> Table {
        let row = |Pair {
                       annotators,
                       agreement,
                   }: &Pair| {
            let figures = [agreement.raw_agreement, agreement.cohen_kappa].map(printed);
            [
                vec![annotators.join(" and "), agreement.items.to_string()],
                figures.into(),
            ]
            .concat()
        };
        (
            &["verdict of", ">articles", ">raw", ">Cohen"],
            self.pairs.iter().map(row).collect(),
        )
    }
}

impl Assigned {
    pub fn table(all: &[Self]) -> Table {
        let row = |assigned: &Self| {
            let each = assigned
                .languages
                .iter()
                .map(|(code, n)| format!("{code} {n}"));
            vec![
                assigned.annotator.clone(),
                assigned.articles.to_string(),
                assigned.shared.to_string(),
                assigned.rulings.to_string(),
                assigned.file.display().to_string(),
                each.collect::<Vec<_>>().join(", "),
            ]
        };
        let titles = &[
            "annotator",
            ">articles",
            ">shared",
            ">rulings",
            "file",
            "languages",
        ];
        (titles, all.iter().map(row).collect())
    }
}

fn row(name: &str, one: &Agreement) -> Vec<String> {
    let figures = [one.raw_agreement, one.fleiss_kappa, one.krippendorff_alpha].map(printed);
    [vec![name.to_owned(), one.items.to_string()], figures.into()].concat()
}
