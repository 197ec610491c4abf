//! Choosing a few tests from all that the search has kept, within the room that the budget leaves.

use std::sync::Arc;

use hardcase_generators::internal::{Amount, Editor};
use hardcase_suite::{InputRecipe, Start};

use super::coverage::Coverage;
use super::naming::Reason;
use super::suspects::{ENOUGH_CATCHES, Suspect};
use crate::guide::Candidate;

/// An input that is worth less is no test, and no case in a packed one.
const LEAST_WORTH: f32 = 0.35;
const LEAST_WORTH_OF_CASE: f32 = 0.02;
/// A test case of up to so many bytes shares a file with others. Each such file is up to so long.
const PACKED_CASE_BYTES: usize = 4000;
const PACKED_FILE_BYTES: usize = 30_000;

/// What the new tests may take.
#[derive(Clone, Copy)]
pub struct Room {
    pub suite: Amount,
    /// In `hardened.toml`.
    pub stored_bytes: usize,
}

impl Room {
    /// The room that is left after this test, if it fits.
    fn after(self, text: &str, recipe: &InputRecipe) -> Option<Self> {
        let suite = Amount {
            tests: self.suite.tests.checked_sub(1)?,
            bytes: self.suite.bytes.checked_sub(text.len())?,
        };
        Some(Self { suite, stored_bytes: self.stored_bytes.checked_sub(recipe.stored_bytes())? })
    }

    /// The room that there is without this test.
    pub fn without(self, bytes: usize, recipe: &InputRecipe) -> Self {
        let suite = Amount { tests: self.suite.tests + 1, bytes: self.suite.bytes + bytes };
        Self { suite, stored_bytes: self.stored_bytes + recipe.stored_bytes() }
    }
}

/// A new test.
pub struct Choice {
    pub text: Arc<str>,
    pub recipe: InputRecipe,
    pub reason: Reason,
    /// The input, or each of its test cases.
    pub parts: Vec<Arc<Candidate>>,
}

/// An input, and at most what it is worth for the room that it takes.
#[derive(Clone)]
struct Offer {
    input: Arc<Candidate>,
    bound: f32,
}

#[derive(Clone)]
pub struct Selection<'a> {
    pub coverage: Coverage,
    pub room: Room,
    suspects: &'a [Suspect],
    /// For each suspect, how many tests catch it.
    catches: Vec<usize>,
    offers: Vec<Offer>,
    least_worth: f32,
}

impl<'a> Selection<'a> {
    pub fn new(
        coverage: Coverage,
        room: Room,
        suspects: &'a [Suspect],
        mut inputs: Vec<Arc<Candidate>>,
    ) -> Self {
        inputs.extend(suspects.iter().flat_map(|suspect| &suspect.catches).cloned());
        inputs.sort_by(|a, b| (a.text.len(), &a.text).cmp(&(b.text.len(), &b.text)));
        inputs.dedup_by(|a, b| a.text == b.text);
        let offers =
            inputs.into_iter().rev().map(|input| Offer { input, bound: f32::INFINITY }).collect();
        let catches = suspects.iter().map(|suspect| suspect.caught_by.len()).collect();
        Self { coverage, room, suspects, catches, offers, least_worth: LEAST_WORTH }
    }

    /// The suspects that `input` catches, and that need one more test.
    fn caught_by<'s>(&'s self, input: &'s Candidate) -> impl Iterator<Item = usize> + 's {
        (0..self.suspects.len()).filter(move |&position| {
            self.catches[position] < ENOUGH_CATCHES
                && self.suspects[position].catches.iter().any(|it| it.text == input.text)
        })
    }

    /// What `input` is worth beside the tests so far, and why.
    pub fn worth_of(&self, input: &Candidate) -> (f32, Option<Reason>) {
        let worth = self.coverage.worth_of(input);
        let (mut value, mut best) = (worth.value, (0.0, worth.reason.map(Reason::Goal)));
        for position in self.caught_by(input) {
            let (bonus, reason) = self.suspects[position].worth_of_catch(self.catches[position]);
            value += bonus;
            best = if bonus > best.0 { (bonus, Some(reason)) } else { best };
        }
        (value, best.1)
    }

