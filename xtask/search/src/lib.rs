//! Looking for what a suite or a solution gets wrong. It returns data and prints nothing.
//!
//! There is one [`search()`] loop. An [`InputSource`] gives it inputs, an [`Oracle`] validates and
//! answers them, and an [`Objective`] runs programs on them and hears what came of each run.
//! A guide may steer the source by what the programs tell. [`stress()`], [`mutate`] and [`harden`]
//! are the objectives.

mod guide;
pub mod harden;
mod inputs;
pub mod mutate;
mod options;
mod oracle;
mod reach;
mod search;
mod shrink;
mod stress;
mod time_share;

pub use guide::{Candidate, GuideOptions};
pub use inputs::InputSource;
pub use options::{Invocation, SearchOptions};
pub use oracle::{AnsweredInput, Counterexample, Oracle, Run};
pub use search::{Objective, Tally, search};
pub use shrink::{Finding, shrink_test};
pub use stress::{StressOptions, StressOutcome, StressReport, stress};
