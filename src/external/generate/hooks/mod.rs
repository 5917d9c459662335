//! Recipes that put our code between a program and its source of randomness.

mod rewrite;

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::{Captures, Match, Regex};
use twincheck_judge::{Language, Recipe};
use twincheck_text::decode_lossy;

use crate::input::plan::MODES;

const DRAWS: &str = include_str!("draws.h");
const RAND: &str = include_str!("rand.h");
const ENGINES: &str = include_str!("engines.hpp");
const PYTHON: &str = include_str!("prelude.py");
const BACKWARDS: [&str; 3] = [
    include_str!("pattern.hpp"),
    include_str!("reader.hpp"),
    include_str!("validator.hpp"),
];

/// What both hooks need to know besides the modes.
const CONSTANTS: [(&str, u64); 5] = [
    // How many draws a log holds.
    ("RECORDED", 1 << 21),
    // How many of the latest draws may be repeated.
    ("HISTORY", 256),
    // How many draws of a loop that rejects some are steered before any is widened.
    ("PATIENCE", 32),
    // The most draws that one turn of a loop around a size is taken to make.
    ("LOOP_BODY", 32),
    // The exit status of a run that has reached its cap.
    ("TOO_MANY_DRAWS", 86),
];

const TESTLIB: &str = "testlib.h";
/// Validators count on testlib to include most of these.
const VALIDATOR_HEADERS: &str = "algorithm cctype climits cmath cstdarg cstdint cstdio cstdlib \
    cstring fstream functional iostream iterator limits map set sstream string tuple vector";
const ENGINE_TYPES: &str = "mt19937|mt19937_64|minstd_rand|default_random_engine|random_device";

/// How to build the generator at `path` with hooks, or `None` if its language has none.
pub fn generator(path: &Path, plain: &Recipe) -> Option<Recipe> {
    let language = plain.language.or(Language::of(path))?;
    let text = read(path)?;
    if language.is_python() {
        let mut prelude = definitions(language) + PYTHON;
        if text.contains("numpy") {
            prelude += "seed_numpy()\n";
        }
        return Some(Recipe {
            prelude: Some(prelude),
            ..plain.clone()
        });
    }
    if !matches!(language, Language::C | Language::Cpp) {
        return None;
    }
    let mut recipe = with_frames(plain);
    let mut prelude = definitions(language);
    // A program that never calls `time` is free to give a global that name.
    if regex(r#"\btime\s*\(|include\s*""#).is_match(&text) {
        prelude += "#define TWINCHECK_CLOCK\n";
    }
    prelude += DRAWS;
    let text = match included_testlib(&text) {
        Some(name) => {
            let header = hook_testlib(&read(&find(name.as_str(), path, plain)?)?);
            recipe.headers.push((TESTLIB.to_owned(), header));
            with_our_testlib(&text, name)
        }
        None => {
            prelude += RAND;
            recipe.headers.extend(hooked_random_h(&text, path, plain));
            text
        }
    };
    // <random> takes a while to compile, and a header of the user's may be what needs it.
    let needs_engines = regex(&format!(
        r#"{ENGINE_TYPES}|random_shuffle|include\s*"[^"]*""#
    ))
    .find_iter(&text)
    .any(|found| !found.as_str().contains(TESTLIB));
    if language == Language::Cpp && needs_engines {
        prelude += ENGINES;
    }
    recipe.prelude = Some(prelude);
    recipe.text = Some(rewrite::reveal(&text, language));
    Some(recipe)
}

/// Whether the hooks for the generator at `path` work by macros and edits, which might change what
/// it means. Those for Python and for testlib only pass on what a call returned.
pub fn may_change_meaning(path: &Path) -> bool {
    let replaced = regex(&format!(r"\b(?:rand|random)\s*\(|{ENGINE_TYPES}"));
    matches!(Language::of(path), Some(Language::C | Language::Cpp))
        && read(path)
            .is_some_and(|text| included_testlib(&text).is_none() || replaced.is_match(&text))
}

/// How to build the validator at `path` so that it prints an input, if it is written with testlib.
pub fn backwards(path: &Path, plain: &Recipe) -> Option<Recipe> {
    let text = read(path)?;
    let name = included_testlib(&text).filter(|_| Language::of(path) == Some(Language::Cpp))?;
    let mut header = String::from("#pragma once\n");
    for name in VALIDATOR_HEADERS.split_whitespace() {
        header += &format!("#include <{name}>\n");
    }
    header += &(definitions(Language::Cpp) + DRAWS);
    header.extend(BACKWARDS);
    let mut recipe = with_frames(plain);
    recipe.text = Some(with_our_testlib(&text, name));
    recipe.headers.push((TESTLIB.to_owned(), header));
    Some(recipe)
}

