//! The setter's wrong, slow and partial solutions, as suspects.

use std::cmp::Reverse;

use hardcase_base::{Limits, Result};
use hardcase_exec::{Event, Source};
use hardcase_model::{ExpectedResult, ExpectedScore, Group, Solution, Suite, Verdict};

use super::members::{Member, built_solutions};
use super::stop::Stop;
use super::suspects::{Suspect, shortest_first};
use crate::oracle::Oracle;

/// Where a test must catch `solution`: within each of these groups, or anywhere for `None`.
fn places_to_catch(solution: &Solution, groups: &[Group]) -> Vec<Option<usize>> {
    if solution.expected == [Verdict::Accepted]
        || solution.expected.contains(&Verdict::CompileError)
    {
        return Vec::new();
    }
    let names = Vec::from_iter(groups.iter().map(|group| group.name.as_str()));
    // A list that cannot be understood is for `audit` to report.
    let expected = ExpectedScore::read(&solution.path).of_groups(&names).unwrap_or_default();
    let should_fail = |group: &usize| expected[*group] == ExpectedResult::Fail;
    // Where it fails a dependency, it may pass the group's own tests.
    let needs_catch = |group: &usize| !groups[*group].depends_on.iter().any(should_fail);
    let failed =
        Vec::from_iter((0..expected.len()).filter(should_fail).filter(needs_catch).map(Some));
    let is_wrong = solution.is_partial() || !solution.expected.contains(&Verdict::Accepted);
    if failed.is_empty() && is_wrong { vec![None] } else { failed }
}

/// The solutions that should fail, each tried on the suite. One that lists its groups is a suspect
/// once for each of the others.
pub fn wrong_solutions(
    oracle: &Oracle<'_>,
    suite: &Suite,
    stop: &Stop<'_>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Suspect>> {
    let (executor, groups) = (oracle.judge.executor(), &oracle.judge.problem().groups);
    let is_wrong = |it: &Solution| !places_to_catch(it, groups).is_empty();
    let members = built_solutions(oracle.judge, is_wrong, warnings)?;
    executor.tell(Event::Began("judging wrong solutions", Some(members.len())));
    let judged =
        executor.in_parallel(&members, |worker, Member { solution, program, limits }| {
            let mut tests = shortest_first(suite);
            if solution.expected.contains(&Verdict::TimeLimit) {
                tests.sort_by_key(|test| Reverse(test.input_bytes));
            }
            // A test at the very edge of the limit would catch it only every other time.
            let limits = Limits { time: limits.time.mul_f64(1.25), ..*limits };
            let mut suspects = Vec::new();
            for group in places_to_catch(solution, groups) {
                let place = group.map(|it| format!(" in `{}`", groups[it].name));
                let name = solution.name() + &place.unwrap_or_default();
                let source = Some(Source::file(&solution.path));
                let mut suspect =
                    Suspect { group, ..Suspect::new(name, source, program.clone(), limits) };
                // A sample may be in a group without counting for its score.
                let tests = tests.iter().copied().filter(|test| group.is_none() || !test.is_sample);
                if suspect.try_suite(worker, oracle, &Vec::from_iter(tests), || stop.is_asked())? {
                    suspects.push(suspect);
                }
            }
            if !suspects.iter().any(Suspect::needs_catches) {
                program.give_up_forking("it is not needed any more");
            }
            executor.tell(Event::Stepped(&solution.name()));
            Ok(suspects)
        })?;
    Ok(judged.into_iter().flatten().collect())
}
