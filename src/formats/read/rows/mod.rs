//! From the rows of a table, or the objects of a JSON file, to articles and their labels.

pub mod articles;
pub mod columns;
pub mod labels;
pub mod merged;
pub mod row;
pub mod sentences;
pub mod survey;
pub mod table;
pub mod text;
pub mod unclear;
