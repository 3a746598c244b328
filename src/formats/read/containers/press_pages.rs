//! Press exports that are one web page: Factiva and Europresse.

use anyhow::Result;
use dom_query::Selection;

use super::nexis::is_word_count;
use crate::corpus::{Document, Language};
use crate::formats::read::sink::titled;
use crate::formats::read::{dates, markup};

/// The articles of an export, or `None` if the page is not one.
pub fn articles(html: &str) -> Result<Option<Vec<Document>>> {
    let (selector, read): (_, fn(&Selection) -> Document) = if html.contains("DocPublicationName") {
        ("article:has(.DocPublicationName)", europresse)
    } else if html.contains("articleParagraph") {
        (
            "div.article:has([class$=Headline]):not(:has(div.article))",
            factiva,
        )
    } else {
        return Ok(None);
    };
    markup::check_limits(html)?;
    let tree = dom_query::Document::from(html);
    let articles: Vec<_> = tree.select(selector).iter().map(|it| read(&it)).collect();
    Ok(Some(articles).filter(|articles| !articles.is_empty()))
}

fn line_of(part: &Selection) -> String {
    Vec::from_iter(part.text().split_whitespace()).join(" ")
}

fn europresse(article: &Selection) -> Document {
    let line = |selector| line_of(&article.select_single(selector));
    // The document's number, such as news·20240305·LM·1, holds its date in every language.
    let number = line(".publiC-lblNodoc");
    let date = number
        .split(['·', '×'])
        .find_map(|part| dates::certain(part).filter(|_| part.len() == 8));
    let body = article.select(".docOcurrContainer");
    let body = if body.exists() {
        body
    } else {
        article.select("section")
    };
    let source = line(".DocPublicationName");
    Document {
        text: titled(
            &line(".titreArticleVisu, .titreArticle:not(:has(.titreArticleVisu))"),
            &body.formatted_text(),
        ),
        date: date.or_else(|| dates::certain(&line(".DocHeader"))),
        source: Some(source).filter(|source| !source.is_empty()),
        ..Document::default()
    }
}

/// An export has a table of fields with codes such as PD, or else the same values as bare lines.
fn factiva(article: &Selection) -> Document {
    let coded = |code: &str| {
        let mut rows = article.select("tr").iter();
        let row = rows.find(|row| line_of(&row.select_single("td")) == code)?;
        Some(line_of(&row.select("td").last()))
    };
    let lines: Vec<_> = (article.children().filter("div").iter())
        .map(|it| line_of(&it))
        .collect();
    let mut bare = (lines
        .into_iter()
        .skip_while(|line| !is_word_count(line))
        .skip(1))
    .filter(|line| !line.contains(':'));
    let paragraphs = article.select(".articleParagraph");
    let body: Vec<_> = paragraphs.iter().map(|it| line_of(&it)).collect();
    let title = line_of(&article.select_single("[class$=Headline]"));
    Document {
        text: titled(&title, &body.join("\n")),
        date: coded("PD")
            .or(bare.next())
            .and_then(|day| dates::certain(&day)),
        source: coded("SN").or(bare.next()),
        language: (coded("LA").and_then(|name| Language::parse(&name).ok())).unwrap_or_default(),
        ..Document::default()
    }
}
