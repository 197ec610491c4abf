//! Programs that are wrong, or may be: the setter's wrong and slow solutions, and mutants of an
//! accepted one. Each should be caught by more than one test.

use std::sync::Arc;
use std::time::Duration;

use hardcase_base::{Error, Limits, Result};
use hardcase_exec::{Program, Source, Worker};
use hardcase_judge::Contestant;
use hardcase_model::{Suite, Test, Verdict};

use super::naming::Reason;
use crate::guide::Candidate;
use crate::oracle::{AnsweredInput, Oracle, text_of};

pub const ENOUGH_CATCHES: usize = 2;

pub struct Suspect {
    /// A solution's name, or what a mutant has changed.
    pub name: String,
    pub is_mutant: bool,
    /// Where a solution lies.
    pub source: Option<Source>,
    /// The group within which it must be caught, if it may well fail outside.
    pub group: Option<usize>,
    pub program: Program,
    pub limits: Limits,
    /// Up to [`ENOUGH_CATCHES`] of the suite's tests that catch it.
    pub caught_by: Vec<String>,
    /// The inputs that the search has caught it with.
    pub catches: Vec<Arc<Candidate>>,
}

/// How a suspect did on one input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trial {
    Passed,
    Caught,
    /// A mutant ran far longer than it should, but was not given its whole time limit.
    Hung,
}

impl Suspect {
    pub fn new(name: String, source: Option<Source>, program: Program, limits: Limits) -> Self {
        let (is_mutant, caught_by, catches) = (source.is_none(), Vec::new(), Vec::new());
        Self { name, is_mutant, source, group: None, program, limits, caught_by, catches }
    }

    pub fn needs_catches(&self) -> bool {
        self.caught_by.len() + self.catches.len() < ENOUGH_CATCHES
    }

    /// What catching it is worth, if so many `tests` do already.
    pub fn worth_of_catch(&self, tests: usize) -> (f32, Reason) {
        match (self.is_mutant, tests) {
            (false, 0) => (1000.0, Reason::WrongSolution(self.name.clone())),
            (false, _) => (30.0, Reason::WrongSolution(self.name.clone())),
            (true, 0) => (6.0, Reason::Mutant(self.name.clone())),
            (true, _) => (1.0, Reason::Mutant(self.name.clone())),
        }
    }

    pub fn try_on(
        &self,
        worker: &mut Worker<'_>,
        oracle: &Oracle<'_>,
        input: &AnsweredInput<'_>,
    ) -> Result<Trial> {
        if self.group.is_some_and(|group| !input.groups.contains(&group)) {
            return Ok(Trial::Passed);
        }
        let mut limits = self.limits;
        if self.is_mutant && input.text.len() < 10_000 {
            limits.time = limits.time.min(Duration::from_millis(100) + 10 * input.time);
        }
        let failure = match oracle.run(worker, Contestant { program: &self.program, limits }, input)
        {
            // A checker that fails on junk is for `audit` to report.
            Err(Error::Helper { .. } | Error::OnInput { .. }) => None,
            run => run?.failure(),
        };
        Ok(match failure.map(|it| it.result.verdict) {
            None => Trial::Passed,
            Some(Verdict::TimeLimit) if limits != self.limits => Trial::Hung,
            Some(_) => Trial::Caught,
        })
    }

    /// Runs it on `tests` until enough catch it. Returns whether it got that far before `is_over`.
    pub fn try_suite(
        &mut self,
        worker: &mut Worker<'_>,
        oracle: &Oracle<'_>,
        tests: &[&Test],
        is_over: impl Fn() -> bool,
    ) -> Result<bool> {
        for test in tests {
            if !self.needs_catches() {
                break;
            }
            if is_over() {
                return Ok(!self.caught_by.is_empty());
            }
            let text = text_of(test)?;
            match self.try_on(worker, oracle, &AnsweredInput::of_test(test, &text)?)? {
                Trial::Passed => {}
                Trial::Caught => self.caught_by.push(test.name.clone()),
                Trial::Hung => return Ok(false),
            }
        }
        Ok(true)
    }
}

pub fn shortest_first(suite: &Suite) -> Vec<&Test> {
    let mut tests = Vec::from_iter(&suite.tests);
    tests.sort_by_key(|test| test.input_bytes);
    tests
}
