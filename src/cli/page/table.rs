//! The table above a page's cases.

use std::fmt::Display;

use serde::Serialize;

use super::{Tone, visible};

#[derive(Serialize)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<TableCell>>,
}

#[derive(Serialize)]
pub struct TableCell {
    text: String,
    tone: Tone,
    case: Option<usize>,
}

impl TableCell {
    /// `case` is the index, among the page's cases, of the one that the cell links to.
    pub fn new(text: impl Display, tone: Tone, case: Option<usize>) -> Self {
        let text = visible(text);
        TableCell { text, tone, case }
    }
}
