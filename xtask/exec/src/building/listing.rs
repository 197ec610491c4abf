//! A program's sources, for packages that another judge will build.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hardcase_base::{Error, Result};

use super::BuildError;
use super::grader::Grader;
use super::sources::{Sources, language_of};
use crate::executor::Executor;

/// The files that a build of a program would start with, by relative path.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The id of its language.
    pub language: String,
    /// The standard that it is first compiled with, such as `gnu++20`.
    pub standard: String,
    /// Its own files as its compiler gets them, and the neighbours that it names.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The main file.
    pub main: PathBuf,
    /// The files that the compiler is given.
    pub compiled: Vec<PathBuf>,
}

/// The sources of the file or folder at `path`. An executable has none.
pub fn listing_of(executor: &Executor, path: &Path) -> Result<Option<Listing>> {
    listing_with(executor, path, None)
}

/// The sources of the solution at `path`, with those of its `grader`.
pub fn listing_with(
    executor: &Executor,
    path: &Path,
    grader: Option<&Grader>,
) -> Result<Option<Listing>> {
    let Some(language) = language_of(path, executor.languages())? else { return Ok(None) };
    let Sources { files, main, compiled, .. } =
        Sources::gather(path, language, executor.hidden(), grader).map_err(
            |error| match error {
                BuildError::Compile(error) => Error::unusable(path, error.summary),
                BuildError::Other(error) => error,
            },
        )?;
    let (language, standard) = (language.id.clone(), language.standard.clone());
    Ok(Some(Listing { language, standard, files, main, compiled }))
}
