//! The passes on draws, in their order.

use super::access::DrawDriver;
use super::{branches, compensation, deletion, gaps, numbers, ordering, pairs, trees};
use crate::schedule::{Flow, Gain, Tier};

type DrawPass = fn(&mut dyn DrawDriver) -> Flow;

pub(super) const TIERS: [Tier<DrawPass>; 3] = [
    // These can remove most of a case in a few tries.
    Tier {
        skip_if: Gain::Never,
        leave_if: Gain::Never,
        passes: &[
            deletion::delete_items,
            deletion::delete_uncounted,
            compensation::halve_and_raise,
            numbers::zero_stretches,
            trees::promote_subtrees,
            ordering::join_lists,
            pairs::move_into_next,
        ],
    },
    // These take a few tries for each draw.
    Tier {
        skip_if: Gain::Changed,
        leave_if: Gain::Shorter,
        passes: &[
            deletion::delete_stretches,
            deletion::delete_unnamed,
            numbers::lower_groups,
            numbers::lower_each,
            numbers::raise_each,
            ordering::sort,
            pairs::keep_sum_or_difference,
        ],
    },
    // These get out of local minima.
    Tier {
        skip_if: Gain::Changed,
        leave_if: Gain::Changed,
        passes: &[
            compensation::delete_and_compensate,
            branches::switch_branches,
            ordering::rename,
            numbers::lower_alike,
            pairs::rescale,
            gaps::lower_past_invalid,
            gaps::lower_in_strides,
            trees::rearrange_subtrees,
        ],
    },
];
