//! The JDK that compiles Java, and runs the classes of Java and Kotlin.

use std::path::{Path, PathBuf};

use super::cache::Key;
use super::workshop::{Record, Workshop};
use super::{complaint, tool};
use crate::Error;
use crate::classfile::Class;
use crate::launch::Launch;
use crate::os::Invocation;
use crate::source::Source;
use crate::warm::{self, Warm};

const JAVAC_FLAGS: [&str; 10] = [
    "-encoding",
    "UTF-8",
    "-nowarn",
    "-proc:none",
    "-J-Dfile.encoding=UTF-8",
    "-J-Duser.language=en",
    "-J-Xss64m",
    "-J-XX:+UseSerialGC",
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:-UsePerfData",
];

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

pub struct Jdk {
    /// It is missing if only a JVM is installed.
    javac: PathBuf,
    pub java: PathBuf,
}

impl Jdk {
    pub fn of_javac(javac: PathBuf, workshop: &Workshop) -> Result<Self, Error> {
        let java = java_of(&javac, "-J", workshop)?;
        Ok(Self { javac, java })
    }

    pub fn of_java(java: &Path, workshop: &Workshop) -> Result<Self, Error> {
        let java = java_of(java, "", workshop)?;
        let javac = java.with_file_name("javac");
        Ok(Self { javac, java })
    }

    /// Compiles `text` as the file `name`, into a new `folder`. Errors are reported as `source`'s.
    pub fn compile(
        &self,
        name: &str,
        text: &str,
        folder: &str,
        source: &Source,
        workshop: &mut Workshop,
    ) -> Result<PathBuf, Error> {
        let key = tool::with_file(Key::new(), &self.java).with_words(JAVAC_FLAGS);
        workshop.cached(key.with(name).with(text), folder, |workshop, folder| {
            let copy = workshop.write(name, text)?;
            let javac = invocation(&self.javac).args(JAVAC_FLAGS);
            // With this class path, no other source or class in the user's directory joins in.
            let compile = (javac.clone().arg("-cp").arg(folder).arg("-d")).args([folder, &copy]);
            let mut record = Record::default();
            let mut said = workshop.run(compile.clone())?;
            if matches!(&said, Err(message) if message.contains("--enable-preview")) {
                let version = workshop.ask(javac.arg("-version"))?;
                let mut numbers = version.split(|c: char| !c.is_ascii_digit());
                let release = numbers.find(|part| !part.is_empty()).unwrap_or_default();
                said = workshop.run(compile.args(["--enable-preview", "--release", release]))?;
                record.notes.push(format!(
                    "the source is built with the preview features of Java {release}"
                ));
            }
            said.map_err(|message| complaint::error(&message, source, &copy))?;
            Ok(record)
        })
    }

    /// How to start `main` in a new JVM, and in a warm one if that behaves the same.
    pub fn launch(
        &self,
        classes: &[Class],
        main: &Class,
        class_path: PathBuf,
        source: &Source,
        workshop: &mut Workshop,
    ) -> Result<(Launch, Option<Warm>), Error> {
        let preview = classes.iter().any(Class::uses_preview);
        let java =
            (invocation(&self.java).args(JAVA_FLAGS)).args(preview.then_some("--enable-preview"));
        let main_class = main.name.replace('/', ".");
        let warm = match warm::adapt(classes, main) {
            Ok(_) if !self.javac.is_file() => Err("there is no javac beside java".to_owned()),
            Ok(adapted) => {
                match self.compile("Harness.java", warm::HARNESS, "harness", source, workshop) {
                    Ok(harness) => Ok(Warm::new(java.clone(), &harness, &main_class, &adapted)?),
                    Err(Error::Compile { .. }) => {
                        Err("this JDK cannot compile the harness".to_owned())
                    }
                    Err(error) => return Err(error),
                }
            }
            Err(reason) => Err(reason),
        };
        let note = warm.as_ref().err().map(|reason| warm::fresh_note(reason));
        workshop.notes.extend(note);
        let launch = Launch::Java {
            java,
            classes: class_path,
            main_class,
        };
        Ok((launch, warm.ok()))
    }
}

/// The `java` that belongs with `tool`, since the first on PATH may be too old for its classes.
/// `option` is what `tool` wants before an option for its own JVM.
fn java_of(tool: &Path, option: &str, workshop: &Workshop) -> Result<PathBuf, Error> {
    let sibling = tool::itself(tool).map(|real| real.with_file_name("java"));
    if let Some(java) = sibling.filter(|java| java.is_file()) {
        return Ok(java);
    }
    // A version manager chooses by the directory, and programs do not run in the user's.
    let options = ["-XX:-UsePerfData", "-XshowSettings:properties"];
    let question = invocation(tool).args(options.map(|word| format!("{option}{word}")));
    let answer = workshop.ask(question.arg("-version"))?;
    let home = answer
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.home = "));
    match home.map(|home| Path::new(home).join("bin/java")) {
        Some(java) if java.is_file() => Ok(java),
        _ => tool::find(&["java"], "a JDK"),
    }
}

/// A call of one of its tools, free of the options that the user keeps in variables.
pub fn invocation(path: &Path) -> Invocation {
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
