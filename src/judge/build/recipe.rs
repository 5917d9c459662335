//! How a source file is to be built.

use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// Where builds are kept. It is created if need be, and may be shared by builds that run at
    /// the same time. By default it is the user's own cache.
    pub cache: Option<PathBuf>,
}
