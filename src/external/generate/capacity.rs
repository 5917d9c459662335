//! How large an input the trusted solution can finish, as learned from its runs.

use std::time::Duration;

/// A run is slow if it takes this much longer than three times the fastest run.
const SLOW: Duration = Duration::from_millis(250);
/// So many slow runs are put up with before such inputs are left out.
const SLOW_RUNS: u32 = 3;
/// Anything longer is a string of digits, and not a number.
const MOST_DIGITS: usize = 19;

/// The two things that make an input hard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// How many numbers there are, plus how many characters the other words have.
    pub length: usize,
    /// How many digits the widest number has.
    pub digits: usize,
}

impl Extent {
    pub fn of(bytes: &[u8]) -> Self {
        let mut extent = Extent::default();
        for word in bytes
            .split(u8::is_ascii_whitespace)
            .filter(|word| !word.is_empty())
        {
            let whole = word.strip_prefix(b"-").unwrap_or(word);
            let digits = whole
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            let is_whole = digits == whole.len() || whole[digits] == b'.';
            // A leading zero marks a row of a grid or a string of bits.
            if is_whole && (1..=MOST_DIGITS).contains(&digits) && (digits == 1 || whole[0] != b'0')
            {
                extent.length += 1;
                extent.digits = extent.digits.max(digits);
            } else {
                extent.length += word.len();
            }
        }
        extent
    }
}

/// The border between inputs that went well and ones that did not.
#[derive(Debug, Default)]
struct Border {
    /// For each number of digits, the greatest length that went well.
    longest: [usize; MOST_DIGITS + 1],
    /// The least length that is known to go badly.
    too_long: Option<usize>,
    /// Inputs that went badly, and had wider numbers than those that went well.
    too_wide: Vec<Extent>,
    /// How many inputs went badly although they were neither longer nor wider than good ones.
    unexplained: u32,
}

impl Border {
    fn longest(&self) -> usize {
        self.longest.into_iter().max().unwrap_or(0)
    }

    /// The most digits that went well in an input of about this length or more.
    fn widest(&self, length: usize) -> usize {
        (self
            .longest
            .iter()
            .rposition(|&longest| 2 * longest >= length))
        .unwrap_or(0)
    }

    fn pass(&mut self, extent: Extent) {
        let longest = &mut self.longest[extent.digits];
        *longest = extent.length.max(*longest);
    }

    fn fail(&mut self, extent: Extent) {
        let is_longest = extent.length > self.longest();
        // If the input is both the longest and the widest, the width is blamed first, since
        // leaving out wide numbers by mistake costs less than leaving out long inputs.
        let peers = if is_longest { 1 } else { extent.length };
        if self.longest() > 0 && extent.digits > self.widest(peers) {
            return self.too_wide.push(extent);
        }
        self.unexplained += u32::from(!is_longest);
        if is_longest || self.unexplained > 1 {
            self.too_long = Some(extent.length.min(self.too_long.unwrap_or(usize::MAX)));
        }
    }

    /// Inputs may outgrow the good ones only by short steps, since a step too far costs a whole time limit.
    fn allows(&self, extent: Extent) -> bool {
        let short_enough = self.too_long.is_none_or(|too_long| {
            let good = self.longest().min(too_long);
            let step = (too_long - good) / 4;
            let step = if good == 0 {
                step
            } else {
                step.min(good / 2 + 1)
            };
            extent.length < too_long && extent.length <= good + step
        });
        let narrow_enough = |wide: &Extent| {
            let next = (self.widest(extent.length) + 1).min(wide.digits - 1);
            2 * extent.length < wide.length || extent.digits <= next
        };
        short_enough && self.too_wide.iter().all(narrow_enough)
    }
}

#[derive(Debug, Default)]
pub struct Capacity {
    finishes: Border,
    is_quick: Border,
    fastest: Option<Duration>,
    slow_runs: u32,
}

impl Capacity {
    /// `cpu` is `None` if the time ran out.
    pub fn learn(&mut self, extent: Extent, cpu: Option<Duration>, at_limit: bool) {
        let Some(cpu) = cpu else {
            // From here on, a slow run is a warning of the next timeout.
            self.slow_runs = SLOW_RUNS;
            self.is_quick.fail(extent);
            return self.finishes.fail(extent);
        };
        self.finishes.pass(extent);
        let fastest = *self.fastest.insert(self.fastest.unwrap_or(cpu).min(cpu));
        if cpu <= SLOW + 3 * fastest {
            self.is_quick.pass(extent);
        } else if !at_limit {
            self.slow_runs += 1;
            if self.slow_runs > SLOW_RUNS {
                self.is_quick.fail(extent);
            }
        }
    }

    /// An input at a limit is rare and worth a slow run.
    pub fn allows(&self, extent: Extent, at_limit: bool) -> bool {
        self.finishes.allows(extent) && (at_limit || self.is_quick.allows(extent))
    }
}

#[cfg(test)]
mod tests {
    use twincheck_oracle::Rng;

    use super::*;

    /// The seconds that a search loses to a solution that takes `seconds` and is stopped at ten,
    /// and the inputs that it finishes.
    fn search(seconds: impl Fn(Extent) -> f64) -> (f64, Vec<Extent>) {
        let (mut capacity, mut rng) = (Capacity::default(), Rng::new(1, 0));
        let (mut lost, mut finished) = (0.0, Vec::new());
        for round in 0..2000 {
            let longest = 2 << rng.range(0..=(round / 10).min(16));
            let (length, digits) = (rng.range(1..=longest), rng.range(1..=(round + 1).min(18)));
            let extent = Extent { length, digits };
            if capacity.allows(extent, false) {
                let time = seconds(extent).min(10.0);
                lost += if time > 0.5 { time } else { 0.0 };
                finished.extend((time < 10.0).then_some(extent));
                capacity.learn(
                    extent,
                    (time < 10.0).then(|| Duration::from_secs_f64(time)),
                    false,
                );
            }
        }
        (lost, finished)
    }

    #[test]
    fn an_exponential_solution_costs_few_timeouts_and_still_gets_wide_numbers() {
        let (lost, finished) = search(|extent| 1e-6 * 2_f64.powi(extent.length as i32));
        assert!(lost < 30.0, "{lost}");
        assert!(
            finished
                .iter()
                .any(|extent| extent.length >= 14 && extent.digits >= 15)
        );
    }

    #[test]
    fn a_solution_that_counts_to_its_numbers_still_gets_long_inputs() {
        let (lost, finished) = search(|extent| 1e-8 * 10_f64.powi(extent.digits as i32));
        assert!(lost < 45.0, "{lost}");
        assert!(
            finished
                .iter()
                .any(|extent| extent.length > 1000 && extent.digits >= 5)
        );
    }

    #[test]
    fn a_solution_that_is_always_slow_gets_everything() {
        assert_eq!(search(|_| 1.0).1.len(), 2000);
    }
}
