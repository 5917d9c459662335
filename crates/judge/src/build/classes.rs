//! The classes that a compiler has made, and the one to start.

use std::fs;
use std::path::{Path, PathBuf};

use super::cache;
use crate::classfile::{Class, Main};
use crate::source::Source;
use crate::{Error, Language};

pub fn read(folder: &Path) -> Result<Vec<Class>, Error> {
    let is_class = |name: &PathBuf| name.extension().is_some_and(|kind| kind == "class");
    let read = |name| {
        let unknown = || std::io::Error::other("a class file has an unknown format");
        Class::parse(fs::read(folder.join(name))?).ok_or_else(unknown)
    };
    let classes = cache::files_in(folder)
        .and_then(|names| names.into_iter().filter(is_class).map(read).collect());
    classes.map_err(Error::temporary(folder))
}

/// Among classes that can be started: the judge's `Main`, or else the file's `own`, or else an
/// outer one. As in section 12.1.4 of Java's specification, a `main` may be inherited.
pub fn main<'a>(classes: &'a [Class], own: &str, source: &Source) -> Result<&'a Class, Error> {
    let main = |class: &'a Class| -> Option<Main> {
        let parent = |child: &&Class| classes.iter().find(|other| other.name == child.parent);
        let line = std::iter::successors(Some(class), parent).take(classes.len());
        let best = line.filter_map(|class| class.main).min()?;
        (best == Main::Classic || class.allows_flexible_main()).then_some(best)
    };
    let rank = |class: &'a Class| {
        let name = class.name.rsplit('/').next().unwrap_or_default();
        let place = (name != "Main", name != own, name.contains('$'));
        Some(((place, class.main.is_none(), main(class)?), class))
    };
    let first = classes
        .iter()
        .filter_map(rank)
        .min_by_key(|(rank, _)| *rank);
    first.map(|(_, class)| class).ok_or_else(|| Error::NoMain {
        file: source.shown_name.clone(),
        wanted: match source.language {
            Language::Kotlin => "`fun main()`",
            _ => "`public static void main(String[] args)` to a class",
        },
    })
}
