//! A finding as a person reads it.

use twincheck_oracle::{Budget, Case, Comparison, Kind};
use twincheck_text::join;
use twincheck_text::layout::{fits_on_screen, shrinking_ended};

use super::Finding;
use crate::{Play, Puzzle, SubjectKind};

/// The budget for shrinking the script that leads to the first state that differs.
const PARTING_TRIES: u64 = 2_000;

impl<P: Puzzle> Finding<P> {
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
            parts.extend(fits.then(|| self.lines()));
            parts.extend((subject.kind == SubjectKind::Real).then(|| self.other_engines()));
            parts.push(self.parting_of_states());
        } else {
            parts.push(divergence.to_string());
        }
        join(parts, "\n\n")
    }

    /// Both sides' lines, and the move at which they part.
    fn lines(&self) -> String {
        let best = P::best_play(&self.case.input);
        let drawn = format!(
            "The reference's line:\n\n{}",
            best.drawn::<P>(&self.case.input)
        );
        let Some(player) = self.subject.player.clone() else {
            return format!("{drawn}\n\nThe engine gives no line, only its answer.");
        };
        // A broken engine may hang or crash while it gives its line. Comparing the drawing as if it
        // were an answer runs it in a child process, like every other call of the engine.
        let asked = (self.subject.states)().answers(
            |_| String::new(),
            move |input| beside::<P>(input, &best, &player(input)),
        );
        match Self::safe(self.subject.kind, asked).compare(&self.case) {
            Some(given) if given.kind == Kind::Answer => format!("{drawn}\n\n{}", given.actual),
            Some(failed) => format!("{drawn}\n\nAsked for its line, {failed}"),
            None => drawn,
        }
    }

    /// Lists the other engines as wrong or right, which shows whether the mistake is in shared code.
    fn other_engines(&self) -> String {
        let (wrong, right): (Vec<_>, Vec<_>) = P::engines()
            .into_iter()
            .filter(|engine| engine.name != self.subject.name)
            .partition(|engine| Self::replay(engine.clone(), self.case.clone()).is_some());
        let groups = [("Also wrong here", wrong), ("Right here", right)];
        let lines = groups
            .iter()
            .filter(|(_, engines)| !engines.is_empty())
            .map(|(title, engines)| {
                format!(
                    "{title}: {}.",
                    join(engines.iter().map(|engine| engine.name), ", ")
                )
            });
        join(lines, "\n")
    }

    fn parting_of_states(&self) -> String {
        let tree = Case {
            input: self.case.input.clone(),
            comparison: Comparison::Tree(P::MIX.parting_depth),
        };
        let states = Self::safe(self.subject.kind, (self.subject.states)());
        match states.shrink(tree, &mut Budget::new(PARTING_TRIES)) {
            Some(parting) => format!(
                "Step by step, {} (* marks what differs).\n{}",
                parting.divergence.kind, parting.divergence
            ),
            None => {
                "Apply and undo agree with the reference here, so look at the search.".to_owned()
            }
        }
    }
}

/// The engine's line, to follow the drawing of the reference's.
fn beside<P: Puzzle>(input: &P::Input, best: &Play, own: &Play) -> String {
    let Some(index) = own.parts_from(best) else {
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
