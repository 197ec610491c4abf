//! Judging a program on an input that has its answer.

use std::path::Path;

use hardcase_base::files::read_start;
use hardcase_base::{Error, Result};
use hardcase_exec::{BuildOptions, Source, Worker};
use hardcase_judge::{
    Case, Contestant, ForkedOutcome, Solved, TestResult, add_crash_site, keep_input,
};
use hardcase_model::Verdict;

use super::Oracle;
use super::answering::{AnsweredInput, Consulted, Pace};

/// How much of an answer or an output is kept.
const KEPT_BYTES: u64 = 1 << 20;

/// An input on which a solution fails.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// The input.
    pub input: String,
    /// The answer, or the start of a long one.
    pub expected: String,
    /// What the solution printed, or the start of that.
    pub output: String,
    /// How it failed.
    pub result: TestResult,
}

impl Counterexample {
    /// Writes its input and its answer to files, for a further run that adds to its result.
    fn run_again<T>(
        &mut self,
        worker: &mut Worker<'_>,
        run: impl FnOnce(&mut Worker<'_>, Case<'_>, &mut TestResult) -> T,
    ) -> Result<T> {
        let input = worker.scratch_file("input", self.input.as_bytes())?;
        let answer = worker.scratch_file("answer", self.expected.as_bytes())?;
        Ok(run(worker, Case::new(&input, &answer), &mut self.result))
    }

    /// Its answer, if it has one and `expected` holds that exactly.
    pub fn whole_answer(&self) -> Option<&str> {
        let is_whole = (1..KEPT_BYTES).contains(&(self.expected.len() as u64))
            && !self.expected.contains(char::REPLACEMENT_CHARACTER);
        is_whole.then_some(&self.expected)
    }
}

/// One run of a program on an [`AnsweredInput`].
pub enum Run {
    /// It was accepted, and used what the result says.
    Passed(Box<TestResult>),
    /// It was not.
    Failed(Box<Counterexample>),
    /// It seemed to fail, but the solver does not give that answer a second time.
    Unanswered,
}

impl Run {
    /// How it failed, if it did.
    pub fn failure(self) -> Option<Counterexample> {
        if let Self::Failed(failure) = self { Some(*failure) } else { None }
    }
}

