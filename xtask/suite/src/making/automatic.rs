//! The tests that are drawn from the format alone.

use std::path::Path;

use hardcase_base::files::write_new;
use hardcase_base::{Error, Result, digest};
use hardcase_checkers::Valid;
use hardcase_exec::Worker;
use hardcase_generators::DrawError;
use hardcase_generators::internal::{
    AutomaticTest, DrawOutcome, MAX_BYTES, TestGroup, assumptions,
};
use hardcase_judge::{Judge, Validators};
use hardcase_model::{Group, Problem};

use super::hashed::HashedInput;
use super::planned::{InputOutcome, Origin, PlannedInput};

/// The automatic tests of every group, for a problem that has no budget.
pub(super) fn plan(judge: &Judge, seed: u64) -> Result<Vec<PlannedInput>> {
    let (problem, mut planned) = (judge.problem(), Vec::new());
    require_checked_promises(problem)?;
    for group in groups_of(problem) {
        let tests = drawn_for_group(judge, judge.validators()?, group, seed);
        planned.extend(tests.map_err(|error| undrawable(problem, group, &error))?);
    }
    Ok(planned)
}

/// The groups that tests are drawn for. A problem with none has one `None`.
pub(super) fn groups_of(problem: &Problem) -> Vec<Option<&Group>> {
    let growing = problem.groups.iter().filter(|group| group.takes_new_tests());
    growing.map(Some).chain(problem.groups.is_empty().then_some(None)).collect()
}

pub(super) fn require_checked_promises(problem: &Problem) -> Result<()> {
    let promises = problem.format.iter().flat_map(|input| assumptions(&input.format));
    let Some(promise) = promises.into_iter().next().filter(|_| !problem.validates_every_test())
    else {
        return Ok(());
    };
    let reason = format!(
        "nothing checks `assume \"{promise}\"`, so tests drawn from the format might break it; \
         add a program under [[validators]] in problem.toml, or set `automatic_tests = false`"
    );
    Err(Error::unusable(&problem.folder.join("input.format"), reason))
}

/// The error for a group of which no input at all can be found.
pub(super) fn undrawable(problem: &Problem, group: Option<&Group>, error: &DrawError) -> Error {
    let group = group.map(|it| format!(" in the group `{}`", it.name)).unwrap_or_default();
    let reason = format!(
        "{error}{group}; mend the condition, or if such inputs are only hard to find, \
         set `automatic_tests = false` in problem.toml and list a generator"
    );
    Error::unusable(&problem.folder.join("input.format"), reason)
}

/// The automatic tests of one group, or of a problem that has none. With a budget, only the extreme ones.
pub fn drawn_for_group(
    judge: &Judge,
    validators: &Validators,
    group: Option<&Group>,
    seed: u64,
) -> Result<Vec<PlannedInput>, DrawError> {
    let (problem, condition) = (judge.problem(), group.and_then(|group| group.condition));
    let Some(input) = &problem.format else { return Ok(Vec::new()) };
    let position = group.and_then(|own| problem.groups.iter().position(|it| it.name == own.name));
    let group = group.map(|group| TestGroup { name: &group.name, condition });
    let tests = problem.drawing.automatic_tests(&input.format, group)?;
    // The validators' fingerprint holds the format, and what they refuse is drawn again.
    let key = digest::of_parts([
        &validators.fingerprint(),
        &problem.about.uuid,
        &format!("{condition:?} {seed} {:?}", problem.drawing),
    ]);
    let planned = |test: AutomaticTest| PlannedInput {
        name: test.name().to_owned(),
        key: key.clone(),
        origin: Origin::Format(Box::new(test)),
        group: position,
    };
    Ok(tests.into_iter().map(planned).collect())
}

