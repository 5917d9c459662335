//! Both formats are recognized, read and written back, and a damaged file names its line.

use twincheck_store::{Stored, is_case};

const TEXT: &[u8] = b"twincheck-case 1\nproblem: sum\ninput\n| 1 \n| # 2\nanswers\nend\n";
const BYTES: &[u8] = b"twincheck-case 2\nproblem: sum\ninput 9\n\xff\r\n#\nend\n\nend\n";

#[test]
fn a_case_reads_the_same_below_a_comment_or_a_byte_order_mark() {
    for (file, input) in [(TEXT, &b"1 \n# 2"[..]), (BYTES, b"\xff\r\n#\nend\n")] {
        for start in ["", "\u{feff}", "\n  # a note\r\n"] {
            let edited = [start.as_bytes(), file].concat();
            assert!(is_case(&edited));
            let case = Stored::parse(&edited).unwrap();
            assert_eq!((case.label("problem"), case.input()), (Some("sum"), input));
            assert_eq!(case.to_bytes(), file);
        }
    }
    assert!(!is_case(b"# twincheck-case 1\n3\n"));
}

#[test]
fn a_text_case_may_have_any_encoding_and_line_ending() {
    let text = str::from_utf8(TEXT).unwrap();
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for edited in [utf16, text.replace('\n', "\r").into_bytes()] {
        assert!(is_case(&edited));
        assert_eq!(Stored::parse(&edited).unwrap().to_bytes(), TEXT);
    }
}

#[test]
fn a_file_that_is_cut_short_or_too_new_is_refused() {
    for file in [TEXT, BYTES] {
        for length in 0..file.len() - 1 {
            let error = Stored::parse(&file[..length]).unwrap_err();
            assert!(error.to_string().starts_with("line "), "{error}");
        }
    }
    assert_eq!(
        Stored::parse(b"\ntwincheck-case 3\n")
            .unwrap_err()
            .to_string(),
        "line 2: this release reads format versions 1 to 2, not 3"
    );
}
