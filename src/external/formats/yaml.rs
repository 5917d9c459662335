//! Settings in YAML.

use anyhow::{Context, Result, bail, ensure};
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, Yaml, YamlLoader};

const DEEPEST: usize = 32;
/// How many values a file may hold once its aliases are filled in.
const MOST_VALUES: usize = 1_000_000;

/// The keys of a file. An empty one has none.
pub fn keys(text: &str) -> Result<Yaml> {
    check_size(text)?;
    match YamlLoader::load_from_str(text)?.into_iter().next() {
        None | Some(Yaml::Null | Yaml::BadValue) => Ok(Yaml::Null),
        Some(keys @ Yaml::Hash(_)) => Ok(keys),
        Some(_) => bail!("it must be lines such as `key: value`"),
    }
}

/// Refuses what would exhaust the loader, which recurses into nested lists and copies each alias.
fn check_size(text: &str) -> Result<()> {
    let mut parser = Parser::new_from_str(text);
    // The anchor of each list or map that is open, with the count of values before it.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let (mut values, mut anchored) = (0_usize, std::collections::HashMap::new());
    loop {
        let (event, mark) = parser.next_token()?;
        match event {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, values))
            }
            Event::SequenceEnd | Event::MappingEnd => {
                anchored.extend(open.pop().map(|(anchor, before)| (anchor, values - before)));
            }
            Event::Scalar(text, _, anchor, _) => {
                // A long text weighs as much as many values.
                anchored.insert(anchor, text.len() / 64);
                values += text.len() / 64;
            }
            Event::Alias(anchor) => values += anchored.get(&anchor).unwrap_or(&0),
            _ => {}
        }
        values += 1;
        let line = mark.line();
        ensure!(
            open.len() <= DEEPEST,
            "line {line}: it is nested more than {DEEPEST} deep"
        );
        ensure!(
            values <= MOST_VALUES,
            "line {line}: with its aliases, it has more than {MOST_VALUES} values"
        );
    }
}

pub fn is_absent(value: &Yaml) -> bool {
    matches!(value, Yaml::BadValue | Yaml::Null)
}

/// A single value, as it was written.
pub fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// The items of a list, or the words of a text.
pub fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::Array(items) => items.iter().filter_map(text).collect(),
        _ => text(value)
            .unwrap_or_default()
            .split_whitespace()
            .map(str::to_owned)
            .collect(),
    }
}

/// Each key of a map, with its value. Anything else has none.
pub fn pairs(map: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    let pairs = map.as_hash().into_iter().flatten();
    pairs.map(|(key, value)| (text(key).unwrap_or_default(), value))
}

pub fn number(keys: &Yaml, key: &str) -> Result<Option<f64>> {
    let parse = |value: &Yaml| {
        text(value)?
            .parse::<f64>()
            .ok()
            .filter(|it| it.is_finite() && *it >= 0.0)
    };
    let value = Some(&keys[key]).filter(|value| !is_absent(value));
    value
        .map(|value| parse(value).with_context(|| format!("{key} must be a number of 0 or more")))
        .transpose()
}
