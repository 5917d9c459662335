//! Decides which pass runs next.
//!
//! A round goes through a table of passes, the bold and cheap ones first. A gain may let those work
//! again, so it can cut the round short. Rounds repeat until one gains nothing.

/// The pass must end: it has missed too often, or shrinking is over.
pub struct Stopped;

/// What a pass returns, so that `?` ends it.
pub type Flow<T = ()> = Result<T, Stopped>;

/// Passes that cost about the same, and are worth running in the same circumstances.
pub(crate) struct Tier<'a, P> {
    /// The tier is left out of a round in which this has happened before it.
    pub skip_if: Gain,
    /// Its remaining passes are left out once this has happened.
    pub leave_if: Gain,
    pub passes: &'a [P],
}

/// What may have happened to the best case since the round began.
#[derive(Clone, Copy)]
pub(crate) enum Gain {
    Changed,
    Shorter,
    Halved,
    /// This never holds.
    Never,
}

/// What the schedule knows of the best case.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    /// It differs from one best case to the next.
    pub key: u64,
    /// In a unit that suits the passes, such as draws or bytes.
    pub length: usize,
}

impl Gain {
    fn holds(self, before: Standing, now: Standing) -> bool {
        match self {
            Gain::Changed => now.key != before.key,
            Gain::Shorter => now.length < before.length,
            Gain::Halved => 2 * now.length <= before.length,
            Gain::Never => false,
        }
    }
}

/// Runs rounds until one gains nothing, and returns whether every pass of that one got to its end.
/// `standing` fails once shrinking is over. `run_pass` is told how its round began.
pub(crate) fn run<S: ?Sized, P>(
    state: &mut S,
    tiers: &[Tier<P>],
    standing: impl Fn(&S) -> Flow<Standing>,
    mut run_pass: impl FnMut(&mut S, &P, Standing) -> Flow,
) -> Flow<bool> {
    loop {
        let (before, mut finished) = (standing(state)?, true);
        for tier in tiers {
            if tier.skip_if.holds(before, standing(state)?) {
                continue;
            }
            for pass in tier.passes {
                finished &= run_pass(state, pass, before).is_ok();
                if tier.leave_if.holds(before, standing(state)?) {
                    break;
                }
            }
        }
        if !Gain::Changed.holds(before, standing(state)?) {
            return Ok(finished);
        }
    }
}
