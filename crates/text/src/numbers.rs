//! The numbers of an input, for a puzzle's format to take one by one or a row at a time.

use std::ops::RangeInclusive;

use super::{InputError, InputPlace, counted, grouped};

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: u32,
    pub place: InputPlace,
    /// Whether a line break or a bracket comes before it. A group is a row as the writer saw it.
    pub(super) starts_group: bool,
}

impl Number {
    pub fn within(self, what: &str, range: RangeInclusive<usize>) -> Result<usize, InputError> {
        let value = self.value as usize;
        if range.contains(&value) {
            return Ok(value);
        }
        let rule = match *range.end() {
            usize::MAX => format!("at least {}", range.start()),
            end => format!("from {} to {}", range.start(), grouped(end as u64)),
        };
        Err(self
            .place
            .error(format!("{what} is {value}, but must be {rule}")))
    }
}

/// The numbers of one input, and how many of them have been taken.
#[derive(Debug)]
pub struct Numbers {
    pub(super) data: Vec<Number>,
    /// Whether the data opens with a bracket, as a printed list does.
    pub(super) bracketed: bool,
    /// Just past the last number of the data.
    pub(super) end: InputPlace,
    /// Where a marked answer starts.
    pub(super) answer: Option<InputPlace>,
    /// Where the numbers after the answer's mark are.
    pub(super) below_answer: Vec<InputPlace>,
    pub(super) notes: Vec<String>,
    taken: usize,
    /// Whether the text's lines and brackets do not show rows, so that rows are not checked.
    flat: bool,
}

impl Numbers {
    pub(super) fn new() -> Self {
        Numbers {
            data: Vec::new(),
            bracketed: false,
            end: InputPlace::START,
            answer: None,
            below_answer: Vec::new(),
            notes: Vec::new(),
            taken: 0,
            flat: false,
        }
    }

    pub fn take(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize, InputError> {
        let number = self
            .data
            .get(self.taken)
            .ok_or_else(|| self.too_few(what))?;
        self.taken += 1;
        number.within(what, range)
    }

    /// Declares that rows follow. They are checked against the text's own lines, unless the rest
    /// is all on one line, or has one number or one item of `item_width` numbers on each.
    pub fn begin_rows(&mut self, item_width: usize) {
        let all = |width: usize| self.groups().all(|group| group.len() == width);
        self.flat = self.groups().nth(1).is_none() || all(1) || all(item_width);
    }

    /// Takes a row of `width` numbers. `what` names it in an error.
    pub fn row(&mut self, what: &str, width: usize) -> Result<&[Number], InputError> {
        let start = self.taken;
        let group = if self.flat {
            None
        } else {
            self.groups().next()
        };
        if let Some(group) = group.filter(|group| group.len() != width) {
            let (place, amount) = match group.get(width) {
                Some(extra) => (extra.place, "many"),
                None => (group[group.len() - 1].place, "few"),
            };
            let found = counted(group.len(), "number");
            return Err(place.error(format!(
                "too {amount} numbers: {what} has {found}, but needs {width}"
            )));
        }
        let left = self.data.len() - start;
        if left < width {
            return Err(self.too_few(&format!("number {} of {width} in {what}", left + 1)));
        }
        self.taken += width;
        Ok(&self.data[start..self.taken])
    }

    /// If the input is a printed list of K lists of K numbers, returns K, with a note.
    pub fn side_of_bare_square(&mut self) -> Option<usize> {
        let side = self.groups().count();
        let square = self.bracketed && self.groups().all(|group| group.len() == side);
        square.then(|| {
            self.notes.push(format!(
                "the list has no size before it; read as {side}×{side}"
            ));
            side
        })
    }

    /// The place of the first number, for a rule about the input as a whole.
    pub fn start(&self) -> InputPlace {
        self.data
            .first()
            .map_or(InputPlace::START, |number| number.place)
    }

    /// Checks that no number is left, apart from a marked answer of up to `answers` numbers.
    pub(super) fn finish(&self, answers: usize) -> Result<(), InputError> {
        let extra = self.data.get(self.taken).map(|number| number.place);
        match (extra, self.below_answer.get(answers)) {
            (Some(place), _) => Err(place.error(
                "too many numbers: the input is complete before this one \
                 (if it is the answer, put => before it)",
            )),
            (None, Some(place)) => {
                Err(place
                    .error("too many numbers after the marked answer; give one input at a time"))
            }
            (None, None) => Ok(()),
        }
    }

    fn groups(&self) -> impl Iterator<Item = &[Number]> {
        self.data[self.taken..].chunk_by(|_, next| !next.starts_group)
    }

    fn too_few(&self, what: &str) -> InputError {
        match self.answer {
            _ if self.data.is_empty() => self
                .end
                .error(format!("the input has no numbers; expected {what}")),
            Some(place) => place.error(format!(
                "too few numbers: expected {what} before the marked answer"
            )),
            None => self
                .end
                .error(format!("too few numbers: the input ends before {what}")),
        }
    }
}
