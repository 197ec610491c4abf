//! Searching for inputs that show up the mutants which pass the suite.
//!
//! One stream of inputs serves all of them, so each input is made and answered only once.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hardcase_base::{Error, Result, digest};
use hardcase_exec::{Event, Program, Worker};
use hardcase_judge::{CheckOptions, Contestant, Judge};
use hardcase_model::Suite;

use super::proof::{Proof, Prover};
use crate::guide::{Candidate, GuideOptions, listening_to_accepted};
use crate::inputs::InputSource;
use crate::options::SearchOptions;
use crate::oracle::{AnsweredInput, Counterexample, Oracle};
use crate::search::{Objective, Tally, search};

/// The search ends after this many inputs in a row that were known or invalid.
const EXHAUSTED: usize = 2000;

/// Unless the user gives a budget or the domain is listed, the search ends after this many inputs,
/// so that it is repeatable.
const REPEATABLE_INPUTS: u64 = 1000;

/// A mutant that passes every test.
pub struct Survivor<'a> {
    pub mutant: Contestant<'a>,
    /// The accepted solution that it was made from.
    pub original: &'a Program,
}

/// When the search ends.
pub struct Budget {
    pub deadline: Instant,
    /// Whether it goes on past [`REPEATABLE_INPUTS`], with a guide.
    pub is_open_ended: bool,
}

/// What the search came to.
#[derive(Default)]
pub struct ProofSearchResult {
    /// For each survivor, the input that shows it to be wrong.
    pub proofs: Vec<Option<Proof>>,
    /// How many inputs the remaining survivors passed.
    pub inputs: u64,
    pub is_exhaustive: bool,
    pub warning: Option<String>,
}

/// Looks for inputs outside `suite` on which `survivors` fail.
pub fn expose(
    judge: &Judge,
    suite: &Suite,
    survivors: &[Survivor<'_>],
    seed: u64,
    mut budget: Budget,
) -> Result<ProofSearchResult> {
    let unsearched = |why: Option<&str>| ProofSearchResult {
        proofs: vec![None; survivors.len()],
        warning: why.map(|why| format!("the mutants that pass were not stress-tested: {why}")),
        ..ProofSearchResult::default()
    };
    if survivors.is_empty() {
        return Ok(unsearched(None));
    }
    let has_generator = judge.problem().recipe().is_some_and(|it| it.varies_with_seed());
    if judge.problem().format.is_none() && !has_generator {
        return Ok(unsearched(Some("there is no input.format to draw inputs from")));
    }
    // With the seed 0, the problem's own generators would only repeat the suite.
    let options = SearchOptions { seed: seed.wrapping_add(1), ..SearchOptions::default() };
    let oracle = Oracle::new(judge, &options, None, &CheckOptions::default())?;
    let mut source = match InputSource::new(judge, None, &options) {
        Err(Error::Request(_)) => {
            return Ok(unsearched(Some("no input can be drawn; list a generator")));
        }
        source => source?,
    };
    if !oracle.unchecked_promises().is_empty() {
        return Ok(unsearched(Some(
            "nothing checks the format's `assume`, so no input would prove anything",
        )));
    }
    budget.is_open_ended |= source.domain.is_some();
    let known = suite.tests.iter().filter_map(|test| digest::of_file(&test.input).ok()).collect();
    let (deadline, prover) = (budget.deadline, Prover::new(&oracle, budget.deadline));
    let (time, exposed) = (deadline.saturating_duration_since(Instant::now()), unsearched(None));
    let mut objective =
        ProofSearch { oracle: &oracle, survivors, budget, time, seed, prover, exposed };
    judge.executor().tell(STAGE);
    let tally = search(&oracle, &mut source, &mut objective, deadline, known)?;

    let has_survivors = objective.left().next().is_some();
    let mut exposed = objective.exposed;
    let unanswered = tally
        .reach
        .first_failure
        .map(|why| format!("{} {} on a drawn input", oracle.solver.who, why.what));
    exposed.warning = unanswered.or(exposed.warning);
    // A validator that rejects one test case rejects its whole file, leaving the others untried.
    let is_listed = source
        .domain
        .is_some_and(|domain| domain.cases.is_none() || !oracle.has_validator_programs());
    let is_all_tried = tally.has_run_out && Instant::now() < deadline && exposed.warning.is_none();
    exposed.is_exhaustive = has_survivors && is_listed && is_all_tried;
    Ok(exposed)
}

const STAGE: Event<'_> = Event::Began("stress-testing mutants", None);

/// The objective: a proof against each survivor.
struct ProofSearch<'a> {
    oracle: &'a Oracle<'a>,
    survivors: &'a [Survivor<'a>],
    budget: Budget,
    /// How long it had when it started.
    time: Duration,
    seed: u64,
    prover: Prover<'a>,
    exposed: ProofSearchResult,
}

