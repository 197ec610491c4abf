//! Second opinions: the other accepted solutions and the brute force, which must agree with the reference.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use hardcase_base::{Error, Result};
use hardcase_exec::Worker;
use hardcase_judge::Contestant;
use hardcase_model::{Solver, Verdict};

use super::members::Member;
use super::report::Disagreement;
use crate::oracle::{AnsweredInput, Consulted, Counterexample, Oracle, Pace};
use crate::shrink::{Finding, shrink_failure};
use crate::time_share::TimeShare;

/// The part of the time that all opinions together get.
const SHARE: f64 = 0.16;
const SHRINK_TIME: Duration = Duration::from_secs(10);
/// The brute force starts with inputs up to this long, and halves that whenever it gives no answer.
const BRUTE_FORCE_BYTES: usize = 2000;

/// A failure that shows an error in the problem.
pub struct Dispute {
    /// The position of the accepted solution that fails.
    member: usize,
    is_against_brute_force: bool,
    failure: Counterexample,
}

pub struct Opinions<'a> {
    oracle: &'a Oracle<'a>,
    accepted: &'a [Member<'a>],
    /// The position of the reference among those, or else of the one that stands for it.
    main: usize,
    brute_force: Option<Oracle<'a>>,
    brute_force_bytes: AtomicUsize,
    /// For each accepted solution. That of the reference goes to the brute force.
    shares: Vec<TimeShare>,
    brute_force_share: TimeShare,
}

