//! The fuzz targets, on their seeds and on random bytes.

use std::fs;
use std::path::Path;

use arbitrary::Unstructured;
use twincheck_oracle::Rng;
use twincheck_puzzles::Puzzle;
use twincheck_puzzles::fuzzing::{Watcher, targets};
use twincheck_text::Format;

use crate::common::{seed, test_each_puzzle};
use crate::soundness::{keep, test_engines};

test_engines!(every_target_has_seeds_and_passes_them);
test_each_puzzle!(any_bytes_give_a_valid_input);

fn every_target_has_seeds_and_passes_them() {
    for (name, target) in targets() {
        assert!(Path::new(&format!("fuzz/fuzz_targets/{name}.rs")).exists());
        let seeds: Vec<_> = fs::read_dir(format!("fuzz/seeds/{name}"))
            .unwrap()
            .collect();
        assert!(!seeds.is_empty(), "{name} has no seeds");
        for seed in seeds {
            let bytes = fs::read(seed.unwrap().path()).unwrap();
            if let Some(found) = target(&bytes, Watcher::Oracle) {
                keep(found);
            }
        }
    }
}

fn any_bytes_give_a_valid_input<P: Puzzle>() {
    for length in 0..600 {
        let mut rng = Rng::new(seed(), length);
        let bytes: Vec<u8> = (0..length).map(|_| rng.bits() as u8).collect();
        let input = P::from_bytes(&mut Unstructured::new(&bytes)).unwrap();
        assert_eq!(P::Input::parse(&input.to_file()), Ok(input));
    }
}
