//! The present article as a web page, for scripts that a terminal draws badly.

use html_escape::encode_text;
use unicode_segmentation::UnicodeSegmentation;

use super::article::{Article, Highlight};
use crate::text::paragraphs;
use crate::tui::prelude::*;

const STYLE: &str = "body{max-width:42em;margin:2em auto;padding:0 1em;font:20px/1.7 sans-serif}\
    h1{font-size:1.4em}footer{font-size:.7em;opacity:.7}\
    mark{background:none;color:inherit}\
    .disease{background:#ffb3a7;color:#000}.searched{background:#ffe66b;color:#000}\
    .place{background:#b5e6f7;color:#000;text-decoration:underline}\
    .idle{text-decoration:underline dotted}";

pub fn web_page(article: &Article, cx: &Context) -> String {
    let (document, text) = (&article.document, &article.document.text);
    let mut kinds = vec![None; text.len()];
    for (range, kind) in article.highlights(cx) {
        kinds[range].fill(Some(kind));
    }
    let mut body = String::new();
    for paragraph in paragraphs(text) {
        let tag = if paragraph.start == 0 { "h1" } else { "p" };
        // A highlight widens to whole graphemes, or a browser would break the syllable.
        let graphemes = text[paragraph.clone()]
            .grapheme_indices(true)
            .map(|(at, grapheme)| {
                let kinds = &kinds[paragraph.start + at..][..grapheme.len()];
                (kinds.iter().copied().max().flatten(), grapheme)
            });
        body += &format!("<{tag} dir=\"auto\">");
        for run in graphemes.collect::<Vec<_>>().chunk_by(|a, b| a.0 == b.0) {
            let words: String = run.iter().map(|(_, grapheme)| *grapheme).collect();
            body += &match run[0].0.map(class) {
                Some(class) => format!("<mark class=\"{class}\">{}</mark>", encode_text(&words)),
                None => encode_text(&words).into_owned(),
            };
        }
        body += &format!("</{tag}>\n");
    }
    let about = [
        Some(&document.id),
        document.source.as_ref(),
        document.url.as_ref(),
    ];
    let about: Vec<&str> = about.into_iter().flatten().map(String::as_str).collect();
    format!(
        "<!doctype html>\n<html lang=\"{}\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"color-scheme\" content=\"light dark\">\n<title>{}</title>\n\
         <style>{STYLE}</style>\n{body}<footer>{}</footer>\n</html>\n",
        document.language,
        encode_text(cx.project.article(article.ix).title()),
        encode_text(&about.join(" · ")),
    )
}

fn class(kind: Highlight) -> &'static str {
    match kind {
        Highlight::Disease => "disease",
        Highlight::Place => "place",
        Highlight::Searched => "searched",
        Highlight::Repeat | Highlight::IdleDisease | Highlight::IdlePlace => "idle",
    }
}
