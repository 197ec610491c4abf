//! Running one solution on one test. Every verdict of a test is made here.
//!
//! Each kind of [`Task`] has a file that implements [`TaskRunner`], and a line in [`runner_for`].

mod batch;
mod contestant;
mod forked;
mod interactive;

use std::path::Path;

use hardcase_base::Result;
use hardcase_exec::Worker;
use hardcase_model::{Problem, Task, Verdict};

use self::batch::Batch;
pub use self::contestant::Contestant;
pub use self::forked::ForkedOutcome;
use self::interactive::Interactive;
pub use self::interactive::unread_outputs;
use crate::case::Case;
use crate::checker::ReadyChecker;
use crate::result::TestResult;

/// A problem's kind of task, with the programs that it needs built.
pub trait TaskRunner: Send + Sync {
    /// Judges a solution on one case. What it prints for a checker goes to a new file at `output`.
    fn run_into(
        &self,
        worker: &mut Worker<'_>,
        contestant: Contestant<'_>,
        case: Case<'_>,
        output: &Path,
    ) -> Result<TestResult>;

    /// Runs a solution that is taken to be right, and writes the case's answer.
    fn solve(
        &self,
        worker: &mut Worker<'_>,
        solver: Contestant<'_>,
        case: Case<'_>,
    ) -> Result<Solved>;

    /// A quick run for a search, if the task and the solution allow one. With no `answer`, the output
    /// stands for it.
    fn try_forked(
        &self,
        _worker: &mut Worker<'_>,
        _contestant: Contestant<'_>,
        _input: &[u8],
        _answer: Option<&[u8]>,
    ) -> Result<ForkedOutcome> {
        Ok(ForkedOutcome::Unknown)
    }

    /// What reads the outputs, unless the task decides by itself.
    fn checker(&self) -> Option<&ReadyChecker>;

    /// Lets the interactor hear the file `said`, with its replies going to a new file at `replies`.
    /// Returns its verdict, or `None` if the task has no dialogue.
    fn replay(
        &self,
        _worker: &mut Worker<'_>,
        _case: Case<'_>,
        _said: &Path,
        _replies: &Path,
    ) -> Result<Option<TestResult>> {
        Ok(None)
    }

    /// Changes whenever its verdicts might.
    fn fingerprint(&self) -> String;

    /// Judges a solution on one case, for a caller that does not need its output.
    fn run(
        &self,
        worker: &mut Worker<'_>,
        contestant: Contestant<'_>,
        case: Case<'_>,
    ) -> Result<TestResult> {
        let output = worker.scratch("output")?;
        self.judge_into(worker, contestant, case, &output)
    }

    /// [`Self::run_into`], with what holds for every kind of task. Callers use this one.
    fn judge_into(
        &self,
        worker: &mut Worker<'_>,
        contestant: Contestant<'_>,
        case: Case<'_>,
        output: &Path,
    ) -> Result<TestResult> {
        let case = Case { submitted: contestant.program.working_files(), ..case };
        let result = self.run_into(worker, contestant, case, output)?;
        if result.verdict == Verdict::RuntimeError {
            contestant.program.require_working_runtime(worker.executor)?;
        }
        Ok(result)
    }
}

pub(crate) fn runner_for(
    worker: &mut Worker<'_>,
    problem: &Problem,
) -> Result<Box<dyn TaskRunner>> {
    Ok(match &problem.task {
        Task::Batch => Box::new(Batch::new(worker, problem)?),
        Task::Interactive(interactor) => Box::new(Interactive::new(worker, problem, interactor)?),
    })
}

/// What came of asking a solver.
#[must_use]
pub enum Solved {
    /// It wrote the answer.
    Answered,
    /// It gave none.
    Failed(NoAnswer),
}

/// Why a solver gave no answer.
#[derive(Clone, Debug)]
pub struct NoAnswer {
    /// What the solver did, as the rest of a sentence that starts with its name.
    pub what: String,
    /// What it wrote to standard error.
    pub stderr: String,
    /// Whether it passed a limit, rather than crashed.
    pub was_stopped: bool,
}
