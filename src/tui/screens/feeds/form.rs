//! The form for adding or changing a feed.

use super::Feeds;
use crate::feeds::{self, Feed};
use crate::tui::prelude::*;

pub fn open(old: Option<Feed>, cx: &mut Context) {
    let (title, shown) = match old.clone() {
        Some(feed) => {
            let language = feed.language.map(|language| language.to_string());
            let country = feed.country.map(|country| country.code().to_owned());
            ("Change the feed", [Some(feed.url), language, country])
        }
        None => ("Add a feed", Default::default()),
    };
    let [address, language, country] = shown.map(Option::unwrap_or_default);
    let questions = [
        Question("Address", &address, "of an RSS or Atom feed"),
        Question(
            "Language",
            &language,
            "such as sw or Swahili; else it is guessed",
        ),
        Question(
            "Country",
            &country,
            "such as KE or Kenya; for news that names no place",
        ),
    ];
    cx.open(Questions::new(
        title,
        questions,
        move |screen: &mut Feeds, [address, language, country], cx| {
            let mut feed = Feed::new(address, language, country)?;
            if let Some(old) = &old {
                feed.name.clone_from(&old.name);
                feeds::replace_feed(&mut cx.project, old, &feed)?;
            } else if feeds::add_feeds(&mut cx.project, std::slice::from_ref(&feed))? > 0 {
                cx.say(format!("Added the feed. {} fetches.", cx.key("fetch")));
            } else {
                cx.say("That feed was there already.");
            }
            screen.select(&feed, cx)
        },
    ));
}
