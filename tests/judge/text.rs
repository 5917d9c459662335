//! The parts that need no toolchain.

use std::time::Duration;

use twincheck_judge::{Language, Limits};
use twincheck_text::printable;

use crate::fixture::MIB;

#[test]
fn printable_keeps_text_and_disarms_the_rest() {
    let cases: [(&[u8], &str); 7] = [
        ("답\t42\r\n".as_bytes(), "답\t42\n"),
        (b"\xb4\xe4 42", "답 42"),
        (b"\x1b]0;title\x07\r", "\\x1b]0;title\\x07\\x0d"),
        (b"\0\xff\xfe\x7f", "\\x00\\xff\\xfe\\x7f"),
        ("\u{9b}2J\u{202e}".as_bytes(), "\\u{9b}2J\\u{202e}"),
        (b"\xeb\x8b\xb5\xff", "답\\xff"),
        (b"", ""),
    ];
    for (bytes, shown) in cases {
        assert_eq!(printable(bytes), shown);
    }
}

#[test]
fn printable_lets_no_pair_of_bytes_through_as_a_control() {
    for pair in 0..=u16::MAX {
        let shown = printable(&pair.to_be_bytes());
        assert!(
            shown
                .chars()
                .all(|c| !c.is_control() || c == '\n' || c == '\t')
        );
    }
}

#[test]
fn allowances_follow_the_judge() {
    let limits = |seconds, mebibytes| Limits {
        cpu: Duration::from_secs(seconds),
        memory: mebibytes * MIB,
    };
    for (language, seconds, mebibytes) in [
        (Language::C, 2, 256),
        (Language::Cpp, 2, 256),
        (Language::Go, 4, 768),
        (Language::JavaScript, 8, 512),
        (Language::Kotlin, 5, 528),
        (Language::PyPy, 8, 640),
        (Language::Java, 5, 528),
        (Language::Python, 8, 544),
        (Language::Rust, 2, 272),
    ] {
        assert_eq!(
            language.allowance(limits(2, 256), true),
            limits(seconds, mebibytes)
        );
        assert_eq!(
            language.allowance(limits(2, 256), false),
            limits(2, mebibytes)
        );
        let most = Limits {
            cpu: Duration::MAX,
            memory: u64::MAX,
        };
        assert_eq!(language.allowance(most, true), most);
    }
}

#[test]
fn a_command_has_the_language_of_its_interpreter() {
    for (line, language) in [
        ("/usr/bin/java -jar a.jar", Some(Language::Java)),
        ("kotlin MainKt", Some(Language::Kotlin)),
        ("python3.13t a.py", Some(Language::Python)),
        ("env -u A B=1 /opt/pypy3.10 a.py", Some(Language::PyPy)),
        (
            "/usr/bin/env -i env nodejs a.js",
            Some(Language::JavaScript),
        ),
        ("./python_port", None),
        ("./javelin python3", None),
        ("env", None),
    ] {
        let words: Vec<_> = line.split(' ').map(Into::into).collect();
        assert_eq!(Language::of_command(&words), language, "{line}");
    }
}
