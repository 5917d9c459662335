//! A difference between the reference and one subject.

use twincheck_oracle::{Case, Divergence, Saved, Twins};

use super::{guarded, kept};
use crate::{Puzzle, Subject, SubjectKind, twins};

pub struct Mismatch<P: Puzzle> {
    pub subject: Subject<P::Input>,
    pub case: Case<P::Input>,
    pub divergence: Divergence,
    /// How many candidates shrinking ran, and whether it finished. None for a replayed case.
    pub shrinking: Option<(u64, bool)>,
}

impl<P: Puzzle> Mismatch<P> {
    /// Runs a case as it is. None if both sides agree.
    pub fn replay(subject: Subject<P::Input>, case: Case<P::Input>) -> Option<Self> {
        let divergence = Self::guarded(subject.kind, twins::<P>(&subject)).compare(&case)?;
        Some(Mismatch {
            subject,
            case,
            divergence,
            shrinking: None,
        })
    }

    /// Guards a real engine, which may hang or crash if it is broken. A planted fault always ends.
    pub(super) fn guarded(kind: SubjectKind, twins: Twins<P::Input>) -> Twins<P::Input> {
        if kind == SubjectKind::Real {
            guarded::<P, _>(twins, 1)
        } else {
            twins
        }
    }

    pub fn saved(&self) -> Saved {
        kept::saved::<P>(&self.subject, &self.case)
    }
}
