//! The further runs of the generators that shrinking asks for.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use twincheck_shrink::{Drawn, Rng};

use super::generator::{Output, Survey};
use super::{Generators, schedule};
use crate::input::plan::{DrawLog, DrawPlan};
use crate::input::{Input, Replay};

/// Keeps these seeds apart from those of the search.
const STREAM: u64 = 1 << 63;

impl Generators {
    /// Whether another seed can give another input.
    pub fn take_seeds(&self) -> bool {
        !self.turns.is_empty()
    }

    pub fn survey(&self, run: &Replay) -> &Survey {
        &self.all[run.generator].survey
    }

    pub fn record_draws(&self) -> bool {
        self.all.iter().any(|generator| generator.survey.records)
    }

    /// Run number `number` of those that aim at fewer than `most` bytes, if it gets there. With
    /// `is_natural`, only its sizes are steered.
    pub fn shorter(
        &self,
        seed: u64,
        number: u64,
        most: usize,
        is_natural: bool,
        stop: &AtomicBool,
    ) -> Result<Option<Input>> {
        let (index, _) = self.turn(number);
        let generator = &self.all[index];
        let plan = schedule::shorter(generator, most, &mut Rng::new(seed, STREAM + number));
        let plan = if is_natural {
            schedule::natural(plan)
        } else {
            plan
        };
        let output = generator.attempt(&plan, b"", false, stop)?;
        let output = output.filter(|output| output.bytes.len() < most);
        let replay = Replay::new(index, plan);
        Ok(output.map(|output| generator.input(replay, output.bytes)))
    }

    /// The run in which the validator prints again the text that it is given.
    pub fn validator_run(&self) -> Option<Replay> {
        let (generator, plan) = (self.backwards()?, DrawPlan::plain(0));
        Some(Replay::new(generator, plan))
    }

    /// What a run prints and draws, if it succeeds and its draws can be recorded.
    pub fn record(
        &self,
        run: &Replay,
        text: &[u8],
        stop: &AtomicBool,
    ) -> Result<Option<Drawn<Input>>> {
        let generator = &self.all[run.generator];
        if !generator.survey.records {
            return Ok(None);
        }
        let mut plan = run.plan.clone();
        if let Some(preamble) = &run.preamble {
            plan.wanted
                .splice(..0, preamble.values.iter().map(|&value| value as i64));
            plan.cap += preamble.values.len() as u64;
        }
        let Some(Output {
            mut bytes,
            log: Some(DrawLog { mut draws, .. }),
        }) = generator.attempt(&plan, text, true, stop)?
        else {
            return Ok(None);
        };
        if let Some(preamble) = &run.preamble {
            if !bytes.starts_with(&preamble.text) || draws.len() < preamble.values.len() {
                return Ok(None);
            }
            bytes.splice(
                ..preamble.text.len(),
                format!("{}\n", preamble.kept).into_bytes(),
            );
            draws.drain(..preamble.values.len());
        }
        let values: Vec<i128> = draws.iter().map(|draw| draw.value).collect();
        let plan = DrawPlan::replay(run.plan.seed, &values);
        let value = generator.input(run.with_plan(plan), bytes);
        Ok(Some(Drawn { value, draws }))
    }
}
