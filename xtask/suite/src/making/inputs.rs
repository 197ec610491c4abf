//! All the inputs that a problem calls for, whatever their origin: listing them, and making each.

use std::collections::HashSet;
use std::path::Path;

use hardcase_base::{Error, Result};
use hardcase_checkers::Valid;
use hardcase_exec::Worker;
use hardcase_judge::Judge;
use hardcase_model::{Omission, Recipe};

use super::generated::seeded_inputs;
use super::planned::{InputOutcome, Origin, PlannedInput, take_skipped};
use super::{automatic, by_hand, hardened};

/// Every input that `recipe` and the hand-made cases call for, but those drawn within a budget. The order matters: of two with the
/// same bytes, the suite keeps the earlier. The names of those that `skip` leaves out go to `skipped`.
pub fn plan_inputs(
    judge: &Judge,
    recipe: &Recipe,
    seed: u64,
    omissions: &mut Vec<Omission>,
    skipped: &mut Vec<String>,
) -> Result<Vec<PlannedInput>> {
    let problem = judge.problem();
    let mut planned = by_hand::plan(problem, "samples", "sample", omissions)?;
    planned.extend(by_hand::plan(problem, "cases", "secret", omissions)?);
    planned.extend(seeded_inputs(judge, recipe, seed)?);
    if recipe.automatic && recipe.budget.is_none() {
        planned.extend(automatic::plan(judge, seed)?);
    }
    skipped.extend(take_skipped(recipe, &mut planned));
    let mut names = HashSet::new();
    // Names must differ in more than letter case, which some file systems ignore.
    if let Some(twice) = planned.iter().find(|test| !names.insert(test.name.to_lowercase())) {
        let reason = format!(
            "two tests are called {}; rename the file in cases/, or the generator",
            twice.name
        );
        return Err(Error::unusable(&problem.folder, reason));
    }
    Ok(planned)
}

impl PlannedInput {
    /// Writes its bytes to `path`.
    pub fn make(
        &self,
        worker: &mut Worker<'_>,
        judge: &Judge,
        seed: u64,
        path: &Path,
    ) -> Result<InputOutcome> {
        self.make_and_validate(worker, judge, seed, path).map(|(outcome, _)| outcome)
    }

    /// Like [`Self::make`]. If the format has validated the input on the way, also what that showed.
    pub(super) fn make_and_validate(
        &self,
        worker: &mut Worker<'_>,
        judge: &Judge,
        seed: u64,
        path: &Path,
    ) -> Result<(InputOutcome, Option<Valid>)> {
        match &self.origin {
            Origin::ByHand { path: saved, .. } => {
                by_hand::copy_input(judge.problem(), saved, path)?
            }
            Origin::Plan(_) | Origin::Generator { .. } => {
                self.generate(worker, judge, seed, path)?
            }
            Origin::Format(test) => {
                return automatic::draw(worker, judge, test, self.group, seed, path);
            }
            Origin::Hardened(recipe) => {
                return Ok((hardened::make(worker, judge, recipe, path)?, None));
            }
        }
        Ok((InputOutcome::AsPlanned, None))
    }
}
