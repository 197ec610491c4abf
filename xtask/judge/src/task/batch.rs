//! The usual task: a solution reads the input, prints an output and ends. Then a checker decides.

use std::path::Path;

use hardcase_base::{Error, Result};
use hardcase_exec::{Worker, ending};
use hardcase_model::Problem;

use super::contestant::Contestant;
use super::forked::{ForkedOutcome, try_forked};
use super::{NoAnswer, Solved, TaskRunner, heard_in, said_file};
use crate::case::Case;
use crate::checker::ReadyChecker;
use crate::dialogue::{Way, add_file};
use crate::result::TestResult;

pub struct Batch {
    checker: ReadyChecker,
}

impl Batch {
    pub fn new(worker: &mut Worker<'_>, problem: &Problem) -> Result<Self> {
        let Some(checker) = &problem.checker else {
            return Err(Error::unusable(
                &problem.folder,
                "it has no checker for its outputs; name one",
            ));
        };
        Ok(Self { checker: ReadyChecker::new(worker, problem, checker)? })
    }
}

impl TaskRunner for Batch {
    fn run_into(
        &self,
        worker: &mut Worker<'_>,
        contestant: Contestant<'_>,
        case: Case<'_>,
        output: &Path,
    ) -> Result<TestResult> {
        let job = contestant.job(case);
        let outcome = worker.run(&job, output)?;
        if let Some(dialogue) = case.dialogue {
            add_file(dialogue, Way::ToSolution, case.input)?;
            add_file(dialogue, Way::FromSolution, output)?;
        }
        let result = match contestant.failure(&outcome, &job) {
            Some(failure) => failure,
            None => self.checker.decide(worker, case, output)?,
        };
        Ok(contestant.complete(result, &outcome))
    }

    fn solve(
        &self,
        worker: &mut Worker<'_>,
        solver: Contestant<'_>,
        case: Case<'_>,
    ) -> Result<Solved> {
        let job = solver.job(case);
        let outcome = worker.run(&job, case.answer)?;
        if outcome.succeeded() {
            return Ok(Solved::Answered);
        }
        Ok(Solved::Failed(NoAnswer {
            what: ending(&outcome, &job.limits),
            stderr: solver.program.stderr(&outcome),
            was_stopped: outcome.stop.is_some(),
        }))
    }

    fn try_forked(
        &self,
        worker: &mut Worker<'_>,
        contestant: Contestant<'_>,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<ForkedOutcome> {
        try_forked(worker, &self.checker, contestant, input, answer)
    }

    fn replay(
        &self,
        worker: &mut Worker<'_>,
        case: Case<'_>,
        said: &[String],
    ) -> Result<(TestResult, Vec<String>)> {
        let output = said_file(worker, said)?;
        Ok((self.checker.decide(worker, case, &output)?, heard_in(case.input)))
    }

    fn checker(&self) -> Option<&ReadyChecker> {
        Some(&self.checker)
    }

    fn fingerprint(&self) -> String {
        self.checker.fingerprint()
    }
}
