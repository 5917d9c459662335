//! Java: compiles under the name that javac insists on, and finds the class to start.

use super::jdk::Jdk;
use super::workshop::Workshop;
use super::{classes, tool};
use crate::launch::Launch;
use crate::source::Source;
use crate::warm::Warm;
use crate::{Error, text};

pub fn build(source: &Source, workshop: &mut Workshop) -> Result<(Launch, Option<Warm>), Error> {
    let jdk = Jdk::of_javac(tool::find(&["javac"], "a JDK")?, workshop)?;
    let name = public_type(&source.code).map_or_else(
        || identifier(source.plain_name("java")),
        |name| format!("{name}.java"),
    );
    let folder = jdk.compile(&name, &source.text, "classes", source, workshop)?;
    let all = classes::read(&folder)?;
    let main = classes::main(&all, name.trim_end_matches(".java"), source)?;
    if main.name != "Main" {
        let shown = text::printable(main.name.replace('/', ".").as_bytes());
        workshop.notes.push(format!(
            "the program starts in class {shown}; a judge needs a class Main, in no package"
        ));
    }
    jdk.launch(&all, main, folder, source, workshop)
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
