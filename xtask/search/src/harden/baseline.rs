//! What the suite achieves before the search. Its short tests are where the search starts.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hardcase_base::{Result, digest};
use hardcase_exec::{Event, Worker};
use hardcase_model::{Suite, Test};
use hardcase_suite::{HardenedTest, InputRecipe};

use super::coverage::Coverage;
use super::naming::shows_its_worth_alone;
use super::opinions::{Dispute, Opinions};
use crate::guide::{Candidate, Guide, MadeInput};
use crate::oracle::{AnsweredInput, Consulted, Oracle, Pace, text_of};

/// So many test cases of a sample or a hardened test are examined one by one.
const MAX_CASES: usize = 3000;
const TRACED: Pace = Pace::Guided { traces: true, cutoff: None };

/// A test from an earlier run.
pub struct EarlierTest {
    /// What the suite calls it.
    pub name: String,
    pub recipe: InputRecipe,
    pub bytes: usize,
    /// The input, and each of its test cases.
    pub parts: Vec<Arc<Candidate>>,
    /// Whether all that it does is known, so that a better test could take its place.
    pub may_go: bool,
}

#[derive(Default)]
pub struct Baseline {
    pub without_hardened: Coverage,
    pub earlier: Vec<EarlierTest>,
    /// The hash of each input.
    pub hashes: HashSet<String>,
    /// The position of each test that was traced, and the time that this took.
    pub times: Vec<(usize, Duration)>,
    /// How many tests there was no time to trace.
    pub untraced: usize,
    /// With the name of its test.
    pub dispute: Option<(Dispute, String)>,
}

impl Baseline {
    /// The best inputs that the search has kept, without the suite's own.
    pub fn new_inputs(&self, guide: &Guide<'_>) -> Vec<Arc<Candidate>> {
        let mut inputs = guide.pool.holders();
        inputs.retain(|it| !self.hashes.contains(&digest::of_bytes(it.text.as_bytes())));
        inputs
    }
}

struct Examined {
    parts: Vec<Candidate>,
    hash: String,
    /// If it was traced.
    time: Option<Duration>,
    dispute: Option<Dispute>,
}

pub struct BaselineMaker<'a> {
    pub oracle: &'a Oracle<'a>,
    pub opinions: &'a Opinions<'a>,
    pub hardened: &'a [HardenedTest],
    /// After it, only the answers of the tests are looked at.
    pub deadline: Instant,
}

impl BaselineMaker<'_> {
    pub fn make(&self, guide: &mut Guide<'_>, suite: &Suite) -> Result<Baseline> {
        let (executor, mut baseline) = (self.oracle.judge.executor(), Baseline::default());
        let mut order = Vec::from_iter(suite.tests.iter().enumerate());
        order.sort_by_key(|(_, test)| (self.hardened_as(test).is_none(), test.input_bytes));
        executor.tell(Event::Began("tracing the tests", Some(order.len())));
        // A few at a time, since each holds its input.
        for few in order.chunks(4 * executor.jobs()) {
            let examined =
                executor.in_parallel(few, |worker, (_, test)| self.examine(worker, guide, test))?;
            for (&(position, test), Examined { parts, hash, time, dispute }) in
                few.iter().zip(examined)
            {
                let parts = Vec::from_iter(parts.into_iter().map(Arc::new));
                parts.iter().filter(|it| it.is_news).for_each(|it| guide.pool.admit(it));
                baseline.hashes.insert(hash);
                baseline.times.extend(time.map(|time| (position, time)));
                baseline.untraced += usize::from(time.is_none());
                baseline.dispute = baseline.dispute.or(dispute.map(|it| (it, test.name.clone())));
                match self.hardened_as(test) {
                    None => parts.iter().for_each(|part| baseline.without_hardened.add(part)),
                    Some(hardened) => baseline.earlier.push(EarlierTest {
                        name: test.name.clone(),
                        recipe: hardened.recipe.clone(),
                        bytes: test.input_bytes as usize,
                        parts,
                        may_go: time.is_some() && shows_its_worth_alone(&hardened.name),
                    }),
                }
            }
        }
        Ok(baseline)
    }

    fn hardened_as(&self, test: &Test) -> Option<&HardenedTest> {
        self.hardened.iter().find(|it| it.test_name() == test.name)
    }

    fn examine(&self, worker: &mut Worker<'_>, guide: &Guide<'_>, test: &Test) -> Result<Examined> {
        let mut made = MadeInput::new(text_of(test)?, None);
        made.recipe = self.hardened_as(test).map(|it| it.recipe.clone());
        let has_time = Instant::now() < self.deadline;
        let consulted = has_time.then(|| self.oracle.consult(worker, &made.text, TRACED));
        let input = match consulted.transpose()? {
            Some(Consulted::Answered(input)) => input,
            _ => AnsweredInput::of_test(test, &made.text)?,
        };
        let time = has_time.then_some(input.time);
        let mut parts = vec![guide.examine(worker, &made, &input, has_time)?];
        let dispute = self.opinions.ask_some(worker, &input, true)?;

        let is_split =
            has_time && (test.is_sample || made.recipe.is_some()) && guide.cases_in(&made.text) > 1;
        let cases = guide
            .editor
            .iter()
            .filter(|_| is_split)
            .flat_map(|it| it.split_cases(&made.text, MAX_CASES));
        for case in cases
            .map(|case| MadeInput::new(case, None))
            .take_while(|_| Instant::now() < self.deadline)
        {
            if let Consulted::Answered(input) = self.oracle.consult(worker, &case.text, TRACED)? {
                parts.push(guide.examine(worker, &case, &input, true)?);
            }
        }
        worker.executor.tell(Event::Stepped(&test.name));
        Ok(Examined { parts, hash: digest::of_bytes(made.text.as_bytes()), time, dispute })
    }
}
