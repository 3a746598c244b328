//! The words of the annotator's view in each language, from Fluent catalogues.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow, bail, ensure};
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

use crate::corpus::Language;

/// The catalogue that the others are translated from.
pub const ENGLISH: &str = include_str!("../assets/messages/en.ftl");

pub const SHIPPED: [(&str, &str); 10] = [
    ("en", ENGLISH),
    ("ar", include_str!("../assets/messages/ar.ftl")),
    ("es", include_str!("../assets/messages/es.ftl")),
    ("fr", include_str!("../assets/messages/fr.ftl")),
    ("hi", include_str!("../assets/messages/hi.ftl")),
    ("id", include_str!("../assets/messages/id.ftl")),
    ("pt", include_str!("../assets/messages/pt.ftl")),
    ("ru", include_str!("../assets/messages/ru.ftl")),
    ("sw", include_str!("../assets/messages/sw.ftl")),
    ("zh", include_str!("../assets/messages/zh.ftl")),
];

/// Fluent's parser recurses, so brackets may be open only this deep.
const DEEPEST: usize = 50;

/// A message with its variables, as in `message!(messages, "progress", done = 3, total = 40)`.
#[macro_export]
macro_rules! message {
    ($messages:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $messages.with($id, vec![$((stringify!($name), $value.into())),*])
    };
}

/// One language's messages. Any that it lacks are in English.
pub struct Messages {
    pub language: Language,
    bundle: FluentBundle<FluentResource>,
}

impl Messages {
    pub fn english() -> Self {
        Self::parse(Language::ENGLISH, ENGLISH).expect("the English catalogue is tested")
    }

    pub fn parse(language: Language, catalogue: &str) -> Result<Self> {
        let mut bundle = FluentBundle::new(vec![language.as_str().parse()?]);
        // Terminals draw the isolating marks, and the canvas orders each line itself.
        bundle.set_use_isolating(false);
        for source in [ENGLISH, catalogue] {
            bundle.add_resource_overriding(resource(source)?);
        }
        Ok(Self { language, bundle })
    }

    /// Fails if a catalogue cannot be used, and else returns the messages that it leaves in English.
    pub fn check(language: Language, catalogue: &str) -> Result<Vec<&'static str>> {
        let messages = Self::parse(language, catalogue)?;
        let (english, own) = (
            Vec::from_iter(definitions(ENGLISH)),
            Vec::from_iter(definitions(catalogue)),
        );
        ensure!(!own.is_empty(), "it holds no message");
        for (id, variables) in &own {
            match english.iter().find(|(known, _)| known == id) {
                Some((_, known)) if let Some(stray) = variables.difference(known).next() => {
                    bail!("the message {id} has no variable ${stray}")
                }
                Some(_) => ensure!(messages.has(id), "the message {id} is empty"),
                None => ensure!(*id == "unreviewed", "no message is called {id}"),
            }
        }
        let ids = english.into_iter().map(|(id, _)| id);
        Ok(ids
            .filter(|id| own.iter().all(|own| own.0 != *id))
            .collect())
    }

    pub fn has(&self, id: &str) -> bool {
        (self.bundle.get_message(id)).is_some_and(|message| message.value().is_some())
    }

    pub fn get(&self, id: &str) -> String {
        self.with(id, Vec::new())
    }

    /// [`message!`](crate::message) is the short way to call it.
    pub fn with(&self, id: &str, variables: Vec<(&str, FluentValue)>) -> String {
        let pattern = self
            .bundle
            .get_message(id)
            .and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "no message is called {id}");
        let variables = FluentArgs::from_iter(variables);
        let format = |pattern| {
            self.bundle
                .format_pattern(pattern, Some(&variables), &mut Vec::new())
        };
        pattern.map_or(id.into(), format).into_owned()
    }
}

fn resource(source: &str) -> Result<FluentResource> {
    let mut depth = 0_usize;
    for c in source.chars() {
        depth = (depth + usize::from("{(".contains(c))).saturating_sub("})".contains(c).into());
        ensure!(
            depth <= DEEPEST,
            "more than {DEEPEST} brackets are open at once"
        );
    }
    FluentResource::try_new(source.to_owned()).map_err(|(_, errors)| {
        let before = &source.as_bytes()[..errors[0].pos.start.min(source.len())];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        anyhow!("line {line} is not Fluent syntax: {}", errors[0].kind)
    })
}

/// The id of each message, with the variables that it uses.
fn definitions(source: &str) -> impl Iterator<Item = (&str, BTreeSet<&str>)> {
    let mut all: Vec<(&str, BTreeSet<&str>)> = Vec::new();
    for line in source.lines().filter(|line| !line.starts_with('#')) {
        if let Some((id, _)) = line
            .split_once('=')
            .filter(|_| line.starts_with(char::is_alphabetic))
        {
            all.push((id.trim(), BTreeSet::new()));
        }
        let placed = line
            .split('{')
            .skip(1)
            .filter_map(|rest| rest.trim_start().strip_prefix('$'));
        let names = placed.filter_map(|rest| rest.split([' ', '}']).next());
        all.last_mut()
            .map(|(_, variables)| variables.extend(names))
            .unwrap_or_default();
    }
    all.into_iter()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shipped_catalogue_has_every_message_and_says_that_it_is_unreviewed() {
        for (code, catalogue) in SHIPPED {
            let language = code.parse().unwrap();
            assert_eq!(
                Messages::check(language, catalogue).unwrap(),
                [""; 0],
                "{code}"
            );
            let messages = Messages::parse(language, catalogue).unwrap();
            assert_eq!(messages.has("unreviewed"), code != "en");
            let own: Vec<_> = definitions(catalogue).collect();
            for definition in definitions(ENGLISH) {
                assert!(
                    own.contains(&definition),
                    "{code} loses a variable: {definition:?}"
                );
            }
        }
    }

    #[test]
    fn plurals_follow_the_language() {
        let forms = "practice-begins = { $count ->\n [one] a\n [few] b\n [many] c\n *[other] d\n}";
        let russian = Messages::parse("ru".parse().unwrap(), forms).unwrap();
        let said = [1, 3, 11, 21].map(|count| message!(russian, "practice-begins", count = count));
        assert_eq!(said, ["a", "b", "c", "a"]);
    }
}
