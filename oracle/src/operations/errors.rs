//! How the errors of a fallible operation are compared.

use std::error::Error;
use std::fmt::Debug;
use std::io;
use std::ops::Deref;

use crate::equality::is_equal;
use crate::text::Text;

/// The error of an operation whose arguments are an `A`.
///
/// As with [`Text`], the compiler infers `Shape`, which keeps the implementations apart. It includes
/// the shape of the arguments, so that `fallible` needs only one such parameter.
#[diagnostic::on_unimplemented(
    message = "errors of type `{Self}` cannot be compared",
    note = "derive `PartialEq`, or use `map_err` to keep the part that both sides must agree on"
)]
pub trait OperationError<A, Shape>: Debug + 'static {
    type ArgumentShape;

    fn is_same(&self, other: &Self) -> bool;
}

pub struct ByEquality;
pub struct ByKind;
pub struct Opaque;
pub struct OpaqueAndSync;

impl<A: Text<S>, S, E: PartialEq + Debug + 'static> OperationError<A, (S, ByEquality)> for E {
    type ArgumentShape = S;

    fn is_same(&self, other: &E) -> bool {
        is_equal(self, other)
    }
}

impl<A: Text<S>, S> OperationError<A, (S, ByKind)> for io::Error {
    type ArgumentShape = S;

    fn is_same(&self, other: &Self) -> bool {
        self.kind() == other.kind()
    }
}

impl<A: Text<S>, S> OperationError<A, (S, Opaque)> for Box<dyn Error> {
    type ArgumentShape = S;

    fn is_same(&self, _: &Self) -> bool {
        true
    }
}

/// This covers `Box<dyn Error + Send + Sync>`, and the errors of crates such as `anyhow`.
impl<A: Text<S>, S, E> OperationError<A, (S, OpaqueAndSync)> for E
where
    E: Deref<Target = dyn Error + Send + Sync> + Debug + 'static,
{
    type ArgumentShape = S;

    fn is_same(&self, _: &E) -> bool {
        true
    }
}
