//! A toy game whose rules and bugs each test chooses. The state is the input and the line played.

use twincheck_oracle::{
    Budget, Case, Comparison, Counterexample, Engine, Kind, Reference, Shrinker, Step, Twins,
};

/// The moves that are legal after a line.
pub type Rules<I> = fn(&I, &str) -> &'static str;

pub const STEP_KINDS: [Kind; 5] = [
    Kind::Moves,
    Kind::Apply,
    Kind::Undo,
    Kind::Derived,
    Kind::Panic,
];

struct Plain<I> {
    input: I,
    rules: Rules<I>,
    line: String,
}

impl<I: Clone> Reference for Plain<I> {
    type Move = char;
    type View = String;

    fn moves(&self) -> Vec<char> {
        (self.rules)(&self.input, &self.line).chars().collect()
    }
    fn next(&self, mv: &char) -> Self {
        assert_ne!(*mv, '!', "the reference gives up");
        Plain {
            input: self.input.clone(),
            rules: self.rules,
            line: format!("{}{mv}", self.line),
        }
    }
    fn view(&self) -> String {
        format!("line [{}]", self.line)
    }
}

struct InPlace<I, B> {
    state: Plain<I>,
    bug: B,
    undone: String,
    hash: u32,
}

impl<I, B: Fn(&I, &str, &str) -> Option<Kind>> InPlace<I, B> {
    fn fault(&self) -> Option<Kind> {
        (self.bug)(&self.state.input, &self.state.line, &self.undone)
    }
}

impl<I: Clone, B: Fn(&I, &str, &str) -> Option<Kind>> Engine<Plain<I>> for InPlace<I, B> {
    type Undo = Option<Kind>;
    type Derived = u32;

    fn moves(&self) -> Vec<char> {
        let mut moves = self.state.moves();
        if self.fault() == Some(Kind::Moves) {
            moves.pop();
            moves.push('z');
        }
        moves.reverse();
        moves
    }
    fn apply(&mut self, mv: &char) -> Option<Kind> {
        self.state.line.push(*mv);
        self.hash += 1;
        let fault = self.fault();
        match fault {
            Some(Kind::Apply) => self.state.line.push('?'),
            Some(Kind::Panic) => panic!("the engine gives up"),
            _ => {}
        }
        fault
    }
    fn undo(&mut self, fault: Option<Kind>) {
        if fault != Some(Kind::Undo) {
            self.undone.extend(self.state.line.pop());
        }
        if fault != Some(Kind::Derived) {
            self.hash -= 1;
        }
    }
    fn view(&self) -> String {
        match self.fault() {
            Some(Kind::Start) => "line ?".to_owned(),
            _ => self.state.view(),
        }
    }
    fn derived(&self) -> u32 {
        self.hash
    }
}

/// `bug` sees the input, the line and all moves undone so far, and says what goes wrong there.
pub fn game<I: Clone + 'static>(
    rules: Rules<I>,
    bug: impl Fn(&I, &str, &str) -> Option<Kind> + Copy + Send + Sync + 'static,
) -> Twins<I> {
    // Behind a pointer, so that the library is compiled once for each type of input.
    type Shared<I> = Box<dyn Fn(&I, &str, &str) -> Option<Kind>>;
    fn pair<I: Clone + 'static>(
        rules: Rules<I>,
        bug: Box<dyn Fn() -> Shared<I> + Send + Sync>,
    ) -> Twins<I> {
        let plain = move |input: &I| Plain {
            input: input.clone(),
            rules,
            line: String::new(),
        };
        Twins::new(plain, move |input| InPlace {
            state: plain(input),
            bug: bug(),
            undone: String::new(),
            hash: 0,
        })
    }
    pair(rules, Box::new(move || Box::new(bug)))
}

/// The moves `a` and `b` are always legal, and the input is a number.
pub fn endless(
    bug: impl Fn(&u32, &str, &str) -> Option<Kind> + Copy + Send + Sync + 'static,
) -> Twins<u32> {
    game(|_, _| "ab", bug)
}

pub fn sound() -> Twins<u32> {
    endless(|_, _, _| None)
}

/// Goes wrong whenever `b` follows `a`.
pub fn after_ab(kind: Kind) -> Twins<u32> {
    endless(move |_, line, _| line.ends_with("ab").then_some(kind))
}

/// A letter is a move and `-` an undo.
pub fn steps(text: &str) -> Vec<Step> {
    let step = |letter: char| {
        if letter == '-' {
            Step::Undo
        } else {
            Step::Apply(letter.to_string())
        }
    };
    text.chars().map(step).collect()
}

pub fn script(text: &str) -> Comparison {
    Comparison::Script(steps(text))
}

pub fn case<I>(input: I, comparison: Comparison) -> Case<I> {
    Case { input, comparison }
}

pub fn shrunk(twins: &Twins<u32>, input: u32, comparison: Comparison) -> Counterexample<u32> {
    twins
        .shrink(case(input, comparison), &mut Budget::new(5_000))
        .unwrap()
}

pub fn downwards() -> Shrinker<u32> {
    Shrinker::new(|&n| [n as usize]).pass(|&n: &u32| [n / 2, n.saturating_sub(1)])
}
