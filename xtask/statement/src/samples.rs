//! The samples that a statement shows.

use hardcase_base::files::{extension, list_folder, natural_order};
use hardcase_base::text::{read_text, tidy};
use hardcase_base::{Error, Result};
use hardcase_model::{NEXT_PASS, Problem, Suite};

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
        /// it. A line `---` parts two passes.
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
        /// The lines of each pass, after its caption if there are several.
        passes: Vec<(Option<String>, String)>,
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
                passes: passes(&lines, words),
            },
        }
    }
}

fn passes(dialogue: &str, words: &Phrases<'_>) -> Vec<(Option<String>, String)> {
    let lines = Vec::from_iter(dialogue.split_inclusive('\n'));
    let passes = Vec::from_iter(lines.split(|line| line.trim_end() == NEXT_PASS));
    let caption = |number: usize| {
        (passes.len() > 1).then(|| words.say(phrases::PASS_NUMBER, &[&number.to_string()]))
    };
    (1..).zip(&passes).map(|(number, lines)| (caption(number), lines.concat())).collect()
}

pub fn load(problem: &Problem, suite: &Suite) -> Result<Vec<Sample>> {
    // What the solution reads in a dialogue is not the input, which is a secret even in a sample.
    if !problem.has_dialogue() {
        let samples = suite.tests.iter().filter(|test| test.is_sample).map(|test| {
            let (input, answer) = (read_text(&test.input)?, read_text(&test.answer)?);
            Ok(Sample::Files { input, answer })
        });
        return samples.collect();
    }
    let mut dialogues = Vec::from_iter(suite.recorded_dialogues.clone());
    let paths = list_folder(&problem.folder.join("samples"))?;
    for path in paths.iter().filter(|path| extension(path) == "interaction") {
        let lines = tidy(&read_text(path)?);
        let is_known =
            |line: &str| line.starts_with(['<', '>']) || problem.passes > 1 && line == NEXT_PASS;
        if let Some(index) = lines.lines().position(|line| !is_known(line)) {
            let reason = format!(
                "start line {} with `<` if the solution reads it, or with `>` if it writes it",
                index + 1
            );
            return Err(Error::unusable(path, reason));
        }
        dialogues
            .push((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), lines));
    }
    dialogues.sort_by(|left, right| natural_order(&left.0, &right.0));
    Ok(dialogues.into_iter().map(|(name, lines)| Sample::Interaction { name, lines }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::phrases::OwnTables;

    #[test]
    fn only_a_dialogue_of_several_passes_has_captions() {
        let tables = OwnTables::default();
        let parted = |dialogue| passes(dialogue, &tables.phrases("en"));
        assert_eq!(parted("<1\n>---\n"), [(None, "<1\n>---\n".to_owned())]);
        let wanted = [("Run 1", "<1\n"), ("Run 2", ">2\n")];
        assert_eq!(
            parted("<1\n---\n>2\n"),
            wanted.map(|(a, b)| (Some(a.to_owned()), b.to_owned()))
        );
    }
}
