//! Running one solution on one test. Every verdict of a test is made here.
//!
//! Each kind of [`Task`] has a file that implements [`TaskRunner`], and a line in [`runner_for`].

mod batch;
mod contestant;
mod forked;
mod interactive;
mod passes;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use hardcase_base::files::read_bytes;
use hardcase_base::text::MAX_TEXT_MIB;
use hardcase_base::{Result, locked};
use hardcase_exec::Worker;
use hardcase_model::{Problem, Task, Verdict};

use self::batch::Batch;
pub use self::contestant::Contestant;
pub use self::forked::ForkedOutcome;
use self::interactive::Interactive;
pub use self::interactive::unread_outputs;
use self::passes::Passes;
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

    /// Judges a solution that has `said` this in each pass, whatever it heard. Returns the verdict,
    /// and what it was sent in each pass.
    fn replay(
        &self,
        worker: &mut Worker<'_>,
        case: Case<'_>,
        said: &[String],
    ) -> Result<(TestResult, Vec<String>)>;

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

    /// Like [`Self::run`], and the result has the dialogue. Listening slows a dialogue down, so no
    /// verdict should rest on such a run.
    fn record(
        &self,
        worker: &mut Worker<'_>,
        contestant: Contestant<'_>,
        case: Case<'_>,
    ) -> Result<TestResult> {
        let dialogue = Mutex::default();
        let result = self.run(worker, contestant, Case { dialogue: Some(&dialogue), ..case })?;
        Ok(TestResult {
            dialogue: Some(Box::new(std::mem::take(&mut *locked(&dialogue)))),
            ..result
        })
    }

    /// Adds the dialogue to a `failure` on `case`, if the solution fails in the same way again.
    fn add_dialogue(
        &self,
        worker: &mut Worker<'_>,
        contestant: Contestant<'_>,
        case: Case<'_>,
        failure: &mut TestResult,
    ) -> Result<()> {
        // A random solution may pass this time. A slow one is not worth a second wait.
        let tries = if failure.verdict == Verdict::TimeLimit { 1 } else { 3 };
        for _ in 0..tries {
            let again = self.record(worker, contestant, case)?;
            if (again.verdict, again.award) == (failure.verdict, failure.award) {
                // A hint may have been added to the first message.
                let is_same = failure.message.starts_with(&again.message);
                let message = if is_same { &failure.message } else { &again.message }.clone();
                *failure =
                    TestResult { usage: failure.usage, message, ..again.named(&failure.name) };
                break;
            }
        }
        Ok(())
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
    let task: Box<dyn TaskRunner> = match &problem.task {
        Task::Batch | Task::OutputOnly => Box::new(Batch::new(worker, problem)?),
        Task::Interactive(interactor) => Box::new(Interactive::new(worker, problem, interactor)?),
    };
    Ok(if problem.passes > 1 { Box::new(Passes { task, most: problem.passes }) } else { task })
}

/// What came of asking a solver.
#[must_use]
pub enum Solved {
    /// It wrote the answer.
    Answered,
    /// It gave none.
    Failed(NoAnswer),
}

impl Solved {
    /// What came of a solver whose run was judged as a solution's is.
    fn by(TestResult { verdict, message, stderr, .. }: TestResult) -> Self {
        if verdict == Verdict::Accepted {
            return Self::Answered;
        }
        let (what, was_stopped) =
            (format!("gets {verdict} ({message})"), verdict == Verdict::TimeLimit);
        Self::Failed(NoAnswer { what, stderr, was_stopped })
    }
}

/// What a solution is said to have written in the first of these passes, as a new file.
fn said_file(worker: &mut Worker<'_>, said: &[String]) -> Result<PathBuf> {
    worker.scratch_file("said", said.first().map_or(&[], |text| text.as_bytes()))
}

/// What a solution was sent in one pass, from the file that holds it.
fn heard_in(path: &Path) -> Vec<String> {
    vec![String::from_utf8_lossy(&read_bytes(path, MAX_TEXT_MIB).unwrap_or_default()).into_owned()]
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
