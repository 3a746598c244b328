//! A long list that is cheap to clone and to compare with its own earlier state.
//!
//! It is held in chunks that clones share. A change copies only its own chunk, so two states differ
//! only where their chunks are not the very same.

use std::ops::Index;
use std::sync::Arc;

use super::ArticleIx;

pub const CHUNK: usize = 1024;

/// One value for each article, in file order.
#[derive(Clone)]
pub struct Column<T> {
    chunks: Arc<Vec<Arc<Vec<T>>>>,
    len: usize,
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self {
            chunks: Arc::default(),
            len: 0,
        }
    }
}

impl<T> Index<ArticleIx> for Column<T> {
    type Output = T;

    fn index(&self, ix: ArticleIx) -> &T {
        &self.chunks[ix.index() / CHUNK][ix.index() % CHUNK]
    }
}

impl<T: Clone> Column<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.chunks.iter().flat_map(|chunk| chunk.iter())
    }

    pub fn get_mut(&mut self, ix: ArticleIx) -> &mut T {
        let chunk = &mut Arc::make_mut(&mut self.chunks)[ix.index() / CHUNK];
        &mut Arc::make_mut(chunk)[ix.index() % CHUNK]
    }

    /// The values of the chunk with this number, to change many at once.
    pub fn chunk_mut(&mut self, number: usize) -> &mut [T] {
        let chunk = Arc::make_mut(&mut self.chunks).get_mut(number);
        chunk.map_or(&mut [], |chunk| Arc::make_mut(chunk).as_mut_slice())
    }

    /// Copies no chunk if the value is there already.
    pub fn set(&mut self, ix: ArticleIx, value: T)
    where
        T: PartialEq,
    {
        if self[ix] != value {
            *self.get_mut(ix) = value;
        }
    }

    pub fn extend(&mut self, values: impl IntoIterator<Item = T>) {
        let mut values = values.into_iter().peekable();
        while values.peek().is_some() {
            let chunks = Arc::make_mut(&mut self.chunks);
            if self.len.is_multiple_of(CHUNK) {
                chunks.push(Arc::new(Vec::with_capacity(CHUNK)));
            }
            let last = Arc::make_mut(chunks.last_mut().expect("a chunk has room"));
            let before = last.len();
            last.extend(values.by_ref().take(CHUNK - before));
            self.len += last.len() - before;
        }
    }

    /// Adds copies of `value` until there are `len` values.
    pub fn fill_to(&mut self, len: usize, value: T) {
        self.extend(std::iter::repeat_n(
            value.clone(),
            len.min(self.len.next_multiple_of(CHUNK)) - self.len,
        ));
        // Whole chunks are all the same one until they change.
        let whole = (len - self.len) / CHUNK;
        if whole > 0 {
            let chunk = Arc::new(vec![value.clone(); CHUNK]);
            Arc::make_mut(&mut self.chunks).extend(std::iter::repeat_n(chunk, whole));
            self.len += whole * CHUNK;
        }
        self.extend(std::iter::repeat_n(value, len - self.len));
    }

    /// Where the two differ, among the places that both have.
    pub fn differences<'a>(
        &'a self,
        other: &'a Self,
        is_same: impl Fn(&T, &T) -> bool + Copy + 'a,
    ) -> impl Iterator<Item = ArticleIx> + 'a {
        let chunks = self.chunks.iter().zip(other.chunks.iter()).enumerate();
        let changed = chunks.filter(|(_, (ours, theirs))| !Arc::ptr_eq(ours, theirs));
        changed.flat_map(move |(chunk, (ours, theirs))| {
            let pairs = ours.iter().zip(theirs.iter()).enumerate();
            let different = pairs.filter(move |(_, (ours, theirs))| !is_same(ours, theirs));
            different.map(move |(at, _)| ArticleIx::new(chunk * CHUNK + at))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_keeps_its_values_and_tells_where_the_original_has_changed() {
        let mut column = Column::default();
        column.extend(0..3000);
        let before = column.clone();
        let changed = [5, 2999].map(ArticleIx::new);
        changed.iter().for_each(|&ix| column.set(ix, -1));
        column.fill_to(4200, 7);
        assert!(column.differences(&before, i32::eq).eq(changed));
        assert!(before.iter().copied().eq(0..3000));
        assert_eq!((column.len(), column[ArticleIx::new(4199)]), (4200, 7));
    }
}
