//! RSS and Atom.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, ensure};
use chrono::{NaiveDate, NaiveTime};
use feed_rs::model::{Entry, FeedType, Text};
use quick_xml::events::Event;

use super::sink::titled;
use super::{DateOrder, dates, markup};
use crate::corpus::{Document, Language};
use crate::text::clean;

/// It stands for a date that cannot be read, on its way through the parser.
const UNREAD: NaiveDate = NaiveDate::MIN;

pub struct ParsedFeed {
    pub title: Option<String>,
    pub entries: Vec<FeedEntry>,
    /// The first date that could not be read in just one way.
    pub unread_date: Option<String>,
}

pub struct FeedEntry {
    /// The feed's own name for it, if any. Other feeds may use the same for something else.
    pub guid: String,
    pub title: String,
    /// It has a date that cannot be read, so it must not pass for news of today.
    pub has_unread_date: bool,
    /// With the text that the feed itself gives, and no id.
    pub document: Document,
}

pub fn is_feed(start: &str) -> bool {
    let mut tags = start
        .split('<')
        .skip(1)
        .filter(|tag| !tag.starts_with(['?', '!']));
    let root = tags.next().unwrap_or_default();
    ["rss", "feed", "rdf:RDF"]
        .iter()
        .any(|name| root.starts_with(name))
}

/// `address` is where the feed came from, for links that are relative to it.
pub fn parse(xml: &str, address: Option<&str>, order: Option<DateOrder>) -> Result<ParsedFeed> {
    markup::check_limits(xml)?;
    // The text is UTF-8 by now, whatever its declaration says.
    let xml = xml.trim_start();
    let declaration = xml.split_once("?>").filter(|_| xml.starts_with("<?xml "));
    let xml = declaration.map_or(xml, |(_, rest)| rest);
    let rest = ["</rss>", "</feed>"]
        .iter()
        .find_map(|end| xml.split_once(end));
    ensure!(
        !rest.is_some_and(|(_, rest)| rest.trim_start().starts_with('<') && is_feed(rest)),
        "a second feed follows the first: give each a file of its own"
    );
    let unread = Arc::new(OnceLock::new());
    let unread_date = unread.clone();
    let parser = feed_rs::parser::Builder::new()
        .base_uri(address)
        .sanitize_content(false)
        // The default invents a random id, which would make an entry new at every reading.
        .id_generator(|_, _, _| String::new())
        .timestamp_parser(move |written| {
            let day = dates::parse(written).and_then(|date| date.day(None).or(date.day(order)));
            let day = day.or_else(|| {
                (!written.trim().is_empty()).then(|| unread.get_or_init(|| written.to_owned()))?;
                Some(UNREAD)
            });
            Some(day?.and_time(NaiveTime::MIN).and_utc())
        })
        .build();
    let xml = with_ampersands_escaped(&with_html_quoted(xml));
    let feed = (parser.parse(xml.as_bytes()))
        .map_err(|cause| anyhow!("this is not a sound RSS or Atom feed: {cause}"))?;
    let title = feed.title.as_ref().map(plain).transpose()?;
    let mut publishers = publishers(&xml);
    if publishers.len() != feed.entries.len() {
        publishers = vec![None; feed.entries.len()];
    }
    let entries = feed
        .entries
        .iter()
        .zip(publishers)
        .map(|(entry, publisher)| {
            let language = entry.language.as_ref().or(feed.language.as_ref());
            let language = language.and_then(|code| Language::parse(code).ok());
            let mut entry = entry_of(entry, publisher, feed.feed_type == FeedType::Atom)?;
            // Publishing systems claim English unless they are told otherwise, so the text must agree.
            let is_credible = |stated: &Language| {
                *stated != Language::ENGLISH
                    || Language::guesses(&entry.document.text).contains(stated)
            };
            entry.document.language = language.filter(is_credible).unwrap_or_default();
            Ok(entry)
        });
    Ok(ParsedFeed {
        entries: entries.collect::<Result<_>>()?,
        unread_date: unread_date.get().cloned(),
        title,
    })
}

/// Some feeds leave the HTML of a description unescaped, and the parser would stop at its first tag.
fn with_html_quoted(xml: &str) -> String {
    let mut pieces = xml.split("<description>");
    let mut quoted = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        quoted.push_str("<description>");
        let is_quoted = |html: &str| ["&lt;", "<!", "]]>"].iter().any(|sign| html.contains(sign));
        let is_bare = |html: &str| html.contains('<') && !is_quoted(html);
        match piece
            .split_once("</description>")
            .filter(|(html, _)| is_bare(html))
        {
            Some((html, rest)) => quoted.extend(["<![CDATA[", html, "]]></description>", rest]),
            None => quoted.push_str(piece),
        }
    }
    quoted
}

