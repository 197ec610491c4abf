//! Making a hardened test's input again, with no search.

use std::fs;

use hardcase_base::{Error, Result};
use hardcase_exec::Worker;
use hardcase_generators::internal::Editor;
use hardcase_judge::Judge;

use crate::making::generated::seeded_inputs;
use crate::making::input_recipe::{InputRecipe, Start};

/// What came of following an [`InputRecipe`].
pub(super) enum Followed {
    Made(String),
    /// The problem has changed, so that it cannot be followed, for this reason.
    Failed(String),
}

impl InputRecipe {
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
                test.generate(worker, judge, *seed, &path)?;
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
