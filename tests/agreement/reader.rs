//! Input as people save it reads like a clean file; anything else names its place and rule.

use twincheck_puzzles::Puzzle;
use twincheck_puzzles::cards::Cards;
use twincheck_puzzles::game2048::Easy;
use twincheck_puzzles::selection::samples;
use twincheck_puzzles::shark::Shark;
use twincheck_text::{Format, InputError, decode, join};

use crate::common::test_each_puzzle;

test_each_puzzle!(
    every_way_of_saving_reads_the_same,
    captions_and_answers_are_skipped_with_a_note,
    a_missing_or_extra_number_is_refused
);

fn read<P: Puzzle>(bytes: impl AsRef<[u8]>) -> Result<(P::Input, Vec<String>), InputError> {
    let mut notes = Vec::new();
    let input = P::Input::parse_noting(&decode(bytes.as_ref())?, &mut notes)?;
    Ok((input, notes))
}

fn every_way_of_saving_reads_the_same<P: Puzzle>() {
    for input in samples::<P>().chain(P::limits()) {
        let text = input.to_file();
        let crlf = text.replace('\n', "\r\n");
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
        };
        let rows = join(
            text.lines()
                .map(|line| format!("[{}]", line.replace(' ', ", "))),
            ", ",
        );
        let replacements = [
            ("\n", "\r"),
            ("\n", "\r\r\n"),
            ("\n", "  \n\n"),
            ("\n", " "),
            (" ", "\t"),
            (" ", "\u{a0}"),
            (" ", "\u{3000}"),
            (" ", ","),
            (" ", "\n"),
        ];
        let mut forms: Vec<Vec<u8>> = replacements
            .map(|(from, to)| text.replace(from, to).into())
            .to_vec();
        forms.extend([
            crlf.clone().into(),
            format!("\u{feff}{crlf}").into(),
            utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{crlf}"), u16::to_be_bytes),
            utf16(&crlf, u16::to_le_bytes),
            text.bytes()
                .map(|byte| if byte == b' ' { 0xa0 } else { byte })
                .collect(),
            text.trim_end().into(),
            format!("[{rows}]").into(),
            format!("[{}]", join(text.split_whitespace(), ", ")).into(),
            format!("```text\n{text}```\n").into(),
        ]);
        for form in forms {
            assert_eq!(
                read::<P>(&form),
                Ok((input.clone(), Vec::new())),
                "{}",
                form.escape_ascii()
            );
        }
    }
}

fn captions_and_answers_are_skipped_with_a_note<P: Puzzle>() {
    let (input, answer) = (samples::<P>().next().unwrap(), P::SAMPLES[0].1);
    let captions = ["예제 입력 1", "Input:", "# 3", "1번 예제", "2048 (Easy)"]
        .map(|caption| format!("{caption}\n{input}"));
    let marks = [
        "=> ",
        "->",
        ">>>",
        "답 ",
        "# ",
        "//ans ",
        "정답: ",
        "Answer: ",
        "예제 출력 1\n",
    ];
    let answers = marks.map(|mark| format!("{input}\n\n{mark}{answer}\n"));
    for text in captions
        .iter()
        .chain(&answers)
        .chain([&format!("{input} => {answer}")])
    {
        for bytes in [text.as_bytes(), &encoding_rs::EUC_KR.encode(text).0] {
            let (read, notes) = read::<P>(bytes).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!((read, notes.len()), (input.clone(), 1), "{text}");
        }
    }
}

fn a_missing_or_extra_number_is_refused<P: Puzzle>() {
    let text = samples::<P>().next().unwrap().to_string();
    for (space, _) in text.match_indices([' ', '\n']) {
        let (before, after) = text.split_at(space);
        assert!(read::<P>(before).is_err(), "{before}");
        assert!(
            read::<P>(format!("{before} 2{after}")).is_err(),
            "{before} 2{after}"
        );
    }
    assert!(read::<P>(format!("{text}\n=> 1\n{text}")).is_err());
}

