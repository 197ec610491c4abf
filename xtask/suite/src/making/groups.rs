//! Holding a test to the group that it was made for.
//!
//! [`Validators::check`](hardcase_judge::Validators::check) sorts an input into groups by its bytes. What
//! depends on where the input came from is here.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use hardcase_base::files::file_name;
use hardcase_base::{Defect, Error, Result};
use hardcase_exec::Worker;
use hardcase_judge::Judge;
use hardcase_model::{Group, Problem};

use super::by_hand::is_sample;
use super::planned::{Origin, PlannedInput};
use super::store::Record;

/// An input that was called for, and the hash of its bytes.
pub(super) struct Placed<'a> {
    pub planned: &'a PlannedInput,
    pub hash: &'a str,
}

/// The tests of a suite, by the hash of their input.
pub(super) struct KeptTests(HashMap<String, Vec<String>>);

impl KeptTests {
    pub fn of(record: &Record) -> Self {
        let mut names = HashMap::<_, Vec<_>>::new();
        for (name, entry) in record {
            names.entry(entry.input_hash.clone()).or_default().push(name.clone());
        }
        Self(names)
    }

    /// The test that `placed` became, or else the one with its bytes that stands in for it.
    pub fn name_of(&self, placed: &Placed<'_>) -> Option<&String> {
        let alike = self.0.get(placed.hash)?;
        alike.iter().find(|name| **name == placed.planned.name).or(alike.last())
    }
}

/// Those of a stored test's `groups` that follow from its bytes. [`settle`] adds the rest anew.
pub(super) fn without_closed(problem: &Problem, groups: &[usize]) -> Vec<usize> {
    let is_open = |position: &usize| problem.groups.get(*position).is_some_and(|it| !it.is_closed);
    groups.iter().copied().filter(is_open).collect()
}

/// Fails if a test, whose bytes put it in `groups`, is not in its generator's group, or is a secret
/// test in no group at all.
pub(super) fn require_group(
    judge: &Judge,
    worker: &mut Worker<'_>,
    planned: &PlannedInput,
    input: &Path,
    groups: &[usize],
) -> Result<()> {
    let all = &judge.problem().groups;
    match (planned.group, &planned.origin) {
        (Some(own), _) if all[own].is_closed || groups.contains(&own) => Ok(()),
        (Some(own), Origin::Generator { generator, .. }) => {
            let what = format!(
                "made {}, which is not in its group `{}`: {}; mend the call, or the group",
                planned.name,
                all[own].name,
                why_outside(judge, worker, input, own)?
            );
            Err(Error::helper(&generator.who, what, "").caused_by(Defect::InvalidInput))
        }
        _ if all.iter().any(|group| group.named_tests.contains(&planned.name)) => Ok(()),
        _ if !groups.is_empty() || all.is_empty() || is_sample(&planned.name) => Ok(()),
        _ if all.iter().all(|group| group.validators.is_empty() && !group.is_closed) => {
            Err(planned.invalid("it meets the condition of no group".to_owned()))
        }
        _ => {
            let mut reason = "it is in no group, and every secret test needs one".to_owned();
            for (position, group) in all.iter().enumerate() {
                let why = why_outside(judge, worker, input, position)?;
                reason += &format!("\n  `{}`: {why}", group.name);
            }
            Err(planned.invalid(reason))
        }
    }
}

/// Why a valid input is not in the group at `position`.
pub(super) fn why_outside(
    judge: &Judge,
    worker: &mut Worker<'_>,
    input: &Path,
    position: usize,
) -> Result<String> {
    let (problem, group) = (judge.problem(), &judge.problem().groups[position]);
    if !group.takes_new_tests() {
        return Ok("its `tests` do not name it".to_owned());
    }
    if group.is_closed {
        return Ok(
            "with no `require` and no validator, it holds only the tests made for it".to_owned()
        );
    }
    if let (Some(format), Some(condition)) = (&problem.format, group.condition) {
        let file = std::fs::File::open(input).map_err(Error::reading(input))?;
        if !format.format.validate(file).is_ok_and(|valid| valid.meets(condition)) {
            return Ok(format!("it breaks `{}`", format.format.tree().conditions[condition].text));
        }
    }
    Ok(match judge.validators()?.ask_group(worker, input, position)? {
        Some(rejection) => rejection.to_string(),
        None => "the group's validator refused it once, and accepts it now".to_owned(),
    })
}

/// Puts the tests of `record` into the closed groups that they were made for. An input that was
/// left out as a copy counts too: the test with its bytes stands in for it.
pub(super) fn settle<'a>(
    judge: &Judge,
    inputs: impl Iterator<Item = Placed<'a>>,
    record: &mut Record,
    places: &BTreeMap<String, PathBuf>,
) -> Result<()> {
    let (problem, worker) = (judge.problem(), &mut judge.executor().worker());
    let kept = KeptTests::of(record);
    for placed in inputs {
        let (Some(own), Some(name)) = (placed.planned.group, kept.name_of(&placed)) else {
            continue;
        };
        let (planned, Some(entry)) = (placed.planned, record.get_mut(name)) else { continue };
        if !problem.groups[own].is_closed {
            require_group(judge, worker, planned, &places[&format!("{name}.in")], &entry.groups)?;
        } else if let Err(place) = entry.groups.binary_search(&own) {
            entry.groups.insert(place, own);
        }
    }
    Ok(())
}

/// A warning if the valid input that was just saved at `case` is in no group, which `gen` refuses.
/// A search can find such an input only if some group is closed.
pub fn saved_case_warning(judge: &Judge, case: &Path) -> Result<Option<String>> {
    if judge.problem().groups.is_empty() || judge.problem().needs_group() {
        return Ok(None);
    }
    let validity = judge.validators()?.check(&mut judge.executor().worker(), case)?;
    Ok(validity.groups().is_empty().then(|| {
        format!(
            "cases/{} is in no group, since a group with only generators holds only their tests; \
             before `gen`, give its group a `require` or a validator",
            file_name(case)
        )
    }))
}

/// Why `group` has no test, and the remedy.
pub(super) fn why_empty(Group { name, validators, is_closed, named_tests, .. }: &Group) -> String {
    match (is_closed, validators.is_empty()) {
        _ if !named_tests.is_empty() => {
            format!("none of the `tests` of the group `{name}` is there; mend their names")
        }
        (true, _) => format!("no test is made for the group `{name}`; give its generators a call"),
        (_, true) => {
            format!("no test meets the condition of the group `{name}`; add one, or mend it")
        }
        (_, false) => format!(
            "no test is in the group `{name}`; add one that its validators accept, or mend them"
        ),
    }
}
