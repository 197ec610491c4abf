//! The lines of an answer, as they are compared between tests.

use std::io::{self, BufRead, BufReader, Read};

/// A longer line is read in pieces.
const MAX_LINE: u64 = 1 << 16;

/// The lines of an answer that say something, trimmed and without their case labels.
pub fn answer_lines(answer: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let mut answer = BufReader::new(answer);
    let lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        match answer.by_ref().take(MAX_LINE).read_until(b'\n', &mut line) {
            Ok(0) => None,
            Ok(_) => {
                Some(Ok(without_case_number(String::from_utf8_lossy(&line).trim()).to_owned()))
            }
            Err(error) => Some(Err(error)),
        }
    });
    lines.filter(|line| !line.as_ref().is_ok_and(String::is_empty))
}

/// A line without its case label: `Case #3: NO` gives `NO`.
fn without_case_number(line: &str) -> &str {
    let is_label = |label: &str| {
        let words = label.trim_end_matches(|c: char| c.is_ascii_digit());
        words.len() < label.len() && words.starts_with(char::is_alphabetic) && words.contains(' ')
    };
    line.split_once(':').filter(|(label, _)| is_label(label)).map_or(line, |(_, rest)| rest.trim())
}

#[cfg(test)]
mod tests {
    use super::without_case_number;

    #[test]
    fn only_a_numbered_label_is_dropped() {
        assert_eq!(without_case_number("Case #12: NO"), "NO");
        assert_eq!(without_case_number("Test 3:"), "");
        for kept in ["12:30", "a1: b", "Best time: 4"] {
            assert_eq!(without_case_number(kept), kept);
        }
    }
}
