//! The inputs that are tried before the numbered ones: the user's, earlier failures, the samples.

use anyhow::{Result, ensure};
use twincheck_store as store;
use twincheck_text::counted;

use super::args::Common;
use crate::check::earlier::{Author, Earlier};
use crate::check::problem::{Input, Problem};
use crate::check::{Given, Verdict};
use crate::cli::terminal::{note, quoted_path};

#[derive(Clone, Copy)]
enum Provenance {
    User,
    /// An index into the earlier failures.
    Earlier(usize),
    Sample,
}

pub struct Opening {
    inputs: Vec<(Provenance, Input)>,
    pub earlier: Vec<Earlier>,
    /// How the report of a pass names the inputs.
    pub covered: Vec<String>,
}

impl Opening {
    pub fn new(
        args: &Common,
        problem: &dyn Problem,
        author: &Author,
        users: Option<Input>,
    ) -> Result<Self> {
        let mut earlier = author.load(problem, note)?;
        let (mut inputs, mut covered) = (Vec::<(Provenance, Input)>::new(), Vec::<String>::new());
        let is_alone = args.last && !args.watch;
        if is_alone {
            earlier.truncate(1);
            ensure!(
                earlier.first().is_some_and(|newest| newest.is_own),
                "{} has no earlier failure in {}; run it without --last first",
                author.program,
                store::folder_of(problem.name()).display()
            );
        }
        let known = earlier.iter().enumerate();
        inputs.extend(known.map(|(index, case)| (Provenance::Earlier(index), case.input.clone())));
        if let Some(input) = users {
            // What was shrunk from this very input stays ahead of it, so the case does not change.
            let digest = Some(store::digest([&input.bytes]));
            let is_shrunk = |case: &Earlier| {
                case.given == digest && (case.is_unedited || args.watch && case.is_own)
            };
            let place = usize::from(earlier.first().is_some_and(is_shrunk));
            inputs.insert(place, (Provenance::User, input));
            covered.push("your input".to_owned());
        }
        covered.extend((!earlier.is_empty()).then(|| counted(earlier.len(), "earlier failure")));
        let samples = if is_alone {
            Vec::new()
        } else {
            problem.samples()?
        };
        covered.extend((!samples.is_empty()).then(|| counted(samples.len(), "sample")));
        inputs.extend(samples.into_iter().map(|input| (Provenance::Sample, input)));
        Ok(Opening {
            inputs,
            earlier,
            covered,
        })
    }

    pub fn given(&self) -> Vec<Given> {
        let given = |(index, (_, input)): (usize, &(Provenance, Input))| Given {
            input: input.clone(),
            excuses_limits: self.earlier_at(index as u64).is_some_and(|case| {
                !case.is_own
                    || case.given.is_some() && !case.is_unedited && !case.reduction.is_finished()
            }),
        };
        self.inputs.iter().enumerate().map(given).collect()
    }

    /// The earlier failure that case `index` is.
    pub fn earlier_at(&self, index: u64) -> Option<&Earlier> {
        match self.inputs.get(index as usize)? {
            (Provenance::Earlier(index), _) => self.earlier.get(*index),
            _ => None,
        }
    }

    /// A digest of the user's own input, if case `index` is that or was shrunk from it.
    pub fn given_at(&self, index: u64) -> Option<String> {
        match self.inputs.get(index as usize)? {
            (Provenance::User, input) => Some(store::digest([&input.bytes])),
            _ => self.earlier_at(index)?.given.clone(),
        }
    }

    /// What to say when case `index` has this verdict, or none.
    pub fn remark(&self, args: &Common, index: u64, verdict: Option<Verdict>) -> Option<String> {
        if let (Provenance::User, _) = self.inputs.get(index as usize)? {
            let result = match verdict {
                Some(Verdict::Pass) => "the program passes; trying other inputs",
                Some(_) => "the program fails",
                None => "the trusted solution gives no answer in time, so it is skipped",
            };
            return Some(format!("{}: {result}", quoted_path(args.input.as_ref()?)));
        }
        let case = self.earlier_at(index).filter(|case| case.is_own)?;
        let result = match verdict {
            Some(Verdict::Pass) if !case.repeats => {
                "passed this time, but it came and went before, so it may not be gone"
            }
            // A command may run code that we cannot see.
            Some(Verdict::Pass) if case.is_unedited && args.source.is_some() => {
                "passes now, although the program has not changed"
            }
            Some(Verdict::Pass) => "is fixed",
            Some(_) => "still fails",
            None => "gets no verdict; to insist on it, give it as --input",
        };
        Some(format!(
            "the earlier failure {} {result}",
            quoted_path(&case.file)
        ))
    }
}