impl Oracle<'_> {
    /// Judges a program on an input. A failure is always that of an ordinary run, against an
    /// ordinary run's answer. A failure of the checker is an error.
    pub fn run(
        &self,
        worker: &mut Worker<'_>,
        contestant: Contestant<'_>,
        input: &AnsweredInput<'_>,
    ) -> Result<Run> {
        let (text, answer) = (input.text, (!self.is_tested_itself).then_some(&input.answer[..]));
        let forked = match input.pace {
            Pace::Ordinary => ForkedOutcome::Unknown,
            _ => self.judge.task()?.try_forked(worker, contestant, text.as_bytes(), answer)?,
        };
        if let ForkedOutcome::Accepted(result) = forked {
            return Ok(Run::Passed(result));
        }
        let run = self.run_ordinarily(worker, contestant, input);
        match (&run, forked) {
            (Ok(Run::Passed(_)), ForkedOutcome::Failed) => {
                contestant.program.give_up_forking("it failed only when it was forked");
            }
            // A checker that reads the answer may also fail on a forked run's.
            (Ok(Run::Failed(_)) | Err(_), _) if input.is_forked => {
                let again = AnsweredInput::unanswered(text, Vec::new(), Pace::Ordinary);
                match self.solve(worker, again)? {
                    Consulted::Answered(again) if again.answer == input.answer => {}
                    Consulted::Answered(again) => {
                        return self.run_ordinarily(worker, contestant, &again);
                    }
                    _ => return Ok(Run::Unanswered),
                }
            }
            _ => {}
        }
        run
    }

    pub(crate) fn run_ordinarily(
        &self,
        worker: &mut Worker<'_>,
        contestant: Contestant<'_>,
        AnsweredInput { text, answer, .. }: &AnsweredInput<'_>,
    ) -> Result<Run> {
        let input = worker.scratch_file("input", text.as_bytes())?;
        let answer = worker.scratch_file("answer", answer)?;
        let (case, output) = match self.is_tested_itself {
            true => (Case::unanswered(&input, &answer), answer.clone()),
            false => (Case::new(&input, &answer), worker.scratch("output")?),
        };
        let result = self.judge.task()?.judge_into(worker, contestant, case, &output)?;
        match result.verdict {
            Verdict::Accepted => Ok(Run::Passed(Box::new(result))),
            Verdict::JudgeError => {
                let place = match self.lacks_answers() {
                    true => "on a drawn input, with the output in place of an answer,",
                    false => "on a drawn input,",
                };
                let error = Error::helper(place, result.message, result.stderr);
                Err(error.on_input(keep_input(worker.executor.cache(), text.as_bytes())))
            }
            _ => Ok(Run::Failed(Box::new(Counterexample {
                input: (*text).to_owned(),
                expected: if self.is_tested_itself { String::new() } else { start_of(&answer) },
                output: start_of(&output),
                result,
            }))),
        }
    }

    /// How a program fails on an input, if that is valid, has an answer and makes it fail.
    pub(crate) fn failure_on(
        &self,
        worker: &mut Worker<'_>,
        contestant: Contestant<'_>,
        text: &str,
    ) -> Result<Option<Counterexample>> {
        let Consulted::Answered(answered) = self.consult(worker, text, Pace::Ordinary)? else {
            return Ok(None);
        };
        Ok(self.run(worker, contestant, &answered)?.failure())
    }

    /// Adds its dialogue to a `failure`, if the problem has those.
    pub(crate) fn add_dialogue(
        &self,
        contestant: Contestant<'_>,
        failure: &mut Counterexample,
    ) -> Result<()> {
        if !self.judge.problem().has_dialogue() {
            return Ok(());
        }
        failure.run_again(&mut self.judge.executor().worker(), |worker, case, result| {
            self.judge.task()?.add_dialogue(worker, contestant, case, result)
        })?
    }

    /// Adds its line to a `failure`, if that is a crash of C or C++.
    pub(crate) fn add_crash_site(
        &self,
        source: &Source,
        build: &BuildOptions,
        contestant: Contestant<'_>,
        failure: &mut Counterexample,
    ) -> Result<()> {
        if failure.result.verdict != Verdict::RuntimeError {
            return Ok(());
        }
        failure.run_again(&mut self.judge.executor().worker(), |_, case, result| {
            add_crash_site(self.judge, source, build, contestant, case, result);
        })
    }

    /// Whether the problem's brute force finishes on an input, and disagrees with its answer.
    pub(crate) fn is_disputed(&self, worker: &mut Worker<'_>, text: &str) -> Result<bool> {
        let (problem, task) = (self.judge.problem(), self.judge.task()?);
        let (Some(brute_force), Some(checker)) = (&problem.brute_force, task.checker()) else {
            return Ok(false);
        };
        let solver = self.judge.solver("brute force", brute_force)?;
        let Consulted::Answered(answered) = self.consult(worker, text, Pace::Ordinary)? else {
            return Ok(false);
        };
        let input = worker.scratch_file("input", text.as_bytes())?;
        let answer = worker.scratch_file("answer", &answered.answer)?;
        let (other, limits) = (worker.scratch("other")?, problem.limits.for_brute_force());
        if let Solved::Failed(_) = solver.solve(worker, task, limits, Case::new(&input, &other))? {
            return Ok(false);
        }
        Ok(checker.decide(worker, Case::new(&input, &answer), &other)?.verdict != Verdict::Accepted)
    }
}

fn start_of(path: &Path) -> String {
    // An interactive task leaves no output file, which reads as an empty one.
    String::from_utf8_lossy(&read_start(path, KEPT_BYTES)).into_owned()
}
