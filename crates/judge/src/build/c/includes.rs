//! Where headers are looked for, and which of them a build depends on.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::Order;
use super::compiler::Compiler;
use crate::build::cache::Key;
use crate::build::dependency::{self, Dependency};
use crate::build::workshop::{Record, Workshop};
use crate::{Error, Recipe};

/// Variables that add folders to the search.
const VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// Matches a word that may include a file or ask for one, with the name if that is written out.
static MENTION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"^(?:include(?:_next)?|import|embed)\s*\(?\s*(?:"([^"\n]+)"|<([^>\n]+)>)?"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// The names that `text` may include, with `None` for one that is written in some other way.
fn mentions(text: &str) -> impl Iterator<Item = Option<&str>> {
    let words = ["include", "import", "embed"].into_iter();
    let starts = words.flat_map(|word| text.match_indices(word));
    starts.filter_map(|(at, _)| {
        let found = MENTION.captures(&text[at..text.floor_char_boundary(at + 300)])?;
        let name = found.get(1).or(found.get(2)).map(|name| name.as_str());
        let before = text[..at].trim_end_matches([' ', '\t']);
        (name.is_some() || before.ends_with(['#', '_', ':', '/'])).then_some(name)
    })
}

/// `text`, and the texts that the recipe compiles with it.
fn texts<'a>(recipe: &'a Recipe, text: &'a str) -> impl Iterator<Item = &'a str> {
    let generated = recipe.headers.iter().map(|(_, text)| text);
    (generated.chain(&recipe.prelude).map(String::as_str)).chain([text])
}

/// The source's folder, unless `text` has no use for it. Sources in different folders can then
/// share a build, or a precompiled header.
fn own_folder<'a>(order: Order<'a>, text: &str) -> Option<&'a Path> {
    let folder = order.source.folder();
    // Lines are spliced before directives are read.
    let spliced: Vec<_> =
        (texts(order.recipe, text).map(|text| text.replace("\\\n", ""))).collect();
    let mut names = spliced.iter().flat_map(|text| mentions(text));
    (names.any(|name| name.is_none_or(|name| folder.join(name).is_file()))).then_some(folder)
}

/// Adds all that decides which headers `text` gets, but for the files themselves.
pub fn with_search(key: Key, order: Order, text: &str) -> Key {
    let generated = order.recipe.headers.iter();
    key.with_words(search(order, text, Path::new("")))
        .with_words(generated.flat_map(|(name, text)| [name, text]))
        .with_words(&order.recipe.prelude)
        .with_variables(&VARIABLES)
}

/// The options that set the search for the headers of `text`.
pub fn search(order: Order, text: &str, generated: &Path) -> Vec<OsString> {
    let Recipe {
        include_first,
        include_last,
        ..
    } = order.recipe;
    let first = || {
        [generated]
            .into_iter()
            .chain(include_first.iter().map(PathBuf::as_path))
    };
    let last = || include_last.iter().map(PathBuf::as_path);
    // A folder of the user's may hold a program called `queue`, so `<...>` looks there late or never.
    let quoted = first().chain(own_folder(order, text)).chain(last());
    (quoted.map(|folder| ("-iquote", folder)))
        .chain(first().map(|folder| ("-I", folder)))
        .chain(last().map(|folder| ("-idirafter", folder)))
        .flat_map(|(option, folder)| [option.into(), folder.into()])
        .collect()
}

/// Writes the recipe's headers and its prelude, and returns their folder and its path.
pub fn write_generated(
    recipe: &Recipe,
    workshop: &Workshop,
) -> Result<(PathBuf, Option<PathBuf>), Error> {
    let folder = workshop.path("include");
    write_headers(recipe, &folder).map_err(Error::temporary(&folder))?;
    let prelude = (recipe.prelude.as_ref()).map(|text| workshop.write("prelude.h", text));
    Ok((folder, prelude.transpose()?))
}

pub fn write_headers(recipe: &Recipe, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    recipe.headers.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)
    })
}

/// What the build of `text` depends on: the files that the compiler lists in `makefile`, but for
/// those in folders of `ours`, and the absence of any that would be found before them.
pub fn record(
    order: Order,
    text: &str,
    compiler: &Compiler,
    makefile: &Path,
    ours: &[PathBuf],
) -> Record {
    let recipe = order.recipe;
    let mut folders = [&recipe.include_first[..], &recipe.include_last].concat();
    folders.extend(own_folder(order, text).map(Path::to_owned));
    for value in VARIABLES.iter().filter_map(std::env::var_os) {
        folders.extend(std::env::split_paths(&value));
    }
    let flags = compiler.flags.iter();
    folders.extend(
        flags
            .clone()
            .map(|flag| flag.trim_start_matches("-I").into()),
    );
    folders.retain(|folder| folder.is_dir());

    let listed = dependency::prerequisites(&fs::read_to_string(makefile).unwrap_or_default());
    let is_own =
        |path: &Path| path.is_relative() || folders.iter().any(|own| path.starts_with(own));
    let paths = listed
        .iter()
        .chain(flags.filter(|flag| Path::new(flag).is_file()));
    let paths: BTreeSet<&Path> = paths.map(Path::new).collect();
    let mut inputs: Vec<Dependency> = (paths.into_iter())
        .filter(|path| !ours.iter().any(|folder| path.starts_with(folder)))
        .map(|path| Dependency::new(path, is_own(path)))
        .collect();
    let mut unsure = listed.is_empty() || inputs.iter().any(|input| input.state.is_none());

    let mut rivals = BTreeSet::new();
    let mut add_rivals = |text: &str, beside: Option<&Path>| {
        // With this, the assembler reads files that nobody lists.
        unsure |= text.contains(".incbin");
        for name in mentions(text).flatten() {
            let folders = folders.iter().map(PathBuf::as_path).chain(beside);
            rivals.extend(folders.map(|folder| folder.join(name)));
        }
    };
    texts(recipe, text).for_each(|text| add_rivals(text, None));
    for input in inputs.iter().filter(|input| input.own) {
        let text = fs::read(&input.path).unwrap_or_default();
        add_rivals(
            &String::from_utf8_lossy(&text),
            Path::new(&input.path).parent(),
        );
    }
    // One that is there but was not read can still have answered `__has_include`.
    let unread = rivals
        .iter()
        .filter(|path| !listed.iter().any(|read| Path::new(read) == *path));
    inputs.extend(unread.map(|path| Dependency::new(path, false)));
    Record {
        inputs,
        notes: Vec::new(),
        unsure,
    }
}
