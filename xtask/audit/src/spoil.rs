//! Ways to spoil an answer or an input, which a checker or a validator should see through.

use std::ops::Range;

use crate::finding::Level;

/// Bytes that are not a word, not a number, and not even UTF-8.
const JUNK: &[u8] = b"?!\x01\xff";

/// How sure it is that a spoiled file is wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Certainty {
    Always,
    /// It may happen to be right on some tests.
    Usually,
    /// It is often right on some tests, but is right on all only if every answer is the same.
    UnlessConstant,
    /// Some problems allow it.
    Perhaps,
}

impl Certainty {
    /// How grave it is that `passed` of `tried` such files were accepted.
    pub fn level(self, passed: usize, tried: usize) -> Option<Level> {
        match (self, passed == tried) {
            _ if passed == 0 => None,
            (Self::Always, _) | (Self::Usually | Self::UnlessConstant, true) => Some(Level::Error),
            (Self::Usually, false) | (Self::Perhaps, true) => Some(Level::Warning),
            (Self::UnlessConstant | Self::Perhaps, false) => None,
        }
    }
}

pub struct Spoiling {
    /// Describes the spoiled file. In a message it follows the word `output` or `input`.
    pub what: &'static str,
    pub wrong: Certainty,
    /// Spoils a file. `None` if this file cannot be spoiled in this way.
    pub apply: fn(&[u8]) -> Option<Vec<u8>>,
}

const EMPTY: Spoiling = Spoiling {
    what: "that is empty",
    wrong: Certainty::Usually,
    apply: |text| tokens(text).next().map(|_| Vec::new()),
};
const HALVED: Spoiling = Spoiling {
    what: "that is cut in half",
    wrong: Certainty::Usually,
    apply: |text| {
        let last_kept = tokens(text).nth((tokens(text).count() / 2).checked_sub(1)?)?;
        Some([&text[..last_kept.end], b"\n"].concat())
    },
};
const JUNK_FIRST: Spoiling = Spoiling {
    what: "with junk for its first value",
    wrong: Certainty::Always,
    apply: |text| Some(replaced(text, tokens(text).next()?, JUNK)),
};
const JUNK_LAST: Spoiling = Spoiling {
    what: "with junk for its last value",
    wrong: Certainty::Always,
    apply: |text| Some(replaced(text, tokens(text).last()?, JUNK)),
};
const JUNK_AFTER: Spoiling = Spoiling {
    what: "with junk after its end",
    wrong: Certainty::Perhaps,
    apply: |text| Some([text, JUNK, b"\n"].concat()),
};
const HUGE: Spoiling = Spoiling {
    what: "with a number of 40 digits",
    wrong: Certainty::Perhaps,
    apply: |text| Some(replaced(text, numbers(text).last()?.0, &[b'9'; 40])),
};

pub const OF_OUTPUTS: [Spoiling; 8] = [
    EMPTY,
    HALVED,
    JUNK_FIRST,
    JUNK_LAST,
    JUNK_AFTER,
    HUGE,
    Spoiling {
        what: "with another last number",
        wrong: Certainty::Perhaps,
        apply: |text| {
            let (place, number) = numbers(text).last()?;
            let other = number.abs().trunc() * 2.0 + 7.0;
            Some(replaced(text, place, other.to_string().as_bytes()))
        },
    },
    Spoiling {
        what: "with a negative first number",
        wrong: Certainty::Perhaps,
        apply: |text| Some(replaced(text, numbers(text).next()?.0, b"-1000000007")),
    },
];

pub const OF_INPUTS: [Spoiling; 8] = [
    EMPTY,
    HALVED,
    JUNK_FIRST,
    JUNK_LAST,
    Spoiling { wrong: Certainty::Usually, ..JUNK_AFTER },
    HUGE,
    Spoiling {
        what: "with a space at the end of a line",
        wrong: Certainty::Perhaps,
        apply: |text| {
            let end = text.iter().position(|&byte| byte == b'\n')?;
            Some(replaced(text, end..end, b" "))
        },
    },
    Spoiling {
        what: "with a leading zero",
        wrong: Certainty::Perhaps,
        apply: |text| {
            let start = numbers(text).find(|(place, _)| text[place.start] != b'-')?.0.start;
            Some(replaced(text, start..start, b"0"))
        },
    },
];

fn tokens(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    text.split(u8::is_ascii_whitespace).filter_map(move |token| {
        let place = start..start + token.len();
        start = place.end + 1;
        (!token.is_empty()).then_some(place)
    })
}

fn numbers(text: &[u8]) -> impl Iterator<Item = (Range<usize>, f64)> {
    tokens(text).filter_map(|place| {
        let number: f64 = str::from_utf8(&text[place.clone()]).ok()?.parse().ok()?;
        (number.abs() < 1e30).then_some((place, number))
    })
}

fn replaced(text: &[u8], place: Range<usize>, with: &[u8]) -> Vec<u8> {
    [&text[..place.start], with, &text[place.end..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spoiling_changes_a_file_or_declines() {
        for spoiling in OF_OUTPUTS.iter().chain(&OF_INPUTS) {
            assert!((spoiling.apply)(b"2\n-3 4.5\n").is_some(), "{}", spoiling.what);
            for text in [&b""[..], b"\n", b"YES", b"-7\n", b"2\n-3 4.5\n", b"nan \xff\n"] {
                assert_ne!((spoiling.apply)(text).as_deref(), Some(text), "{}", spoiling.what);
            }
        }
        assert_eq!((HALVED.apply)(b"1 2\n3 4\n").unwrap(), b"1 2\n");
    }
}
