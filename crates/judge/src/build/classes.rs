//! The classes that a compiler has made, and the one to start.

use std::io;
use std::path::Path;

use super::cache;
use crate::classfile::{Class, Main};
use crate::error::{Error, Result};
use crate::language::Language;
use crate::source::SourceFile;

pub fn read(folder: &Path) -> Result<Vec<Class>> {
    let files = cache::pack(folder).map_err(Error::temporary(folder))?;
    let classes: Option<_> = (files.into_iter())
        .filter(|(name, _)| name.as_encoded_bytes().ends_with(b".class"))
        .map(|(_, bytes)| Class::parse(bytes.into()))
        .collect();
    let unknown = || io::Error::other("a class file has an unknown format");
    classes
        .ok_or_else(unknown)
        .map_err(Error::temporary(folder))
}

/// The class to start: the judge's `Main`, or else the one named `own` after the file, or else an
/// outer class. As in section 12.1.4 of Java's specification, a `main` may be inherited.
pub fn main<'a>(classes: &'a [Class], own: &str, source: &SourceFile) -> Result<&'a Class> {
    let main = |class: &'a Class| -> Option<Main> {
        let parent = |child: &&Class| classes.iter().find(|other| other.name == child.parent);
        let ancestry = std::iter::successors(Some(class), parent).take(classes.len());
        let best = ancestry.filter_map(|class| class.main).min()?;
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
