//! `metadata.yaml`.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use twincheck_text::{decode, read_at_most};
use yaml_rust2::Yaml;

use super::yaml::{self, is_absent};
use crate::external::description::Description;
use crate::shell::shown;

const FILE: &str = "metadata.yaml";
const LARGEST_MIB: u64 = 1;

/// Applies the folder's metadata, if it has any.
pub fn apply(folder: &Path, description: &mut Description) -> Result<()> {
    let path = folder.join(FILE);
    let mut read = || match File::open(&path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        file => parse(
            &decode(&read_at_most(file?, LARGEST_MIB)?)?,
            folder,
            description,
        ),
    };
    read().with_context(|| format!("cannot use {}", shown(&path)))
}

fn parse(text: &str, folder: &Path, description: &mut Description) -> Result<()> {
    let keys = &yaml::keys(text)?;
    if flag(keys, "interactive")? || flag(keys, "isInteractive")? {
        bail!("the problem is interactive, and only problems with a fixed input can be judged");
    }
    if let Some(milliseconds) = amount(keys, "timeLimitMs")? {
        description.limits.cpu = Duration::from_secs_f64(milliseconds / 1000.0);
    }
    if let Some(mebibytes) = amount(keys, "memoryLimitMb")? {
        description.limits.memory = (mebibytes * f64::from(1 << 20)) as u64;
    }
    description.many_answers = flag(keys, "isSpecialJudge")?;
    description.output_only = flag(keys, "outputOnly")?;
    let codes = &keys["codes"];
    let malformed = "codes must be lines such as `correct.cpp: cpp14`";
    if !is_absent(codes) {
        for (file, tag) in codes.as_hash().context(malformed)? {
            let (file, tag) = file.as_str().zip(tag.as_str()).context(malformed)?;
            let roles = description.roles_mut();
            roles
                .filter(|role| role.path == folder.join(file))
                .for_each(|role| role.set_dialect(tag));
        }
    }
    Ok(())
}

fn flag(keys: &Yaml, key: &str) -> Result<bool> {
    let value = &keys[key];
    let flag = value.as_bool().or(is_absent(value).then_some(false));
    flag.with_context(|| format!("{key} must be true or false"))
}

fn amount(keys: &Yaml, key: &str) -> Result<Option<f64>> {
    let value = &keys[key];
    match value.as_f64().or(value.as_i64().map(|whole| whole as f64)) {
        Some(amount) if (1.0..=1e7).contains(&amount) => Ok(Some(amount)),
        // Zero stands for the default.
        Some(0.0) => Ok(None),
        None if is_absent(value) => Ok(None),
        _ => bail!("{key} must be a number from 1 to 10000000, or 0 for the default"),
    }
}
