//! JavaScript: checks the syntax, and finds out which kind of module the source is.

use std::fs;
use std::path::PathBuf;

use super::cache::Key;
use super::workshop::{Record, Workshop};
use super::{complaint, tool};
use crate::Error;
use crate::launch::{Launch, Script};
use crate::os::Invocation;
use crate::source::Source;

/// The names of the two kinds. With `.js`, a `package.json` above the copy would decide.
const NAMES: [&str; 2] = ["Main.cjs", "Main.mjs"];

pub fn build(source: &Source, workshop: &mut Workshop) -> Result<Launch, Error> {
    let node = |path| Invocation::new(path).without_env(&["NODE_OPTIONS", "FORCE_COLOR"]);
    let mut found = tool::find(&["node", "nodejs"], "Node.js")?;
    if tool::itself(&found).is_none() {
        let answer = workshop.ask(node(found.clone()).args(["-p", "process.execPath"]))?;
        found = tool::path_in(&answer).unwrap_or(found);
    }
    let mut names = NAMES;
    if source
        .path
        .extension()
        .is_some_and(|extension| extension == "mjs")
    {
        names.reverse();
    }
    let key = tool::with_file(Key::new(), &found).with_words([names[0], &source.text]);
    let checked = workshop.cached(key, "checked", |workshop, folder| {
        let mut complaints: Vec<(String, PathBuf)> = Vec::new();
        for name in names {
            let copy = workshop.write(name, &source.text)?;
            match workshop.run(node(found.clone()).arg("--check").arg(&copy))? {
                Ok(_) => {
                    fs::write(folder.join(name), "").map_err(Error::temporary(folder))?;
                    return Ok(Record::default());
                }
                Err(message) => complaints.push((message, copy)),
            }
        }
        let is_other_kind = complaints[0].0.contains("ES module");
        let (message, copy) = &complaints[usize::from(is_other_kind)];
        // The trace below the error is of Node's own code.
        let message = message.split("\n    at ").next().unwrap_or_default();
        Err(complaint::error(message, source, copy))
    })?;
    let name = NAMES[usize::from(checked.join(NAMES[1]).exists())];
    Ok(Launch::Node(Script {
        invocation: node(found),
        name,
        text: source.text.clone(),
        shown_name: source.shown_name.clone(),
    }))
}
