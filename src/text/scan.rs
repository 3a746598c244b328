//! Searches for rare bytes. Their tests must have no branches, so that the compiler can apply them to
//! many bytes at a time.

use multiversion::multiversion;

/// The offsets of the bytes that pass both tests. Stretches in which none passes the `quick` one are
/// passed over whole.
pub fn find_bytes(
    text: &str,
    quick: impl Fn(u8) -> bool + Copy,
    exact: impl Fn(u8) -> bool,
) -> impl Iterator<Item = usize> {
    const STRETCH: usize = 16;
    let (stretches, _) = text.as_bytes().as_chunks::<STRETCH>();
    let has_any = move |it: &[u8; STRETCH]| it.iter().fold(false, |any, &it| any | quick(it));
    (0..=stretches.len())
        .filter(move |&nth| stretches.get(nth).is_none_or(has_any))
        .flat_map(|nth| nth * STRETCH..text.len().min((nth + 1) * STRETCH))
        .filter(move |&at| exact(text.as_bytes()[at]))
}

/// Tests each byte with the two after it. Spaces follow the text, and must not pass.
#[multiversion(targets("x86_64+avx2"))]
pub fn any_bytes<F: Fn(u8, u8, u8) -> bool>(text: &str, test: F) -> bool {
    const STRETCH: usize = 32;
    let mut rest = text.as_bytes();
    let mut found = [0; STRETCH];
    while !rest.is_empty() {
        let mut last = [b' '; STRETCH + 2];
        let window = rest.first_chunk().unwrap_or_else(|| {
            last[..rest.len()].copy_from_slice(rest);
            &last
        });
        for at in 0..STRETCH {
            found[at] |= u8::from(test(window[at], window[at + 1], window[at + 2]));
        }
        rest = &rest[STRETCH.min(rest.len())..];
    }
    found != [0; STRETCH]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_is_found_wherever_it_stands() {
        let is_x = |byte| byte == b'x';
        for (before, after) in (0..70).flat_map(|before| (0..5).map(move |after| (before, after))) {
            let text = format!("{}xyz{}", "a".repeat(before), "a".repeat(after));
            assert_eq!(Vec::from_iter(find_bytes(&text, is_x, is_x)), [before]);
            assert!(any_bytes(&text, |a, b, c| [a, b, c] == *b"xyz"), "{text}");
            assert!(any_bytes(&text, |a, _, _| a == b'z'), "{text}");
            assert!(!any_bytes(&text, |a, b, _| [a, b] == *b"yx"), "{text}");
        }
    }
}
