//! What each character folds to: worked out from Unicode's data when first met, then looked up.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use icu_casemap::CaseMapperBorrowed;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};

/// A folding of up to three bytes, as nearly all are. The top two bits hold its length.
#[derive(Clone, Copy)]
pub struct Entry(u32);

/// By code point; zero until [`fold_char`] has met the character, and for longer foldings.
static ENTRIES: [AtomicU32; 1 << 16] = [const { AtomicU32::new(0) }; 1 << 16];

impl Entry {
    pub const ANY: Self = Self(u32::MAX);
    const KNOWN: u32 = 1 << 24;

    /// It is known only if both are, and says nothing else.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn of(code: u16) -> Self {
        Self(ENTRIES[usize::from(code)].load(Relaxed))
    }

    #[inline]
    pub fn is_known(self) -> bool {
        self.0 & Self::KNOWN != 0
    }

    #[inline]
    pub fn len(self) -> usize {
        (self.0 >> 30) as usize
    }

    /// The folding, followed by bytes that mean nothing.
    #[inline]
    pub fn padded(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }
}

pub fn fold_char(c: char) -> &'static str {
    const PAGE: usize = 64;
    const PAGES: usize = (char::MAX as usize + 1) / PAGE;
    type Page = Box<[OnceLock<Box<str>>; PAGE]>;
    static FOLDINGS: [OnceLock<Page>; PAGES] = [const { OnceLock::new() }; PAGES];
    let code = c as usize;
    let page = FOLDINGS[code / PAGE].get_or_init(|| Box::new([const { OnceLock::new() }; PAGE]));
    page[code % PAGE].get_or_init(|| {
        let folded = work_out(c);
        if let Some(entry) = ENTRIES.get(code).filter(|_| folded.len() <= 3) {
            let mut bytes = [0, 0, 0, (folded.len() as u8) << 6];
            bytes[..folded.len()].copy_from_slice(folded.as_bytes());
            entry.store(u32::from_le_bytes(bytes) | Entry::KNOWN, Relaxed);
        }
        folded
    })
}

/// Malayalam's final consonants, beside the letters that much of its press spells them with, each
/// followed by a virama and a joiner.
const CHILLUS: (&str, &str) = ("ൺൻർൽൾൿ", "ണനരലളക");

fn work_out(c: char) -> Box<str> {
    let mut chillus = CHILLUS.0.chars().zip(CHILLUS.1.chars());
    if let Some((_, letter)) = chillus.find(|it| it.0 == c) {
        return format!("{letter}\u{d4d}").into();
    }
    let nfkd = DecomposingNormalizerBorrowed::new_nfkd();
    let mut buffer = [0; 4];
    let decomposed = nfkd.normalize(c.encode_utf8(&mut buffer));
    let caseless = CaseMapperBorrowed::new().fold_string(&decomposed);
    let bare: String = nfkd.normalize(&caseless).chars().filter_map(base).collect();
    // Hangul syllables and voiced kana are put back together.
    ComposingNormalizerBorrowed::new_nfc()
        .normalize(&bare)
        .into()
}

/// Letters that Unicode does not decompose, above what each folds to.
const VARIANTS: [(&str, &str); 6] = [
    ("łøđıħɓɗƙƴ", "lodihbdky"),
    ("αβεζηικμνορτυχ", "abezhikmnoptyx"),
    ("авекмнорстухіјѕ", "abekmhopctyxijs"),
    ("ٱىیېےکةہھۃ", "اييييكهههه"),
    ("’‘ʼʻ‐‒–—−", "''''-----"),
    ("\u{901}", "\u{902}"),
];

fn base(c: char) -> Option<char> {
    match c {
        // Accents; Hebrew points; Arabic vowel marks and stretching; the nukta.
        '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{5bf}' | '\u{5c1}' | '\u{5c2}' => None,
        '\u{640}' | '\u{64b}'..='\u{65f}' | '\u{670}' | '\u{93c}' => None,
        // Characters that are never seen.
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => None,
        _ => digit(c).or_else(|| {
            let mut variants = VARIANTS
                .iter()
                .flat_map(|(from, to)| from.chars().zip(to.chars()));
            Some(
                variants
                    .find(|(from, _)| *from == c)
                    .map_or(c, |(_, to)| to),
            )
        }),
    }
}

/// Arabic, Persian, Indic and South-East Asian digits.
fn digit(c: char) -> Option<char> {
    const ZEROS: [u32; 15] = [
        0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xe50, 0xed0,
        0x1040, 0x17e0,
    ];
    ZEROS
        .iter()
        .find_map(|zero| char::from_digit((c as u32).checked_sub(*zero)?, 10))
}
