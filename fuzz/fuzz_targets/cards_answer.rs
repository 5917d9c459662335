#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| twincheck::fuzzing::run("cards_answer", bytes));
