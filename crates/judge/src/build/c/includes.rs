//! Where headers are looked for, and which of them a build depends on.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::build::builder::BuildRecord;
use crate::build::cache::Key;
use crate::build::dependency::{self, Dependency};
use crate::os;
use crate::recipe::Recipe;
use crate::source::SourceFile;
use crate::text::Pattern;

/// Variables that add folders to the search.
const VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// Matches a word that may include a file or ask for one, with the name if that is written out.
static MENTION: Pattern =
    Pattern::new(r#"^(?:include(?:_next)?|import|embed)\s*\(?\s*(?:"([^"\n]+)"|<([^>\n]+)>)?"#);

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

/// The search for the headers of one text: a source, or the lines that it starts with.
pub struct HeaderSearch<'a> {
    recipe: &'a Recipe,
    /// The text, and those that the recipe compiles with it.
    texts: Vec<&'a str>,
    /// The source's folder, unless the texts have no use for it. Sources in different folders can
    /// then share a build, or a precompiled header.
    own_folder: Option<&'a Path>,
}

impl<'a> HeaderSearch<'a> {
    pub fn new(source: &'a SourceFile, recipe: &'a Recipe, text: &'a str) -> Self {
        let generated = recipe.headers.iter().map(|(_, text)| text);
        let added = generated.chain(&recipe.prelude).map(String::as_str);
        let texts: Vec<_> = added.chain([text]).collect();
        let may_be_own =
            |name: Option<&str>| name.is_none_or(|name| source.folder().join(name).is_file());
        // Lines are spliced before directives are read.
        let is_needed =
            (texts.iter()).any(|text| mentions(&text.replace("\\\n", "")).any(may_be_own));
        let own_folder = is_needed.then(|| source.folder());
        Self {
            recipe,
            texts,
            own_folder,
        }
    }

    /// Adds to `key` all that decides which headers are found, but for the files themselves.
    pub fn add_to(&self, key: Key) -> Key {
        let generated = self.recipe.headers.iter();
        key.with_words(self.options(Path::new("")))
            .with_words(generated.flat_map(|(name, text)| [name, text]))
            .with_words(&self.recipe.prelude)
            .with_variables(&VARIABLES)
    }

    /// The compiler's options for this search, with the recipe's headers in the folder `generated`.
    pub fn options(&self, generated: &Path) -> Vec<OsString> {
        let first = self.recipe.include_first.iter().map(PathBuf::as_path);
        let first = [generated].into_iter().chain(first);
        let last = self.recipe.include_last.iter().map(PathBuf::as_path);
        // The user's folders may hold a program named `queue`, so `<...>` looks there late or never.
        let quoted = first.clone().chain(self.own_folder).chain(last.clone());
        (quoted.map(|folder| ("-iquote", folder)))
            .chain(first.map(|folder| ("-I", folder)))
            .chain(last.map(|folder| ("-idirafter", folder)))
            .flat_map(|(option, folder)| [option.into(), os::path_for_tools(folder).into()])
            .collect()
    }

    /// What a build with these `flags` depends on: the files that the compiler lists in `makefile`,
    /// but for those in folders of `ours`, and the absence of any that would be found before them.
    pub fn record(&self, flags: &[String], makefile: &Path, ours: &[&Path]) -> BuildRecord {
        let folders = self.users_folders(flags);
        let listed = dependency::prerequisites(&fs::read_to_string(makefile).unwrap_or_default());
        let is_own =
            |path: &Path| path.is_relative() || folders.iter().any(|own| path.starts_with(own));
        let named = flags.iter().filter(|flag| Path::new(flag).is_file());
        let paths: BTreeSet<&Path> = listed.iter().chain(named).map(Path::new).collect();
        let mut inputs: Vec<Dependency> = (paths.into_iter())
            .filter(|path| !ours.iter().any(|folder| path.starts_with(folder)))
            .map(|path| Dependency::new(path, is_own(path)))
            .collect();
        let mut unsure = listed.is_empty() || inputs.iter().any(|input| input.state.is_none());

        // These are all the places where a header that the user's code names could turn up.
        let mut places = BTreeSet::new();
        let mut add_places = |text: &str, beside: Option<&Path>| {
            // With this, the assembler reads files that nobody lists.
            unsure |= text.contains(".incbin");
            for name in mentions(text).flatten() {
                let folders = folders.iter().map(PathBuf::as_path).chain(beside);
                places.extend(folders.map(|folder| folder.join(name)));
            }
        };
        self.texts.iter().for_each(|text| add_places(text, None));
        for input in inputs.iter().filter(|input| input.own) {
            let (path, bytes) = (Path::new(&input.path), fs::read(&input.path));
            add_places(
                &String::from_utf8_lossy(&bytes.unwrap_or_default()),
                path.parent(),
            );
        }
        // A file that is there but was not read can still have answered `__has_include`.
        places.retain(|path| !listed.iter().any(|read| Path::new(read) == path));
        inputs.extend(places.iter().map(|path| Dependency::new(path, false)));
        BuildRecord {
            inputs,
            notes: Vec::new(),
            unsure,
        }
    }

    /// The folders that are searched because of the recipe, the environment or `flags`.
    fn users_folders(&self, flags: &[String]) -> Vec<PathBuf> {
        let mut folders = [&self.recipe.include_first[..], &self.recipe.include_last].concat();
        folders.extend(self.own_folder.map(Path::to_owned));
        for value in VARIABLES.iter().filter_map(std::env::var_os) {
            folders.extend(std::env::split_paths(&value));
        }
        let named = flags.iter().map(|flag| flag.trim_start_matches("-I"));
        folders.extend(named.map(PathBuf::from));
        folders.retain(|folder| folder.is_dir());
        Vec::from_iter(folders.iter().map(|folder| os::path_for_tools(folder)))
    }
}
