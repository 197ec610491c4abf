//! Finding, by bisection, two inputs that differ by 1 in one number and have different answers.
//!
//! A rounding error or a wrong comparison shows on one side of such a step, and hardly anywhere else.

use std::time::{Duration, Instant};

use hardcase_base::Result;
use hardcase_generators::internal::{Change, Editor, NumberPlace, stream};

use super::answers::Class;

const PATIENCE: Duration = Duration::from_millis(500);

/// Where an answer changes.
pub struct Step {
    /// Which of the format's names the number has.
    pub name: usize,
    /// The changes that give the two sides.
    pub sides: [Change; 2],
    pub value: i128,
    /// Whether the answers are of different classes.
    pub changes_class: bool,
}

pub struct StepFinder<'a> {
    pub editor: &'a Editor<'a>,
    pub input: &'a str,
    /// The answer of an input, if that is valid and quick to answer.
    pub answer_of: &'a mut dyn FnMut(&str) -> Result<Option<Answer>>,
}

type Answer = (Class, Vec<u8>);

impl StepFinder<'_> {
    pub fn find(&mut self, seed: u32) -> Result<Option<Step>> {
        let (random, deadline) = (&mut stream(seed), Instant::now() + PATIENCE);
        let Some(NumberPlace { position, name, value, low, high }) =
            self.editor.any_number(self.input, random)
        else {
            return Ok(None);
        };
        let anywhere = random.between(low, high);
        let (mut near, mut far) = random.pick(&[
            (value, high),
            (value, low),
            (high, value),
            (value, anywhere),
            (anywhere, value),
        ]);
        let (Some(own), Some(other)) = (self.answer(position, near)?, self.answer(position, far)?)
        else {
            return Ok(None);
        };
        let (changes_class, direction) = (own.0 != other.0, if near < far { 1 } else { -1 });
        let is_alike = |it: &Answer| if changes_class { it.0 == own.0 } else { it.1 == own.1 };
        // An answer that changes with every value has no steps.
        if is_alike(&other)
            || !changes_class
                && !self.answer(position, near + direction)?.is_some_and(|it| is_alike(&it))
        {
            return Ok(None);
        }
        while near.abs_diff(far) > 1 {
            let middle = near.midpoint(far);
            match self.answer(position, middle)?.filter(|_| Instant::now() < deadline) {
                Some(answer) if is_alike(&answer) => near = middle,
                Some(_) => far = middle,
                None => return Ok(None),
            }
        }
        let sides = [near, far].map(|value| Change::Set(position, value));
        Ok(Some(Step { name, sides, value: near, changes_class }))
    }

    /// The answer with `value` at `position`, if that input is valid.
    fn answer(&mut self, position: u32, value: i128) -> Result<Option<Answer>> {
        let text = self.editor.apply(self.input, Change::Set(position, value));
        text.map_or(Ok(None), |text| (self.answer_of)(&text))
    }
}