pub(super) fn draw(
    worker: &mut Worker<'_>,
    judge: &Judge,
    test: &AutomaticTest,
    group: Option<usize>,
    seed: u64,
    path: &Path,
) -> Result<(InputOutcome, Option<Valid>)> {
    let (problem, validators) = (judge.problem(), judge.validators()?);
    let Some(input) = &problem.format else { return Ok((InputOutcome::RuledOut, None)) };
    let ask_validators = |text: &str| -> Result<_> {
        if !validators.has_programs(group) {
            return Ok(None);
        }
        write_new(path, text.as_bytes())?;
        Ok(validators.ask_programs(worker, path, group)?.map(|rejection| rejection.to_string()))
    };
    let (drawn, valid) = test.draw(&input.format, &problem.about.uuid, seed, ask_validators)?;
    if let DrawOutcome::Complete(text)
    | DrawOutcome::Capped(text)
    | DrawOutcome::Hindered { text, .. } = &drawn
    {
        write_new(path, text.as_bytes())?;
    }
    Ok((outcome_of(drawn), valid))
}

fn outcome_of(drawn: DrawOutcome) -> InputOutcome {
    match drawn {
        DrawOutcome::Complete(_) => InputOutcome::AsPlanned,
        // Drawing counts every number at its widest, and so can be capped far below the cap. Then
        // the size is not to blame, and `audit` says whether a bound is missed.
        DrawOutcome::Capped(text) if text.len() < MAX_BYTES / 4 => InputOutcome::AsPlanned,
        DrawOutcome::Capped(_) => InputOutcome::Capped,
        DrawOutcome::Hindered { obstacle, .. } => {
            InputOutcome::Hindered(obstacle.unwrap_or_default())
        }
        DrawOutcome::RuledOut => InputOutcome::RuledOut,
        DrawOutcome::GaveUp(reason) => InputOutcome::GaveUp(reason),
    }
}

/// How drawing fell short.
#[derive(Default)]
pub(super) struct Shortfalls {
    pub warnings: Vec<String>,
    /// How many tests are missing.
    pub undrawn: usize,
    /// Whether tests are missing or small, because their conditions were hard to meet.
    pub is_hindered: bool,
}

/// For a problem that has no budget, and so nothing in the place of a test that failed.
pub(super) fn shortfalls(made: &[HashedInput]) -> Shortfalls {
    let outcomes = || made.iter().map(|made| &made.outcome);
    Shortfalls {
        warnings: warnings(made.iter().map(|made| (made.planned.name.as_str(), &made.outcome))),
        undrawn: outcomes().filter(|it| matches!(it, InputOutcome::GaveUp(_))).count(),
        is_hindered: outcomes()
            .any(|it| matches!(it, InputOutcome::GaveUp(_) | InputOutcome::Hindered(_))),
    }
}

/// What a setter should know of tests that did not come out as planned.
fn warnings<'a>(
    outcomes: impl Iterator<Item = (&'a str, &'a InputOutcome)> + Clone,
) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut capped = outcomes.clone().filter(|(_, outcome)| **outcome == InputOutcome::Capped);
    if let Some((first, _)) = capped.next() {
        warnings.push(format!(
            "{} stop short of the format's bounds, to stay near {} MiB; for longer inputs, list a generator",
            and_more(first, capped.count()),
            MAX_BYTES >> 20
        ));
    }
    let mut small = outcomes.clone().filter_map(|(name, outcome)| {
        if let InputOutcome::Hindered(why) = outcome { Some((name, why)) } else { None }
    });
    if let Some((first, condition)) = small.next() {
        let condition =
            if condition.is_empty() { "the format".to_owned() } else { format!("`{condition}`") };
        warnings.push(format!(
            "{} are far smaller than their names say, since {condition} is hard to meet by chance; list a generator for large inputs",
            and_more(first, small.count())
        ));
    }
    let mut failed = outcomes.filter_map(|(name, outcome)| {
        if let InputOutcome::GaveUp(why) = outcome { Some((name, why)) } else { None }
    });
    if let Some((first, why)) = failed.next() {
        warnings.push(format!(
            "{} could not be drawn ({why}); a generator can fill the gap",
            and_more(first, failed.count())
        ));
    }
    warnings
}

pub(super) fn and_more(first: &str, more: usize) -> String {
    if more == 0 { first.to_owned() } else { format!("{first} and {more} more") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_test_near_the_cap_is_said_to_stop_at_it() {
        for (mib, count) in [(2, 0), (15, 1)] {
            let outcome = outcome_of(DrawOutcome::Capped("0".repeat(mib << 20)));
            assert_eq!(warnings([("secret/large", &outcome)].into_iter()).len(), count);
        }
    }
}
