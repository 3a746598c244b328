//! Bytes to text: a window that moves over a stream, or a whole page at once.

use anyhow::{Result, bail, ensure};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use super::limits::{MEGABYTE, RECORD_BYTES};
use super::source::Source;
use crate::text::encoding_of;

const CHUNK_BYTES: usize = 128 * 1024;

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
    encoding_of(bytes, declared).decode(bytes).0.into_owned()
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
            self.decoder = Some(encoding_of(&self.bytes, None).new_decoder());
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