#[test]
fn a_printed_square_needs_no_size() {
    let (board, notes) = read::<Easy>("[[2, 0],\n [4, 8]]").unwrap();
    assert_eq!((board.tiles, notes.len()), (vec![2, 0, 4, 8], 1));
}

#[test]
fn errors_name_the_line_the_column_and_the_rule() {
    fn error<P: Puzzle>(bytes: impl AsRef<[u8]>) -> String {
        read::<P>(bytes).unwrap_err().to_string()
    }
    let sea = samples::<Shark>().next().unwrap().to_string();
    let errors = [
        (
            error::<Easy>(""),
            "line 1, column 1: the input has no numbers",
        ),
        (
            error::<Easy>("21"),
            "line 1, column 1: N (the side of the board) is 21, but must be from 1 to 20",
        ),
        (
            error::<Easy>("2\n2 2\n2 10"),
            "line 3, column 3: a tile is 10",
        ),
        (
            error::<Easy>("2\n2 1\n2 2"),
            "line 2, column 3: a tile is 1",
        ),
        (error::<Easy>("1\n2048"), "line 2, column 1: a tile is 2048"),
        (
            error::<Easy>("2\n0 0\n0 0"),
            "line 1, column 1: the board is empty",
        ),
        (
            error::<Easy>("2\n2 2 2\n2"),
            "line 2, column 5: too many numbers: row 1 has 3",
        ),
        (
            error::<Easy>("3\n2 2 2\n2 2\n2 2 2 2"),
            "line 3, column 3: too few numbers: row 2 has 2",
        ),
        (
            error::<Easy>("2 [[2, 2, 2], [2]]"),
            "line 1, column 11: too many numbers: row 1",
        ),
        (error::<Easy>("2\n2 2"), "line 2, column 4: too few numbers"),
        (
            error::<Easy>("2\n2 2\n2 2\n8"),
            "line 4, column 1: too many numbers",
        ),
        (
            error::<Easy>("2\n2 -2\n2 2"),
            "line 2, column 3: \"-2\" is negative",
        ),
        (
            error::<Easy>("2\n2 2.0\n2 2"),
            "line 2, column 3: \"2.0\" is not a whole number",
        ),
        (
            error::<Easy>("1\n1,024"),
            "line 2, column 3: write numbers without thousands separators",
        ),
        (
            error::<Easy>("1\n4294967298"),
            "line 2, column 1: \"4294967298\" is too large",
        ),
        (
            error::<Easy>(b"1\n2\0\x01"),
            "line 2, column 2: binary data",
        ),
        (error::<Easy>("1\n\x1b[2J"), "line 2, column 1: binary data"),
        (
            error::<Shark>(sea.replace("16 1", "7 1")),
            "line 4, column 1: fish 7 is repeated from line 1, column 1",
        ),
        (
            error::<Shark>(sea.replace("7 6", "7 9")),
            "line 1, column 3: a direction is 9",
        ),
        (
            error::<Shark>(sea.replace("7 6", "seven 6")),
            "line 1, column 1: \"seven\" is not a whole number",
        ),
        (
            error::<Cards>("0"),
            "line 1, column 1: T (the number of games) is 0",
        ),
        (
            error::<Cards>("1\n1001"),
            "line 2, column 1: N for game 1 is 1001",
        ),
        (
            error::<Cards>("1\n2\n5 10001"),
            "line 3, column 3: a card is 10001",
        ),
        (
            error::<Cards>("2\n3\n1 2\n3\n2 1 1"),
            "line 3, column 3: too few numbers: the row of game 1 has 2",
        ),
        (
            error::<Cards>("4000000000\n1\n1"),
            "line 3, column 2: too few numbers",
        ),
    ];
    for (error, start) in errors {
        assert!(
            error.starts_with(start),
            "{error:?} should start with {start:?}"
        );
    }
}
