//! The bulletin as one Markdown file, with its pictures inside it.

use std::fmt;
use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::bulletin::{COLUMNS, byline, facts, row, standing};
use super::{Bulletin, pictures};

/// Text that stays text, on one line.
struct Plain<'a>(&'a str);

impl fmt::Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // No line starts with a user's text, so the marks of lists and headings need no escape.
        self.0.chars().try_for_each(|c| match c {
            '\n' | '\r' => f.write_str(" "),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' | '{' | '}' => {
                write!(f, "\\{c}")
            }
            c => write!(f, "{c}"),
        })
    }
}

pub fn write(bulletin: &Bulletin, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "# {}\n", bulletin.title)?;
    for sentence in &bulletin.summary {
        writeln!(out, "{}\n", Plain(sentence))?;
    }
    // Pictures are named here and spelt out at the end, so that the text can be read as it is.
    let mut drawn = Vec::new();
    let mut picture = |svg: Option<String>, name: &str, key: &str| {
        drawn.extend(svg.as_deref().map(|svg| BASE64_STANDARD.encode(svg)));
        svg.map(|_| format!("![{name}][picture-{}]\n\n*{key}*\n\n", drawn.len()))
            .unwrap_or_default()
    };
    write!(
        out,
        "{}",
        picture(pictures::map(&bulletin.outbreaks), "Map", pictures::MAP_KEY)
    )?;
    if !bulletin.outbreaks.is_empty() {
        writeln!(
            out,
            "| | {} |\n|--:|---|---|---|--:|--:|--:|",
            COLUMNS.join(" | ")
        )?;
    }
    for (number, outbreak) in (1..).zip(&bulletin.outbreaks) {
        writeln!(
            out,
            "| {number} | {} |",
            row(outbreak).map(|it| Plain(&it).to_string()).join(" | ")
        )?;
    }
    for ((number, outbreak), details) in (1..).zip(&bulletin.outbreaks).zip(&bulletin.details) {
        writeln!(
            out,
            "\n## {number}. {} ({})\n",
            Plain(&outbreak.title()),
            standing(outbreak)
        )?;
        if let Some(assessment) = &outbreak.tracking.assessment {
            writeln!(out, "**Assessment:** {}\n", Plain(assessment))?;
        }
        for fact in facts(outbreak) {
            writeln!(out, "{}\n", Plain(&fact))?;
        }
        write!(
            out,
            "{}",
            picture(
                pictures::curve(&outbreak.curves),
                "Cases and deaths",
                pictures::CURVE_KEY
            )
        )?;
        writeln!(out, "Sources:\n")?;
        for excerpt in &details.excerpts {
            let title = format!("“{}”", Plain(&excerpt.title.plain()));
            let title = excerpt.link().map_or(title.clone(), |url| {
                format!("[{title}](<{}>)", url.as_str().replace('\\', "%5C"))
            });
            let about = [
                excerpt.publisher.clone(),
                Some(byline(excerpt)),
                excerpt.gist(),
            ];
            writeln!(
                out,
                "- {title} · {}",
                Plain(&Vec::from_iter(about.into_iter().flatten()).join(" · "))
            )?;
        }
    }
    writeln!(out, "\n---\n\n{}\n", Plain(&bulletin.method))?;
    for (number, encoded) in (1..).zip(drawn) {
        writeln!(
            out,
            "[picture-{number}]: data:image/svg+xml;base64,{encoded}"
        )?;
    }
    Ok(())
}
