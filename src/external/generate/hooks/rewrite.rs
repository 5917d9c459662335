//! Edits a copy of a C or C++ generator, to show the hooks what a macro cannot: the bound in
//! `rand() % n`, and a reading of the clock. No line moves.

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

    let mut edits: Vec<(Range<usize>, &str)> = Vec::new();
    for at in 0..tokens.spans.len() {
        let is_member = matches!(tokens.before(at), "." | "->");
        if is_member || tokens.get(at + 1) != "(" {
            continue;
        }
        if tokens.get(at) == "time" && tokens.reads_clock(at) {
            edits.push((tokens.spans[at].clone(), "twincheck_time"));
        } else if sources.contains(&tokens.get(at)) {
            edits.extend(tokens.remainder(at, language).into_iter().flatten());
        }
    }
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let mut revealed = text.to_owned();
    for (span, replacement) in edits.into_iter().rev() {
        revealed.replace_range(span, replacement);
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

    /// Whether `time(` here is a call, and not the declaration of a variable.
    fn reads_clock(&self, at: usize) -> bool {
        let declares = self.before(at) == ">" || is_word(self.before(at));
        matches!(self.get(at + 2), "0" | "NULL" | "nullptr" | "&")
            && (!declares || self.before(at) == "return")
    }

    /// The edits for a call at `at`, if its result is all that a `%` divides.
    fn remainder(
        &self,
        at: usize,
        language: Language,
    ) -> Option<Vec<(Range<usize>, &'static str)>> {
        if self.get(at + 2) != ")" || self.get(at + 3) != "%" {
            return None;
        }
        let start = self.dividend_start(at)?;
        let opening = self.spans[start].start..self.spans[start].start;
        let sign = self.spans[at + 3].clone();
        if language == Language::Cpp {
            return Some(vec![(opening, " twincheck_divide("), (sign, ") %")]);
        }
        let end = self.spans[self.operand_end(at + 4)? - 1].end;
        let closing = (end..end, "))");
        Some(vec![
            (opening, " TWINCHECK_REMAINDER("),
            (sign, ", ("),
            closing,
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
        short.replace(" TWINCHECK_REMAINDER", "R")
    }

    #[test]
    fn a_draw_that_is_all_of_a_dividend_is_marked() {
        for (before, after) in [
            ("l + rand() % (r - l + 1);", "l + D(rand() ) % (r - l + 1);"),
            ("n - std::rand()%3;", "n - D(std::rand()) %3;"),
            ("x = (long long)rand()%n;", "x = D((long long)rand()) %n;"),
            ("mt19937_64 g; g()%n;", "mt19937_64 g; D(g()) %n;"),
        ] {
            assert_eq!(revealed(before, Language::Cpp), after);
        }
    }

    #[test]
    fn a_divisor_in_c_ends_where_the_compiler_ends_it() {
        for (before, after) in [
            ("rand()%n+1;", "R(rand(), (n))+1;"),
            ("rand()%(b-a)*2;", "R(rand(), ((b-a)))*2;"),
            ("rand()%(int)p->n[i]<3;", "R(rand(), ((int)p->n[i]))<3;"),
            ("rand()%(rand()%9);", "R(rand(), ((R(rand(), (9)))));"),
            (
                "#define F(n) 1+rand()%(n)\nint x;",
                "#define F(n) 1+R(rand(), ((n)))\nint x;",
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
            "vector<int> time(0); a.time(0); time(n);",
            "rand() % ",
        ] {
            assert_eq!(revealed(text, Language::C), text);
        }
    }

    #[test]
    fn the_clock_is_replaced() {
        let text = "srand((unsigned) std::time(NULL));";
        assert!(revealed(text, Language::Cpp).contains("std::twincheck_time(NULL)"));
    }
}
