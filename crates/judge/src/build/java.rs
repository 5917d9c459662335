//! Java: compiles under the name that javac insists on, and finds the class to start.

use super::builder::Builder;
use super::jdk::Jdk;
use super::{classes, tool};
use crate::error::Result;
use crate::run::Launch;
use crate::text;

pub fn build(builder: &mut Builder) -> Result<Launch> {
    let source = builder.source;
    let jdk = Jdk::of_javac(tool::find(&["javac"], "a JDK")?, builder.tools)?;
    let name = match (public_type(&source.code), source.plain_name()) {
        (Some(name), _) => format!("{name}.java"),
        // A file without any class declares one by its name, which cannot start with a digit.
        (None, own) if own.starts_with(char::is_alphabetic) => own,
        (None, _) => "Main.java".to_owned(),
    };
    let folder = jdk.compile(&name, &source.text, &source.more, "classes", builder)?;
    let all = classes::read(&folder)?;
    let main = classes::main(&all, name.trim_end_matches(".java"), source)?;
    if main.name != "Main" {
        let shown = text::head(main.name.replace('/', "."), 1);
        builder.built.notes.push(format!(
            "the program starts in class {shown}; a judge needs a class Main, in no package"
        ));
    }
    jdk.launch(&all, main, folder.into(), builder)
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