/// The constants and the modes, as source text. `WEIGHTED_MODES` lists each mode as many times as
/// its weight says. In C, every name has a prefix, since the hooks share the user's namespace.
fn definitions(language: Language) -> String {
    let numbered = MODES.map(|(mode, name, _)| (name, mode as u64));
    let weighted = MODES.map(|(mode, _, weight)| format!("{}, ", mode as u64).repeat(weight));
    let define = |name: &str, value: &str| match language.is_python() {
        true => format!("{name} = {value}\n"),
        false => format!("#define TWINCHECK_{name} {value}\n"),
    };
    let numbers = CONSTANTS.iter().chain(&numbered);
    let numbers = numbers.map(|(name, value)| define(name, &value.to_string()));
    numbers.collect::<String>() + &define("WEIGHTED_MODES", &weighted.concat())
}

/// The folder from which the source at `path` gets `testlib.h`, unless that is its own.
pub fn testlib_folder(path: &Path, recipe: &Recipe) -> Option<PathBuf> {
    let header = find(included_testlib(&read(path)?)?.as_str(), path, recipe)?;
    let folder = header
        .parent()
        .filter(|&folder| Some(folder) != path.parent());
    folder.map(Path::to_owned)
}

/// The header that the source at `path` gets by this name.
fn find(name: &str, path: &Path, recipe: &Recipe) -> Option<PathBuf> {
    (recipe.include_first.iter().cloned())
        .chain(path.parent().map(Path::to_owned))
        .chain(recipe.include_last.iter().cloned())
        .map(|folder| folder.join(name))
        .find(|header| header.is_file())
}

fn read(path: &Path) -> Option<String> {
    Some(decode_lossy(&fs::read(path).ok()?).into())
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are constants")
}

/// The name by which a source includes testlib, such as `../testlib.h`.
fn included_testlib(text: &str) -> Option<Match<'_>> {
    let include = regex(r#"(?m)^\s*#\s*include\s*["<]((?:[^">\n]*/)?testlib\.h)"#);
    include.captures(text)?.get(1)
}

/// The source, with the `name` in its include line changed to that of our copy.
fn with_our_testlib(text: &str, name: Match) -> String {
    [&text[..name.start()], TESTLIB, &text[name.end()..]].concat()
}

/// The hooks tell call sites apart by walking the stack.
fn with_frames(plain: &Recipe) -> Recipe {
    let mut recipe = plain.clone();
    recipe.flags.push("-fno-omit-frame-pointer".to_owned());
    recipe
}

/// A copy of Library Checker's `random.h` in which `uniform` begins with a hook, if the source
/// includes it. Nearly all else that it offers calls `uniform`.
fn hooked_random_h(text: &str, path: &Path, recipe: &Recipe) -> Option<(String, String)> {
    const NAME: &str = "random.h";
    const HOOK: &str = "$0 TWINCHECK_HOOK(uniform(lower, upper), (T)twincheck_draw(twincheck_natural, lower, upper))";
    let header = find(NAME, path, recipe).filter(|_| text.contains(&format!("\"{NAME}\"")))?;
    let definition = regex(r"T uniform\(T lower, T upper\)\s*\{");
    Some((
        NAME.to_owned(),
        definition.replace(&read(&header)?, HOOK).into_owned(),
    ))
}

/// A copy of testlib in which `rnd.next` and `rnd.wnext` begin with a hook. All else that `rnd`
/// offers calls them. A version in which they look different is left without hooks.
fn hook_testlib(header: &str) -> String {
    let integer = r"(?:unsigned )?(?:int|long long|long)";
    let definition = regex(&format!(
        r"^\s*(?:{integer}|(double)) (w?next)\((?:{integer} (n)|{integer} (from), {integer} to)?(, int type)?\)"
    ));
    let hook = |found: Captures| {
        let (name, weight) = (&found[2], found.get(5).map_or("", |_| ", type"));
        let (arguments, draw) = match [1, 3, 4].map(|group| found.get(group).is_some()) {
            [true, false, false] => ("", "twincheck_fraction(twincheck_natural)"),
            [false, true, _] => ("n", "twincheck_draw(twincheck_natural, 0, n - 1)"),
            [false, _, true] => ("from, to", "twincheck_draw(twincheck_natural, from, to)"),
            _ => return None,
        };
        Some(format!(
            "TWINCHECK_HOOK({name}({arguments}{weight}), {draw})"
        ))
    };
    let mut hooked = String::with_capacity(header.len());
    let mut pending = None;
    for line in header.split_inclusive('\n') {
        if line.contains("next(") && !line.contains(';') {
            pending = definition.captures(line).and_then(hook);
        } else if line.contains("void setSeed(long long _seed)") {
            pending = Some("_seed = twincheck_seed(_seed);".to_owned());
        }
        match pending.take_if(|_| line.contains('{')) {
            Some(first) => hooked += &line.replacen('{', &format!("{{ {first}"), 1),
            None => hooked += line,
        }
    }
    hooked
}
