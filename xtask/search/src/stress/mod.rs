//! `stress`: a search for the first input on which one solution fails.

mod caveats;
mod first_failure;
mod groups;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use hardcase_base::Result;
use hardcase_exec::{Built, Event, Source};
use hardcase_judge::{
    AppliedLimits, CheckOptions, Contestant, Judge, Report, check, unread_outputs,
};
use hardcase_model::{Omission, Suite};

use self::caveats::{few_inputs_warning, is_inconclusive, omissions, warnings, why_nothing_ran};
use self::first_failure::{FirstFailure, UNANSWERED_SHARE};
use crate::inputs::InputSource;
use crate::options::SearchOptions;
use crate::oracle::Oracle;
use crate::search::search;
use crate::shrink::{Finding, shrink_failure};

/// How long a search takes unless told, and how long it may take to try a whole domain.
const SEARCH_TIME: Duration = Duration::from_secs(10);
const WHOLE_DOMAIN_TIME: Duration = Duration::from_secs(120);

/// How to stress a solution.
#[derive(Clone, Debug, Default)]
pub struct StressOptions {
    /// How to build the solution, and its limits.
    pub check: CheckOptions,
    /// How long to search. Shrinking may take half as long again.
    pub time: Option<Duration>,
    /// Where the inputs and the answers come from.
    pub search: SearchOptions,
    /// The names of the groups to search in. With none, those that the solution says it passes.
    pub groups: Vec<String>,
}

/// What came of stressing a solution.
#[derive(Clone, Debug)]
pub enum StressOutcome {
    /// The search ran.
    Searched(Box<StressReport>),
    /// It does not compile. The report has the compiler's log, and no tests.
    NotCompiled(Box<Report>),
}

/// What a search came to.
#[derive(Clone, Debug)]
pub struct StressReport {
    /// The failure, if there is one.
    pub finding: Option<Finding>,
    /// On how many inputs the solution ran, before any shrinking.
    pub runs: u64,
    /// Whether those were all that the format allows, or held all the test cases that it allows.
    pub is_exhaustive: bool,
    /// How many test cases the format allows, if the inputs held them all.
    pub cases: Option<usize>,
    /// Whether it found nothing, but tried too few inputs for that to mean anything.
    pub is_inconclusive: bool,
    /// Whether the problem has answers, and yet no output was compared with one.
    pub is_uncompared: bool,
    /// The limits that the solution ran under.
    pub limits: AppliedLimits,
    /// What its result does not cover.
    pub omissions: Vec<Omission>,
    /// What else the user should know.
    pub warnings: Vec<String>,
}

/// Looks for an input on which `source` fails, and shrinks it.
pub fn stress(judge: &Judge, source: &Source, options: &StressOptions) -> Result<StressOutcome> {
    let Built::Ready(program) = &judge.build_solution(source, &options.check.build)? else {
        let report = check(judge, &Suite::default(), source, &options.check)?;
        return Ok(StressOutcome::NotCompiled(Box::new(report)));
    };
    let limits = judge.limits_for(&options.check, Some(program))?;
    let contestant = Contestant { program, limits: limits.limits };
    let (groups, scope) = groups::to_search(judge.problem(), source, options)?;
    let within = SearchOptions { groups, ..options.search.clone() };
    let generator = options.search.build_generator(judge)?;
    let oracle = Oracle::new(judge, &within, Some(source), &options.check)?;

    judge.executor().tell(Event::Began("searching", None));
    let mut inputs = InputSource::new(judge, generator, &within)?;
    inputs.favours_large = oracle.is_tested_itself;
    let usual_time = if inputs.domain.is_some() { WHOLE_DOMAIN_TIME } else { SEARCH_TIME };
    let time = options.time.unwrap_or(usual_time);
    let deadline = Instant::now() + time;
    let (found, unread) = (None, 0);
    let without_answers;
    let mut objective = FirstFailure {
        oracle: &oracle,
        contestant,
        source,
        options,
        time,
        deadline,
        found,
        unread,
    };
    let tally = search(&oracle, &mut inputs, &mut objective, deadline, HashSet::new())?;

    let has_unanswered = match options.search.start {
        Some(_) => tally.reach.failures > 0,
        None => tally.reach.is_limited() && tally.observed > 0,
    };
    let mut unanswered = 0;
    if has_unanswered && objective.found.is_none() {
        without_answers = Oracle::without_answers(judge, &within, program)?;
        objective.oracle = &without_answers;
        unanswered = search_large_inputs(&mut objective, &within)?;
    }
    if tally.observed == 0 && objective.found.is_none() {
        return Err(why_nothing_ran(&oracle, &inputs, &tally, &options.search));
    }

    let domain = inputs.domain.as_ref();
    let is_all_tried = objective.found.is_none()
        && tally.has_run_out
        && tally.left_out + tally.reach.failures == 0;
    // A validator that rejects one test case rejects its whole file, leaving the others untried.
    let domain_tried =
        domain.filter(|domain| is_all_tried && (domain.cases.is_none() || tally.invalid == 0));
    let listed =
        domain.filter(|domain| domain.cases.is_none()).map_or(&[][..], |domain| &domain.files);
    let deadline = Instant::now() + options.time.unwrap_or(SEARCH_TIME) / 2;
    let finding = match objective.found {
        Some((failure, origin)) => {
            let mut finding =
                shrink_failure(objective.oracle, contestant, failure, deadline, listed)?;
            oracle.add_crash_site(
                source,
                &options.check.build,
                contestant,
                &mut finding.smallest,
            )?;
            Some(Finding { origin, ..finding })
        }
        None => None,
    };
    let is_complete = domain_tried.is_some() || options.search.start.is_some();
    let domain_tried = domain_tried.filter(|_| within.groups.is_empty());
    let mut omissions = omissions(&oracle, &inputs, &tally, unanswered);
    let mut warnings = warnings(&oracle, &inputs, &tally, &options.search);
    if options.time.is_none() && finding.is_none() && !is_complete {
        warnings.extend(few_inputs_warning(&tally));
    }
    let unread = unread_outputs(objective.unread);
    warnings.extend(unread.iter().filter_map(Omission::warning));
    omissions.extend(unread);
    warnings.extend(scope);
    omissions.extend(groups::left_out(judge.problem(), &within.groups));
    Ok(StressOutcome::Searched(Box::new(StressReport {
        is_inconclusive: finding.is_none()
            && !is_complete
            && (inputs.has_only_suite || is_inconclusive(&tally)),
        // Inputs with no answer count towards a failure, but not towards a pass.
        runs: tally.observed + if finding.is_some() { unanswered } else { 0 },
        finding,
        is_uncompared: oracle.lacks_answers(),
        is_exhaustive: domain_tried.is_some(),
        cases: domain_tried.and_then(|domain| domain.cases),
        limits,
        omissions,
        warnings,
    })))
}

/// What is too large for a brute force can still make the solution crash or pass a limit. Returns
/// on how many such inputs it ran.
fn search_large_inputs(objective: &mut FirstFailure<'_>, options: &SearchOptions) -> Result<u64> {
    let FirstFailure { oracle, time, deadline, .. } = *objective;
    // Waiting for a slow brute force may have used up the time that was meant for these.
    let deadline = deadline.max(Instant::now() + time.mul_f64(UNANSWERED_SHARE));
    let mut large =
        InputSource::new(oracle.judge, options.build_generator(oracle.judge)?, options)?;
    large.keep_to_large();
    Ok(search(oracle, &mut large, objective, deadline, HashSet::new())?.observed)
}
