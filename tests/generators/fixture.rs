use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use twincheck::check::problem::{Offer, Steering};
use twincheck::check::shrink_terms::{Fails, ShrinkTerms};
use twincheck::external::generate::{Generators, Sources, Validate};
use twincheck::external::role::Role;
use twincheck::input::{Generated, Input, Origin};
use twincheck_judge::{Feed, Limits, Program, Recipe, Start, use_keeper};

pub static GO: AtomicBool = AtomicBool::new(false);

pub fn program(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/generators/programs")
        .join(name)
}

/// Writes a source file that only one test needs.
pub fn written(name: &str, text: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("generators");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(name), text).unwrap();
    folder.join(name)
}

fn recipe() -> Recipe {
    use_keeper(env!("CARGO_BIN_EXE_twincheck"));
    Recipe {
        cache: Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")),
        ..Recipe::default()
    }
}

pub fn build(sources: Sources) -> Result<Generators> {
    Generators::build(
        &Sources {
            recipe: recipe(),
            ..sources
        },
        &GO,
    )
}

pub fn generator(path: PathBuf) -> Result<Generators> {
    build(Sources {
        generators: vec![Role::generator(path)],
        ..Sources::default()
    })
}

/// What the first of the generators prints in a plain run.
pub fn plain(generators: &Generators, seed: u64) -> Vec<u8> {
    generators.all()[0].run_plainly(seed, &GO).unwrap().stdout
}

/// What the program prints for each seed with no hooks.
pub fn by_itself(path: &Path, seeds: &[u64]) -> Vec<Vec<u8>> {
    let program = Program::build(
        path,
        &Recipe {
            quick: true,
            ..recipe()
        },
        &GO,
    )
    .unwrap();
    let limits = Limits {
        cpu: Duration::from_secs(10),
        memory: 1 << 30,
    };
    let run = |seed: &u64| {
        let feed = Feed {
            args: &[seed.to_string().into()],
            ..Feed::default()
        };
        program.run(feed, limits, Start::Fresh, &GO).unwrap().stdout
    };
    seeds.iter().map(run).collect()
}

pub fn text(input: &Input) -> &str {
    str::from_utf8(&input.bytes).unwrap()
}

pub fn numbers(line: &str) -> Vec<i64> {
    line.split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}

pub fn run_of(input: &Input) -> &Generated {
    match &input.origin {
        Origin::Generator(run) => run,
        other => panic!("no generator made it: {other:?}"),
    }
}

/// The inputs among the first `count` numbers of seed 1.
pub fn inputs<'a>(
    generators: &'a Generators,
    count: u64,
    validate: Validate<'a>,
) -> impl Iterator<Item = Input> + 'a {
    (0..count).filter_map(move |index| {
        match generators
            .input(1, index, Steering::Full, validate, &GO)
            .unwrap()
        {
            Offer::Input(input) => Some(input),
            _ => None,
        }
    })
}

pub fn terms(jobs: usize, fails: Fails) -> ShrinkTerms {
    ShrinkTerms {
        fails,

        seed: 1,
        jobs,
        time: Duration::from_secs(600),
        patience: 1000,
        stop: &GO,
    }
}

pub fn shrink(
    generators: &Generators,
    input: Input,
    jobs: usize,
    validate: Validate,
    fails: impl Fn(&str) -> bool + Sync,
) -> Input {
    let fails = |input: &Input| Ok(fails(text(input)));
    let shrunk = generators
        .shrink(input, &terms(jobs, &fails), validate)
        .unwrap();
    assert!(shrunk.finished);
    shrunk.input
}

pub fn find(generators: &Generators, fails: impl Fn(&str) -> bool) -> Input {
    let found = inputs(generators, 300, None).find(|input| fails(text(input)));
    found.expect("no input shows the bug")
}

/// The text of the first failure, shrunk.
pub fn minimum(generators: &Generators, fails: impl Fn(&str) -> bool + Sync) -> String {
    text(&shrink(
        generators,
        find(generators, &fails),
        1,
        None,
        fails,
    ))
    .to_owned()
}
