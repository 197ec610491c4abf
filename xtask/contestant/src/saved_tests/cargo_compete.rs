//! cargo-compete's test suite: `testcases/a.yml` for `src/bin/a.rs`.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use glob::{MatchOptions, Pattern};
use hardcase_base::files::{extension, inside, natural_order, relative};
use hardcase_base::text::read_text;
use hardcase_base::{Error, Limits, Result};
use hardcase_checkers::{Comparison, Spacing};
use hardcase_model::Omission;
use hardcase_reading::{MAX_FILES, ignored_settings};
use serde::Deserialize;
use serde_json::Value;
use walkdir::WalkDir;

use super::{Content, Saved, SavedTest};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SuiteFile {
    r#type: SuiteKind,
    timelimit: Option<String>,
    r#match: Option<Value>,
    cases: Option<Vec<Case>>,
    extend: Option<Vec<Extension>>,
}

#[derive(Deserialize, PartialEq)]
enum SuiteKind {
    Batch,
    Interactive,
    Unsubmittable,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: Option<String>,
    r#in: String,
    out: Option<String>,
    timelimit: Option<String>,
    r#match: Option<Value>,
}

/// More tests, from elsewhere.
#[derive(Deserialize)]
#[serde(tag = "type", deny_unknown_fields)]
enum Extension {
    Text {
        path: String,
        r#in: String,
        out: String,
        timelimit: Option<String>,
        r#match: Option<Value>,
    },
    SystemTestCases {
        #[serde(rename = "problem")]
        _problem: Option<String>,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Match {
    Exact,
    SplitWhitespace,
    Lines,
    Float { relative_error: Option<f64>, absolute_error: Option<f64> },
    Checker(serde::de::IgnoredAny),
}

/// The file for `solution`, where `compete.toml` puts it unless that was changed.
pub(super) fn file_of(solution: &Path) -> Option<PathBuf> {
    let binaries = solution.parent().filter(|folder| folder.ends_with("src/bin"))?;
    let name = format!("{}.yml", solution.file_stem()?.to_str()?);
    let file = binaries.parent()?.with_file_name("testcases").join(name);
    (extension(solution) == "rs" && file.is_file()).then_some(file)
}

/// Reads the file at `path`, which lies in the folder `root`.
pub(super) fn read(path: &Path, root: &Path) -> Result<Saved> {
    let file: SuiteFile = yaml_serde::from_str(&read_text(path)?).map_err(|why| {
        let remedy = "mend it, or if it belongs to a judge's package, name that folder";
        Error::unusable(path, format!("it is not a test suite of cargo-compete ({why}); {remedy}"))
    })?;
    if file.r#type == SuiteKind::Unsubmittable {
        return Err(Error::unusable(path, "its type is `Unsubmittable`, so it has no tests"));
    }
    let id = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let is_interactive = file.r#type == SuiteKind::Interactive;
    let saved = Saved { id, is_interactive, ..Saved::default() };
    let mut reader = Reader { path, root, saved, usual_match: file.r#match, names: HashSet::new() };
    reader.saved.time = file.timelimit.as_deref().map(|text| reader.time(text)).transpose()?;
    for (number, case) in (1..).zip(file.cases.unwrap_or_default()) {
        let name = format!("sample/{}", case.name.unwrap_or_else(|| number.to_string()));
        let comparison = reader.comparison(case.timelimit.as_deref(), case.r#match)?;
        reader.add(name, Content::Text(case.r#in), case.out.map(Content::Text), comparison);
    }
    for extension in file.extend.unwrap_or_default() {
        reader.extend(extension)?;
    }
    Ok(reader.saved)
}

struct Reader<'a> {
    path: &'a Path,
    root: &'a Path,
    saved: Saved,
    usual_match: Option<Value>,
    /// Those of the tests so far.
    names: HashSet<String>,
}

impl Reader<'_> {
    fn mistake(&self, reason: impl Into<String>) -> Error {
        Error::unusable(self.path, reason.into())
    }

    fn time(&self, text: &str) -> Result<Duration> {
        let seconds = humantime::parse_duration(text).map_or(f64::NAN, |it| it.as_secs_f64());
        Limits::time_from(seconds)
            .map_err(|_| self.mistake("`timelimit` must be from 1ms to 1h, such as `2s 500ms`"))
    }

    /// How some tests are compared, given what they set for themselves. `None` for a `Checker`.
    fn comparison(
        &mut self,
        own_time: Option<&str>,
        own_match: Option<Value>,
    ) -> Result<Option<Comparison>> {
        let own_time = own_time.map(|text| self.time(text)).transpose()?;
        if own_time.is_some() && own_time != self.saved.time {
            return Err(self.mistake(
                "a test with a `timelimit` of its own is not supported; keep only the one at the top",
            ));
        }
        let value = own_match.or_else(|| self.usual_match.clone()).unwrap_or_default();
        let way = serde_json::from_value(value).map_err(|why| {
            let ways = "Exact, SplitWhitespace, Lines or Float";
            self.mistake(format!("`match` cannot be read ({why}); make it {ways}"))
        })?;
        let mut comparison = Comparison::tokens();
        match way {
            Match::SplitWhitespace => {}
            Match::Exact => comparison.spacing = Spacing::Exact,
            Match::Lines => comparison.spacing = Spacing::WhiteDiff,
            Match::Float { relative_error, absolute_error } => {
                if relative_error.into_iter().chain(absolute_error).any(|error| error < 0.0) {
                    return Err(self.mistake("an error in `Float` must not be negative"));
                }
                comparison.spacing = Spacing::WhiteDiff;
                comparison.relative_tolerance = relative_error;
                comparison.absolute_tolerance = absolute_error.or(Some(0.0));
            }
            Match::Checker(_) => {
                self.saved.foreign_checker = Some("`match: Checker`, which is a shell command,");
                return Ok(None);
            }
        }
        Ok(Some(comparison))
    }

    fn add(
        &mut self,
        name: String,
        input: Content,
        answer: Option<Content>,
        comparison: Option<Comparison>,
    ) {
        let (mut unique, mut number) = (name.clone(), 1);
        while !self.names.insert(unique.clone()) {
            number += 1;
            unique = format!("{name}-{number}");
        }
        self.saved.tests.push(SavedTest { name: unique, input, answer, comparison });
    }

    fn extend(&mut self, extension: Extension) -> Result<()> {
        let Extension::Text { path, r#in, out, timelimit, r#match } = extension else {
            let setting = "`SystemTestCases`, which cargo-compete downloads".to_owned();
            self.saved.omissions.extend(ignored_settings(vec![setting]));
            return Ok(());
        };
        // Every new suite names a folder for more tests, which need not exist.
        let folder = self.root.join(&path);
        if !folder.exists() {
            return Ok(());
        }
        let folder = inside(self.root, &folder).map_err(|_| {
            self.mistake(format!("`path: {path}` leads out of this file's folder; move the tests"))
        })?;
        let comparison = self.comparison(timelimit.as_deref(), r#match)?;
        let mut inputs = Vec::from_iter(self.files(&folder, &r#in)?);
        inputs.sort_by(|(one, _), (other, _)| natural_order(one, other));
        let mut answers = self.files(&folder, &out)?;
        for (name, input) in inputs {
            let answer = answers.remove(&name).map(Content::File);
            self.add(format!("secret/{name}"), Content::File(input), answer, comparison);
        }
        let lone = answers.values().map(|path| relative(self.root, path)).collect();
        self.saved.omissions.extend(Omission::new("no-input", "answer", "with no input", lone));
        Ok(())
    }

    /// The files under `folder` that match `glob` as a line of `.gitignore` would, by their stems.
    fn files(&self, folder: &Path, glob: &str) -> Result<BTreeMap<String, PathBuf>> {
        let anchored = match glob.contains('/') {
            true => glob.trim_start_matches('/').to_owned(),
            false => format!("**/{glob}"),
        };
        let is_plain = !glob.contains('{') && !glob.starts_with('!');
        let Some(pattern) = Pattern::new(&anchored).ok().filter(|_| is_plain) else {
            return Err(
                self.mistake(format!("the glob `{glob}` is not supported; use `*` and `?`"))
            );
        };
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let mut found = BTreeMap::new();
        for (count, entry) in WalkDir::new(folder).into_iter().enumerate() {
            if count == MAX_FILES {
                let reason =
                    format!("it holds more than {MAX_FILES} files; name the tests' folder");
                return Err(Error::unusable(folder, reason));
            }
            let path = entry.map_err(|error| Error::reading(folder)(error.into()))?.into_path();
            if path.is_dir() || !pattern.matches_with(&relative(folder, &path), options) {
                continue;
            }
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if found.insert(stem.clone(), inside(self.root, &path)?).is_some() {
                return Err(self.mistake(format!("`{glob}` matches two files called {stem}")));
            }
        }
        Ok(found)
    }
}
