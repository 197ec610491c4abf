//! What a contestant must know of the kind of task.

use hardcase_model::Problem;

use crate::phrases::Phrases;

pub fn paragraphs(_problem: &Problem, _words: &Phrases<'_>) -> Option<String> {
    None
}
