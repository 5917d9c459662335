#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| twincheck_puzzles::fuzzing::run(
    "game2048_script",
    bytes
));
