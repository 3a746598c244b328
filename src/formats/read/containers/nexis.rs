//! Press exports that are text: Nexis in its old and its new layout, and Factiva.

use crate::corpus::{Document, Language};
use crate::formats::read::dates;
use crate::formats::read::sink::titled;
use crate::text::fold;

/// The fields that stand above an article's body, folded, in the languages that Nexis is sold in.
const HEAD_FIELDS: &str = "section length byline dateline highlight source edition rubrique \
    longueur auteur origine-depeche rubrik lange autor sectie lengte seccion longitud";
/// Those that follow it.
const TAIL_FIELDS: &str = "load-date language publication-type graphic document-type journal-code \
    subject geographic date-chargement langue type-publication update sprache publikationstyp \
    grafik taal idioma fecha-carga";
/// The lines that open and close the body in the new layout.
const BODY: [&str; 5] = ["body", "corps", "texte", "cuerpo", "textkorper"];
const AFTER_BODY: [&str; 3] = ["classification", "graphic", "klassifizierung"];
const END: [&str; 5] = [
    "end of document",
    "fin du document",
    "ende des dokuments",
    "fin del documento",
    "einde van document",
];
/// No line of a heading is longer.
const SHORT: usize = 120;

/// The articles of an export, or `None` if the text is not one.
pub fn articles(text: &str) -> Option<Vec<Document>> {
    let lines = || {
        text.lines()
            .flat_map(|line| line.split('\r'))
            .map(str::trim)
    };
    let is_end =
        |line: &&str| (10..30).contains(&line.len()) && END.contains(&&*line.to_lowercase());
    lines().find(|line| is_counter(line) || is_end(line) || is_accession(line))?;
    // One empty line says as much as many.
    let mut was_empty = false;
    let lines: Vec<_> = lines()
        .filter(|line| !std::mem::replace(&mut was_empty, line.is_empty()) || !line.is_empty())
        .collect();
    if lines.iter().any(|line| is_counter(line)) {
        let blocks = lines.split(|line| is_counter(line)).skip(1);
        let articles: Vec<_> = blocks.map(|block| counted(&paragraphs(block))).collect();
        return Some(articles).filter(|all| all.len() > 1 || all[0].date.is_some());
    }
    let is_nexis = lines.iter().any(is_end);
    let ends = |line: &&str| {
        if is_nexis {
            is_end(line)
        } else {
            is_accession(line)
        }
    };
    let last = lines.iter().rposition(ends)?;
    // A lone document of any kind may end so.
    lines
        .iter()
        .find(|line| is_one_of(line, &BODY) || is_word_count(line))?;
    let blocks = lines[..last].split(ends).chain([&lines[last + 1..]]);
    let blocks =
        blocks.map(|block| Vec::from_iter(block.iter().copied().filter(|it| !it.is_empty())));
    // What follows the last article is a summary of the search, or an article that was cut short.
    let mut blocks: Vec<_> = blocks.collect();
    blocks.pop_if(|rest| {
        !rest
            .iter()
            .any(|line| is_one_of(line, &BODY) || is_word_count(line))
    });
    let read = if is_nexis { ended } else { factiva };
    Some(blocks.iter().map(|block| read(block)).collect())
}

/// "3 of 10 DOCUMENTS" or "Dokument 3 von 10".
fn is_counter(line: &str) -> bool {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_document = |word: &str| {
        ["docum", "dokum"]
            .iter()
            .any(|it| fold(word).starts_with(it))
    };
    match Vec::from_iter(line.split_whitespace().take(5))[..] {
        [nth, _, all, word] | [word, nth, _, all] if is_number(nth) && is_number(all) => {
            is_document(word)
        }
        _ => false,
    }
}

/// Factiva ends an article with a line such as "Document LBA0000020240305ek3500123".
fn is_accession(line: &str) -> bool {
    let number = line
        .strip_prefix("Document ")
        .or(line.strip_prefix("Dokument "));
    number.is_some_and(|it| it.len() == 25 && it.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

/// "60 words", in any language.
pub fn is_word_count(line: &str) -> bool {
    let is_figure = |c: char| c.is_ascii_digit() || ",. ".contains(c);
    let word = line.trim_start_matches(is_figure);
    line.starts_with(|c: char| c.is_ascii_digit())
        && !word.is_empty()
        && word.chars().all(char::is_alphabetic)
}

fn is_one_of(line: &str, words: &[&str]) -> bool {
    line.len() < SHORT && words.contains(&&*fold(line))
}

fn paragraphs(lines: &[&str]) -> Vec<String> {
    let runs = lines.split(|line| line.is_empty());
    runs.filter(|run| !run.is_empty())
        .map(|run| run.join(" "))
        .collect()
}

/// The value, if the line is one of these fields.
fn field<'a>(line: &'a str, names: &str) -> Option<&'a str> {
    let (name, value) = line.split_once(':').filter(|(name, _)| name.len() < 20)?;
    let name = fold(name.trim());
    (names.split_whitespace().any(|known| known == name)).then(|| value.trim())
}

