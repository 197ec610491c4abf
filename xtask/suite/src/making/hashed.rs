//! An input that has been made, or is known from an earlier run.

use std::path::PathBuf;
use std::sync::Arc;

use hardcase_checkers::Valid;

use super::planned::{InputOutcome, PlannedInput};
use super::store::TestRecord;

/// An input whose hash is known.
pub(super) struct HashedInput {
    pub planned: Arc<PlannedInput>,
    pub hash: String,
    pub bytes: usize,
    pub outcome: InputOutcome,
    /// Whether the budget and `skip` let it be a test.
    pub is_wanted: bool,
    /// What the format said of it, if drawing has asked that already.
    pub valid: Option<Valid>,
    /// Its file. `None` for an input that was left out last time, and has not been made again.
    pub path: Option<PathBuf>,
    pub is_new: bool,
}

impl HashedInput {
    pub fn entry(&self) -> TestRecord {
        TestRecord {
            input_key: self.planned.key.clone(),
            input_hash: self.hash.clone(),
            input_bytes: self.bytes,
            outcome: self.outcome.clone(),
            ..TestRecord::default()
        }
    }
}
