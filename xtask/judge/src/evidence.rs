//! Short, safe excerpts of inputs and outputs, for a person to look at.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use hardcase_checkers::Difference;
use hardcase_checkers::internal::printable;

/// How many characters of a line are kept.
const WIDTH: usize = 100;
/// How many lines are shown on each side of a difference.
const CONTEXT: u64 = 2;

/// Some consecutive lines of a file, shortened and escaped.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    /// The number of the first, from 1.
    pub first_line: u64,
    /// Their text.
    pub lines: Vec<String>,
    /// Whether the file goes on after them.
    pub has_more: bool,
}

impl Excerpt {
    /// Up to `count` lines of the file at `path`, from `first_line` on.
    pub fn of(path: &Path, first_line: u64, count: u64) -> io::Result<Self> {
        let mut file = BufReader::new(File::open(path)?);
        for _ in 1..first_line {
            file.skip_until(b'\n')?;
        }
        let mut lines = Vec::new();
        while (lines.len() as u64) < count && !file.fill_buf()?.is_empty() {
            let mut line = Vec::new();
            file.by_ref().take(4 * WIDTH as u64 + 4).read_until(b'\n', &mut line)?;
            if line.pop_if(|last| *last == b'\n').is_none() {
                file.skip_until(b'\n')?;
            }
            lines.push(printable(&line, WIDTH));
        }
        Ok(Self { first_line, lines, has_more: !file.fill_buf()?.is_empty() })
    }
}

/// The answer beside the output, around the place where they part.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// Where they first differ. `None` if a checker program decided.
    pub difference: Option<Difference>,
    /// The answer there.
    pub expected: Excerpt,
    /// The output there.
    pub actual: Excerpt,
}

impl Evidence {
    pub(crate) fn gather(
        difference: Option<Difference>,
        answer: &Path,
        output: &Path,
    ) -> io::Result<Self> {
        let lines = difference.as_ref().map_or((1, 1), |at| (at.answer_line, at.output_line));
        Ok(Self { difference, ..Self::around(lines, answer, output)? })
    }

    pub(crate) fn around(
        (answer_line, output_line): (u64, u64),
        answer: &Path,
        output: &Path,
    ) -> io::Result<Self> {
        let before = CONTEXT.min(answer_line - 1).min(output_line - 1);
        let around = |path, line| Excerpt::of(path, line - before, 2 * CONTEXT + 1);
        Ok(Self {
            expected: around(answer, answer_line)?,
            actual: around(output, output_line)?,
            difference: None,
        })
    }
}
