//! Compares two outputs token by token, however the tokens are spread over lines.

/// When two outputs count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub tolerance: Option<Tolerance>,
    pub ignores_case: bool,
    pub blanks: Blanks,
}

/// The error allowed in a number. It is enough to keep to either bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// If not, two whole numbers must be equal: a count beside the decimals has no rounding error,
    /// and a double could not tell large ones apart.
    pub covers_whole_numbers: bool,
    /// If not, NaN matches nothing, not even itself.
    pub nan_is_a_word: bool,
}

/// What the judge makes of the blanks in an output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blanks {
    /// That is not known, so only the tokens count, and other blanks get a warning.
    #[default]
    Unknown,
    Ignored,
    /// Blanks at the ends of lines and of the output are removed, also for a checker. The others
    /// count, although a line break may stand for one.
    Trimmed,
    Exact,
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

type Pair<'a> = (Option<&'a [u8]>, Option<&'a [u8]>);

impl Comparison {
    pub fn first_difference<'a>(&self, answer: &'a [u8], output: &'a [u8]) -> Option<Pair<'a>> {
        let (mut wanted, mut printed) = (tokens(answer), tokens(output));
        loop {
            match (wanted.next(), printed.next()) {
                (None, None) => return None,
                (Some(a), Some(b)) if self.matches(a, b) => {}
                pair => return Some(pair),
            }
        }
    }

    fn matches(&self, wanted: &[u8], printed: &[u8]) -> bool {
        let is_same =
            wanted == printed || self.ignores_case && wanted.eq_ignore_ascii_case(printed);
        match self.tolerance {
            None => is_same,
            Some(tolerance) if is_same => tolerance.nan_is_a_word || !is_nan(wanted),
            Some(tolerance) => tolerance.covers(wanted, printed),
        }
    }
}

impl Tolerance {
    /// What `--float` allows.
    pub fn of(error: f64) -> Self {
        Tolerance {
            absolute: error,
            relative: error,
            covers_whole_numbers: false,
            nan_is_a_word: false,
        }
    }

    fn covers(&self, wanted: &[u8], printed: &[u8]) -> bool {
        let is_whole = |token: &[u8]| {
            let digits = token.strip_prefix(b"-").unwrap_or(token);
            digits.iter().all(u8::is_ascii_digit)
        };
        if !self.covers_whole_numbers && is_whole(wanted) && is_whole(printed) {
            return matches!((wanted, printed), (b"0", b"-0") | (b"-0", b"0"));
        }
        let finite = |token| number(token).filter(|value| value.is_finite());
        let numbers = finite(wanted).zip(finite(printed));
        numbers.is_some_and(|(wanted, printed)| {
            let allowed = self.absolute.max(self.relative * wanted.abs());
            // The slack keeps an error of exactly the tolerance from failing by how it was parsed.
            let slack = 2.0 * f64::EPSILON * wanted.abs().max(1.0);
            (wanted - printed).abs() <= allowed + slack
        })
    }
}

pub fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok()
}

pub fn is_nan(token: &[u8]) -> bool {
    number(token).is_some_and(f64::is_nan)
}
