//! How each kind of value is written and read.

use std::any::TypeId;
use std::fmt::Display;
use std::ops::{Bound, Range, RangeInclusive};
use std::str::FromStr;

use super::scanner::{Scanner, ends_word};

/// The work behind [`Text`](super::Text). Other crates cannot name it, so they cannot implement it.
pub trait Syntax<Shape>: Sized {
    /// Writes a value that stands among others: on one line, with an end that a scanner can find.
    fn write_nested(value: &Self) -> String;

    fn read_nested(scanner: &mut Scanner) -> Result<Self, String>;

    /// Writes a value that is a whole input.
    fn write_whole(value: &Self) -> String {
        Self::write_nested(value)
    }

    fn read_whole(text: &str) -> Result<Self, String> {
        read_all(text)
    }
}

/// Reads the nested form of a value, with nothing after it.
pub(super) fn read_all<T: Syntax<S>, S>(text: &str) -> Result<T, String> {
    let mut scanner = Scanner::new(text);
    let value = T::read_nested(&mut scanner)?;
    match scanner.rest.trim() {
        "" => Ok(value),
        _ => Err(scanner.unexpected("nothing more")),
    }
}

/// Reads a value, and the comma that must follow unless `close` does.
pub(super) fn read_item<T: Syntax<S>, S>(scanner: &mut Scanner, close: &str) -> Result<T, String> {
    let item = T::read_nested(scanner)?;
    scanner.end_item(close).map(|()| item)
}

/// Reads a value and the `separator` after it, which a bare word would otherwise take in.
pub(super) fn read_before<T: Syntax<S>, S>(
    scanner: &mut Scanner,
    separator: &str,
) -> Result<T, String> {
    let value = match scanner.word_before(separator) {
        Some(word) => read_all(word)?,
        None => T::read_nested(scanner)?,
    };
    scanner.expect(separator).map(|()| value)
}

/// The shape of a type with `Display` and `FromStr`. Each container's shape is that container of
/// its items' shapes, so that the implementations do not overlap.
pub struct Leaf;

impl<T: Display + FromStr<Err: Display> + 'static> Syntax<Leaf> for T {
    fn write_nested(value: &T) -> String {
        let text = value.to_string();
        let is_string = [TypeId::of::<String>(), TypeId::of::<char>()].contains(&TypeId::of::<T>());
        if is_string || text.is_empty() || text.contains(ends_word) || text.contains('}') {
            return format!("{text:?}");
        }
        text
    }

    fn read_nested(scanner: &mut Scanner) -> Result<T, String> {
        let word = scanner.word()?;
        word.parse().map_err(|error| format!("{word:?}: {error}"))
    }

    fn write_whole(value: &T) -> String {
        value.to_string()
    }

    fn read_whole(text: &str) -> Result<T, String> {
        text.parse().map_err(|error: T::Err| error.to_string())
    }
}

impl<T: Syntax<S>, S> Syntax<Option<S>> for Option<T> {
    fn write_nested(option: &Self) -> String {
        match option {
            Some(value) => format!("Some({})", T::write_nested(value)),
            None => "None".to_owned(),
        }
    }

    fn read_nested(scanner: &mut Scanner) -> Result<Self, String> {
        if scanner.take("None") {
            return Ok(None);
        }
        read_variant(scanner, "Some(").map(Some)
    }
}

impl<T: Syntax<S>, S> Syntax<Bound<S>> for Bound<T> {
    fn write_nested(bound: &Self) -> String {
        match bound {
            Bound::Included(value) => format!("Included({})", T::write_nested(value)),
            Bound::Excluded(value) => format!("Excluded({})", T::write_nested(value)),
            Bound::Unbounded => "Unbounded".to_owned(),
        }
    }

    fn read_nested(scanner: &mut Scanner) -> Result<Self, String> {
        if scanner.take("Unbounded") {
            Ok(Bound::Unbounded)
        } else if scanner.is_at("Excluded") {
            read_variant(scanner, "Excluded(").map(Bound::Excluded)
        } else {
            read_variant(scanner, "Included(").map(Bound::Included)
        }
    }
}

/// Reads the value in a variant such as `Some(1)`.
fn read_variant<T: Syntax<S>, S>(scanner: &mut Scanner, open: &str) -> Result<T, String> {
    scanner.expect(open)?;
    let value = read_item(scanner, ")")?;
    scanner.expect(")").map(|()| value)
}

impl<T: Syntax<S>, S> Syntax<Range<S>> for Range<T> {
    fn write_nested(range: &Self) -> String {
        let start = T::write_nested(&range.start);
        format!("{start}..{}", T::write_nested(&range.end))
    }

    fn read_nested(scanner: &mut Scanner) -> Result<Self, String> {
        Ok(read_before(scanner, "..")?..T::read_nested(scanner)?)
    }
}

impl<T: Syntax<S>, S> Syntax<RangeInclusive<S>> for RangeInclusive<T> {
    fn write_nested(range: &Self) -> String {
        let start = T::write_nested(range.start());
        format!("{start}..={}", T::write_nested(range.end()))
    }

    fn read_nested(scanner: &mut Scanner) -> Result<Self, String> {
        Ok(read_before(scanner, "..=")?..=T::read_nested(scanner)?)
    }
}

macro_rules! tuples {
    ($(($($index:tt $item:ident $shape:ident)*))*) => {$(
        impl<$($item: Syntax<$shape>, $shape),*> Syntax<($($shape,)*)> for ($($item,)*) {
            fn write_nested(_tuple: &Self) -> String {
                let items: &[String] = &[$($item::write_nested(&_tuple.$index)),*];
                format!("({})", items.join(", "))
            }

            fn read_nested(scanner: &mut Scanner) -> Result<Self, String> {
                scanner.expect("(")?;
                let tuple = ($(read_item::<$item, $shape>(scanner, ")")?,)*);
                scanner.expect(")").map(|()| tuple)
            }
        }
    )*};
}

tuples! {
    ()
    (0 A SA)
    (0 A SA 1 B SB)
    (0 A SA 1 B SB 2 C SC)
    (0 A SA 1 B SB 2 C SC 3 D SD)
    (0 A SA 1 B SB 2 C SC 3 D SD 4 E SE)
    (0 A SA 1 B SB 2 C SC 3 D SD 4 E SE 5 F SF)
    (0 A SA 1 B SB 2 C SC 3 D SD 4 E SE 5 F SF 6 G SG)
    (0 A SA 1 B SB 2 C SC 3 D SD 4 E SE 5 F SF 6 G SG 7 H SH)
}
