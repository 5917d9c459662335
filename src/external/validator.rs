//! The programs that have the last word on whether an input is legal.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;
use twincheck_judge::{Limits, Recipe};
use twincheck_text::decode;

use super::building;
use super::description::{Description, Group};
use super::helper::{GENEROUS, Helper, Texts};

pub struct Validators {
    helpers: Vec<Helper>,
    /// Why each of a package's other validators cannot be run here.
    pub missing: Vec<String>,
}

/// Why an input is not legal.
#[derive(Debug)]
pub struct Objection {
    pub validator: String,
    pub reason: String,
}

impl Validators {
    pub fn build(
        description: &Description,
        shared: &Recipe,
        stop: &'static AtomicBool,
    ) -> Result<Self> {
        let roles = description.validators.par_iter();
        let built: Vec<_> = roles
            .map(|role| Helper::build("validator", role, shared, stop))
            .collect();
        let (mut helpers, mut missing) = (Vec::new(), Vec::new());
        for helper in built {
            match helper {
                Err(error) if description.is_package() && building::is_unsupported(&error) => {
                    missing.push(building::cause(&error));
                }
                helper => helpers.push(helper?),
            }
        }
        Ok(Validators { helpers, missing })
    }

    pub fn is_empty(&self) -> bool {
        self.helpers.is_empty()
    }

    /// Many reject by `assert`, so a crash is a rejection too.
    pub fn objection(&self, input: &[u8], group: &Group) -> Result<Option<Objection>> {
        // An edit can send a careless validator into an endless loop, so the wait goes by the size.
        let wait = Duration::from_secs(2 + input.len() as u64 / 100_000);
        let limits = Limits {
            cpu: GENEROUS.cpu.min(wait),
            ..GENEROUS
        };
        for helper in &self.helpers {
            let texts = Texts {
                input,
                ..Texts::default()
            };
            let run = helper.run(texts, flags(helper, group), limits)?;
            if !helper.accepts(&run) {
                return Ok(Some(Objection {
                    validator: helper.title.clone(),
                    reason: helper.reason(&run),
                }));
            }
        }
        Ok(None)
    }

    /// The input as it is, or else without the marks of pasting, or else the objection to it.
    pub fn admit(&self, bytes: &[u8], group: &Group) -> Result<Result<Vec<u8>, Objection>> {
        let Some(objection) = self.objection(bytes, group)? else {
            return Ok(Ok(bytes.to_vec()));
        };
        Ok(match tidy(bytes).filter(|tidied| tidied != bytes) {
            Some(tidied) => self.objection(&tidied, group)?.map_or(Ok(tidied), Err),
            None => Err(objection),
        })
    }
}

/// What the group has for this validator. A `.ctd` script takes none.
fn flags<'a>(helper: &Helper, group: &'a Group) -> &'a [String] {
    let path = Path::new(&helper.role.name);
    let is_named =
        |name: &String| [path.file_name(), path.file_stem()].contains(&Some(name.as_ref()));
    let mut flags = group.validator_flags.iter();
    match flags.find(|(name, _)| name.as_ref().is_none_or(is_named)) {
        Some((_, flags)) if path.extension().is_none_or(|end| end != "ctd") => flags,
        _ => &[],
    }
}

/// With plain line ends, no byte-order mark, no trailing blanks, and one final newline.
fn tidy(bytes: &[u8]) -> Option<Vec<u8>> {
    let text = decode(bytes).ok()?;
    let lines = text.trim_end().lines();
    Some(
        lines
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect::<String>()
            .into_bytes(),
    )
}
