//! Finds a real bug in the crate `undo` 0.52: in a checkpoint of a `History`, a `redo` that does
//! nothing is recorded all the same, so `cancel` undoes an edit from before the checkpoint.

use twincheck_oracle::{Failure, Inputs, Operations, Test, Twins};
use undo::{Edit, History};

/// Every version of the text on the current line of history, and which one is shown.
#[derive(Clone)]
struct Model {
    versions: Vec<String>,
    shown: usize,
    checkpoint: Option<Box<Model>>,
}

impl Model {
    fn new() -> Self {
        Model {
            versions: vec![String::new()],
            shown: 0,
            checkpoint: None,
        }
    }

    fn text(&self) -> String {
        self.versions[self.shown].clone()
    }

    fn edit(&mut self, letter: char) {
        let text = format!("{}{letter}", self.text());
        self.shown += 1;
        self.versions.truncate(self.shown);
        self.versions.push(text);
    }
}

#[derive(Clone)]
struct Push(char);

impl Edit for Push {
    type Target = String;
    type Output = ();

    fn edit(&mut self, text: &mut String) {
        text.push(self.0);
    }
    fn undo(&mut self, text: &mut String) {
        text.pop();
    }
}

#[derive(Clone, Copy)]
enum Command {
    Edit(char),
    Undo,
    Redo,
}

/// A `Checkpoint` borrows its `History`, so it cannot be kept from one operation to the next. The
/// commands given since it began are kept instead, and run again whenever it is needed.
#[derive(Clone, Default)]
struct Editor {
    history: History<Push>,
    text: String,
    pending: Option<Vec<Command>>,
}

impl Editor {
    fn give(&mut self, command: Command) {
        match (&mut self.pending, command) {
            (Some(pending), _) => pending.push(command),
            (None, Command::Edit(letter)) => self.history.edit(&mut self.text, Push(letter)),
            (None, Command::Undo) => _ = self.history.undo(&mut self.text),
            (None, Command::Redo) => _ = self.history.redo(&mut self.text),
        }
    }

    fn close(&mut self, cancel: bool) {
        let mut checkpoint = self.history.checkpoint();
        for command in self.pending.take().unwrap_or_default() {
            match command {
                Command::Edit(letter) => checkpoint.edit(&mut self.text, Push(letter)),
                Command::Undo => _ = checkpoint.undo(&mut self.text),
                Command::Redo => _ = checkpoint.redo(&mut self.text),
            }
        }
        if cancel {
            checkpoint.cancel(&mut self.text);
        }
    }

    fn text(&self) -> String {
        let mut committed = self.clone();
        committed.close(false);
        committed.text
    }
}

#[rustfmt::skip]
fn twins() -> Twins<()> {
    Operations::new(|()| Model::new(), |()| Editor::default())
        .operation("edit", |rng, _| *rng.pick(&['a', 'b', 'c']),
            Model::edit,
            |editor, letter| editor.give(Command::Edit(letter)))
        // Without this, some seeds first meet another bug: once an edit that began a new branch
        // has been cancelled, the next edit fails an assertion inside the crate.
        .only_if(|model| model.checkpoint.is_none() || model.shown + 1 == model.versions.len())
        .operation("undo", |_, _| (),
            |model, ()| model.shown = model.shown.saturating_sub(1),
            |editor, ()| editor.give(Command::Undo))
        .operation("redo", |_, _| (),
            |model, ()| model.shown = (model.shown + 1).min(model.versions.len() - 1),
            |editor, ()| editor.give(Command::Redo))
        .operation("checkpoint", |_, _| (),
            |model, ()| model.checkpoint = Some(Box::new(model.clone())),
            |editor, ()| editor.pending = Some(Vec::new()))
        .only_if(|model| model.checkpoint.is_none())
        .operation("cancel", |_, _| (),
            |model, ()| *model = *model.checkpoint.take().unwrap(),
            |editor, ()| editor.close(true))
        .only_if(|model| model.checkpoint.is_some())
        .view(Model::text, |editor| editor.text())
        .twins()
}

fn find(seed: u64) -> Box<Failure<()>> {
    let result = Test::new(&twins()).seed(seed).check(Inputs::none());
    result.expect_err("the bug went unnoticed")
}

fn main() {
    println!("{}", find(0));
}

#[test]
fn the_bug_shrinks_to_four_operations() {
    for seed in 0..100 {
        let report = find(seed).to_string();
        let four = "operations:\nedit(\"a\")\ncheckpoint()\nredo()\ncancel()\n\n";
        assert!(report.contains(four), "{report}");
    }
}
