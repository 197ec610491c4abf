//! What a user may choose about a search: where its inputs and its answers come from.

use std::path::PathBuf;
use std::sync::Arc;

use hardcase_base::{NamedFiles, Result};
use hardcase_exec::{BuildOptions, Program, Source, build};
use hardcase_judge::{Judge, ReadyGenerator};

/// A program and its arguments.
#[derive(Clone, Debug)]
pub struct Invocation {
    /// The program.
    pub source: Source,
    /// What is added to its command.
    pub arguments: Vec<String>,
}

impl Invocation {
    /// Builds the program. Returns what to call it in a message, and the program.
    pub(crate) fn build(&self, judge: &Judge, role: &str) -> Result<(String, Program)> {
        self.build_with(judge, role, &BuildOptions::default())
    }

    /// Builds the program as a solution, with the problem's grader and the `files` of the one tested.
    pub(crate) fn build_solver(
        &self,
        judge: &Judge,
        files: &NamedFiles,
    ) -> Result<(String, Program)> {
        let options = BuildOptions { files: files.clone(), ..BuildOptions::default() };
        self.build_with(judge, "brute force", &judge.solution_options(&self.source, &options)?)
    }

    fn build_with(
        &self,
        judge: &Judge,
        role: &str,
        options: &BuildOptions,
    ) -> Result<(String, Program)> {
        let who = format!("the {role} {}", self.source.label());
        let built = build(&mut judge.executor().worker(), &self.source, options)?;
        let program = built.required(&who)?.with_arguments(&self.arguments);
        Ok((who, program))
    }
}

/// What replaces, or adds to, the problem's own sources of inputs and answers.
#[derive(Clone, Debug, Default)]
pub struct SearchOptions {
    /// Another value gives other inputs.
    pub seed: u64,
    /// A brute force, in place of the problem's reference.
    pub against: Option<Invocation>,
    /// Makes all the inputs. `{seed}` in its arguments is filled in.
    pub generator: Option<Invocation>,
    /// Validators beside the problem's own. Each must exit with 0 or 42 on a valid input.
    pub validators: Vec<Invocation>,
    /// Try only this input.
    pub start: Option<PathBuf>,
    /// Try only inputs that are in one of the groups at these positions. With none, try any.
    pub groups: Vec<usize>,
}

impl SearchOptions {
    pub(crate) fn build_generator(&self, judge: &Judge) -> Result<Option<ReadyGenerator>> {
        let built = self.generator.as_ref().map(|it| it.build(judge, "generator")).transpose()?;
        Ok(built.map(|(who, program)| ReadyGenerator { who, program: Arc::new(program) }))
    }
}
