//! The way in: tells what an input is, and hands it to the reader of that format.

use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::UTF_8;

use super::containers::archive::{Archive, Kind};
use super::containers::{folder, mail, nexis, parquet, press_pages, word};
use super::decode::{Window, decode_markup};
use super::format::Format;
use super::limits::{ARTICLE_BYTES, MEGABYTE, RECORD_BYTES};
use super::rows::articles::Articles;
use super::rows::row::quoted;
use super::rows::unclear::Unclear;
use super::sink::RecordSink;
use super::source::Source;
use super::tools::{conll, fast_text};
use super::workbook::Workbook;
use super::{ReadOptions, ReadReport, Row, delimited, feed, json, page, plain};
use crate::corpus::{Document, Record};
use crate::progress::Progress;
use crate::text::{clean, printable};

/// Streams the articles of a file, a folder or (for `-`) standard input to `sink`, in order.
pub fn read(
    input: &Path,
    options: &ReadOptions,
    progress: &Progress,
    sink: &mut dyn FnMut(Record) -> Result<()>,
) -> Result<ReadReport> {
    let mut sink = RecordSink::new(options, progress, sink);
    let is_piped = input == Path::new("-");
    if input.is_dir() {
        folder::read(input, &mut sink)?;
    } else {
        progress.set_total(input.metadata().map_or(0, |file| file.len()));
        let source = Source::open(input, progress)?;
        let format = Format::of(&source, options);
        let id = input.file_name().filter(|_| !is_piped).unwrap_or_default();
        read_source(source, format, &id.to_string_lossy(), &mut sink)?;
    }
    let report = sink.finish()?;
    // An earlier command in a pipeline may rightly have found nothing.
    ensure!(
        report.articles > 0 || (is_piped && report.skipped() == 0),
        "{} holds no articles{}",
        if is_piped {
            "standard input".into()
        } else {
            printable(&input.to_string_lossy()).into_owned()
        },
        report
            .remarks()
            .iter()
            .map(|remark| format!("; {remark}"))
            .collect::<String>()
    );
    Ok(report)
}

/// Reads native JSON Lines that are already in memory.
pub fn read_native(text: &str) -> Result<Vec<Record>> {
    let (options, progress) = Default::default();
    let mut records = Vec::new();
    let mut keep = |record| {
        records.push(record);
        Ok(())
    };
    let mut sink = RecordSink::new(&options, &progress, &mut keep);
    let source = Source::new("built-in articles", Cursor::new(text.to_owned()), &progress)?;
    read_source(source, Format::Json, "", &mut sink)?;
    sink.finish()?;
    Ok(records)
}

/// Streams the rows of any table. Its header, and in a workbook its sheet, is known by the names of
/// two of its columns.
pub fn read_rows(
    input: &Path,
    [one, other]: [&str; 2],
    sink: &mut dyn FnMut(Row) -> Result<()>,
) -> Result<()> {
    let options = ReadOptions {
        text_column: Some(one.to_owned()),
        title_column: Some(other.to_owned()),
        ..ReadOptions::default()
    };
    let mut source = Source::open(input, &Progress::default())?;
    match Format::of(&source, &options) {
        Format::Parquet => parquet::read(source, &options, sink),
        Format::Json => json::read(&mut Window::new(source, None)?, &options, sink),
        Format::Delimited | Format::Text => {
            delimited::read(&mut Window::new(source, None)?, &options, sink)
        }
        format @ (Format::Workbook | Format::Zip) => {
            let mut book = match format {
                Format::Zip => Workbook::unzip(Archive::open(&mut source)?)?,
                _ => Workbook::open(source)?,
            };
            let sheets = book.sheets(&options)?;
            let has_columns = |sheet: &&String| {
                let mut has = false;
                let mut look = |row: Row| {
                    has |= row.has(&[one]) && row.has(&[other]);
                    Ok(())
                };
                book.read(sheet, &options, &mut look).is_ok() && has
            };
            // If none has them, the first says which it has.
            let sheet = match &sheets[..] {
                [only] => only,
                all => all.iter().find(has_columns).unwrap_or(&all[0]),
            };
            book.read(sheet, &options, sink)
        }
        _ => bail!(
            "{} is not a table: give CSV, TSV, xlsx, ods, Parquet or JSON",
            source.name
        ),
    }
}

