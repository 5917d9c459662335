//! Gathers what a report says about a finding, by running both sides again.

use twincheck_oracle::{Budget, Case, Comparison, Divergence, Kind};
use twincheck_text::join;
use twincheck_text::layout::{fits_on_screen, shrinking_ended};

use super::Mismatch;
use super::report::{Answers, Lines, Report, Steps};
use crate::{Play, Puzzle, Subject, SubjectKind};

/// The budget for shrinking the script that leads to the first state that differs.
const SCRIPT_TRIES: u64 = 2_000;

impl<P: Puzzle> Mismatch<P> {
    /// The report, for a terminal.
    pub fn report(&self) -> String {
        self.examine().to_string()
    }

    pub fn examine(&self) -> Report {
        let (subject, input, divergence) = (&self.subject, &self.case.input, &self.divergence);
        let shrinking = self.shrinking.map_or(String::new(), |(tries, finished)| {
            format!(" {}", shrinking_ended(tries, finished))
        });
        let text = input.to_string();
        let answers = (divergence.kind == Kind::Answer).then(|| Answers {
            expected: divergence.expected.clone(),
            actual: divergence.actual.clone(),
            lines: fits_on_screen(&text).then(|| self.lines_of_play()),
            other_engines: (subject.kind == SubjectKind::Real).then(|| self.other_engines()),
        });
        let steps = match answers {
            Some(_) => self.first_wrong_state(),
            None => Some(self.steps(self.case.clone(), divergence.clone())),
        };
        Report {
            kind: subject.kind,
            subject: format!("{} ({})", subject.name, subject.description),
            headline: format!("On {}, {}.{shrinking}", P::summary(input), divergence.kind),
            input: text,
            answers,
            steps,
        }
    }

    fn steps(&self, case: Case<P::Input>, divergence: Divergence) -> Steps {
        let trace = self.subject.trace.clone();
        Steps {
            divergence: divergence.clone(),
            trace: Box::new(move || trace(&case, Some(&divergence))),
        }
    }

    /// Both sides' lines of play, and the first move at which they differ.
    fn lines_of_play(&self) -> Lines {
        let input = &self.case.input;
        let best = P::best_play(input);
        let compared = self.line_of_engine().and_then(|own| {
            let same = "The engine gives the same line, so the mistake is in how it counts.";
            let remark = where_lines_part(&best, &own).ok_or(same)?;
            Ok((Some(own.picture::<P>(input)), remark))
        });
        let (engine, remark) = compared.unwrap_or_else(|reason| (None, reason));
        Lines {
            reference: best.picture::<P>(input),
            engine,
            remark,
        }
    }

    /// The engine's line, or a sentence that says why there is none.
    fn line_of_engine(&self) -> Result<Play, String> {
        let no_line = "The engine gives no line, only its answer.";
        let player = self.subject.player.clone().ok_or(no_line)?;
        // A broken engine may hang or crash while it gives its line, so it must be asked in a child
        // process. Only a comparison runs there. So the line is compared with an empty text, as if
        // both were answers, and comes back as the difference.
        let asked =
            (self.subject.states)().answers(|_| String::new(), move |input| player(input).encode());
        match Self::guarded(self.subject.kind, asked).compare(&self.case) {
            Some(given) if given.kind == Kind::Answer => Ok(Play::decode(&given.actual)),
            Some(failed) => Err(format!("Asked for its line, {failed}")),
            None => Err(no_line.to_owned()),
        }
    }

    /// Lists the other engines as wrong or right, which shows whether the mistake is in shared code.
    fn other_engines(&self) -> String {
        let others = P::engines()
            .into_iter()
            .filter(|engine| engine.name != self.subject.name);
        let is_wrong =
            |engine: &Subject<_>| Self::replay(engine.clone(), self.case.clone()).is_some();
        let (wrong, right): (Vec<_>, Vec<_>) = others.partition(is_wrong);
        let mut lines = Vec::new();
        for (title, engines) in [("Also wrong here", wrong), ("Right here", right)] {
            if !engines.is_empty() {
                let names = join(engines.iter().map(|engine| engine.name), ", ");
                lines.push(format!("{title}: {names}."));
            }
        }
        lines.join("\n")
    }

    /// Searches a tree of moves for a state that differs, which would explain the wrong answer.
    fn first_wrong_state(&self) -> Option<Steps> {
        let tree = Case {
            input: self.case.input.clone(),
            comparison: Comparison::Tree(P::MIX.diagnosis_depth),
        };
        let states = Self::guarded(self.subject.kind, (self.subject.states)());
        let found = states.shrink(tree, &mut Budget::new(SCRIPT_TRIES))?;
        Some(self.steps(found.case, found.divergence))
    }
}

fn where_lines_part(best: &Play, own: &Play) -> Option<String> {
    let longest = own.moves.len().max(best.moves.len());
    let index = (0..longest).find(|&at| own.moves.get(at) != best.moves.get(at))?;
    let does = |play: &Play| {
        play.moves
            .get(index)
            .map_or("stops".to_owned(), |mv| format!("plays {mv}"))
    };
    Some(format!(
        "The lines part at move {}, where the reference {} and the engine {}.",
        index + 1,
        does(best),
        does(own)
    ))
}
