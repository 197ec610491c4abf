//! An input that has just been made, with how to make it again.

use std::sync::Arc;
use std::time::Duration;

use hardcase_generators::internal::Change;
use hardcase_suite::{InputRecipe, MAX_CHANGES, Start};

use super::answers::Class;
use super::pool::Candidate;

/// An edited input of up to so many bytes is stored as it is, and not as its changes.
const PLAIN_BYTES: usize = 3000;
/// `gen` reads and writes the whole input for each change. That may come to so many bytes.
const MAX_REPLAY_BYTES: usize = 24 << 20;

pub struct MadeInput {
    pub text: String,
    /// With `None`, there is no way to it but its text.
    pub recipe: Option<InputRecipe>,
    /// The class of answer of the input that it is one edit from.
    pub(super) parent_class: Option<Class>,
    /// What the solver took on the input that it was made from.
    pub parent_time: Option<Duration>,
    /// The short input and the change that it was grown by, if that was a trial of this way to grow.
    pub(super) growth: Option<(Arc<Candidate>, Change)>,
    /// If it lies at a step of the answer: that step's goal, as a place and a variant, and its score.
    pub(super) step: Option<((u32, u8), f32)>,
}

impl MadeInput {
    pub fn new(text: String, start: Option<Start>) -> Self {
        Self {
            text,
            recipe: start.map(InputRecipe::of),
            parent_class: None,
            parent_time: None,
            growth: None,
            step: None,
        }
    }

    /// The `text` that `change` has made of `parent`.
    pub(super) fn changed(parent: &Candidate, change: Change, text: String) -> Self {
        let mut recipe = parent.recipe.clone();
        recipe.changes.push(change);
        let count = recipe.changes.len();
        let is_worth_keeping = text.len() > PLAIN_BYTES
            && count <= MAX_CHANGES
            && count * text.len() <= MAX_REPLAY_BYTES;
        let is_as_long = text.len() <= 2 * parent.text.len();
        let parent_class =
            matches!(change, Change::Vary(_) | Change::Transfer(_)).then_some(parent.class);
        Self {
            text,
            recipe: is_worth_keeping.then_some(recipe),
            parent_class,
            parent_time: Some(parent.time).filter(|_| is_as_long),
            growth: None,
            step: None,
        }
    }
}
