//! The description of a problem's output.

use hardcase_base::{Error, Result};
use hardcase_checkers::internal::OutputFormat;

use crate::checker::Checker;

/// A parsed `output.format`.
#[derive(Clone, Debug)]
pub struct DescribedOutput {
    /// The format. It holds a copy of the input's.
    pub format: OutputFormat,
    /// Its text.
    pub source: String,
}

impl DescribedOutput {
    /// Parses `source`, for outputs that go to `checker`. A mistake is shown as lying in `origin`.
    pub fn parse(
        origin: &str,
        source: String,
        input: Option<&hardcase_checkers::Format>,
        checker: Option<&Checker>,
    ) -> Result<Self> {
        let mut format = OutputFormat::parse(&source, input)
            .map_err(|error| Error::Underlined(error.render(origin, &source)))?;
        if let Some(Checker::Compare(comparison)) = checker {
            format.forgive_as(comparison);
        }
        Ok(Self { format, source })
    }
}
