//! Edits a copy of a C or C++ generator, to show the hooks what a macro cannot: the bound in
//! `rand() % n`. No line moves.
//!
//! The text is read before its macros are expanded, so this can only guess how an expression
//! groups. An edit therefore only wraps the call, and `draws.h` says why a wrong guess then cannot
//! change what the program means.

use std::ops::Range;

use twincheck_judge::Language;

use super::{ENGINE_TYPES, regex};

/// Comments, literals, words, and the signs that matter here.
const TOKEN: &str = r#"//[^\n]*|/\*(?s:.*?)\*/|R"\((?s:.*?)\)"|"(?:\\.|[^"\\\n])*"|\d[\w.']*|'(?:\\.|[^'\\\n])*'|\w+|->|::|%=|\+\+|--|\S"#;

struct Tokens<'a> {
    text: &'a str,
    spans: Vec<Range<usize>>,
}

pub fn reveal(text: &str, language: Language) -> String {
    let token = regex(TOKEN);
    let code = (token.find_iter(text))
        .filter(|found| !found.as_str().starts_with("//") && !found.as_str().starts_with("/*"));
    let spans = code.map(|found| found.range()).collect();
    let tokens = Tokens { text, spans };
    let declaration = regex(&format!(
        r"\b(?:{ENGINE_TYPES})\b[\s&]*(\w+)|(\w+)\s*=\s*(?:std::)?(?:{ENGINE_TYPES})\b"
    ));
    let mut sources = vec!["rand", "random"];
    for found in declaration.captures_iter(text) {
        sources.extend(found.get(1).or(found.get(2)).map(|name| name.as_str()));
    }

    let mut insertions: Vec<(usize, String)> = (0..tokens.spans.len())
        .filter(|&at| sources.contains(&tokens.get(at)))
        .flat_map(|at| tokens.wrap_dividend(at, language))
        .flatten()
        .collect();
    insertions.sort_by_key(|&(place, _)| place);
    let mut revealed = text.to_owned();
    for (place, insertion) in insertions.into_iter().rev() {
        revealed.insert_str(place, &insertion);
    }
    revealed
}

fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphanumeric() || c == '_')
}

impl Tokens<'_> {
    fn get(&self, at: usize) -> &str {
        self.spans
            .get(at)
            .map_or("", |span| &self.text[span.clone()])
    }

    fn before(&self, at: usize) -> &str {
        self.get(at.wrapping_sub(1))
    }

    /// What to insert around a call at `at`, if its result seems to be all that a `%` divides.
    fn wrap_dividend(&self, at: usize, language: Language) -> Option<[(usize, String); 2]> {
        let is_member = matches!(self.before(at), "." | "->");
        if is_member || [1, 2, 3].map(|ahead| self.get(at + ahead)) != ["(", ")", "%"] {
            return None;
        }
        let start = self.spans[self.dividend_start(at)?].start;
        let (opening, closing) = if language == Language::Cpp {
            (" twincheck_divide(", ")".to_owned())
        } else {
            let last = self.spans.get(self.operand_end(at + 4)? - 1)?;
            let divisor = Some(&self.text[self.spans[at + 4].start..last.end]);
            let divisor = divisor.filter(|divisor| !divisor.contains('\n'))?;
            (" TWINCHECK_DIVIDEND(", format!(", {divisor})"))
        };
        Some([
            (start, opening.to_owned()),
            (self.spans[at + 2].end, closing),
        ])
    }

    /// Where the call begins, with its `std::` and its cast, unless more binds to it than that.
    fn dividend_start(&self, mut start: usize) -> Option<usize> {
        if self.before(start) == "::" {
            start -= match self.before(start - 1) {
                "std" => 2,
                other if is_word(other) && other != "return" => return None,
                _ => 1,
            };
        }
        if self.before(start) == ")" {
            let opening = (0..start - 1).rev().find(|&at| !is_word(self.get(at)))?;
            let keyword = self.before(opening);
            // Otherwise the brackets belong to a condition or to a macro's parameters.
            if self.get(opening) == "(" && (!is_word(keyword) || keyword == "return") {
                start = opening;
            }
        }
        let binds = match self.before(start) {
            "*" | "/" | "%" | "~" | "!" | "::" | ")" => true,
            "-" => !is_word(self.before(start - 1)) && !matches!(self.before(start - 1), ")" | "]"),
            _ => false,
        };
        (!binds).then_some(start)
    }

    /// One past the end of the C operand that begins at `at`, if it is of an everyday kind.
    fn operand_end(&self, mut at: usize) -> Option<usize> {
        if self.get(at) == "(" {
            let closed = self.group_end(at)?;
            let gap = self
                .text
                .get(self.spans[closed - 1].end..self.spans.get(closed)?.start)?;
            // A word on the next line follows the end of a macro, and not a cast.
            let is_cast = is_word(self.get(closed)) && !gap.contains('\n');
            at = closed + usize::from(is_cast);
        } else if is_word(self.get(at)) {
            at += 1;
        } else {
            return None;
        }
        loop {
            at = match self.get(at) {
                "(" | "[" => self.group_end(at)?,
                "." | "->" => at + 2,
                "++" | "--" => at + 1,
                "" => return None,
                _ => return Some(at),
            };
        }
    }

    fn group_end(&self, opening: usize) -> Option<usize> {
        let mut depth = 0;
        let closing = (opening..self.spans.len()).find(|&at| {
            depth += i32::from(matches!(self.get(at), "(" | "["));
            depth -= i32::from(matches!(self.get(at), ")" | "]"));
            depth == 0
        });
        Some(closing? + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn revealed(text: &str, language: Language) -> String {
        let short = reveal(text, language).replace(" twincheck_divide", "D");
        short.replace(" TWINCHECK_DIVIDEND", "R")
    }

    #[test]
    fn a_draw_that_is_all_of_a_dividend_is_marked() {
        for (before, after) in [
            ("l + rand() % (r - l + 1);", "l + D(rand()) % (r - l + 1);"),
            ("n - std::rand()%3;", "n - D(std::rand())%3;"),
            ("x = (long long)rand()%n;", "x = D((long long)rand())%n;"),
            ("mt19937_64 g; g()%n;", "mt19937_64 g; D(g())%n;"),
        ] {
            assert_eq!(revealed(before, Language::Cpp), after);
        }
    }

    #[test]
    fn a_divisor_in_c_ends_where_the_compiler_ends_it() {
        for (before, after) in [
            ("rand()%n+1;", "R(rand(), n)%n+1;"),
            ("rand()%(b-a)*2;", "R(rand(), (b-a))%(b-a)*2;"),
            (
                "rand()%(int)p->n[i]<3;",
                "R(rand(), (int)p->n[i])%(int)p->n[i]<3;",
            ),
            (
                "rand()%(rand()%9);",
                "R(rand(), (rand()%9))%(R(rand(), 9)%9);",
            ),
            (
                "#define F(n) 1+rand()%(n)\nint x;",
                "#define F(n) 1+R(rand(), (n))%(n)\nint x;",
            ),
        ] {
            assert_eq!(revealed(before, Language::C), after);
        }
    }

    #[test]
    fn all_else_is_left_alone() {
        for text in [
            "1LL * rand() * rand() % n;",
            "x = -rand() % n;",
            "size() % 2; a.rand() % 2; other::rand() % 2;",
            "puts(\"rand() % 2\"); // rand() % 2",
            "vector<int> time(0); a.time(0); time(n); time(NULL);",
            "rand() % (a +\n b);",
            "rand() % ",
        ] {
            assert_eq!(revealed(text, Language::C), text);
        }
    }
}
