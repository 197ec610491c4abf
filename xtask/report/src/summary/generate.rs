//! What `gen` did for one problem.

use hardcase_model::Problem;
use hardcase_suite::{Generated, LockState};

pub struct GeneratedSuite<'a> {
    pub problem: &'a Problem,
    pub made: Generated,
}

impl GeneratedSuite<'_> {
    pub fn input_bytes(&self) -> u64 {
        self.made.suite.tests.iter().map(|test| test.input_bytes).sum()
    }

    /// How the tests differ from the lock, if that makes the command fail.
    pub fn lock_differences(&self) -> Option<Vec<String>> {
        match &self.made.lock {
            LockState::Same | LockState::Written | LockState::Unchecked => None,
            LockState::Missing => Some(vec!["tests.lock is missing".to_owned()]),
            LockState::Differs(differences) => Some(differences.clone()),
        }
    }
}
