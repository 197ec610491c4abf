//! One test of a suite, and drawing it.

use std::sync::{Arc, OnceLock};

use hardcase_checkers::Valid;
use hardcase_drawing_v1::suite::{DrawOutcome, test_rng};

use super::streams::{Content, Stream};
use crate::drawer::Drawer;
use crate::growth::{Ask, Growth};
use crate::view::Drawn;

/// How often a short input is drawn again after a validator program has refused it.
const REDRAWS: usize = 4;
const SHORT_BYTES: usize = 2000;
/// The most test cases that a suite lists to cover a domain.
const MAX_CASES: usize = 250_000;

/// What the tests of one group share.
pub struct Shared {
    pub drawer: Drawer,
    pub examples: Arc<[String]>,
    /// How many files the whole domain, and the tiny inputs, may take.
    pub max_whole: usize,
    pub max_tiny: usize,
    /// They are listed only once a test needs them, since most runs find all tests in place.
    pub whole: OnceLock<Vec<String>>,
    pub tiny: OnceLock<Vec<String>>,
}

/// A test before it is drawn.
#[derive(Clone)]
pub struct Test {
    /// With its folder and its group. It keys the test's random stream.
    pub name: String,
    /// The position of its group among those that the planner was given.
    pub group: usize,
    /// With its name, the planner's brief and the validators, this settles its bytes.
    pub key: String,
    pub(super) stream: Stream,
    pub(super) content: Content,
    pub(super) max_bytes: usize,
    /// Whether its name promises the greatest sizes.
    pub(super) is_full_size: bool,
    pub(super) shared: Arc<Shared>,
}

impl Test {
    /// Whether it is made from the brief's examples.
    pub fn uses_examples(&self) -> bool {
        matches!(self.content, Content::Grown(..))
    }

    /// `ask` gets each candidate. An error from it ends the drawing, and is passed on. An input comes
    /// with what validating it showed. It is `Hindered` if it was to grow large, but stayed far smaller.
    pub fn draw<E>(
        &self,
        uuid: &str,
        suite_seed: u64,
        ask: Ask<'_, E>,
    ) -> Result<(DrawOutcome, Option<Valid>), E> {
        let (shared, rng) = (&*self.shared, &mut test_rng(uuid, &self.name, suite_seed));
        let (drawer, max_bytes) = (&shared.drawer, self.max_bytes);
        match &self.content {
            Content::Whole(position) => {
                let list = || {
                    drawer
                        .whole_domain(shared.max_whole, MAX_CASES)
                        .map(|it| it.files)
                        .unwrap_or_default()
                };
                self.listed(shared.whole.get_or_init(list).get(*position), ask)
            }
            Content::Tiny(position) => self.listed(
                shared
                    .tiny
                    .get_or_init(|| drawer.tiny_files(shared.max_tiny, max_bytes))
                    .get(*position),
                ask,
            ),
            Content::Shaped(shape) => {
                let mut redraws = 0..REDRAWS;
                loop {
                    let drawn = match drawer.draw(shape, max_bytes, rng) {
                        Ok(drawn) => drawn,
                        Err(error) => return Ok((DrawOutcome::GaveUp(error.to_string()), None)),
                    };
                    match ask(&drawn.text)? {
                        None if drawn.is_capped && self.is_full_size => {
                            return Ok((DrawOutcome::Capped(drawn.text), Some(drawn.valid)));
                        }
                        None => return Ok(complete(drawn)),
                        Some(_) if drawn.text.len() <= SHORT_BYTES && redraws.next().is_some() => {}
                        Some(refusal) => return Ok((DrawOutcome::GaveUp(refusal), None)),
                    }
                }
            }
            Content::AcceptedCases => {
                let drawn = Growth { drawer, ask, rng, scale: 0, max_bytes }.accepted_cases()?;
                Ok(drawn.map_or((DrawOutcome::RuledOut, None), complete))
            }
            &Content::Grown(first, scale) => {
                // Once each example has had two turns, small draws take turns with them.
                let count = shared.examples.len();
                let examples = shared
                    .examples
                    .iter()
                    .cycle()
                    .skip(first % count.max(1))
                    .take(count)
                    .map(String::as_str);
                let prefers_draw = first >= 2 * count && first % 3 == 2;
                let mut growth = Growth { drawer, ask, rng, scale, max_bytes };
                let grown = match if prefers_draw { growth.grow(&[])? } else { None } {
                    None => growth.grow(&Vec::from_iter(examples))?,
                    grown => grown,
                };
                let aim = drawer.views()[0].survey.greatest_size().min(scale);
                Ok(match grown {
                    None => (DrawOutcome::RuledOut, None),
                    Some(it)
                        if (it.size as i128) < aim / 10 && it.drawn.text.len() < max_bytes / 10 =>
                    {
                        (
                            DrawOutcome::Hindered { text: it.drawn.text, obstacle: None },
                            Some(it.drawn.valid),
                        )
                    }
                    Some(it) => complete(it.drawn),
                })
            }
        }
    }

    fn listed<E>(
        &self,
        text: Option<&String>,
        ask: Ask<'_, E>,
    ) -> Result<(DrawOutcome, Option<Valid>), E> {
        let Some((text, Ok(valid))) = text.map(|it| (it.clone(), self.shared.drawer.verify(it)))
        else {
            return Ok((DrawOutcome::RuledOut, None));
        };
        let drawn = Drawn { text, valid, is_capped: false };
        Ok(ask(&drawn.text)?
            .map_or(complete(drawn), |refusal| (DrawOutcome::GaveUp(refusal), None)))
    }
}

fn complete(drawn: Drawn) -> (DrawOutcome, Option<Valid>) {
    (DrawOutcome::Complete(drawn.text), Some(drawn.valid))
}
