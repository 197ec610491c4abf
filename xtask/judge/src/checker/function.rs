//! Asking a checker that is a function of parsed values.

use std::fs;
use std::path::Path;

use hardcase_base::files::write_new;
use hardcase_base::{Error, Result};
use hardcase_checkers::internal::OutputFormat;
use hardcase_exec::{BuildOptions, Source, Worker, build, ending};
use hardcase_function::{FAILED, Layout, program_of, value_files};
use hardcase_model::{Helper, Problem, Protocol, Verdict};
use hardcase_sandbox::Exit;

use super::program::call;
use super::{blame, scratch_files};
use crate::case::Case;
use crate::helper::ReadyHelper;
use crate::result::TestResult;

/// A function, built into a program that reads value files.
pub struct ReadyFunction {
    pub helper: ReadyHelper,
    format: OutputFormat,
    layout: Layout,
}

impl ReadyFunction {
    pub fn new(worker: &mut Worker<'_>, problem: &Problem, path: &Path) -> Result<Self> {
        let Some(described) = &problem.output_format else {
            return Err(Error::unusable(path, "a checker's `function` needs an output.format"));
        };
        let layout = Layout::of(described.format.tree());
        let (listing, folder) =
            (program_of(worker.executor, path, &layout)?, worker.scratch("function")?);
        for (name, bytes) in &listing.files {
            let file = folder.join(name);
            fs::create_dir_all(file.parent().unwrap_or(&folder))
                .map_err(Error::writing(&folder))?;
            write_new(&file, bytes)?;
        }
        let built =
            build(worker, &Source::file(folder.join(&listing.main)), &BuildOptions::default())?;
        let program = built.required(&format!("the checker {}", path.display()))?;
        let helper =
            Helper { path: path.to_owned(), protocol: Protocol::Cms, arguments: Vec::new() };
        let helper = ReadyHelper::of_program(problem, "checker", &helper, program);
        Ok(Self { helper, format: described.format.clone(), layout })
    }

    /// Its decision on an output that follows the format.
    pub fn ask(
        &self,
        worker: &mut Worker<'_>,
        case: Case<'_>,
        output: &Path,
    ) -> Result<TestResult> {
        let read = |path| fs::read(path).map_err(Error::reading(path));
        let (input, mut values) = (read(case.input)?, Vec::new());
        for (name, path) in [("answer", case.answer), ("output", output)] {
            match value_files(&self.format, &self.layout, &input, &read(path)?) {
                Ok(files) => values.push(files),
                Err(error) => {
                    let message = format!(
                        "the {name} breaks output.format: {}",
                        blame(error, case.input, path)?
                    );
                    return Ok(TestResult::new(Verdict::JudgeError, message));
                }
            }
        }
        let files = scratch_files(
            worker,
            [
                ("input-values", &values[0].input),
                ("answer-values", &values[0].output),
                ("output-values", &values[1].output),
            ],
        )?;
        let (call, outcome) =
            call(worker, &self.helper, Case::new(&files[0], &files[1]), &files[2])?;
        let mut result = call.decision(&outcome);
        // The protocol is ours, and its rules would tell the function's author nothing.
        if result.verdict == Verdict::JudgeError {
            result.message = match (outcome.stop, outcome.exit, result.stderr.split_once('\n')) {
                (None, Exit::Code(FAILED), Some((why, details))) => {
                    let message = format!("the checker failed: {why}");
                    result.stderr = details.to_owned();
                    message
                }
                _ => {
                    format!("the checker {} before it decided", ending(&outcome, &call.job.limits))
                }
            };
        }
        Ok(result)
    }
}
