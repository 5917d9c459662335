//! Stands where the sanitized build will be. It builds nothing.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::judge::{Error, Feed, Limits, Recipe};

pub struct Sanitized;
impl Sanitized {
    pub fn build(_: &Path, _: &Recipe, _: &AtomicBool) -> Result<Option<Self>, Error> {
        Ok(None)
    }
    pub fn flaw(&self, _: Feed, _: Limits, _: &AtomicBool) -> Result<Option<String>, Error> {
        Ok(None)
    }
}
