//! Inputs and arguments as text that reads back.

mod collections;
mod scanner;
mod serialized;
mod syntax;

pub use serialized::Serde;
pub(crate) use syntax::Leaf;
use syntax::{Syntax, read_all};

/// A value that can be saved as readable text: any type with `Display` and `FromStr`, any type of
/// your own in [`Serde`], and any tuple, array, `Vec`, `VecDeque`, map, set, `Option`, range or
/// `Bound` of such values, nested at will. They are written as in Rust: `([1, 2], Some("a b"))`.
///
/// `Shape` is always inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved as text",
    note = "derive `Serialize` and `Deserialize` for your type and wrap it in `twincheck_oracle::Serde`, or implement `Display` and `FromStr` for it"
)]
pub trait Text<Shape>: Syntax<Shape> {}

#[diagnostic::do_not_recommend]
impl<T: Syntax<Shape>, Shape> Text<Shape> for T {}

/// The arguments of an operation in parentheses, which a tuple has already.
pub(crate) fn write_arguments<A: Text<S>, S>(arguments: &A) -> String {
    match A::write_nested(arguments) {
        tuple if tuple.starts_with('(') => tuple,
        single => format!("({single})"),
    }
}

/// Reads what [`write_arguments`] wrote.
pub(crate) fn read_arguments<A: Text<S>, S>(text: &str) -> Option<A> {
    let single = || read_all::<(A,), (S,)>(text).map(|(single,)| single);
    read_all(text).or_else(|_| single()).ok()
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
