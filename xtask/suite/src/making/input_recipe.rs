//! What is stored of a hardened test's input.

use std::sync::Arc;

use hardcase_generators::internal::{Change, Drawing};

/// An input, and the changes that lead from it to a test's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputRecipe {
    /// The first input.
    pub start: Start,
    /// In the order in which they are made.
    pub changes: Vec<Change>,
}

/// Where an [`InputRecipe`] starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// With these bytes.
    Text(Arc<str>),
    /// With a draw, for the group of this name if there is one.
    Drawn(Drawing, Option<String>),
    /// With the generated test of this name, under this seed.
    Generated(String, u64),
}

impl InputRecipe {
    /// The recipe that is just `start`.
    pub fn of(start: Start) -> Self {
        Self { start, changes: Vec::new() }
    }

    /// About how many bytes it takes in `hardened.toml`, with its test's name and reason.
    pub fn stored_bytes(&self) -> usize {
        let start = if let Start::Text(text) = &self.start { text.len() } else { 200 };
        200 + start + 40 * self.changes.len()
    }
}
