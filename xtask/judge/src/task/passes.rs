//! A task of several passes: the solution runs afresh on each input that its judge leaves for it.
//!
//! All that one pass hands to the next goes through the judge's feedback folder, which the solution
//! cannot see.

use std::fs;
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
    /// Calls `run_pass` with each pass and its index, until one fails or none is asked for.
    fn each_pass(
        &self,
        worker: &mut Worker<'_>,
        case: Case<'_>,
        mut run_pass: impl FnMut(&mut Worker<'_>, Case<'_>, usize) -> Result<TestResult>,
    ) -> Result<TestResult> {
        let (feedback, input) = (worker.scratch("passes")?, worker.scratch("pass-input")?);
        fs::create_dir(&feedback).map_err(Error::writing(&feedback))?;
        let (next, mut highest, mut number) = (feedback.join(NEXT_INPUT), None, 1);
        loop {
            let is_last = number == self.most;
            let pass = Some(Pass { feedback: &feedback, test_input: case.input, is_last });
            let own = Case { input: if number == 1 { case.input } else { &input }, pass, ..case };
            let mut result = run_pass(worker, own, number as usize - 1)?;
            // The limits hold for each pass.
            highest = [highest, result.usage].into_iter().flatten().reduce(Usage::highest);
            // A link is not followed: we are not confined.
            let asked = next.symlink_metadata().ok().map(|file| file.is_file());
            let broken_rule = match (result.verdict, asked) {
                (Verdict::Accepted, Some(true)) if !is_last => {
                    fs::rename(&next, &input).map_err(Error::writing(&input))?;
                    case.dialogue.inspect(|dialogue| locked(dialogue).start_next_pass());
                    number += 1;
                    continue;
                }
                (Verdict::Accepted, Some(true)) => {
                    Some(format!("asks for more than the problem's {} passes", self.most))
                }
                (Verdict::Accepted, Some(false)) => Some("is not a plain file".to_owned()),
                (Verdict::WrongAnswer, Some(_)) => {
                    Some("was written beside a rejection; write it only to accept".to_owned())
                }
                _ => None,
            };
            if let Some(rule) = broken_rule {
                result = TestResult::new(Verdict::JudgeError, format!("{NEXT_INPUT} {rule}"));
            }
            if result.verdict.is_failure() {
                result.message = format!("in pass {number}: {}", result.message);
            }
            // An earlier pass's output has no answer to stand beside.
            return Ok(TestResult { usage: highest, evidence: None, ..result });
        }
    }
}
