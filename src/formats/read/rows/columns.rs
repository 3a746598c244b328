//! Which column holds what: the usual names, and those that flags give.

use std::sync::LazyLock;

use anyhow::{Result, ensure};

use super::row::{Header, key, quoted};
use crate::formats::read::ReadOptions;

/// What a column can be for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Text,
    Html,
    Title,
    Id,
    Language,
    Date,
    Url,
    Source,
    Country,
    Verdict,
    Annotator,
    Disease,
    Place,
    Cases,
    Deaths,
    NewCases,
    Localities,
    Host,
    Subtype,
    CountedOn,
    Note,
    Sentence,
    Classes,
}

/// The usual names for each role, the likeliest first, in the order of [`Role`].
const USUAL: [(Role, &str); 23] = [
    (
        Role::Text,
        "text content body full_text article_text article_body article_content body_text \
         content_text main_text plain_text news_text texte contenu texto contenido conteúdo testo \
         inhalt tekst treść текст κείμενο 正文 内容 內容 本文 النص document_path article story document message \
         description summary abstract",
    ),
    (Role::Html, "html content_html"),
    (
        Role::Title,
        "title headline heading article_title titre título titolo titel tytuł заголовок τίτλος \
         标题 標題 العنوان",
    ),
    (
        Role::Id,
        "epimotif_id id doc_id document_id article_id uid uuid guid identifier",
    ),
    (
        Role::Language,
        "language lang language_code lang_code locale langue idioma lingua sprache język язык \
         γλώσσα 语言 語言",
    ),
    (
        Role::Date,
        "date published published_at published_date date_published publication_date publish_date \
         date_publish pub_date published_on date_time timestamp seen_date date_collecte \
         date_extracted fecha datum дата ημερομηνία 日期",
    ),
    (
        Role::Url,
        "url link uri href web_url article_url source_url permalink lien ссылка",
    ),
    (
        Role::Source,
        "source source_name publisher outlet site domain source_domain newspaper źródło источник",
    ),
    (Role::Country, "source_country country country_code"),
    (
        Role::Verdict,
        "verdict label relevant is_relevant relevance gold gold_label labels",
    ),
    (
        Role::Annotator,
        "annotator labelled_by labeled_by labeller labeler coder rater",
    ),
    (Role::Disease, "disease"),
    (Role::Place, "place location"),
    (Role::Cases, "cases case_count"),
    (Role::Deaths, "deaths death_count"),
    (Role::NewCases, "new_cases"),
    (Role::Localities, "localities locality towns town"),
    (Role::Host, "host species"),
    (Role::Subtype, "subtype serotype"),
    (Role::CountedOn, "counted_on as_of"),
    (Role::Note, "note notes comment comments"),
    (Role::Sentence, "sentence sentence_text"),
    (Role::Classes, "classes information_type class"),
];

static USUAL_KEYS: LazyLock<[Vec<String>; USUAL.len()]> =
    LazyLock::new(|| USUAL.map(|(_, names)| names.split(' ').map(key).collect()));

impl Role {
    /// The flag that names this column, and what the user gave it.
    fn flag(self, options: &ReadOptions) -> Option<(&'static str, &str)> {
        let (flag, name) = match self {
            Self::Text => ("--text-column", &options.text_column),
            Self::Title => ("--title-column", &options.title_column),
            Self::Id => ("--id-column", &options.id_column),
            Self::Language => ("--language-column", &options.language_column),
            Self::Date => ("--date-column", &options.date_column),
            Self::Url => ("--url-column", &options.url_column),
            Self::Source => ("--source-column", &options.source_column),
            Self::Verdict => ("--label-column", &options.label_column),
            _ => return None,
        };
        Some((flag, name.as_deref()?))
    }
}

/// For each role, the columns of one header that may fill it.
#[derive(Clone, Debug, Default)]
pub struct Columns([Vec<usize>; USUAL.len()]);

impl Columns {
    pub fn of(header: &Header, options: &ReadOptions) -> Self {
        let named = |role: Role| Some(header.find(&[key(role.flag(options)?.1)]));
        let taken: Vec<_> = USUAL
            .iter()
            .filter_map(|(role, _)| named(*role))
            .flatten()
            .collect();
        let mut columns = Self(USUAL.map(|(role, _)| {
            named(role).unwrap_or_else(|| {
                let mut found = header.find(&USUAL_KEYS[role as usize]);
                // Prodigy's is the time of the answer, not of the article.
                found.retain(|&column| {
                    !taken.contains(&column) && header.names[column] != "_timestamp"
                });
                found
            })
        }));
        // A codebook describes the columns of another sheet.
        let described = header.find(&["column", "columnname", "field", "fieldname", "variable"]);
        if described == [0] && columns.likeness() == 1 && options.text_column.is_none() {
            let description = header.find(&["description"]);
            columns.0[Role::Text as usize].retain(|column| !description.contains(column));
        }
        // In a list of headlines, the title is all the text. A column with no role might be the body.
        let has_role = |column| columns.0.iter().any(|found| found.contains(&column));
        let is_known = (0..header.names.len()).all(has_role) && !columns.has(Role::Sentence);
        if is_known && !columns.has_text() && options.text_column.is_none() {
            columns.0.swap(Role::Text as usize, Role::Title as usize);
        }
        // Beside a disease, a lone country is where the outbreak is, not where the source is.
        if columns.has(Role::Disease) && !columns.has(Role::Place) {
            let country = header.find(&["country"]);
            columns.0[Role::Country as usize].retain(|column| !country.contains(column));
            columns.0[Role::Place as usize] = country;
        }
        columns
    }

    pub fn get(&self, role: Role) -> &[usize] {
        &self.0[role as usize]
    }

    pub fn has(&self, role: Role) -> bool {
        !self.get(role).is_empty()
    }

    pub fn has_text(&self) -> bool {
        self.has(Role::Text) || self.has(Role::Html)
    }

    /// How sure it is that the header is that of a table of articles; 0 if it is not.
    pub fn likeness(&self) -> usize {
        let filled = self.0.iter().filter(|found| !found.is_empty()).count();
        if self.has_text() || self.has(Role::Sentence) {
            filled
        } else {
            0
        }
    }

    /// Takes in the roles that another header of the same file fills.
    pub fn include(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            if own.is_empty() {
                own.clone_from(other);
            }
        }
    }

    /// Fails if a flag names a column that is not there.
    pub fn check_flags(&self, header: &Header, options: &ReadOptions) -> Result<()> {
        for (role, _) in USUAL {
            if let Some((flag, name)) = role.flag(options) {
                ensure!(
                    self.has(role) || name == "none",
                    "{flag} names {}, but the columns are {}",
                    quoted(name),
                    header.listed()
                );
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_role_stands_at_its_own_index() {
        for (index, (role, _)) in USUAL.iter().enumerate() {
            assert_eq!(*role as usize, index);
        }
    }
}
