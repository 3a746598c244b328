//! JSON as Python writes it, which has NaN and halves of characters, made into valid JSON.

use crate::formats::read::limits::JSON_DEPTH;

pub enum Extent {
    /// The bytes that the value takes, and the number of values that it holds.
    Whole(usize, usize),
    Incomplete,
    TooManyValues,
    TooDeep,
}

/// Where the value at the start of `text` ends, if it holds no more than `most` values.
pub fn extent(text: &str, most: usize) -> Extent {
    let (bytes, mut at, mut depth, mut values) = (text.as_bytes(), 0, 0_usize, 1);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b',' | b']' | b'}' if depth == 0 => return Extent::Whole(at, values),
            b'"' => match string_length(&bytes[at..]) {
                Some(length) => at += length - 1,
                None => break,
            },
            b'[' | b'{' => (depth, values) = (depth + 1, values + 1),
            b']' | b'}' => depth -= 1,
            b',' => values += 1,
            _ => {}
        }
        at += 1;
        if values > most {
            return Extent::TooManyValues;
        }
        if depth >= JSON_DEPTH {
            return Extent::TooDeep;
        }
        if depth == 0 && matches!(byte, b'"' | b']' | b'}') {
            return Extent::Whole(at, values);
        }
    }
    Extent::Incomplete
}

fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr2(b'"', b'\\', bytes.get(at..)?)?;
        match bytes[at] {
            b'"' => return Some(at + 1),
            _ => at += 2,
        }
    }
}

/// NaN and Infinity become null, and half of a character becomes U+FFFD.
pub fn mended(value: &str) -> String {
    let (mut json, mut rest, mut is_in_string) = (String::new(), value, false);
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    while let Some(c) = rest.chars().next() {
        let number = ["NaN", "Infinity", "-Infinity"]
            .into_iter()
            .find(|word| !is_in_string && rest.starts_with(word));
        let (length, instead) = match (number, unit(rest)) {
            (Some(word), _) => (word.len(), Some("null")),
            (_, Some(0xd800..0xdc00)) if matches!(unit(&rest[6..]), Some(0xdc00..0xe000)) => {
                (12, None)
            }
            (_, Some(0xd800..0xe000)) => (6, Some("\u{fffd}")),
            _ if c == '\\' => (rest.chars().take(2).map(char::len_utf8).sum(), None),
            _ => (c.len_utf8(), None),
        };
        is_in_string ^= c == '"';
        json.push_str(instead.unwrap_or(&rest[..length]));
        rest = &rest[length..];
    }
    json
}
