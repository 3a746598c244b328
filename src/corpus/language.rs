//! Languages, named as people write them and kept as one code each.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, anyhow};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::text::fold;

/// An ISO 639 code: two letters where the language has them, else three.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Language([u8; 3]);

/// Alphabetical.
impl Ord for Language {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.number().cmp(&other.number())
    }
}

impl std::hash::Hash for Language {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u32(self.number());
    }
}

impl PartialOrd for Language {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// Country codes taken for languages, retired and library codes, the standard variety of a
/// macrolanguage, and names that ISO 639 spells otherwise.
const ALIASES: &str = "cn=zh gr=el jp=ja ua=uk cz=cs dk=da vn=vi iw=he jw=jv in=id ji=yi mo=ro \
    chi=zh gre=el fre=fr ger=de dut=nl per=fa cze=cs rum=ro slo=sk alb=sq arm=hy geo=ka bur=my \
    may=ms mac=mk ice=is baq=eu wel=cy tib=bo \
    cmn=zh arb=ar pes=fa swh=sw zsm=ms npi=ne kmr=ku fil=tl nb=no nob=no azj=az uzn=uz khk=mn \
    gaz=om pbt=ps plt=mg lvs=lv ekk=et als=sq \
    greek=el mandarin=zh farsi=fa filipino=tl swahili=sw kiswahili=sw malay=ms nepali=ne \
    luganda=lg pashto=ps punjabi=pa sorani=ckb kurmanji=ku kyrgyz=ky uyghur=ug odia=or \
    bangla=bn slovene=sl sinhalese=si cantonese=yue unknown=und";

impl Language {
    /// Many passes compare or hash a language for each article, and an array is slow at both.
    fn number(self) -> u32 {
        let Self([a, b, c]) = self;
        u32::from_be_bytes([a, b, c, 0])
    }

    pub const UNKNOWN: Self = Self(*b"und");
    pub const ENGLISH: Self = Self(*b"en\0");

    /// Takes `pl`, `pol`, `PL`, `pt-BR`, `ti_ER`, `en.UTF-8`, `cn`, `Polish` or `polski`.
    pub fn parse(written: &str) -> Result<Self> {
        // Full-width letters come from Chinese and Japanese keyboards.
        let narrow = icu_normalizer::ComposingNormalizerBorrowed::new_nfkc().normalize(written);
        let lower = narrow.trim().trim_end_matches('.').to_lowercase();
        let is_encoding = |name: &str| encoding_rs::Encoding::for_label(name.as_bytes()).is_some();
        let locale = lower.rsplit_once('.').filter(|(_, end)| is_encoding(end));
        let locale = locale.map_or(&*lower, |(locale, _)| locale);
        let mut parts = locale.split(['-', '_', '(', ',', '@']).map(str::trim);
        let first = match (parts.next().unwrap_or_default(), parts.next()) {
            // In BCP 47, three letters after "zh" name another Chinese language.
            ("zh", Some(own @ ("yue" | "wuu" | "nan" | "hak" | "gan" | "hsn"))) => own,
            (first, _) => first,
        };
        let is_code = (2..=3).contains(&first.len()) && first.is_ascii();
        let by_code = || {
            let known = isolang::Language::from_639_1(first);
            known.or_else(|| isolang::Language::from_639_3(first))
        };
        (is_code.then(by_code).flatten().map(Self::from_iso))
            .or_else(|| Self::from_alias(first))
            .or_else(|| Self::from_name(&lower))
            .or_else(|| Self::from_name(first))
            .or_else(|| {
                // ISO 639 keeps qaa to qtz for languages that it does not list.
                let is_private = first.len() == 3 && ("qaa"..="qtz").contains(&first);
                let is_plain = first.bytes().all(|b| b.is_ascii_lowercase());
                (is_private && is_plain).then(|| Self::from_code(first))
            })
            .ok_or_else(|| {
                anyhow!(
                    "{written:?} is not a language: write a code or a name, such as pl or Polish"
                )
            })
    }

    /// Reads what [`Self::as_str`] wrote, many times quicker than [`Self::parse`] does.
    pub fn from_stored(code: &str) -> Result<Self> {
        match (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_lowercase()) {
            true => Ok(Self::from_code(code)),
            false => Self::parse(code),
        }
    }

