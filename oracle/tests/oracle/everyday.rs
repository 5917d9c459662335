//! Everyday types as inputs and arguments: how they are drawn, and what they shrink to.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::fs;

use serde::{Deserialize, Serialize};
use tempfile::tempdir;
use twincheck_oracle::{Cause, Inputs, Operations, Rng, Serde, Test, Text, Twins};

/// What an input that `fails` shrinks to with each of a few seeds, and the most tries that took.
fn shrunk<T: Text<S> + Clone + Debug + Send + 'static, S>(
    generate: fn(&mut Rng) -> T,
    fails: fn(&T) -> bool,
) -> (String, u64) {
    let twins = Twins::<T>::functions(|_: &T| false, fails);
    let found = (0..3).map(|seed| {
        let test = Test::new(&twins).seed(seed).cases(100_000).jobs(1);
        let failure = test.check(Inputs::from_fn(generate)).unwrap_err();
        let found = failure.counterexample.unwrap();
        (format!("{:?}", found.case.input), found.tries)
    });
    let (mut inputs, tries): (Vec<_>, Vec<_>) = found.unzip();
    inputs.dedup();
    (inputs.join(" or "), tries.into_iter().max().unwrap())
}

macro_rules! assert_shrinks {
    ($($generate:expr, $fails:expr => $expected:expr;)*) => {
        $(assert_eq!(shrunk($generate, $fails).0, $expected, stringify!($fails));)*
    };
}

#[test]
fn floats_shrink_to_few_decimals() {
    assert_shrinks! {
        |rng| rng.float(-1e9..1e9), |&x: &f64| x > 1000.2 => "1001.0";
        |rng| rng.float(-1e9..=1e9), |&x: &f32| x < -7.0 => "-8.0";
        |rng| rng.float(0.0..1.0), |&x: &f64| x > 0.5 => "0.6";
        |rng| rng.float(0.0..1.0), |&x: &f64| x > 0.3 && x < 0.4 => "0.31";
        |rng| rng.float(2.5..9.0), |_: &f64| true => "3.0";
        |rng| rng.float(..), |x: &f64| x.fract().abs() > 0.0 => "0.1";
    }
}

#[test]
fn any_float_includes_the_odd_ones() {
    assert_shrinks! {
        |rng| rng.float(..), |x: &f64| x.is_nan() => "NaN";
        |rng| rng.float(..), |&x: &f32| x == f32::INFINITY => "inf";
        |rng| rng.float(..), |&x: &f64| x == f64::NEG_INFINITY => "-inf";
        |rng| rng.float(..), |&x: &f64| x == 0.0 && x.is_sign_negative() => "-0.0";
        |rng| rng.float(..), |x: &f64| x.is_subnormal() && *x > 0.0 => "5e-324";
    }
}

#[test]
fn wide_integers_reach_their_edges_and_shrink() {
    assert_shrinks! {
        |rng| rng.int(..), |&n: &u128| n >= 1000 => "1000";
        |rng| rng.int(..), |&n: &i128| n <= -1000 => "-1000";
        |rng| rng.int(..), |&n: &u128| n >> 64 > 0 => (1_u128 << 64).to_string();
        |rng| rng.int(..), |&n: &u128| n == u128::MAX => u128::MAX.to_string();
        |rng| rng.int(..), |&n: &i128| n == i128::MIN => i128::MIN.to_string();
        |rng| rng.int(..), |&n: &u128| n == (1 << 100) - 1 => ((1_u128 << 100) - 1).to_string();
        |rng| rng.int(1 << 127..u128::MAX), |_| true => (1_u128 << 127).to_string();
    }
}

#[test]
fn characters_strings_bytes_and_lists_shrink() {
    assert_shrinks! {
        |rng| rng.char(..), |_| true => "'a'";
        |rng| rng.char('0'..='9'), |&digit| digit > '4' => "'5'";
        |rng| rng.char(..), |next| next.len_utf8() == 3 => "'ࠀ'";
        |rng| rng.string(0..50), |text| text.contains("\r") => r#""\r""#;
        |rng| rng.string(0..50), |text| text.len() > 2 && text.is_ascii() => r#""aaa""#;
        |rng| rng.string(0..50), |text| text.chars().count() < text.len() => r#""\u{80}""#;
        |rng| rng.bytes(2..50), |bytes| bytes.ends_with(&[255]) => "[0, 255]";
        |rng| rng.list(0..9, |rng| rng.string(0..9)), |all| all.concat().chars().count() > 1 => r#"["aa"]"#;
    }
}

