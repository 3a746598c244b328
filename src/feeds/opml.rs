//! OPML, the list of feeds that feed readers exchange.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use html_escape::{decode_html_entities, encode_double_quoted_attribute};
use quick_xml::events::{BytesStart, Event};

use super::Feed;
use crate::corpus::Language;
use crate::formats::read::read_markup;
use crate::text::printable;

#[derive(Debug, Default)]
pub struct FeedList {
    pub feeds: Vec<Feed>,
    /// Why each of the other entries was left out.
    pub skipped: Vec<String>,
}

/// An outline's `language` and `country` hold for the outlines inside it too. The arguments hold
/// where no outline says, and may be empty.
pub fn read(path: &Path, language: &str, country: &str) -> Result<FeedList> {
    let (xml, name) = (read_markup(path)?, path.display());
    let line_at = |at: u64| {
        xml.bytes()
            .take(at as usize)
            .filter(|&byte| byte == b'\n')
            .count()
            + 1
    };
    let mut reader = quick_xml::Reader::from_str(&xml);
    let (mut list, mut outer) = (FeedList::default(), Vec::<[String; 2]>::new());
    let given = [language, country].map(str::to_owned);
    loop {
        let event = reader.read_event();
        let event =
            event.with_context(|| format!("{name}, line {}", line_at(reader.error_position())))?;
        let (tag, has_inner) = match event {
            Event::Start(tag) => (tag, true),
            Event::Empty(tag) => (tag, false),
            Event::End(_) => {
                outer.pop();
                continue;
            }
            Event::Eof => break,
            _ => continue,
        };
        let [language, country] = outer.last().unwrap_or(&given).clone();
        // The standard allows "unknown" and lists, and neither names a language.
        let own = attribute(&tag, "language").and_then(|own| Language::parse(&own).ok());
        let own = own.filter(|own| *own != Language::UNKNOWN);
        let language = own.map_or(language, |own| own.to_string());
        let country = attribute(&tag, "country").unwrap_or(country);
        if let Some(address) = attribute(&tag, "xmlUrl") {
            let title = attribute(&tag, "title").or_else(|| attribute(&tag, "text"));
            match Feed::new(&address, &language, &country) {
                Ok(feed) => list.feeds.push(Feed {
                    name: title,
                    ..feed
                }),
                Err(cause) => list.skipped.push(format!("{name}: {cause}")),
            }
        }
        if has_inner {
            outer.push([language, country]);
        }
    }
    ensure!(outer.is_empty(), "{name} ends too early. Was it cut short?");
    ensure!(
        !list.feeds.is_empty() || !list.skipped.is_empty(),
        "{name} lists no feeds: it should be OPML, with an xmlUrl in each outline"
    );
    Ok(list)
}

/// Lists that are written by hand leave the `&` of an address bare, which XML would refuse.
fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut all = tag.attributes().flatten();
    let found = all.find(|attribute| attribute.key.as_ref().eq_ignore_ascii_case(name))?;
    let value = printable(decode_html_entities(&found.value).trim()).into_owned();
    Some(value).filter(|value| !value.is_empty())
}

pub fn write(feeds: &[Feed], out: &mut dyn Write) -> Result<()> {
    writeln!(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opml version=\"2.0\">"
    )?;
    writeln!(
        out,
        "  <head><title>epimotif feeds</title></head>\n  <body>"
    )?;
    for feed in feeds {
        let attributes = [
            (
                "text",
                Some(feed.name.clone().unwrap_or_else(|| feed.shown_url())),
            ),
            ("xmlUrl", Some(feed.url.clone())),
            (
                "language",
                feed.language.map(|language| language.to_string()),
            ),
            (
                "country",
                feed.country.map(|country| country.code().to_owned()),
            ),
        ];
        write!(out, "    <outline type=\"rss\"")?;
        for (name, value) in attributes
            .iter()
            .filter_map(|(name, value)| Some((name, value.as_ref()?)))
        {
            write!(out, " {name}=\"{}\"", encode_double_quoted_attribute(value))?;
        }
        writeln!(out, "/>")?;
    }
    Ok(writeln!(out, "  </body>\n</opml>")?)
}
