//! Keeping a search within some of a problem's groups.

use hardcase_base::{Error, Result};
use hardcase_exec::Source;
use hardcase_model::{ExpectedResult, ExpectedScore, Omission, Problem, find_group};

use super::StressOptions;

/// The positions of the groups to search in, which are none for any input; and a warning if the
/// user did not choose them.
pub fn to_search(
    problem: &Problem,
    source: &Source,
    options: &StressOptions,
) -> Result<(Vec<usize>, Option<String>)> {
    let path = match source {
        Source::File(path) if options.groups.is_empty() && options.search.start.is_none() => path,
        _ => {
            let chosen = options.groups.iter().map(|name| position_of(problem, name));
            return Ok((chosen.collect::<Result<_>>()?, None));
        }
    };
    // The groups of ready-made tests have no rule by which to tell a new input.
    if problem.recipe().is_none() || problem.groups.is_empty() {
        return Ok((Vec::new(), None));
    }
    let expected = ExpectedScore::read(path).of_groups(&names(problem)).map_err(|it| {
        Error::unusable(path, format!("its {} {}; {}", it.tag, it.complaint, it.remedy))
    })?;
    let can_search =
        |&it: &usize| expected[it] == ExpectedResult::Pass && !problem.groups[it].is_closed;
    let passed = Vec::from_iter((0..expected.len()).filter(can_search));
    if passed.is_empty() || passed.len() == expected.len() {
        return Ok((Vec::new(), None));
    }
    let warning =
        "only the groups in its @EXPECTED_GROUPS@ were searched; name others with --group";
    Ok((passed, Some(warning.to_owned())))
}

/// The groups that are not among the `searched` ones.
pub fn left_out(problem: &Problem, searched: &[usize]) -> Option<Omission> {
    let groups = problem.groups.iter().enumerate();
    let others =
        groups.filter(|(position, _)| !searched.is_empty() && !searched.contains(position));
    let names = others.map(|(_, group)| group.name.clone()).collect();
    Omission::new("other-groups", "group", "not searched", names)
}

fn names(problem: &Problem) -> Vec<&str> {
    problem.groups.iter().map(|group| group.name.as_str()).collect()
}

fn position_of(problem: &Problem, name: &str) -> Result<usize> {
    let names = names(problem);
    let why = match find_group(name, &names) {
        _ if problem.recipe().is_none() || names.is_empty() => {
            "it needs `[[groups]]` in a problem.toml; leave it out".to_owned()
        }
        Ok(position) if !problem.groups[position].is_closed => return Ok(position),
        Ok(_) => {
            "nothing tells which inputs are in it; give it a `require` or a validator".to_owned()
        }
        Err(remedy) => format!("no group has this name; {remedy}"),
    };
    Err(Error::Request(format!("--group {name}: {why}")))
}
