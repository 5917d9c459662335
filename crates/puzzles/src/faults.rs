//! Turns a puzzle's lists of planted faults into subjects.

use crate::{Subject, SubjectKind};

/// An entry in a list of planted faults. `B` is the puzzle's type of bugs.
pub struct Fault<B> {
    name: &'static str,
    description: &'static str,
    /// The first is the fault itself, and the others are its lookalikes.
    forms: Vec<B>,
}

pub fn fault<B: Copy>(name: &'static str, description: &'static str, forms: &[B]) -> Fault<B> {
    Fault {
        name,
        description,
        forms: forms.to_vec(),
    }
}

/// A subject for each fault. `plant` gives the puzzle's plain solution with one bug switched on.
pub fn subjects<B: Copy, I>(
    tuned: Vec<Fault<B>>,
    held_out: Vec<Fault<B>>,
    plant: impl Fn(B) -> Subject<I>,
) -> Vec<Subject<I>> {
    let subject = |fault: &Fault<B>, kind: SubjectKind| {
        let mut subject = plant(fault.forms[0]).named(fault.name, fault.description);
        for other in fault.forms[1..].iter().copied().map(&plant) {
            subject.lookalikes.push(other.solver);
            subject.lookalikes.extend(other.lookalikes);
        }
        Subject { kind, ..subject }
    };
    let tuned = tuned.iter().map(|fault| subject(fault, SubjectKind::Tuned));
    let held_out = held_out
        .iter()
        .map(|fault| subject(fault, SubjectKind::HeldOut));
    tuned.chain(held_out).collect()
}
