//! An answer with the line of play behind it.

use std::fmt::Display;

use twincheck_oracle::Reference;
use twincheck_text::join;

use super::{Answer, Drawing};

/// What one side answers, and the moves by which it claims to get there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    pub answer: Answer,
    /// By name, as in a script. An input with several games has them end to end.
    pub moves: Vec<String>,
}

/// What the rules make of a line.
pub struct Picture {
    pub text: String,
    pub reached: Answer,
    /// How many of the moves were legal.
    pub played: usize,
}

impl Play {
    pub fn new(answer: impl Into<Answer>, moves: impl IntoIterator<Item: Display>) -> Self {
        Play {
            answer: answer.into(),
            moves: moves.into_iter().map(|mv| mv.to_string()).collect(),
        }
    }

    /// The line as the reference plays it, and whether that bears out the answer. So no engine can
    /// make a drawing show what the rules do not allow.
    pub fn drawn<P: Drawing>(&self, input: &P::Input) -> String {
        let Picture {
            text,
            reached,
            played,
        } = P::draw(input, &self.moves);
        if let Some(illegal) = self.moves.get(played) {
            return format!(
                "{text}\nThe line goes on with \"{illegal}\", which is not legal here."
            );
        }
        if reached == self.answer {
            return text;
        }
        let claimed = join(&self.answer.0, " ");
        format!("{text}\nBut the answer given with this line is {claimed}.")
    }
}

/// Each move with the state after it, up to the first that is not legal.
pub fn follow<R: Reference>(start: &R, moves: &[String]) -> Vec<(R::Move, R)> {
    let mut played: Vec<(R::Move, R)> = Vec::new();
    for name in moves {
        let state = played.last().map_or(start, |(_, state)| state);
        let Some(mv) = state.moves().into_iter().find(|mv| mv.to_string() == *name) else {
            break;
        };
        played.push((mv.clone(), state.next(&mv)));
    }
    played
}
