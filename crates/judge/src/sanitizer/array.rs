//! Names the array that an access has missed.

use crate::source::SourceFile;
use crate::text::{self, Pattern};

static BAD_INDEX: Pattern =
    Pattern::new(r"^index (-?\d+) out of bounds for type '[^'\[]*((?:\[[^\]]*\])*)");
static SUBSCRIPTED: Pattern = Pattern::new(r"([A-Za-z_]\w*)\s*\[");
static ACCESS_SIZE: Pattern = Pattern::new(r"(?:READ|WRITE) of size (\d+)");
static GLOBAL: Pattern = Pattern::new(
    r"located (\d+) bytes (to the left of|before|to the right of|after|inside of) global variable '([\w:]+)'.* of size (\d+)",
);
static LOCAL: Pattern =
    Pattern::new(r"\[(\d+), (\d+)\) '([A-Za-z_]\w*)'.*<== Memory access at offset (\d+)");

/// Words for a failed check of an index, made at a line and column of `source`.
pub fn bad_index(
    finding: &str,
    source: &SourceFile,
    place: Option<(usize, Option<usize>)>,
) -> Option<String> {
    let (_, [index, lengths]) = BAD_INDEX.captures(finding)?.extract();
    let named = place.and_then(|(line, column)| {
        let code = source.code.lines().nth(line - 1)?;
        subscripted(code, column?.checked_sub(1)?, lengths.matches('[').count())
    });
    let side = side(index.starts_with('-'));
    let length = lengths.trim_start_matches('[').split(']').next()?;
    let array = match (named, length.parse::<u64>()) {
        (Some(name), Ok(_)) => format!("{name}{lengths}"),
        (Some(name), Err(_)) => name.to_owned(),
        (None, Ok(_)) => format!("an array of {length}"),
        (None, Err(_)) => "an array".to_owned(),
    };
    Some(format!("index {index} is {side} of {array}"))
}

/// The array of so many `dimensions` that is indexed at `column`, as in `a` or `grid[y]`.
/// Clang points at the start of the expression, and GCC at its closing bracket.
fn subscripted(code: &str, column: usize, dimensions: usize) -> Option<&str> {
    SUBSCRIPTED.captures_iter(code).find_map(|found| {
        let name = found.get(1)?;
        let (mut depth, mut opens, mut closes) = (0, Vec::new(), Vec::new());
        for (at, byte) in code.bytes().enumerate().skip(name.end()) {
            match (byte, depth) {
                (b'[', 0) => opens.push(at),
                (b']', 1) => closes.push(at),
                (b' ', _) | (_, 1..) => {}
                _ => break,
            }
            depth += i32::from(byte == b'[') - i32::from(byte == b']');
        }
        let subscript = match closes.iter().position(|&close| close == column) {
            Some(subscript) => subscript,
            None if name.start() == column => opens.len().checked_sub(dimensions)?,
            None => return None,
        };
        Some(code[name.start()..*opens.get(subscript)?].trim_end())
    })
}

/// Words for an access just outside a named variable. `ACCESS` stands for its kind.
pub fn overrun(finding: &str, source: &SourceFile) -> Option<String> {
    if !finding.lines().next()?.contains("-buffer-") {
        return None;
    }
    let number = |digits: &str| digits.parse::<i64>().ok();
    // Each variable is its name, its size, and the offset of the access from its start.
    let globals = GLOBAL.captures_iter(finding).filter_map(|found| {
        let (_, [distance, side, name, size]) = found.extract();
        let (distance, size) = (number(distance)?, number(size)?);
        let offset = match side {
            "to the left of" | "before" => -distance,
            "inside of" => size,
            _ => size + distance,
        };
        Some((name.rsplit(':').next()?, size, offset))
    });
    let locals = LOCAL.captures_iter(finding).filter_map(|found| {
        let (_, [start, end, name, at]) = found.extract();
        let start = number(start)?;
        Some((name, number(end)? - start, number(at)? - start))
    });
    // An address between two variables is blamed on the nearer.
    let (name, size, offset) =
        (globals.chain(locals)).min_by_key(|&(_, size, offset)| (offset - size).max(-offset))?;
    let side = side(offset < 0);
    let width = number(ACCESS_SIZE.captures(finding)?.get(1)?.as_str())?.max(1);
    let (index, count) = (offset.div_euclid(width), size / width);
    if size % width == 0 && has_elements(name, count, width, source) {
        return Some(format!("index {index} is {side} of {name}[{count}]"));
    }
    Some(format!("ACCESS {side} of {name}, which has {size} bytes"))
}

/// Whether the declaration of `name` agrees that it is `count` elements of `width` bytes each.
fn has_elements(name: &str, count: i64, width: i64, source: &SourceFile) -> bool {
    let kinds = match width {
        1 => "bool|char",
        2 => "short",
        4 => "int|float",
        // `int` is often a macro for `long long`.
        8 => "double|int|ll|long",
        _ => return false,
    };
    let by_kind = format!(r"\b(?:{kinds})\b[^;(){{}}<>]*\b{name}\s*\[[^\]]+\]");
    let by_count = format!(r"\b{name}\s*\[\s*{count}\s*\]");
    text::compile(&format!(r"(?:{by_kind}|{by_count})\s*[,;={{]")).is_match(&source.code)
}

fn side(is_negative: bool) -> &'static str {
    if is_negative {
        "before the start"
    } else {
        "past the end"
    }
}
