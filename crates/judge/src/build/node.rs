//! JavaScript: checks the syntax, and finds out which kind of module the source is.

use std::fs;

use super::builder::{BuildRecord, Builder};
use super::cache::Key;
use super::{diagnostics, tool};
use crate::error::{Error, Result};
use crate::os::{self, Invocation};
use crate::run::{Launch, Script};
use crate::text::regex;

/// The names of the two kinds. With `.js`, a `package.json` above the copy would decide.
const NAMES: [&str; 2] = ["Main.cjs", "Main.mjs"];

pub fn build(builder: &mut Builder) -> Result<Launch> {
    let source = builder.source;
    let node = |path| Invocation::new(path).without_env(&["NODE_OPTIONS", "FORCE_COLOR"]);
    let mut found = tool::find(&["node", "nodejs"], "Node.js")?;
    // A version manager chooses by the directory, and programs do not run in the user's.
    if tool::real_file(&found).is_none() {
        let question = node(found.clone()).args(["-p", "process.execPath"]);
        found = tool::path_in(&builder.tools.ask(question)?).unwrap_or(found);
    }
    let mut names = NAMES;
    if source.path.extension() == Some("mjs".as_ref()) {
        names.reverse();
    }
    let key = Key::new()
        .with_file(&found)
        .with_words([names[0], &source.text]);
    let checked = builder.cached(key, "checked", |builder, folder| {
        let mut failures = Vec::new();
        for name in names {
            let copy = builder.write(name, &source.text)?;
            let check = node(found.clone()).arg("--check").arg(&copy);
            match builder.tools.run(check)? {
                Ok(_) => {
                    // The name of this empty file keeps the answer in the cache.
                    fs::write(folder.join(name), "").map_err(Error::temporary(folder))?;
                    return Ok(BuildRecord::default());
                }
                Err(message) => failures.push((message, copy)),
            }
        }
        // If the first error only says that the kind is wrong, the second is the one to mend.
        let is_other_kind = failures[0].0.contains("ES module");
        let (message, copy) = &failures[usize::from(is_other_kind)];
        // The trace below the error is of Node's own code.
        let message = message.split("\n    at ").next().unwrap_or_default();
        Err(diagnostics::error(message, source, copy))
    })?;
    let name = NAMES[usize::from(checked.join(NAMES[1]).exists())];
    Ok(Launch::Node(Script {
        interpreter: node(found),
        name,
        text: with_standard_input(&source.text),
        prelude: None,
    }))
}

/// Most solutions read `/dev/stdin`. Where there is no such file, they get its descriptor.
fn with_standard_input(text: &str) -> String {
    match os::CONVENTIONS.device_folders {
        [] => regex!(r#"["'`]/dev/stdin["'`]"#)
            .replace_all(text, "0")
            .into(),
        _ => text.to_owned(),
    }
}
