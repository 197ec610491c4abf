//! A task of several passes: the solution runs afresh on each input that its judge leaves for it.
//!
//! All that one pass hands to the next goes through the judge's feedback folder, which the solution
//! cannot see.

use std::fs::{self, Metadata};
use std::path::Path;

use hardcase_base::files::write_new;
use hardcase_base::{Error, Result, digest, locked};
use hardcase_exec::Worker;
use hardcase_model::Verdict;

use super::contestant::Contestant;
use super::{Solved, TaskRunner};
use crate::case::{Case, Pass};
use crate::checker::ReadyChecker;
use crate::protocol::NEXT_INPUT;
use crate::result::{TestResult, Usage};

pub struct Passes {
    /// What runs one pass.
    pub task: Box<dyn TaskRunner>,
    pub most: u32,
}

impl TaskRunner for Passes {
    fn run_into(
        &self,
        worker: &mut Worker<'_>,
        contestant: Contestant<'_>,
        case: Case<'_>,
        output: &Path,
    ) -> Result<TestResult> {
        self.each_pass(worker, case, |worker, case, _| {
            self.task.run_into(worker, contestant, case, output)
        })
    }

    /// The answer is the output of the last pass. Until that is known, each output stands for it.
    fn solve(
        &self,
        worker: &mut Worker<'_>,
        solver: Contestant<'_>,
        case: Case<'_>,
    ) -> Result<Solved> {
        write_new(case.answer, b"")?;
        self.run_into(worker, solver, case, case.answer).map(Solved::by)
    }

    fn replay(
        &self,
        worker: &mut Worker<'_>,
        case: Case<'_>,
        said: &[String],
    ) -> Result<(TestResult, Vec<String>)> {
        let mut heard = Vec::new();
        let result = self.each_pass(worker, case, |worker, case, index| {
            let said = said.get(index..).unwrap_or_default();
            let (result, replies) = self.task.replay(worker, case, said)?;
            heard.extend(replies);
            Ok(result)
        })?;
        Ok((result, heard))
    }

    /// No output can be judged apart from the passes before it.
    fn checker(&self) -> Option<&ReadyChecker> {
        None
    }

    fn fingerprint(&self) -> String {
        digest::of_parts([self.task.fingerprint(), self.most.to_string()])
    }
}

impl Passes {
    /// Calls `run_pass` with each pass and its index, until one earns nothing or none is asked for.
    fn each_pass(
        &self,
        worker: &mut Worker<'_>,
        case: Case<'_>,
        mut run_pass: impl FnMut(&mut Worker<'_>, Case<'_>, usize) -> Result<TestResult>,
    ) -> Result<TestResult> {
        let (feedback, input) = (worker.scratch("passes")?, worker.scratch("pass-input")?);
        fs::create_dir(&feedback).map_err(Error::writing(&feedback))?;
        let (next, mut so_far) =
            (feedback.join(NEXT_INPUT), TestResult::new(Verdict::Accepted, ""));
        for number in 1..=self.most {
            let is_last = number == self.most;
            let pass = Some(Pass { feedback: &feedback, test_input: case.input, is_last });
            let own = Case { input: if number == 1 { case.input } else { &input }, pass, ..case };
            let mut result = run_pass(worker, own, number as usize - 1)?;
            // The limits hold for each pass.
            let usage = [so_far.usage, result.usage].into_iter().flatten().reduce(Usage::highest);
            // A link is not followed: we are not confined.
            let written = next.symlink_metadata().ok();
            if let Some(rule) =
                written.as_ref().and_then(|file| self.broken_rule(&result, file, is_last))
            {
                result = TestResult::new(Verdict::JudgeError, format!("{NEXT_INPUT} {rule}"));
            }
            if result.verdict.is_failure() {
                result.message = format!("in pass {number}: {}", result.message);
            }
            let goes_on = written.is_some() && result.earns_something();
            // An earlier pass's output has no answer to stand beside.
            so_far = TestResult { usage, evidence: None, ..so_far.or_worse(result) };
            if !goes_on {
                break;
            }
            fs::rename(&next, &input).map_err(Error::writing(&input))?;
            case.dialogue.inspect(|dialogue| locked(dialogue).start_next_pass());
        }
        Ok(so_far)
    }

    /// What is wrong with the next input, which a pass with this `result` has left as `file`.
    fn broken_rule(&self, result: &TestResult, file: &Metadata, is_last: bool) -> Option<String> {
        if !result.earns_something() {
            let rule = "was written beside a rejection; write it only to accept";
            return (result.verdict == Verdict::WrongAnswer).then(|| rule.to_owned());
        }
        let too_many = || format!("asks for more than the problem's {} passes", self.most);
        is_last
            .then(too_many)
            .or_else(|| (!file.is_file()).then(|| "is not a plain file".to_owned()))
    }
}
