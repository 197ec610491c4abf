//! Small mistakes in the checker, to see which of its rules no listed output exercises.
//!
//! Nothing says what the checker should do, other than the checker. So a mutant that survives is
//! never a hole: it is a rule that could be lost, or be wrong already, with nothing to notice.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use hardcase_audit::Witness;
use hardcase_base::files::{relative, write_new};
use hardcase_base::text::read_text;
use hardcase_base::{Error, Result};
use hardcase_exec::{Event, Listing, Worker, has_scripts, listing_of};
use hardcase_generators::Rng;
use hardcase_judge::{Award, Judge, ReadyChecker, TestResult};
use hardcase_model::{Checker, Suite, Verdict};

use super::conditions::dropped_conditions;
use super::edits::{Edit, edits};
use super::outputs::{Sample, samples};
use super::table::Kind;
use super::tokens::Family;

/// How many spoiled outputs a mutant gets. One with a dropped condition gets them all.
const SPOILED: usize = 48;
/// The least time that a mutant gets for one output.
const LEAST_TIME: Duration = Duration::from_secs(1);

/// What mutating a problem's checker came to.
#[derive(Clone, Debug)]
pub struct CheckerMutation {
    /// The file that was changed, from the problem's folder.
    pub file: String,
    /// In the order of its source.
    pub mutants: Vec<CheckerMutant>,
}

/// The checker with one mistake.
#[derive(Clone, Debug)]
pub struct CheckerMutant {
    /// The sort of mistake.
    pub kind: Kind,
    /// The changed line's number, from 1.
    pub line: usize,
    /// That line as it was.
    pub before: String,
    /// That line as it is.
    pub after: String,
    /// What became of it.
    pub fate: CheckerFate,
}

/// What became of a mutant of the checker.
#[derive(Clone, Debug)]
pub enum CheckerFate {
    /// It misjudges this listed output, answer, or output of a solution.
    Caught(String),
    /// Only an output that nobody has listed tells it from the checker.
    Unlisted {
        /// That output.
        witness: Witness,
        /// What the checker makes of it.
        verdict: Verdict,
    },
    /// It agrees with the checker on every output that was tried.
    Undecided,
    /// It does not compile.
    NotBuilt,
    /// The budget ran out first.
    NotTried,
}

/// Whether a problem's checker could be mutated.
pub(super) enum Attempt {
    Made(CheckerMutation),
    /// It has no program that reads single outputs.
    Needless,
    /// It could not, for this reason.
    Impossible(&'static str),
}

/// The checker's sources, from which each mutant is built.
struct Original<'a> {
    judge: &'a Judge,
    checker: &'a Checker,
    is_folder: bool,
    listing: Listing,
    text: String,
}

struct Comparer<'a> {
    original: Original<'a>,
    ready: &'a ReadyChecker,
    samples: Vec<Sample>,
    /// By sample: the checker's own decision, once it is needed, and how many mutants it has told.
    decisions: Vec<OnceLock<Decision>>,
    catches: Vec<AtomicUsize>,
    time_limit: Duration,
    deadline: Instant,
}

/// What counts of a result: not its message.
#[derive(Clone, Copy, PartialEq)]
struct Decision(Verdict, Award);

impl Decision {
    fn of(result: TestResult) -> Self {
        Self(
            if result.has_crashed_checker { Verdict::JudgeError } else { result.verdict },
            result.award,
        )
    }
}

/// Judges the mutants of the problem's checker for at most `budget`.
pub(super) fn mutate_checker(
    judge: &Judge,
    suite: &Suite,
    budget: Duration,
    seed: u64,
) -> Result<Attempt> {
    let (problem, executor) = (judge.problem(), judge.executor());
    let checker = problem.checker.as_ref().and_then(|it| Some((it, it.source()?)));
    let Some(((checker, path), ready)) = checker.zip(judge.task()?.checker()) else {
        return Ok(Attempt::Needless);
    };
    let listing = if has_scripts(path) { None } else { listing_of(executor, path)? };
    let family =
        listing.as_ref().and_then(|it| Family::of(executor.languages().named(&it.language).ok()?));
    let Some((listing, family)) = listing.zip(family) else {
        return Ok(Attempt::Impossible("it is not a plain source in C, C++ or Python"));
    };
    let main: PathBuf = if path.is_dir() { path.join(&listing.main) } else { path.to_owned() };
    let original =
        Original { judge, checker, is_folder: path.is_dir(), listing, text: read_text(&main)? };
    let Some(comparer) = Comparer::new(original, ready, samples(judge, suite)?, budget)? else {
        return Ok(Attempt::Impossible("a copy of its sources does not decide as it does"));
    };
    let text = &comparer.original.text;
    // Dropped conditions say the most, so they go first. The rest is shuffled, as for solutions.
    let mut others = edits(text, family);
    Rng::new("mutate", "checker", seed).shuffle(&mut others);
    let planned = [dropped_conditions(text, family), others].concat();
    executor.tell(Event::Began("judging mutants of the checker", Some(planned.len())));
    let fates = executor.in_parallel(&planned, |worker, edit| {
        comparer.fate(worker, edit).inspect(|_| executor.tell(Event::Stepped(edit.kind.name())))
    })?;
    let mut judged = Vec::from_iter(planned.iter().zip(fates));
    judged.sort_by_key(|(edit, _)| (edit.place.start, &edit.with));
    let mutant = |(edit, fate): (&Edit, CheckerFate)| {
        let (line, before, after) = edit.lines(text);
        CheckerMutant { kind: edit.kind, line, before, after, fate }
    };
    let (file, mutants) =
        (name_of(&problem.folder, &main), judged.into_iter().map(mutant).collect());
    Ok(Attempt::Made(CheckerMutation { file, mutants }))
}

