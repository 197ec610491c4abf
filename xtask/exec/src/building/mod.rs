//! From what a user names to something that can be run.

mod attempts;
mod build;
mod cargo;
mod command;
mod compile;
mod csharp;
mod folders;
mod grader;
mod headers;
mod java;
mod listing;
mod neighbours;
mod objects;
mod precompiled;
mod sanitizers;
mod scripts;
mod search_paths;
mod source_bytes;
mod sources;
mod trial;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use hardcase_base::{Error, NamedFiles, Result};

pub use self::cargo::{cargo_files, uses_crates};
pub use self::folders::{Contents, contents_of, is_source};
pub use self::grader::{BEFORE_SOLUTION, Grader, PYTHON_STARTER, SOLUTION_MODULE};
pub use self::listing::{Listing, listing_of, listing_with};
pub use self::neighbours::is_binary;
pub use self::precompiled::{precompile, wanted_headers};
pub use self::sanitizers::{CrashSite, SourceLine};
pub use self::scripts::has_scripts;
pub use self::source_bytes::searchable_text;
pub use self::sources::language_of;
use self::trial::Doubt;
pub use self::trial::try_toolchain;
use crate::executor::{Executor, Worker};
use crate::language::{Language, Languages};
use crate::program::Program;
use crate::program_files::{program_files, stage_files};

/// A program as the user names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A source file, a folder of them, or an executable.
    File(PathBuf),
    /// A command and its arguments.
    Command(Vec<OsString>),
}

impl Source {
    /// The program at `path`.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::File(path.into())
    }

    /// How to call it in a report.
    pub fn label(&self) -> String {
        match self {
            Self::File(path) => path.to_string_lossy().into_owned(),
            Self::Command(words) => words.join(" ".as_ref()).to_string_lossy().into_owned(),
        }
    }
}

/// How to build a [`Source`].
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// The language, if the extension should not decide.
    pub language: Option<String>,
    /// Whether to build with the address and undefined-behaviour sanitizers.
    pub sanitize: bool,
    /// Whether its forked runs give a [`crate::Trace`], if its language allows that.
    pub trace: bool,
    /// Text to compile instead of the main file's content.
    pub text: Option<String>,
    /// The source of a grader in the same language, which has `main` and calls the program.
    pub grader: Option<PathBuf>,
    /// The files that it must use in place of its standard streams.
    pub files: NamedFiles,
    /// The macros to define, if it is in C or C++.
    pub macros: Vec<String>,
}

/// A source that did not compile.
#[derive(Clone, Debug)]
pub struct CompileError {
    /// The cause, in one line.
    pub summary: String,
    /// What the compiler said.
    pub log: String,
    /// The name of its language.
    pub language: String,
}

/// What came of building a source.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "callers unpack it at once")]
pub enum Built {
    /// It can be run.
    Ready(Program),
    /// It does not compile.
    Failed(CompileError),
}

/// Why a step of a build failed. Only `Compile` is the source's own fault.
enum BuildError {
    Compile(CompileError),
    Other(Error),
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl Built {
    fn of(result: Result<Program, BuildError>, executor: &Executor) -> Result<Self> {
        match result {
            Ok(mut program) => {
                program.access.hidden = executor.hidden().iter().map(Into::into).collect();
                Ok(Self::Ready(program))
            }
            Err(BuildError::Compile(error)) => Ok(Self::Failed(error)),
            Err(BuildError::Other(error)) => Err(error),
        }
    }

    /// The program, or an error if it did not compile. `who` names it in that error.
    pub fn required(self, who: &str) -> Result<Program> {
        match self {
            Self::Ready(program) => Ok(program),
            Self::Failed(CompileError { summary, log, .. }) => {
                Err(Error::helper(who, format!("does not compile: {summary}"), log))
            }
        }
    }
}

impl Languages {
    /// The language that `source` is built in. An executable or a command has none.
    pub fn of_source(&self, source: &Source, options: &BuildOptions) -> Result<Option<&Language>> {
        match (source, &options.language) {
            (Source::Command(_), _) => Ok(None),
            (Source::File(_), Some(name)) => self.named(name).map(Some),
            (Source::File(path), None) => sources::language_of(path, self),
        }
    }
}

/// Makes `source` ready to run, compiling it unless the cache has it.
pub fn build(worker: &mut Worker<'_>, source: &Source, options: &BuildOptions) -> Result<Built> {
    let executor = worker.executor;
    let language = executor.languages().of_source(source, options)?;
    if options.sanitize && language.is_none_or(|language| language.sanitize.is_empty()) {
        let message = "--sanitize needs a C or C++ source; leave it out for this solution";
        return Err(Error::Request(message.to_owned()));
    }
    let program = match (source, language) {
        (Source::File(path), Some(language)) => {
            match compile::compile(worker, path, language, options) {
                Err(BuildError::Compile(error)) if language.is_kind_of("rust") => {
                    cargo::build_with_crates(worker, path, language, options, error)
                }
                built => built,
            }
        }
        (Source::File(path), None) => Ok(command::executable(path, executor)?),
        (Source::Command(words), _) => Ok(command::command(words, executor)?),
    };
    let is_in_doubt =
        matches!(program, Err(BuildError::Compile(_) | BuildError::Other(Error::Start { .. })));
    if let Some(language) = language.filter(|_| is_in_doubt) {
        trial::settle(executor, language, options.sanitize, Doubt::Everything)?;
    }
    Built::of(program.map(|it| it.with_named_files(options.files.clone())), executor)
}

/// Builds a generator, checker or the like, which may bring its own `build` and `run` scripts.
/// If it is a folder, it finds its files in its working folder. Its `role` names it if it does not
/// compile.
pub fn build_helper(worker: &mut Worker<'_>, role: &str, path: &Path) -> Result<Program> {
    let built = match has_scripts(path) {
        true => Built::of(scripts::build_by_script(worker, path), worker.executor)?,
        false => build(worker, &Source::file(path), &BuildOptions::default())?,
    };
    let program = built.required(&format!("the {role} {}", path.display()))?;
    if !path.is_dir() || has_scripts(path) {
        return Ok(program);
    }
    let files = stage_files(worker.executor.cache(), &program_files(None, path)?)?;
    Ok(program.with_working_files(files))
}