    /// Takes out the offer that is worth most for its room, of those that `fit`.
    ///
    /// An offer's worth only ever falls, so only the one with the highest bound is looked at again.
    pub fn best(
        &mut self,
        fits: impl Fn(&Candidate) -> bool,
    ) -> Option<(Arc<Candidate>, f32, Reason)> {
        let bytes = self.room.suite.bytes.max(1 << 20) as f32;
        loop {
            let fitting = self.offers.iter().enumerate().filter(|(_, offer)| fits(&offer.input));
            let (position, Offer { input, bound }) =
                fitting.max_by(|a, b| a.1.bound.total_cmp(&b.1.bound))?;
            let (value, reason) = self.worth_of(input);
            let cost = 1.0
                + (input.text.len() as f32 / bytes).min(1.0)
                + input.recipe.stored_bytes() as f32 / 40_000.0;
            match reason.filter(|_| value >= self.least_worth) {
                None => drop(self.offers.remove(position)),
                Some(reason) if value / cost >= *bound => {
                    return Some((self.offers.remove(position).input, value, reason));
                }
                Some(_) => self.offers[position].bound = value / cost,
            }
        }
    }

    fn count(&mut self, input: &Candidate) {
        Vec::from_iter(self.caught_by(input)).into_iter().for_each(|it| self.catches[it] += 1);
        self.coverage.add(input);
    }

    /// Makes `input` a test, if it fits.
    pub fn take(&mut self, input: Arc<Candidate>, reason: Reason) -> Option<Choice> {
        self.room = self.room.after(&input.text, &input.recipe)?;
        self.count(&input);
        if let Reason::Goal(gain) = reason {
            self.coverage.satisfy(&input, gain);
        }
        let (text, recipe) = (Arc::clone(&input.text), input.recipe.clone());
        Some(Choice { text, recipe, reason, parts: vec![input] })
    }

    /// Takes the best inputs, one by one, until the room or the inputs run out.
    pub fn fill(&mut self) -> Vec<Choice> {
        let next = || {
            let room = self.room;
            let (input, _, reason) = self.best(|it| room.after(&it.text, &it.recipe).is_some())?;
            self.take(input, reason)
        };
        std::iter::from_fn(next).collect()
    }

    /// Packs the best short test cases into files, in up to half of the room. Only the cases of one
    /// group share a file, and `is_valid` has the last word on each.
    pub fn pack(
        &mut self,
        editor: &Editor<'_>,
        conditions: &[Option<usize>],
        mut is_valid: impl FnMut(&str) -> bool,
    ) -> Vec<Choice> {
        let (mut choices, half) = (Vec::new(), self.room.stored_bytes / 2);
        let most_files = (self.room.suite.tests / 2).div_ceil(conditions.len());
        for (group, &condition) in conditions.iter().enumerate() {
            let cases = self.best_cases(editor, group, half / conditions.len());
            let texts = Vec::from_iter(cases.iter().map(|it| it.text.to_string()));
            let (files, mut rest) =
                (editor.drawer(condition).pack_cases(&texts, PACKED_FILE_BYTES), cases.into_iter());
            for (file, count) in files.into_iter().take(most_files) {
                let (text, parts) = (Arc::from(file), Vec::from_iter(rest.by_ref().take(count)));
                let recipe = InputRecipe::of(Start::Text(Arc::clone(&text)));
                if let Some(room) =
                    self.room.after(&text, &recipe).filter(|_| count > 1 && is_valid(&text))
                {
                    self.room = room;
                    parts.iter().for_each(|case| self.count(case));
                    choices.push(Choice { text, recipe, reason: Reason::Cases(count), parts });
                }
            }
        }
        choices
    }

    /// The short inputs of `group` with one test case, the best first, up to `bytes` in all.
    fn best_cases(
        &self,
        editor: &Editor<'_>,
        group: usize,
        mut bytes: usize,
    ) -> Vec<Arc<Candidate>> {
        let (mut trial, mut cases) =
            (Self { least_worth: LEAST_WORTH_OF_CASE, ..self.clone() }, Vec::new());
        // A wrong solution that fails on a case alone might pass it among others.
        let catches_solution =
            |it: &Candidate| self.caught_by(it).any(|it| !self.suspects[it].is_mutant);
        trial.offers.retain(|Offer { input, .. }| {
            input.group == group
                && input.text.len() <= PACKED_CASE_BYTES
                && !catches_solution(input)
                && editor.split_cases(&input.text, 2).len() == 1
        });
        while let Some((case, ..)) = trial.best(|it| it.text.len() <= bytes) {
            bytes -= case.text.len();
            trial.count(&case);
            cases.push(case);
        }
        cases
    }
}
