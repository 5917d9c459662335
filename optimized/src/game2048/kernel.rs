//! The choice of instructions.

use super::portable;
use super::routines::Routines;
use super::row::LONGEST;

/// The instructions that a board slides with. The answers do not depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// AVX2 if this processor has it, and otherwise the same as `Portable`.
    Fastest,
    /// Safe Rust that runs on any processor.
    Portable,
}

impl Kernel {
    /// What this kernel resolves to on this processor: `"avx2"` or `"portable"`.
    ///
    /// ```
    /// assert_eq!(twincheck_optimized::game2048::Kernel::Portable.name(), "portable");
    /// ```
    pub fn name(self) -> &'static str {
        self.by_height()[0].name
    }

    /// The routines for the lowest grid that fits a board, which must have a valid side and number of values.
    pub(super) fn routines(self, side: usize, tiles: &[u32]) -> &'static Routines {
        assert!(side > 0, "a side is at least 1");
        assert!(side <= LONGEST, "a side is at most 20");
        assert_eq!(tiles.len(), side * side, "a board has side * side values");
        self.by_height()
            .iter()
            .find(|routines| side <= routines.height)
            .expect("the highest grid fits any board")
    }

    fn by_height(self) -> &'static [Routines] {
        #[cfg(target_arch = "x86_64")]
        if self == Self::Fastest
            && let Some(routines) = super::avx2::by_height()
        {
            return routines;
        }
        &portable::BY_HEIGHT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_gets_the_kernel_that_it_asks_for_with_little_padding() {
        for kernel in [Kernel::Fastest, Kernel::Portable] {
            for side in 1..=LONGEST {
                let routines = kernel.routines(side, &vec![0; side * side]);
                assert_eq!(routines.name, kernel.name());
                assert!((side..side + 8).contains(&routines.height), "side {side}");
            }
        }
    }
}
