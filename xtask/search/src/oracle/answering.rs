//! Validating an input, and getting its answer.

use std::fs;
use std::time::{Duration, Instant};

use hardcase_base::wording::seconds;
use hardcase_base::{Error, Limits, Result};
use hardcase_exec::{Forked, Trace, Worker};
use hardcase_judge::{Case, NoAnswer, Solved, Validity};
use hardcase_model::Test;

use super::Oracle;

/// A valid input and its answer.
pub struct AnsweredInput<'a> {
    /// The input.
    pub text: &'a str,
    /// Its answer.
    pub answer: Vec<u8>,
    /// The positions of the groups that it is in.
    pub(crate) groups: Vec<usize>,
    /// What the solver took, and what it did if it was traced.
    pub(crate) time: Duration,
    pub(crate) trace: Option<Trace>,
    /// How programs run on it.
    pub(super) pace: Pace,
    /// Whether the answer is that of a forked run, which no failure may rest on.
    pub(super) is_forked: bool,
}

impl<'a> AnsweredInput<'a> {
    /// A test of the suite, whose input is `text`.
    pub(crate) fn of_test(test: &Test, text: &'a str) -> Result<Self> {
        let answer = fs::read(&test.answer).map_err(Error::reading(&test.answer))?;
        Ok(Self { answer, ..Self::unanswered(text, test.groups.clone(), Pace::Forked) })
    }

    pub(super) fn unanswered(text: &'a str, groups: Vec<usize>, pace: Pace) -> Self {
        let (answer, time) = (Vec::new(), Duration::ZERO);
        Self { text, answer, groups, time, trace: None, pace, is_forked: false }
    }
}

/// How programs are run on an input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Each is started anew, as `check` starts it.
    Ordinary,
    /// Each is forked if it can be. Whatever seems to fail runs again in the ordinary way.
    Forked,
    /// The same, for a guide.
    Guided {
        /// Whether the solver is traced, if it can be.
        traces: bool,
        /// When a forked run of the solver is given up.
        cutoff: Option<Duration>,
    },
}

/// What the oracle makes of an input.
pub(crate) enum Consulted<'a> {
    Answered(AnsweredInput<'a>),
    /// It is not valid, for this reason.
    Invalid(String),
    /// The solver could not say what is right.
    Unanswered(NoAnswer),
    /// The solver passed the time of [`Pace::Guided`].
    GivenUp,
}

/// The input of a test of the suite.
pub(crate) fn text_of(test: &Test) -> Result<String> {
    let bytes = fs::read(&test.input).map_err(Error::reading(&test.input))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

impl Oracle<'_> {
    /// Validates and answers an input.
    pub(crate) fn consult<'t>(
        &self,
        worker: &mut Worker<'_>,
        text: &'t str,
        pace: Pace,
    ) -> Result<Consulted<'t>> {
        let validity = self.judge.validators()?.check_text(worker, text)?;
        if let Some(reason) = self.refusal(worker, text, &validity)? {
            return Ok(Consulted::Invalid(reason));
        }
        let input = AnsweredInput::unanswered(text, validity.groups().to_vec(), pace);
        if self.is_tested_itself {
            Ok(Consulted::Answered(input))
        } else {
            self.solve(worker, input)
        }
    }

    pub(super) fn solve<'t>(
        &self,
        worker: &mut Worker<'_>,
        input: AnsweredInput<'t>,
    ) -> Result<Consulted<'t>> {
        let (text, limits) = (input.text.as_bytes(), self.solver_limits);
        let traced = self
            .traced_solver
            .get()
            .filter(|_| matches!(input.pace, Pace::Guided { traces: true, .. }));
        let cutoff = if let Pace::Guided { cutoff, .. } = input.pace { cutoff } else { None };
        let time = cutoff.map_or(limits.time, |cutoff| cutoff.min(limits.time));
        let can_fork = input.pace != Pace::Ordinary && !self.judge.problem().has_dialogue();
        if let Some(program) = traced.or(self.solver.program()).filter(|_| can_fork)
            && let Some(Forked { run, trace }) =
                program.run_forked(worker.executor, &Limits { time, ..limits }, text)?
        {
            if run.succeeded {
                let (answer, time) = (run.output, run.cpu);
                return Ok(Consulted::Answered(AnsweredInput {
                    answer,
                    time,
                    trace,
                    is_forked: true,
                    ..input
                }));
            }
            if run.timed_out && time < limits.time {
                return Ok(Consulted::GivenUp);
            }
            // Nobody is blamed for this, so it is not worth waiting for a second time.
            if run.timed_out && traced.is_none() {
                let what = format!("used more than {} of CPU time", seconds(limits.time));
                return Ok(Consulted::Unanswered(NoAnswer {
                    what,
                    stderr: String::new(),
                    was_stopped: true,
                }));
            }
        }
        let (file, answer) = (worker.scratch_file("input", text)?, worker.scratch("answer")?);
        let started = Instant::now();
        if let Solved::Failed(why) =
            self.solver.solve(worker, self.judge.task()?, limits, Case::new(&file, &answer))?
        {
            return Ok(Consulted::Unanswered(why));
        }
        let (time, answer) =
            (started.elapsed(), fs::read(&answer).map_err(Error::reading(&answer))?);
        Ok(Consulted::Answered(AnsweredInput { answer, time, is_forked: false, ..input }))
    }

    fn refusal(
        &self,
        worker: &mut Worker<'_>,
        text: &str,
        validity: &Validity,
    ) -> Result<Option<String>> {
        let problem = self.judge.problem();
        match validity {
            Validity::Invalid(rejection) => return Ok(Some(rejection.to_string())),
            Validity::Valid(groups) if groups.is_empty() && problem.needs_group() => {
                return Ok(Some("it is in no group".to_owned()));
            }
            Validity::Valid(groups)
                if !self.groups.is_empty() && !self.groups.iter().any(|it| groups.contains(it)) =>
            {
                return Ok(Some("it is in none of the groups that are searched".to_owned()));
            }
            Validity::Valid(_) => {}
        }
        for command in &self.validator_commands {
            let input = worker.scratch_file("input", text.as_bytes())?;
            if let Some(rejection) = command.ask(worker, problem, &input)? {
                return Ok(Some(rejection.to_string()));
            }
        }
        Ok(None)
    }
}
