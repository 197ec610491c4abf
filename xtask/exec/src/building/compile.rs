//! Compiling sources, confined, into the cache.

use std::path::Path;

use hardcase_base::digest;
use hardcase_base::files::file_name;
use log::{debug, info};

use super::build::Build;
use super::grader::{BEFORE_SOLUTION, Grader, SOLUTION_PREFIX};
use super::objects::{linked_sources, objects};
use super::source_bytes::edited_bytes;
use super::sources::Sources;
use super::{BuildError, BuildOptions, headers};
use crate::cache::CacheArea;
use crate::executor::{Event, Executor, Worker};
use crate::language::Language;
use crate::program::Program;

/// What the compiler gets for the program at `path`, with its grader and any edited text.
pub(super) fn sources_of(
    executor: &Executor,
    path: &Path,
    language: &Language,
    options: &BuildOptions,
) -> Result<Sources, BuildError> {
    let grader = options.grader.as_deref().map(|it| Grader::read(it, language)).transpose()?;
    let mut sources = Sources::gather(path, language, executor.hidden(), grader.as_ref())?;
    sources
        .files
        .extend(options.text.as_ref().map(|text| (sources.main.clone(), edited_bytes(text))));
    if grader.is_some_and(|grader| grader.files.contains_key(BEFORE_SOLUTION)) {
        sources.files.entry(sources.main.clone()).or_default().splice(..0, SOLUTION_PREFIX.bytes());
    }
    Ok(sources)
}

pub(super) fn compile(
    worker: &mut Worker<'_>,
    path: &Path,
    language: &Language,
    options: &BuildOptions,
) -> Result<Program, BuildError> {
    let (executor, sanitize) = (worker.executor, options.sanitize);
    let sources = sources_of(executor, path, language, options)?;
    let mut build = Build::new(worker, language, sources, sanitize)?;
    if options.trace {
        build.add_tracing();
    } else {
        build.precompiled = build.find_precompiled(executor, sanitize);
    }
    if matches!(&*language.id, "c" | "cpp") {
        for name in &options.macros {
            build.flags.push(format!("-D{name}"));
            build.recipe += &format!(" -D{name}");
        }
    }
    let linked = if sanitize { &[][..] } else { linked_sources(language, options.trace) };

    let Sources { files, compiled, .. } = &build.sources;
    let recipe = format!("{} {compiled:?} {linked:?}", build.recipe);
    let files = files.iter().flat_map(|(path, bytes)| [path.as_os_str().as_encoded_bytes(), bytes]);
    let mut key = digest::of_parts([recipe.as_bytes()].into_iter().chain(files));
    loop {
        let mut is_new = false;
        let folder = executor.cache().entry(CacheArea::Programs, &key, |draft| {
            info!("compiling {} as {}: the cache has no such build", path.display(), language.name);
            executor.tell(Event::Aside(&format!("compiling {}", file_name(path))));
            is_new = true;
            build.objects = objects(worker, language, linked)?;
            build.fill(worker, draft)
        })?;
        // If headers outside the build have changed since it was cached, look under a new key.
        match if is_new { None } else { headers::changed(&folder, executor.cache()) } {
            Some(headers) => key = digest::of_parts([key, headers]),
            None => {
                debug!("{} is built in {}", path.display(), folder.display());
                let mut program = build.into_program(&folder, &key, sanitize);
                if !sanitize {
                    program.allow_forking(language, options.trace);
                }
                return Ok(program);
            }
        }
    }
}
