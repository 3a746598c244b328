//! The bulletin as one page with no script and nothing to fetch, so that it can be mailed and printed.
//!
//! Whatever came from an article or a person passes through [`Text`], and only web addresses
//! become links. The page's own policy forbids scripts and requests besides.

use std::fmt;
use std::io::Write;

use anyhow::Result;

use super::bulletin::{COLUMNS, byline, day, facts, row, standing};
use super::{Bulletin, Text, pictures};
use crate::events::{Excerpt, Mark, MarkedText, Outbreak, OutbreakDetails, Timeline};
use crate::text::counted;

const STYLE: &str = include_str!("report.css");

impl fmt::Display for MarkedText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(text, mark)| match mark {
            Some(Mark::Motif) => write!(f, "<mark>{}</mark>", Text(text)),
            Some(Mark::Place) => write!(f, "<u>{}</u>", Text(text)),
            None => Text(text).fmt(f),
        })
    }
}

pub fn write(bulletin: &Bulletin, out: &mut dyn Write) -> Result<()> {
    let title = &bulletin.title;
    writeln!(
        out,
        r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>{title}</title>
<style>{STYLE}</style></head><body>
<h1>{title}</h1>"#
    )?;
    for sentence in &bulletin.summary {
        writeln!(out, r#"<p class="lede">{}</p>"#, Text(sentence))?;
    }
    figure(out, pictures::map(&bulletin.outbreaks), pictures::MAP_KEY)?;
    // The events that someone follows come before the long list of all.
    let followed = bulletin
        .outbreaks
        .partition_point(|it| it.tracking.state.is_followed());
    let mut sections = (1..).zip(bulletin.outbreaks.iter().zip(&bulletin.details));
    for (number, (outbreak, details)) in sections.by_ref().take(followed) {
        section(out, number, outbreak, details, bulletin)?;
    }
    if !bulletin.outbreaks.is_empty() {
        overview(out, bulletin)?;
    }
    for (number, (outbreak, details)) in sections {
        section(out, number, outbreak, details, bulletin)?;
    }
    Ok(writeln!(
        out,
        r#"<footer class="aside">{}</footer></body></html>"#,
        Text(&bulletin.method)
    )?)
}

fn figure(out: &mut dyn Write, svg: Option<String>, key: &str) -> Result<()> {
    Ok(svg.map_or(Ok(()), |svg| {
        writeln!(out, "<figure>{svg}<figcaption>{key}</figcaption></figure>")
    })?)
}

fn overview(out: &mut dyn Write, bulletin: &Bulletin) -> Result<()> {
    writeln!(
        out,
        r#"<h2 class="list">All events</h2><div class="wide"><table><thead><tr><th><th>{}</thead><tbody>"#,
        COLUMNS.join("<th>")
    )?;
    for (number, outbreak) in (1..).zip(&bulletin.outbreaks) {
        let mut cells = row(outbreak).map(|cell| Text(&cell).to_string());
        if number <= bulletin.details.len() {
            cells[0] = format!(r##"<a href="#event-{number}"><bdi>{}</bdi></a>"##, cells[0]);
        }
        writeln!(out, "<tr><td>{number}<td>{}", cells.join("<td>"))?;
    }
    Ok(writeln!(out, "</tbody></table></div>")?)
}

fn section(
    out: &mut dyn Write,
    number: usize,
    outbreak: &Outbreak,
    details: &OutbreakDetails,
    bulletin: &Bulletin,
) -> Result<()> {
    writeln!(
        out,
        r#"<section id="event-{number}"><h2>{number}. <bdi>{}</bdi> <span class="standing{}">{}</span></h2>"#,
        Text(&outbreak.title()),
        if outbreak.tracking.state.is_followed() {
            " followed"
        } else {
            ""
        },
        standing(outbreak),
    )?;
    if let Some(assessment) = &outbreak.tracking.assessment {
        writeln!(
            out,
            r#"<p class="assessment"><b>Assessment:</b> <bdi>{}</bdi></p>"#,
            Text(assessment)
        )?;
    }
    for fact in facts(outbreak) {
        writeln!(out, "<p>{}</p>", Text(&fact))?;
    }
    match (
        pictures::curve(&outbreak.curves),
        Timeline::of(outbreak, bulletin.now, 90),
    ) {
        (None, Some(timeline)) if outbreak.reports.len() > 2 => chart(out, &timeline)?,
        (curve, _) => figure(out, curve, pictures::CURVE_KEY)?,
    }
    if !details.notes.is_empty() {
        writeln!(out, "<dl>")?;
        for notes in details.notes.chunk_by(|a, b| a.class == b.class) {
            writeln!(out, "<dt>{}", notes[0].class.name())?;
            for note in notes {
                let (language, sentence) = (note.language, Text(&note.sentence));
                let date = note.date.map(day).unwrap_or_default();
                writeln!(
                    out,
                    r#"<dd><bdi lang="{language}">{sentence}</bdi> <time class="aside">{date}</time>"#
                )?;
            }
        }
        writeln!(out, "</dl>")?;
    }
    for excerpt in &details.excerpts {
        article(out, excerpt)?;
    }
    let more = outbreak.reports.len() - details.excerpts.len();
    if more > 0 {
        let more = counted(more, "more article");
        writeln!(out, r#"<p class="aside">And {more}.</p>"#)?;
    }
    Ok(writeln!(out, "</section>")?)
}

/// The articles over time, for an event that has no curve of cases.
fn chart(out: &mut dyn Write, timeline: &Timeline) -> Result<()> {
    let (peak, unit) = (timeline.peak(), timeline.unit());
    let width = (timeline.counts.len() * 3).clamp(50, 100);
    write!(
        out,
        r#"<figure style="width:{width}%"><div class="bars" role="img" aria-label="Timeline">"#
    )?;
    for (stretch, &count) in timeline.counts.iter().enumerate() {
        match 100 * count / peak.max(4) {
            _ if count == 0 => write!(out, "<i></i>")?,
            height => write!(
                out,
                r#"<i style="height:{}%" title="{}: {count}"></i>"#,
                height.max(4),
                timeline.day(stretch),
            )?,
        }
    }
    Ok(writeln!(
        out,
        "</div><figcaption class=\"axis\"><span>{}</span><span>articles per {unit}, at most {peak}</span>\
         <span>{}</span></figcaption></figure>",
        day(timeline.first),
        day(timeline.end()),
    )?)
}

fn article(out: &mut dyn Write, excerpt: &Excerpt) -> Result<()> {
    let publisher = excerpt
        .publisher
        .as_deref()
        .map(|it| format!("<bdi>{}</bdi>", Text(it)));
    let source = match excerpt.link() {
        Some(url) => Some(format!(
            r#"<a href="{}">{}</a>"#,
            Text(url.as_str()),
            publisher.unwrap_or("source".into())
        )),
        None => publisher,
    };
    let about = Vec::from_iter(
        source
            .into_iter()
            .chain([Text(&byline(excerpt)).to_string()]),
    )
    .join(" · ");
    let language = excerpt.report.language;
    write!(
        out,
        r#"<article><p class="aside">{about}</p><h3 lang="{language}" dir="auto">{}</h3>"#,
        excerpt.title
    )?;
    if let Some(gist) = excerpt.gist() {
        write!(out, r#"<p class="gist">In short: {}</p>"#, Text(&gist))?;
    }
    if let Some(body) = &excerpt.body {
        write!(out, r#"<p lang="{language}" dir="auto">{body}</p>"#)?;
    }
    Ok(writeln!(out, "</article>")?)
}
