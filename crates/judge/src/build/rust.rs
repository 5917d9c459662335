//! Rust.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::dependency::{self, Dependency};
use super::workshop::{Record, Workshop};
use super::{complaint, tool};
use crate::Error;
use crate::launch::Launch;
use crate::os::Invocation;
use crate::source::Source;

const FLAGS: [&str; 5] = [
    "-O",
    "--crate-name=main",
    "--color=never",
    "-Awarnings",
    "-Cstrip=debuginfo",
];

pub fn build(source: &Source, workshop: &mut Workshop) -> Result<Launch, Error> {
    let name = source.plain_name("rs");
    let rustc = Invocation::new(tool::find(&["rustc"], "Rust")?).args(FLAGS);
    let key = tool::identify(workshop, &rustc, "--version")?.with_words([&name, &source.text]);
    let executable = workshop.executable(key, |workshop, executable| {
        let copy = workshop.write(&name, &source.text)?;
        let makefile = workshop.write("inputs.d", "")?;
        let joined =
            |option: &str, path: &Path| OsString::from_iter([option.as_ref(), path.as_os_str()]);
        let compile = |edition| {
            let call = (rustc.clone().args(["--edition", edition]))
                .arg(joined("--remap-path-prefix=", &copy.with_file_name("=")))
                .arg(joined("--emit=link,dep-info=", &makefile))
                .arg(&copy);
            workshop.run(call.arg("-o").arg(executable))
        };
        let mut record = Record::default();
        if let Err(message) = compile("2021")? {
            compile("2024")?.map_err(|_| complaint::error(&message, source, &copy))?;
            let note = "the source is built as Rust 2024, since it does not compile as Rust 2021";
            record.notes.push(note.to_owned());
        }
        let rules = fs::read_to_string(makefile).unwrap_or_default();
        let listed = dependency::prerequisites(&rules);
        let others = listed
            .iter()
            .map(Path::new)
            .filter(|path| !path.ends_with(&name));
        record.inputs = others.map(|path| Dependency::new(path, true)).collect();
        record.unsure = rules.contains("# env-dep:");
        Ok(record)
    })?;
    Ok(Launch::Native(executable))
}