#[test]
fn a_long_string_shrinks_in_hundreds_of_tries() {
    let any: fn(&mut Rng) -> String = |rng| rng.string(0..3000);
    let letters: fn(&mut Rng) -> String = |rng| {
        let letters = (0..rng.range(0..=3000)).map(|_| rng.char('a'..='z'));
        letters.collect()
    };
    let long: fn(&String) -> bool = |text| text.chars().count() > 256;
    let late: fn(&String) -> bool = |text| text.chars().skip(200).any(|next| next == 'q');
    let padding = "a".repeat(200);
    for (generate, fails, expected) in [
        (any, long, "a".repeat(257)),
        (letters, late, padding + "q"),
        (letters, |text| text.contains("xyz"), "xyz".to_owned()),
    ] {
        let (input, tries) = shrunk(generate, fails);
        assert_eq!(input, format!("{expected:?}"));
        assert!(tries < 1000, "{tries} tries for {expected}");
    }
}

#[test]
fn steered_draws_stay_within_their_ranges() {
    let are_within = |rng: &mut Rng| {
        let float = |rng: &mut Rng, low: f64, high| (low..high).contains(&rng.float(low..high));
        let signed = |rng: &mut Rng, low: i128, high| (low..high).contains(&rng.int(low..high));
        let char = |rng: &mut Rng, low, high| (low..high).contains(&rng.char(low..high));
        vec![
            rng.range(3..9) < 9,
            (-1.0..0.0).contains(&rng.float(-1.0..0.0_f32)),
            float(rng, 0.25, 0.75),
            float(rng, 1.0, 1.0_f64.next_up()),
            float(rng, 1e300, f64::INFINITY),
            float(rng, f64::MIN, f64::MAX),
            signed(rng, -5, 1 << 70),
            signed(rng, i128::MIN, -(1 << 70)),
            signed(rng, 1 << 70, (1 << 70) + 1),
            (7..u128::MAX).contains(&rng.int(7..u128::MAX)),
            char(rng, 'A', 'f'),
            char(rng, '\u{d7f0}', '\u{e000}'),
            char(rng, '\u{d7f0}', '\u{e009}'),
            (2..4).contains(&rng.string(2..4).chars().count()),
        ]
    };
    let twins = Twins::functions(|_: &[bool]| true, |all| all.iter().all(|&is| is));
    let test = Test::new(&twins).cases(3000);
    test.check(Inputs::from_fn(are_within)).unwrap();
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Dot,
    Circle { radius: f64 },
    Group(Vec<Shape>, HashMap<String, u128>),
}

fn shape(rng: &mut Rng) -> Shape {
    match rng.range(0..3) {
        0 => Shape::Dot,
        1 => Shape::Circle {
            radius: rng.float(0.0..100.0),
        },
        _ => {
            let tags = rng.list(0..4, |rng| (rng.string(0..4), rng.int(..)));
            Shape::Group(rng.list(0..3, shape), HashMap::from_iter(tags))
        }
    }
}

#[test]
fn an_enum_is_an_argument_that_is_shrunk_saved_and_replayed() {
    let weigh = |shape: &Shape| match shape {
        Shape::Group(parts, tags) => parts.len() * tags.len(),
        _ => 0,
    };
    let twins = Operations::new(|()| (), |()| ())
        .operation(
            "add",
            |rng, ()| (Serde(shape(rng)), rng.coin()),
            |(), _| 0,
            move |(), (Serde(shape), _)| weigh(&shape),
        )
        .twins();
    let folder = tempdir().unwrap();
    let check = || twins.test(folder.path()).check(Inputs::none()).unwrap_err();
    let saved = fs::read_to_string(check().file.unwrap()).unwrap();
    let step = "script\napply add(Group([Dot], {\"\": 0}), false)\nend";
    assert!(saved.contains(step), "{saved}");
    assert_eq!(check().cause, Cause::SavedCase);
}

#[test]
fn a_map_and_a_range_are_arguments() {
    let entries = |rng: &mut Rng| rng.list(0..9, |rng| (rng.char(..), rng.int(0..99)));
    let twins = Operations::new(|()| (), |()| ())
        .query(
            "count",
            move |rng, ()| (BTreeMap::from_iter(entries(rng)), 0..rng.int(0..99)),
            |(), _| false,
            |(), (map, range)| map.values().any(|value| range.contains(value)),
        )
        .twins();
    let report = Test::new(&twins).check(Inputs::none()).unwrap_err();
    assert!(
        report.to_string().contains("\ncount({\"a\": 0}, 0..1)\n"),
        "{report}"
    );
}
