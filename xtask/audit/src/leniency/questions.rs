//! Tiny inputs with their answers. On these, an output that is made up blindly often breaks only
//! one rule, or none.

use std::collections::BTreeSet;

use hardcase_base::text::decode;
use hardcase_base::{Error, Result};
use hardcase_exec::Worker;
use hardcase_generators::internal::assumptions;
use hardcase_generators::{Drawer, Rng};
use hardcase_judge::{Case, ReadySolver, Solved};
use hardcase_model::InputFormat;

use super::reading::{Grammar, Reading};
use crate::Auditor;

/// The longest input and answer, in bytes, and the most words of an answer.
const MAX_BYTES: u64 = 1000;
const MAX_WORDS: usize = 80;
/// How far the sizes of drawn inputs may lie above their least. They take turns.
const SCALES: [u64; 6] = [1, 2, 3, 3, 4, 6];
const DRAWS: u64 = 240;
/// How many of the drawn inputs are answered, and how many of the suite's tests join them.
const ANSWERED: usize = 40;
const OF_SUITE: usize = 12;
/// How many questions are kept, and how many of those may have a bare answer.
const KEPT: usize = 24;
const KEPT_BARE: usize = 8;

/// An input and its answer.
pub struct Question {
    pub input: String,
    /// As the reference printed it.
    pub answer_text: String,
    pub answer: Reading,
}

/// Whether an output is one word such as `NO` or `-1`, which says that there is nothing to print.
pub fn is_bare(grammar: &Grammar<'_>, output: &Reading) -> bool {
    let [only] = &output.words[..] else { return false };
    only.text == "-1" || grammar.is_fixed_word(only)
}

impl Auditor<'_> {
    /// The questions to try, the smallest first.
    pub(super) fn questions(&self, grammar: &Grammar<'_>) -> Result<Vec<Question>> {
        let read = |path: &std::path::Path| {
            path.metadata().ok().filter(|file| file.len() <= MAX_BYTES)?;
            String::from_utf8(std::fs::read(path).ok()?).ok()
        };
        let tests = self.suite.tests.iter();
        let mut pairs =
            Vec::from_iter(tests.filter_map(|it| read(&it.input).zip(read(&it.answer))));
        pairs.sort_by_key(|(input, _)| size(input));
        pairs.truncate(OF_SUITE);
        pairs.extend(self.drawn_questions(grammar)?);
        pairs.sort_by_key(|(input, _)| (size(input), input.clone()));
        pairs.dedup_by(|left, right| left.0 == right.0);
        let question = |(input, answer_text): (String, String)| {
            let answer = grammar.read(&input, &answer_text)?;
            (1..=MAX_WORDS).contains(&answer.words.len()).then_some(Question {
                input,
                answer_text,
                answer,
            })
        };
        let (bare, others): (Vec<_>, Vec<_>) =
            pairs.into_iter().filter_map(question).partition(|it| is_bare(grammar, &it.answer));
        let mut kept = spread(bare, KEPT_BARE);
        kept.extend(spread(others, KEPT - kept.len()));
        kept.sort_by_key(|question| size(&question.input));
        Ok(kept)
    }

    fn drawn_questions(&self, grammar: &Grammar<'_>) -> Result<Vec<(String, String)>> {
        let (Some(input), Some(reference)) = (&self.problem.format, &self.problem.reference) else {
            return Ok(Vec::new());
        };
        // On an input that breaks a promise, the reference and the checker may both be wrong.
        let is_unchecked =
            !assumptions(&input.format).is_empty() && !self.problem.validates_every_test();
        // The programs of an output-only task need work on its own inputs only.
        if is_unchecked || self.problem.task.is_output_only() {
            return Ok(Vec::new());
        }
        let solver = self.judge.solver("reference solution", reference)?;
        let inputs = spread(tiny_inputs(input, grammar), ANSWERED);
        let answers =
            self.executor.in_parallel(&inputs, |worker, it| self.answer(worker, &solver, it))?;
        Ok(inputs.into_iter().zip(answers).filter_map(|(input, it)| Some((input, it?))).collect())
    }

    /// The reference's answer, if `input` could be a test and the answer is short.
    fn answer(
        &self,
        worker: &mut Worker<'_>,
        solver: &ReadySolver,
        input: &str,
    ) -> Result<Option<String>> {
        let (path, answer) =
            (worker.scratch_file("question", input.as_bytes())?, worker.scratch("answer")?);
        let validity = match self.judge.validators()?.check(worker, &path) {
            // A validator that fails is a finding of its own.
            Err(Error::Helper { .. }) => return Ok(None),
            validity => validity?,
        };
        if validity.rejection().is_some()
            || validity.groups().is_empty() && self.problem.needs_group()
        {
            return Ok(None);
        }
        let (case, limits) = (Case::new(&path, &answer), self.problem.limits.for_brute_force());
        Ok(match solver.solve(worker, self.judge.task()?, limits, case)? {
            Solved::Answered if answer.metadata().is_ok_and(|file| file.len() <= MAX_BYTES) => {
                std::fs::read(&answer).ok().map(|bytes| decode(&bytes))
            }
            Solved::Answered | Solved::Failed(_) => None,
        })
    }
}

/// Different small inputs, the smallest first. Each has one test case, if the format allows that.
fn tiny_inputs(input: &InputFormat, grammar: &Grammar<'_>) -> Vec<String> {
    let mut format = input.format.clone();
    let count = grammar.cases.map(|(_, count)| &grammar.tree().vars[count].name);
    let one_case = count.and_then(|count| format.add_condition(&format!("{count} == 1")).ok());
    let with_one_case = one_case.map(|condition| Drawer::meeting(&format, condition));
    let drawer =
        with_one_case.filter(|it| it.probe().is_ok()).unwrap_or_else(|| Drawer::new(&format));
    let (mut inputs, mut failures) = (BTreeSet::new(), 0);
    for (number, scale) in (0..DRAWS).zip(SCALES.into_iter().cycle()) {
        match drawer.draw(&mut Rng::new("audit", "questions", number), scale) {
            Ok(text) if text.len() as u64 <= MAX_BYTES => _ = inputs.insert((size(&text), text)),
            // A failed draw is slow, and so is one of an input that cannot be small.
            _ if failures == 2 * SCALES.len() => break,
            _ => failures += 1,
        }
    }
    inputs.into_iter().map(|(_, text)| text).collect()
}

/// Orders inputs by their words, and then by their bytes.
fn size(input: &str) -> (usize, usize) {
    (input.split_ascii_whitespace().count(), input.len())
}

/// Up to `count` of `items`, spread evenly over them.
fn spread<T>(items: Vec<T>, count: usize) -> Vec<T> {
    let total = items.len();
    let is_kept = |position: usize| position * count % total < count;
    items.into_iter().enumerate().filter(|it| is_kept(it.0)).map(|it| it.1).collect()
}
