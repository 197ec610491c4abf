//! The one search loop.
//!
//! It takes inputs in batches. Side by side, each is made, dropped if it was seen before, validated,
//! answered and shown to the [`Objective`], which runs what it likes on it. Then, with nothing else
//! running, the objective hears those observations in the source's order. So what it finds first does
//! not depend on the number of jobs, and it can time a program again without being disturbed.
//!
//! If the source has a guide, that examines the inputs too, and builds on the best. Which those are
//! depends on timing.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use hardcase_base::{Result, digest, locked};
use hardcase_exec::{Event, Worker};
use hardcase_generators::internal::{Measure, measure};
use log::{debug, info};

use crate::guide::{Candidate, GuideOptions, MadeInput};
use crate::inputs::{InputRequest, InputSource};
use crate::oracle::{AnsweredInput, Consulted, Oracle, Pace};
use crate::reach::Reach;

/// A forked run could pass where an ordinary one fails, as by a variable that is never set. So the
/// first inputs run in the ordinary way, and ever fewer of the later ones.
const FIRST_ORDINARY: u64 = 8;

/// What a search is for. A new one is a file that implements this, and calls [`search`].
pub trait Objective: Sync {
    /// What it learns from one input.
    type Observation: Send;
    /// The most inputs that each worker gets in a batch.
    const BATCH: usize;
    /// Whether inputs are kept to the sizes that the solver turns out to cope with.
    const KEEPS_WITHIN_REACH: bool;

    /// Whether to start another batch.
    fn wants_more(&self, tally: &Tally) -> bool;

    /// Runs its programs on one input, which a guide may have `examined`. This is called from several threads at once.
    fn observe(
        &self,
        worker: &mut Worker<'_>,
        input: &AnsweredInput<'_>,
        examined: Option<&Arc<Candidate>>,
    ) -> Result<Self::Observation>;

    /// Whether an observation may end the search, so that later inputs wait until it is heard.
    fn is_urgent(_observation: &Self::Observation) -> bool {
        false
    }

    /// Takes in the observation of one input, which came from `origin`. It may end the search.
    fn hear(&mut self, observation: Self::Observation, origin: &str) -> Result<ControlFlow<()>>;

    /// Is asked before each batch of a search that has no guide yet, and could have one.
    fn guidance(&mut self, _tally: &Tally) -> Result<Option<GuideOptions>> {
        Ok(None)
    }

    /// How it is going, for the progress line.
    fn progress(&self, tally: &Tally) -> String {
        format!("{} inputs", tally.observed)
    }
}

/// What became of the inputs of a search.
#[derive(Default)]
pub struct Tally {
    /// How many were valid, new and answered, and so were shown to the objective.
    pub observed: u64,
    /// How many were not valid.
    pub invalid: u64,
    /// Why the first of those was not.
    pub first_invalid: Option<String>,
    /// How many were left out as too large for the solver, or for lack of time.
    pub left_out: u64,
    /// How many had been tried before.
    pub repeated: u64,
    /// The first input that the solver could not answer.
    pub first_unanswered: Option<String>,
    /// How many were asked for since the last batch in which one was observed.
    pub fruitless: usize,
    /// Whether the source had no more.
    pub has_run_out: bool,
    pub(crate) reach: Reach,
}

/// Feeds `objective` until it has had enough, the inputs run out, or the `deadline` passes.
/// Inputs whose SHA-256 is in `known` are not tried.
pub fn search<O: Objective>(
    oracle: &Oracle<'_>,
    source: &mut InputSource<'_>,
    objective: &mut O,
    deadline: Instant,
    known: HashSet<String>,
) -> Result<Tally> {
    let search = Search { oracle, deadline, seen: Mutex::new(known), tally: Mutex::default() };
    let reason = loop {
        if !objective.wants_more(&locked(&search.tally)) {
            break "its objective wants no more";
        }
        if source.can_be_guided()
            && let Some(options) = objective.guidance(&locked(&search.tally))?
        {
            source.join(options)?;
        }
        let (started, before) = (Instant::now(), locked(&search.tally).observed);
        let batch = source.take(O::BATCH, search.reach::<O>())?;
        if search.try_batch(source, objective, &batch.requests)?.is_break() {
            break "it has found what it was for";
        }
        source.pay(&batch, started.elapsed());
        let mut tally = locked(&search.tally);
        tally.fruitless =
            if tally.observed == before { tally.fruitless + batch.requests.len() } else { 0 };
        tally.has_run_out = batch.is_last;
        oracle.judge.executor().tell(Event::Stepped(&objective.progress(&tally)));
        if tally.has_run_out {
            break "the inputs have run out";
        }
        if Instant::now() > deadline {
            break "the time is up";
        }
    };
    let tally = std::mem::take(&mut *locked(&search.tally));
    info!(
        "the search ends after {} inputs and {} invalid ones: {reason}",
        tally.observed, tally.invalid
    );
    source.guide.iter().for_each(|guide| info!("each job has done{}", guide.schedule));
    Ok(tally)
}

struct Search<'a> {
    oracle: &'a Oracle<'a>,
    deadline: Instant,
    /// The hashes of the inputs that need not be tried again.
    seen: Mutex<HashSet<String>>,
    tally: Mutex<Tally>,
}

