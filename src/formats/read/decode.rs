//! Bytes to text: a window that moves over a stream, or a whole page at once.

use anyhow::{Result, bail, ensure};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use super::limits::{MEGABYTE, RECORD_BYTES};
use super::source::Source;
use crate::text::{encoding_of, is_damaged_utf8};

const CHUNK_BYTES: usize = 64 * 1024;

/// The encoding named by a Content-Type header, a `<meta>` tag or an XML declaration.
pub fn declared_in(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]).to_lowercase();
    let (_, after) = (start.split_once("encoding=")).or_else(|| start.split_once("charset="))?;
    let mut words = after.split(['"', '\'', ' ', ';', '>', '/']);
    Encoding::for_label_no_replacement(words.find(|word| !word.is_empty())?.as_bytes())
}

/// A page or a feed as text. Stray bytes in their scripts and menus are common, so each becomes
/// U+FFFD here, and the caller reports those that reach an article.
pub fn decode_markup(bytes: &[u8], content_type: &str) -> String {
    let declared = declared_in(content_type.as_bytes()).or_else(|| declared_in(bytes));
    // A declaration outlives many a conversion, so it counts only where the bytes allow it.
    let encoding = match encoding_of(bytes) {
        found if found == UTF_8 || is_damaged_utf8(bytes) => UTF_8,
        found => declared
            .filter(|it| it.output_encoding() != UTF_8)
            .unwrap_or(found),
    };
    encoding.decode(bytes).0.into_owned()
}

/// The part of a text that has been decoded and not yet consumed.
pub struct Window {
    pub source: Source,
    /// Chosen at the first byte that is not ASCII, however far in that is.
    decoder: Option<Decoder>,
    bytes: Vec<u8>,
    text: String,
    start: usize,
    line: usize,
    ended: bool,
}

impl Window {
    pub fn new(mut source: Source, encoding: Option<&'static Encoding>) -> Result<Self> {
        let mut window = Self {
            bytes: std::mem::take(&mut source.head),
            source,
            decoder: encoding.map(Encoding::new_decoder),
            text: String::new(),
            start: 0,
            line: 1,
            ended: false,
        };
        window.widen()?;
        Ok(window)
    }

    pub fn text(&self) -> &str {
        &self.text[self.start..]
    }

    /// The line that the window starts on.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whether the window reaches the end of the input.
    pub fn is_last(&self) -> bool {
        self.ended
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.decoder.as_ref().map_or(UTF_8, Decoder::encoding)
    }

    pub fn consume(&mut self, length: usize) {
        let passed = &self.text()[..length];
        let lines = match memchr::memchr_iter(b'\n', passed.as_bytes()).count() {
            0 => usize::from(passed.ends_with('\r')),
            lines => lines,
        };
        self.line += lines;
        self.start += length;
    }

    /// Takes the next line, without its ending, and gives its number.
    pub fn next_line(&mut self) -> Result<Option<(usize, String)>> {
        loop {
            let text = self.text();
            let end = text.find(['\n', '\r']).unwrap_or(text.len());
            if end + 1 >= text.len() && !self.ended {
                self.widen()?;
                continue;
            }
            let line = (!text.is_empty()).then(|| (self.line, text[..end].to_owned()));
            let ending = if text[end..].starts_with("\r\n") {
                2
            } else {
                1
            };
            self.consume(text.len().min(end + ending));
            return Ok(line);
        }
    }

    /// All that is left, for a format that cannot be streamed.
    pub fn rest(&mut self) -> Result<String> {
        while !self.ended {
            ensure!(
                self.text().len() <= RECORD_BYTES,
                "{}: larger than the limit of {} MB for a text: split it",
                self.source.name,
                RECORD_BYTES / MEGABYTE
            );
            self.widen()?;
        }
        Ok(std::mem::take(&mut self.text).split_off(std::mem::take(&mut self.start)))
    }

    /// Reads on, at least doubling the window so that parsing it again stays linear.
    pub fn widen(&mut self) -> Result<()> {
        ensure!(
            self.text().len() <= RECORD_BYTES,
            "{}, line {}: the record that starts here is larger than the limit of {} MB. \
             Is a quotation mark or a bracket left open?",
            self.source.name,
            self.line,
            RECORD_BYTES / MEGABYTE
        );
        self.text.drain(..self.start);
        self.start = 0;
        let wanted = (self.text.len().min(RECORD_BYTES - self.text.len())).max(CHUNK_BYTES);
        self.ended = self.source.read_on(wanted, &mut self.bytes)? < wanted;
        if self.decoder.is_none() && !self.bytes.is_ascii() {
            // Read as UTF-8, a stray byte is refused below with its line.
            let encoding = if is_damaged_utf8(&self.bytes) {
                UTF_8
            } else {
                encoding_of(&self.bytes)
            };
            self.decoder = Some(encoding.new_decoder());
        }
        let mut ascii = UTF_8.new_decoder();
        let decoder = self.decoder.as_mut().unwrap_or(&mut ascii);
        let room = decoder.max_utf8_buffer_length_without_replacement(self.bytes.len());
        self.text.reserve(room.unwrap_or_default());
        let (outcome, _) =
            decoder.decode_to_string_without_replacement(&self.bytes, &mut self.text, self.ended);
        self.bytes.clear();
        if outcome != DecoderResult::InputEmpty {
            bail!(
                "{}, line {}: these bytes are not {}, as the rest of the file seems to be. \
                 Mend the line, or name the encoding with --encoding",
                self.source.name,
                self.line + self.text.matches('\n').count(),
                self.encoding().name()
            );
        }
        Ok(())
    }
}
