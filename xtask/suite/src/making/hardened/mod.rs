//! The tests that `harden` has found. They come after all others, so that they change none.

mod file;
mod following;

use std::path::Path;

use hardcase_base::files::write_new;
use hardcase_base::{Error, Result, digest};
use hardcase_exec::Worker;
use hardcase_judge::{Judge, Validity};
use hardcase_model::{Omission, Problem, Recipe};

use self::file::hardened_path;
pub use self::file::{HardenedTest, MAX_CHANGES, read_hardened, write_hardened};
use self::following::Followed;
use super::generated::seeded_inputs;
use super::hashed::HashedInput;
use super::input_recipe::{InputRecipe, Start};
use super::planned::{InputOutcome, Origin, PlannedInput, take_skipped};

/// Whether a valid input that is in these `groups` by its bytes can be a hardened test.
pub fn can_be_hardened_test(problem: &Problem, groups: &[usize]) -> bool {
    !groups.is_empty() || problem.groups.is_empty() || last_closed_group(problem).is_some()
}

/// The last group usually has no limits of its own, so if it is closed, it gets these tests.
fn last_closed_group(problem: &Problem) -> Option<usize> {
    problem.groups.last().filter(|group| group.is_closed).map(|_| problem.groups.len() - 1)
}

/// The hardened tests, which follow the `earlier` ones. The names that `skip` leaves out go to `skipped`.
pub(super) fn plan(
    judge: &Judge,
    recipe: &Recipe,
    earlier: &[HashedInput],
    skipped: &mut Vec<String>,
) -> Result<Vec<PlannedInput>> {
    let (problem, mut planned) = (judge.problem(), Vec::new());
    let validators = judge.validators()?.fingerprint();
    for test in read_hardened(problem)? {
        let name = test.test_name();
        if earlier.iter().any(|it| it.planned.name.eq_ignore_ascii_case(&name)) {
            let reason = format!("two tests are called {name}; give this file's another `name`");
            return Err(Error::unusable(&hardened_path(problem), reason));
        }
        let generated = match &test.recipe.start {
            Start::Generated(start, seed) => {
                seeded_inputs(judge, recipe, *seed)?.into_iter().find(|it| it.name == *start)
            }
            _ => None,
        };
        let start_key = generated.map(|it| it.key).unwrap_or_default();
        let key = digest::of_parts([&validators, &start_key, &format!("{:?}", test.recipe)]);
        let (origin, group) = (Origin::Hardened(test.recipe), last_closed_group(problem));
        planned.push(PlannedInput { name, key, origin, group });
    }
    skipped.extend(take_skipped(recipe, &mut planned));
    Ok(planned)
}

/// Writes the input of `recipe` to `path`. After an edit of the problem, it may no longer be valid.
pub(super) fn make(
    worker: &mut Worker<'_>,
    judge: &Judge,
    recipe: &InputRecipe,
    path: &Path,
) -> Result<InputOutcome> {
    match recipe.follow(worker, judge)? {
        Followed::Made(text) => write_new(path, text.as_bytes())?,
        Followed::Failed(reason) => return Ok(InputOutcome::GaveUp(reason)),
    }
    Ok(match judge.validators()?.check(worker, path)? {
        Validity::Invalid(rejection) => InputOutcome::GaveUp(rejection.to_string()),
        Validity::Valid(groups) if !can_be_hardened_test(judge.problem(), &groups) => {
            InputOutcome::GaveUp("it is in no group".to_owned())
        }
        Validity::Valid(_) => InputOutcome::AsPlanned,
    })
}

/// The code of the [`Omission`] that names the hardened tests which are no longer valid.
pub const NO_LONGER_VALID: &str = "no-longer-valid";

pub(super) fn no_longer_valid(made: &[HashedInput]) -> Option<Omission> {
    let invalid = Vec::from_iter(made.iter().filter_map(|it| match &it.outcome {
        InputOutcome::GaveUp(reason) => Some((it.planned.name.clone(), reason)),
        _ => None,
    }));
    let (first, reason) = invalid.first()?.clone();
    let names = invalid.into_iter().map(|(name, _)| name).collect();
    let omission = Omission::new(NO_LONGER_VALID, "hardened test", "no longer valid", names)?;
    Some(omission.explained(|names| {
        format!(
            "no longer valid, and so left out: {names} ({first}: {reason}); `harden` drops such \
             tests from hardened.toml, and looks for others"
        )
    }))
}
