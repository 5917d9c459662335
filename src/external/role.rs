//! A role: one of a problem's programs, its arguments, and how it is spoken to.

use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Role {
    /// A source file or an executable.
    pub path: PathBuf,
    /// A tag such as `cpp14`, where the extension does not say enough.
    pub dialect: Option<String>,
    pub args: Vec<Argument>,
    pub protocol: Protocol,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Seed,
    /// The name of a file that holds this text.
    File(Stream),
}

/// One of the texts that belong to a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Input,
    /// What the program under test printed.
    Output,
    /// What it should have printed.
    Answer,
}

#[derive(Clone, Copy, Debug)]
pub struct Protocol {
    pub stdin: Stream,
    /// The exit status by which it accepts, or says that it has done its work.
    pub success: i32,
    /// The exit statuses by which it rejects. Any other is its own failure.
    pub rejections: &'static [i32],
}

impl Role {
    /// A program that reads the input on stdin and takes no arguments, as a solution does.
    pub fn new(path: PathBuf) -> Self {
        Role {
            path,
            dialect: None,
            args: Vec::new(),
            protocol: Protocol {
                stdin: Stream::Input,
                success: 0,
                rejections: &[],
            },
        }
    }

    /// A program that prints an input, given a seed.
    pub fn generator(path: PathBuf) -> Self {
        Role {
            args: vec![Argument::Seed],
            ..Role::new(path)
        }
    }

    /// A checker by testlib's convention.
    pub fn checker(path: PathBuf) -> Self {
        let mut role = Role::new(path);
        role.args = [Stream::Input, Stream::Output, Stream::Answer]
            .map(Argument::File)
            .into();
        role.protocol.rejections = &[1, 2];
        role
    }
}

impl Stream {
    pub fn file_name(self) -> &'static str {
        match self {
            Stream::Input => "input",
            Stream::Output => "output",
            Stream::Answer => "answer",
        }
    }
}

impl Argument {
    pub fn text(&self, seed: u64) -> std::ffi::OsString {
        match self {
            Argument::Seed => seed.to_string().into(),
            Argument::File(stream) => stream.file_name().into(),
        }
    }
}
