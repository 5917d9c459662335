//! C, C++ and Rust.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::cache::Key;
use super::workshop::{Workshop, find_tool};
use crate::judge::launch::Launch;
use crate::judge::os::{self, Invocation};
use crate::judge::source::Source;
use crate::judge::{Error, Language};

/// Not `-w`, which also makes GCC accept some programs that a judge rejects.
const C_FLAGS: [&str; 3] = ["-O2", "-DONLINE_JUDGE", "-DBOJ"];
const RUST_FLAGS: [&str; 7] = [
    "--edition",
    "2021",
    "-O",
    "--crate-name=main",
    "--color=never",
    "-Awarnings",
    "-Cstrip=debuginfo",
];

/// Variables that add folders in which `#include <...>` may find the user's own headers.
const INCLUDE_PATHS: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

pub fn build_c(source: &Source, workshop: &mut Workshop) -> Result<Launch, Error> {
    let (compiler, standard, extension) = if source.language == Language::C {
        (
            find_tool(&["gcc", "clang", "cc"], "GCC or Clang")?,
            "-std=gnu11",
            "c",
        )
    } else {
        (
            find_tool(&["g++", "clang++", "c++"], "GCC or Clang with C++")?,
            "-std=gnu++17",
            "cpp",
        )
    };
    let name = source.plain_name(extension);
    let copy = workshop.write(&name, &source.text)?;
    let compile = Invocation::new(&compiler).args(C_FLAGS).arg(standard);
    let mut key = key(workshop, &compile, &name, source)?;
    let compile = compile
        .arg(hide_folder("-fmacro-prefix-map=", &copy))
        .arg("-iquote")
        .arg(source.folder())
        .arg(&copy);
    if may_use_own_headers(source) {
        // Only the preprocessor knows for certain which headers count.
        let expanded = workshop.write("expanded", "")?;
        workshop.compile(
            compile.clone().args(["-E", "-P", "-o"]).arg(&expanded),
            source,
            &copy,
        )?;
        key = key.with(fs::read(&expanded).map_err(Error::temporary(&expanded))?);
    }
    finish(workshop, key, |workshop, executable| {
        let link = compile.arg("-o").arg(executable).arg("-lm");
        // Static programs start twice as fast, but macOS and some distributions cannot link them.
        match workshop.compile(link.clone().arg("-static"), source, &copy) {
            Err(Error::Compile { message, .. }) if !has_located_error(&message) => {
                workshop.compile(link, source, &copy)
            }
            result => result,
        }
    })
}

pub fn build_rust(source: &Source, workshop: &mut Workshop) -> Result<Launch, Error> {
    let name = source.plain_name("rs");
    let copy = workshop.write(&name, &source.text)?;
    let compile = Invocation::new(find_tool(&["rustc"], "Rust")?).args(RUST_FLAGS);
    let key = key(workshop, &compile, &name, source)?;
    finish(workshop, key, |workshop, executable| {
        let compile = compile
            .arg(hide_folder("--remap-path-prefix=", &copy))
            .arg(&copy)
            .arg("-o")
            .arg(executable);
        workshop
            .compile(compile, source, &copy)
            .map_err(|error| match error {
                // The remapping also applies to messages, which then give the bare name of the copy.
                Error::Compile { file, message } => {
                    let message = message.replace(&format!("--> {name}:"), &format!("--> {file}:"));
                    Error::Compile { file, message }
                }
                error => error,
            })
    })
}

/// Hashes the compiler, its flags and the source. The `name` counts since assertions print it.
fn key(
    workshop: &Workshop,
    compile: &Invocation,
    name: &str,
    source: &Source,
) -> Result<Key, Error> {
    let version = workshop.ask(Invocation::new(&compile.program).arg("--version"))?;
    let words = std::iter::once(&compile.program).chain(&compile.args);
    let key = words.fold(Key::new(), |key, word| key.with(word.as_encoded_bytes()));
    Ok(key.with(version).with(name).with(&source.text))
}

fn finish(
    workshop: &mut Workshop,
    key: Key,
    make: impl FnOnce(&Workshop, &Path) -> Result<Vec<u8>, Error>,
) -> Result<Launch, Error> {
    let folder = workshop.folder("bin")?;
    let executable = folder.join("main");
    workshop.cached(key, &folder, |workshop| {
        make(workshop, &executable).map(drop)
    })?;
    os::make_executable(&executable).map_err(Error::temporary(&executable))?;
    Ok(Launch::Native(
        Invocation::new(executable).without_env(&["RUST_BACKTRACE"]),
    ))
}

/// An option that keeps the temporary folder of `copy` out of the program's own messages.
fn hide_folder(option: &str, copy: &Path) -> OsString {
    let mut option = OsString::from(option);
    option.push(copy.with_file_name("="));
    option
}

/// Whether any `#include` is of something other than `<a system header>`.
fn may_use_own_headers(source: &Source) -> bool {
    let mut after_each = source.code.split("include").skip(1).map(str::trim_start);
    let is_system =
        |rest: &str| rest.starts_with('<') && !rest.starts_with("</") && !rest.starts_with("<.");
    !after_each.all(is_system)
        || INCLUDE_PATHS
            .iter()
            .any(|name| std::env::var_os(name).is_some())
}

/// Whether the message has an error at a line and column, which no way of linking would cure.
fn has_located_error(message: &str) -> bool {
    message.lines().any(|line| {
        let place = line.split_once(": error").map(|(place, _)| place);
        place.is_some_and(|place| {
            place.contains(':') && place.ends_with(|last: char| last.is_ascii_digit())
        })
    })
}
