//! Where the words of a folded text may start, and a rough copy of how each one opens.
//!
//! Names, cues, numbers and places are all looked for at the starts of words. The starts are picked
//! out once, many bytes at a time, and each search then turns most of them away by one integer.

use std::ops::Range;

const BLOCK: usize = 64;
/// In an outline, this stands for any ASCII space or punctuation.
const BLANK: u8 = b' ';
/// And this for the first byte of any character that is not ASCII, Greek or Cyrillic. Such a
/// character may be a letter or may end a word.
const FOREIGN: u8 = 0xff;

pub struct Outline {
    /// A byte for each of the text's, and blanks after them.
    bytes: Vec<u8>,
    starts: Vec<u32>,
}

impl Outline {
    pub(super) fn of(folded: &str) -> Self {
        let length = folded.len().next_multiple_of(BLOCK) + 2 + Opening::LONGEST;
        let mut bytes = Vec::with_capacity(length);
        bytes.extend([BLANK; 2]);
        bytes.extend_from_slice(folded.as_bytes());
        bytes.resize(length, BLANK);
        let mut starts = Vec::with_capacity(folded.len() / 3);
        for block in (0..folded.len()).step_by(BLOCK) {
            let mut found = starts_in(bytes[block..].first_chunk().expect("it is padded"));
            starts.extend((0..found.count_ones()).map(|_| {
                let at = block as u32 + found.trailing_zeros();
                found &= found - 1;
                at
            }));
        }
        bytes.iter_mut().for_each(|byte| *byte = outlined(*byte));
        Self { bytes, starts }
    }

    /// Calls `found` with each start of a word within `range` whose first eight bytes pass the sieve.
    /// Every character of a script other than Latin, Greek and Cyrillic counts as a start.
    pub fn sift(
        &self,
        range: Range<usize>,
        sieve: impl Fn(u64) -> bool,
        mut found: impl FnMut(usize),
    ) {
        let before = |end: usize| self.starts.partition_point(|&at| (at as usize) < end);
        for starts in self.starts[before(range.start)..before(range.end)].chunks(BLOCK) {
            // No branch depends on the sieve here, since the processor could not foresee it.
            let passes = |&at: &u32| u64::from(sieve(self.at(at as usize)));
            let mut passed = (starts.iter().rev()).fold(0, |passed, at| passed << 1 | passes(at));
            while passed != 0 {
                found(starts[passed.trailing_zeros() as usize] as usize);
                passed &= passed - 1;
            }
        }
    }

    /// The eight bytes from an offset into the text, the first of them lowest.
    #[inline]
    pub fn at(&self, offset: usize) -> u64 {
        let bytes = self.bytes[offset + 2..].first_chunk();
        u64::from_le_bytes(*bytes.expect("it is padded"))
    }
}

/// Up to eight bytes that the outline of a match must begin with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Opening {
    length: u8,
    bytes: u64,
}

impl Opening {
    pub const LONGEST: usize = 8;

    pub fn of(folded: &str) -> Self {
        Self::default().then(folded)
    }

    /// The same for bytes that may start inside a character.
    pub fn of_bytes(folded: &[u8]) -> Self {
        folded
            .iter()
            .copied()
            .map(outlined)
            .fold(Self::default(), Self::push)
    }

    pub fn then(self, folded: &str) -> Self {
        folded.bytes().map(outlined).fold(self, Self::push)
    }

    /// The same, followed by each of the bytes that can end a word.
    pub fn ended(self) -> [Self; 2] {
        [BLANK, FOREIGN].map(|byte| self.push(byte))
    }

    fn push(self, byte: u8) -> Self {
        match self.length() {
            Self::LONGEST => self,
            length => Self {
                length: self.length + 1,
                bytes: self.bytes | u64::from(byte) << (8 * length),
            },
        }
    }

    pub fn length(self) -> usize {
        self.length.into()
    }

    /// Those past its length are zero.
    pub fn bytes(self) -> u64 {
        self.bytes
    }

    /// The bits that its bytes take up.
    #[inline]
    pub fn mask(self) -> u64 {
        !u64::MAX.unbounded_shl(8 * u32::from(self.length))
    }

    /// Whether these bytes of an outline begin with it.
    #[inline]
    pub fn opens(self, bytes: u64) -> bool {
        bytes & self.mask() == self.bytes
    }
}

#[inline(always)]
fn within(byte: u8, first: u8, last: u8) -> bool {
    byte.wrapping_sub(first) <= last - first
}

#[inline(always)]
fn is_alphanumeric(byte: u8) -> bool {
    within(byte, b'a', b'z') | within(byte, b'0', b'9')
}

#[inline(always)]
fn opens_greek_or_cyrillic(byte: u8) -> bool {
    within(byte, 0xce, 0xd3)
}

#[inline(always)]
fn outlined(byte: u8) -> u8 {
    let is_foreign = (byte >= 0xc0) & !opens_greek_or_cyrillic(byte);
    let byte = if is_foreign { FOREIGN } else { byte };
    let is_blank = (byte < 0x80) & !is_alphanumeric(byte);
    if is_blank { BLANK } else { byte }
}

/// A bit for each place in a block where a word may start. The window has two bytes before it.
fn starts_in(window: &[u8; 2 + BLOCK]) -> u64 {
    let mut flags = [0; BLOCK];
    for (at, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(may_start_word(window[at], window[at + 1], window[at + 2]));
    }
    // The multiplication gathers the low bits of eight bytes into the top byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let eights = flags.as_chunks().0.iter().rev();
    eights.fold(0, |starts, eight| starts << 8 | gather(eight))
}

/// False inside a character, at ASCII punctuation, and inside a Latin, Greek or Cyrillic word.
/// Written without branches, for the compiler to vectorise.
#[inline(always)]
fn may_start_word(second_last: u8, last: u8, byte: u8) -> bool {
    let follows_digit = within(last, b'0', b'9') & (byte < 0xce);
    let follows_letter =
        within(last, b'a', b'z') | follows_digit | opens_greek_or_cyrillic(second_last);
    // Scripts without spaces all take three bytes or more.
    (byte >= 0xe0) | (!follows_letter & (is_alphanumeric(byte) | (byte >= 0xc0)))
}
