//! How many cases to run, and a seeded source of numbers, so that every run tests the same ones.

/// So many cases in a full run. `TWINCHECK_CASES`, which is a million in that run, scales them.
pub fn cases(full: usize) -> usize {
    std::env::var("TWINCHECK_CASES").map_or(full, |text| {
        let cases: usize = text.parse().expect("TWINCHECK_CASES is a whole number");
        (full * cases).div_ceil(1_000_000)
    })
}

/// A 64-bit linear congruential generator, of which only the high bits are used.
pub struct Random(pub u64);

impl Random {
    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }
}