struct Tried<T> {
    observation: T,
    examined: Option<Arc<Candidate>>,
}

/// What a worker did with one request.
enum Turn<T> {
    /// For each of its inputs that could be shown to the objective.
    Tried(Vec<Tried<T>>),
    /// It waits, since an earlier input gave an urgent observation.
    Postponed,
}

impl Search<'_> {
    fn try_batch<O: Objective>(
        &self,
        source: &mut InputSource<'_>,
        objective: &mut O,
        batch: &[InputRequest],
    ) -> Result<ControlFlow<()>> {
        let mut waiting: Vec<(usize, &InputRequest)> = batch.iter().enumerate().collect();
        while !waiting.is_empty() {
            let first_urgent = AtomicUsize::new(usize::MAX);
            let turns = self.oracle.judge.executor().in_parallel(
                &waiting,
                |worker, &(position, request)| {
                    if position > first_urgent.load(Ordering::Relaxed) {
                        return Ok(Turn::Postponed);
                    }
                    let tried = self.try_request(worker, source, objective, request)?;
                    if tried.iter().any(|it| O::is_urgent(&it.observation)) {
                        first_urgent.fetch_min(position, Ordering::Relaxed);
                    }
                    Ok(Turn::Tried(tried))
                },
            )?;
            for ((position, request), turn) in std::mem::take(&mut waiting).into_iter().zip(turns) {
                let Turn::Tried(tried) = turn else {
                    waiting.push((position, request));
                    continue;
                };
                for Tried { observation, examined } in tried {
                    if let Some((guide, news)) =
                        source.guide.as_mut().zip(examined.filter(|it| it.is_news))
                    {
                        guide.pool.admit(&news);
                    }
                    if objective.hear(observation, &source.origin(request))?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn reach<O: Objective>(&self) -> Measure {
        if O::KEEPS_WITHIN_REACH { locked(&self.tally).reach.most } else { Measure::ANY }
    }

    fn try_request<O: Objective>(
        &self,
        worker: &mut Worker<'_>,
        source: &InputSource<'_>,
        objective: &O,
        request: &InputRequest,
    ) -> Result<Vec<Tried<O::Observation>>> {
        {
            let mut tally = locked(&self.tally);
            // However late it is, one input is tried.
            if Instant::now() > self.deadline && tally.observed > 0 {
                tally.left_out += 1;
                return Ok(Vec::new());
            }
        }
        let made = source.make(worker, self.oracle, request, self.reach::<O>())?;
        let tried =
            made.iter().map(|made| self.try_input(worker, source, objective, (request, made)));
        tried.filter_map(Result::transpose).collect()
    }

    fn try_input<O: Objective>(
        &self,
        worker: &mut Worker<'_>,
        source: &InputSource<'_>,
        objective: &O,
        (request, made): (&InputRequest, &MadeInput),
    ) -> Result<Option<Tried<O::Observation>>> {
        let (text, guide) = (&made.text, source.examiner(request, made));
        let format = self.oracle.judge.problem().format.as_ref().filter(|_| O::KEEPS_WITHIN_REACH);
        let size = format.map_or_else(Measure::default, |input| measure(&input.format, text));
        if !source.is_example_for_guide(request) && !self.admits(text, size) {
            return Ok(None);
        }
        debug!("trying {} bytes from {}", text.len(), source.origin(request));
        let count = locked(&self.tally).observed;
        let is_ordinary = count < FIRST_ORDINARY || count.is_power_of_two();
        let consulted = match guide {
            Some(guide) => guide.consult(worker, self.oracle, text, (true, made.parent_time))?,
            None if is_ordinary => self.oracle.consult(worker, text, Pace::Ordinary)?,
            None => self.oracle.consult(worker, text, Pace::Forked)?,
        };
        match consulted {
            Consulted::Answered(input) => {
                let examined = guide
                    .map(|it| it.examine(worker, made, &input, true))
                    .transpose()?
                    .map(Arc::new);
                let observation = objective.observe(worker, &input, examined.as_ref())?;
                let mut tally = locked(&self.tally);
                tally.observed += 1;
                tally.reach.answered(size);
                return Ok(Some(Tried { observation, examined }));
            }
            Consulted::GivenUp => locked(&self.tally).left_out += 1,
            Consulted::Invalid(reason) => {
                debug!("it is not valid: {reason}");
                let mut tally = locked(&self.tally);
                tally.invalid += 1;
                tally.first_invalid.get_or_insert(reason);
            }
            Consulted::Unanswered(why) => {
                let mut tally = locked(&self.tally);
                tally.reach.failed(size, why);
                tally.first_unanswered.get_or_insert(text.clone());
            }
        }
        Ok(None)
    }

    /// Whether an input is within the solver's reach, and new.
    fn admits(&self, text: &str, size: Measure) -> bool {
        let hash = digest::of_bytes(text.as_bytes());
        let mut tally = locked(&self.tally);
        let is_in_reach = tally.reach.allows(size);
        tally.left_out += u64::from(!is_in_reach);
        let is_repeated = is_in_reach && !locked(&self.seen).insert(hash);
        tally.repeated += u64::from(is_repeated);
        is_in_reach && !is_repeated
    }
}