/// How the survivors did on one input.
#[derive(Default)]
struct SurvivorRuns {
    /// Each failure, with the position of its survivor.
    failures: Vec<(usize, Counterexample)>,
    /// Why one of them could not be judged.
    checker_error: Option<String>,
    /// Whether the time ran out before all had run.
    is_cut_short: bool,
}

impl ProofSearch<'_> {
    /// The positions of the survivors against which there is no proof yet.
    fn left(&self) -> impl Iterator<Item = usize> {
        (0..self.survivors.len()).filter(|&position| self.exposed.proofs[position].is_none())
    }
}

impl Objective for ProofSearch<'_> {
    type Observation = SurvivorRuns;
    const BATCH: usize = 4;
    const KEEPS_WITHIN_REACH: bool = false;

    fn wants_more(&self, tally: &Tally) -> bool {
        self.left().next().is_some()
            && Instant::now() < self.budget.deadline
            && (self.budget.is_open_ended || self.exposed.inputs < REPEATABLE_INPUTS)
            && tally.fruitless < EXHAUSTED
    }

    fn guidance(&mut self, _tally: &Tally) -> Result<Option<GuideOptions>> {
        let time_left = self.budget.deadline.saturating_duration_since(Instant::now());
        let is_due = self.exposed.inputs >= REPEATABLE_INPUTS || time_left < self.time / 2;
        if !is_due || !self.budget.is_open_ended {
            return Ok(None);
        }
        let options = listening_to_accepted(self.oracle, self.seed, time_left)?;
        self.oracle.judge.executor().tell(STAGE);
        Ok(Some(options))
    }

    fn observe(
        &self,
        worker: &mut Worker<'_>,
        input: &AnsweredInput<'_>,
        _: Option<&Arc<Candidate>>,
    ) -> Result<SurvivorRuns> {
        let mut round = SurvivorRuns::default();
        for position in self.left() {
            if Instant::now() > self.budget.deadline {
                return Ok(SurvivorRuns { is_cut_short: true, ..round });
            }
            match self.oracle.run(worker, self.survivors[position].mutant, input) {
                Ok(run) => round.failures.extend(run.failure().map(|failure| (position, failure))),
                Err(error @ (Error::Helper { .. } | Error::OnInput { .. })) => {
                    _ = round.checker_error.get_or_insert(error.to_string())
                }
                Err(error) => return Err(error),
            }
        }
        Ok(round)
    }

    fn hear(&mut self, round: SurvivorRuns, _origin: &str) -> Result<ControlFlow<()>> {
        self.exposed.inputs += u64::from(!round.is_cut_short || !round.failures.is_empty());
        self.exposed.warning = self.exposed.warning.take().or(round.checker_error);
        for (position, failure) in round.failures {
            if self.exposed.proofs[position].is_none() {
                let Survivor { mutant, original } = self.survivors[position];
                self.exposed.proofs[position] = self.prover.prove(mutant, original, failure)?;
                self.oracle.judge.executor().tell(STAGE);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn progress(&self, _tally: &Tally) -> String {
        let left = self.left().count();
        format!(
            "{} inputs, {} holes, {left} left",
            self.exposed.inputs,
            self.survivors.len() - left
        )
    }
}
