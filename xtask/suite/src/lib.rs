//! Making a problem's tests, and what else needs its reference's answers. It prints nothing.
//!
//! ```no_run
//! # use hardcase_exec::{Executor, Source};
//! # use hardcase_judge::*;
//! # use hardcase_suite::make_suite;
//! # fn judge(executor: &Executor) -> hardcase_base::Result<()> {
//! let problem = hardcase_model::load_folder("my-problem".as_ref(), &[])?;
//! let judge = Judge::new(executor, problem, None)?;
//! let suite = make_suite(&judge)?;
//! let report = check(&judge, &suite, &Source::file("mine.cpp"), &CheckOptions::default())?;
//! println!("{}", report.verdict);
//! # Ok(()) }
//! ```

mod listed;
mod making;
mod sample_dialogues;

pub use listed::{Refusal, TriedInput, TriedOutput, try_listed_inputs, try_listed_outputs};
pub use making::hardened::{
    HardenedTest, MAX_CHANGES, NO_LONGER_VALID, can_be_hardened_test, read_hardened, write_hardened,
};
pub use making::{
    Destination, GenerateOptions, Generated, InputOutcome, InputRecipe, LockState, PlannedInput,
    Provenance, Start, answer_lines, brute_force_fault, can_keep_cases, drawn_for_group, generate,
    make_suite, plan_inputs, read_input, refused_sample, sample_warning, save_answer, save_case,
    saved_case_warning, seeded_inputs, suite_to_check, suite_with_provenance, take_skipped,
};
pub use sample_dialogues::record_sample_dialogues;
