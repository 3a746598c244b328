//! A feed as the user gave it.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::corpus::Language;
use crate::lexicon::{Gazetteer, Place};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feed {
    pub url: String,
    #[serde(default)]
    pub name: Option<String>,
    /// Without one, the feed's own word is taken, and failing that each article's is guessed.
    #[serde(default)]
    pub language: Option<Language>,
    /// Where its articles are placed when they name no place.
    #[serde(default)]
    pub country: Option<Place>,
}

impl Feed {
    /// From what a person typed. The language and the country may be empty.
    pub fn new(address: &str, language: &str, country: &str) -> Result<Self> {
        let (language, country) = (language.trim(), country.trim());
        let place = || {
            let by_code = Place::from_code(&country.to_uppercase());
            (by_code.or_else(|| Gazetteer::of(Language::ENGLISH).resolve(country))).with_context(
                || {
                    format!(
                        "{country:?} is not a country: write a code or a name, such as KE or Kenya"
                    )
                },
            )
        };
        Ok(Self {
            url: Self::address(address)?,
            name: None,
            language: (!language.is_empty())
                .then(|| Language::parse(language))
                .transpose()?,
            country: (!country.is_empty()).then(place).transpose()?,
        })
    }

    /// An address in the one spelling under which its feed is kept.
    pub fn address(typed: &str) -> Result<String> {
        let typed = typed.trim();
        let has_scheme = typed
            .split_once(':')
            .is_some_and(|(_, rest)| !rest.starts_with(|c: char| c.is_ascii_digit()));
        let whole = if has_scheme {
            typed.to_owned()
        } else {
            format!("https://{typed}")
        };
        let url = Url::parse(&whole)
            .ok()
            .filter(|_| !typed.starts_with(['/', '.']));
        let mut url = url.with_context(|| format!("{typed:?} is not a web address"))?;
        ensure!(
            matches!(url.scheme(), "http" | "https"),
            "{typed:?} is not an http or https address, and nothing else is fetched"
        );
        url.set_fragment(None);
        Ok(url.into())
    }

    /// The address without any password in it.
    pub fn shown_url(&self) -> String {
        without_login(&self.url)
    }
}

pub(super) fn without_login(address: &str) -> String {
    match Url::parse(address) {
        Ok(mut url) if url.authority().contains('@') => {
            let _ = (url.set_username(""), url.set_password(None));
            url.into()
        }
        _ => address.to_owned(),
    }
}

/// Reads `90s`, `15m`, `2h` or `1d`.
pub fn parse_period(written: &str) -> Result<Duration> {
    let (number, unit) =
        written.split_at(written.find(char::is_alphabetic).unwrap_or(written.len()));
    let unit = match unit {
        "s" | "sec" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        "d" => Some(86_400.0),
        _ => None,
    };
    let seconds = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(unit)
        .map(|(number, unit)| number * unit);
    let seconds = seconds.filter(|seconds| (0.1..=366.0 * 86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .context("write a time with its unit, such as 30s, 15m or 2h")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_taken_as_typed_and_kept_in_one_spelling() {
        for typed in ["news.example/rss", " HTTPS://News.Example:443/rss#top "] {
            assert_eq!(Feed::address(typed).unwrap(), "https://news.example/rss");
        }
        for typed in [
            "",
            "/etc/feed.xml",
            "file:///feed.xml",
            "ftp://news.example/rss",
            "two words",
        ] {
            assert!(Feed::address(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_period_needs_its_unit() {
        assert_eq!(parse_period("15m").unwrap(), Duration::from_secs(900));
        for written in ["15", "0s", "-1m", "m", "1e99d"] {
            assert!(parse_period(written).is_err(), "{written}");
        }
    }
}
