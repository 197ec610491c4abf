//! The fork server and the tracer, as object files for a C or C++ build to link in.
//!
//! Every such build gets the server, so a search forks the very binary that `check` runs.

use std::path::{Path, PathBuf};

use hardcase_base::files::file_name;
use hardcase_base::{Result, digest};

use super::build::{BINARY, Build};
use super::sources::Sources;
use crate::cache::CacheArea;
use crate::executor::Worker;
use crate::forking::{SERVER_IN_C, TRACER};
use crate::language::{Language, ServerKind};

const COMPILE: [&str; 10] =
    ["{compiler}", "-O2", "-fPIE", "-w", "-c", "-o", "{binary}", "-x", "c", "{source}"];
/// Full optimisation would merge and drop the branches that the source has. The last flag, which only
/// GCC knows, keeps those of `min` and `max`.
const TRACE_FLAGS: [&str; 3] = ["-O1", "-fsanitize-coverage=trace-pc,trace-cmp", "-fno-ssa-phiopt"];

/// The C sources that a build in `language` links in.
pub(super) fn linked_sources(language: &Language, is_traced: bool) -> &'static [&'static str] {
    match (language.fork_server, is_traced) {
        (ServerKind::C, false) => &[SERVER_IN_C],
        (ServerKind::C, true) => &[SERVER_IN_C, TRACER],
        (ServerKind::None | ServerKind::Python, _) => &[],
    }
}

/// The object file of each of `sources` that the language's compiler can build.
pub(super) fn objects(
    worker: &mut Worker<'_>,
    language: &Language,
    sources: &[&str],
) -> Result<Vec<PathBuf>> {
    let mut objects = Vec::new();
    for text in sources {
        let main = PathBuf::from("hardcase.c");
        let files = [(main.clone(), text.as_bytes().into())].into();
        let (compiled, main_name, class) = (vec![main.clone()], String::new(), String::new());
        let mut build = Build::new(
            worker,
            language,
            Sources { files, compiled, main, main_name, class, grader: None },
            false,
        )?;
        let key = digest::of_parts([&build.recipe, *text].into_iter().chain(COMPILE));
        // A failure is kept too, as an entry without the object, or every build would try again.
        let folder = worker.executor.cache().entry(CacheArea::Programs, &key, |draft: &Path| {
            build.lay_out(draft)?;
            build.attempt(worker, draft, &COMPILE.map(str::to_owned), "").map(drop)
        })?;
        objects.extend(Some(folder.join(BINARY)).filter(|object| object.is_file()));
    }
    Ok(objects)
}

impl Build<'_> {
    pub(super) fn add_tracing(&mut self) {
        if self.language.fork_server == ServerKind::C {
            let is_clang =
                self.tools[0].path.canonicalize().is_ok_and(|it| file_name(&it).contains("clang"));
            let flags = &TRACE_FLAGS[..TRACE_FLAGS.len() - usize::from(is_clang)];
            self.flags.extend(flags.iter().map(|flag| (*flag).to_owned()));
            self.recipe += &flags.concat();
        }
    }
}
