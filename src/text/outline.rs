//! Where the words of a folded text may start, and a rough copy of how each one opens.
//!
//! Names, cues, numbers and places are all looked for at the starts of words. The starts are picked
//! out once, many bytes at a time, and each search then turns most of them away by one integer.

use std::ops::Range;

use multiversion::multiversion;

const BLOCK: usize = 64;
/// So many starts go through a sieve at a time.
const SIFTED: usize = 128;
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
        let starts = mark(&mut bytes);
        Self { bytes, starts }
    }

    /// Calls `found` with each start of a word within `range` whose first eight bytes pass `heads` and the sieve.
    /// Every character of a script other than Latin, Greek and Cyrillic counts as a start.
    pub fn sift(
        &self,
        range: Range<usize>,
        heads: &Heads,
        sieve: impl Fn(u64) -> bool + Copy,
        mut found: impl FnMut(usize),
    ) {
        let before = |end: usize| self.starts.partition_point(|&at| (at as usize) < end);
        let (mut some, mut few) = ([0; _], [0; _]);
        for starts in self.starts[before(range.start)..before(range.end)].chunks(SIFTED) {
            let starts = self.keep(starts, |bytes| heads.passes(bytes), &mut some);
            let starts = self.keep(starts, sieve, &mut few);
            starts.iter().for_each(|&at| found(at as usize));
        }
    }

    /// No branch depends on the sieve here, since the processor could not foresee it.
    #[inline]
    fn keep<'k>(
        &self,
        starts: &[u32],
        sieve: impl Fn(u64) -> bool,
        kept: &'k mut [u32; SIFTED],
    ) -> &'k [u32] {
        let mut count = 0;
        for &at in starts {
            kept[count % SIFTED] = at;
            count += usize::from(sieve(self.at(at as usize)));
        }
        &kept[..count]
    }

    /// The eight bytes from an offset into the text, the first of them lowest.
    #[inline]
    pub fn at(&self, offset: usize) -> u64 {
        let bytes = self.bytes[offset + 2..offset + 2 + Opening::LONGEST].try_into();
        u64::from_le_bytes(bytes.expect("they are eight"))
    }
}

/// Turns a padded text into its outline, and gives the starts of its words.
#[multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
fn mark(bytes: &mut [u8]) -> Vec<u32> {
    let mut starts = Vec::with_capacity(bytes.len() / 3);
    for block in (0..bytes.len() - 2 - Opening::LONGEST).step_by(BLOCK) {
        let mut found = starts_in(bytes[block..].first_chunk().expect("it is padded"));
        let end = starts.len() + found.count_ones() as usize;
        // Writing too many costs less than a loop whose end the processor cannot foresee.
        while starts.len() < end {
            let mut some = [block as u32; 12];
            for at in &mut some {
                *at += found.trailing_zeros();
                found &= found.wrapping_sub(1);
            }
            starts.extend_from_slice(&some);
        }
        starts.truncate(end);
    }
    bytes.iter_mut().for_each(|byte| *byte = outlined(*byte));
    starts
}

/// Up to eight bytes that the outline of a match must begin with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Opening {
    length: u8,
    bytes: u64,
}

impl Opening {
    pub const LONGEST: usize = 8;
    /// A sieve knows an opening by only so many of its bytes, which spares it a test for every
    /// length. Each of these comes with a bit for each length that it serves.
    const KEYS: [(u32, u8); 4] = [(3, 0b111), (4, 0b1_1000), (6, 0b110_0000), (8, 1 << 7)];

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

    /// The same, followed by each way to part a word from the `next`. Some of these begin others.
    pub fn parted_from(self, next: &str) -> [Self; 4] {
        let [blank, foreign] = self.ended();
        let [two_blanks, blank_and_foreign] = blank.ended();
        [blank.then(next), two_blanks, blank_and_foreign, foreign]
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

    /// The bits that so many bytes take up.
    #[inline]
    pub fn mask_of(length: u32) -> u64 {
        !u64::MAX.unbounded_shl(8 * length)
    }

    /// What a sieve knows it by. One that is shorter than any key has a key for each way to go on.
    pub fn keys(self) -> Vec<u64> {
        let fitting = (Self::KEYS.iter()).rfind(|it| it.0 <= self.length.into());
        match fitting {
            Some(&(length, _)) => vec![self.bytes & Self::mask_of(length)],
            None => (0..=u8::MAX)
                .filter(|&byte| outlined(byte) == byte)
                .flat_map(|byte| self.push(byte).keys())
                .collect(),
        }
    }

    /// The keys of all that these bytes of an outline may begin with, each with a bit for every
    /// length of opening that it serves.
    #[inline]
    pub fn keys_at(bytes: u64) -> [(u64, u8); Self::KEYS.len()] {
        Self::KEYS.map(|(length, served)| (bytes & Self::mask_of(length), served))
    }

    /// Whether these bytes of an outline begin with it.
    #[inline]
    pub fn opens(self, bytes: u64) -> bool {
        bytes & Self::mask_of(self.length.into()) == self.bytes
    }
}

/// A coarse sieve, which knows some openings by their first three bytes.
pub struct Heads(Box<[bool; 1 << Self::BITS]>);

impl Heads {
    const BITS: u32 = 13;
    const LENGTH: u8 = 3;

    pub fn add(&mut self, opening: Opening) {
        let length = opening.length.min(Self::LENGTH);
        for key in (Opening { length, ..opening }).keys() {
            self.0[Self::slot_of(key)] = true;
        }
    }

    #[inline]
    fn passes(&self, bytes: u64) -> bool {
        self.0[Self::slot_of(bytes)]
    }

    #[inline]
    fn slot_of(bytes: u64) -> usize {
        // The factor's low zeros shift the later bytes out.
        let hash = bytes.wrapping_mul(0x9e_3779 << (64 - 8 * Self::LENGTH));
        (hash >> (64 - Self::BITS)) as usize
    }
}

impl Default for Heads {
    fn default() -> Self {
        Self(Box::new([false; _]))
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
#[inline(always)]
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
