//! Inputs that hold many tests: a count on the first line, and then that many tests.
//!
//! Nothing is guessed from the text. Where a test begins is shown by the generator's draws or by
//! the validator, and the trusted solution must show that it answers each test by itself.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;
use bstr::ByteSlice;
use twincheck_shrink::{Draw, Drawn, Driver, Tried, cuts, key_of};

use super::External;
use super::compare::tokens;
use super::luck::Replayer;
use crate::check::Obstacle;
use crate::check::problem::{Judging, Problem};
use crate::check::shrink_terms::ShrinkTerms;
use crate::input::plan::DrawPlan;
use crate::input::{Draws, Input, Origin, Preamble, Replay};

/// A counterexample with more tests or lines than this is not taken apart to be explained.
const MOST_TESTS: usize = 4;
const MOST_LINES: usize = 60;

/// A generator's run, divided into its tests.
struct DrawnTests<'a> {
    replayer: Replayer<'a>,
    /// The input of that run.
    whole: &'a Input,
    /// The values that are drawn before the first test, and those of each test.
    head: Vec<i128>,
    tests: Vec<Vec<i128>>,
}

impl DrawnTests<'_> {
    /// The text of a test. A run in which every test draws its values must print it again and again.
    fn text(&self, test: usize) -> Result<Option<Vec<u8>>> {
        let count = self.tests.len();
        let values = [self.head.clone(), self.tests[test].repeat(count)].concat();
        Ok(self.replayer.replay(&values)?.and_then(|drawn| {
            let (stated, body) = count_and_body(&drawn.value.bytes)?;
            let text = &body[..body.len() / count];
            (stated == count && !text.is_empty() && text.repeat(count) == body)
                .then(|| text.to_vec())
        }))
    }

    /// An input of only the `kept` tests. The generator still prints as many as ever, so the others
    /// are copies of a `filler`, given with its text, and are cut off.
    fn only(&self, kept: &[usize], (filler, text): (usize, &[u8])) -> Result<Option<Input>> {
        let (count, run) = (self.tests.len(), self.replayer.run);
        let preamble = Preamble {
            values: [
                self.head.clone(),
                self.tests[filler].repeat(count - kept.len()),
            ]
            .concat(),
            text: with_count(count, &text.repeat(count - kept.len())),
            kept: kept.len(),
        };
        let values = Vec::from_iter(kept.iter().flat_map(|&test| &self.tests[test]).copied());
        let run = Replay {
            preamble: Some(preamble.into()),
            ..run.with_plan(DrawPlan::replay(run.plan.seed, &values))
        };
        let drawn = self
            .replayer
            .generators
            .record(&run, b"", self.replayer.stop)?;
        Ok(drawn.map(|Drawn { mut value, .. }| {
            // Each test is as the generator printed it, so it deserves the same trust.
            if let (Origin::Generator(part), Origin::Generator(whole)) =
                (&mut value.origin, &self.whole.origin)
            {
                part.draws = whole.draws.max(Draws::Ordinary);
            }
            value
        }))
    }
}

impl External {
    /// A failing input with as few of these tests as it takes. A validator would let the text be
    /// edited instead.
    pub(super) fn fewest_tests(&self, input: Input, terms: &ShrinkTerms) -> Result<Input> {
        let is_whole = input
            .origin
            .replay()
            .is_some_and(|run| run.preamble.is_none());
        if !is_whole || !self.validators.is_empty() {
            return Ok(input);
        }
        let Some(drawn) = self.drawn_tests(&input)? else {
            return Ok(input);
        };
        let all = Vec::from_iter(0..drawn.tests.len());
        let filler = all
            .iter()
            .copied()
            .min_by_key(|&test| drawn.tests[test].len());
        let filler = filler.unwrap_or_default();
        let Some(text) = drawn.text(filler)? else {
            return Ok(input);
        };
        let only = |kept: &[usize]| drawn.only(kept, (filler, &text));
        let first = all.iter().take(2 * MOST_TESTS).map(|&test| only(&[test]));
        let first: Option<Vec<Input>> = first.collect::<Result<_>>()?;
        if !first.map_or(Ok(false), |tests| self.are_independent(&tests))? {
            return Ok(input);
        }
        let test =
            |kept: &Vec<usize>| only(kept)?.map_or(Ok(Tried::Invalid), |input| terms.test(&input));
        let budget = terms.budget();
        let mut driver = Driver::parallel(all, key_of, &budget, terms.jobs, test);
        driver.with_share(50, |driver| {
            loop {
                let kept = driver.best().case.to_vec();
                let without = |cut: Range<usize>| [&kept[..cut.start], &kept[cut.end..]].concat();
                if !driver.first(cuts(kept.len()).map(without))? {
                    return Ok(());
                }
            }
        });
        let shrunk = driver.finish();
        shrunk.error.map_or(Ok(()), Err)?;
        let is_fewer = shrunk.best.0.len() < drawn.tests.len();
        Ok(only(&shrunk.best.0)?
            .filter(|_| is_fewer)
            .unwrap_or_else(|| input.clone()))
    }

