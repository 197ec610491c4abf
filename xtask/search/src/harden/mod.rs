//! `harden`: a search for the tests that a suite lacks.
//!
//! 1. The `baseline` is what the suite achieves at each of the guide's goals.
//! 2. The guided search looks for better inputs. On the way, it asks for second `opinions` and tries
//!    to catch the wrong solutions among the `suspects`.
//! 3. Its best inputs are tried on `mutants`.
//! 4. A `selection` of the best is confirmed by ordinary runs, and stored as recipes.

mod baseline;
mod classes;
mod confirmation;
mod coverage;
mod members;
mod mutants;
mod naming;
mod objective;
mod opinions;
mod outcome;
mod replacement;
mod report;
mod room;
mod selection;
mod stop;
mod suspects;
mod wrong_solutions;

use std::time::{Duration, Instant};

use hardcase_base::{Error, Result};
use hardcase_exec::{BuildOptions, Event};
use hardcase_generators::Rng;
use hardcase_generators::internal::MAX_BYTES;
use hardcase_judge::{CheckOptions, Judge};
use hardcase_model::{Omission, Recipe, Suite, Verdict};
use hardcase_suite::{HardenedTest, NO_LONGER_VALID, read_hardened};

use self::baseline::{Baseline, BaselineMaker};
use self::confirmation::Confirmer;
use self::coverage::LAST_ACCEPTED_PROGRAM;
use self::members::{Member, built_solutions};
use self::mutants::MutantMaker;
use self::objective::Harden;
use self::opinions::Opinions;
use self::outcome::{Keeper, Searched};
pub use self::report::{AddedTest, Disagreement, Hardening, Strength};
use self::selection::Room;
pub use self::stop::Stop;
use self::suspects::Suspect;
use self::wrong_solutions::wrong_solutions;
pub use crate::guide::SIZES;
use crate::guide::{Allowance, Guide, Listener, listening_to_accepted, traced_build};
use crate::inputs::InputSource;
use crate::mutate::tokens::Family;
use crate::options::SearchOptions;
use crate::oracle::Oracle;
use crate::search::search;
use crate::time_share::TimeShare;

/// At most these parts of the time go to tracing the suite, and to building and judging mutants.
const BASELINE_SHARE: f64 = 0.25;
const MUTANT_SHARE: f64 = 0.14;
/// So many wrong solutions that pass the suite are listened to, with this part of the time together.
const LISTENED_SUSPECTS: (usize, f64) = (4, 0.2);

/// How to harden.
#[derive(Clone, Copy, Debug)]
pub struct HardenOptions {
    /// How long to take, once the solutions are built and the wrong ones judged.
    pub time: Duration,
    /// Another value gives other inputs.
    pub seed: u64,
}

/// Searches for tests that the problem's `suite` lacks, and adds them to it and to its lock. If
/// `stop` is set meanwhile, it keeps what it has found by then.
pub fn harden(
    judge: &Judge,
    suite: &Suite,
    options: HardenOptions,
    stop: &Stop<'_>,
) -> Result<Hardening> {
    let (problem, mut report) = (judge.problem(), Hardening::default());
    let recipe = problem.recipe_for("harden")?;
    let oracle = Oracle::new(judge, &SearchOptions::default(), None, &CheckOptions::default())?;
    require_inputs(&oracle, recipe)?;
    let mut hardened = read_hardened(problem)?;
    let invalid = suite.omissions.iter().filter(|it| it.code == NO_LONGER_VALID);
    report.dropped = invalid.flat_map(|it| it.names.clone()).collect();
    hardened.retain(|test| !report.dropped.contains(&test.test_name()));
    let (room, seed) = (room::room(recipe, suite, &hardened), own_seed(options.seed, &hardened));

    let accepted =
        built_solutions(judge, |it| it.expected == [Verdict::Accepted], &mut report.warnings)?;
    let suspects = wrong_solutions(&oracle, suite, stop, &mut report.warnings)?;
    let mut guide =
        guide_for(&oracle, &suspects, (room, &hardened), HardenOptions { seed, ..options })?;
    let scale = classes::calibrate(&mut guide, suite)?;

    let (started, opinions) = (Instant::now(), Opinions::new(&oracle, &accepted)?);
    let after = |share: f64| started + options.time.mul_f64(share);
    let deadline = if stop.is_asked() { started } else { after(BASELINE_SHARE) };
    let maker =
        BaselineMaker { oracle: &oracle, opinions: &opinions, hardened: &hardened, deadline };
    let mut baseline = maker.make(&mut guide, suite)?;

    judge.executor().tell(Event::Began("searching", None));
    let mut source =
        InputSource::new(judge, None, &SearchOptions { seed, ..SearchOptions::default() })?;
    source.hand_over(guide);
    let original = to_mutate(&accepted);
    let share = if original.is_some() { 1.0 - MUTANT_SHARE } else { 1.0 };
    let deadline = if baseline.dispute.is_some() { started } else { after(share) };
    let mut objective = Harden::new(&oracle, &opinions, suspects, deadline, stop);
    let tally = search(&oracle, &mut source, &mut objective, deadline, baseline.hashes.clone())?;
    report.omissions.extend(Omission::unnamed(
        "not-traced",
        "test",
        "not traced within --seconds",
        baseline.untraced,
    ));

    let crashed = tally.reach.first_failure.as_ref().zip(tally.first_unanswered.as_ref());
    report.disagreement = match (baseline.dispute.take().or(objective.dispute), crashed) {
        (Some((dispute, origin)), _) => Some(opinions.shrink(dispute, &origin)?),
        (None, Some((why, input))) if !why.was_stopped => opinions.crash_of_reference(input)?,
        _ => None,
    };
    report.warnings.extend(outcome::unanswered_warning(&oracle, &tally)?);
    let Some(guide) = &source.guide else { return Ok(report) };
    let mut suspects = objective.suspects;
    if let Some(original) = original.filter(|_| report.disagreement.is_none()) {
        let deadline = Instant::now() + options.time.mul_f64(MUTANT_SHARE);
        let maker = MutantMaker { oracle: &oracle, original, deadline, stop };
        suspects.extend(maker.judge(suite, baseline.new_inputs(guide), seed)?);
    }
    (report.inputs, report.time, report.is_interrupted) =
        (tally.observed, started.elapsed(), stop.is_asked());
    keep_catching_tests(&mut baseline, &suspects);
    let confirmer = Confirmer { oracle: &oracle, opinions: &opinions };
    let searched = Searched { guide, baseline: &baseline, suspects: &suspects, scale };
    Keeper { confirmer, searched, suite, hardened, report }.keep(room)
}

