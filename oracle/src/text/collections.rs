//! How lists, sets and maps are written and read.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::mem;

use twincheck_support::join;

use super::scanner::Scanner;
use super::syntax::{Syntax, read_before};

fn write_list<'a, T: Syntax<S> + 'a, S>(items: impl IntoIterator<Item = &'a T>) -> String {
    format!("[{}]", join(items.into_iter().map(T::write_nested), ", "))
}

fn write_braced(entries: impl IntoIterator<Item = String>) -> String {
    format!("{{{}}}", join(entries, ", "))
}

/// Sorts the entries, so that equal collections have the same text.
fn write_unordered(entries: impl Iterator<Item = String>) -> String {
    let mut entries = Vec::from_iter(entries);
    entries.sort();
    write_braced(entries)
}

fn write_entry<K: Syntax<SK>, SK, V: Syntax<SV>, SV>((key, value): (&K, &V)) -> String {
    format!("{}: {}", K::write_nested(key), V::write_nested(value))
}

fn read_entry<K: Syntax<SK>, SK, V: Syntax<SV>, SV>(
    scanner: &mut Scanner,
) -> Result<(K, V), String> {
    Ok((read_before(scanner, ":")?, V::read_nested(scanner)?))
}

fn read_between<T, C: FromIterator<T>>(
    scanner: &mut Scanner,
    [open, close]: [&str; 2],
    read: fn(&mut Scanner) -> Result<T, String>,
) -> Result<C, String> {
    scanner.expect(open)?;
    let outer = mem::replace(&mut scanner.is_in_braces, close == "}");
    let mut items = Vec::new();
    while !scanner.take(close) {
        items.push(read(scanner)?);
        scanner.end_item(close)?;
    }
    scanner.is_in_braces = outer;
    Ok(C::from_iter(items))
}

const BRACKETS: [&str; 2] = ["[", "]"];
const BRACES: [&str; 2] = ["{", "}"];

impl<T: Syntax<S>, S> Syntax<Vec<S>> for Vec<T> {
    fn write_nested(items: &Self) -> String {
        write_list(items)
    }

    fn read_nested(scanner: &mut Scanner) -> Result<Self, String> {
        read_between(scanner, BRACKETS, T::read_nested)
    }
}

impl<T: Syntax<S>, S> Syntax<VecDeque<S>> for VecDeque<T> {
    fn write_nested(items: &Self) -> String {
        write_list(items)
    }

    fn read_nested(scanner: &mut Scanner) -> Result<Self, String> {
        read_between(scanner, BRACKETS, T::read_nested)
    }
}

impl<T: Syntax<S>, S, const N: usize> Syntax<[S; N]> for [T; N] {
    fn write_nested(items: &Self) -> String {
        write_list(items)
    }

    fn read_nested(scanner: &mut Scanner) -> Result<Self, String> {
        let items: Vec<T> = read_between(scanner, BRACKETS, T::read_nested)?;
        Self::try_from(items).map_err(|items| format!("expected {N} items, found {}", items.len()))
    }
}

impl<T: Syntax<S> + Ord, S> Syntax<BTreeSet<S>> for BTreeSet<T> {
    fn write_nested(items: &Self) -> String {
        write_braced(items.iter().map(T::write_nested))
    }

    fn read_nested(scanner: &mut Scanner) -> Result<Self, String> {
        read_between(scanner, BRACES, T::read_nested)
    }
}

impl<T: Syntax<S> + Eq + Hash, S, H: BuildHasher + Default> Syntax<HashSet<S>> for HashSet<T, H> {
    fn write_nested(items: &Self) -> String {
        write_unordered(items.iter().map(T::write_nested))
    }

    fn read_nested(scanner: &mut Scanner) -> Result<Self, String> {
        read_between(scanner, BRACES, T::read_nested)
    }
}

impl<K: Syntax<SK> + Ord, SK, V: Syntax<SV>, SV> Syntax<BTreeMap<SK, SV>> for BTreeMap<K, V> {
    fn write_nested(map: &Self) -> String {
        write_braced(map.iter().map(write_entry))
    }

    fn read_nested(scanner: &mut Scanner) -> Result<Self, String> {
        read_between(scanner, BRACES, read_entry::<K, SK, V, SV>)
    }
}

impl<K, SK, V, SV, H> Syntax<HashMap<SK, SV>> for HashMap<K, V, H>
where
    K: Syntax<SK> + Eq + Hash,
    V: Syntax<SV>,
    H: BuildHasher + Default,
{
    fn write_nested(map: &Self) -> String {
        write_unordered(map.iter().map(write_entry))
    }

    fn read_nested(scanner: &mut Scanner) -> Result<Self, String> {
        read_between(scanner, BRACES, read_entry::<K, SK, V, SV>)
    }
}
