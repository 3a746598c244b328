//! Which column holds what: the usual names, and those that flags give.

use std::sync::LazyLock;

use anyhow::{Result, bail};

use super::row::{Header, key, quoted};
use crate::formats::read::ReadOptions;

/// What a column can be for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Role {
    Text,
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
const USUAL: [(Role, &str); 22] = [
    (
        Role::Text,
        "text content body full_text article_text article_body article_content body_text \
         content_text main_text plain_text news_text texte contenu texto contenido conteúdo testo \
         inhalt tekst treść текст κείμενο 正文 内容 內容 本文 النص document_path article story document message \
         selftext overview content_html html description summary abstract",
    ),
    (
        Role::Title,
        "title headline heading article_title titre título titolo titel tytuł заголовок τίτλος \
         标题 標題 العنوان",
    ),
    (
        Role::Id,
        "epimotif_id id doc_id document_id article_id id_article uid uuid guid identifier",
    ),
    (
        Role::Language,
        "language lang language_code lang_code locale langue idioma lingua sprache język язык \
         γλώσσα 语言 語言",
    ),
    (
        Role::Date,
        "date published published_at published_date date_published publication_date publish_date \
         date_publish pub_date published_on date_of_publication created_utc date_time timestamp seen_date date_collecte \
         date_extracted fecha datum дата ημερομηνία 日期",
    ),
    (
        Role::Url,
        "url link uri href web_url article_url source_url permalink lien ссылка",
    ),
    (
        Role::Source,
        "source source_name publisher outlet site source_hostname hostname domain source_domain newspaper źródło источник",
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
    /// The roles that a flag can give to a column.
    pub const FLAGGED: [Self; 8] = [
        Self::Text,
        Self::Title,
        Self::Id,
        Self::Language,
        Self::Date,
        Self::Url,
        Self::Source,
        Self::Verdict,
    ];

    /// The columns that the user named for it.
    pub fn named(self, options: &ReadOptions) -> impl Iterator<Item = &str> {
        let names = match self {
            Self::Text => options.text_column.as_slice(),
            Self::Title => options.title_column.as_slice(),
            Self::Id => options.id_column.as_slice(),
            Self::Language => options.language_column.as_slice(),
            Self::Date => options.date_column.as_slice(),
            Self::Url => options.url_column.as_slice(),
            Self::Source => options.source_column.as_slice(),
            Self::Verdict => &options.label_columns[..],
            _ => &[],
        };
        names.iter().map(String::as_str)
    }

    /// What reports call it, which for a flagged role is the first word of its flag.
    pub fn name(self) -> &'static str {
        let usual = USUAL[self as usize].1;
        match self {
            Self::Id => "id",
            Self::Verdict => "label",
            _ => usual.split(' ').next().unwrap_or(usual),
        }
    }

    pub fn is_usual(self, name: &str) -> bool {
        USUAL_KEYS[self as usize].contains(&key(name))
    }
}

/// For each role, the columns of one header that may fill it.
#[derive(Clone, Debug, Default)]
pub struct Columns([Vec<usize>; USUAL.len()]);

impl Columns {
    /// The roles that the columns' names or the flags give, each by itself.
    pub fn by_name(header: &Header, options: &ReadOptions) -> Self {
        let named = |role: Role| {
            let keys: Vec<_> = role.named(options).map(key).collect();
            (!keys.is_empty()).then(|| header.find(&keys))
        };
        let taken: Vec<_> = USUAL
            .iter()
            .filter_map(|(role, _)| named(*role))
            .flatten()
            .collect();
        Self(USUAL.map(|(role, _)| {
            named(role).unwrap_or_else(|| {
                let mut found = header.find(&USUAL_KEYS[role as usize]);
                // Prodigy's is the time of the answer, not of the article.
                found.retain(|&column| {
                    !taken.contains(&column) && header.names[column] != "_timestamp"
                });
                found
            })
        }))
    }

    pub fn of(header: &Header, options: &ReadOptions) -> Self {
        let mut columns = Self::by_name(header, options);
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

    pub fn role_of(&self, column: usize) -> Option<Role> {
        self.filled()
            .find(|(_, found)| found.contains(&column))
            .map(|(role, _)| role)
    }

    /// Each role that has columns, with them.
    pub fn filled(&self) -> impl Iterator<Item = (Role, &[usize])> {
        let all = USUAL.iter().map(|&(role, _)| (role, self.get(role)));
        all.filter(|(_, found)| !found.is_empty())
    }

    pub fn recast(&mut self, column: usize, role: Option<Role>) {
        (self.0.iter_mut()).for_each(|found| found.retain(|&other| other != column));
        if let Some(role) = role {
            self.0[role as usize].push(column);
        }
    }

    pub fn has(&self, role: Role) -> bool {
        !self.get(role).is_empty()
    }

    pub fn has_text(&self) -> bool {
        self.has(Role::Text)
    }

    /// How sure it is that the header is that of a table of articles; 0 if it is not.
    pub fn likeness(&self) -> usize {
        let filled = self.0.iter().filter(|found| !found.is_empty()).count();
        if self.has_text() || self.has(Role::Sentence) || (self.has(Role::Title) && filled > 1) {
            filled
        } else {
            0
        }
    }
}

/// The flags whose columns no row of a file has had so far, each with its role.
pub struct Unmet(Vec<(Role, String)>);

impl Unmet {
    pub fn new(options: &ReadOptions) -> Self {
        let named = |role: Role| role.named(options).map(move |name| (role, name.to_owned()));
        Self(
            Role::FLAGGED
                .into_iter()
                .flat_map(named)
                .filter(|(_, name)| name != "none")
                .collect(),
        )
    }

    pub fn meet(&mut self, header: &Header) {
        self.0
            .retain(|(_, name)| header.find(&[key(name)]).is_empty());
    }

    pub fn check(&self, header: &Header) -> Result<()> {
        self.0.first().map_or(Ok(()), |(role, name)| {
            bail!(
                "--{}-column names {}, but the columns are {}",
                role.name(),
                quoted(name),
                header.listed()
            )
        })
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
