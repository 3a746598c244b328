//! Lengths in a unit that is fair to every script: a Chinese, Japanese or Korean character says as
//! much as about three letters.

fn letters_in(byte: u8) -> usize {
    usize::from(!matches!(byte, 0x80..=0xBF)) + 2 * usize::from(matches!(byte, 0xE3..=0xED))
}

/// The length of a text in letters.
pub fn letters(text: &str) -> usize {
    // Sums that fit a byte are added sixteen at a time.
    let sum = |chunk: &[u8]| (chunk.iter()).fold(0, |sum: u8, &byte| sum + letters_in(byte) as u8);
    (text.as_bytes().chunks(64).map(sum).map(usize::from)).sum()
}

/// The first `length` letters of a text.
pub fn opening(text: &str, length: usize) -> &str {
    let (mut end, mut left) = (0, length);
    // No byte is more than a letter on average, so each step stays within the opening.
    while left > 3 && end < text.len() {
        let next = text.ceil_char_boundary((end + left - 3).min(text.len()));
        left = left.saturating_sub(letters(&text[end..next]));
        end = next;
    }
    let rest = text[end..].bytes().position(|byte| {
        let fits = letters_in(byte) <= left;
        left = left.saturating_sub(letters_in(byte));
        !fits
    });
    &text[..rest.map_or(text.len(), |rest| end + rest)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opening_is_the_longest_start_that_fits() {
        let text = "Flu грипп 流感 ไข้หวัด 😷 ".repeat(9);
        for length in 0..letters(&text) + 5 {
            let start = opening(&text, length);
            let longer = &text[..text.ceil_char_boundary((start.len() + 1).min(text.len()))];
            assert!(letters(start) <= length, "{length}");
            assert!(start == text || letters(longer) > length, "{length}");
        }
    }
}
