//! Reading a versioned TOML file, and showing a mistake in it as a compiler would.

use std::ops::Range;
use std::path::Path;

use hardcase_checkers::internal::{closest, underline};
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::text::read_text;

/// A TOML file whose key `version` says how the rest is to be read.
///
/// Each kind of file counts its own versions, from 1. A release reads every one up to its latest.
pub struct VersionedToml<'a> {
    /// Where it lies.
    pub path: &'a Path,
    /// Its text.
    pub text: String,
    /// Its keys.
    pub table: toml::Table,
    /// The version that it states.
    pub version: i64,
}

impl<'a> VersionedToml<'a> {
    /// Reads a file of a kind whose newest version is `latest`.
    pub fn read(path: &'a Path, latest: i64) -> Result<Self> {
        let mut file = Self { path, text: read_text(path)?, table: toml::Table::new(), version: 0 };
        file.table = file.parse()?;
        let reason = match file.table.get("version").and_then(toml::Value::as_integer) {
            Some(version) if version > latest => later_version(version, latest),
            Some(version @ 1..) => return Ok(Self { version, ..file }),
            _ => format!("its first line must be `version = {latest}`"),
        };
        Err(Error::unusable(path, reason))
    }

    /// Whether the file states a version past `latest`.
    pub fn is_from_later_release(path: &Path, latest: i64) -> bool {
        let table = read_text(path).ok().and_then(|text| text.parse::<toml::Table>().ok());
        table.and_then(|table| table.get("version")?.as_integer()) > Some(latest)
    }

    /// Its keys as a `T`. A mistake is shown with its place underlined.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let (message, span) = (error.message(), error.span().unwrap_or_default());
            let help =
                advise_on_toml(message, &self.text[self.text.floor_char_boundary(span.start)..]);
            self.mistake(span, &in_plain_words(message), help.as_deref())
        })
    }

    /// An error that underlines `span` of its text.
    pub fn mistake(&self, span: Range<usize>, message: &str, help: Option<&str>) -> Error {
        Error::Underlined(underline(&self.path.to_string_lossy(), &self.text, span, message, help))
    }
}

/// Why a file of a `version` past `latest` is refused.
pub fn later_version(version: i64, latest: i64) -> String {
    let known = if latest == 1 { "1".to_owned() } else { format!("1 to {latest}") };
    format!("it has version {version}, and this hardcase knows only {known}; update hardcase")
}

/// Serde's `message` without Rust's terms. What it quotes is left alone.
fn in_plain_words(message: &str) -> String {
    const TERMS: [(&str, &str); 8] = [
        ("field", "key"),
        ("variant", "value"),
        ("a sequence", "a list"),
        ("f64", "a number"),
        ("i64", "a whole number"),
        ("u64", "a whole number"),
        ("u32", "a whole number"),
        ("u16", "a whole number"),
    ];
    let mut parts: Vec<String> = message.split('`').map(str::to_owned).collect();
    for unquoted in parts.iter_mut().step_by(2) {
        for (rust, plain) in TERMS {
            *unquoted = unquoted.replace(rust, plain);
        }
    }
    parts.join("`")
}

/// Advice on serde's `message`. `rest` is the file's text from the place of the mistake on.
/// The TOML crate gives its errors only as text. Nothing but this advice depends on that text.
fn advise_on_toml(message: &str, rest: &str) -> Option<String> {
    // Serde quotes the word that it met, and then each that it knows.
    let mut quoted = message.split('`').skip(1).step_by(2);
    let typed = quoted.next().filter(|_| message.starts_with("unknown"));
    let knows = |key| quoted.clone().any(|known| known == key);
    let advice = match typed {
        Some(key)
            if knows("limits") && ["time", "memory"].iter().any(|limit| key.contains(limit)) =>
        {
            "limits go under `[limits]`, as `time = 2` and `memory = 256`"
        }
        Some("subtask" | "subtasks") if knows("groups") => "a subtask is one of the `[[groups]]`",
        Some(
            "checker" | "judge" | "reference" | "brute_force" | "automatic_tests" | "skip"
            | "input_file" | "output_file" | "passes" | "output_only" | "testing_tool",
        ) if !knows("limits") => "move this line above the first `[table]`",
        Some(key) => return closest(key, quoted).map(|near| format!("did you mean `{near}`?")),
        None if message.ends_with("a sequence") && rest.starts_with('[') => {
            "each entry of a list of tables has double brackets: `[[groups]]`"
        }
        None if message.ends_with("a sequence") => "a list goes in brackets: `[\"a\", \"b\"]`",
        None if message.starts_with("invalid") || message.contains("quoted") => {
            "text goes in \"quotes\", and numbers do not"
        }
        None => return None,
    };
    Some(advice.to_owned())
}