fn is_copyright(line: &str) -> bool {
    ["Copyright", "©", "(c)", "(C)"]
        .iter()
        .any(|sign| line.starts_with(sign))
}

fn date_in(line: &str) -> Option<chrono::NaiveDate> {
    let is_field = line
        .split_once(':')
        .is_some_and(|(name, _)| !name.contains(char::is_numeric));
    (line.len() < SHORT && !is_field).then(|| dates::certain(line))?
}

/// The old layout: the source, the date, the title, fields, the body, and more fields.
fn counted(paragraphs: &[String]) -> Document {
    let lines: Vec<_> = paragraphs.iter().map(String::as_str).collect();
    let dated = lines
        .iter()
        .take(4)
        .position(|line| date_in(line).is_some());
    let rest = &lines[dated.map_or(0, |at| at + 1)..];
    let is_head = |line: &&str| field(line, HEAD_FIELDS).is_some();
    let fields = rest.iter().take(4).position(is_head).unwrap_or(0);
    let start = fields
        + rest[fields..]
            .iter()
            .take_while(|line| is_head(line))
            .count();
    Document {
        date: dated.and_then(|at| date_in(lines[at])),
        source: dated.filter(|&at| at > 0).map(|_| lines[0].to_owned()),
        ..with_body(&rest[..fields].join(" "), &rest[start..])
    }
}

/// The new layout: the title, the source, the date, fields, "Body", the body, and more fields. A
/// cover page may come before the first.
fn ended(lines: &[&str]) -> Document {
    let body = lines.iter().position(|line| is_one_of(line, &BODY));
    let head = &lines[..body.unwrap_or(lines.len().min(3))];
    let dated = head
        .iter()
        .skip(2)
        .rposition(|line| date_in(line).is_some());
    let line = |nth: usize| head.get(dated.unwrap_or(0) + nth).copied();
    Document {
        date: line(2).and_then(date_in),
        source: line(1).map(str::to_owned),
        ..with_body(
            line(0).unwrap_or_default(),
            &lines[body.map_or(head.len(), |at| at + 1)..],
        )
    }
}

/// A section perhaps, the title, an author perhaps, the length, the date, the source, codes, the
/// copyright, and the body.
fn factiva(lines: &[&str]) -> Document {
    let Some(length) = lines.iter().position(|line| is_word_count(line)) else {
        return with_body("", lines);
    };
    let title = lines[..length]
        .iter()
        .rev()
        .take(3)
        .max_by_key(|line| line.len());
    let rest = &lines[length + 1..];
    let copyright = rest.iter().take(12).position(|line| is_copyright(line));
    let head = &rest[..copyright.map_or(rest.len().min(2), |at| at + 1)];
    Document {
        date: head.first().and_then(|line| date_in(line)),
        source: (head.iter().skip(1).find(|line| !line.contains(':'))).map(|&line| line.to_owned()),
        language: (head
            .iter()
            .rev()
            .nth(1)
            .and_then(|name| Language::parse(name).ok()))
        .filter(|_| head.len() > 3)
        .unwrap_or_default(),
        ..with_body(title.unwrap_or(&""), &rest[head.len()..])
    }
}

fn with_body(title: &str, lines: &[&str]) -> Document {
    // A paragraph may open with "Update:", so a field ends the body only if it is short.
    let is_tail = |line: &&str| {
        let is_field = |value: &str| value.len() < 40 || line.starts_with("GRAPHIC:");
        field(line, TAIL_FIELDS).is_some_and(is_field) || is_one_of(line, &AFTER_BODY)
    };
    let (body, tail) = lines.split_at(lines.iter().position(is_tail).unwrap_or(lines.len()));
    let body = body
        .split_last()
        .filter(|(last, _)| is_copyright(last))
        .map_or(body, |(_, rest)| rest);
    let language = tail
        .iter()
        .find_map(|line| field(line, "language langue sprache taal idioma"));
    let language = language.and_then(|names| Language::parse(names.split(';').next()?).ok());
    Document {
        text: titled(title, &body.join("\n")),
        language: language.unwrap_or_default(),
        ..Document::default()
    }
}