/// A package's checker may have been copied out of its folder, to fill in its constants.
fn name_of(folder: &Path, file: &Path) -> String {
    relative(if file.starts_with(folder) { folder } else { file.parent().unwrap_or(folder) }, file)
}

impl Original<'_> {
    /// The checker with `text` for its main file. `None` if that does not compile.
    fn build(&self, worker: &mut Worker<'_>, text: &str) -> Result<Option<ReadyChecker>> {
        let folder = worker.scratch("mutant")?;
        for (name, bytes) in &self.listing.files {
            write_new(
                &folder.join(name),
                if *name == self.listing.main { text.as_bytes() } else { bytes },
            )?;
        }
        let path = if self.is_folder { folder } else { folder.join(&self.listing.main) };
        match ReadyChecker::new(worker, self.judge.problem(), &self.checker.with_source(path)) {
            Err(Error::Helper { .. } | Error::Unusable { .. }) => Ok(None),
            built => built.map(Some),
        }
    }
}

impl<'a> Comparer<'a> {
    /// `None` if the unchanged sources differ from the checker, as every mutant then would.
    fn new(
        original: Original<'a>,
        ready: &'a ReadyChecker,
        samples: Vec<Sample>,
        budget: Duration,
    ) -> Result<Option<Self>> {
        let worker = &mut original.judge.executor().worker();
        let Some(copy) = original.build(worker, &original.text)? else { return Ok(None) };
        let decisions = samples.iter().map(|_| OnceLock::new()).collect();
        let catches = samples.iter().map(|_| AtomicUsize::new(0)).collect();
        let (time_limit, deadline) = (LEAST_TIME, Instant::now());
        let mut comparer =
            Self { original, ready, samples, decisions, catches, time_limit, deadline };
        for position in comparer.positions(true) {
            let started = Instant::now();
            if comparer.difference(worker, &copy, position)?.is_some() {
                return Ok(None);
            }
            comparer.time_limit = comparer.time_limit.max(3 * started.elapsed());
        }
        Ok(Some(Self { deadline: Instant::now() + budget, ..comparer }))
    }

    fn fate(&self, worker: &mut Worker<'_>, edit: &Edit) -> Result<CheckerFate> {
        if Instant::now() > self.deadline {
            return Ok(CheckerFate::NotTried);
        }
        let Some(mut mutant) = self.original.build(worker, &edit.apply(&self.original.text))?
        else {
            return Ok(CheckerFate::NotBuilt);
        };
        mutant.limit_time(self.time_limit);
        let mut spoiled = self.positions(false);
        spoiled.truncate(if edit.kind == Kind::DroppedCondition { usize::MAX } else { SPOILED });
        for position in self.positions(true).into_iter().chain(spoiled) {
            if Instant::now() > self.deadline {
                return Ok(CheckerFate::NotTried);
            }
            let Some(Decision(verdict, _)) = self.difference(worker, &mutant, position)? else {
                continue;
            };
            self.catches[position].fetch_add(1, Ordering::Relaxed);
            return Ok(match &self.samples[position] {
                Sample { name: Some(name), .. } => CheckerFate::Caught(name.clone()),
                Sample { files, .. } => {
                    CheckerFate::Unlisted { witness: Witness::of_bytes(files), verdict }
                }
            });
        }
        Ok(CheckerFate::Undecided)
    }

    /// The samples that have a name, or the others. Those that have told most mutants go first,
    /// which saves time, and leaves the setter few outputs to list.
    fn positions(&self, is_named: bool) -> Vec<usize> {
        let mut positions = Vec::from_iter(0..self.samples.len());
        positions.retain(|&it| self.samples[it].name.is_some() == is_named);
        positions
            .sort_by_cached_key(|&it| std::cmp::Reverse(self.catches[it].load(Ordering::Relaxed)));
        positions
    }

    /// The checker's decision on a sample, if it has one and that of `other` differs.
    fn difference(
        &self,
        worker: &mut Worker<'_>,
        other: &ReadyChecker,
        position: usize,
    ) -> Result<Option<Decision>> {
        let files = self.samples[position].files.each_ref().map(Vec::as_slice);
        let own = match self.decisions[position].get() {
            Some(known) => *known,
            None => {
                let made = Decision::of(self.ready.decide_on(worker, files)?);
                *self.decisions[position].get_or_init(|| made)
            }
        };
        if own.0 == Verdict::JudgeError {
            return Ok(None);
        }
        Ok((Decision::of(other.decide_on(worker, files)?) != own).then_some(own))
    }
}
