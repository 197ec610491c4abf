//! Running and scoring a solution. It prints nothing.
//!
//! A [`Judge`] is a problem that is ready to be judged, and [`check()`] runs a solution on a suite
//! for a [`Report`]. `hardcase-suite` makes the suite, and has an example of both.

mod case;
mod check;
mod checker;
mod crash;
mod dialogue;
mod evidence;
mod generator;
mod helper;
mod kept_input;
mod options;
mod prepared;
mod printed;
mod protocol;
mod result;
mod schedule;
mod score;
mod solver;
mod submission;
mod task;
mod validators;

pub use case::Case;
pub use check::{Report, are_outputs, check, explain_failure};
pub use checker::ReadyChecker;
pub use crash::add_crash_site;
pub use dialogue::Dialogue;
pub use evidence::{Evidence, Excerpt};
pub use generator::{ReadyGenerator, with_seed};
pub use kept_input::keep_input;
pub use options::{CheckOptions, Shard};
pub use prepared::{AppliedLimits, Judge};
pub use printed::Printed;
pub use result::{Award, Figure, TestResult, Usage};
pub use schedule::Skipping;
pub use score::{GroupResult, Points};
pub use solver::{ReadySolver, own_fingerprint};
pub use submission::{Submission, asks_for_python2};
pub use task::{Contestant, ForkedOutcome, NoAnswer, Solved, TaskRunner, unread_outputs};
pub use validators::{Rejection, ValidatorCommand, Validators, Validity, validate};
