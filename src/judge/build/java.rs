//! Java: compiles under the name that javac insists on, and finds the class to start.

use std::fs;
use std::path::{Path, PathBuf};

use super::cache::{self, Key};
use super::workshop::{Workshop, find_tool};
use crate::judge::classfile::Class;
use crate::judge::launch::Launch;
use crate::judge::os::Invocation;
use crate::judge::source::Source;
use crate::judge::warm::{self, Warm};
use crate::judge::{Error, text};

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

pub fn build(source: &Source, workshop: &mut Workshop) -> Result<(Launch, Option<Warm>), Error> {
    let javac = find_tool(&["javac"], "a JDK")?;
    let java = jdk_tool(java_for(&javac)?).args(JAVA_FLAGS);
    let version = workshop.ask(jdk_tool(javac.clone()).args(["-J-XX:-UsePerfData", "-version"]))?;
    let key = Key::new()
        .with(javac.as_os_str().as_encoded_bytes())
        .with(version)
        .with(JAVAC_FLAGS.join(" "));
    let mut compile = |name: &str, text: &str, folder: &str| {
        let folder = workshop.folder(folder)?;
        workshop.cached(key.clone().with(name).with(text), &folder, |workshop| {
            let copy = workshop.write(name, text)?;
            // With this class path, no other source or class in the user's directory joins in.
            let compile = jdk_tool(javac.clone())
                .args(JAVAC_FLAGS)
                .arg("-cp")
                .arg(&folder);
            workshop
                .compile(compile.arg("-d").arg(&folder).arg(&copy), source, &copy)
                .map(drop)
        })?;
        Ok(folder)
    };

    let public = public_type(&source.code);
    let name = public.map_or_else(
        || identifier(source.plain_name("java")),
        |name| format!("{name}.java"),
    );
    let folder = compile(&name, &source.text, "classes")?;
    let classes = read_classes(&folder)?;
    let main =
        main_class(&classes, name.trim_end_matches(".java")).ok_or_else(|| Error::NoMain {
            file: source.shown_name.clone(),
        })?;
    let main_class = main.name.replace('/', ".");

    let harness = match warm::adapt(&classes, main) {
        Ok(adapted) => match compile("Harness.java", warm::HARNESS, "harness") {
            Ok(harness) => Ok((harness, adapted)),
            Err(Error::Compile { .. }) => Err("this JDK cannot compile the harness".to_owned()),
            Err(error) => return Err(error),
        },
        Err(reason) => Err(reason),
    };
    if main_class != "Main" {
        let shown = text::printable(main_class.as_bytes());
        workshop.notes.push(format!(
            "the program starts in class {shown}; a judge needs a class Main, in no package"
        ));
    }
    let warm = match harness {
        Ok((harness, adapted)) => Some(Warm::new(java.clone(), &harness, &main_class, &adapted)?),
        Err(reason) => {
            workshop.notes.push(warm::fresh_note(&reason));
            None
        }
    };
    Ok((
        Launch::Java {
            java,
            classes: folder,
            main_class,
        },
        warm,
    ))
}

/// The `java` of the same JDK, since the first on PATH may be too old for its classes.
fn java_for(javac: &Path) -> Result<PathBuf, Error> {
    let sibling = fs::canonicalize(javac).map(|javac| javac.with_file_name("java"));
    match sibling {
        Ok(java) if java.is_file() => Ok(java),
        _ => find_tool(&["java"], "a JDK"),
    }
}

fn jdk_tool(path: PathBuf) -> Invocation {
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

/// The name of the public top-level type, after which the file has to be named.
fn public_type(code: &str) -> Option<&str> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let (mut depth, mut public, mut name_is_next) = (0, false, false);
    for piece in code.split_inclusive(|c| !in_word(c)) {
        let word = piece.trim_end_matches(|c| !in_word(c));
        match word {
            _ if depth != 0 || word.is_empty() => {}
            _ if name_is_next => return Some(word).filter(|word| word.len() <= 240),
            "public" => public = true,
            "class" | "interface" | "enum" | "record" => name_is_next = public,
            _ => {}
        }
        match &piece[word.len()..] {
            "{" | "(" => depth += 1,
            ")" => depth -= 1,
            "}" => {
                depth -= 1;
                // Braces inside an annotation's parentheses do not end a declaration.
                public &= depth != 0;
            }
            ";" => public = false,
            _ => {}
        }
    }
    None
}

/// A file without any class declares one by its name, which therefore cannot start with a digit.
fn identifier(file_name: String) -> String {
    if file_name.starts_with(char::is_alphabetic) {
        file_name
    } else {
        "Main.java".to_owned()
    }
}

fn read_classes(folder: &Path) -> Result<Vec<Class>, Error> {
    let read = |name| {
        let unknown = || std::io::Error::other("javac made a class file of an unknown format");
        Class::parse(fs::read(folder.join(name))?).ok_or_else(unknown)
    };
    let classes = cache::files_in(folder).and_then(|names| names.into_iter().map(read).collect());
    classes.map_err(Error::temporary(folder))
}

/// Among classes with a `main`: the judge's `Main`, or else the file's own, or else an outer one.
fn main_class<'a>(classes: &'a [Class], file_stem: &str) -> Option<&'a Class> {
    classes
        .iter()
        .filter(|class| class.main.is_some())
        .min_by_key(|class| {
            let name = class.name.rsplit('/').next().unwrap_or_default();
            (
                class.main,
                name != "Main",
                name != file_stem,
                name.contains('$'),
            )
        })
}