/// Many feeds write "Q&A" and links with a bare `&`, for which XML would refuse all their news.
fn with_ampersands_escaped(xml: &str) -> String {
    let mut escaped = String::with_capacity(xml.len());
    for piece in xml.split_inclusive("]]>") {
        let (markup, literal) = piece.split_at(piece.find("<![CDATA[").unwrap_or(piece.len()));
        let mut parts = markup.split('&');
        escaped.extend(parts.next());
        for part in parts {
            let after_name =
                part.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
            let is_entity = after_name.starts_with(';') && after_name.len() < part.len();
            escaped.extend([if is_entity { "&" } else { "&amp;" }, part]);
        }
        escaped.push_str(literal);
    }
    escaped
}

/// The `<source>` of each RSS item, in which aggregators name its publisher. The parser drops it.
fn publishers(xml: &str) -> Vec<Option<String>> {
    let (mut reader, mut found) = (quick_xml::Reader::from_str(xml), Vec::new());
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) if tag.name().as_ref() == "item" => found.push(None),
            Ok(Event::Start(tag)) if tag.name().as_ref() == "source" => {
                let name = reader.read_text(tag.name()).ok();
                let name = name.as_deref().map(|name| {
                    name.trim()
                        .trim_start_matches("<![CDATA[")
                        .trim_end_matches("]]>")
                });
                if let (Some(last), Some(name)) =
                    (found.last_mut(), name.filter(|it| !it.is_empty()))
                {
                    *last = Some(clean(&html_escape::decode_html_entities(name)));
                }
            }
            Ok(Event::Eof) | Err(_) => return found,
            Ok(_) => {}
        }
    }
}

fn entry_of(entry: &Entry, publisher: Option<String>, is_atom: bool) -> Result<FeedEntry> {
    let is_web = |link: &&str| link.starts_with("http://") || link.starts_with("https://");
    let pages = entry
        .links
        .iter()
        .filter(|link| link.target.is_none())
        .filter(|link| link.rel.as_deref().is_none_or(|rel| rel == "alternate"));
    let url = pages
        .map(|link| link.href.trim())
        .chain([entry.id.trim()])
        .find(is_web);
    let content = entry.content.as_ref().and_then(|content| {
        let body = content
            .body
            .as_deref()
            .filter(|body| !body.trim().is_empty())?;
        Some(if content.content_type.subty() == "plain" {
            Ok(body.to_owned())
        } else {
            markup::text_of(body)
        })
    });
    // RSS does not say whether a description is HTML, and it nearly always is.
    let summary = || {
        entry.summary.as_ref().map(|summary| {
            if is_atom && !is_mislabelled(&summary.content) {
                plain(summary)
            } else {
                markup::text_of(&summary.content)
            }
        })
    };
    let body = content.or_else(summary).transpose()?.unwrap_or_default();
    let title = entry
        .title
        .as_ref()
        .map(plain)
        .transpose()?
        .unwrap_or_default();
    // An aggregator ends the title with the publisher, and gives the same again as the text.
    let bare = publisher
        .as_ref()
        .and_then(|name| title.strip_suffix(&format!(" - {name}")));
    let title = bare.unwrap_or(&title).to_owned();
    let is_echo = |name: &String| {
        clean(&body)
            .strip_suffix(name)
            .is_some_and(|rest| rest.trim() == clean(&title))
    };
    let text = titled(
        &title,
        if publisher.as_ref().is_some_and(is_echo) {
            ""
        } else {
            &body
        },
    );
    let days = [entry.published, entry.updated].map(|moment| moment.map(|it| it.date_naive()));
    let date = days.into_iter().flatten().find(|&day| day != UNREAD);
    Ok(FeedEntry {
        has_unread_date: date.is_none() && days.contains(&Some(UNREAD)),
        guid: entry.id.trim().to_owned(),
        title,
        document: Document {
            url: url.map(str::to_owned),
            source: publisher,
            date,
            text,
            ..Document::default()
        },
    })
}

/// Many Atom feeds call their HTML text. End tags give it away.
fn is_mislabelled(text: &str) -> bool {
    ["</p>", "</a>", "</div>", "<br"]
        .iter()
        .any(|tag| text.contains(tag))
}

fn plain(text: &Text) -> Result<String> {
    if text.content_type.subty() == "plain" {
        Ok(html_escape::decode_html_entities(&text.content).into_owned())
    } else {
        markup::text_of(&text.content)
    }
}
