//! Kotlin.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::cache::Key;
use super::jdk::{self, Jdk};
use super::workshop::{Record, Workshop};
use super::{classes, tool};
use crate::launch::Launch;
use crate::source::Source;
use crate::warm::Warm;
use crate::{Error, text};

const FLAGS: [&str; 7] = [
    "-nowarn",
    "-jvm-target",
    "1.8",
    "-J-Dfile.encoding=UTF-8",
    "-J-XX:+UseSerialGC",
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:-UsePerfData",
];

/// The standard library. Before Kotlin 1.8, parts of it were in the other two.
const LIBRARIES: [&str; 3] = [
    "kotlin-stdlib.jar",
    "kotlin-stdlib-jdk7.jar",
    "kotlin-stdlib-jdk8.jar",
];

pub fn build(source: &Source, workshop: &mut Workshop) -> Result<(Launch, Option<Warm>), Error> {
    let kotlinc = tool::find(&["kotlinc"], "Kotlin")?;
    let jdk = Jdk::of_java(&tool::find(&["java"], "a JDK")?, workshop)?;
    let lib = library_folder(&kotlinc).ok_or_else(|| Error::BrokenTool {
        tool: text::path(&kotlinc),
        message: format!("lib/{} is not beside it: set KOTLIN_HOME", LIBRARIES[0]),
    })?;
    let key = tool::with_file(Key::new(), &lib.join(LIBRARIES[0]));
    let key = tool::with_file(key, &jdk.java)
        .with_words(FLAGS)
        .with(&source.text);
    let folder = workshop.cached(key, "classes", |workshop, folder| {
        let copy = workshop.write("Main.kt", &source.text)?;
        let compile = (jdk::invocation(&kotlinc).args(FLAGS))
            .env("JAVACMD", &jdk.java)
            .env("JAVA_OPTS", "-Xmx1024m -Xss64m");
        workshop.compile(compile.arg(&copy).arg("-d").arg(folder), source, &copy)?;
        Ok(Record::default())
    })?;
    let all = classes::read(&folder)?;
    let main = classes::main(&all, "MainKt", source)?;
    let mut class_path = OsString::from(folder);
    for library in LIBRARIES {
        class_path.extend([":".as_ref(), lib.join(library).as_os_str()]);
    }
    jdk.launch(&all, main, class_path.into(), source, workshop)
}

/// Looks where the official archive, Homebrew and Snap put it.
fn library_folder(kotlinc: &Path) -> Option<PathBuf> {
    let real = fs::canonicalize(kotlinc).ok()?;
    let home = real.parent()?.parent()?;
    let homes = [home.to_owned(), home.join("libexec")].into_iter();
    let others = std::env::var_os("KOTLIN_HOME")
        .into_iter()
        .map(PathBuf::from);
    (homes.chain(others).chain(["/snap/kotlin/current".into()]))
        .map(|home| home.join("lib"))
        .find(|lib| lib.join(LIBRARIES[0]).is_file())
}
