//! Running the chosen tests in the ordinary way, before anything is written or reported.

use std::time::Duration;

use hardcase_base::Result;
use hardcase_exec::{Event, Worker};
use hardcase_judge::keep_input;
use hardcase_model::Suite;

use super::opinions::{Dispute, Opinions};
use super::selection::Choice;
use super::suspects::{Suspect, Trial};
use crate::oracle::{AnsweredInput, Consulted, Oracle, Pace, Run, text_of};

/// What one chosen test turns out to do.
#[derive(Default)]
pub struct Confirmed {
    /// Why it cannot be a test, if it cannot.
    pub refusal: Option<String>,
    /// The CPU time of the main accepted solution.
    pub time: Option<Duration>,
    /// The accepted solutions that fail.
    pub disputes: Vec<Dispute>,
    /// The positions of the suspects that it catches, of those that the suite does not.
    pub caught: Vec<usize>,
}

pub struct Confirmer<'a> {
    pub oracle: &'a Oracle<'a>,
    pub opinions: &'a Opinions<'a>,
}

impl Confirmer<'_> {
    pub fn confirm(&self, choices: &[Choice], suspects: &[Suspect]) -> Result<Vec<Confirmed>> {
        let executor = self.oracle.judge.executor();
        executor.tell(Event::Began("confirming the new tests", Some(choices.len())));
        executor.in_parallel(choices, |worker, choice| {
            self.confirm_one(worker, &choice.text, suspects)
                .inspect(|_| executor.tell(Event::Stepped("")))
        })
    }

    fn confirm_one(
        &self,
        worker: &mut Worker<'_>,
        text: &str,
        suspects: &[Suspect],
    ) -> Result<Confirmed> {
        let refused = |what: &str| -> Result<Confirmed> {
            let (who, file) = (
                &self.oracle.solver.who,
                keep_input(self.oracle.judge.executor().cache(), text.as_bytes())?,
            );
            let refusal = format!(
                "{who} {what} on the valid input {}, which is left out; mend it, or raise the limit",
                file.display()
            );
            Ok(Confirmed { refusal: Some(refusal), ..Confirmed::default() })
        };
        let input = match self.oracle.consult(worker, text, Pace::Ordinary)? {
            Consulted::Answered(input) => input,
            Consulted::GivenUp => return refused("takes too long"),
            Consulted::Unanswered(why) => return refused(&why.what),
            Consulted::Invalid(reason) => {
                let refusal = Some(format!(
                    "a validator has changed its mind about an input, which is left out: {reason}"
                ));
                return Ok(Confirmed { refusal, ..Confirmed::default() });
            }
        };
        let disputes = self.opinions.ask_all(worker, &input)?;
        // A suite that its own reference fails is of no use.
        if let Some(own) =
            disputes.iter().find(|it| !it.is_error() && self.opinions.is_about_reference(it))
        {
            return refused(&format!("gets {}", own.verdict()));
        }
        let mut caught = Vec::new();
        for (position, suspect) in suspects.iter().enumerate() {
            let is_open =
                suspect.caught_by.is_empty() && (!suspect.is_mutant || !suspect.catches.is_empty());
            if is_open && suspect.try_on(worker, self.oracle, &input)? == Trial::Caught {
                caught.push(position);
            }
        }
        Ok(Confirmed { refusal: None, time: self.time_on(worker, &input)?, disputes, caught })
    }

    fn time_on(
        &self,
        worker: &mut Worker<'_>,
        input: &AnsweredInput<'_>,
    ) -> Result<Option<Duration>> {
        let Some(main) = self.opinions.main() else { return Ok(None) };
        let result = match self.oracle.run_ordinarily(worker, main.contestant(), input)? {
            Run::Passed(result) => *result,
            Run::Failed(failure) => failure.result,
            Run::Unanswered => return Ok(None),
        };
        Ok(result.usage.map(|usage| usage.cpu))
    }

    /// The suite's slowest test, of the few that were slowest in the `times` of their traces.
    pub fn slowest(
        &self,
        suite: &Suite,
        times: &[(usize, Duration)],
    ) -> Result<Option<(String, Duration)>> {
        let time_of = |position: usize| times.iter().find(|it| it.0 == position).map(|it| it.1);
        let mut order = Vec::from_iter(suite.tests.iter().enumerate());
        // Those that were not traced are the longest.
        order.sort_by_key(|(position, test)| {
            (time_of(*position).unwrap_or(Duration::MAX), test.input_bytes)
        });
        let (worker, mut timed) = (&mut self.oracle.judge.executor().worker(), Vec::new());
        for (_, test) in order.into_iter().rev().take(3) {
            let text = text_of(test)?;
            let time = self.time_on(worker, &AnsweredInput::of_test(test, &text)?)?;
            timed.extend(time.map(|time| (test.name.clone(), time)));
        }
        Ok(timed.into_iter().max_by_key(|it| it.1))
    }
}
