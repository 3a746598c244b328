//! What pages and feeds share: the limit on nesting, and the text of a piece of HTML.

use anyhow::{Result, ensure};

use super::limits::MARKUP_DEPTH;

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

/// Refuses markup so deep that parsing it would take quadratic time or all of the stack.
pub fn check_depth(markup: &str) -> Result<()> {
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
    check_depth(html)?;
    let tree = dom_query::Document::from(html);
    tree.select("script, style, head").remove();
    Ok(tree.formatted_text().to_string())
}
