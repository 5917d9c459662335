//! Python 2, in which the programs of older contests are written.

use super::builder::Builder;
use super::cache::Key;
use super::python::{CHECK_SYNTAX, NAME, real_interpreter, without_encoding_line};
use super::tool;
use crate::error::{Error, Result};
use crate::os::Invocation;
use crate::run::{Launch, Script};

/// The first of these that works is used. A version manager may have a shim for one that does not.
const INTERPRETERS: [&str; 4] = ["python2", "python2.7", "pypy2", "pypy"];

pub fn build(builder: &mut Builder) -> Result<Launch> {
    let source = builder.source;
    let is_version_2 = |program: &Invocation| {
        let answer = builder.tools.ask(program.clone().arg("--version"));
        answer.is_ok_and(|answer| answer.contains("Python 2."))
    };
    let found = (INTERPRETERS.iter())
        .flat_map(|name| tool::find(&[name], "").map(Invocation::new))
        .find(is_version_2);
    Error::if_stopped(builder.tools.stop)?;
    let found = found.ok_or(Error::MissingTool {
        tool: INTERPRETERS[0],
        package: "Python 2",
    })?;
    let program = real_interpreter(&found, builder.tools, builder.cache.as_ref())?;
    let interpreter = Invocation::new(&program).args(["-W", "ignore", "-B"]);
    // Without a byte order mark, Python 2 accepts only ASCII.
    let text = format!("\u{feff}{}", without_encoding_line(&source.text));
    let key = Key::new().with_file(&program).with(&text);
    builder.cached(key, "checked", |builder, _| {
        let copy = builder.write(NAME, &text)?;
        let check = interpreter.clone().args(["-E", "-S", "-c", CHECK_SYNTAX]);
        builder.compile(check.arg(&copy), &copy)
    })?;
    Ok(Launch::Python(Script {
        interpreter: interpreter.env("PYTHONPATH", source.folder()),
        name: NAME,
        text,
        prelude: None,
    }))
}