impl<'a> Opinions<'a> {
    pub fn new(oracle: &'a Oracle<'a>, accepted: &'a [Member<'a>]) -> Result<Self> {
        let (judge, problem) = (oracle.judge, oracle.judge.problem());
        let brute_force = problem.brute_force.as_ref().map(|it| judge.solver("brute force", it));
        let limits = problem.limits.for_brute_force();
        let brute_force = brute_force.transpose()?.map(|it| Oracle::of_solver(judge, it, limits));
        let main = accepted.iter().position(|it| is_reference(oracle, it)).unwrap_or(0);
        let share =
            || TimeShare::new(SHARE / accepted.len().max(1) as f64, judge.executor().jobs());
        let (shares, brute_force_bytes) =
            (accepted.iter().map(|_| share()).collect(), BRUTE_FORCE_BYTES.into());
        Ok(Self {
            oracle,
            accepted,
            main,
            brute_force,
            brute_force_bytes,
            shares,
            brute_force_share: share(),
        })
    }

    /// The reference, or the accepted solution that stands for one that is no such solution.
    pub fn main(&self) -> Option<&'a Member<'a>> {
        self.accepted.get(self.main)
    }

    /// Asks those that have time left.
    pub fn ask_some(
        &self,
        worker: &mut Worker<'_>,
        input: &AnsweredInput<'_>,
        is_promising: bool,
    ) -> Result<Option<Dispute>> {
        let others =
            (0..self.accepted.len()).filter(|&it| !is_reference(self.oracle, &self.accepted[it]));
        for member in others {
            let asked = self.shares[member].spend(is_promising, || self.ask(worker, member, input));
            if let Some(dispute) = asked.transpose()?.flatten().filter(Dispute::is_error) {
                return Ok(Some(dispute));
            }
        }
        let asked =
            self.brute_force_share.spend(is_promising, || self.ask_brute_force(worker, input.text));
        Ok(asked.transpose()?.flatten())
    }

    /// Every failure on `input`, time-outs too. The reference is run as well.
    pub fn ask_all(
        &self,
        worker: &mut Worker<'_>,
        input: &AnsweredInput<'_>,
    ) -> Result<Vec<Dispute>> {
        let each = (0..self.accepted.len()).map(|member| self.ask(worker, member, input));
        let mut disputes = each.filter_map(Result::transpose).collect::<Result<Vec<_>>>()?;
        disputes.extend(self.ask_brute_force(worker, input.text)?);
        Ok(disputes)
    }

    fn ask(
        &self,
        worker: &mut Worker<'_>,
        member: usize,
        input: &AnsweredInput<'_>,
    ) -> Result<Option<Dispute>> {
        let failure = self.oracle.run(worker, self.accepted[member].contestant(), input)?.failure();
        Ok(failure.map(|failure| Dispute { member, is_against_brute_force: false, failure }))
    }

    fn ask_brute_force(&self, worker: &mut Worker<'_>, text: &str) -> Result<Option<Dispute>> {
        let is_in_reach = text.len() <= self.brute_force_bytes.load(Ordering::Relaxed);
        let (Some(oracle), Some(main), true) = (&self.brute_force, self.main(), is_in_reach) else {
            return Ok(None);
        };
        let input = match oracle.consult(worker, text, Pace::Forked)? {
            Consulted::Answered(input) => input,
            Consulted::Invalid(_) | Consulted::GivenUp => return Ok(None),
            Consulted::Unanswered(_) => {
                self.brute_force_bytes.fetch_min((text.len() / 2).max(40), Ordering::Relaxed);
                return Ok(None);
            }
        };
        let failure = oracle.run(worker, main.contestant(), &input)?.failure();
        let dispute = failure.map(|failure| Dispute {
            member: self.main,
            is_against_brute_force: true,
            failure,
        });
        Ok(dispute.filter(Dispute::is_error))
    }

    pub fn member_of(&self, dispute: &Dispute) -> &'a Member<'a> {
        &self.accepted[dispute.member]
    }

    pub fn is_about_reference(&self, dispute: &Dispute) -> bool {
        is_reference(self.oracle, self.member_of(dispute))
    }

    /// Shrinks `dispute`, whose input came from `origin`.
    pub fn shrink(&self, dispute: Dispute, origin: &str) -> Result<Disagreement> {
        let brute_force = self.brute_force.as_ref().filter(|_| dispute.is_against_brute_force);
        let (oracle, member) = (brute_force.unwrap_or(self.oracle), self.member_of(&dispute));
        let finding = shrunk(oracle, member.contestant(), dispute.failure, origin)?;
        Ok(Disagreement {
            solution: member.solution.name(),
            against: Some(oracle.solver.who.clone()),
            finding,
        })
    }

    /// The failure of the reference itself on `text`, if it fails again when it is judged alone.
    pub fn crash_of_reference(&self, text: &str) -> Result<Option<Disagreement>> {
        let (judge, problem) = (self.oracle.judge, self.oracle.judge.problem());
        let (Some(reference), Some(program)) = (&problem.reference, self.oracle.solver.program())
        else {
            return Err(Error::helper(
                &self.oracle.solver.who,
                "gives no answer for a valid input",
                "",
            ));
        };
        let limits = problem.limits.generous();
        let mut alone =
            Oracle::of_solver(judge, judge.solver("reference solution", reference)?, limits);
        alone.is_tested_itself = true;
        let contestant = Contestant { program, limits };
        let Some(failure) = alone.failure_on(&mut judge.executor().worker(), contestant, text)?
        else {
            return Ok(None);
        };
        let finding = shrunk(&alone, contestant, failure, "the search")?;
        Ok(Some(Disagreement { solution: alone.solver.who.clone(), against: None, finding }))
    }
}

impl Dispute {
    /// Whether it is more than a solution that passes a limit.
    pub fn is_error(&self) -> bool {
        !matches!(self.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit)
    }

    pub fn verdict(&self) -> Verdict {
        self.failure.result.verdict
    }
}

fn is_reference(oracle: &Oracle<'_>, member: &Member<'_>) -> bool {
    matches!(&oracle.judge.problem().reference, Some(Solver::Program(path)) if *path == member.solution.path)
}

fn shrunk(
    oracle: &Oracle<'_>,
    contestant: Contestant<'_>,
    failure: Counterexample,
    origin: &str,
) -> Result<Finding> {
    let finding = shrink_failure(oracle, contestant, failure, Instant::now() + SHRINK_TIME, &[])?;
    Ok(Finding { origin: origin.to_owned(), ..finding })
}
