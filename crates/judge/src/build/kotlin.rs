//! Kotlin.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::builder::Builder;
use super::cache::Key;
use super::jdk::{self, Jdk};
use super::{classes, tool};
use crate::error::{Error, Result};
use crate::run::Launch;
use crate::{os, text};

const FLAGS: [&str; 3] = ["-nowarn", "-jvm-target", "1.8"];

/// The standard library. Before Kotlin 1.8, parts of it were in the other two.
const LIBRARIES: [&str; 3] = [
    "kotlin-stdlib.jar",
    "kotlin-stdlib-jdk7.jar",
    "kotlin-stdlib-jdk8.jar",
];

pub fn build(builder: &mut Builder) -> Result<Launch> {
    let source = builder.source;
    let kotlinc = tool::find(&["kotlinc"], "Kotlin")?;
    let jdk = Jdk::of_java(&tool::find(&["java"], "a JDK")?, builder.tools)?;
    let lib = library_folder(&kotlinc).ok_or_else(|| Error::BrokenTool {
        tool: text::path(&kotlinc),
        message: format!("lib/{} is not beside it: set KOTLIN_HOME", LIBRARIES[0]),
    })?;
    let key = Key::new().with_file(&lib.join(LIBRARIES[0]));
    let key = key.with_file(&jdk.java).with_words(FLAGS);
    let key = key.with_words(&source.more);
    let folder = builder.cached(key.with(&source.text), "classes", |builder, folder| {
        let copy = builder.write("Main.kt", &source.text)?;
        let compile = (jdk::invocation(&kotlinc).args(FLAGS))
            .args(jdk::COMPILER_JVM)
            .env("JAVACMD", &jdk.java)
            .env("JAVA_OPTS", "-Xmx1024m -Xss64m");
        let compile = compile.arg(&copy).args(&source.more);
        builder.compile(compile.arg("-d").arg(folder), &copy)
    })?;
    let all = classes::read(&folder)?;
    let main = classes::main(&all, "MainKt", source)?;
    let mut class_path = OsString::from(folder);
    for library in LIBRARIES {
        class_path.push(os::CONVENTIONS.path_separator);
        class_path.push(lib.join(library));
    }
    jdk.launch(&all, main, class_path, builder)
}

/// Looks where the official archive, Homebrew and Snap put it.
fn library_folder(kotlinc: &Path) -> Option<PathBuf> {
    let real = dunce::canonicalize(kotlinc).ok()?;
    let home = real.parent()?.parent()?;
    let chosen = std::env::var_os("KOTLIN_HOME").map(PathBuf::from);
    let homes = [home.to_owned(), home.join("libexec")].into_iter();
    (homes.chain(chosen).chain(["/snap/kotlin/current".into()]))
        .map(|home| home.join("lib"))
        .find(|lib| lib.join(LIBRARIES[0]).is_file())
}
