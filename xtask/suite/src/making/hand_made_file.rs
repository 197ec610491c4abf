//! Reading one file that a person saved: an input, or the answer beside it.

use std::path::{Path, PathBuf};

use hardcase_base::Result;
use hardcase_base::files::{read_bytes, write_new};
use hardcase_base::line_ends::copy_with_lf;
use hardcase_base::text::{is_tidy, text_of, tidy, tidy_bytes};

/// The largest hand-made input or answer.
pub(super) const MAX_CASE_MIB: u64 = 256;

pub(super) fn read(path: &Path) -> Result<String> {
    text_of(path, &read_bytes(path, MAX_CASE_MIB)?)
}

/// An answer that lies beside its input.
pub(crate) struct HandMadeAnswer {
    pub path: PathBuf,
    pub hash: String,
}

impl HandMadeAnswer {
    /// Writes it to `to`, without what its editor added or dropped. It keeps its encoding.
    pub fn copy(&self, to: &Path) -> Result<()> {
        copy_with_lf(&self.path, to)?;
        if is_tidy(to) {
            return Ok(());
        }
        write_new(to, &tidy_bytes(&read_bytes(to, MAX_CASE_MIB)?))
    }

    /// Like [`Self::copy`], but as UTF-8.
    pub fn copy_as_utf8(&self, to: &Path) -> Result<()> {
        write_new(to, tidy(&read(&self.path)?).as_bytes())
    }
}
