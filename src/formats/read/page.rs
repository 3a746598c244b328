//! Web pages, cut down to their title and paragraphs.

use anyhow::Result;
use dom_smoothie::{Config, Readability, TextMode};
use serde_json::Value;

use super::sink::titled;
use super::tools::daniel;
use super::{dates, markup};
use crate::corpus::{Document, Language};
use crate::text::{clean, fold};

pub fn is_page(start: &str) -> bool {
    let start = start.to_lowercase();
    [
        "<!doctype html",
        "<html",
        "<head",
        "<body",
        "<p>",
        "<h1",
        "<div",
        "<article",
    ]
    .iter()
    .any(|tag| start.contains(tag))
}

/// The page as an article without an id. Its text is empty if it has none. `known_title`, if
/// not empty, replaces the page's own.
pub fn parse(html: &str, known_title: &str) -> Result<Document> {
    if is_cleaned(html) {
        let text = titled(known_title, &daniel::paragraphs(html));
        return Ok(Document {
            text,
            ..Document::default()
        });
    }
    markup::check_limits(html)?;
    let tree = dom_query::Document::from(html);
    let attribute = |selector, name| {
        tree.select(selector)
            .attr(name)
            .map(|value| value.trim().to_owned())
    };
    let url = attribute("link[rel=canonical]", "href")
        .or_else(|| attribute("meta[property='og:url']", "content"));
    let headings: Vec<_> = (tree
        .select("h1, h2, h3, [class*=title], [class*=headline]")
        .iter())
    .take(200)
    .map(|heading| one_line(&heading.text()))
    .filter(|heading| !heading.is_empty())
    .collect();
    let window_title = one_line(&tree.select_single("title").text());
    let stated_body = stated_body(&tree)?;
    let config = Config {
        text_mode: TextMode::Formatted,
        ..Config::default()
    };
    let Ok(article) = Readability::with_document(tree, None, Some(config))?.parse() else {
        return Ok(Document::default());
    };
    let own_title = one_line(&article.title);
    let title = headline([&own_title, &window_title], &headings);
    let titles = [title, known_title].map(|title| fold(&clean(title)));
    let title = if known_title.is_empty() {
        title
    } else {
        known_title
    };
    // Galleries and "share" boxes say the title again, and a repeat is what detection looks for.
    let shown = clean(&article.text_content);
    let body = stated_body
        .filter(|stated| stated.len() > 2 * shown.len())
        .unwrap_or(shown);
    let body: Vec<_> = body
        .lines()
        .filter(|line| !titles.contains(&fold(line)))
        .collect();
    // Templates claim English whatever they are filled with.
    let language = article.lang.and_then(|code| Language::parse(&code).ok());
    let language = language.filter(|language| *language != Language::ENGLISH);
    Ok(Document {
        text: titled(title, &body.join("\n")),
        language: language.unwrap_or_default(),
        language_guessed: true,
        url: url.filter(|url| url.starts_with("http")),
        date: article.published_time.as_deref().and_then(dates::certain),
        ..Document::default()
    })
}

/// The article as the page gives it to search engines, which is whole where a paywall shows a line.
fn stated_body(tree: &dom_query::Document) -> Result<Option<String>> {
    fn body_in(value: &Value) -> Option<&str> {
        match value {
            Value::Array(list) => list.iter().find_map(body_in),
            _ => value["articleBody"]
                .as_str()
                .or_else(|| body_in(value.get("@graph")?)),
        }
    }
    let scripts = tree.select("script[type='application/ld+json']");
    let mut values = scripts
        .iter()
        .flat_map(|script| serde_json::from_str(&script.text()));
    let body = values.find_map(|value| body_in(&value).map(markup::text_of_cell));
    Ok(body.transpose()?.as_deref().map(clean))
}

/// The address of the feed that a page announces.
pub fn feed_link(html: &str) -> Option<String> {
    markup::check_limits(html).ok()?;
    let tree = dom_query::Document::from(html);
    let links = tree.select("link[type='application/rss+xml'], link[type='application/atom+xml']");
    links.attr("href").map(String::from)
}

/// The heading that a title quotes, without the site's name around it; or else the first title.
fn headline<'a>(titles: [&'a str; 2], headings: &'a [String]) -> &'a str {
    let is_most_of =
        |title: &str, heading: &str| 2 * heading.len() >= title.len() && title.contains(heading);
    let quoted = |title: &str| {
        let quoted = headings.iter().filter(|heading| is_most_of(title, heading));
        quoted.max_by_key(|heading| heading.len())
    };
    let only_heading = headings.first().filter(|_| titles[0].is_empty());
    let heading = titles.into_iter().rev().find_map(quoted).or(only_heading);
    heading.map_or(titles[0], String::as_str)
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether this is a file of the DAnIEL corpus: bare paragraphs, with nothing to cut away.
fn is_cleaned(html: &str) -> bool {
    let lower = html.to_ascii_lowercase();
    let furniture = [
        "<title", "<div", "<a ", "<h1", "<h2", "<table", "<script", "<style", "<br", "<nav", "<p ",
        "<!", "&amp;", "&nbsp;",
    ];
    html.contains("<p>")
        && html.contains("<body>")
        && !furniture.iter().any(|tag| lower.contains(tag))
}