/// `id` is for a file that is one article.
pub(in crate::formats::read) fn read_source(
    mut source: Source,
    format: Format,
    id: &str,
    sink: &mut RecordSink,
) -> Result<()> {
    let (options, name, folder) = (sink.options, source.name.clone(), source.folder.clone());
    let mut markup = |limit| -> Result<String> {
        let bytes = source.whole(limit)?;
        Ok(match options.encoding {
            Some(encoding) => encoding.decode(&bytes).0.into_owned(),
            None => decode_markup(&bytes, ""),
        })
    };
    match format {
        Format::Unreadable(what) => bail!("{name} is {what}"),
        Format::Workbook => read_workbook(Workbook::open(source)?, &name, folder, sink),
        Format::Mail => mail::read(source, sink),
        Format::Parquet => {
            let mut articles = Articles::new(sink, &name, folder);
            parquet::read(source, options, &mut |row| articles.push(row))?;
            articles.finish()
        }
        Format::Zip => {
            let archive = Archive::open(&mut source)?;
            match archive.kind() {
                Kind::Files => archive.read(sink),
                Kind::Workbook => read_workbook(Workbook::unzip(archive)?, &name, folder, sink),
                Kind::Document(part) => {
                    let text = word::text_of(BufReader::new(archive.unpacked(part)?));
                    let text = text.with_context(|| format!("cannot read {name}"))?;
                    accept_text(&text, clean, id, &name, sink)
                }
            }
        }
        Format::Feed => {
            let feed = feed::parse(&markup(RECORD_BYTES)?, None, options.date_order)
                .with_context(|| name.clone())?;
            if let Some(date) = &feed.unread_date {
                let says = format!(
                    "passed over dates such as {}; if it reads two ways, --date-order says which",
                    quoted(date)
                );
                sink.report.note(&says, &name);
            }
            (feed.entries.into_iter().zip(1..)).try_for_each(|(entry, number)| {
                sink.accept(entry.document.into(), &|| format!("{name}, entry {number}"))
            })
        }
        Format::Page => {
            let html = markup(RECORD_BYTES)?;
            if let Some(articles) = press_pages::articles(&html).context(name.clone())? {
                return accept_export(articles, &name, sink);
            }
            ensure!(
                html.len() <= ARTICLE_BYTES,
                "{name}: larger than {} MB, the limit for a web page",
                ARTICLE_BYTES / MEGABYTE
            );
            let mut page = page::parse(&html, "").with_context(|| name.clone())?;
            page.id = id.to_owned();
            sink.accept(page.into(), &|| name.clone())
        }
        Format::Json | Format::Delimited | Format::Conll | Format::FastText | Format::Text => {
            let mut window = Window::new(source, options.encoding)?;
            if format == Format::Text {
                let paragraphs = |text: &str| clean(&plain::unwrapped(text));
                accept_text(&window.rest()?, paragraphs, id, &name, sink)?;
            } else if format == Format::FastText {
                fast_text::read(&window.rest()?, &name, sink)?;
            } else if format == Format::Conll {
                conll::read(&mut window, sink)?;
            } else {
                let mut articles = Articles::new(sink, &name, folder);
                let mut push = |row| articles.push(row);
                match format {
                    Format::Json => json::read(&mut window, options, &mut push)?,
                    _ => delimited::read(&mut window, options, &mut push)?,
                }
                articles.finish()?;
            }
            if options.encoding.is_none() && window.encoding().output_encoding() != UTF_8 {
                let encoding = window.encoding().name();
                let says = format!("took the encoding to be {encoding}; --encoding names another");
                sink.report.note(&says, &name);
            }
            Ok(())
        }
    }
}

/// A text is one article, unless it is a press service's export of many.
fn accept_text(
    text: &str,
    paragraphs: fn(&str) -> String,
    id: &str,
    name: &str,
    sink: &mut RecordSink,
) -> Result<()> {
    if let Some(articles) = nexis::articles(text) {
        return accept_export(articles, name, sink);
    }
    let document = Document {
        id: id.to_owned(),
        text: paragraphs(text),
        ..Document::default()
    };
    sink.accept(document.into(), &|| name.to_owned())
}

fn accept_export(articles: Vec<Document>, name: &str, sink: &mut RecordSink) -> Result<()> {
    (articles.into_iter().zip(1..)).try_for_each(|(article, number)| {
        sink.accept(article.into(), &|| format!("{name}, article {number}"))
    })
}

/// Reads each sheet that holds articles. If none does, the first says why.
fn read_workbook(
    mut book: Workbook,
    name: &str,
    folder: Option<PathBuf>,
    sink: &mut RecordSink,
) -> Result<()> {
    let options = sink.options;
    let (mut refusals, mut has_articles) = (Vec::new(), false);
    for sheet in book.sheets(options)? {
        let place = format!("{name}, sheet {}", printable(&sheet));
        let mut articles = Articles::new(sink, &place, folder.clone());
        let outcome = book.read(&sheet, options, &mut |row| articles.push(row));
        let has_rows = articles.has_rows();
        match outcome.and_then(|()| articles.finish()) {
            Err(error) if Unclear::lacks_text(&error) => refusals.push((place, error)),
            outcome => has_articles |= outcome.map(|()| has_rows)?,
        }
    }
    for place in &book.unsaved_formulas {
        let says =
            "some formulas have no saved value; open the workbook in a spreadsheet, and save it";
        sink.report.note(says, place);
    }
    for (place, error) in refusals {
        if !has_articles {
            return Err(error);
        }
        sink.report.skip("no column of text", &place);
    }
    Ok(())
}

/// The text of an XML or HTML file, whatever its encoding.
pub fn read_markup(path: &Path) -> Result<String> {
    let bytes = Source::open(path, &Progress::default())?.whole(RECORD_BYTES)?;
    Ok(decode_markup(&bytes, ""))
}
