//! Quick measures of the best hunt in a sea.

use twincheck_oracle::Reference;

use super::input::{SIDE, STEPS, Sea};
use super::sides::{Copying, View, best_line};

/// How many fish the best hunt eats. It asks the reference, since a broken engine is shrunk by it.
pub fn meals(sea: &Sea) -> usize {
    twincheck_reference::shark::best_line(&sea.0)
        .1
        .len()
        .div_ceil(2)
}

/// High scores need long hunts, which expose backtracking bugs. A hunt that ends with water ahead
/// is rarer than one that ends at the edge, and exposes others.
pub fn sharpness(sea: &Sea) -> usize {
    const FOR_EACH_EMPTY_CELL: usize = 8;
    let (score, line) = best_line(sea);
    let end = line
        .iter()
        .fold(Copying::new(sea), |state, mv| state.next(mv));
    score as usize + FOR_EACH_EMPTY_CELL * ahead(&end.view()).len()
}

/// The contents of the cells between the shark and the edge.
pub fn ahead(view: &View) -> Vec<(u8, u8)> {
    let (row, column, direction) = view.shark;
    let (down, right) = STEPS[usize::from(direction) - 1];
    let cell = |distance: isize| {
        let row = view.cells.get(row.checked_add_signed(down * distance)?)?;
        row.get(column.checked_add_signed(right * distance)?)
            .copied()
    };
    (1..SIDE as isize).map_while(cell).collect()
}
