//! How a hardened test's input is made again, with no search.

use std::fs;
use std::sync::Arc;

use hardcase_base::{Error, Result};
use hardcase_exec::Worker;
use hardcase_generators::internal::{Change, Drawing, Editor};
use hardcase_judge::Judge;

use crate::making::inputs::seeded_inputs;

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

/// What came of following an [`InputRecipe`].
pub(super) enum Followed {
    Made(String),
    /// The problem has changed, so that it cannot be followed, for this reason.
    Failed(String),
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

    pub(super) fn follow(&self, worker: &mut Worker<'_>, judge: &Judge) -> Result<Followed> {
        let problem = judge.problem();
        let editor = problem.format.as_ref().map(|input| Editor::new(&input.format));
        let failed = |reason: &str| Ok(Followed::Failed(reason.to_owned()));
        let mut text = match (&self.start, &editor) {
            (Start::Text(text), _) => text.to_string(),
            (Start::Drawn(..), None) => return failed("there is no input.format to draw it from"),
            (Start::Drawn(drawing, name), Some(editor)) => {
                let group = problem.groups.iter().find(|it| Some(&it.name) == name.as_ref());
                match editor.draw(drawing, group.and_then(|group| group.condition)) {
                    Ok(text) => text,
                    Err(error) => return failed(&error.to_string()),
                }
            }
            (Start::Generated(name, seed), _) => {
                let all = seeded_inputs(judge, problem.recipe_for("gen")?, *seed)?;
                let Some(test) = all.iter().find(|test| test.name == *name) else {
                    return failed(&format!("it starts from {name}, which is gone"));
                };
                let path = worker.scratch("generated")?;
                test.make(worker, judge, *seed, &path)?;
                String::from_utf8_lossy(&fs::read(&path).map_err(Error::reading(&path))?).into()
            }
        };
        for &change in &self.changes {
            match editor.as_ref().and_then(|editor| editor.apply(&text, change)) {
                Some(changed) => text = changed,
                None => return failed(&format!("its step `{change}` no longer fits the format")),
            }
        }
        Ok(Followed::Made(text))
    }
}
