//! Telling which encoding some bytes are in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// A guess looks at no more than this.
const SAMPLE_BYTES: usize = 1 << 20;

/// The encoding of bytes that may be cut off anywhere. `declared` is what a page or a server
/// claims, which outlives many a conversion to UTF-8.
pub fn encoding_of(bytes: &[u8], declared: Option<&'static Encoding>) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    // One damaged byte must be reported, rather than turn a UTF-8 file into Windows-1252.
    let (sound, damaged) = bytes.utf8_chunks().fold((0, 0), |(sound, damaged), chunk| {
        let letters = chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        (
            sound + letters,
            damaged + usize::from(!chunk.invalid().is_empty()),
        )
    });
    if sound >= 4 * damaged {
        return UTF_8;
    }
    let declared = declared.filter(|declared| declared.output_encoding() != UTF_8);
    declared.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], false);
        detector.guess(None, Utf8Detection::Allow)
    })
}
