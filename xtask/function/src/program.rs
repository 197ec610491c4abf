//! From the file with a user's function to the sources of a whole checker.

use std::path::Path;

use hardcase_base::files::file_name;
use hardcase_base::{Error, Result};
use hardcase_exec::{Executor, Listing, listing_of};

use crate::layout::Layout;
use crate::{cpp, python};

/// The exit code of a checker that could not decide. The first line of its standard error says why.
pub const FAILED: i32 = 3;

/// The checker that calls the function in the file at `path`.
pub fn program_of(executor: &Executor, path: &Path, layout: &Layout) -> Result<Listing> {
    let listing = if path.is_dir() { None } else { listing_of(executor, path)? };
    let wrapped = match listing {
        Some(listing) if listing.language == "python" => {
            python::wrap(listing, &file_name(path), layout)
        }
        Some(listing) if listing.language == "cpp" => cpp::wrap(listing, &file_name(path), layout),
        _ => Err(
            "a checker's `function` is in one file of Python or C++; give any other as a `program`",
        ),
    };
    wrapped.map_err(|reason| Error::unusable(path, reason))
}
