//! The provinces, districts and towns of events, against those that were marked or labelled.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use epimotif::corpus::{Language, Locality};
use epimotif::detect::{Detector, methods};
use epimotif::lexicon::{Gazetteer, Lexicons, Localities, Place, Sources};
use epimotif::text::{Folded, fold};
use serde_json::Value;

use crate::counts::LABELLED;
use crate::news::{GENERAL, records};
use crate::places::detected;
use crate::whole_events::{Shares, list, tested};

type Position = [f64; 2];

fn kilometres([p, a]: Position, [q, b]: Position) -> f64 {
    let [p, q, apart] = [p, q, a - b].map(f64::to_radians);
    let cosine = p.sin() * q.sin() + p.cos() * q.cos() * apart.cos();
    6371.0 * cosine.min(1.0).acos()
}

pub static TOWNS: LazyLock<Shares> = LazyLock::new(|| {
    let mut shares = Shares::default();
    count_geovirus(&mut shares);
    count_news(&mut shares);
    shares
});

fn count_geovirus(shares: &mut Shares) {
    let position = |it: &Value| Some([it["latitude"].as_f64()?, it["longitude"].as_f64()?]);
    let articles = detected("events/geovirus.jsonl");
    for (article, result) in articles.iter().filter(|it| it.1["relevant"] == true) {
        let events = list(&result["events"]).iter();
        let towns = Vec::from_iter(events.flat_map(|it| list(&it["localities"])));
        shares.count("located", !towns.is_empty());
        for town in towns {
            let mut marked = list(&article["coded"]).iter().filter_map(position);
            let is_near = |it| position(town).is_some_and(|town| kilometres(town, it) <= 161.0);
            shares.count("localities", marked.any(is_near));
        }
    }
}

/// A label has one locality, by its English name. The tables may know it by another.
fn count_news(shares: &mut Shares) {
    let detector = Detector::new(methods::DEFAULT, Lexicons::shipped(), Sources::default());
    let position = |it: &Locality| Some([it.latitude?, it.longitude?]);
    for (article, row) in LABELLED.iter().filter_map(|it| Some((it, tested(it)?))) {
        let main = detector.events(&article.document).into_iter().next();
        let given = main.unwrap_or_default().details.localities;
        let name = row["locality"].as_str();
        let table =
            Place::from_code(&row["country"]).map(|it| Localities::of(it, Language::ENGLISH));
        let labelled = table.and_then(|it| position(&it.resolve(name)?));
        let is_right = given.iter().any(|town| {
            let apart = labelled.zip(position(town)).map(|(a, b)| kilometres(a, b));
            fold(&town.name) == fold(name) || apart.is_some_and(|it| it <= 50.0)
        });
        match name.is_empty() {
            true => shares.count("town withheld", given.is_empty()),
            false => shares.count("town found", is_right),
        }
        if !name.is_empty() && !given.is_empty() {
            shares.count("town given", is_right);
        }
    }
}

#[test]
fn localities_lie_where_people_marked_them() {
    TOWNS.reaches("localities", 85);
    TOWNS.reaches("located", 50);
}

#[test]
fn most_localities_of_the_news_are_found() {
    TOWNS.reaches("town found", 60);
    TOWNS.reaches("town given", 75);
}

/// The general news is translated from English, so a town that the original lacks is some other word.
#[test]
fn no_name_of_a_locality_is_an_everyday_word() {
    const MOST_STORIES: usize = 2;
    let languages = Lexicons::shipped().languages();
    let mut stories = BTreeMap::<_, usize>::new();
    let all = Vec::from_iter(records(GENERAL).into_iter().map(|it| it.document));
    let originals = all
        .iter()
        .filter_map(|it| Some((it.id.strip_suffix(".eng")?, &it.text)));
    let originals = BTreeMap::from_iter(originals);
    for story in &all {
        let original = originals[story.id.rsplit_once('.').unwrap().0];
        let language = story.language;
        let home = Gazetteer::of(language).country();
        if let Some(country) = home.filter(|_| languages.contains(&language)) {
            let (table, text) = (Localities::of(country, language), Folded::new(&story.text));
            let mut mentions = table.mentions(&text, std::iter::once(0..story.text.len()));
            // The detector takes no town out of a country's name, or out of a longer foreign one.
            let places = Gazetteer::of(language).mentions(&story.text, &text, None);
            mentions.retain(|town| {
                let mut foreign = places.iter().filter(|it| it.place != country);
                !original.contains(&town.locality.name)
                    && !foreign.any(|it| it.range.contains(&town.range.start))
            });
            for name in BTreeSet::from_iter(mentions.into_iter().map(|it| it.locality.name)) {
                *stories.entry((language, name)).or_default() += 1;
            }
        }
    }
    stories.retain(|_, count| *count > MOST_STORIES);
    assert!(stories.is_empty(), "{stories:?}");
}
