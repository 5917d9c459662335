//! Quick measures of the best hunt in a sea.

use twincheck_oracle::Reference;

use super::input::{self, SIDE, Sea};
use super::sides::{ReferenceSea, View};

/// High scores need long hunts, which expose backtracking bugs. A hunt that ends with water ahead
/// is rarer than one that ends at the edge, and exposes others.
pub fn difficulty(sea: &Sea) -> usize {
    const FOR_EACH_EMPTY_CELL: usize = 8;
    let (score, line) = twincheck_optimized::shark::best_line(&sea.0);
    let end = line
        .iter()
        .fold(ReferenceSea::new(sea), |state, &mv| state.next(&mv.into()));
    score as usize + FOR_EACH_EMPTY_CELL * ahead(&end.view()).len()
}

/// The contents of the cells between the shark and the edge.
pub fn ahead(view: &View) -> Vec<(u8, u8)> {
    let (row, column, direction) = view.shark;
    let (from, direction) = (row * SIDE + column, usize::from(direction) - 1);
    let cells = (1..).map_while(|distance| input::ahead(from, direction, distance));
    cells.map(|cell| view.cells.as_flattened()[cell]).collect()
}
