//! The JDK that compiles Java, and runs the classes of Java and Kotlin.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use regex_lite::Captures;

use super::builder::{BuildRecord, Builder};
use super::cache::Key;
use super::dependency::Dependency;
use super::diagnostics;
use super::tool::{self, Tools};
use crate::classfile::Class;
use crate::error::{Error, Result};
use crate::os::{self, Invocation};
use crate::run::{JavaProgram, Launch};
use crate::text::regex;
use crate::warm::jvm::{HARNESS, WarmJvm};
use crate::warm::{self, Warm, jvm_policy};

/// Options for the JVM that runs a compiler, which should start quickly and leave nothing behind.
pub const COMPILER_JVM: [&str; 4] = [
    "-J-Dfile.encoding=UTF-8",
    "-J-XX:+UseSerialGC",
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:-UsePerfData",
];

const JAVAC_FLAGS: [&str; 8] = [
    "-J-Dstdout.encoding=UTF-8",
    "-J-Dstderr.encoding=UTF-8",
    "-encoding",
    "UTF-8",
    "-nowarn",
    "-proc:none",
    "-J-Duser.language=en",
    "-J-Xss64m",
];

const JAVA_FLAGS: [&str; 13] = [
    "-Dfile.encoding=UTF-8",
    // From Java 19 these follow the system, and no longer the option above.
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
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
    pub fn of_javac(javac: PathBuf, tools: Tools) -> Result<Self> {
        let java = java_of(&javac, "-J", tools)?;
        Ok(Self { javac, java })
    }

    pub fn of_java(java: &Path, tools: Tools) -> Result<Self> {
        let java = java_of(java, "", tools)?;
        let javac = java.with_file_name("javac").with_extension(EXE_EXTENSION);
        Ok(Self { javac, java })
    }

    /// Compiles `text` as the file `name`, with `more` files, into a new `folder`. Errors are reported
    /// as the source's.
    pub fn compile(
        &self,
        name: &str,
        text: &str,
        more: &[PathBuf],
        folder: &str,
        builder: &mut Builder,
    ) -> Result<PathBuf> {
        let key = Key::new().with_file(&self.java).with_words(JAVAC_FLAGS);
        let key = key.with(name).with(text).with_words(more);
        builder.cached(key, folder, |builder, folder| {
            let copy = builder.write(name, text)?;
            let javac = invocation(&self.javac).args(JAVAC_FLAGS).args(COMPILER_JVM);
            // With this class path, no other source or class in the user's directory joins in.
            let compile = (javac.clone().arg("-cp").arg(folder).arg("-d")).args([folder, &copy]);
            let compile = compile.args(more.iter().map(|path| os::path_for_tools(path)));
            let mut record = BuildRecord::reading(more);
            let mut said = builder.tools.run(compile.clone())?;
            if let Err(message) = &said
                && regex!("cannot find symbol|does not exist").is_match(message)
                && let Some(record) = with_siblings(compile.clone(), builder)?
            {
                return Ok(record);
            }
            if matches!(&said, Err(message) if message.contains("--enable-preview")) {
                let version = builder.tools.ask(javac.arg("-version"))?;
                let mut numbers = version.split(|c: char| !c.is_ascii_digit());
                let release = numbers.find(|part| !part.is_empty()).unwrap_or_default();
                let preview = compile.args(["--enable-preview", "--release", release]);
                said = builder.tools.run(preview)?;
                record.notes.push(format!(
                    "the source is built with the preview features of Java {release}"
                ));
            }
            said.map_err(|message| diagnostics::error(&message, builder.source, &copy))?;
            Ok(record)
        })
    }

    /// How to start `main` in a new JVM. It also sets up warm runs, or notes why there are none.
    pub fn launch(
        &self,
        classes: &[Class],
        main: &Class,
        class_path: OsString,
        builder: &mut Builder,
    ) -> Result<Launch> {
        let preview = classes.iter().any(Class::uses_preview);
        let java =
            (invocation(&self.java).args(JAVA_FLAGS)).args(preview.then_some("--enable-preview"));
        let main_class = main.name.replace('/', ".");
        let program = JavaProgram {
            java,
            class_path,
            main_class,
        };
        let reason = match jvm_policy::bundle(classes, main) {
            Err(reason) => reason,
            Ok(_) if !self.javac.is_file() => "there is no javac beside java".to_owned(),
            Ok(bundle) => match self.compile("Harness.java", HARNESS, &[], "harness", builder) {
                Err(Error::Compile { .. }) => "this JDK cannot compile the harness".to_owned(),
                harness => {
                    let jvm = WarmJvm {
                        program: program.clone(),
                        harness: harness?,
                        bundle,
                    };
                    builder.built.warm = Some(Warm::new(jvm));
                    return Ok(Launch::Java(program));
                }
            },
        };
        builder.built.notes.push(warm::fresh_note("JVM", &reason));
        Ok(Launch::Java(program))
    }
}

/// Repeats a call of javac, which may then use the classes beside the source, if that mends it.
fn with_siblings(compile: Invocation, builder: &Builder) -> Result<Option<BuildRecord>> {
    let folder = builder.source.folder();
    let compile = compile
        .arg("-verbose")
        .arg("-sourcepath")
        .arg(os::path_for_tools(folder));
    Ok(builder.tools.run(compile)?.ok().map(|steps| {
        let parsed = regex!(r"(?m)^\[parsing started Directory\w+\[.*:(.*)\]\]$");
        let input = |found: Captures| Dependency::new(&folder.join(&found[1]), true);
        BuildRecord {
            inputs: parsed.captures_iter(&steps).map(input).collect(),
            notes: Vec::new(),
            // The key of the build does not say which folder they came from.
            unsure: true,
        }
    }))
}

/// The `java` that belongs with `tool`, since the first on PATH may be too old for its classes.
/// `option` is what `tool` wants before an option for its own JVM.
fn java_of(tool: &Path, option: &str, tools: Tools) -> Result<PathBuf> {
    let sibling =
        tool::real_file(tool).map(|real| real.with_file_name("java").with_extension(EXE_EXTENSION));
    if let Some(java) = sibling.filter(|java| java.is_file()) {
        return Ok(java);
    }
    // A version manager chooses by the directory, and programs do not run in the user's.
    let options = ["-XX:-UsePerfData", "-XshowSettings:properties"];
    let question = invocation(tool).args(options.map(|word| format!("{option}{word}")));
    let answer = tools.ask(question.arg("-version"))?;
    let home = answer
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.home = "));
    match home.map(|home| {
        Path::new(home)
            .join("bin")
            .join("java")
            .with_extension(EXE_EXTENSION)
    }) {
        Some(java) if java.is_file() => Ok(java),
        _ => tool::find(&["java"], "a JDK"),
    }
}

/// A call of one of its tools, free of the options that the user keeps in variables.
pub fn invocation(path: &Path) -> Invocation {
    Invocation::new(path)
        // The locale decides how the JVM reads the names of files and classes.
        .env("LC_ALL", os::CONVENTIONS.utf8_locale)
        .without_env(&[
            "JAVA_TOOL_OPTIONS",
            "_JAVA_OPTIONS",
            "JDK_JAVA_OPTIONS",
            "JDK_JAVAC_OPTIONS",
        ])
}
