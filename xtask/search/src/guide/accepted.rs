//! Which of a problem's own solutions a guide listens to.

use std::time::Duration;

use hardcase_base::Result;
use hardcase_exec::{BuildOptions, Language, Source, language_of, searchable_text};
use hardcase_generators::internal::MAX_BYTES;
use hardcase_model::{Problem, Solution, Solver, Verdict};

use super::patience::Patience;
use super::{Allowance, Classifier, GuideOptions, Listener, traced_build};
use crate::oracle::Oracle;

fn accepted_solutions(problem: &Problem) -> impl Iterator<Item = &Solution> {
    problem.solutions.iter().filter(|it| it.expected == [Verdict::Accepted])
}

/// Has `oracle` trace the reference, if it can. If that tells of no comparisons, the guide also
/// listens to the accepted solution that tells most.
pub fn listening_to_accepted(
    oracle: &Oracle<'_>,
    seed: u64,
    time: Duration,
) -> Result<GuideOptions> {
    let (judge, problem) = (oracle.judge, oracle.judge.problem());
    let traced = |path| traced_build(judge, &Source::file(path), &BuildOptions::default());
    // How much a trace in a language tells, from 0 to 2.
    let detail = |language: Option<&Language>| {
        language.map_or(0, |it| u8::from(it.can_be_traced()) + u8::from(it.traces_comparisons()))
    };
    let reference = match &problem.reference {
        Some(Solver::Program(path)) => traced(path)?,
        _ => None,
    };
    let own_detail = detail(reference.as_ref().and_then(|program| program.language()));
    reference.into_iter().for_each(|program| _ = oracle.traced_solver.set(program));

    let languages = judge.executor().languages();
    let usable = |it: &&Language| languages.compiler(it).is_ok();
    let detail_of =
        |it: &Solution| detail(language_of(&it.path, languages).ok().flatten().filter(usable));
    let better = accepted_solutions(problem).filter(|it| detail_of(it) > own_detail);
    let best = better.min_by_key(|it| std::cmp::Reverse(detail_of(it)));
    let other = best.map(|it| traced(&it.path)).transpose()?.flatten();
    let limits = problem.limits.generous();
    let allowance = Allowance::Patient(Patience::new(judge.executor().jobs()));

    let texts = Vec::from_iter(accepted_solutions(problem).map(|it| searchable_text(&it.path)));
    let own_text = oracle.solver.program().map(|program| program.text.as_str());
    Ok(GuideOptions {
        classifier: Classifier::new(own_text.into_iter().chain(texts.iter().map(String::as_str))),
        listeners: Vec::from_iter(other.map(|it| Listener::beside_solver(it, limits, allowance))),
        seed: seed as u32,
        max_bytes: MAX_BYTES,
        unguided_share: 0.3,
        time,
    })
}
