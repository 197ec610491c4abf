//! A problem's tests: making them, keeping them on disk, and holding them to the lock.

mod answer_spread;
mod answers;
mod automatic;
mod budgeted;
mod build;
mod by_hand;
mod generated;
mod groups;
mod hand_made_file;
pub(crate) mod hardened;
mod hashed;
mod input_recipe;
mod inputs;
mod lock;
mod named_tests;
mod planned;
mod steps;
mod store;
mod unsolved;
mod unused_files;

use std::io::ErrorKind;
use std::path::PathBuf;

use hardcase_base::{Error, Result, digest};
use hardcase_exec::CacheArea;
use hardcase_generators::internal::DrawingVersion;
use hardcase_judge::Judge;
use hardcase_model::{Omission, Problem, Suite, TestSource};

pub use self::answer_spread::answer_lines;
pub use self::automatic::drawn_for_group;
use self::build::{SuiteDraft, draft_suite};
use self::by_hand::is_sample;
pub use self::by_hand::{can_keep_cases, read_input, save_answer, save_case};
pub use self::generated::seeded_inputs;
pub use self::groups::saved_case_warning;
pub use self::input_recipe::{InputRecipe, Start};
pub use self::inputs::plan_inputs;
pub use self::lock::LockState;
pub use self::planned::{InputOutcome, PlannedInput, take_skipped};
pub use self::unsolved::{brute_force_fault, refused_sample, sample_warning, suite_to_check};

const ONLY_SAMPLES: &str = "there is no secret test, only samples; add inputs to cases/, or list a generator in problem.toml";

/// What making a suite showed, beside its tests.
pub struct Provenance {
    /// How it stands to its lock.
    pub lock: LockState,
    /// Each of the setter's own inputs that an earlier test has too, and that test.
    pub copies: Vec<(String, String)>,
    /// The files under `tests` that were written or edited by hand. They are kept, and not used.
    pub edited: Vec<String>,
    /// Whether some drawn test is missing or small, because its conditions were hard to meet.
    pub is_hindered: bool,
    /// Whether it has nothing but samples.
    pub lacks_secret_tests: bool,
}

/// Where `gen` puts a suite.
#[derive(Clone, Debug, Default)]
pub enum Destination {
    /// In the problem's `tests` folder, with its lock.
    #[default]
    Problem,
    /// In this folder, drawn with this seed. The lock is left alone.
    Elsewhere(PathBuf, u64),
}

/// How to generate.
#[derive(Clone, Debug, Default)]
pub struct GenerateOptions {
    /// Where the tests go.
    pub destination: Destination,
    /// Write nothing if the tests would differ from the lock.
    pub locked: bool,
}

/// What `gen` did.
#[derive(Clone, Debug)]
pub struct Generated {
    /// The tests. If they differ from a lock that had to hold, they were not written.
    pub suite: Suite,
    /// Where they lie.
    pub folder: PathBuf,
    /// How many files were new or changed.
    pub written: usize,
    /// How many stale files went.
    pub removed: usize,
    /// How the tests stand to the lock.
    pub lock: LockState,
}

/// Writes the problem's tests, and its lock. If anything fails, nothing changes.
pub fn generate(judge: &Judge, options: &GenerateOptions) -> Result<Generated> {
    let problem = judge.problem();
    let recipe = problem.recipe_for("gen")?;
    let (folder, seed) = match &options.destination {
        Destination::Problem => (problem.folder.join("tests"), 0),
        Destination::Elsewhere(folder, seed) => (folder.clone(), *seed),
    };
    let draft = draft_suite(judge, recipe, &folder, seed)?;
    let files = draft.hashes();
    let mut lock = match (options.locked, &options.destination) {
        (false, Destination::Elsewhere(..)) => LockState::Unchecked,
        (false, Destination::Problem) => lock::compare_leniently(problem, &files)?,
        (true, _) => lock::compare(problem, &files)?,
    };
    let mut suite = draft.suite();
    // An earlier release may have locked such a suite, and that must keep giving the same tests.
    if draft.lacks_secret_tests() && !matches!(lock::compare(problem, &files), Ok(LockState::Same))
    {
        let causes: String = suite.warnings.iter().map(|warning| format!("\n{warning}")).collect();
        return Err(Error::unusable(&problem.folder, format!("{ONLY_SAMPLES}{causes}")));
    }
    suite.warnings.extend(draft.lacks_secret_tests().then(|| ONLY_SAMPLES.to_owned()));
    suite.warnings.extend(copies_warning(problem, &draft.copies));
    if options.locked && lock != LockState::Same {
        return Ok(Generated { suite, folder, written: 0, removed: 0, lock });
    }
    let (written, removed) = draft.commit()?;
    if matches!(lock, LockState::Missing | LockState::Differs(_)) {
        lock::write(problem, &files)?;
        lock = LockState::Written;
    }
    // A problem of version 1 keeps the warnings that it has always had.
    if problem.drawing != DrawingVersion::V1 {
        suite.warnings.extend(answer_spread::warnings(problem, &suite.tests)?);
    }
    Ok(Generated { suite, folder, written, removed, lock })
}

