//! What the search of `harden` does with each input, beside showing it to the guide.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use hardcase_base::Result;
use hardcase_exec::Worker;

use super::opinions::{Dispute, Opinions};
use super::stop::Stop;
use super::suspects::{Suspect, Trial};
use crate::guide::Candidate;
use crate::oracle::{AnsweredInput, Oracle};
use crate::search::{Objective, Tally};
use crate::time_share::TimeShare;

/// The part of the time for all wrong solutions that need catching.
const WRONG_SHARE: f64 = 0.4;
/// The search ends after so many inputs in a row that were known or invalid.
const EXHAUSTED: usize = 20_000;

pub struct Harden<'a> {
    oracle: &'a Oracle<'a>,
    opinions: &'a Opinions<'a>,
    pub suspects: Vec<Suspect>,
    shares: Vec<TimeShare>,
    stop: &'a Stop<'a>,
    deadline: Instant,
    /// How many inputs have beaten the pool at something.
    improvements: u64,
    /// With where its input came from.
    pub dispute: Option<(Dispute, String)>,
}

#[derive(Default)]
pub struct Observation {
    input: Option<Arc<Candidate>>,
    /// The positions of the suspects that it catches.
    caught: Vec<usize>,
    dispute: Option<Dispute>,
}

impl<'a> Harden<'a> {
    pub fn new(
        oracle: &'a Oracle<'a>,
        opinions: &'a Opinions<'a>,
        suspects: Vec<Suspect>,
        deadline: Instant,
        stop: &'a Stop<'a>,
    ) -> Self {
        let open = suspects.iter().filter(|it| it.needs_catches()).count().max(1);
        let share = |_| TimeShare::new(WRONG_SHARE / open as f64, oracle.judge.executor().jobs());
        let shares = suspects.iter().map(share).collect();
        Self { oracle, opinions, suspects, shares, stop, deadline, improvements: 0, dispute: None }
    }
}

impl Objective for Harden<'_> {
    type Observation = Observation;
    const BATCH: usize = 32;
    const KEEPS_WITHIN_REACH: bool = false;

    fn wants_more(&self, tally: &Tally) -> bool {
        let has_crashed = tally.reach.first_failure.as_ref().is_some_and(|it| !it.was_stopped);
        !self.stop.is_asked()
            && !has_crashed
            && tally.fruitless < EXHAUSTED
            && Instant::now() < self.deadline
    }

    fn observe(
        &self,
        worker: &mut Worker<'_>,
        input: &AnsweredInput<'_>,
        examined: Option<&Arc<Candidate>>,
    ) -> Result<Observation> {
        let is_news = examined.is_some_and(|it| it.is_news);
        let dispute = self.opinions.ask_some(worker, input, is_news)?;
        let mut observation = Observation { input: examined.cloned(), caught: Vec::new(), dispute };
        let is_keepable = examined.is_some_and(|it| it.is_keepable);
        for (position, suspect) in self.suspects.iter().enumerate() {
            let run = || suspect.try_on(worker, self.oracle, input);
            let trial = (is_keepable && suspect.needs_catches())
                .then(|| self.shares[position].spend(is_news, run));
            let is_caught = trial.flatten().transpose()? == Some(Trial::Caught);
            observation.caught.extend(is_caught.then_some(position));
        }
        Ok(observation)
    }

    fn is_urgent(observation: &Observation) -> bool {
        observation.dispute.is_some() || !observation.caught.is_empty()
    }

    fn hear(
        &mut self,
        Observation { input, caught, dispute }: Observation,
        origin: &str,
    ) -> Result<ControlFlow<()>> {
        self.improvements += u64::from(input.as_ref().is_some_and(|it| it.is_news));
        caught
            .into_iter()
            .for_each(|position| self.suspects[position].catches.extend(input.clone()));
        self.dispute = dispute.map(|dispute| (dispute, origin.to_owned()));
        Ok(if self.dispute.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn progress(&self, tally: &Tally) -> String {
        let left = self.deadline.saturating_duration_since(Instant::now()).as_secs();
        let is_caught = |it: &&Suspect| it.caught_by.is_empty() && !it.catches.is_empty();
        format!(
            "{left} s left: {} inputs, {} improvements, {} newly caught",
            tally.observed,
            self.improvements,
            self.suspects.iter().filter(is_caught).count()
        )
    }
}
