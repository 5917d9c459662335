//! Compares two outputs token by token, however the tokens are spread over lines.

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

type Pair<'a> = (Option<&'a [u8]>, Option<&'a [u8]>);

pub fn first_difference<'a>(
    answer: &'a [u8],
    output: &'a [u8],
    float: Option<f64>,
) -> Option<Pair<'a>> {
    let (mut wanted, mut printed) = (tokens(answer), tokens(output));
    loop {
        match (wanted.next(), printed.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if float.map_or(a == b, |tolerance| is_close(a, b, tolerance)) => {}
            pair => return Some(pair),
        }
    }
}

/// Two whole numbers must be equal: a count beside the decimals has no rounding error, and a
/// double could not tell large ones apart.
fn is_close(wanted: &[u8], printed: &[u8], tolerance: f64) -> bool {
    let is_whole = |token: &[u8]| {
        token
            .strip_prefix(b"-")
            .unwrap_or(token)
            .iter()
            .all(u8::is_ascii_digit)
    };
    if wanted == printed {
        return !is_nan(wanted);
    }
    if is_whole(wanted) && is_whole(printed) {
        return matches!((wanted, printed), (b"0", b"-0") | (b"-0", b"0"));
    }
    let finite = |token| number(token).filter(|value| value.is_finite());
    finite(wanted)
        .zip(finite(printed))
        .is_some_and(|(wanted, printed)| {
            let scale = wanted.abs().max(1.0);
            // The slack keeps an error of exactly the tolerance from failing by how it was parsed.
            (wanted - printed).abs() <= (tolerance + 2.0 * f64::EPSILON) * scale
        })
}

pub fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok()
}

pub fn is_nan(token: &[u8]) -> bool {
    number(token).is_some_and(f64::is_nan)
}
