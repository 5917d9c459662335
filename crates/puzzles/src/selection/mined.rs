//! Mined inputs: rare ones that a long search found beforehand, and that are embedded in the program.
//!
//! A *feature* is something that every best line of play on an input has to do, such as a certain
//! move at a certain time. A program that gets it wrong gives a wrong answer on that input.

use std::fmt::{self, Display};

use twincheck_text::Format;

pub struct Mined<I> {
    /// Together they cover every feature that was found, in each tier. The first cover the most.
    pub covering: Vec<I>,
    /// The smallest input found for each feature, from small to large.
    pub smallest: Vec<I>,
}

impl<I: Format> Mined<I> {
    /// Reads what `Display` wrote. Panics on anything else: the text is part of the program.
    pub fn read(text: &str) -> Self {
        let section = |name: &str| {
            let lines = text.lines().filter_map(|line| line.strip_prefix(name));
            lines
                .map(|line| I::parse(line).expect("a mined input is valid"))
                .collect()
        };
        Mined {
            covering: section("covering "),
            smallest: section("smallest "),
        }
    }
}

impl<I: Format> Display for Mined<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Written by `cargo run --release --example mine`.")?;
        for (name, inputs) in [("covering", &self.covering), ("smallest", &self.smallest)] {
            for input in inputs {
                writeln!(f, "{name} {}", input.to_string().replace('\n', " "))?;
            }
        }
        Ok(())
    }
}
