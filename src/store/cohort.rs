//! The sets of articles that random draws were made from.
//!
//! A draw speaks only for the articles that it could have hit. So before a draw, the articles that
//! are in no cohort yet are written down as a new one. Two articles that are in the same cohorts
//! were both there at every draw, or both absent, in whichever copy it was made. Since cohorts are
//! entries of the log, they travel with the labels.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Entry;

const DIGITS: usize = 12;

/// A 48-bit hash of an article's id. It is the same in every copy, whatever the articles' order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IdHash(pub u64);

impl IdHash {
    pub const BITS: u32 = 4 * DIGITS as u32;

    pub fn of(id: &str) -> Self {
        Self(xxh3_64(id.as_bytes()) >> (64 - Self::BITS))
    }
}

/// It holds its members' hashes in hexadecimal, one after another. Its subject is a hash of that.
#[derive(Serialize, Deserialize)]
pub struct Cohort(String);

crate::fact!(Cohort, "cohort", Coordinator, None);

impl Cohort {
    /// `None` if there are no members.
    pub fn entry(members: impl IntoIterator<Item = IdHash>) -> Option<Entry> {
        let mut members: Vec<IdHash> = members.into_iter().collect();
        members.sort_unstable();
        members.dedup();
        let mut packed = String::with_capacity(members.len() * DIGITS);
        for IdHash(hash) in &members {
            let _ = write!(packed, "{hash:0DIGITS$x}");
        }
        let subject = format!("{:016x}", xxh3_64(packed.as_bytes()));
        (!members.is_empty()).then(|| Entry::observation(&subject, &Self(packed)))
    }

    pub fn members(&self) -> impl Iterator<Item = IdHash> {
        self.0.as_bytes().chunks(DIGITS).filter_map(|digits| {
            let hash = u64::from_str_radix(str::from_utf8(digits).ok()?, 16);
            hash.ok().map(IdHash)
        })
    }
}
