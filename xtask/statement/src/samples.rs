//! The samples that a statement shows.

use std::cmp::Ordering;

use hardcase_base::files::{extension, list_folder, natural_order};
use hardcase_base::text::{read_text, tidy};
use hardcase_base::{Error, Result};
use hardcase_model::{Problem, Suite};

use crate::phrases::{self, Phrases};

/// What a statement shows of one test.
#[derive(Clone, Debug)]
pub enum Sample {
    /// An input and its answer.
    Files {
        /// The input.
        input: String,
        /// The answer.
        answer: String,
    },
    /// A dialogue with the interactor.
    Interaction {
        /// The name of its file, without the extension.
        name: String,
        /// The dialogue. A line starts with `<` if the solution reads it, and with `>` if it writes
        /// it.
        lines: String,
    },
}

/// A sample with the words around it, each of which is one line of Markdown.
#[derive(Clone, Debug)]
pub enum Shown {
    /// The input and the answer, each after its heading.
    Files([(String, String); 2]),
    Dialogue {
        heading: String,
        /// Above what the solution reads, and what it writes.
        sides: [String; 2],
        /// What `<` and `>` mean, where the lines keep them.
        legend: String,
        lines: String,
    },
}

impl Shown {
    pub fn new(number: u32, sample: &Sample, words: &Phrases<'_>) -> Self {
        let heading = |phrase| words.say(phrase, &[&number.to_string()]);
        match sample.clone() {
            Sample::Files { input, answer } => Self::Files([
                (heading(phrases::SAMPLE_INPUT), input),
                (heading(phrases::SAMPLE_OUTPUT), answer),
            ]),
            Sample::Interaction { lines, .. } => Self::Dialogue {
                heading: heading(phrases::SAMPLE_INTERACTION),
                sides: [phrases::READ, phrases::WRITE].map(|side| words.say(side, &[])),
                legend: words.say(phrases::DIALOGUE_SIGNS, &[]),
                lines,
            },
        }
    }
}

pub fn load(problem: &Problem, suite: &Suite) -> Result<Vec<Sample>> {
    // An interactor's input is a secret, even in a sample.
    if !problem.has_dialogue() {
        let samples = suite.tests.iter().filter(|test| test.is_sample).map(|test| {
            let (input, answer) = (read_text(&test.input)?, read_text(&test.answer)?);
            Ok(Sample::Files { input, answer })
        });
        return samples.collect();
    }
    let paths = list_folder(&problem.folder.join("samples"))?;
    let interactions = paths.iter().filter(|path| extension(path) == "interaction").map(|path| {
        let lines = tidy(&read_text(path)?);
        if let Some(index) = lines.lines().position(|line| !line.starts_with(['<', '>'])) {
            let reason = format!(
                "start line {} with `<` if the solution reads it, or with `>` if it writes it",
                index + 1
            );
            return Err(Error::unusable(path, reason));
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Sample::Interaction { name, lines })
    });
    let recorded = suite.recorded_dialogues.clone().into_iter();
    let recorded = recorded.map(|(name, lines)| Ok(Sample::Interaction { name, lines }));
    let mut samples = interactions.chain(recorded).collect::<Result<Vec<_>>>()?;
    samples.sort_by(|left, right| match (left, right) {
        (Sample::Interaction { name: left, .. }, Sample::Interaction { name: right, .. }) => {
            natural_order(left, right)
        }
        _ => Ordering::Equal,
    });
    Ok(samples)
}
