//! The inputs of a built-in plan and of generator programs.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use hardcase_base::files::write_new;
use hardcase_base::{Result, digest};
use hardcase_exec::{Worker, build_helper};
use hardcase_judge::{Judge, ReadyGenerator, own_fingerprint, with_seed};
use hardcase_model::Recipe;

use super::planned::{Origin, PlannedInput};

/// Those that `recipe` calls for, under this seed.
pub fn seeded_inputs(judge: &Judge, recipe: &Recipe, seed: u64) -> Result<Vec<PlannedInput>> {
    let (problem, worker) = (judge.problem(), &mut judge.executor().worker());
    let uuid = &problem.about.uuid;
    let mut planned = Vec::new();
    for test in recipe.plan.map(|plan| plan()).unwrap_or_default() {
        let key =
            digest::of_parts([own_fingerprint(), uuid, &format!("{seed} {:?}", problem.drawing)]);
        planned.push(PlannedInput {
            name: format!("secret/{}", test.name()),
            key,
            origin: Origin::Plan(test),
            group: None,
        });
    }
    for generator in &recipe.generators {
        let program = Arc::new(build_helper(worker, "generator", &generator.path)?);
        let path = generator.path.strip_prefix(&problem.folder).unwrap_or(&generator.path);
        for (index, call) in generator.tests() {
            let name = generator.test_name(index);
            let mut arguments: Vec<OsString> = call.into_iter().map(Into::into).collect();
            if let Some(entry_seed) = generator.seed {
                let own_seed = problem.drawing.generator_seed(uuid, &name, entry_seed, seed);
                arguments = with_seed(arguments, own_seed.unsigned_abs().into());
            }
            let words = arguments.iter().map(|word| word.as_encoded_bytes());
            let key = digest::of_parts(words.chain([program.fingerprint.as_bytes()]));
            let call = format!("{} {}", path.display(), arguments.join(" ".as_ref()).display());
            let who = format!("the generator `{}`", call.trim_end());
            let (group, generator) =
                (generator.group, ReadyGenerator { who, program: Arc::clone(&program) });
            let origin = Origin::Generator { generator, arguments };
            planned.push(PlannedInput { name: format!("secret/{name}"), key, origin, group });
        }
    }
    Ok(planned)
}

impl PlannedInput {
    /// Writes one of the [`seeded_inputs`] to `path`.
    pub(super) fn generate(
        &self,
        worker: &mut Worker<'_>,
        judge: &Judge,
        seed: u64,
        path: &Path,
    ) -> Result<()> {
        let problem = judge.problem();
        match &self.origin {
            Origin::Plan(test) => {
                let rng = &mut problem.drawing.test_rng(&problem.about.uuid, test.name(), seed);
                write_new(path, test.input(rng).as_bytes())
            }
            Origin::Generator { generator, arguments } => {
                let mut job = generator.job(problem);
                job.command.extend_from_slice(arguments);
                generator.run(worker, &job, path, &format!("for {}", self.name)).map(drop)
            }
            _ => unreachable!("{} has neither a plan nor a generator", self.name),
        }
    }
}