/// The problem's tests, made first if they are missing or stale. The lock is not written.
pub fn make_suite(judge: &Judge) -> Result<Suite> {
    let (mut suite, provenance) = suite_with_provenance(judge)?;
    if let Some(Provenance { lock, copies, edited, lacks_secret_tests, .. }) = provenance {
        suite.warnings.extend(lacks_secret_tests.then(|| ONLY_SAMPLES.to_owned()));
        let sentence = |names| {
            format!(
                "written or edited by hand, and so kept but not used: {names}; move an input to cases/, or delete it"
            )
        };
        let edited = Omission::new("edited", "file", "in tests/ changed by hand", edited);
        let edited = edited.map(|it| it.explained(sentence));
        suite.warnings.extend(edited.iter().filter_map(Omission::warning));
        suite.omissions.extend(edited);
        suite.warnings.extend(copies_warning(judge.problem(), &copies));
        if let LockState::Differs(files) = lock {
            suite.warnings.push(format!(
                "the tests differ from tests.lock ({}); run `gen` to update it",
                files[0]
            ));
        }
    }
    Ok(suite)
}

/// Like [`make_suite`], but also returns what making it showed. Ready-made tests have no
/// provenance.
pub fn suite_with_provenance(judge: &Judge) -> Result<(Suite, Option<Provenance>)> {
    let problem = judge.problem();
    let recipe = match &problem.tests {
        TestSource::Recipe(recipe) => recipe,
        TestSource::ReadyMade(suite) => return Ok((suite.clone(), None)),
    };
    let finish = |draft: SuiteDraft, edited: Vec<String>| {
        let provenance = Provenance {
            lock: lock::compare_leniently(problem, &draft.hashes())?,
            copies: draft.copies.clone(),
            edited: edited.iter().map(|file| format!("tests/{file}")).collect(),
            is_hindered: draft.is_hindered,
            lacks_secret_tests: draft.lacks_secret_tests(),
        };
        let suite = draft.suite();
        draft.commit().map(|_| (suite, Some(provenance)))
    };
    // Where the problem's own folder cannot or must not be written, the tests go to the cache.
    let in_cache = |edited| {
        let key = digest::of_parts([problem.folder.as_os_str().as_encoded_bytes()]);
        let folder = judge.executor().cache().folder(CacheArea::Suites, &key[..32])?;
        finish(draft_suite(judge, recipe, &folder, 0)?, edited)
    };
    let in_place =
        draft_suite(judge, recipe, &problem.folder.join("tests"), 0).and_then(|draft| match draft
            .in_the_way()
        {
            edited if edited.is_empty() => finish(draft, edited),
            edited => in_cache(edited),
        });
    match in_place {
        Err(Error::Write { cause, .. })
            if matches!(
                cause.kind(),
                ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem
            ) =>
        {
            in_cache(Vec::new())
        }
        made => made,
    }
}

fn copies_warning(problem: &Problem, copies: &[(String, String)]) -> Option<String> {
    let mut left_out =
        copies.iter().map(|(copy, _)| copy).filter(|it| !is_sample(it) && !problem.is_verbatim());
    let first = left_out.next()?;
    Some(match left_out.count() {
        0 => format!("{first} is left out: another test has the same input"),
        more => format!("{first} and {more} more are left out: other tests have the same inputs"),
    })
}
