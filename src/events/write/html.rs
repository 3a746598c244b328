//! The report: one page with no script and nothing to fetch, so that it can be mailed.
//!
//! Whatever came from an article or a label passes through [`Text`], and only web addresses
//! become links. The page's own policy forbids scripts and requests besides.

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use chrono::NaiveDate;

use crate::events::{
    Excerpt, Mark, MarkedText, Outbreak, OutbreakDetails, Period, Status, Timeline,
};
use crate::text::counted;

const STYLE: &str = include_str!("report.css");

pub struct Page<'a> {
    pub outbreaks: &'a [Arc<Outbreak>],
    /// For the first so many events; the rest are only listed.
    pub details: &'a [OutbreakDetails],
    pub period: Option<Period>,
    /// How the events were found and chosen, in a sentence or two.
    pub method: &'a str,
}

struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&html_escape::encode_quoted_attribute(self.0))
    }
}

impl fmt::Display for MarkedText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(text, mark)| match mark {
            Some(Mark::Motif) => write!(f, "<mark>{}</mark>", Text(text)),
            Some(Mark::Place) => write!(f, "<u>{}</u>", Text(text)),
            None => Text(text).fmt(f),
        })
    }
}

pub fn write_html(out: &mut dyn Write, page: &Page) -> Result<()> {
    let until = page.period.map(|period| format!(" to {}", period.last));
    let title = format!("Epidemic events{}", until.unwrap_or_default());
    let articles = page.outbreaks.iter().flat_map(|outbreak| &outbreak.reports);
    let articles: rustc_hash::FxHashSet<_> = articles.map(|report| report.article).collect();
    let having = |status| page.outbreaks.iter().filter(|o| o.status == status).count();
    writeln!(
        out,
        r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>{title}</title>
<style>{STYLE}</style></head><body>
<h1>{title}</h1>
<p class="lede">{} from {}: {} new, {} rising.</p>
<p class="aside">{} An event that no one has confirmed is the detector's reading of the news,
not a verified outbreak.</p>"#,
        counted(page.outbreaks.len(), "event"),
        counted(articles.len(), "article"),
        having(Status::New),
        having(Status::Rising),
        Text(page.method),
    )?;
    if !page.outbreaks.is_empty() {
        overview(out, page)?;
    }
    let now = page.period.map(|period| period.last);
    for (nth, (outbreak, details)) in page.outbreaks.iter().zip(page.details).enumerate() {
        section(out, nth, outbreak, details, now)?;
    }
    Ok(writeln!(out, "</body></html>")?)
}

fn overview(out: &mut dyn Write, page: &Page) -> Result<()> {
    writeln!(
        out,
        r#"<div class="wide"><table><thead><tr><th>Event<th>Status<th>First<th>Last<th title="The language of the first report, and its lead over English in days">First in
<th class="n">Articles<th class="n">Sources<th class="n">Confirmed<th class="n">Cases</thead><tbody>"#
    )?;
    for (nth, outbreak) in page.outbreaks.iter().enumerate() {
        let mut title = format!("<bdi>{}</bdi>", Text(&outbreak.title()));
        if nth < page.details.len() {
            title = format!(r##"<a href="#event-{nth}">{title}</a>"##);
        }
        writeln!(
            out,
            r#"<tr><td>{title}<td>{}<td>{}<td>{}<td>{}<td class="n">{}<td class="n">{}<td class="n">{}<td class="n">{}"#,
            badge(outbreak.status),
            or_blank(outbreak.first),
            or_blank(outbreak.last),
            outbreak.abridge_lead(),
            outbreak.reports.len(),
            outbreak.sources,
            or_blank(Some(outbreak.confirmed).filter(|&count| count > 0)),
            outbreak.describe_cases(),
        )?;
    }
    writeln!(out, "</tbody></table></div>")?;
    if page.details.len() < page.outbreaks.len() {
        let shown = page.details.len();
        writeln!(
            out,
            r#"<p class="aside">Excerpts follow for the first {shown}.</p>"#
        )?;
    }
    Ok(())
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn badge(status: Status) -> String {
    format!(r#"<span class="status {status}">{status}</span>"#)
}

fn section(
    out: &mut dyn Write,
    nth: usize,
    outbreak: &Outbreak,
    details: &OutbreakDetails,
    now: Option<NaiveDate>,
) -> Result<()> {
    writeln!(
        out,
        r#"<section id="event-{nth}"><h2><bdi>{}</bdi> {}</h2>
<p>{}. {}.</p><p class="aside">{}</p>"#,
        Text(&outbreak.title()),
        badge(outbreak.status),
        outbreak.describe_support(),
        Text(&outbreak.describe_lead()),
        Text(&outbreak.describe_languages()),
    )?;
    if let Some(towns) = Some(outbreak.describe_localities()).filter(|it| !it.is_empty()) {
        writeln!(out, r#"<p dir="auto">{}</p>"#, Text(&towns))?;
    }
    for note in outbreak.notes() {
        writeln!(out, r#"<p dir="auto">Note: {}</p>"#, Text(note))?;
    }
    if let Some(timeline) = Timeline::of(outbreak, now, 90).filter(|_| outbreak.reports.len() > 1) {
        chart(out, &timeline)?;
    }
    if !details.notes.is_empty() {
        writeln!(out, "<dl>")?;
        for notes in details.notes.chunk_by(|a, b| a.class == b.class) {
            writeln!(out, "<dt>{}", notes[0].class.name())?;
            for note in notes {
                let (language, sentence) = (note.language, Text(&note.sentence));
                let date = or_blank(note.date);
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

/// Bars are boxes rather than SVG, which mail programs strip.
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
        "</div><figcaption><span>{}</span><span>articles per {unit}, at most {peak}</span>\
         <span>{}</span></figcaption></figure>",
        timeline.first,
        timeline.end(),
    )?)
}

fn article(out: &mut dyn Write, excerpt: &Excerpt) -> Result<()> {
    let report = &excerpt.report;
    let address = excerpt
        .url
        .as_deref()
        .and_then(|url| url::Url::parse(url).ok());
    let address = address.filter(|url| matches!(url.scheme(), "http" | "https"));
    let publisher = Text(excerpt.publisher.as_deref().unwrap_or("source"));
    let source = match address {
        Some(url) => Some(format!(
            r#"<a href="{}"><bdi>{publisher}</bdi></a>"#,
            Text(url.as_str())
        )),
        None => excerpt
            .publisher
            .as_ref()
            .map(|_| format!("<bdi>{publisher}</bdi>")),
    };
    let facts = [
        report.date.map(|date| date.to_string()),
        source,
        Some(Text(report.language.name()).to_string()),
        report.confirmed.then(|| "✓ confirmed".to_owned()),
        Some(Text(&report.details.to_string()).to_string()).filter(|it| !it.is_empty()),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    let language = report.language;
    write!(
        out,
        r#"<article><p class="aside">{}</p><h3 lang="{language}" dir="auto">{}</h3>"#,
        facts.join(" · "),
        excerpt.title,
    )?;
    if let Some(body) = &excerpt.body {
        write!(out, r#"<p lang="{language}" dir="auto">{body}</p>"#)?;
    }
    Ok(writeln!(out, "</article>")?)
}
