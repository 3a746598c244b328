//! Cells of a sheet that are merged down a column. Only the first holds the value that all show.

use std::collections::BTreeMap;

use calamine::Dimensions;

#[derive(Default)]
pub struct Merged {
    /// The last row of each, by its first row and column.
    ends: BTreeMap<(usize, usize), usize>,
    /// By column, the last row and the value of those that have begun.
    open: BTreeMap<usize, (usize, String)>,
}

impl Merged {
    pub fn new(regions: &[Dimensions]) -> Self {
        let tall = regions
            .iter()
            .filter(|region| region.end.0 > region.start.0);
        let end = |region: &Dimensions| {
            let first = (region.start.0 as usize + 1, region.start.1 as usize);
            (first, region.end.0 as usize + 1)
        };
        Self {
            ends: tall.map(end).collect(),
            open: BTreeMap::new(),
        }
    }

    /// The row as it looks on screen. Rows are counted from one, and must come in order.
    pub fn fill(&mut self, row: usize, mut cells: Vec<String>) -> Vec<String> {
        self.open.retain(|_, (last, _)| *last >= row);
        for (&column, (_, value)) in &self.open {
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column].clone_from(value);
        }
        for (&(_, column), &last) in self.ends.range((row, 0)..(row + 1, 0)) {
            let value = cells.get(column).map(|value| (last, value.clone()));
            self.open.extend(value.map(|value| (column, value)));
        }
        cells
    }
}
