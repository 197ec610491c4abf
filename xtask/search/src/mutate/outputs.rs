//! The outputs on which a mutant of the checker must agree with the checker.

use std::collections::HashSet;
use std::path::Path;

use hardcase_audit::spoiled_outputs;
use hardcase_base::files::read_bytes;
use hardcase_base::{Blame, Result};
use hardcase_exec::{BuildOptions, Built, Event, Source};
use hardcase_judge::{Case, CheckOptions, Contestant, Judge};
use hardcase_model::{Solution, Suite, Test, Verdict};
use hardcase_suite::try_listed_outputs;

/// A larger file is left out: each mutant would have to read it.
const MAX_MIB: u64 = 1;
/// How many of the answers are used, and how many of each solution's right and wrong outputs.
const ANSWERS: usize = 8;
const OF_SOLUTION: usize = 4;
/// On how many tests a solution runs to give those.
const RUNS: usize = 30;

pub struct Sample {
    /// What it is, if `audit` holds the checker to a verdict on it. A spoiled output has no name.
    pub name: Option<String>,
    /// The input, the answer and the output.
    pub files: [Vec<u8>; 3],
}

impl Sample {
    fn of(name: String, test: &Test, output: &Path) -> Option<Self> {
        let read = |path| read_bytes(path, MAX_MIB).ok();
        Some(Self {
            name: Some(name),
            files: [read(&test.input)?, read(&test.answer)?, read(output)?],
        })
    }
}

/// The listed outputs, some answers, some outputs of the solutions, and then the spoiled ones.
pub fn samples(judge: &Judge, suite: &Suite) -> Result<Vec<Sample>> {
    let (listed, _) = try_listed_outputs(judge, suite)?;
    let listed = listed.iter().filter(|it| it.is_as_listed());
    let mut samples =
        Vec::from_iter(listed.filter_map(|it| Sample::of(it.name.clone(), &it.test, &it.path)));
    let answer =
        |test: &Test| Sample::of(format!("the answer of {}", test.name), test, &test.answer);
    samples.extend(suite.some_small_tests(ANSWERS).into_iter().filter_map(answer));
    let (solutions, tests) = (&judge.problem().solutions, suite.some_small_tests(RUNS));
    judge.executor().tell(Event::Began("collecting outputs", Some(solutions.len())));
    for solution in solutions {
        samples.extend(outputs_of(judge, solution, &tests)?);
        judge.executor().tell(Event::Stepped(&solution.name()));
    }
    samples.extend(
        spoiled_outputs(judge, suite)?.into_iter().map(|files| Sample { name: None, files }),
    );
    let mut seen = HashSet::new();
    samples.retain(|sample| seen.insert(sample.files.clone()));
    Ok(samples)
}

/// A few right and a few wrong outputs of `solution`, other than the answers themselves.
fn outputs_of(judge: &Judge, solution: &Solution, tests: &[&Test]) -> Result<Vec<Sample>> {
    let program =
        match judge.build_solution(&Source::file(&solution.path), &BuildOptions::default()) {
            Ok(Built::Ready(program)) => program,
            Err(error) if error.blame() != Blame::Call => return Err(error),
            Ok(Built::Failed(_)) | Err(_) => return Ok(Vec::new()),
        };
    let limits = judge.limits_for(&CheckOptions::default(), Some(&program))?.limits;
    let (contestant, worker) =
        (Contestant { program: &program, limits }, &mut judge.executor().worker());
    let (mut right, mut wrong) = (Vec::new(), Vec::new());
    for test in tests {
        let output = worker.scratch("output")?;
        let kept =
            match judge.task()?.judge_into(worker, contestant, Case::of(test), &output)?.verdict {
                Verdict::Accepted => &mut right,
                Verdict::WrongAnswer => &mut wrong,
                // The tests only grow.
                Verdict::TimeLimit => break,
                _ => continue,
            };
        let sample = Sample::of(format!("{} on {}", solution.name(), test.name), test, &output);
        kept.extend(sample.filter(|it| it.files[1] != it.files[2] && kept.len() < OF_SOLUTION));
    }
    Ok(right.into_iter().chain(wrong).collect())
}
