//! The numbers that an `Rng` gives.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use rand::seq::SliceRandom;
use rand::{Rng as _, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use twincheck_oracle::Rng;

use crate::problem::{list, problem};

#[test]
fn a_new_rng_is_plain_chacha() {
    fn shared<T: Clone + Debug + Send + Sync>(rng: T) -> T {
        rng
    }
    let mut key = [0; 32];
    key[0] = 7;
    let (mut ours, mut plain) = (shared(Rng::new(7, 3)), ChaCha8Rng::from_seed(key));
    plain.set_stream(3);
    for len in 1..50 {
        let mut items: Vec<usize> = (0..len).collect();
        let mut others = items.clone();
        assert_eq!(ours.bits(), plain.next_u64());
        assert_eq!(ours.range(3..=3 << len), plain.random_range(3..=3 << len));
        assert_eq!(*ours.pick(&items), plain.random_range(0..len));
        ours.shuffle(&mut items);
        others.shuffle(&mut plain);
        assert_eq!(items, others);
    }
}

#[test]
fn integers_cover_their_range_and_no_more() {
    let mut rng = Rng::new(0, 0);
    let mut seen = list(200, || rng.int(-3_i8..=3));
    seen.sort();
    seen.dedup();
    assert_eq!(seen, [-3, -2, -1, 0, 1, 2, 3]);
    assert_eq!(rng.int(u64::MAX..=u64::MAX), u64::MAX);
}

#[test]
#[should_panic(expected = "the empty range 1..=0")]
fn an_empty_range_is_refused() {
    Rng::new(0, 0).int(RangeInclusive::new(1, 0));
}

#[test]
#[should_panic(expected = "the empty range 0..0")]
fn an_empty_half_open_range_is_refused() {
    Rng::new(0, 0).range(0..0);
}

#[test]
#[should_panic(expected = "a length needs a limit")]
fn a_list_of_any_length_is_refused() {
    Rng::new(0, 0).bytes(..);
}

#[test]
fn code_that_is_generic_over_integers_may_draw_wide_ones() {
    fn draw<T: TryFrom<i128> + TryInto<i128>>(rng: &mut Rng, range: RangeInclusive<T>) -> T {
        rng.int(range)
    }
    let mut rng = Rng::new(0, 0);
    let numbers = list(400, || draw(&mut rng, 0..=u128::MAX));
    for bit in 0..u128::BITS {
        let ones = numbers.iter().filter(|&number| number >> bit & 1 == 1);
        assert!((150..250).contains(&ones.count()), "bit {bit}");
    }
}

#[test]
fn a_test_finds_bounds_and_small_sizes() {
    let wide = |rng: &mut Rng| rng.int(-1_000_000_000..=1_000_000_000);
    let problems = [
        problem("highest", wide, |&n| n == 1_000_000_000, "1000000000"),
        problem("next to lowest", wide, |&n| n == -999_999_999, "-999999999"),
        problem("small", wide, |&n| n == 5, "5"),
    ];
    for problem in problems {
        assert_eq!(problem.score(0..5).misses, [], "{}", problem.name);
    }
}

#[test]
fn coins_picks_and_long_shuffles_shrink() {
    let draw = |rng: &mut Rng| {
        let mut order: Vec<usize> = (0..1_500).collect();
        rng.shuffle(&mut order);
        (
            rng.coin(),
            *rng.pick(&["first", "second"]),
            order[0],
            order[1..].is_sorted(),
        )
    };
    let problem = problem("any", draw, |_| true, "(false, \"first\", 0, true)");
    assert_eq!(problem.score(0..2).misses, []);
}