    /// The language that `text` seems to be in, or [`Self::UNKNOWN`].
    pub fn guess(text: &str) -> Self {
        Self::guesses(text)[0]
    }

    /// The same, followed by the languages that fit a short text nearly as well.
    pub fn guesses(text: &str) -> Vec<Self> {
        let mut guesses = super::guess::guesses(text);
        if guesses.is_empty() {
            // A few scripts, such as Odia's, have no profile and one language each.
            let by_script = whatlang::detect_lang(&text[..text.floor_char_boundary(2000)]);
            let language = by_script.and_then(|language| Self::parse(language.code()).ok());
            guesses.push(language.unwrap_or(Self::UNKNOWN));
        }
        guesses
    }

    pub fn as_str(&self) -> &str {
        let length = if self.0[2] == 0 { 2 } else { 3 };
        std::str::from_utf8(&self.0[..length]).expect("codes are ASCII")
    }

    /// The English name.
    pub fn name(&self) -> &'static str {
        match self.as_str() {
            "el" => "Greek",
            "lg" => "Luganda",
            "ps" => "Pashto",
            "tl" => "Filipino",
            "und" => "Unknown",
            code => isolang::Language::from_639_1(code)
                .or_else(|| isolang::Language::from_639_3(code))
                .map_or("Unlisted", |known| known.to_name()),
        }
    }

    fn from_code(code: &str) -> Self {
        let mut letters = [0; 3];
        letters[..code.len()].copy_from_slice(code.as_bytes());
        Self(letters)
    }

    fn from_iso(known: isolang::Language) -> Self {
        let code = known.to_639_1().unwrap_or(known.to_639_3());
        // Most files use two letters, and this runs for each of their articles.
        let may_be_alias = code.len() == 3 || code == "nb";
        (may_be_alias.then(|| Self::from_alias(code)).flatten()).unwrap_or(Self::from_code(code))
    }

    fn from_alias(written: &str) -> Option<Self> {
        let mut aliases = ALIASES.split(' ').filter_map(|alias| alias.split_once('='));
        let (_, code) = aliases.find(|(alias, _)| *alias == written)?;
        Some(Self::from_code(code))
    }

    fn from_name(written: &str) -> Option<Self> {
        type Names = rustc_hash::FxHashMap<String, Language>;
        static NAMES: std::sync::LazyLock<Names> = std::sync::LazyLock::new(|| {
            let mut known: Vec<_> = isolang::languages().collect();
            // Where two languages share a name, the one with a two-letter code is written last.
            known.sort_by_key(|language| language.to_639_1().is_some());
            let names = |language: isolang::Language| {
                let own = language.to_autonym().into_iter().flat_map(|n| n.split(','));
                (own.chain([language.to_name()]))
                    .map(move |name| (fold(name.trim()), Language::from_iso(language)))
            };
            known.into_iter().flat_map(names).collect()
        });
        NAMES.get(&fold(written)).copied()
    }
}

impl Default for Language {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl FromStr for Language {
    type Err = anyhow::Error;

    fn from_str(written: &str) -> Result<Self> {
        Self::parse(written)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_taken_as_people_write_them() {
        for (code, spellings) in [
            ("pl", &["pl", "pol", "PL", " Polish ", "polski"][..]),
            ("pt", &["pt-BR", "Portuguese (Brazil)"]),
            ("ti", &["ti_ER"]),
            ("zh", &["cn", "zh-Hant", "cmn", "Chinese", "中文"]),
            ("el", &["Greek", "gre", "Ελληνικά"]),
            ("lg", &["lug", "Luganda"]),
            ("ckb", &["ckb"]),
            ("qab", &["qab"]),
        ] {
            for written in spellings {
                assert_eq!(Language::parse(written).unwrap().as_str(), code);
            }
        }
    }

    #[test]
    fn what_is_no_language_is_named() {
        for written in ["", "xx", "klingonish", "12"] {
            let error = Language::parse(written).unwrap_err().to_string();
            assert!(error.contains(&format!("{written:?}")), "{error}");
        }
    }
}
