//! Java: compiles under the name that javac insists on, and finds the class to start.

use super::cache::Key;
use super::workshop::{Record, Workshop};
use super::{complaint, jvm, tool};
use crate::judge::launch::Launch;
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

pub fn build(source: &Source, workshop: &mut Workshop) -> Result<(Launch, Option<Warm>), Error> {
    let javac = tool::find(&["javac"], "a JDK")?;
    let java = jvm::java_of(&javac, "-J", workshop)?;
    let key = tool::with_file(Key::new(), &java).with_words(JAVAC_FLAGS);
    let mut compile = |name: &str, text: &str, folder: &str| {
        workshop.cached(
            key.clone().with(name).with(text),
            folder,
            |workshop, folder| {
                let copy = workshop.write(name, text)?;
                // With this class path, no other source or class in the user's directory joins in.
                let javac = jvm::jdk_tool(&javac).args(JAVAC_FLAGS);
                let compile =
                    (javac.clone().arg("-cp").arg(folder).arg("-d")).args([folder, &copy]);
                let mut record = Record::default();
                let mut said = workshop.run(compile.clone())?;
                if said
                    .as_ref()
                    .is_err_and(|message| message.contains("--enable-preview"))
                {
                    let version = workshop.ask(javac.arg("-version"))?;
                    let mut numbers = version.split(|c: char| !c.is_ascii_digit());
                    let release = numbers
                        .find(|number| !number.is_empty())
                        .unwrap_or_default();
                    said =
                        workshop.run(compile.args(["--enable-preview", "--release", release]))?;
                    record.notes.push(format!(
                        "the source is built with the preview features of Java {release}"
                    ));
                }
                said.map_err(|message| complaint::error(&message, source, &copy))?;
                Ok(record)
            },
        )
    };

    let public = public_type(&source.code);
    let name = public.map_or_else(
        || identifier(source.plain_name("java")),
        |name| format!("{name}.java"),
    );
    let folder = compile(&name, &source.text, "classes")?;
    let classes = jvm::read_classes(&folder)?;
    let main = jvm::main_class(&classes, name.trim_end_matches(".java"), source)?;
    let java = jvm::runner(&java, &classes);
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
