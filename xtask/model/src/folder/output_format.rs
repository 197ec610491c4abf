//! The file `output.format`.

use std::path::Path;

use hardcase_base::text::read_text;
use hardcase_base::{Error, Result};

use crate::checker::Checker;
use crate::output::DescribedOutput;
use crate::problem::{InputFormat, Problem};

/// The folder's `output.format`, if it has one. It draws nothing, so every version of
/// `problem.toml` takes the whole language here.
pub fn read_output_format(
    folder: &Path,
    input: Option<&InputFormat>,
    problem: &Problem,
) -> Result<Option<DescribedOutput>> {
    let (path, checker) = (folder.join("output.format"), problem.checker.as_ref());
    if matches!(checker, Some(Checker::Function(_))) {
        let needed = [("input.format", input.is_some()), ("output.format", path.exists())];
        if let Some((name, _)) = needed.iter().find(|(_, is_there)| !is_there) {
            let reason = "it is missing, and a checker's `function` gets its values from it; \
                          write it, or give the checker as a `program`";
            return Err(Error::unusable(&folder.join(name), reason));
        }
    }
    // A broken link is a format that cannot be read, not one that is left out.
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    if problem.has_dialogue() {
        let reason = "a problem with an `interactor` or several `passes` has no one output to \
                      describe; remove this file, and let its program read what a solution prints";
        return Err(Error::unusable(&path, reason));
    }
    let (source, input) = (read_text(&path)?, input.map(|it| &it.format));
    DescribedOutput::parse(&path.to_string_lossy(), source, input, checker).map(Some)
}
