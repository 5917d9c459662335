//! What Java and Kotlin share: the JVM that runs their classes, and the class to start.

use std::fs;
use std::path::{Path, PathBuf};

use super::cache;
use super::tool;
use super::workshop::Workshop;
use crate::judge::classfile::{Class, Main};
use crate::judge::os::Invocation;
use crate::judge::source::Source;
use crate::judge::{Error, Language};

const JAVA_FLAGS: [&str; 10] = [
    "-Dfile.encoding=UTF-8",
    "-XX:+UseSerialGC",
    "-DONLINE_JUDGE=1",
    "-DBOJ=1",
    "-Djava.io.tmpdir=.",
    "-Xshare:auto",
    // A killed JVM would leave its performance counters in /tmp.
    "-XX:-UsePerfData",
    // The JVM's own warnings would go to stdout. Java 8 does not know the last option.
    "-XX:+DisplayVMOutputToStderr",
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-Xlog:disable",
];

/// The `java` that belongs with `tool`, since the first on PATH may be too old for its classes.
/// `option` is what `tool` wants before an option for its own JVM.
pub fn java_of(tool: &Path, option: &str, workshop: &Workshop) -> Result<PathBuf, Error> {
    let sibling = tool::itself(tool).map(|real| real.with_file_name("java"));
    if let Some(java) = sibling.filter(|java| java.is_file()) {
        return Ok(java);
    }
    // A version manager chooses by the directory, and programs do not run in the user's.
    let options = ["-XX:-UsePerfData", "-XshowSettings:properties"];
    let question = jdk_tool(tool).args(options.map(|word| format!("{option}{word}")));
    let answer = workshop.ask(question.arg("-version"))?;
    let home = answer
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.home = "));
    match home.map(|home| Path::new(home).join("bin/java")) {
        Some(java) if java.is_file() => Ok(java),
        _ => tool::find(&["java"], "a JDK"),
    }
}

pub fn jdk_tool(path: &Path) -> Invocation {
    Invocation::new(path)
        // The locale decides how the JVM reads the names of files and classes.
        .env("LC_ALL", "C.UTF-8")
        .without_env(&[
            "JAVA_TOOL_OPTIONS",
            "_JAVA_OPTIONS",
            "JDK_JAVA_OPTIONS",
            "JDK_JAVAC_OPTIONS",
        ])
}

/// `java` with the options that `classes` are run under.
pub fn runner(java: &Path, classes: &[Class]) -> Invocation {
    let preview = classes.iter().any(Class::uses_preview);
    (jdk_tool(java).args(JAVA_FLAGS)).args(preview.then_some("--enable-preview"))
}

pub fn read_classes(folder: &Path) -> Result<Vec<Class>, Error> {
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
pub fn main_class<'a>(
    classes: &'a [Class],
    own: &str,
    source: &Source,
) -> Result<&'a Class, Error> {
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
