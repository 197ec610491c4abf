//! What a solution read and wrote on one test, in order.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Mutex;

use hardcase_base::{Error, Result, locked};
use hardcase_checkers::internal::printable;
use hardcase_model::NEXT_PASS;

/// How much of a dialogue a report shows.
const SHOWN_LINES: usize = 12;
const SHOWN_WIDTH: usize = 70;

/// Which way a line went. Its value starts the line, as in an `.interaction` file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    ToSolution = b'<' as isize,
    FromSolution = b'>' as isize,
}

/// The end of a dialogue. A line starts with `<` if the solution was sent it, and with `>` if the
/// solution wrote it.
#[derive(Clone, Debug, Default)]
pub struct Dialogue {
    lines: VecDeque<Vec<u8>>,
    /// How many lines came before those.
    dropped: usize,
    has_cut_line: bool,
    /// The way of the last line, if that has not ended.
    unfinished: Option<Way>,
}

impl Dialogue {
    /// How many of the last lines are kept.
    pub const MAX_LINES: usize = 500;
    /// How much of each is kept.
    pub const MAX_LINE_BYTES: usize = 2000;

    /// Its last lines, shortened and escaped, after one that counts the others.
    pub fn end(&self) -> Vec<String> {
        let skipped = self.lines.len().saturating_sub(SHOWN_LINES);
        let earlier = self.dropped + skipped;
        let count = (earlier > 0).then(|| format!("… {earlier} earlier"));
        let shown = |line: &Vec<u8>| match line.split_first() {
            Some((way @ (b'<' | b'>'), text)) => {
                format!("{} {}", char::from(*way), printable(text, SHOWN_WIDTH))
            }
            _ => NEXT_PASS.to_owned(),
        };
        count.into_iter().chain(self.lines.iter().skip(skipped).map(shown)).collect()
    }

    /// All of it, as an `.interaction` file has it. `None` if it was too long to keep.
    pub fn whole(&self) -> Option<String> {
        let line = |line: &Vec<u8>| format!("{}\n", String::from_utf8_lossy(line).trim_end());
        (self.dropped == 0 && !self.has_cut_line).then(|| self.lines.iter().map(line).collect())
    }

    pub(crate) fn start_next_pass(&mut self) {
        self.start_line(NEXT_PASS.into());
        self.unfinished = None;
    }

    fn add(&mut self, way: Way, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            if self.unfinished != Some(way) {
                self.start_line(vec![way as u8]);
            }
            let text = piece.strip_suffix(b"\n");
            self.unfinished = text.is_none().then_some(way);
            let (text, Some(line)) = (text.unwrap_or(piece), self.lines.back_mut()) else { return };
            let room = Self::MAX_LINE_BYTES.saturating_sub(line.len());
            self.has_cut_line |= text.len() > room;
            line.extend(text.iter().take(room));
        }
    }

    fn start_line(&mut self, start: Vec<u8>) {
        if self.lines.len() == Self::MAX_LINES {
            self.lines.pop_front();
            self.dropped += 1;
        }
        self.lines.push_back(start);
    }
}

/// Passes all of `from` on to `to`. Each part is noted first, so no reply comes before its question.
pub(crate) fn relay(
    dialogue: &Mutex<Dialogue>,
    way: Way,
    mut from: impl Read,
    mut to: impl Write,
) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 16];
    loop {
        let count = match from.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            read => read?,
        };
        locked(dialogue).add(way, &buffer[..count]);
        to.write_all(&buffer[..count])?;
    }
}

/// Notes a whole file.
pub(crate) fn add_file(dialogue: &Mutex<Dialogue>, way: Way, path: &Path) -> Result<()> {
    let added = File::open(path).and_then(|file| relay(dialogue, way, file, io::sink()));
    added.map_err(Error::reading(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_put_together_from_their_parts() {
        let mut dialogue = Dialogue::default();
        for (way, part) in
            [(Way::ToSolution, "1"), (Way::ToSolution, "0\r\nab"), (Way::FromSolution, "? 5\n\n")]
        {
            dialogue.add(way, part.as_bytes());
        }
        dialogue.start_next_pass();
        dialogue.add(Way::FromSolution, b"---");
        assert_eq!(dialogue.whole().unwrap(), "<10\n<ab\n>? 5\n>\n---\n>---\n");
    }

    #[test]
    fn of_a_long_one_only_the_end_is_kept() {
        let mut dialogue = Dialogue::default();
        (1..=1000).for_each(|it| dialogue.add(Way::FromSolution, format!("{it}\n").as_bytes()));
        let end = dialogue.end();
        assert_eq!([&end[0], &end[1], &end[12]], ["… 988 earlier", "> 989", "> 1000"]);
        assert_eq!(dialogue.whole(), None);

        let mut wide = Dialogue::default();
        wide.add(Way::ToSolution, &[b'x'; 5000]);
        assert_eq!((wide.whole(), wide.lines[0].len()), (None, Dialogue::MAX_LINE_BYTES));
    }
}
