//! Operations that must panic, and errors that lack `PartialEq`.

use std::error::Error;
use std::io::{self, ErrorKind};

use twincheck_oracle::{Inputs, Operations, Rng, Test, catch_panic};

use crate::operations::pushes;

type List = Vec<u32>;

/// The report, if the sides differ.
fn report(lists: Operations<(), List, List>) -> Option<String> {
    let checked = Test::new(&lists.twins()).cases(20).check(Inputs::none());
    checked.err().map(|failure| failure.to_string())
}

#[test]
fn both_sides_must_panic_or_neither() {
    let with = |remove: fn(&mut List, usize) -> u32| {
        report(pushes().fallible(
            "remove",
            |rng, list| rng.range(0..=list.len()),
            |list, index| catch_panic(|| list.remove(index)),
            move |list, index| catch_panic(|| remove(list, index)),
        ))
    };
    assert_eq!(with(|list, index| list.drain(index..=index).sum()), None);
    let lenient = with(|list, index| {
        if index < list.len() {
            list.remove(index)
        } else {
            0
        }
    })
    .unwrap();
    assert!(lenient.contains("operations:\nremove(0)\n"), "{lenient}");
    assert!(
        lenient.contains("panicked") && lenient.contains("Ok(0)"),
        "{lenient}"
    );
    let strict = with(|_, _| panic!("never")).unwrap();
    assert!(strict.contains("push(0)\nremove(0)\n"), "{strict}");
}

fn digit(rng: &mut Rng, _: &List) -> u32 {
    rng.int(0..=9)
}

/// An operation that fails from `limit` on.
fn fails<E>(limit: u32, error: fn() -> E) -> impl Fn(&mut List, u32) -> Result<u32, E> {
    move |_, digit| {
        if digit < limit {
            Ok(digit)
        } else {
            Err(error())
        }
    }
}

#[test]
fn io_errors_are_compared_by_their_kind() {
    let with = |limit, error| {
        let model = fails(5, || io::Error::from(ErrorKind::NotFound));
        report(pushes().fallible("open", digit, model, fails(limit, error)))
    };
    assert_eq!(
        with(5, || io::Error::new(ErrorKind::NotFound, "gone")),
        None
    );
    assert!(
        with(5, || io::Error::other("gone"))
            .unwrap()
            .contains("open(5)")
    );
    assert!(
        with(4, || ErrorKind::NotFound.into())
            .unwrap()
            .contains("open(4)")
    );
}

#[test]
fn boxed_errors_are_all_alike() {
    let (one, other) = (|| Box::<dyn Error>::from("one"), || "other".into());
    assert_eq!(
        report(pushes().fallible("open", digit, fails(5, one), fails(5, other))),
        None
    );
    let one = || Box::<dyn Error + Send + Sync>::from("one");
    let lists = pushes().fallible("open", digit, fails(5, one), fails(6, one));
    assert!(report(lists).unwrap().contains("open(5)"));
}

#[test]
fn the_types_of_a_fallible_operation_can_be_named() {
    let accept = |_: &mut List, _| Ok(());
    assert_eq!(
        report(pushes().fallible::<u32, (), u8, _>("keep", digit, accept, accept)),
        None
    );
}
