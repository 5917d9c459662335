//! Where an input came from: for shrinking it, and for the reader of a report.

use std::sync::Arc;

use super::generator::{Generator, Role};
use super::plan::{Plan, Style};
use crate::check::problem::{Input, Labels};
use crate::external::labels::{BACKWARDS, DRAWS, PLAIN, get as label};

const GENERATOR: &str = "generator";
const COMMAND: &str = "generator-command";
const STEERED: &str = "steered";
/// Steered, on the way down from a failure of a plain run.
const SHRUNK: &str = "shrunk";

/// The run that makes an input again.
pub struct Origin {
    pub generator: usize,
    pub plan: Plan,
}

impl Origin {
    pub fn of(input: &Input) -> Option<&Self> {
        input.recipe.as_deref()?.downcast_ref()
    }

    pub fn input(self, generator: &Generator, bytes: Vec<u8>) -> Input {
        let draws = match generator.role {
            Role::Backwards => BACKWARDS,
            _ if self.plan.style == Style::Plain => PLAIN,
            _ => STEERED,
        };
        let labels = [
            (GENERATOR, Some(generator.name.clone())),
            (DRAWS, Some(draws.to_owned())),
            (COMMAND, generator.command(self.plan.seed)),
        ];
        Input {
            at_limit: self.plan.tops != 0 || generator.role == Role::Single,
            labels: (labels.into_iter())
                .filter_map(|(key, value)| Some((key.to_owned(), value?)))
                .collect(),
            recipe: Some(Arc::new(self)),
            ..Input::new(bytes)
        }
    }
}

/// Lets a steered input that replaces `larger` remember that a plain run failed too.
pub fn descend(smaller: &mut Input, larger: &Input) {
    let same_generator = label(&smaller.labels, GENERATOR) == label(&larger.labels, GENERATOR);
    if same_generator
        && label(&smaller.labels, DRAWS) == Some(STEERED)
        && matches!(label(&larger.labels, DRAWS), Some(PLAIN | SHRUNK))
    {
        smaller.labels.clone_from(&larger.labels);
        for (_, value) in smaller.labels.iter_mut().filter(|(key, _)| key == DRAWS) {
            SHRUNK.clone_into(value);
        }
    }
}

/// What a reader should know of an input with these labels if no validator has accepted it.
pub fn caveat(labels: &Labels) -> Option<String> {
    let (name, command) = (label(labels, GENERATOR)?, label(labels, COMMAND)?);
    let how = match label(labels, DRAWS)? {
        STEERED => format!("{name} made this input with its random numbers steered"),
        SHRUNK => {
            format!("a plain run of {name} failed, and was shrunk by steering its random numbers")
        }
        _ => return None,
    };
    Some(format!(
        "{how}.\nIf it relies on luck, say for distinct values, the input may break the statement's \
         rules;\n--validator would check that. To run it plainly: {command}"
    ))
}
