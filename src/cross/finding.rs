//! A difference between the reference and a subject: shrunk, confirmed, explained.

use std::time::Duration;

use twincheck_oracle::{Budget, Case, Comparison, Divergence, Kind, Saved};

use super::kept;
use crate::layout::{fits_on_screen, shrinking_ended};
use crate::puzzles::shrinking::shrinker;
use crate::puzzles::{Puzzle, Role, Subject, screened, twins};
use crate::text::join;

/// Enough to cut the script that leads to the parting of the states.
const PARTING_TRIES: u64 = 2_000;

/// The usual budget for shrinking: a guard, and not a limit. Only a real bug at ten moves comes
/// near it, since there the reference must answer each candidate.
pub fn budget<'a>() -> Budget<'a> {
    Budget::new(1_000_000).time(Duration::from_secs(120))
}

/// How many changes a random search tries before it gives up on a smaller size.
pub fn patience<P: Puzzle>(subject: &Subject<P::Input>) -> u64 {
    let is_slow = P::MIX.slow_reference && subject.role == Role::Real;
    if is_slow { 100 } else { 20_000 }
}

pub struct Finding<P: Puzzle> {
    pub subject: Subject<P::Input>,
    pub case: Case<P::Input>,
    pub divergence: Divergence,
    /// How many candidates shrinking ran, and whether it finished. None for a replayed case.
    pub shrinking: Option<(u64, bool)>,
}

impl<P: Puzzle> Finding<P> {
    /// Runs a case as it is. None if both sides agree.
    pub fn replay(subject: Subject<P::Input>, case: Case<P::Input>) -> Option<Self> {
        let divergence = twins::<P>(&subject).compare(&case)?;
        Some(Finding {
            subject,
            case,
            divergence,
            shrinking: None,
        })
    }

    /// Runs a case and shrinks it. None if both sides agree.
    pub fn shrink(
        subject: Subject<P::Input>,
        case: Case<P::Input>,
        budget: &mut Budget,
    ) -> Option<Self> {
        let twins = screened::<P>(&subject).shrinker(shrinker::<P>(patience::<P>(&subject)));
        let found = twins.shrink(case, budget)?;
        let shrinking = Some((found.tries, found.finished));
        if subject.role == Role::Real {
            return Some(Finding {
                subject,
                case: found.case,
                divergence: found.divergence,
                shrinking,
            });
        }
        match Self::replay(subject, found.case.clone()) {
            Some(confirmed) => Some(Finding {
                shrinking,
                ..confirmed
            }),
            // The fault is right here, so the engine that screened it is wrong.
            None => Self::shrink(P::engines().swap_remove(0), found.case, budget),
        }
    }

    pub fn saved(&self) -> Saved {
        kept::saved::<P>(&self.subject, &self.case)
    }

    pub fn report(&self) -> String {
        let Finding {
            subject,
            case: Case { input, .. },
            divergence,
            ..
        } = self;
        let who = match subject.role {
            Role::Real => format!("Engine: {} ({})", subject.name, subject.description),
            _ => format!("Planted fault: {} ({})", subject.name, subject.description),
        };
        let shrinking = self.shrinking.map_or(String::new(), |(tries, finished)| {
            format!(" {}", shrinking_ended(tries, finished))
        });
        let mut parts: Vec<String> = vec![format!(
            "{who}\nOn {}, {}.{shrinking}",
            P::summary(input),
            divergence.kind
        )];
        let text = input.to_string();
        parts.push(if fits_on_screen(&text) {
            text
        } else {
            "(The input is too large to show; it is in the saved case.)".to_owned()
        });
        parts.push(match divergence.kind {
            Kind::Answer => format!(
                "reference: {}\nengine:    {}",
                divergence.expected.replace('\n', " "),
                divergence.actual.replace('\n', " ")
            ),
            _ => divergence.to_string(),
        });
        if divergence.kind == Kind::Answer {
            parts.push(self.cause());
        }
        join(parts, "\n\n")
    }

    /// Where the states part on this input, or else the best play that the search missed.
    fn cause(&self) -> String {
        let input = &self.case.input;
        let tree = Case {
            input: input.clone(),
            comparison: Comparison::Tree(P::MIX.parting_depth),
        };
        if let Some(parting) = (self.subject.states)().shrink(tree, &mut Budget::new(PARTING_TRIES))
        {
            return format!(
                "Step by step, {} (* marks what differs).\n{}",
                parting.divergence.kind, parting.divergence
            );
        }
        let agreed = "Apply and undo agree with the reference here, so look at the search.";
        if fits_on_screen(&input.to_string()) {
            format!("{agreed} The best play:\n\n{}", P::explain(input))
        } else {
            agreed.to_owned()
        }
    }
}
