//! The JSON of `gen`: an array, with a [`Suite`] for each problem.

use std::borrow::Cow;

use hardcase_suite::LockState;
use serde::Serialize;

use crate::summary::generate::GeneratedSuite;

/// A problem's tests.
#[derive(Serialize)]
pub struct Suite<'a> {
    pub problem: &'a str,
    pub folder: Cow<'a, str>,
    pub tests: Vec<&'a str>,
    pub input_bytes: u64,
    /// How many files were written.
    pub written: usize,
    /// How many stale files were removed.
    pub removed: usize,
    pub lock: Lock,
    /// Between the tests and the lock, under `--locked`.
    pub differences: Vec<String>,
    pub warnings: &'a [String],
}

impl<'a> Suite<'a> {
    pub fn new(suite: &'a GeneratedSuite<'a>) -> Self {
        let made = &suite.made;
        Self {
            problem: &suite.problem.id,
            folder: made.folder.to_string_lossy(),
            tests: made.suite.tests.iter().map(|test| &*test.name).collect(),
            input_bytes: suite.input_bytes(),
            written: made.written,
            removed: made.removed,
            lock: Lock::new(&made.lock),
            differences: suite.lock_differences().unwrap_or_default(),
            warnings: &made.suite.warnings,
        }
    }
}

/// What became of `tests.lock`.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Lock {
    Same,
    Written,
    Unchecked,
    Missing,
    Differs,
}

impl Lock {
    fn new(state: &LockState) -> Self {
        match state {
            LockState::Same => Self::Same,
            LockState::Written => Self::Written,
            LockState::Unchecked => Self::Unchecked,
            LockState::Missing => Self::Missing,
            LockState::Differs(_) => Self::Differs,
        }
    }
}
