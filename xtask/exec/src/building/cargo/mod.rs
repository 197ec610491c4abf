//! Building a Rust source that uses crates, through the Cargo.toml above it.
//!
//! `rustc` alone gets the first try, so a source that needs only `std` never comes here. Cargo works
//! confined and offline on a stand-in for the package, which stays in the cache with what it built.

mod commands;
mod crate_names;
mod package;
mod readable;
mod seen_files;
mod stand_in;

use std::path::{Path, PathBuf};

use hardcase_base::files::{file_name, write_new};
use hardcase_base::{Error, digest};
use hardcase_sandbox::make_executable;
use log::info;

use self::commands::Cargo;
use self::crate_names::{names_crate, unresolved_crates};
use self::package::{LOCK, Package};
use self::stand_in::StandIn;
use super::build::{BINARY, Build};
use super::compile::{compile, sources_of};
use super::{BuildError, BuildOptions, CompileError};
use crate::cache::CacheArea;
use crate::executor::{Event, Executor, Worker};
use crate::language::Language;
use crate::program::Program;

/// Builds the source at `path`, on which `rustc` alone has failed with `error`. If crates are not
/// what it lacks, that error stands.
pub(super) fn build_with_crates(
    worker: &mut Worker<'_>,
    path: &Path,
    language: &Language,
    options: &BuildOptions,
    error: CompileError,
) -> Result<Program, BuildError> {
    let executor = worker.executor;
    let sources = sources_of(executor, path, language, options)?;
    let real = path.canonicalize().map_err(Error::reading(path))?;
    let lacks_crates = !unresolved_crates(&error.log).is_empty();
    let package = match Package::above(&real) {
        Ok(package) => package,
        Err(unreadable) if lacks_crates => return Err(unreadable.into()),
        Err(_) => None,
    };
    // A mistake of syntax, or a newer edition, stops `rustc` before it looks for any crate.
    let is_named = |name: &String| sources.files.values().any(|it| names_crate(it, name));
    let is_needed = |package: &&Package| {
        let crates = package.crates();
        lacks_crates && !crates.is_empty() || crates.iter().any(is_named)
    };
    let Some(package) = package.as_ref().filter(is_needed) else {
        return Err(BuildError::Compile(with_advice(error, &real, package.as_ref())));
    };
    info!("building {} through {}", path.display(), package.manifest_path().display());
    executor.tell(Event::Aside(&format!("compiling {} with cargo", file_name(path))));
    let build = Build::new(worker, language, sources, false)?;
    let stand_in = StandIn::lay_out(worker, package, &real, &build.sources)?;
    let cargo = Cargo::new(executor, &build, package, &stand_in, &real)?;
    cargo.require_downloads(worker)?;
    cargo.forget_stale_builds(worker)?;
    if let Some(error) = cargo.build(worker)? {
        return Err(BuildError::Compile(with_advice(error, &real, Some(package))));
    }
    // Cargo knows best what has changed, so the key is what it made.
    let binary = stand_in.binary()?;
    let key = digest::of_parts([&binary]);
    let folder = executor.cache().entry(CacheArea::Programs, &key, |draft| {
        let copy = draft.join(BINARY);
        write_new(&copy, &binary)?;
        make_executable(&copy).map_err(Error::writing(&copy))
    })?;
    let mut program = build.into_program(&folder, &key, false);
    program.restore_names_in(stand_in.source_folder());
    Ok(program)
}

/// Whether the source at `path` needs crates from a Cargo.toml, which another judge would lack.
pub fn uses_crates(executor: &Executor, path: &Path) -> bool {
    let Some((language, _)) = package_of(executor, path) else { return false };
    let alone = compile(&mut executor.worker(), path, language, &BuildOptions::default());
    matches!(alone, Err(BuildError::Compile(error)) if !unresolved_crates(&error.log).is_empty())
}

/// The files besides its own sources whose change may rebuild the Rust source at `path`: manifests,
/// the lock, and libraries. The package's other programs are not among them.
pub fn cargo_files(executor: &Executor, path: &Path) -> Vec<PathBuf> {
    let Some((_, package)) = package_of(executor, path) else { return Vec::new() };
    let code = readable::code_of(&package, path, &[]).unwrap_or_default().readable;
    let programs = package.folder.join("src/bin");
    let code = code.into_iter().map(PathBuf::from).filter(|file| !file.starts_with(&programs));
    code.chain([package.root_folder.join(LOCK)]).collect()
}

/// The language and the package of `path`, if it is a Rust source in one.
fn package_of<'a>(executor: &'a Executor, path: &Path) -> Option<(&'a Language, Package)> {
    let language = executor.languages().of_file(path).filter(|it| it.is_kind_of("rust"))?;
    Some((language, Package::above(&path.canonicalize().ok()?).ok()??))
}

/// `error`, saying how to get the crates that it misses, if it misses any.
fn with_advice(mut error: CompileError, source: &Path, package: Option<&Package>) -> CompileError {
    let missing = unresolved_crates(&error.log);
    let Some(first) = missing.first() else { return error };
    let published: Vec<_> = missing.iter().map(|name| crate_names::as_published(name)).collect();
    // Each is short enough to stay on one line of a report, where it can be copied.
    let add = format!("`cargo add {}` and `cargo fetch`", published.join(" "));
    let (lack, commands, folder) = match package {
        Some(package) => ("its Cargo.toml lacks", add, &*package.folder),
        None => (
            "no Cargo.toml provides",
            format!("`cargo init --name solutions --vcs none`, {add}"),
            source.parent().unwrap_or(source),
        ),
    };
    error.summary =
        format!("{lack} `{first}`; if that is a crate, run {commands} in {}", folder.display());
    error
}
