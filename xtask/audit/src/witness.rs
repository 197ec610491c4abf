//! The files that show a finding, so that a setter can see it for themselves.

use std::path::Path;

use hardcase_base::files::read_start;
use hardcase_model::Test;

/// How much of each file is kept.
const KEPT_BYTES: usize = 4096;

/// The start of each file that shows a finding. They hold users' text, unescaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    /// The input.
    pub input: String,
    /// Its answer, if the finding is about an output.
    pub answer: Option<String>,
    /// That output.
    pub output: Option<String>,
}

impl Witness {
    pub(super) fn of_input(input: &Path) -> Self {
        Self { input: start_of(input), answer: None, output: None }
    }

    pub(super) fn of_output(test: &Test, output: &Path) -> Self {
        let (answer, output) = (Some(start_of(&test.answer)), Some(start_of(output)));
        Self { input: start_of(&test.input), answer, output }
    }

    /// The witness with this input, answer and output.
    pub fn of_bytes([input, answer, output]: &[Vec<u8>; 3]) -> Self {
        Self {
            input: shortened(input),
            answer: Some(shortened(answer)),
            output: Some(shortened(output)),
        }
    }

    /// Whether it has the input and the output of `other`, apart from whitespace.
    pub(super) fn has_tokens_of(&self, other: &Self) -> bool {
        let is_same =
            |left: &str, right: &str| left.split_whitespace().eq(right.split_whitespace());
        let outputs = self.output.as_ref().zip(other.output.as_ref());
        is_same(&self.input, &other.input)
            && outputs.is_some_and(|(left, right)| is_same(left, right))
    }

    /// Each text that it has, with its title.
    pub fn texts(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let (input, answer, output) =
            (Some(&self.input), self.answer.as_ref(), self.output.as_ref());
        let all = [("input", input), ("answer", answer), ("output", output)];
        all.into_iter().filter_map(|(title, text)| Some((title, text?.as_str())))
    }
}

fn start_of(path: &Path) -> String {
    // The file has just been used, and a finding stands without it.
    shortened(&read_start(path, KEPT_BYTES as u64 + 1))
}

fn shortened(bytes: &[u8]) -> String {
    match bytes.get(..KEPT_BYTES).filter(|_| bytes.len() > KEPT_BYTES) {
        Some(start) => String::from_utf8_lossy(start).into_owned() + "…",
        None => String::from_utf8_lossy(bytes).into_owned(),
    }
}
