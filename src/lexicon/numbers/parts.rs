//! Joining digits and number words into one number, whichever side a language puts its thousands on.

use std::ops::Range;

/// What stands between a part and the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Nothing,
    Space,
    And,
    Other,
}

/// A run of digits, or one number word.
#[derive(Clone)]
pub struct Part {
    /// It is into the folded text.
    pub range: Range<usize>,
    /// It is NaN for a word such as "dozen" or "half", which leaves its number without a value.
    pub value: f64,
    pub kind: Kind,
    pub gap: Gap,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Digits,
    Word,
    /// A word that is no number by itself, such as the French "un".
    Dependent,
    /// A hundred, a thousand and so on, which multiplies the number before it.
    Multiplier,
    /// The same, where it may multiply the number after it: Swahili's "mia tano" is 500.
    Leader,
}

impl Part {
    pub fn multiplies(&self) -> bool {
        matches!(self.kind, Kind::Multiplier | Kind::Leader)
    }

    /// Whether `next` belongs to the same number. "On 3 May two died" holds two numbers, and
    /// "3 thousand 200" one.
    pub fn goes_on(&self, next: &Self) -> bool {
        let [is_word, is_next_word] = [self, next].map(|it| it.kind != Kind::Digits);
        let is_year = self.value >= 1e6 && (1900.0..2100.0).contains(&next.value);
        let is_remainder = next.value < self.value && !is_year;
        match next.gap {
            Gap::Nothing => true,
            Gap::Other => false,
            _ if is_word && is_next_word => true,
            Gap::And => is_word && self.value >= 1e3 && is_remainder,
            Gap::Space => {
                next.multiplies()
                    || is_word && self.value >= 1e2 && is_remainder
                    || self.value.is_nan()
                    || next.value.is_nan()
            }
        }
    }
}

/// Makes one part of each leader and its count.
pub fn multiply_out_leaders(parts: Vec<Part>) -> Vec<Part> {
    // From the end, so that "thousand hundred two" finds its 200 ready.
    let mut later: Vec<Part> = Vec::with_capacity(parts.len());
    for mut part in parts.into_iter().rev() {
        let is_large = part.value >= 1e3;
        let is_count = |next: &mut Part| {
            let most = if is_large { 1e3 } else { 10.0 };
            part.kind == Kind::Leader && next.gap == Gap::Space && next.value < most
        };
        if let Some(mut last) = later.pop_if(is_count) {
            let mut count = last.value;
            while let Some(next) = later.pop_if(|next| {
                is_large && last.kind != Kind::Digits && last.goes_on(next) && is_below(next, &last)
            }) {
                count += next.value;
                last = next;
            }
            (part.range.end, part.kind) = (last.range.end, Kind::Word);
            part.value *= count;
        }
        later.push(part);
    }
    later.reverse();
    later
}

fn is_below(part: &Part, other: &Part) -> bool {
    magnitude(part.value) < magnitude(other.value)
}

fn magnitude(value: f64) -> u8 {
    value.log10() as u8
}

/// The value of the parts of one number, unless they could mean several.
pub fn sum(parts: &[Part]) -> Option<f64> {
    let mut terms: Vec<f64> = Vec::new();
    for (nth, part) in parts.iter().enumerate() {
        let smaller = terms.iter().rev().take_while(|&&term| term < part.value);
        let smaller = terms.len() - smaller.count();
        let multiplies = part.multiplies() || part.kind == Kind::Word && part.value == 10.0;
        if multiplies && smaller < terms.len() {
            let count: f64 = terms.drain(smaller..).sum();
            terms.push(count * part.value);
        } else if (terms.last()).is_some_and(|&last| magnitude(last) == magnitude(part.value)) {
            // "Two and three" is a list, and Chinese 两三 a guess.
            return None;
        } else if nth == 1
            && parts[0].multiplies()
            && (parts[0].value > 1e3 || parts[0].value < 1e3 && part.kind == Kind::Digits)
        {
            // "Million twenty" is twenty million in some languages, and "hundred 5" is two numbers.
            return None;
        } else {
            terms.push(part.value);
        }
    }
    Some(terms.iter().sum()).filter(|sum: &f64| !sum.is_nan())
}
