//! A checker or validator that is a folder with ICPC's `build` and `run` scripts. Both are confined.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use hardcase_base::files::{file_name, write_new};
use hardcase_base::{Error, Result, digest};
use hardcase_sandbox::{Access, Job, Limits, make_executable};
use walkdir::WalkDir;

use super::neighbours::{Executable, executable_kind};
use super::source_bytes::as_saved;
use super::{BuildError, CompileError, command};
use crate::cache::CacheArea;
use crate::ending::ending;
use crate::executor::{Event, Executor, Worker};
use crate::language::Tool;
use crate::program::{Program, base_environment, environment_for, folders_of};
use crate::program_files::program_files;

const BUILD_TIME: Duration = Duration::from_secs(120);

/// Whether the program at `path` has its own `build` or `run` script.
pub fn has_scripts(path: &Path) -> bool {
    path.join("build").is_file() || path.join("run").is_file()
}

/// The words that start `script`, which need not have a `#!` line.
fn call(script: &Path, executor: &Executor) -> Result<Vec<OsString>> {
    let mut words = match executable_kind(script) {
        Some(Executable::Binary) => return Ok(vec![script.into()]),
        Some(Executable::Script) => command::interpreter(script)?,
        None => vec!["sh".into()],
    };
    if let Some(tool) = command::find_tool(&words[0].to_string_lossy(), executor.languages()) {
        words[0] = tool.path.into();
    }
    words.push(script.into());
    Ok(words)
}

fn needs(tools: &[Tool]) -> Vec<OsString> {
    tools.iter().flat_map(Tool::needs).map(Into::into).collect()
}

pub(super) fn build_by_script(worker: &mut Worker<'_>, path: &Path) -> Result<Program, BuildError> {
    let executor = worker.executor;
    // The ICPC format promises that scripts can use these three tools.
    let tools = ["python3", "cc", "c++"].map(|name| command::find_tool(name, executor.languages()));
    let tools: Vec<Tool> = tools.into_iter().flatten().collect();
    let mut files = program_files(None, path)?;
    for (name, script) in files.iter_mut().filter(|(name, _)| *name == "build" || *name == "run") {
        if !script.starts_with(b"\x7fELF") {
            *script = as_saved(&path.join(name), script)?;
        }
    }
    let hashes: Vec<_> = tools.iter().map(|tool| digest::of_file(&tool.path).ok()).collect();
    let recipe = format!("{hashes:?} {}", worker.protections()?.reads);
    let parts = files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
    let key = digest::of_parts(parts.chain([recipe.as_bytes()]));
    let folder = executor.cache().entry(CacheArea::Programs, &key, |draft| {
        executor.tell(Event::Began(&format!("building {}", file_name(path)), None));
        files.iter().try_for_each(|(name, bytes)| write_new(&draft.join(name), bytes))?;
        run_build(worker, draft, &tools)
    })?;

    let mut program = Program::direct(call(&folder.join("run"), executor)?, &tools);
    program.environment.push(("PYTHONDONTWRITEBYTECODE".into(), "1".into()));
    program.access.readable.push(folder.clone().into());
    Ok(Program { fingerprint: key, working_files: vec![folder], ..program })
}

fn run_build(worker: &mut Worker<'_>, folder: &Path, tools: &[Tool]) -> Result<(), BuildError> {
    let failure = |summary, log| {
        Err(BuildError::Compile(CompileError { summary, log, language: "sh".into() }))
    };
    give_run_bits(folder)?;
    if folder.join("build").is_file() {
        // A confined program may not `chmod`. Every file gets its run bit afterwards instead.
        let temporary = worker.scratch("compiler")?;
        write_new(&temporary.join("chmod"), b"#!/bin/sh\n")?;
        give_run_bits(&temporary)?;
        let mut environment = environment_for(tools, Vec::new());
        environment
            .extend(base_environment([temporary.clone()].into_iter().chain(folders_of(tools))));
        environment.push(("TMPDIR".into(), temporary.clone().into()));
        let job = Job {
            command: call(&folder.join("build"), worker.executor)?,
            environment,
            working_folder: Some(folder.into()),
            input_file: None,
            output_file: None,
            working_files: Vec::new(),
            input: None,
            access: Access {
                readable: [needs(tools), vec![temporary.clone().into()]].concat(),
                writable: vec![folder.into(), temporary.into()],
                hidden: worker.executor.hidden().iter().map(Into::into).collect(),
                may_fork: true,
                ..Access::default()
            },
            limits: Limits {
                cpu: BUILD_TIME,
                wall: 2 * BUILD_TIME,
                memory_bytes: 2 << 30,
                output_bytes: 16 << 20,
                counts_stderr: false,
                file_bytes: 1 << 30,
                tasks: 1024,
            },
        };
        let output = worker.scratch("output")?;
        let outcome = worker.run(&job, &output)?;
        if !outcome.succeeded() {
            let summary = format!("its `build` script {}", ending(&outcome, &job.limits));
            return failure(summary, String::from_utf8_lossy(&outcome.stderr).into_owned());
        }
        give_run_bits(folder)?;
    }
    // We are not confined, so we follow no link that the script made to elsewhere.
    match folder.join("run").canonicalize() {
        Ok(run) if run.is_file() && run.starts_with(folder) => Ok(()),
        _ => failure("its `build` script left no file `run`".to_owned(), String::new()),
    }
}

fn give_run_bits(folder: &Path) -> Result<()> {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file());
    files
        .into_iter()
        .try_for_each(|it| make_executable(it.path()).map_err(Error::writing(it.path())))
}
