//! The files that show a finding, so that a setter can see it for themselves.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use hardcase_model::Test;

/// How much of each file is kept.
const KEPT_BYTES: u64 = 4096;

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

    /// Each text that it has, with its title.
    pub fn texts(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let (input, answer, output) =
            (Some(&self.input), self.answer.as_ref(), self.output.as_ref());
        let all = [("input", input), ("answer", answer), ("output", output)];
        all.into_iter().filter_map(|(title, text)| Some((title, text?.as_str())))
    }
}

fn start_of(path: &Path) -> String {
    let mut start = Vec::new();
    // The file has just been used, and a finding stands without it.
    let _ = File::open(path).and_then(|file| file.take(KEPT_BYTES).read_to_end(&mut start));
    let is_cut = path.metadata().is_ok_and(|file| file.len() > KEPT_BYTES);
    String::from_utf8_lossy(&start).into_owned() + if is_cut { "…" } else { "" }
}
