//! The keys of `problem.toml`, of every version. `docs/authoring.md` is their reference.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::checker_key::{Arguments, CheckerKey};
use crate::checker::Protocol;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProblemFile {
    #[serde(rename = "version")]
    _version: i64,
    pub name: Spanned<String>,
    pub uuid: Option<Spanned<String>>,
    pub source: Option<String>,
    pub author: Option<String>,
    #[serde(alias = "licence")]
    pub license: Option<String>,
    pub rights_owner: Option<String>,
    #[serde(default)]
    pub aliases: Vec<String>,
    pub builtin: Option<Spanned<String>>,
    pub judge: Option<String>,
    pub checker: Option<Spanned<CheckerKey>>,
    pub input_file: Option<Spanned<String>>,
    pub output_file: Option<Spanned<String>>,
    pub passes: Option<Spanned<i64>>,
    pub pipes: Option<Spanned<String>>,
    pub macros: Option<Spanned<Vec<Spanned<String>>>>,
    pub full_points: Option<Spanned<f64>>,
    pub output_only: Option<Spanned<bool>>,
    pub testing_tool: Option<Spanned<toml::Value>>,
    pub reference: Option<Spanned<String>>,
    pub brute_force: Option<Spanned<String>>,
    pub automatic_tests: Option<Spanned<bool>>,
    pub verbatim: Option<Spanned<bool>>,
    pub skip: Option<Spanned<Vec<Spanned<String>>>>,
    pub budget: Option<Spanned<BudgetTable>>,
    #[serde(default)]
    pub limits: LimitsTable,
    #[serde(default)]
    pub groups: Vec<GroupTable>,
    #[serde(default)]
    pub generators: Vec<GeneratorTable>,
    #[serde(default)]
    pub validators: Vec<ValidatorTable>,
    #[serde(default)]
    pub checker_tests: Vec<Spanned<CheckerTestTable>>,
    #[serde(default)]
    pub validator_tests: Vec<Spanned<ValidatorTestTable>>,
    #[serde(default)]
    pub waivers: Vec<Spanned<WaiverTable>>,
}

impl ProblemFile {
    /// The first key in it that came with version 2, and its place.
    pub fn key_of_version_2(&self) -> Option<(&'static str, Range<usize>)> {
        fn key<'a, T>(
            name: &'a str,
            value: Option<&Spanned<T>>,
        ) -> Option<(&'a str, Range<usize>)> {
            Some((name, value?.span()))
        }
        let mut keys =
            vec![key("`skip`", self.skip.as_ref()), key("`[budget]`", self.budget.as_ref())];
        keys.extend([
            key("`input_file`", self.input_file.as_ref()),
            key("`output_file`", self.output_file.as_ref()),
            key("`passes`", self.passes.as_ref()),
            key("`pipes`", self.pipes.as_ref()),
            key("`macros`", self.macros.as_ref()),
            key("`full_points`", self.full_points.as_ref()),
            key("`output_only`", self.output_only.as_ref()),
            key("`testing_tool`", self.testing_tool.as_ref()),
        ]);
        keys.push(key("`verbatim`", self.verbatim.as_ref()));
        let newer_checker = self.checker.as_ref().filter(|it| it.get_ref().needs_version_2);
        keys.push(key("a checker's `args` or `ignore_case`", newer_checker));
        for GroupTable { description, scoring, depends_on, tests, .. } in &self.groups {
            keys.extend([
                key("a group's `tests`", tests.as_ref()),
                key("a group's `description`", description.as_ref()),
                key("`scoring`", scoring.as_ref()),
                key("`depends_on`", depends_on.as_ref()),
            ]);
        }
        for GeneratorTable { calls, group, seed, .. } in &self.generators {
            keys.extend([
                key("`calls`", calls.as_ref()),
                key("a generator's `group`", group.as_ref()),
                key("`seed` as true or false", seed.as_ref().filter(|it| it.get_ref().is_bool())),
            ]);
        }
        for ValidatorTable { args, group, .. } in &self.validators {
            keys.push(key("`args` for a validator", args.as_ref()));
            keys.push(key("a validator's `group`", group.as_ref()));
        }
        keys.extend([
            key("`[[checker_tests]]`", self.checker_tests.first()),
            key("`[[validator_tests]]`", self.validator_tests.first()),
            key("`[[waivers]]`", self.waivers.first()),
        ]);
        keys.into_iter().flatten().min_by_key(|(_, span)| span.start)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table `[budget]` with `tests` and `size`")]
pub struct BudgetTable {
    pub tests: Option<Spanned<i64>>,
    pub size: Option<Spanned<i64>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitsTable {
    pub time: Option<Spanned<f64>>,
    pub memory: Option<Spanned<i64>>,
    pub output: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupTable {
    pub name: Spanned<String>,
    pub points: Option<Spanned<f64>>,
    pub require: Option<Spanned<String>>,
    pub description: Option<Spanned<toml::Value>>,
    pub scoring: Option<Spanned<String>>,
    pub depends_on: Option<Spanned<Vec<Spanned<String>>>>,
    pub tests: Option<Spanned<Vec<String>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GeneratorTable {
    pub program: Spanned<String>,
    pub name: Option<Spanned<String>>,
    pub group: Option<Spanned<String>>,
    pub args: Option<Arguments>,
    pub calls: Option<Spanned<toml::Value>>,
    pub seed: Option<Spanned<toml::Value>>,
    pub count: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValidatorTable {
    pub program: Spanned<String>,
    pub protocol: Option<Spanned<Protocol>>,
    pub group: Option<Spanned<String>>,
    pub args: Option<Arguments>,
}

/// Texts, each in quotes or as `{ path = "…" }`.
pub type Texts = Vec<Spanned<toml::Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CheckerTestTable {
    pub test: Option<Spanned<String>>,
    pub input: Option<Spanned<toml::Value>>,
    pub answer: Option<Spanned<toml::Value>>,
    #[serde(default)]
    pub accept: Texts,
    #[serde(default)]
    pub reject: Texts,
    #[serde(default)]
    pub exact: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValidatorTestTable {
    #[serde(default)]
    pub reject: Texts,
    #[serde(default)]
    pub exact: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaiverTable {
    pub finding: Option<Spanned<String>>,
    pub containing: Option<Spanned<toml::Value>>,
    #[serde(default)]
    pub reason: String,
}
