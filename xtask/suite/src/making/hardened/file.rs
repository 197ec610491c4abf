//! `hardened.toml`: the tests that `harden` has found, each as a recipe.

use std::collections::HashSet;
use std::path::PathBuf;

use hardcase_base::files::write_atomically;
use hardcase_base::{Error, Result, VersionedToml};
use hardcase_generators::internal::{Change, Drawing};
use hardcase_model::Problem;
use serde::Deserialize;
use toml::Spanned;

use crate::making::input_recipe::{InputRecipe, Start};

/// The version that is written, which is also the newest.
const HARDENED_VERSION: i64 = 1;
const MAX_NAME: usize = 100;
/// Each change reads and writes the whole input, so a recipe may have only this many.
pub const MAX_CHANGES: usize = 40;

/// One test that `harden` has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HardenedTest {
    /// Lower-case letters, digits and dashes.
    pub name: String,
    /// Why it is there, for a person.
    pub why: String,
    /// How its input is made.
    pub recipe: InputRecipe,
}

impl HardenedTest {
    /// What the suite calls it.
    pub fn test_name(&self) -> String {
        format!("secret/hardened-{}", self.name)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HardenedFile {
    #[serde(rename = "version")]
    _version: i64,
    #[serde(default)]
    tests: Vec<TestTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TestTable {
    name: Spanned<String>,
    #[serde(default)]
    why: String,
    input: Option<String>,
    draw: Option<DrawTable>,
    generated: Option<GeneratedTable>,
    #[serde(default)]
    changes: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DrawTable {
    patterns: Vec<String>,
    scale: u32,
    bytes: u32,
    seed: u32,
    group: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GeneratedTable {
    test: String,
    seed: u64,
}

/// Where the problem's hardened tests are stored.
pub fn hardened_path(problem: &Problem) -> PathBuf {
    problem.folder.join("hardened.toml")
}

/// The problem's hardened tests. It has none if it has no such file.
pub fn read_hardened(problem: &Problem) -> Result<Vec<HardenedTest>> {
    let path = hardened_path(problem);
    if !path.exists() {
        return Ok(Vec::new());
    }
    let (file, mut names) = (VersionedToml::read(&path, HARDENED_VERSION)?, HashSet::new());
    let tests = file.parse::<HardenedFile>()?.tests.into_iter();
    tests.map(|table| table.into_test(&file, &mut names)).collect()
}

impl TestTable {
    fn into_test(
        self,
        file: &VersionedToml<'_>,
        names: &mut HashSet<String>,
    ) -> Result<HardenedTest> {
        let refuse = |place: &Spanned<String>, message: &str| -> Error {
            file.mistake(place.span(), message, Some("undo the edit, or remove this test's lines"))
        };
        let name = self.name.get_ref().clone();
        let is_plain = |letter: u8| matches!(letter, b'a'..=b'z' | b'0'..=b'9' | b'-');
        if !(1..=MAX_NAME).contains(&name.len()) || !name.bytes().all(is_plain) {
            let rule = format!("a name has up to {MAX_NAME} lower-case letters, digits and dashes");
            return Err(refuse(&self.name, &rule));
        }
        if !names.insert(name.clone()) {
            return Err(refuse(&self.name, "an earlier test has this name too"));
        }
        let start = match (self.input, self.draw, self.generated) {
            (Some(text), None, None) => Start::Text(text.into()),
            (None, Some(DrawTable { patterns, scale, bytes, seed, group }), None) => {
                Start::Drawn(Drawing { patterns, scale, bytes, seed }, group)
            }
            (None, None, Some(GeneratedTable { test, seed })) => Start::Generated(test, seed),
            _ => {
                return Err(refuse(
                    &self.name,
                    "a test has one of `input`, `draw` and `generated`",
                ));
            }
        };
        if let Some(extra) = self.changes.get(MAX_CHANGES) {
            return Err(refuse(extra, &format!("a test has at most {MAX_CHANGES} changes")));
        }
        let change =
            |text: &Spanned<String>| text.get_ref().parse().map_err(|why| refuse(text, why));
        let changes = self.changes.iter().map(change).collect::<Result<_>>()?;
        Ok(HardenedTest { name, why: self.why, recipe: InputRecipe { start, changes } })
    }
}

/// Replaces the problem's hardened tests.
pub fn write_hardened(problem: &Problem, tests: &[HardenedTest]) -> Result<()> {
    let head = format!(
        "# Written by `hardcase harden`. Commit this file: `gen` makes these tests from it.\n\
         version = {HARDENED_VERSION}\n"
    );
    let text: String = [head].into_iter().chain(tests.iter().map(table_of)).collect();
    write_atomically(&hardened_path(problem), text.as_bytes())
}

fn table_of(HardenedTest { name, why, recipe }: &HardenedTest) -> String {
    let start = match &recipe.start {
        Start::Text(text) => {
            // An editor may strip the spaces at the end of a line.
            let lines = Vec::from_iter(text.split('\n').map(escaped)).join("\n");
            format!("input = \"\"\"\n{}\"\"\"", lines.replace(" \n", "\\u0020\n"))
        }
        Start::Drawn(Drawing { patterns, scale, bytes, seed }, group) => format!(
            "draw = {{ patterns = {}, scale = {scale}, bytes = {bytes}, seed = {seed}{} }}",
            list(patterns.iter().cloned()),
            group.as_ref().map(|it| format!(", group = \"{}\"", escaped(it))).unwrap_or_default()
        ),
        Start::Generated(test, seed) => {
            format!("generated = {{ test = \"{}\", seed = {seed} }}", escaped(test))
        }
    };
    let changes = match recipe.changes.is_empty() {
        true => String::new(),
        false => format!("changes = {}\n", list(recipe.changes.iter().map(Change::to_string))),
    };
    format!("\n[[tests]]\nname = \"{name}\"\nwhy = \"{}\"\n{start}\n{changes}", escaped(why))
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items.map(|it| format!("\"{}\"", escaped(&it)))).join(", "))
}

/// What stands between the quotes of a TOML string. That is JSON's, but for one control character.
fn escaped(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    json[1..json.len() - 1].replace('\x7f', "\\u007f")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_recipe_and_any_text_is_read_back() {
        let folder = tempfile::tempdir().unwrap();
        let problem = Problem::new("any".into(), folder.path().into());
        let drawing =
            Drawing { patterns: vec!["w-\"max".into()], scale: 7, bytes: 9, seed: u32::MAX };
        let starts = [
            Start::Text("\n1 \n\"\"\" \\ \x7f\r\té\n\n".into()),
            Start::Drawn(drawing, Some("a \"group\"".into())),
            Start::Generated("secret/gen-1".into(), 1 << 60),
        ];
        let tests = Vec::from_iter(starts.into_iter().enumerate().map(|(position, start)| {
            let changes = [Change::Set(3, i128::MIN), Change::Enlarge(1, 2)];
            let recipe = InputRecipe { start, changes: changes[..position].to_vec() };
            HardenedTest { name: format!("t-{position}"), why: "a\n\"b\"".into(), recipe }
        }));
        write_hardened(&problem, &tests).unwrap();
        assert_eq!(read_hardened(&problem).unwrap(), tests);
    }
}
