//! What every writer of a format needs: a package while it is laid out.

mod archive;
mod batches;
mod graders;
mod guard;
mod handout;
mod names;
mod needs;
mod pdfs;
mod program;
mod scripts;
mod solutions;
mod target;
mod testing_tool;
mod validator;
mod yaml;
mod zip_file;

use std::path::Path;

use hardcase_base::Result;
use hardcase_base::files::file_name;
use hardcase_judge::Judge;
use hardcase_model::{Problem, Suite, Test};
use hardcase_statement::{Statement, Statements};

use crate::archive::Archive;
pub use crate::archive::Link;
pub use crate::batches::{Batch, new_tests};
pub use crate::graders::{GraderUse, PackedGrader};
pub use crate::guard::{GUARD, Guard};
pub use crate::names::{portable, short_name};
pub use crate::needs::NEEDS;
pub use crate::pdfs::StatementPdf;
pub use crate::program::{Packed, PackedHelper, PackedProgram, WHY_SCRIPTS, comparer};
pub use crate::scripts::{Scripted, VERDICTS, shell_word};
use crate::solutions::Example;
pub use crate::target::{Capabilities, PassUse, Target};
pub use crate::validator::{ReaderJob, reader_source, validator_source};
pub use crate::yaml::{list, optional, quoted};

/// A package that is ready to be written.
#[derive(Debug)]
pub struct Package {
    archive: Archive,
    /// What goes before every name in the zip.
    root: String,
    /// How many tests it holds.
    pub tests: usize,
    /// How many solutions it holds.
    pub solutions: usize,
    /// What the target has no place for, and what the problem lacks.
    pub warnings: Vec<String>,
}

impl Package {
    /// Writes its zip, which is always the same for the same problem. Returns the size in bytes.
    pub fn write(&self, path: &Path) -> Result<u64> {
        self.archive.write(path, &self.root)
    }
}

/// Lays the problem out for `target`, which must be able to express it.
pub fn lay_out(judge: &Judge, suite: &Suite, target: &Target) -> Result<Package> {
    let problem = judge.problem();
    // A statement must not promise points that the judge will not give.
    let mut described = problem.clone();
    described.groups.retain(|_| target.can.give_points);
    let Statements { all: statements, mut warnings } = Statements::load(&described, suite)?;
    warnings.extend(suite.warnings.iter().cloned());
    let mut draft = Draft {
        judge,
        problem,
        target,
        suite,
        statements: &statements,
        examples: Vec::new(),
        archive: Archive::default(),
        warnings,
    };
    draft.examples = draft.gather_examples()?;
    if let Some(name) = &problem.online_judge {
        draft.warn(format!(
            "the extra time and memory that {name} gives some languages are not in the package; set them on the judge"
        ));
    }
    draft.add_handout()?;
    draft.attach_ready_made_pdfs()?;
    (target.lay_out)(&mut draft)?;
    let root = if target.has_top_folder { short_name(problem) + "/" } else { String::new() };
    let Draft { archive, examples, warnings, .. } = draft;
    let is_packed = |test: &&Test| !test.is_sample || !problem.task.is_output_only();
    let tests = suite.tests.iter().filter(is_packed).count();
    Ok(Package { archive, root, tests, solutions: examples.len(), warnings })
}

/// A package while it is laid out.
pub struct Draft<'a> {
    /// What runs the problem's programs.
    pub judge: &'a Judge,
    /// The problem.
    pub problem: &'a Problem,
    target: &'a Target,
    /// Its tests.
    pub suite: &'a Suite,
    /// Its statement in each language.
    pub statements: &'a [Statement],
    /// The solutions that go into it.
    pub examples: Vec<Example>,
    /// The files so far.
    pub archive: Archive,
    warnings: Vec<String>,
}

impl<'a> Draft<'a> {
    /// Adds a warning for the user.
    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// The error which says that the target cannot take this problem.
    pub fn refuse<T>(&self, reason: impl AsRef<str>) -> Result<T> {
        Err(self.target.refusal(self.problem, reason.as_ref()))
    }

    /// Whether the problem has an interactor.
    pub fn is_interactive(&self) -> bool {
        self.problem.task.interactor().is_some()
    }

    /// The time limit.
    pub fn seconds(&self) -> f64 {
        self.problem.limits.time.as_secs_f64()
    }

    /// A test's position in the suite, from 1, padded with zeros so that it sorts as text.
    pub fn number(&self, test: &Test) -> String {
        let position = self.suite.tests.partition_point(|other| std::ptr::from_ref(other) < test);
        format!("{:01$}", position + 1, self.suite.tests.len().to_string().len())
    }

    /// A name for a test's files that keeps the suite's order.
    pub fn test_name(&self, test: &Test) -> String {
        format!("{}-{}", self.number(test), portable(&file_name(test.name.as_ref()), "test"))
    }

    /// Warns that the problem's validators are left out, as the target has no place for any.
    pub fn drop_validators(&mut self) {
        self.drop_validators_since(&format!("{} has no place for it", self.target.name));
    }

    /// Warns that the problem's validators are left out, for this reason.
    pub fn drop_validators_since(&mut self, reason: &str) {
        for validator in self.problem.all_validators() {
            let name = file_name(&validator.path);
            let warning = format!("the validator {name} is left out: {reason}");
            // One program often serves several groups.
            if !self.warnings.contains(&warning) {
                self.warn(warning);
            }
        }
    }

    /// Adds the validator that the input's format gives, if there is a format.
    pub fn add_format_validator(&mut self, folder: &str) {
        if let Some(format) = &self.problem.format {
            let source = validator_source(format, &self.problem.groups);
            self.archive.add(format!("{folder}/validate.cpp"), source);
        }
    }

    /// Adds each statement as a page and as Markdown, with its pictures.
    pub fn add_pages(&mut self, inline_math: char) {
        for statement in self.statements {
            let stem = format!("statement/statement.{}", statement.language);
            self.archive.add(format!("{stem}.html"), statement.html());
            self.archive.add(format!("{stem}.md"), statement.markdown(inline_math));
            for (address, bytes) in statement.images() {
                let address = address.trim_start_matches("./");
                // Skip paths that would lead out of the zip. The HTML page embeds those pictures
                // anyway.
                if !address.starts_with('/') && !address.contains("..") {
                    self.archive.add(format!("statement/{address}"), bytes);
                }
            }
        }
    }
}
