//! The problem that a command line names: built in, a folder, or a number in a collection.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use twincheck_puzzles::Builtin;

use super::options::BuiltinParser;
use super::progress::STOP;
use super::terminal::note;
use crate::check::problem::Problem;
use crate::external::formats::{self, folder, is_zip};
use crate::external::{Description, External, Needs};
use crate::shell::quoted_path;

#[derive(clap::Args)]
pub struct Target {
    /// A built-in problem, a problem's folder or zip, or a number under --problems
    #[arg(value_parser = NameParser)]
    problem: Name,
    /// A checkout of testcase-ac, in which other numbers are looked up
    #[arg(long, value_name = "DIR", env = "TWINCHECK_PROBLEMS", value_parser = clap::builder::OsStringValueParser::new().map(PathBuf::from))]
    problems: Option<PathBuf>,
}

#[derive(Clone)]
enum Name {
    Builtin(Builtin),
    Folder(PathBuf),
    Number(String),
}

/// A problem that has been found, and not yet built.
pub enum Located {
    Builtin(Builtin),
    External(Box<Description>),
}

impl Target {
    pub fn locate(&self) -> Result<Located> {
        let collection = self.problems.as_deref().filter(|&folder| folder != "");
        let description = match &self.problem {
            Name::Builtin(builtin) => return Ok(Located::Builtin(*builtin)),
            Name::Folder(path) => formats::read(path)?,
            // A folder of one's own solutions often has the problem's number as its name.
            Name::Number(number) => folder::read_number(number, collection).or_else(|unknown| {
                match Path::new(number) {
                    path if path.is_dir() => formats::read(path)
                        .map_err(|unfit| anyhow::anyhow!("{unfit:#}\nAnd {unknown:#}")),
                    _ => Err(unknown),
                }
            })?,
        };
        Ok(Located::External(Box::new(description)))
    }

    /// As it is typed.
    pub fn words(&self) -> String {
        match (&self.problem, &self.problems) {
            (Name::Builtin(builtin), _) => builtin.facts().name.to_owned(),
            (Name::Folder(folder), _) => quoted_path(folder),
            (Name::Number(number), None) => number.clone(),
            (Name::Number(number), Some(folder)) => {
                format!("{number} --problems {}", quoted_path(folder))
            }
        }
    }
}

impl Located {
    /// Builds the problem's programs, if it has any.
    pub fn open(self, needs: Needs) -> Result<Box<dyn Problem>> {
        match self {
            Located::Builtin(builtin) => Ok(crate::builtin::problem(builtin)),
            Located::External(mut description) => {
                description.notes.drain(..).for_each(note);
                Ok(Box::new(External::new(*description, needs, &STOP)?))
            }
        }
    }
}

/// Built-in names and numbers win. Clap lists, completes and suggests them.
#[derive(Clone)]
struct NameParser;

impl TypedValueParser for NameParser {
    type Value = Name;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Name, clap::Error> {
        let is_number = |text: &&str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
        let path = Path::new(value);
        match (
            BuiltinParser.parse_ref(command, arg, value),
            value.to_str().filter(is_number),
        ) {
            (Ok(builtin), _) => Ok(Name::Builtin(builtin)),
            (_, Some(number)) => Ok(Name::Number(number.to_owned())),
            _ if path.is_dir() || is_zip(path) || path.components().count() > 1 => {
                Ok(Name::Folder(path.into()))
            }
            (Err(error), _) => Err(error),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        BuiltinParser.possible_values()
    }
}
