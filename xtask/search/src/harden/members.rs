//! A problem's own solutions, built.

use hardcase_base::{Blame, Limits, Result};
use hardcase_exec::{BuildOptions, Built, Program, Source};
use hardcase_judge::{CheckOptions, Contestant, Judge};
use hardcase_model::Solution;

pub struct Member<'a> {
    pub solution: &'a Solution,
    pub program: Program,
    pub limits: Limits,
}

impl Member<'_> {
    pub fn contestant(&self) -> Contestant<'_> {
        Contestant { program: &self.program, limits: self.limits }
    }
}

/// The solutions that are `wanted`. One that cannot be built here is left out, with a warning.
pub fn built_solutions<'a>(
    judge: &'a Judge,
    wanted: impl Fn(&Solution) -> bool,
    warnings: &mut Vec<String>,
) -> Result<Vec<Member<'a>>> {
    let (options, mut members) = (BuildOptions::default(), Vec::new());
    let solutions = Vec::from_iter(judge.problem().solutions.iter().filter(|it| wanted(it)));
    judge.build_ahead(&Vec::from_iter(solutions.iter().map(|it| it.path.clone())), &options);
    for solution in solutions {
        let why = match judge.build_solution(&Source::file(&solution.path), &options) {
            Ok(Built::Ready(program)) => {
                let limits = judge.limits_for(&CheckOptions::default(), Some(&program))?.limits;
                members.push(Member { solution, program, limits });
                continue;
            }
            Ok(Built::Failed(error)) => format!("it does not compile: {}", error.summary),
            Err(error) if error.blame() == Blame::Call => error.to_string(),
            Err(error) => return Err(error),
        };
        warnings.push(format!("{} is not used: {why}", solution.name()));
    }
    Ok(members)
}