fn require_inputs(oracle: &Oracle<'_>, recipe: &Recipe) -> Result<()> {
    let problem = oracle.judge.problem();
    if let Some(promise) = oracle.unchecked_promises().first() {
        let reason = format!(
            "nothing checks `assume \"{promise}\"`, so new tests might break it; add a program under \
             [[validators]] in problem.toml"
        );
        return Err(Error::unusable(&problem.folder.join("input.format"), reason));
    }
    if problem.format.is_none() && !recipe.varies_with_seed() {
        let reason = "there is nothing to make new inputs from; describe them in input.format, or \
                      list a generator that takes a seed";
        return Err(Error::unusable(&problem.folder, reason));
    }
    Ok(())
}

/// A second run with the same seed must not try the same inputs again.
fn own_seed(seed: u64, hardened: &[HardenedTest]) -> u64 {
    let recipes = Vec::from_iter(hardened.iter().map(|test| &test.recipe));
    Rng::new("harden", &format!("{recipes:?}"), seed).range(0..=u32::MAX).into()
}

fn guide_for<'a>(
    oracle: &Oracle<'a>,
    suspects: &[Suspect],
    (room, hardened): (Room, &[HardenedTest]),
    HardenOptions { seed, time }: HardenOptions,
) -> Result<Guide<'a>> {
    let (judge, mut options) = (oracle.judge, listening_to_accepted(oracle, seed, time)?);
    let passing = suspects.iter().filter(|it| it.caught_by.is_empty()).take(LISTENED_SUSPECTS.0);
    let passing = Vec::from_iter(passing.filter(|_| !judge.problem().has_dialogue()));
    for (id, suspect) in (LAST_ACCEPTED_PROGRAM + 1..).zip(&passing) {
        let traced =
            suspect.source.iter().map(|it| traced_build(judge, it, &BuildOptions::default()));
        let traced = traced.filter_map(Result::transpose).next().transpose()?;
        let share =
            TimeShare::new(LISTENED_SUSPECTS.1 / passing.len() as f64, judge.executor().jobs());
        options.listeners.push(Listener {
            id,
            is_traced: traced.is_some(),
            program: traced.unwrap_or_else(|| suspect.program.clone()),
            limits: suspect.limits,
            allowance: Allowance::Side(share),
        });
    }
    // Two tests of full size should fit, also where earlier ones would have to go for them.
    let least = if hardened.is_empty() { 100_000 } else { 2 << 20 };
    options.max_bytes = (room.suite.bytes / 2).clamp(least, MAX_BYTES);
    let has_generators = judge.problem().recipe().is_some_and(Recipe::varies_with_seed);
    options.unguided_share = if has_generators { 0.15 } else { 0.02 };
    Ok(Guide::new(judge, options))
}

/// The first accepted solution in C or C++, or else in Python.
fn to_mutate<'a>(accepted: &'a [Member<'a>]) -> Option<&'a Member<'a>> {
    let first = |family| {
        accepted.iter().find(|it| it.program.language().and_then(Family::of) == Some(family))
    };
    first(Family::C).or_else(|| first(Family::Python))
}

/// An earlier test that catches a suspect stays, whatever else is found.
fn keep_catching_tests(baseline: &mut Baseline, suspects: &[Suspect]) {
    for test in &mut baseline.earlier {
        test.may_go &= suspects.iter().all(|suspect| !suspect.caught_by.contains(&test.name));
    }
}
