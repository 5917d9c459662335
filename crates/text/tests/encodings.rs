//! Texts with too few letters for a statistical guess are still decoded correctly.

use encoding_rs::{EUC_KR, WINDOWS_1252};
use twincheck_text::decode_lossy;

#[test]
fn one_letter_is_enough_to_tell_the_encoding() {
    let korean = ["3\n답 16", "3\n출력 4", "3 → 4", "print('가')"];
    let western = ["2\u{a0}2\u{a0}2", "2\u{a0}\u{a0}2", "print('£ 5')", "café"];
    for (encoding, texts) in [(EUC_KR, korean), (WINDOWS_1252, western)] {
        for text in texts {
            assert_eq!(decode_lossy(&encoding.encode(text).0), text);
        }
    }
}
