//! The files that a solution reads and writes in place of its standard streams.

const MAX_NAME_BYTES: usize = 100;

/// Their names in the solution's working folder. Without a name, the stream is used.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedFiles {
    /// The file that holds the input.
    pub input: Option<String>,
    /// The file that the output goes to.
    pub output: Option<String>,
}

impl NamedFiles {
    /// `text` as the name of such a file, or what is wrong with it.
    pub fn name_from(text: &str) -> Result<String, &'static str> {
        let is_plain = |c: char| c.is_alphanumeric() || "._-+".contains(c);
        match text {
            "stdin" | "stdout" | "" => Err("for the standard stream, leave this setting out"),
            _ if text.starts_with('.')
                || text.len() > MAX_NAME_BYTES
                || !text.chars().all(is_plain) =>
            {
                Err(
                    "give a file's name with no folder, such as sum.in: up to 100 letters, digits and `._-+`",
                )
            }
            _ => Ok(text.to_owned()),
        }
    }

    /// Whether both streams are used.
    pub fn is_empty(&self) -> bool {
        self.input.is_none() && self.output.is_none()
    }

    /// These names, and those of `usual` where there are none.
    pub fn or(&self, usual: &Self) -> Self {
        Self {
            input: self.input.clone().or_else(|| usual.input.clone()),
            output: self.output.clone().or_else(|| usual.output.clone()),
        }
    }

    /// What a solution must do, as in `read sum.in and write standard output`.
    pub fn rule(&self) -> String {
        let input = self.input.as_deref().unwrap_or("standard input");
        format!("read {input} and write {}", self.output.as_deref().unwrap_or("standard output"))
    }
}
