//! A finding as a person reads it.

use twincheck_oracle::{Budget, Case, Comparison, Kind};
use twincheck_text::join;
use twincheck_text::layout::{fits_on_screen, shrinking_ended};

use super::Mismatch;
use crate::{Play, Puzzle, Subject, SubjectKind};

/// The budget for shrinking the script that leads to the first state that differs.
const SCRIPT_TRIES: u64 = 2_000;

impl<P: Puzzle> Mismatch<P> {
    pub fn report(&self) -> String {
        let (subject, input, divergence) = (&self.subject, &self.case.input, &self.divergence);
        let who = match subject.kind {
            SubjectKind::Real => "Engine",
            _ => "Planted fault",
        };
        let shrinking = self.shrinking.map_or(String::new(), |(tries, finished)| {
            format!(" {}", shrinking_ended(tries, finished))
        });
        let mut parts: Vec<String> = vec![format!(
            "{who}: {} ({})\nOn {}, {}.{shrinking}",
            subject.name,
            subject.description,
            P::summary(input),
            divergence.kind
        )];
        let (text, is_answer) = (input.to_string(), divergence.kind == Kind::Answer);
        let fits = fits_on_screen(&text);
        parts.push(if fits {
            text
        } else {
            "(The input is too large to show; it is in the saved case.)".to_owned()
        });
        if is_answer {
            parts.push(format!(
                "reference: {}\nengine:    {}",
                divergence.expected.replace('\n', " "),
                divergence.actual.replace('\n', " ")
            ));
            parts.extend(fits.then(|| self.lines_of_play()));
            parts.extend((subject.kind == SubjectKind::Real).then(|| self.other_engines()));
            parts.push(self.first_wrong_state());
        } else {
            parts.push(divergence.to_string());
        }
        join(parts, "\n\n")
    }

    /// Both sides' lines of play, and the first move at which they differ.
    fn lines_of_play(&self) -> String {
        let best = P::best_play(&self.case.input);
        let drawn = format!(
            "The reference's line:\n\n{}",
            best.drawn::<P>(&self.case.input)
        );
        let Some(player) = self.subject.player.clone() else {
            return format!("{drawn}\n\nThe engine gives no line, only its answer.");
        };
        // A broken engine may hang or crash while it gives its line, so it must be asked in a child
        // process. Only a comparison runs there. So the drawing is compared with an empty text, as
        // if both were answers, and comes back as the difference.
        let asked = (self.subject.states)().answers(
            |_| String::new(),
            move |input| line_of_engine::<P>(input, &best, &player(input)),
        );
        match Self::guarded(self.subject.kind, asked).compare(&self.case) {
            Some(given) if given.kind == Kind::Answer => format!("{drawn}\n\n{}", given.actual),
            Some(failed) => format!("{drawn}\n\nAsked for its line, {failed}"),
            None => drawn,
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
    fn first_wrong_state(&self) -> String {
        let tree = Case {
            input: self.case.input.clone(),
            comparison: Comparison::Tree(P::MIX.diagnosis_depth),
        };
        let states = Self::guarded(self.subject.kind, (self.subject.states)());
        match states.shrink(tree, &mut Budget::new(SCRIPT_TRIES)) {
            Some(found) => format!(
                "Step by step, {} (* marks what differs).\n{}",
                found.divergence.kind, found.divergence
            ),
            None => {
                "Apply and undo agree with the reference here, so look at the search.".to_owned()
            }
        }
    }
}

/// The engine's line, to follow the drawing of the reference's.
fn line_of_engine<P: Puzzle>(input: &P::Input, best: &Play, own: &Play) -> String {
    let longest = own.moves.len().max(best.moves.len());
    let Some(index) = (0..longest).find(|&at| own.moves.get(at) != best.moves.get(at)) else {
        return "The engine gives the same line, so the mistake is in how it counts.".to_owned();
    };
    let does = |play: &Play| {
        play.moves
            .get(index)
            .map_or("stops".to_owned(), |mv| format!("plays {mv}"))
    };
    format!(
        "The engine's line, played by the reference:\n\n{}\n\n\
         The lines part at move {}, where the reference {} and the engine {}.",
        own.drawn::<P>(input),
        index + 1,
        does(best),
        does(own)
    )
}
