//! Checkers that are a function of the input's, the answer's and the output's values.
//!
//! [`program_of`] wraps the user's file into an ordinary checker, which speaks CMS's protocol. It is
//! given *value files* in place of the three texts: a line of JSON for each name, in the order of
//! the [`Layout`]. So it needs to know nothing of the format language. The judge makes those files
//! with [`value_files`], and a package with its exported reader.

mod cpp;
mod layout;
mod program;
mod python;
mod value_files;

pub use layout::{Layout, Slot, SlotId, Type};
pub use program::{FAILED, program_of};
pub use value_files::{ValueFiles, value_files};
