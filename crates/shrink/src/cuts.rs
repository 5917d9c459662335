//! The stretches that passes try to cut out of a list.

use std::ops::Range;

/// Stretches of `0..count` to cut out: halves, quarters, and so on down to single items.
pub fn cuts(count: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = std::iter::successors(Some(count / 2), |width| Some(width / 2));
    let widths = widths.take_while(|&width| width > 0);
    widths.flat_map(move |width| {
        (0..count)
            .step_by(width)
            .map(move |start| start..count.min(start + width))
    })
}
