//! What knows the truth in a search: whether an input is valid, and what its answer is.

mod answering;
mod judging;

use std::sync::OnceLock;

use hardcase_base::{Error, Limits, Result};
use hardcase_exec::{Executor, Program, Source, listing_of};
use hardcase_generators::internal::assumptions;
use hardcase_judge::{CheckOptions, Judge, ReadySolver, ValidatorCommand};
use hardcase_model::Solver;
use log::info;

pub use self::answering::AnsweredInput;
pub(crate) use self::answering::{Consulted, Pace, text_of};
pub use self::judging::{Counterexample, Run};
use crate::options::SearchOptions;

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
    /// As [`SearchOptions::groups`].
    pub(crate) groups: Vec<usize>,
}

impl<'a> Oracle<'a> {
    /// Builds the oracle. Answers come from the problem's reference, unless `options` name another
    /// solver. If `tested` is the reference itself, or there is no reference, they come from the
    /// brute force, whose limits follow `check`. With neither, `tested` runs without answers.
    pub fn new(
        judge: &'a Judge,
        options: &SearchOptions,
        tested: Option<&Source>,
        check: &CheckOptions,
    ) -> Result<Self> {
        let problem = judge.problem();
        let brute_limits = judge.limits_for(check, None)?.limits.for_brute_force();
        let is_tested = |solver: &Solver| matches!(solver, Solver::Program(path) if is_same(judge.executor(), &Source::file(path), tested));
        let (solver, solver_limits, is_tested_itself) =
            match (&options.against, &problem.reference, &problem.brute_force) {
                (Some(brute_force), ..) => {
                    let (who, program) = brute_force.build_solver(judge, &check.build.files)?;
                    let is_tested = brute_force.arguments.is_empty()
                        && is_same(judge.executor(), &brute_force.source, tested);
                    (ReadySolver::of_program(who, program), brute_limits, is_tested)
                }
                (None, reference, Some(brute_force))
                    if reference.as_ref().is_none_or(is_tested) =>
                {
                    (
                        judge.solver("brute force", brute_force)?,
                        brute_limits,
                        is_tested(brute_force),
                    )
                }
                (None, Some(reference), _) => {
                    let solver = judge.solver("reference solution", reference)?;
                    (solver, problem.limits.generous(), is_tested(reference))
                }
                (None, None, _) => {
                    let Some(tested) = tested else {
                        let message = "nothing says what the right answer is; \
                                       put a solution in solutions/accepted/";
                        return Err(Error::Request(message.to_owned()));
                    };
                    let built = judge.build_solution(tested, &check.build)?;
                    return Self::without_answers(
                        judge,
                        options,
                        &built.required(&tested.label())?,
                    );
                }
            };
        info!("answers come from {}", solver.who);
        Self { is_tested_itself, ..Self::of_solver(judge, solver, solver_limits) }.within(options)
    }

    /// The oracle for a search in which only `tested` runs, and nothing is compared.
    pub(crate) fn without_answers(
        judge: &'a Judge,
        options: &SearchOptions,
        tested: &Program,
    ) -> Result<Self> {
        let solver = ReadySolver::of_program("the solution".to_owned(), tested.clone());
        let oracle = Self::of_solver(judge, solver, judge.problem().limits);
        Self { is_tested_itself: true, ..oracle }.within(options)
    }

    /// The same oracle, which keeps to the validators and the groups of `options`.
    fn within(mut self, options: &SearchOptions) -> Result<Self> {
        for validator in &options.validators {
            let (who, program) = validator.build(self.judge, "validator")?;
            self.validator_commands.push(ValidatorCommand { who, program });
        }
        // Build these now, so that it does not use up the search's time.
        self.judge.validators()?;
        self.judge.task()?;
        Ok(Self { groups: options.groups.clone(), ..self })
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
            groups: Vec::new(),
        }
    }

    /// Whether outputs ought to be compared with answers, and yet nothing makes those.
    pub(crate) fn lacks_answers(&self) -> bool {
        self.is_tested_itself && self.judge.problem().has_answers()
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
