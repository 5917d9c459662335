//! An answer with the line of play behind it.

use std::fmt::Display;

use twincheck_oracle::Reference;
use twincheck_text::join;

use super::{Answer, Drawing, Picture};

/// What one side answers, and the moves by which it claims to get there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    pub answer: Answer,
    /// By name, as in a script. An input with several games has them end to end.
    pub moves: Vec<String>,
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
    pub fn picture<P: Drawing>(&self, input: &P::Input) -> Picture {
        let picture = P::draw(input, &self.moves);
        let objection = match self.moves.get(picture.played) {
            Some(illegal) => Some(format!(
                "The line goes on with \"{illegal}\", which is not legal here."
            )),
            None if picture.reached == self.answer => None,
            None => Some(format!(
                "But the answer given with this line is {}.",
                join(&self.answer.0, " ")
            )),
        };
        Picture {
            objection,
            ..picture
        }
    }

    /// The [`picture`](Self::picture), for a terminal.
    pub fn drawn<P: Drawing>(&self, input: &P::Input) -> String {
        self.picture::<P>(input).to_string()
    }

    /// As text that can pass between processes: the answer on the first line, then a move a line.
    pub(crate) fn encode(&self) -> String {
        format!("{}\n{}", join(&self.answer.0, " "), self.moves.join("\n"))
    }

    pub(crate) fn decode(text: &str) -> Self {
        let mut lines = text.lines();
        let numbers = lines.next().unwrap_or_default().split_whitespace();
        Play::new(Answer(numbers.flat_map(str::parse).collect()), lines)
    }
}

pub(crate) fn legal_move<R: Reference>(state: &R, name: &str) -> Option<R::Move> {
    state.moves().into_iter().find(|mv| mv.to_string() == name)
}

/// Each move with the state after it, up to the first that is not legal.
pub fn follow<R: Reference>(start: &R, moves: &[String]) -> Vec<(R::Move, R)> {
    let mut played: Vec<(R::Move, R)> = Vec::new();
    for name in moves {
        let state = played.last().map_or(start, |(_, state)| state);
        let Some(mv) = legal_move(state, name) else {
            break;
        };
        played.push((mv.clone(), state.next(&mv)));
    }
    played
}
