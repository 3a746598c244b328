//! How often the place is right, on text that people labelled, translated or filed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use epimotif::corpus::{Document, Language};
use epimotif::lexicon::{Gazetteer, Lexicons, NameKind, PlaceMention};
use epimotif::text::Folded;
use serde_json::Value;

use crate::news::{GENERAL, records};
use crate::support::{Folder, data};
use crate::whole_events::Share;

/// Each article of a JSON Lines corpus, with what `detect` says of it.
pub fn detected(corpus: &str) -> Vec<(Value, Value)> {
    let path = data(corpus);
    let results = Folder::new().run(&["detect", &path, "--format", "jsonl"]);
    let text = std::fs::read_to_string(&path).unwrap();
    let articles: Vec<Value> = text
        .lines()
        .map(|l| serde_json::from_str(l).unwrap())
        .collect();
    let results = results.json_lines();
    assert_eq!(articles.len(), results.len());
    articles.into_iter().zip(results).collect()
}

#[test]
fn seventeen_places_in_twenty_are_right_on_the_daniel_corpus() {
    let evaluation = Folder::new().run(&["evaluate", &data("daniel/daniel.json"), "--json"]);
    let overall = &evaluation.json()["overall"];
    let count = |rule: &str, field: &str| overall[rule][field].as_u64().unwrap();
    let sum = |field| count("explicit_place", field) + count("implicit_place", field);
    println!("{} of {}", sum("right"), sum("of"));
    assert!(sum("of") >= 60 && 20 * sum("right") >= 17 * sum("of"));
}

#[test]
fn one_article_gives_bangladesh_in_most_languages() {
    let mut articles = detected("languages/parallel.jsonl");
    articles.retain(|(article, _)| {
        article["url"]
            .as_str()
            .unwrap()
            .contains("Bangladesh_reports")
    });
    assert_eq!(articles.len(), 37);
    articles.retain(|(_, result)| result["place"] != "BD" || result["disease"] != "covid-19");
    let wrong: Vec<_> = articles
        .iter()
        .map(|(article, _)| &article["lang"])
        .collect();
    println!("{} of 37; not {wrong:?}", 37 - wrong.len());
    assert!(wrong.len() <= 7);
}

/// Many of WHO's addresses end in the report's country, which the detector never sees.
#[test]
fn who_s_reports_are_placed_where_their_addresses_say() {
    let (mut right, mut of) = (0, 0);
    for (article, result) in detected("who/outbreak-news.jsonl") {
        let end = article["url"].as_str().unwrap().rsplit('/').next().unwrap();
        let end = end.replace(['-', '_'], " ");
        let mut named = Gazetteer::of(Language::ENGLISH).mentions(&end, &Folded::new(&end), None);
        named.retain(|mention| mention.kind == NameKind::Own && mention.place.is_country());
        if let ([only], Some(true)) = (&named[..], result["relevant"].as_bool()) {
            of += 1;
            right += usize::from(result["place"] == only.place.code());
        }
    }
    println!("{right} of {of}");
    assert!(of > 200 && 10 * right >= 9 * of);
}

fn mentions(story: &Document) -> Vec<PlaceMention> {
    Gazetteer::of(story.language).mentions(&story.text, &Folded::new(&story.text), None)
}

/// The share of the countries in the English general news that a language's translation gives too.
pub static TRANSLATED: LazyLock<BTreeMap<Language, Share>> = LazyLock::new(|| {
    let stories = Vec::from_iter(records(GENERAL).into_iter().map(|it| it.document));
    let originals = stories.iter().filter_map(|it| {
        let id = it.id.strip_suffix(".eng")?;
        let mut countries = mentions(it);
        countries.retain(|it| it.kind == NameKind::Own && it.place.is_country());
        let countries = BTreeSet::from_iter(countries.iter().map(|it| it.place));
        Some((id, countries))
    });
    let (originals, languages) = (
        BTreeMap::from_iter(originals),
        Lexicons::shipped().languages(),
    );
    let mut shares = BTreeMap::<_, Share>::new();
    for story in &stories {
        if story.language != Language::ENGLISH && languages.contains(&story.language) {
            let found = BTreeSet::from_iter(mentions(story).iter().map(|it| it.place));
            let named = &originals[story.id.rsplit_once('.').unwrap().0];
            let share = shares.entry(story.language).or_default();
            share.right += named.intersection(&found).count();
            share.of += named.len();
        }
    }
    shares
});

/// Translators add few places, so a name that turns up in several stories is an everyday word.
#[test]
fn a_translation_names_no_country_that_its_original_lacks() {
    const MOST_STORIES: usize = 2;
    let stories = Vec::from_iter(records(GENERAL).into_iter().map(|it| it.document));
    let originals = stories.iter().filter_map(|it| {
        let countries = BTreeSet::from_iter(mentions(it).iter().map(|it| it.place));
        Some((it.id.strip_suffix(".eng")?, countries))
    });
    let (originals, languages) = (
        BTreeMap::from_iter(originals),
        Lexicons::shipped().languages(),
    );
    let mut added = BTreeMap::<_, BTreeSet<&str>>::new();
    for story in stories.iter().filter(|it| languages.contains(&it.language)) {
        let (id, _) = story.id.rsplit_once('.').unwrap();
        for it in mentions(story) {
            if it.is_well_known && it.place.is_country() && !originals[id].contains(&it.place) {
                let words = story.text[it.range].to_lowercase();
                added
                    .entry((story.language, it.place, words))
                    .or_default()
                    .insert(id);
            }
        }
    }
    added.retain(|_, stories| stories.len() > MOST_STORIES);
    // China is also Thursday in Shona.
    assert_eq!(
        Vec::from_iter(added.keys().map(|it| it.2.as_str())),
        ["china"]
    );
}

#[test]
fn a_translation_names_the_countries_of_its_original() {
    let weak = TRANSLATED
        .iter()
        .filter(|(_, it)| 10 * it.right < 7 * it.of);
    // The Burmese stories are in the Zawgyi encoding, and the Oromo ones write most names small.
    assert_eq!(Vec::from_iter(weak.map(|it| it.0.as_str())), ["my", "om"]);
    assert!(TRANSLATED.len() >= 75);
}
