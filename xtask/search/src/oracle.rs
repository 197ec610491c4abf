//! What knows the truth in a search: whether an input is valid, and what its answer is.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use hardcase_base::files::write_new;
use hardcase_base::wording::seconds;
use hardcase_base::{Error, Limits, Result};
use hardcase_exec::{Executor, Forked, Program, Source, Trace, Worker, listing_of};
use hardcase_generators::internal::assumptions;
use hardcase_judge::{
    Case, CheckOptions, Contestant, ForkedOutcome, Judge, NoAnswer, ReadySolver, Solved,
    TestResult, ValidatorCommand, Validity, keep_input,
};
use hardcase_model::{Solver, Test, Verdict};
use log::info;

use crate::options::SearchOptions;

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
    pace: Pace,
    /// Whether the answer is that of a forked run, which no failure may rest on.
    is_forked: bool,
}

impl<'a> AnsweredInput<'a> {
    /// A test of the suite, whose input is `text`.
    pub(crate) fn of_test(test: &Test, text: &'a str) -> Result<Self> {
        let answer = fs::read(&test.answer).map_err(Error::reading(&test.answer))?;
        Ok(Self { answer, ..Self::unanswered(text, test.groups.clone(), Pace::Forked) })
    }

    fn unanswered(text: &'a str, groups: Vec<usize>, pace: Pace) -> Self {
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

/// The validators and the solver of a search, built.
pub struct Oracle<'a> {
    pub(crate) judge: &'a Judge,
    pub(crate) solver: ReadySolver,
    solver_limits: Limits,
    /// A traced build of the solver, once a search listens to it.
    pub(crate) traced_solver: OnceLock<Program>,
    /// Whether the solver is the very program under test. Its output then stands for the answer, so
    /// only crashes, limits and a checker's own rules can make it fail.
    pub(crate) is_tested_itself: bool,
    validator_commands: Vec<ValidatorCommand>,
}

impl<'a> Oracle<'a> {
    /// Builds the oracle. Answers come from the problem's reference, unless `options` name another
    /// solver. If `tested` is the reference itself, they come from the brute force, whose limits
    /// follow `check`.
    pub fn new(
        judge: &'a Judge,
        options: &SearchOptions,
        tested: Option<&Source>,
        check: &CheckOptions,
    ) -> Result<Self> {
        let (problem, mut validator_commands) = (judge.problem(), Vec::new());
        for validator in &options.validators {
            let (who, program) = validator.build(judge, "validator")?;
            validator_commands.push(ValidatorCommand { who, program });
        }
        let brute_limits = judge.limits_for(check, None)?.limits.for_brute_force();
        let is_tested = |solver: &Solver| matches!(solver, Solver::Program(path) if is_same(judge.executor(), &Source::file(path), tested));
        let (solver, solver_limits, is_tested_itself) =
            match (&options.against, &problem.reference, &problem.brute_force) {
                (Some(brute_force), ..) => {
                    let (who, program) = brute_force.build(judge, "brute force")?;
                    let is_tested = brute_force.arguments.is_empty()
                        && is_same(judge.executor(), &brute_force.source, tested);
                    (ReadySolver::of_program(who, program), brute_limits, is_tested)
                }
                (None, Some(reference), Some(brute_force)) if is_tested(reference) => (
                    judge.solver("brute force", brute_force)?,
                    brute_limits,
                    is_tested(brute_force),
                ),
                (None, Some(reference), _) => {
                    let solver = judge.solver("reference solution", reference)?;
                    (solver, problem.limits.generous(), is_tested(reference))
                }
                (None, None, _) => {
                    let message =
                        "nothing says what the right answer is; name a solution with --against";
                    return Err(Error::Request(message.to_owned()));
                }
            };
        info!("answers come from {}", solver.who);
        // Build these now, so that it does not use up the search's time.
        judge.validators()?;
        judge.task()?;
        Ok(Self {
            is_tested_itself,
            validator_commands,
            ..Self::of_solver(judge, solver, solver_limits)
        })
    }

    /// The oracle whose answers come from `solver`, and that has only the problem's own validators.
    pub(crate) fn of_solver(judge: &'a Judge, solver: ReadySolver, solver_limits: Limits) -> Self {
        let (traced_solver, validator_commands) = (OnceLock::new(), Vec::new());
        Self {
            judge,
            solver,
            solver_limits,
            traced_solver,
            is_tested_itself: false,
            validator_commands,
        }
    }

