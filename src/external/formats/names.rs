//! The names under which people keep the programs of a stress test.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::files::{files, is_source, programs, stem};

/// Words that may stand around a name, as in `main_bf` or `TestGenerator2`.
const FILLERS: &str =
    r"main|my|sol|solution|solve|code|force|tests?|cases?|inputs?|data|random|rand|\d";

/// The names of one role, from the surest to the least sure.
pub struct Naming {
    pub title: &'static str,
    pub flag: &'static str,
    /// The first wins over the others, which are equal.
    names: &'static [&'static str],
    /// These, and those above, also count between fillers.
    stems: &'static [&'static str],
    /// These say less, so they count only alone or with the solution's own name.
    hints: &'static [&'static str],
}

pub const BRUTE: Naming = Naming {
    title: "trusted solution",
    flag: "--brute",
    names: &[
        "brute",
        "bruteforce",
        "brute_force",
        "bf",
        "naive",
        "slow",
        "correct",
    ],
    stems: &["brut", "bruto", "baoli", "stupid", "dumb", "trau"],
    hints: &[
        "good",
        "std",
        "ac",
        "right",
        "ref",
        "reference",
        "jury",
        "force",
        "bl",
    ],
};
pub const GENERATOR: Naming = Naming {
    title: "generator",
    flag: "--gen",
    names: &["gen", "generator", "generate", "testgen"],
    stems: &["maker", "make", "mk", "random", "rand", "rnd", "sinh"],
    hints: &["data", "testcase", "testcases"],
};
pub const VALIDATOR: Naming = Naming::only("validator", "--validator", &["validator"]);
pub const CHECKER: Naming = Naming::only("checker", "--checker", &["checker"]);
pub const INTERACTOR: Naming = Naming::only("interactor", "--interactor", &["interactor"]);

impl Naming {
    const fn only(title: &'static str, flag: &'static str, names: &'static [&'static str]) -> Self {
        Naming {
            title,
            flag,
            names,
            stems: &[],
            hints: &[],
        }
    }

    /// Matches a name between fillers, with no separators.
    fn pattern(&self) -> Regex {
        let names = [self.names, self.stems].concat().join("|");
        Regex::new(&format!("^(?:{FILLERS})*(?:{names})(?:{FILLERS})*$"))
            .expect("the pattern is valid")
    }
}

/// Whether the text of a file has the name of one of the programs as a word.
pub fn names_any<'a>(file: &Path, programs: impl IntoIterator<Item = &'a Path>) -> bool {
    let (text, stems) = (
        lower_text(file),
        Vec::from_iter(programs.into_iter().map(stem)),
    );
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
    words.any(|word| stems.iter().any(|stem| stem == word))
}

fn lower_text(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).to_lowercase()
}

/// Whether a source starts other programs, as somebody's own stress loop does.
fn starts_programs(file: &Path) -> bool {
    let text = lower_text(file).replace("system(\"pause\")", "");
    ["subprocess", "system(", "popen("]
        .iter()
        .any(|call| text.contains(call))
}

/// The programs that have no role yet, folder by folder.
pub struct Nearby {
    folders: Vec<Vec<PathBuf>>,
    source_stem: Option<String>,
}

impl Nearby {
    pub fn new<'a>(source: Option<&Path>, taken: impl Iterator<Item = &'a Path>) -> Self {
        let taken: Vec<PathBuf> = taken
            .filter_map(|path| fs::canonicalize(path).ok())
            .collect();
        let is_free =
            |path: &PathBuf| fs::canonicalize(path).is_ok_and(|real| !taken.contains(&real));
        let own = source.and_then(Path::parent).filter(|folder| *folder != "");
        let list = |folder| {
            let all = programs(files(folder).unwrap_or_default());
            all.into_iter().filter(is_free).collect()
        };
        Nearby {
            folders: own.into_iter().chain([Path::new(".")]).map(list).collect(),
            source_stem: source.map(stem),
        }
    }

    /// Those of the first folder.
    pub fn all(&self) -> Vec<&PathBuf> {
        self.folders.iter().take(1).flatten().collect()
    }

    /// The likeliest files for `role`, from the first folder that has any.
    pub fn find(&self, role: &Naming) -> Vec<PathBuf> {
        let pattern = role.pattern();
        let best = |paths: &Vec<PathBuf>| {
            let ranks = Vec::from_iter(paths.iter().map(|path| self.rank(role, &pattern, path)));
            let least = *ranks.iter().flatten().min()?;
            let best = paths
                .iter()
                .zip(ranks)
                .filter(|(_, rank)| *rank == Some(least));
            Some(best.map(|(path, _)| path.clone()).collect())
        };
        self.folders.iter().find_map(best).unwrap_or_default()
    }

    /// In a contest's folder, `a_brute.py` is meant for `a.cpp`, and so comes first.
    fn rank(&self, role: &Naming, pattern: &Regex, path: &Path) -> Option<usize> {
        let is_within = |stem: &str| pattern.is_match(&stem.replace('_', ""));
        let plain = |stem: &str| stem.replace(['-', '.', ' '], "_");
        let (stem, own) = (&*plain(&stem(path)), self.source_stem.as_deref().map(plain));
        let for_source = own
            .iter()
            .flat_map(|own| [stem.strip_prefix(own), stem.strip_suffix(own)]);
        let for_source = Vec::from_iter(for_source.flatten().map(|rest| rest.trim_matches('_')));
        let sure = [
            for_source.iter().any(|rest| role.names.contains(rest)),
            stem == role.names[0],
            role.names.contains(&stem),
        ];
        let guesses = [
            for_source
                .iter()
                .any(|rest| is_within(rest) || role.hints.contains(rest)),
            is_within(stem),
            role.hints.contains(&stem),
        ];
        let rank = [sure, guesses].concat().iter().position(|&fits| fits)?;
        (rank < sure.len() || is_source(path) && !starts_programs(path)).then_some(rank)
    }
}
