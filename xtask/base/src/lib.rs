//! What all of hardcase's internal crates need: one error type, limits, files, text and hashes.

pub mod digest;
mod error;
pub mod files;
mod limits;
pub mod line_ends;
mod named_files;
mod sync;
pub mod text;
mod versioned;
pub mod wording;

pub use error::{Blame, Defect, Error, Result};
pub use limits::Limits;
pub use named_files::NamedFiles;
pub use sync::locked;
pub use versioned::{VersionedToml, later_version};