    pub(crate) fn has_validator_programs(&self) -> bool {
        self.judge.problem().all_validators().next().is_some()
            || !self.validator_commands.is_empty()
    }

    /// The promises of the format that only a program could check, if there is no such program.
    pub(crate) fn unchecked_promises(&self) -> Vec<String> {
        let problem = self.judge.problem();
        let is_checked = problem.validates_every_test() || !self.validator_commands.is_empty();
        let Some(input) = problem.format.as_ref().filter(|_| !is_checked) else {
            return Vec::new();
        };
        assumptions(&input.format).into_iter().map(str::to_owned).collect()
    }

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

    fn solve<'t>(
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
        let can_fork =
            input.pace != Pace::Ordinary && self.judge.problem().task.interactor().is_none();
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
        let (file, answer) = (scratch_file(worker, "input", text)?, worker.scratch("answer")?);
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
        // A closed group has no rule, so any valid input might have been made for it.
        let needs_group =
            !problem.groups.is_empty() && !problem.groups.iter().any(|it| it.is_closed);
        match validity {
            Validity::Invalid(rejection) => return Ok(Some(rejection.to_string())),
            Validity::Valid(groups) if groups.is_empty() && needs_group => {
                return Ok(Some("it is in no group".to_owned()));
            }
            Validity::Valid(_) => {}
        }
        for command in &self.validator_commands {
            let input = scratch_file(worker, "input", text.as_bytes())?;
            if let Some(rejection) = command.ask(worker, problem, &input)? {
                return Ok(Some(rejection.to_string()));
            }
        }
        Ok(None)
    }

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
        let run = self.run_ordinarily(worker, contestant, input)?;
        match (&run, forked) {
            (Run::Passed(_), ForkedOutcome::Failed) => {
                contestant.program.give_up_forking("it failed only when it was forked");
            }
            (Run::Failed(_), _) if input.is_forked => {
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
        Ok(run)
    }

    pub(crate) fn run_ordinarily(
        &self,
        worker: &mut Worker<'_>,
        contestant: Contestant<'_>,
        AnsweredInput { text, answer, .. }: &AnsweredInput<'_>,
    ) -> Result<Run> {
        let input = scratch_file(worker, "input", text.as_bytes())?;
        let answer = scratch_file(worker, "answer", answer)?;
        let output =
            if self.is_tested_itself { answer.clone() } else { worker.scratch("output")? };
        let result = self.judge.task()?.judge_into(
            worker,
            contestant,
            Case::new(&input, &answer),
            &output,
        )?;
        match result.verdict {
            Verdict::Accepted => Ok(Run::Passed(Box::new(result))),
            Verdict::JudgeError => {
                let error = Error::helper("on a drawn input,", result.message, result.stderr);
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
        let input = scratch_file(worker, "input", text.as_bytes())?;
        let answer = scratch_file(worker, "answer", &answered.answer)?;
        let (other, limits) = (worker.scratch("other")?, problem.limits.for_brute_force());
        if let Solved::Failed(_) = solver.solve(worker, task, limits, Case::new(&input, &other))? {
            return Ok(false);
        }
        Ok(checker.decide(worker, Case::new(&input, &answer), &other)?.verdict != Verdict::Accepted)
    }
}

fn scratch_file(worker: &mut Worker<'_>, name: &str, bytes: &[u8]) -> Result<PathBuf> {
    let path = worker.scratch(name)?;
    write_new(&path, bytes).map(|()| path)
}

/// Whether both are one program, or copies of one.
fn is_same(executor: &Executor, own: &Source, other: Option<&Source>) -> bool {
    match (own, other) {
        (Source::File(own), Some(Source::File(other))) => {
            let has_same_path = own.canonicalize().ok() == other.canonicalize().ok();
            let listing = |path| listing_of(executor, path).ok().flatten();
            let sources = |path| listing(path).map(|it| Vec::from_iter(it.files.into_values()));
            has_same_path || sources(own).is_some_and(|own| Some(own) == sources(other))
        }
        (Source::Command(own), Some(Source::Command(other))) => own == other,
        _ => false,
    }
}

fn start_of(path: &Path) -> String {
    let mut bytes = Vec::new();
    // An interactive task leaves no output file, which reads as an empty one.
    let _ = File::open(path).and_then(|file| file.take(KEPT_BYTES).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}
