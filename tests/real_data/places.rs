//! How often the place is right, on text that people labelled, translated or filed.

use epimotif::corpus::Language;
use epimotif::lexicon::{Gazetteer, NameKind};
use epimotif::text::Folded;
use serde_json::Value;

use crate::support::{Folder, data};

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
