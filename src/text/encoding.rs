//! Telling which encoding some bytes are in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};

/// A guess looks at no more than this.
const SAMPLE_BYTES: usize = 1 << 14;

/// The encoding of bytes that may be cut off anywhere.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    marked.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // The detector is slow, so it gets the stretch from the first letter that can tell it something.
        let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(1);
        detector.feed(&bytes[start..bytes.len().min(start + SAMPLE_BYTES)], false);
        detector.guess(None, Utf8Detection::Allow)
    })
}

/// Whether some bytes are not UTF-8 although most of the letters are. Any other encoding would
/// garble such a file.
pub fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let is_broken = simdutf8::compat::from_utf8(bytes).is_err_and(|it| it.error_len().is_some());
    is_broken && Encoding::for_bom(bytes).is_none() && is_mostly_utf8(bytes)
}

fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (letters, strays) = bytes
        .utf8_chunks()
        .fold((0, 0), |(letters, strays), chunk| {
            let own = chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
            (letters + own, strays + chunk.invalid().len())
        });
    letters > 0 && letters >= strays
}

/// Whether a text is UTF-8 that some program took for Windows-1252 or Latin-1, as in "cholÃ©ra".
pub fn is_garbled(text: &str) -> bool {
    let sample = &text[..text.floor_char_boundary(2000)];
    // Each garbled letter starts with a character from Â to ô, whose own first byte is this.
    if memchr::memchr(0xc3, sample.as_bytes()).is_none() {
        return false;
    }
    let byte_of = |c: char| {
        u8::try_from(c).ok().or_else(|| {
            let mut buffer = [0; 4];
            let (bytes, _, is_foreign) = WINDOWS_1252.encode(c.encode_utf8(&mut buffer));
            (!is_foreign).then(|| bytes[0])
        })
    };
    let bytes: Option<Vec<u8>> = sample.chars().map(byte_of).collect();
    bytes.is_some_and(|bytes| is_mostly_utf8(&bytes))
}
