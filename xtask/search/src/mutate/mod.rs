//! Small mistakes in the accepted solutions, to see which of them the tests let through, and in
//! the checker.

mod checker;
mod conditions;
pub(crate) mod edits;
mod outputs;
mod proof;
mod suite_run;
mod survivors;
mod table;
pub(crate) mod tokens;

use std::time::{Duration, Instant};

use hardcase_base::{Blame, Error, Limits, Result};
use hardcase_exec::{BuildOptions, Built, Event, Program, Source, precompile, wanted_headers};
use hardcase_generators::Rng;
use hardcase_judge::{CheckOptions, Contestant, Judge, Skipping, Submission};
use hardcase_model::{Omission, Suite, Verdict};
use hardcase_suite::make_suite;

use self::checker::{Attempt, mutate_checker};
pub use self::checker::{CheckerFate, CheckerMutant, CheckerMutation};
use self::edits::{Edit, edits};
pub use self::proof::Culprit;
use self::proof::Proof;
use self::survivors::{Budget, ProofSearchResult, Survivor, expose};
pub use self::table::Kind;
use self::tokens::Family;
use crate::oracle::Counterexample;

/// The budget for one problem, unless one is given.
const BUDGET: Duration = Duration::from_secs(300);
/// The most of the budget that the checker's mutants get.
const CHECKER_SHARE: f64 = 0.4;
/// The share of the rest after which no more mutants are started.
const JUDGING_SHARE: f64 = 0.7;

/// How to mutate.
#[derive(Clone, Debug, Default)]
pub struct MutateOptions {
    /// Replaces the problem's time limit.
    pub time_limit: Option<Duration>,
    /// How long to take, once the tests are made and the solutions have passed them.
    pub budget: Option<Duration>,
    /// Another value gives another order of mutants, and other inputs.
    pub seed: u64,
}

/// An accepted solution with one mistake.
#[derive(Clone, Debug)]
pub struct Mutant {
    /// The solution's name, with its folder.
    pub solution: String,
    /// The sort of mistake.
    pub kind: Kind,
    /// The changed line's number, from 1.
    pub line: usize,
    /// That line as it was.
    pub before: String,
    /// That line as it is.
    pub after: String,
    /// What became of it.
    pub fate: Fate,
}

/// What became of a mutant.
#[derive(Clone, Debug)]
pub enum Fate {
    /// It fails the test of this name.
    Caught(String),
    /// It passes every test, and fails on another input.
    Hole {
        /// That input, shrunk.
        failure: Box<Counterexample>,
        /// Who is wrong there.
        culprit: Culprit,
    },
    /// It passes every test, and nothing that was tried tells it from the reference.
    Undecided,
    /// It does not compile.
    NotBuilt,
    /// The budget ran out first.
    NotTried,
}

/// What mutating a problem's solutions came to.
#[derive(Clone, Debug, Default)]
pub struct Mutation {
    /// The solutions that were mutated.
    pub solutions: Vec<String>,
    /// By solution, in the order of its source.
    pub mutants: Vec<Mutant>,
    /// The mutants of the checker, if that is a program.
    pub checker: Option<CheckerMutation>,
    /// On how many further inputs the undecided ones agreed with the reference.
    pub inputs: u64,
    /// False if some mutant needed stress-testing, and no input was tried on it.
    pub was_searched: bool,
    /// Whether those inputs and the tests were all that the format allows.
    pub is_exhaustive: bool,
    /// What the result does not cover.
    pub omissions: Vec<Omission>,
    /// What else the user should know.
    pub warnings: Vec<String>,
}

/// An accepted solution that passes the suite.
struct Original {
    name: String,
    submission: Submission,
    program: Program,
    limits: Limits,
    family: Family,
}

