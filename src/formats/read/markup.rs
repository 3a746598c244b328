//! What pages and feeds share: the limits on markup, and the text of a piece of HTML.

use anyhow::{Result, ensure};

use super::limits::{ATTRIBUTES, MARKUP_DEPTH};

/// Elements that have no end tag, or that the next of their kind closes.
const UNNESTED: [&str; 27] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source",
    "track", "wbr", "p", "li", "dt", "dd", "tr", "td", "th", "option", "a", "tbody", "html",
    "body", "frame",
];

/// Elements of running text. Their end tags close nothing but themselves.
const INLINE: [&str; 12] = [
    "b", "i", "u", "s", "em", "strong", "font", "span", "small", "big", "code", "tt",
];

/// Elements that a slash does not close in HTML, though it seems to.
const BLOCKS: [&str; 8] = [
    "div",
    "section",
    "article",
    "ul",
    "ol",
    "blockquote",
    "center",
    "span",
];

/// Refuses markup that would take quadratic time or all of the stack to parse.
pub fn check_limits(markup: &str) -> Result<()> {
    check_attributes(markup).and_then(|()| check_depth(markup))
}

fn check_attributes(markup: &str) -> Result<()> {
    let lower = markup.to_ascii_lowercase();
    let mut rest = &lower[..];
    while let Some((_, tag)) = rest.split_once('<') {
        rest = tag;
        if tag.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/') {
            let (length, attributes) = measure_tag(tag);
            ensure!(
                attributes <= ATTRIBUTES,
                "an element has more attributes than the limit of {ATTRIBUTES}"
            );
            rest = &tag[length..];
        }
        let unparsed = [("script", "</script"), ("style", "</style"), ("!--", "-->")];
        if let Some((_, end)) = unparsed.iter().find(|(start, _)| tag.starts_with(start)) {
            rest = rest.split_once(end).map_or("", |(_, after)| after);
        }
    }
    Ok(())
}

/// The bytes of a tag after its `<`, and the number of its attributes.
fn measure_tag(tag: &str) -> (usize, usize) {
    let (mut attributes, mut quote, mut last, mut is_apart) = (0, None, b'<', false);
    for (at, byte) in tag.bytes().enumerate() {
        match (quote, byte) {
            (Some(open), _) if byte == open => (quote, is_apart) = (None, true),
            (Some(_), _) => {}
            (None, b'>') => return (at, attributes),
            (None, b'"' | b'\'') if last == b'=' => (quote, last) = (Some(byte), byte),
            (None, _) if byte.is_ascii_whitespace() || byte == b'/' => is_apart = true,
            (None, _) => {
                attributes += usize::from(std::mem::take(&mut is_apart));
                last = byte;
            }
        }
    }
    (tag.len(), attributes)
}

fn check_depth(markup: &str) -> Result<()> {
    let mut open: Vec<String> = Vec::new();
    for piece in markup.split('<').skip(1) {
        let (tag, _) = piece.split_once('>').unwrap_or((piece, ""));
        let name = tag
            .trim_start_matches('/')
            .split([' ', '\t', '\n', '\r', '/'])
            .next();
        let name = name.unwrap_or_default().to_ascii_lowercase();
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic());
        let closes_itself = tag.ends_with('/') && !BLOCKS.contains(&&*name);
        if !is_name || closes_itself || UNNESTED.contains(&&*name) {
            continue;
        }
        if !tag.starts_with('/') {
            open.push(name);
        } else if let Some(at) = open.iter().rposition(|outer| *outer == name) {
            match INLINE.contains(&&*name) {
                true => drop(open.remove(at)),
                false => open.truncate(at),
            }
        }
        ensure!(
            open.len() <= MARKUP_DEPTH,
            "its elements are nested deeper than the limit of {MARKUP_DEPTH}"
        );
    }
    Ok(())
}

/// All the text of a piece of HTML, a paragraph a line.
pub fn text_of(html: &str) -> Result<String> {
    if !html.contains('<') {
        return Ok(html_escape::decode_html_entities(html).into_owned());
    }
    check_limits(html)?;
    let tree = dom_query::Document::from(html);
    tree.select("script, style, head").remove();
    Ok(tree.formatted_text().to_string())
}

/// Whether a cell's text is HTML. A bare `<` or `&` is not enough, since people write those.
pub fn is_markup(text: &str) -> bool {
    const SIGNS: [&str; 9] = [
        "<br", "<img ", "<p>", "&nbsp;", "&amp;", "&quot;", "&#", "&rsquo;", "&eacute;",
    ];
    memchr::memchr2_iter(b'<', b'&', text.as_bytes()).any(|at| {
        let rest = &text[at..];
        let name = rest
            .strip_prefix("</")
            .and_then(|rest| rest[..rest.floor_char_boundary(12)].split_once('>'));
        let is_element = |(name, _): (&str, &str)| {
            let known = UNNESTED
                .iter()
                .chain(&INLINE)
                .chain(&BLOCKS)
                .chain(&["h1", "h2", "h3"]);
            known
                .into_iter()
                .any(|known| known.eq_ignore_ascii_case(name))
        };
        name.is_some_and(is_element) || SIGNS.iter().any(|sign| rest.starts_with(sign))
    })
}

/// As [`text_of`], for a cell whose line breaks may be all that parts its paragraphs.
pub fn text_of_cell(html: &str) -> Result<String> {
    let parts_itself = ["<p", "<P", "<br", "<BR", "<div"]
        .iter()
        .any(|tag| html.contains(tag));
    match parts_itself || !html.contains('<') {
        true => text_of(html),
        false => text_of(&html.replace('\n', "<br>")),
    }
}
