//! The outputs that a contestant hands in for an output-only problem.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hardcase_base::files::{extension, file_name, is_litter, read_bytes, relative};
use hardcase_base::text::text_of;
use hardcase_base::wording::some_of;
use hardcase_base::{Error, Result};
use hardcase_exec::{Source, Worker, is_binary};
use hardcase_model::{Omission, Problem, Suite, Test, Verdict, is_output};
use walkdir::WalkDir;

use crate::case::Case;
use crate::prepared::Judge;
use crate::result::TestResult;

const MAX_FILES: usize = 30_000;

/// The files of one submission.
pub(super) struct HandedIn {
    /// By the name of their test.
    outputs: BTreeMap<String, PathBuf>,
    /// Those that belong to no test.
    unmatched: Vec<String>,
}

/// Whether `path` is an output or a folder with outputs, for a problem that takes those. The script
/// that made them may lie beside them. A compiler's `a.out` is no output.
pub fn are_outputs(problem: &Problem, path: &Path) -> bool {
    problem.task.is_output_only() && files_in(path).any(|it| is_output(&it) && !is_binary(&it))
}

impl HandedIn {
    /// The outputs at `source`, unless that is a program.
    pub fn find(judge: &Judge, suite: &Suite, source: &Source) -> Result<Option<Self>> {
        let path = match source {
            Source::File(path) if are_outputs(judge.problem(), path) => path,
            _ => return Ok(None),
        };
        // A secret test comes later, and so wins a name that a sample has too.
        let short = suite.tests.iter().map(|test| (file_name(test.name.as_ref()), &test.name));
        let full = suite.tests.iter().map(|test| (test.name.clone(), &test.name));
        let tests: BTreeMap<_, _> = short.chain(full).collect();
        let (mut outputs, mut unmatched) = (BTreeMap::new(), Vec::new());
        for file in files_in(path).filter(|file| extension(file) != "in") {
            let stem = file.with_extension("");
            let with_folder =
                format!("{}/{}", file_name(&stem.with_file_name("")), file_name(&stem));
            let test = tests.get(&with_folder).or(tests.get(&file_name(&stem)));
            let Some(&test) = test.filter(|_| is_output(&file) && !is_binary(&file)) else {
                unmatched.push(if file == *path { file_name(path) } else { relative(path, &file) });
                continue;
            };
            if let Some(other) = outputs.insert(test.clone(), file.clone()) {
                let reason = format!("{} is an output for {test} too; keep one", other.display());
                return Err(Error::unusable(&file, reason));
            }
        }
        if outputs.is_empty() {
            let secret = suite.tests.iter().filter(|test| !test.is_sample);
            let names = Vec::from_iter(secret.map(|test| file_name(test.name.as_ref()) + ".out"));
            let reason = format!(
                "no output is named after a test; call them {}, or name a program's file",
                some_of(&names, 3)
            );
            return Err(Error::unusable(path, reason));
        }
        Ok(Some(Self { outputs, unmatched }))
    }

    /// Whether `test` is to be judged. A sample needs no output.
    pub fn covers(&self, test: &Test) -> bool {
        !test.is_sample || self.outputs.contains_key(&test.name)
    }

    pub fn omission(&self) -> Option<Omission> {
        Omission::new("no-test", "file", "not called TEST.out", self.unmatched.clone())
    }

    pub fn judge(&self, judge: &Judge, worker: &mut Worker<'_>, test: &Test) -> Result<TestResult> {
        let (Some(file), Some(checker)) = (self.outputs.get(&test.name), judge.task()?.checker())
        else {
            let message = format!("no {}.out was handed in", file_name(test.name.as_ref()));
            return Ok(TestResult::new(Verdict::WrongAnswer, message));
        };
        let limit = judge.problem().limits.output_mib;
        if file.metadata().map_err(Error::reading(file))?.len() > limit << 20 {
            let message = format!("{} is larger than {limit} MiB", file_name(file));
            return Ok(TestResult::new(Verdict::OutputLimit, message));
        }
        // An editor or a shell on Windows may have saved it, so it is read as any text of a user's.
        let bytes = read_bytes(file, limit)?;
        let output = worker.scratch_file(
            "output",
            text_of(file, &bytes).map_or(bytes, String::into_bytes).as_slice(),
        )?;
        checker.decide(worker, Case::of(test), &output)
    }
}

/// `path` itself, or the plain files under it. A link in a folder may lead to an answer, and is not one.
fn files_in(path: &Path) -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let walk = walk.filter_entry(|it| it.depth() == 0 || !is_litter(&file_name(it.path())));
    let files = walk.take(MAX_FILES).flatten();
    files
        .filter(|it| it.file_type().is_file() || it.depth() == 0 && it.path().is_file())
        .map(|it| it.into_path())
}
