//! From a request to the bytes of its input.

use hardcase_base::{Error, Result};
use hardcase_exec::Worker;
use hardcase_generators::Rng;
use hardcase_generators::internal::{MAX_BYTES, Measure};
use hardcase_judge::{ReadyGenerator, with_seed};
use hardcase_suite::{InputOutcome, Start, read_input};

use super::{FIRST_TINY, InputRequest, InputSource, SHORT_BYTES};
use crate::guide::{MadeInput, Move};
use crate::oracle::Oracle;

impl InputSource<'_> {
    /// Makes the inputs of `request`, keeping a random draw within `most`. It is usually one.
    pub(crate) fn make(
        &self,
        worker: &mut Worker<'_>,
        oracle: &Oracle<'_>,
        request: &InputRequest,
        most: Measure,
    ) -> Result<Vec<MadeInput>> {
        let start = match (request, &self.guide) {
            (InputRequest::Guided(next), Some(guide)) => return guide.make(worker, oracle, next),
            (InputRequest::Planned { test, seed }, _) if test.is_generated() => {
                Some(Start::Generated(test.name.clone(), *seed))
            }
            _ => None,
        };
        // A short input is stored as it is, which outlasts an edit of its generator.
        let made = |text: String| {
            let start = start.filter(|_| text.len() > SHORT_BYTES);
            MadeInput::new(text, start)
        };
        Ok(Vec::from_iter(self.make_unguided(worker, request, most)?.map(made)))
    }

    fn make_unguided(
        &self,
        worker: &mut Worker<'_>,
        request: &InputRequest,
        most: Measure,
    ) -> Result<Option<String>> {
        let rng = |number: u64| Rng::new("stress", &number.to_string(), self.seed);
        Ok(match (request, self.drawers.is_empty(), &self.generator) {
            (InputRequest::Given { text, .. }, ..) => Some(text.clone()),
            (InputRequest::Listed(position), ..) => {
                self.domain.as_ref().map(|domain| domain.files[*position].clone())
            }
            (InputRequest::Generated { seed }, _, Some(generator)) => {
                Some(self.generate(worker, generator, *seed)?)
            }
            (InputRequest::Planned { test, seed }, ..) => {
                let path = worker.scratch("generated")?;
                let outcome = test.make(worker, self.judge, *seed, &path)?;
                let text = (outcome == InputOutcome::AsPlanned)
                    .then(|| std::fs::read(&path).map_err(Error::reading(&path)));
                text.transpose()?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
            }
            // Shapes are large, so a random draw takes their place once the brute force has shown a limit.
            (InputRequest::Shaped { position, number }, ..) if most.size == i128::MAX => {
                let (drawer, shape) = &self.shapes[*position];
                self.drawers[*drawer]
                    .draw(shape, MAX_BYTES, &mut rng(*number))
                    .ok()
                    .map(|draw| draw.text)
            }
            (InputRequest::Drawn { number } | InputRequest::Shaped { number, .. }, false, _) => {
                let drawer = &self.drawers[*number as usize % self.drawers.len()];
                let rng = &mut rng(*number);
                let (scale, magnitude) = match (*number, rng.range(0..=199)) {
                    (..FIRST_TINY, _) => (1 + number / 6, 10i128.pow(1 + *number as u32 / 8)),
                    (_, 0) => (rng.range(2000..=100_000), i128::MAX),
                    (_, 1..=6) => (rng.range(100..=2000), i128::MAX),
                    (_, 7..=36) => (rng.range(10..=100), i128::MAX),
                    _ => (rng.range(1..=10), i128::MAX),
                };
                let scale = scale.min(most.size.clamp(1, u64::MAX.into()) as u64);
                drawer.draw_any(rng, scale, magnitude.min(most.magnitude)).ok()
            }
            _ => None,
        })
    }

    /// Where the input of `request` comes from.
    pub(crate) fn origin(&self, request: &InputRequest) -> String {
        match request {
            InputRequest::Given { origin, .. } => origin.clone(),
            InputRequest::Listed(_) => "the list of all inputs".to_owned(),
            InputRequest::Drawn { .. } => "a random draw".to_owned(),
            InputRequest::Shaped { position, .. } => {
                format!("a draw of {}", self.shapes[*position].1.name())
            }
            InputRequest::Planned { test, .. } => format!("the problem's {}", test.name),
            InputRequest::Generated { seed } => format!("the generator, with the seed {seed}"),
            InputRequest::Guided(Move::Draw(..)) => "a draw that the search chose".to_owned(),
            InputRequest::Guided(_) => "an edit of an earlier input".to_owned(),
        }
    }

    /// What `generator` prints for `seed`.
    fn generate(
        &self,
        worker: &mut Worker<'_>,
        generator: &ReadyGenerator,
        seed: u64,
    ) -> Result<String> {
        let (mut job, path) = (generator.job(self.judge.problem()), worker.scratch("generated")?);
        job.command = with_seed(job.command, seed);
        generator.run(worker, &job, &path, &format!("with the seed {seed}"))?;
        read_input(self.judge.problem(), &path)
    }
}
