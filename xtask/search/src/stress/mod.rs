//! `stress`: a search for the first input on which one solution fails.

mod caveats;
mod groups;

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hardcase_base::Result;
use hardcase_exec::{Built, Event, Source, Worker};
use hardcase_generators::internal::MAX_BYTES;
use hardcase_judge::{
    AppliedLimits, CheckOptions, Contestant, Judge, Report, check, unread_outputs,
};
use hardcase_model::{Omission, Suite, Verdict};
use log::info;

use self::caveats::{is_inconclusive, omissions, warnings, why_nothing_ran};
use crate::guide::{Allowance, Candidate, Classifier, GuideOptions, Listener, traced_build};
use crate::inputs::InputSource;
use crate::options::SearchOptions;
use crate::oracle::{AnsweredInput, Counterexample, Oracle, Run};
use crate::search::{Objective, Tally, search};
use crate::shrink::{Finding, shrink_failure};

/// How long a search takes unless told, and how long it may take to try a whole domain.
const SEARCH_TIME: Duration = Duration::from_secs(10);
const WHOLE_DOMAIN_TIME: Duration = Duration::from_secs(120);
/// If this many inputs were made and the solution could run on none, or all were the same, more
/// will not help.
const HOPELESS: u64 = 300;
/// Listening takes a second build. So it starts after this many inputs, which find most mistakes, or
/// after a quarter of the time; and only if this much time is left.
const UNGUIDED_INPUTS: u64 = 1000;
const GUIDE_NEEDS: Duration = Duration::from_secs(2);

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
    /// The limits that the solution ran under.
    pub limits: AppliedLimits,
    /// What its result does not cover.
    pub omissions: Vec<Omission>,
    /// What else the user should know.
    pub warnings: Vec<String>,
}

/// The objective: the earliest failure, and where its input came from.
struct FirstFailure<'a> {
    oracle: &'a Oracle<'a>,
    contestant: Contestant<'a>,
    found: Option<(Counterexample, String)>,
    /// In how many runs the interactor wrote an output that no checker read.
    unread: usize,
    guidance: Guidance<'a>,
}

/// What it takes to start listening to the solution.
#[derive(Clone, Copy)]
struct Guidance<'a> {
    source: &'a Source,
    options: &'a StressOptions,
    time: Duration,
    deadline: Instant,
}

impl Objective for FirstFailure<'_> {
    type Observation = Run;
    const BATCH: usize = 32;
    const KEEPS_WITHIN_REACH: bool = true;

    fn wants_more(&self, tally: &Tally) -> bool {
        match tally.observed {
            0 => tally.invalid + tally.reach.failures < HOPELESS,
            1 => tally.repeated < HOPELESS,
            _ => true,
        }
    }

    fn guidance(&mut self, tally: &Tally) -> Result<Option<GuideOptions>> {
        let Guidance { source, options, time, deadline } = self.guidance;
        let left = deadline.saturating_duration_since(Instant::now());
        let is_due = tally.observed >= UNGUIDED_INPUTS || left < time.mul_f64(0.75);
        if !is_due || left < GUIDE_NEEDS {
            return Ok(None);
        }
        let (judge, limits) = (self.oracle.judge, self.contestant.limits);
        let traced = traced_build(judge, source, &options.check.build)?;
        judge.executor().tell(Event::Began("searching", None));
        let listener = |program| Listener {
            id: 1,
            program,
            is_traced: true,
            limits,
            allowance: Allowance::Unlimited,
        };
        let programs = self.oracle.solver.program().into_iter().chain([self.contestant.program]);
        Ok(Some(GuideOptions {
            classifier: Classifier::new(programs.map(|program| program.text.as_str())),
            listeners: Vec::from_iter(traced.map(listener)),
            seed: options.search.seed as u32,
            max_bytes: MAX_BYTES,
            unguided_share: 0.7,
            time: left,
        }))
    }

    fn observe(
        &self,
        worker: &mut Worker<'_>,
        input: &AnsweredInput<'_>,
        _: Option<&Arc<Candidate>>,
    ) -> Result<Run> {
        self.oracle.run(worker, self.contestant, input)
    }

    fn is_urgent(run: &Run) -> bool {
        matches!(run, Run::Failed(_))
    }

    fn hear(&mut self, run: Run, origin: &str) -> Result<ControlFlow<()>> {
        self.unread += usize::from(matches!(&run, Run::Passed(result) if result.has_unread_output));
        let Some(failure) = run.failure() else { return Ok(ControlFlow::Continue(())) };
        let executor = self.oracle.judge.executor();
        // Our own other jobs may have slowed it, so a time-out must happen again alone.
        if failure.result.verdict == Verdict::TimeLimit
            && executor.jobs() > 1
            && self
                .oracle
                .failure_on(&mut executor.worker(), self.contestant, &failure.input)?
                .is_none()
        {
            info!("a time-out on {origin} does not count: alone, the solution passes");
            return Ok(ControlFlow::Continue(()));
        }
        self.found = Some((failure, origin.to_owned()));
        Ok(ControlFlow::Break(()))
    }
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
    let usual_time = if inputs.domain.is_some() { WHOLE_DOMAIN_TIME } else { SEARCH_TIME };
    let time = options.time.unwrap_or(usual_time);
    let deadline = Instant::now() + time;
    let guidance = Guidance { source, options, time, deadline };
    let mut objective =
        FirstFailure { oracle: &oracle, contestant, found: None, unread: 0, guidance };
    let tally = search(&oracle, &mut inputs, &mut objective, deadline, HashSet::new())?;
    if tally.observed == 0 {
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
        Some((failure, origin)) => Some(Finding {
            origin,
            ..shrink_failure(&oracle, contestant, failure, deadline, listed)?
        }),
        None => None,
    };
    let is_complete = domain_tried.is_some() || options.search.start.is_some();
    let domain_tried = domain_tried.filter(|_| within.groups.is_empty());
    let (mut omissions, mut warnings) =
        (omissions(&oracle, &inputs, &tally), warnings(&oracle, &inputs, &tally));
    let unread = unread_outputs(objective.unread);
    warnings.extend(unread.iter().filter_map(Omission::warning));
    omissions.extend(unread);
    warnings.extend(scope);
    omissions.extend(groups::left_out(judge.problem(), &within.groups));
    Ok(StressOutcome::Searched(Box::new(StressReport {
        is_inconclusive: finding.is_none()
            && !is_complete
            && (inputs.has_only_suite || is_inconclusive(&tally)),
        finding,
        runs: tally.observed,
        is_exhaustive: domain_tried.is_some(),
        cases: domain_tried.and_then(|domain| domain.cases),
        limits,
        omissions,
        warnings,
    })))
}
