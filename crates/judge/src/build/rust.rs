//! Rust.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::builder::{BuildRecord, Builder};
use super::dependency::{self, Dependency};
use super::{diagnostics, tool};
use crate::error::Result;
use crate::os::Invocation;
use crate::run::Launch;
use crate::text::regex;

const FLAGS: [&str; 5] = [
    "-O",
    "--crate-name=main",
    "--color=never",
    "-Awarnings",
    "-Cstrip=debuginfo",
];

pub fn build(builder: &mut Builder) -> Result<Launch> {
    let source = builder.source;
    let name = source.plain_name();
    let rustc = Invocation::new(tool::find(&["rustc"], "Rust")?).args(FLAGS);
    let rustc = rustc.args(tool::stack_option().map(|option| format!("-Clink-arg={option}")));
    // A copy would not find the modules and texts that lie beside the source.
    let has_parts = regex!(r"\bmod\s+\w+\s*;|\binclude(?:_str|_bytes)?!").is_match(&source.code);
    let in_place = (has_parts && builder.recipe.text.is_none()).then_some(&source.path);
    let key = (builder.tools.identify(&rustc, "--version")?)
        .with_words([&name, &source.text])
        .with_words(in_place);
    builder.executable(key, |builder, executable| {
        let copy = in_place
            .cloned()
            .map_or_else(|| builder.write(&name, &source.text), Ok)?;
        let makefile = builder.write("inputs.d", "")?;
        let joined =
            |option: &str, path: &Path| OsString::from_iter([option.as_ref(), path.as_os_str()]);
        let compile = |edition| {
            let call = (rustc.clone().args(["--edition", edition]))
                .arg(joined("--remap-path-prefix=", &copy.with_file_name("=")))
                .arg(joined("--emit=link,dep-info=", &makefile))
                .arg(&copy);
            builder.tools.run(call.arg("-o").arg(executable))
        };
        let mut record = BuildRecord::default();
        if let Err(message) = compile("2021")? {
            compile("2024")?.map_err(|_| diagnostics::error(&message, source, &copy))?;
            let note = "the source is built as Rust 2024, since it does not compile as Rust 2021";
            record.notes.push(note.to_owned());
        }
        let rules = fs::read_to_string(makefile).unwrap_or_default();
        let listed = dependency::prerequisites(&rules);
        let others = listed.iter().map(Path::new).filter(|path| *path != copy);
        record.inputs = others.map(|path| Dependency::new(path, true)).collect();
        // The source reads a variable while it is compiled, as with `env!`.
        record.unsure = rules.contains("# env-dep:");
        Ok(record)
    })
}
