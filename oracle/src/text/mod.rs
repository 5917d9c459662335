//! Inputs and arguments as text that reads back.

mod reader;

use std::any::TypeId;
use std::fmt::Display;
use std::str::FromStr;

use reader::{Reader, ends_word};

/// A value that can be saved as readable text: any type with `Display` and `FromStr`, and any
/// `Vec`, array, `Option` or tuple of such values, nested at will. They are written as in Rust:
/// `([1, 2], Some("a b"))`.
///
/// `Shape` is always inferred. To make a type of your own `Text`, give it `Display` and `FromStr`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved as text",
    note = "implement `Display` and `FromStr` for it, or use a tuple, `Vec` or `Option` of types that have them"
)]
pub trait Text<Shape>: Sized {
    #[doc(hidden)]
    const BRINGS_PARENTHESES: bool = false;

    /// Writes one line, whose end a reader can find.
    #[doc(hidden)]
    fn write_nested(value: &Self, text: &mut String);

    #[doc(hidden)]
    fn read_nested(reader: &mut Reader) -> Result<Self, String>;

    #[doc(hidden)]
    fn write_whole(value: &Self) -> String {
        let mut text = String::new();
        Self::write_nested(value, &mut text);
        text
    }

    #[doc(hidden)]
    fn read_whole(text: &str) -> Result<Self, String> {
        let mut reader = Reader(text);
        let value = Self::read_nested(&mut reader)?;
        match reader.0.trim() {
            "" => Ok(value),
            _ => Err(reader.unexpected("nothing more")),
        }
    }
}

/// The shape of a type with `Display` and `FromStr`. Each container's shape is that container of
/// its items' shapes, so that the implementations do not overlap.
pub struct Leaf;

impl<T: Display + FromStr<Err: Display> + 'static> Text<Leaf> for T {
    fn write_nested(value: &T, text: &mut String) {
        let own = value.to_string();
        let is_string = [TypeId::of::<String>(), TypeId::of::<char>()].contains(&TypeId::of::<T>());
        if is_string || own.is_empty() || own.contains(ends_word) {
            *text += &format!("{own:?}");
        } else {
            *text += &own;
        }
    }

    fn read_nested(reader: &mut Reader) -> Result<T, String> {
        let word = reader.word()?;
        word.parse().map_err(|error| format!("{word:?}: {error}"))
    }

    fn write_whole(value: &T) -> String {
        value.to_string()
    }

    fn read_whole(text: &str) -> Result<T, String> {
        text.parse().map_err(|error: T::Err| error.to_string())
    }
}

fn write_list<T: Text<S>, S>(items: &[T], text: &mut String) {
    text.push('[');
    for (index, item) in items.iter().enumerate() {
        *text += if index == 0 { "" } else { ", " };
        T::write_nested(item, text);
    }
    text.push(']');
}

impl<T: Text<S>, S> Text<Vec<S>> for Vec<T> {
    fn write_nested(items: &Self, text: &mut String) {
        write_list(items, text);
    }

    fn read_nested(reader: &mut Reader) -> Result<Self, String> {
        reader.expect("[")?;
        let mut items = Vec::new();
        while !reader.take("]") {
            items.push(reader.item("]")?);
        }
        Ok(items)
    }
}

impl<T: Text<S>, S, const N: usize> Text<[S; N]> for [T; N] {
    fn write_nested(items: &Self, text: &mut String) {
        write_list(items, text);
    }

    fn read_nested(reader: &mut Reader) -> Result<Self, String> {
        let items = <Vec<T> as Text<Vec<S>>>::read_nested(reader)?;
        Self::try_from(items).map_err(|items| format!("expected {N} items, found {}", items.len()))
    }
}

impl<T: Text<S>, S> Text<Option<S>> for Option<T> {
    fn write_nested(option: &Self, text: &mut String) {
        let Some(value) = option else {
            return *text += "None";
        };
        *text += "Some(";
        T::write_nested(value, text);
        text.push(')');
    }

    fn read_nested(reader: &mut Reader) -> Result<Self, String> {
        if reader.take("None") {
            return Ok(None);
        }
        reader.expect("Some(")?;
        let value = reader.item(")")?;
        reader.expect(")").map(|()| Some(value))
    }
}

macro_rules! tuples {
    ($(($($index:tt $item:ident $shape:ident)*))*) => {$(
        impl<$($item: Text<$shape>, $shape),*> Text<($($shape,)*)> for ($($item,)*) {
            const BRINGS_PARENTHESES: bool = true;

            fn write_nested(_tuple: &Self, text: &mut String) {
                text.push('(');
                $(
                    *text += if $index == 0 { "" } else { ", " };
                    $item::write_nested(&_tuple.$index, text);
                )*
                text.push(')');
            }

            fn read_nested(reader: &mut Reader) -> Result<Self, String> {
                reader.expect("(")?;
                let tuple = ($(reader.item::<$item, $shape>(")")?,)*);
                reader.expect(")").map(|()| tuple)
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

/// How a test writes its inputs and, if it can, reads them.
pub(crate) struct Codec<I> {
    pub show: fn(&I) -> String,
    pub parse: Option<Parse<I>>,
}

pub(crate) type Parse<I> = fn(&str) -> Result<I, String>;

impl<I> Codec<I> {
    pub(crate) fn of<S>() -> Self
    where
        I: Text<S>,
    {
        Codec {
            show: I::write_whole,
            parse: Some(I::read_whole),
        }
    }
}
