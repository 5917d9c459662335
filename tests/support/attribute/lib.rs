//! The `#[test]` of `twincheck-testing`. Rust wants an attribute in a crate of its own.

use proc_macro::TokenStream;

/// Registers a function with the harness, under its module's path and its name.
#[proc_macro_attribute]
pub fn test(_arguments: TokenStream, mut function: TokenStream) -> TokenStream {
    let mut tokens = function.clone().into_iter().map(|token| token.to_string());
    tokens.find(|token| token == "fn");
    let name = tokens.next().expect("#[test] belongs on a function");
    let registration = format!("::twincheck_testing::register!({name});");
    function.extend(registration.parse::<TokenStream>());
    function
}
