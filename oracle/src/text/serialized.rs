//! Values of the user's own types, written by serde.

use std::borrow::Borrow;
use std::ops::Deref;

use ron::Options;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::scanner::Scanner;
use super::syntax::Syntax;

/// A file that nests deeper than this is refused before it can overflow the stack.
const DEEPEST: usize = 1024;

/// Makes any type with `Serialize` and `Deserialize` an input or an argument. Reports and saved
/// cases show the value as [RON](https://docs.rs/ron), which reads like Rust.
///
/// ```
/// use serde::{Deserialize, Serialize};
/// use twincheck_oracle::{Inputs, Serde, Test, Twins};
///
/// #[derive(Clone, Serialize, Deserialize)]
/// struct Order { item: String, count: u32 }
///
/// let orders = Inputs::from_fn(|rng| Serde(Order { item: rng.string(1..9), count: rng.int(..) }));
/// let twins = Twins::functions(|order: &Order| order.count, |order| order.count.min(99));
/// let report = Test::new(&twins).check(orders).unwrap_err().to_string();
/// assert!(report.contains(r#"Order(item: "a", count: 100)"#));
/// ```
///
/// An operation takes its argument out with a pattern: `|model, Serde(order)| model.add(order)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Serde<T>(pub T);

impl<T> Deref for Serde<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Borrow<T> for Serde<T> {
    fn borrow(&self) -> &T {
        &self.0
    }
}

fn options() -> Options {
    Options::default().with_recursion_limit(DEEPEST)
}

impl<T: Serialize + DeserializeOwned> Syntax<Serde<()>> for Serde<T> {
    fn write_nested(value: &Self) -> String {
        let one_line = PrettyConfig::new().depth_limit(0).struct_names(true);
        // Such text cannot be read back, and the report says so.
        let text = options().to_string_pretty(&value.0, one_line);
        text.unwrap_or_else(|error| format!("<cannot be serialized: {error}>"))
    }

    fn read_nested(scanner: &mut Scanner) -> Result<Self, String> {
        let reader = ron::Deserializer::from_str_with_options(scanner.rest, &options());
        let mut reader = reader.map_err(|error| error.code.to_string())?;
        let value = T::deserialize(&mut reader).map_err(|error| error.to_string())?;
        scanner.rest = reader.remainder();
        Ok(Serde(value))
    }
}
