//! Passes that lower one number and change a later one to make up for it.

use std::iter::zip;

use super::access::DrawDriver;
use super::edit::DrawEdit;
use crate::draw::Draw;
use crate::schedule::Flow;

/// A draw's partners are this many that follow it, and a few further ones that are not simple.
const NEIGHBOURS: usize = 16;
const FURTHER: usize = 8;

/// Two draws that change in proportion: each step adds `by` to their values.
#[derive(Clone, Copy)]
struct Slope {
    at: [usize; 2],
    by: [i128; 2],
}

impl Slope {
    /// How many steps there are before the first is at its simplest, or the second at a bound.
    fn steps(&self, draws: &[Draw]) -> i128 {
        let [first, second] = self.at.map(|at| draws[at]);
        let bound = if self.by[1] > 0 {
            second.high
        } else {
            second.low
        };
        (first.distance() / self.by[0].abs()).min((bound - second.value) / self.by[1])
    }

    fn edit(&self, draws: &[Draw], steps: i128) -> DrawEdit {
        DrawEdit::set(zip(self.at, self.by).map(|(at, by)| (at, draws[at].value + steps * by)))
    }
}

/// Moves all that it can of a number into the next like it. Where a total matters, that leaves zeros
/// to delete, and saves lowering each number by halves.
pub(super) fn move_into_next(driver: &mut dyn DrawDriver) -> Flow {
    driver.scan(|draws, at| {
        let (first, down) = (draws[at], draws[at].downwards());
        let alike = partners(draws, at).filter(|&other| draws[other].bounds() == first.bounds());
        let mut slopes = alike
            .filter(|&other| draws[other].distance() > 0)
            .map(|other| Slope {
                at: [at, other],
                by: [down, -down],
            });
        let Some(slope) = slopes.find(|slope| slope.steps(draws) > 2) else {
            return Vec::new();
        };
        let all = slope.steps(draws);
        let second = draws[slope.at[1]];
        let total = second.wrap(second.value + first.value - first.simplest());
        let overflow = DrawEdit::set([(at, first.simplest()), (slope.at[1], total)]);
        [overflow]
            .into_iter()
            .chain([all, all - 1, all - 2].map(|steps| slope.edit(draws, steps)))
            .collect()
    })
}

/// Keeps the sum of two numbers, or their difference, while the first falls.
pub(super) fn keep_sum_or_difference(driver: &mut dyn DrawDriver) -> Flow {
    follow(driver, |first, second| {
        let down = first.downwards();
        let alike =
            first.bounds() == second.bounds() || second.distance() > 1 && first.distance() > 1;
        if alike {
            vec![[down, -down], [down, down]]
        } else {
            Vec::new()
        }
    })
}

/// Keeps the ratio or the product of two numbers, or gives the second all that it can take.
pub(super) fn rescale(driver: &mut dyn DrawDriver) -> Flow {
    follow(driver, |first, second| {
        let (a, b) = (first.value, second.value);
        let divisor = gcd(a.abs(), b.abs());
        if divisor > 1 && b != 0 {
            vec![[-a / divisor, -b / divisor]]
        } else {
            Vec::new()
        }
    })?;
    let draws = &*driver.best();
    let edits = (0..draws.len()).flat_map(|at| {
        let first = draws[at];
        let lower = first.value + first.downwards();
        let mut edits = Vec::new();
        for other in partners(draws, at) {
            let second = draws[other];
            let divisors = [first.value, 2, 3, 5, 7]
                .into_iter()
                .filter(|&by| by > 1 && first.value % by == 0);
            let products = divisors.map(|by| [first.value / by, second.value.saturating_mul(by)]);
            let halfway = first.value.midpoint(first.simplest());
            let raised = [first.simplest(), halfway, lower].map(|value| [value, second.high]);
            let nudged = [1, -1].map(|by| [lower, second.value + by]);
            let pairs = products.chain(raised).chain(nudged);
            let pairs = pairs.filter(|&[_, value]| second.allows(value) && value != second.value);
            edits.extend(pairs.map(|[a, b]| DrawEdit::set([(at, a), (other, b)])));
        }
        edits
    });
    // These edits gain little each, so after one it is quicker to go back to the bolder passes.
    driver.any(draws, edits).map(drop)
}

/// Moves each pair along each slope that `directions` gives it: all the way, or, if a step or two
/// still fails, as far as a bisection gets.
fn follow(driver: &mut dyn DrawDriver, directions: fn(&Draw, &Draw) -> Vec<[i128; 2]>) -> Flow {
    let mut from = (0, 0);
    loop {
        let best = driver.best();
        let draws = &*best;
        let pairs =
            (from.0..draws.len()).flat_map(|at| partners(draws, at).map(move |other| [at, other]));
        let pairs = pairs.filter(|&[at, other]| (at, other) > from);
        let slopes = pairs.flat_map(|at| {
            directions(&draws[at[0]], &draws[at[1]])
                .into_iter()
                .map(move |by| Slope { at, by })
        });
        let edits = slopes.flat_map(|slope| {
            let all = slope.steps(draws);
            // Two steps keep the parity, which often stands for a sign.
            let lengths = [all, 1, 2]
                .into_iter()
                .filter(move |steps| (1..=all).contains(steps));
            lengths.map(move |steps| ((slope, steps), slope.edit(draws, steps)))
        });
        let Some((slope, stride)) = driver.find(draws, edits)? else {
            return Ok(());
        };
        let strides = slope.steps(draws) / stride;
        driver.bisect(draws, strides - 1, |left| {
            slope.edit(draws, (strides - left) * stride)
        })?;
        from = slope.at.into();
    }
}

/// The later draws that may change with the one at `at`; none if that is as simple as it can be.
fn partners(draws: &[Draw], at: usize) -> impl Iterator<Item = usize> {
    let end = if draws[at].distance() > 0 {
        draws.len()
    } else {
        0
    };
    let further = (at + 1 + NEIGHBOURS..end).filter(|&other| draws[other].distance() > 0);
    (at + 1..end).take(NEIGHBOURS).chain(further.take(FURTHER))
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
