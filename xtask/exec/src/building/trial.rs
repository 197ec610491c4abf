//! Trying a toolchain on its language's example, confined as a solution is.
//!
//! If the example fails too, the toolchain is at fault and not the solution. So this runs before a
//! compile error or a crash is believed, and for `doctor`. A solution that works never pays for it.

use std::path::Path;

use hardcase_base::files::{read_bytes, write_new};
use hardcase_base::{Error, Limits, Result};
use hardcase_sandbox::{Exit, Outcome};

use super::build::{Build, compiler_of, tool_outcome};
use super::compile::compile;
use super::sources::Sources;
use super::{BuildError, BuildOptions};
use crate::cache::CacheArea;
use crate::ending::ending;
use crate::executor::{Executor, Worker};
use crate::language::Language;
use crate::program::{Launch, Program};

/// What every example prints.
const ANSWER: &[u8] = b"42";

/// How much of a toolchain is in doubt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    /// The example is compiled anew, and run.
    Everything,
    /// It is only run, if it compiles.
    Runtime,
}

/// Fails unless the language's example can be built and run. Returns whether it has one.
pub fn try_toolchain(executor: &Executor, language: &Language) -> Result<bool> {
    settle(executor, language, false, Doubt::Everything).map(|()| !language.example.is_empty())
}

impl Program {
    /// To be called before a crash is held against it. Fails if its runtime cannot start at all.
    pub fn require_working_runtime(&self, executor: &Executor) -> Result<()> {
        let languages = executor.languages();
        let (language, sanitize) = match &self.launch {
            Launch::Built { runtime, is_sanitized, .. } => (&runtime.language, *is_sanitized),
            Launch::Direct { command, runtimes, .. } => {
                let is_started = |language: &&Language| {
                    let tools = [
                        languages.compiler(language).ok(),
                        languages.runner(language).ok().flatten(),
                    ];
                    tools.into_iter().flatten().any(|tool| tool.path == command[0])
                };
                match runtimes.iter().map(|runtime| &runtime.language).find(is_started) {
                    Some(language) => (language, false),
                    None => return Ok(()),
                }
            }
        };
        settle(executor, language, sanitize, Doubt::Runtime)
    }
}

/// Tries the example, unless that has settled this doubt already.
pub(super) fn settle(
    executor: &Executor,
    language: &Language,
    sanitize: bool,
    doubt: Doubt,
) -> Result<()> {
    let key = (language.id.clone(), sanitize, doubt == Doubt::Everything);
    if executor.tried_toolchains().contains(&key) {
        return Ok(());
    }
    // A worker of its own, since the caller's scratch files are still in use.
    let worker = &mut executor.worker();
    let tried = match language.example.is_empty() {
        true => try_starting(worker, language),
        false => try_example(worker, language, sanitize, doubt),
    };
    match tried {
        Err(Error::Start { path, cause }) => {
            Err(broken(language, &path, &format!("cannot be started: {cause}")))
        }
        tried => tried.map(|()| _ = executor.tried_toolchains().insert(key)),
    }
}

/// Without an example, all that can be told is whether the tools start.
fn try_starting(worker: &mut Worker<'_>, language: &Language) -> Result<()> {
    let languages = worker.executor.languages();
    for tool in [Some(compiler_of(worker, language)?), languages.runner(language)?].iter().flatten()
    {
        let outcome = tool_outcome(worker, language, tool, &["--version".to_owned()])?;
        require_started(language, &tool.path, &outcome)?;
    }
    Ok(())
}

/// Fails if `outcome` is how a shell or the loader says that `tool` could not be started.
pub(super) fn require_started(language: &Language, tool: &Path, outcome: &Outcome) -> Result<()> {
    if !matches!(outcome.exit, Exit::Code(126 | 127)) {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&outcome.stderr);
    let what = format!("cannot be started: {}", said.trim().lines().last().unwrap_or_default());
    Err(broken(language, tool, &what))
}

fn try_example(
    worker: &mut Worker<'_>,
    language: &Language,
    sanitize: bool,
    doubt: Doubt,
) -> Result<()> {
    let (executor, languages) = (worker.executor, worker.executor.languages());
    let (compiler, runner) = (languages.compiler(language)?, languages.runner(language)?);
    let ending_of_name = language.extensions.iter().chain(&language.modules).next();
    let name = format!("example.{}", ending_of_name.map_or("txt", |it| it.trim_start_matches('.')));
    let source = worker.scratch("example")?.join(name);
    write_new(&source, language.example.as_bytes())?;

    // In the cache, since programs may be forbidden to run from the temporary folder.
    let draft = executor.cache().draft(CacheArea::Programs)?;
    let built = match doubt {
        Doubt::Everything => build_anew(worker, &source, language, sanitize, &draft.content()),
        Doubt::Runtime => compile(
            worker,
            &source,
            language,
            &BuildOptions { sanitize, ..BuildOptions::default() },
        ),
    };
    let mut program = match built {
        Ok(program) => program,
        Err(BuildError::Other(error)) => return Err(error),
        Err(BuildError::Compile(_)) if doubt == Doubt::Runtime => return Ok(()),
        Err(BuildError::Compile(error)) => {
            let what = format!("fails on a correct program: {}", error.summary);
            return Err(broken(language, &compiler.path, &what));
        }
    };
    program.access.hidden = executor.hidden().iter().map(Into::into).collect();
    let job = program.job(&Limits { memory_mib: 512, ..Limits::default().generous() }, None);
    let output = worker.scratch("output")?;
    let outcome = worker.run(&job, &output)?;
    if outcome.succeeded() && read_bytes(&output, 1)?.trim_ascii() == ANSWER {
        return Ok(());
    }
    let stderr = program.stderr(&outcome);
    let said = stderr.lines().map(str::trim).find(|line| !line.is_empty());
    let what = format!(
        "fails on a correct program, which {}: {}",
        ending(&outcome, &job.limits),
        said.unwrap_or("it did not print 42")
    );
    Err(broken(language, &runner.unwrap_or(compiler).path, &what))
}

fn build_anew(
    worker: &mut Worker<'_>,
    source: &Path,
    language: &Language,
    sanitize: bool,
    folder: &Path,
) -> Result<Program, BuildError> {
    let sources = Sources::gather(source, language, worker.executor.hidden(), None)?;
    let mut build = Build::new(worker, language, sources, sanitize)?;
    build.fill(worker, folder)?;
    Ok(build.into_program(folder, "", sanitize))
}

/// The error for a `tool` of this language that does `what`.
fn broken(language: &Language, tool: &Path, what: &str) -> Error {
    let Language { name, id, .. } = language;
    let reason = format!(
        "this {name} toolchain {what}; under [languages.{id}] in config.toml, name a `compiler` \
         and `flags` that work, or list the folders that it needs in `readable`; or try --no-sandbox"
    );
    Error::unusable(tool, reason)
}
