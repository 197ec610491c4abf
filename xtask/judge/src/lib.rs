//! Making a problem's suite, and running and scoring a solution on it. It prints nothing.
//!
//! A [`Judge`] is a problem that is ready to be judged. [`make_suite`] gives its tests, and
//! [`check()`] runs a solution on them for a [`Report`].
//!
//! ```no_run
//! # use hardcase_exec::{Executor, Source};
//! # use hardcase_judge::*;
//! # fn judge(executor: &Executor) -> hardcase_base::Result<()> {
//! let problem = hardcase_model::load_folder("my-problem".as_ref(), &[])?;
//! let judge = Judge::new(executor, problem, None)?;
//! let suite = make_suite(&judge)?;
//! let report = check(&judge, &suite, &Source::file("mine.cpp"), &CheckOptions::default())?;
//! println!("{}", report.verdict);
//! # Ok(()) }
//! ```

mod case;
mod check;
mod checker;
mod dialogue;
mod evidence;
mod generator;
mod helper;
mod kept_input;
mod listed;
mod options;
mod prepared;
mod protocol;
mod result;
mod sample_dialogues;
mod schedule;
mod score;
mod solver;
mod submission;
mod suite;
mod task;
mod validators;

pub use case::Case;
pub use check::{Report, add_dialogue, are_outputs, check};
pub use checker::ReadyChecker;
pub use dialogue::Dialogue;
pub use evidence::{Evidence, Excerpt};
pub use generator::{ReadyGenerator, with_seed};
pub use kept_input::keep_input;
pub use listed::{Refusal, TriedInput, TriedOutput, try_listed_inputs, try_listed_outputs};
pub use options::{CheckOptions, Shard};
pub use prepared::{AppliedLimits, Judge};
pub use result::{Award, Figure, TestResult, Usage};
pub use sample_dialogues::record_sample_dialogues;
pub use schedule::Skipping;
pub use score::{GroupResult, Points};
pub use solver::ReadySolver;
pub use submission::Submission;
pub use suite::hardened::{
    HardenedTest, InputRecipe, MAX_CHANGES, NO_LONGER_VALID, Start, can_be_hardened_test,
    hardened_path, read_hardened, write_hardened,
};
pub use suite::{
    Destination, GenerateOptions, Generated, InputOutcome, LockState, PlannedInput, Provenance,
    answer_lines, can_keep_cases, drawn_for_group, generate, make_suite, plan_inputs, read_input,
    save_case, saved_case_warning, seeded_inputs, suite_with_provenance, take_skipped,
};
pub use task::{Contestant, ForkedOutcome, NoAnswer, Solved, TaskRunner, unread_outputs};
pub use validators::{Rejection, ValidatorCommand, Validators, Validity, validate};