/// Judges the mutants of the problem's accepted solutions, and stress-tests those that pass.
pub fn mutate(judge: &Judge, options: &MutateOptions) -> Result<Mutation> {
    let check = CheckOptions {
        time_limit: options.time_limit,
        skipping: Skipping { fail_fast: true, all: false },
        ..CheckOptions::default()
    };
    let (executor, suite) = (judge.executor(), make_suite(judge)?);
    let mut warnings = suite.warnings.clone();
    let (originals, left_out) = originals(judge, &suite, &check)?;
    let mut omissions = suite.omissions.clone();
    omissions.extend(Omission::unnamed("not-mutated", "solution", "not mutated", left_out.len()));
    warnings.extend(left_out);
    wanted_headers(executor).iter().try_for_each(|options| precompile(executor, options))?;
    let (before_checker, budget) = (Instant::now(), options.budget.unwrap_or(BUDGET));
    let share = budget.mul_f64(CHECKER_SHARE);
    let checker = match mutate_checker(judge, &suite, share, options.seed)? {
        Attempt::Made(mutation) => Some(mutation),
        Attempt::Needless => None,
        Attempt::Impossible(why) => {
            warnings.push(format!("the checker is not mutated: {why}"));
            omissions.extend(Omission::unnamed("checker-not-mutated", "checker", "not mutated", 1));
            None
        }
    };
    let of_checker = checker.iter().flat_map(|checker| &checker.mutants);
    let untried = of_checker.filter(|it| matches!(it.fate, CheckerFate::NotTried)).count();
    let trouble = "of the checker not tried in time";
    omissions.extend(Omission::unnamed("checker-out-of-time", "mutant", trouble, untried));
    let (started, budget) = (Instant::now(), budget - before_checker.elapsed().min(share));

    let mut planned: Vec<(&Original, Edit)> = Vec::new();
    for original in &originals {
        let edits = edits(&original.program.text, original.family);
        planned.extend(edits.into_iter().map(|edit| (original, edit)));
    }
    // Shuffle, so that a run that is cut short has still seen some of everything.
    let mut order: Vec<usize> = (0..planned.len()).collect();
    Rng::new("mutate", "order", options.seed).shuffle(&mut order);
    let deadline = started + budget.mul_f64(JUDGING_SHARE);
    let run = suite_run::SuiteRun::new(judge, &suite, deadline)?;
    executor.tell(Event::Began("judging mutants", Some(order.len())));
    let judged = executor.in_parallel(&order, |worker, &position| {
        let (original, edit) = &planned[position];
        run.judge(worker, original, edit).inspect(|_| executor.tell(Event::Stepped(&original.name)))
    })?;
    warnings.extend(run.warning());

    let (mut fates, mut survivors) = (vec![Fate::NotTried; planned.len()], Vec::new());
    for (position, (fate, program)) in order.into_iter().zip(judged) {
        fates[position] = fate;
        survivors.extend(program.map(|program| (position, program)));
    }
    let programs: Vec<_> = (survivors.iter())
        .map(|(position, program)| {
            let Original { program: original, limits, .. } = planned[*position].0;
            Survivor { mutant: Contestant { program, limits: *limits }, original }
        })
        .collect();
    let budget = Budget { deadline: started + budget, is_open_ended: options.budget.is_some() };
    let ProofSearchResult { proofs, inputs, is_exhaustive, warning } =
        expose(judge, &suite, &programs, options.seed, budget)?;
    for ((position, _), proof) in survivors.iter().zip(proofs) {
        if let Some(Proof { failure, culprit }) = proof {
            fates[*position] = Fate::Hole { failure: Box::new(failure), culprit };
        }
    }
    warnings.extend(warning);

    let mutant = |((original, edit), fate): (&(&Original, Edit), Fate)| {
        let (line, before, after) = edit.lines(&original.program.text);
        Mutant { solution: original.name.clone(), kind: edit.kind, line, before, after, fate }
    };
    let mutants: Vec<Mutant> = planned.iter().zip(fates).map(mutant).collect();
    let solutions = originals.iter().map(|original| original.name.clone()).collect();
    let was_searched = survivors.is_empty() || inputs > 0 || is_exhaustive;
    let untried = mutants.iter().filter(|it| matches!(it.fate, Fate::NotTried)).count();
    let unsearched = if was_searched { 0 } else { survivors.len() };
    omissions.extend(Omission::unnamed("out-of-time", "mutant", "not tried in time", untried));
    omissions.extend(Omission::unnamed(
        "not-searched",
        "passing mutant",
        "not stress-tested",
        unsearched,
    ));
    Ok(Mutation {
        solutions,
        mutants,
        checker,
        inputs,
        was_searched,
        is_exhaustive,
        omissions,
        warnings,
    })
}

/// The accepted solutions to mutate, and why the others are not. One that fails a test is left out, since all its mutants would
/// seem to be caught.
fn originals(
    judge: &Judge,
    suite: &Suite,
    check: &CheckOptions,
) -> Result<(Vec<Original>, Vec<String>)> {
    let (mut originals, mut left_out) = (Vec::new(), Vec::new());
    let problem = judge.problem();
    for solution in problem.solutions.iter().filter(|it| it.expected == [Verdict::Accepted]) {
        let name = solution.name();
        match original(judge, suite, check, &name, &Source::file(&solution.path)) {
            Ok(original) => originals.extend(original),
            Err(error) if error.blame() == Blame::Call => {
                left_out.push(format!("{name} is not mutated: {error}"));
            }
            Err(error) => return Err(error),
        }
    }
    if originals.is_empty() {
        let reasons: String = left_out.iter().map(|reason| format!("\n{reason}")).collect();
        return Err(Error::Request(format!(
            "{} has no accepted solution in C, C++ or Python that passes here; add one{reasons}",
            problem.id
        )));
    }
    Ok((originals, left_out))
}

/// Builds one solution, and checks that it passes. `None` if the table has no mistakes for its
/// language.
fn original(
    judge: &Judge,
    suite: &Suite,
    check: &CheckOptions,
    name: &str,
    source: &Source,
) -> Result<Option<Original>> {
    let submission = judge.submission(source, &BuildOptions::default())?;
    let language =
        judge.executor().languages().of_source(&submission.source, &submission.options)?;
    let Some(family) = language.and_then(Family::of) else { return Ok(None) };
    let program = match submission.build(&mut judge.executor().worker())? {
        Built::Ready(program) => program,
        Built::Failed(error) => {
            return Err(Error::Request(format!("it does not compile: {}", error.summary)));
        }
    };
    let results = judge.run_tests(&program, &Vec::from_iter(&suite.tests), check)?;
    if let Some(test) = results.iter().find(|test| test.verdict.is_failure()) {
        return Err(Error::Request(format!("it gets {} on {}", test.verdict, test.name)));
    }
    let limits = judge.limits_for(check, Some(&program))?.limits;
    Ok(Some(Original { name: name.to_owned(), submission, program, limits, family }))
}
