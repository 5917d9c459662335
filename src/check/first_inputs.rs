//! The inputs that are tried before the numbered ones: the user's, earlier failures, the samples.

use anyhow::{Result, ensure};
use twincheck_store::digest;
use twincheck_text::counted;

use super::blame::Purpose;
use super::options::{Mode, Options, Scope};
use super::saved::{Archive, Earlier};
use super::search::FirstInput;
use super::verdict::Verdict;
use crate::input::{Input, Trust};
use crate::shell::quoted_path;

enum Slot {
    /// With the name of its file.
    User(Input, String),
    /// An index into the earlier failures.
    Earlier(usize),
    /// An index into the problem's tests.
    Test(usize),
}

pub struct FirstInputs {
    slots: Vec<Slot>,
    pub earlier: Vec<Earlier>,
    /// How the report of a pass names the inputs.
    pub covered: Vec<String>,
}

impl FirstInputs {
    pub fn new(archive: &Archive, options: &Options, note: impl Fn(String)) -> Result<Self> {
        let mut earlier = archive.load(&note)?;
        earlier.retain(|case| {
            let is_left_out =
                options.plain && archive.problem.trust(&case.input.origin) == Trust::Steered;
            if is_left_out && case.is_own {
                note(format!(
                    "skipping {}: it is steered",
                    quoted_path(&case.file)
                ));
            }
            !is_left_out
        });
        if options.mode == Mode::Last {
            earlier.truncate(1);
            ensure!(
                earlier.first().is_some_and(|newest| newest.is_own),
                "{} has no earlier failure in {}; run it without --last first",
                archive.program,
                archive.folder().display()
            );
        }
        let problem = archive.problem;
        let (tests, tried) = match (options.scope, options.mode) {
            (Scope::Test(index), _) => (index..index + 1, 0),
            (Scope::BeyondTests, _) | (_, Mode::Last) => (0..0, earlier.len()),
            (Scope::Whole, _) => (0..problem.test_count(), earlier.len()),
        };
        let mut slots = Vec::from_iter((0..tried).map(Slot::Earlier));
        let mut covered: Vec<String> = Vec::new();
        if let Some((input, name)) = options.input.clone() {
            // What was shrunk from this very input stays ahead of it, so the case does not change.
            let is_shrunk = |case: &Earlier| {
                case.given == Some(digest([&input.bytes]))
                    && (case.is_unedited || options.mode == Mode::Watch && case.is_own)
            };
            let place = usize::from(earlier.first().is_some_and(is_shrunk));
            slots.insert(place, Slot::User(input, name));
            covered.push("your input".to_owned());
        }
        let kind = if problem.has_official_tests() {
            "test"
        } else {
            "sample"
        };
        covered.extend((tried > 0).then(|| counted(tried, "earlier failure")));
        covered.extend((!tests.is_empty()).then(|| counted(tests.len(), kind)));
        slots.extend(tests.map(Slot::Test));
        if options.mode == Mode::Search {
            // A failure that is beyond doubt wins, so those inputs come first.
            slots.sort_by_key(|slot| {
                matches!(slot, Slot::Earlier(index) if problem.is_doubtful(&earlier[*index].input.origin))
            });
        }
        Ok(FirstInputs {
            slots,
            earlier,
            covered,
        })
    }

    pub fn for_search(&self) -> Vec<FirstInput> {
        let first = |slot: &Slot| match slot {
            Slot::User(input, _) => FirstInput::Ready(input.clone(), Purpose::Search),
            Slot::Test(index) => FirstInput::Test(*index),
            Slot::Earlier(index) => {
                let case = &self.earlier[*index];
                let is_heavy = !case.is_own
                    || case.given.is_some() && !case.is_unedited && !case.reduction.is_finished();
                FirstInput::Ready(case.input.clone(), Purpose::Saved { is_heavy })
            }
        };
        self.slots.iter().map(first).collect()
    }

    /// The earlier failure that case `index` is.
    pub fn earlier_at(&self, index: u64) -> Option<&Earlier> {
        match self.slots.get(index as usize)? {
            Slot::Earlier(index) => self.earlier.get(*index),
            _ => None,
        }
    }

    /// A digest of the user's own input, if case `index` is that or was shrunk from it.
    pub fn given_at(&self, index: u64) -> Option<String> {
        match self.slots.get(index as usize)? {
            Slot::User(input, _) => Some(digest([&input.bytes])),
            _ => self.earlier_at(index)?.given.clone(),
        }
    }

    /// What to say when case `index` has this verdict, or none. Without a source file, the program
    /// is a command, which may run code that we cannot see.
    pub fn remark(&self, index: u64, verdict: Option<Verdict>, has_source: bool) -> Option<String> {
        if let Slot::User(_, name) = self.slots.get(index as usize)? {
            let result = match verdict {
                Some(Verdict::Pass) => "the program passes; trying other inputs",
                Some(_) => "the program fails",
                None => "the trusted solution gives no answer in time, so it is skipped",
            };
            return Some(format!("{name}: {result}"));
        }
        let case = self.earlier_at(index).filter(|case| case.is_own)?;
        let result = match verdict {
            Some(Verdict::Pass) if !case.repeats => {
                "passed this time, but it came and went before, so it may not be gone"
            }
            Some(Verdict::Pass) if case.is_unedited && has_source => {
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