    /// Each test of a short input as an input of its own, or none unless it holds several.
    pub(super) fn split(&self, input: &Input) -> Result<Vec<Input>> {
        let Some((count @ 2..=MOST_TESTS, body)) = count_and_body(&input.bytes) else {
            return Ok(Vec::new());
        };
        let alone =
            |text: &[u8]| Input::new(with_count(1, text), Origin::Edited).in_group(&input.group);
        let tests: Option<Vec<Input>> = if self.validators.is_empty() {
            let drawn = self.drawn_tests(input)?;
            let texts = drawn
                .iter()
                .flat_map(|drawn| (0..count).map(|test| drawn.text(test)));
            texts
                .map(|text| Ok(text?.as_deref().map(alone)))
                .collect::<Result<_>>()?
        } else {
            self.validated_tests(body, alone)?
        };
        let tests = tests
            .filter(|tests| tests.len() == count)
            .unwrap_or_default();
        Ok(if self.are_independent(&tests)? {
            tests
        } else {
            Vec::new()
        })
    }

    /// Each test begins with a draw at one call site, which every test visits equally often.
    fn drawn_tests<'a>(&'a self, whole: &'a Input) -> Result<Option<DrawnTests<'a>>> {
        let (Some(run), Some((count @ 2.., _))) =
            (whole.origin.replay(), count_and_body(&whole.bytes))
        else {
            return Ok(None);
        };
        let (generators, stop) = (self.generators(), self.stop);
        let Some(Drawn { draws, .. }) = generators.record(run, b"", stop)? else {
            return Ok(None);
        };
        let mut visits: HashMap<u64, Vec<usize>> = HashMap::new();
        for (at, draw) in draws.iter().enumerate() {
            visits.entry(draw.site).or_default().push(at);
        }
        let Some(visits) = visits
            .into_values()
            .filter(|visits| visits.len().is_multiple_of(count))
            .min()
        else {
            return Ok(None);
        };
        let starts = visits.iter().copied().step_by(visits.len() / count);
        let bounds = Vec::from_iter(starts.chain([draws.len()]));
        let values =
            |range: Range<usize>| draws[range].iter().map(|draw: &Draw| draw.value).collect();
        Ok(Some(DrawnTests {
            replayer: Replayer {
                generators,
                run,
                stop,
            },
            whole,
            head: values(0..bounds[0]),
            tests: bounds
                .windows(2)
                .map(|pair| values(pair[0]..pair[1]))
                .collect(),
        }))
    }

    /// A test ends at the first line up to which the validator accepts it `alone`.
    fn validated_tests(
        &self,
        body: &[u8],
        alone: impl Fn(&[u8]) -> Input,
    ) -> Result<Option<Vec<Input>>> {
        let (mut tests, mut start) = (Vec::new(), 0);
        for end in body.find_iter("\n").take(MOST_LINES) {
            let test = alone(&body[start..=end]);
            if self.objection(&test)?.is_none() {
                tests.push(test);
                start = end + 1;
            }
        }
        Ok((start == body.len()).then_some(tests))
    }

    /// Whether the answer to these tests in one input is their own answers in a row, in either
    /// order. That tells tests from the items of a list.
    fn are_independent(&self, tests: &[Input]) -> Result<bool> {
        if tests.len() < 2 || self.judging() != Judging::Answer {
            return Ok(false);
        }
        let words = |tests: &[&Input]| -> Result<Option<Vec<Vec<u8>>>> {
            let bodies = tests.iter().filter_map(|test| count_and_body(&test.bytes));
            let bytes = with_count(tests.len(), &bstr::concat(bodies.map(|(_, body)| body)));
            let input = Input::new(bytes, Origin::Edited).in_group(&tests[0].group);
            let answer = Obstacle::split(self.answer(&input))?.ok();
            // A label such as the `#2:` of `Case #2:` depends on the test's place.
            let is_label = |token: &[u8]| token.starts_with(b"#") || token.ends_with(b":");
            Ok(answer.map(|answer| {
                tokens(&answer)
                    .filter(|token| !is_label(token))
                    .map(<[u8]>::to_vec)
                    .collect()
            }))
        };
        let own: Option<Vec<_>> = tests
            .iter()
            .map(|test| words(&[test]))
            .collect::<Result<_>>()?;
        let Some(mut own) = own.filter(|own| own.iter().any(|words| !words.is_empty())) else {
            return Ok(false);
        };
        let mut order = Vec::from_iter(tests);
        for _ in 0..2 {
            if words(&order)? != Some(own.concat()) {
                return Ok(false);
            }
            order.reverse();
            own.reverse();
        }
        Ok(true)
    }
}

/// The number that stands alone on the first line, and all that follows that line.
fn count_and_body(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (line, body) = bytes.split_once_str("\n")?;
    Some((line.to_str().ok()?.parse().ok()?, body))
}

fn with_count(count: usize, body: &[u8]) -> Vec<u8> {
    [format!("{count}\n").as_bytes(), body].concat()
}
