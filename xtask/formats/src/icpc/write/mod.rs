//! What the three ICPC formats share: Kattis's, that of 2025-09, and DOMjudge's.

mod domjudge;
mod groups;
mod include;
mod kattis;
mod listed;
mod modern;

use hardcase_base::Result;
use hardcase_base::files::file_name;
use hardcase_checkers::Spacing;
use hardcase_model::Test;
use hardcase_statement::{Sample, Statement};

pub use self::domjudge::DOMJUDGE;
pub use self::kattis::KATTIS;
pub use self::modern::MODERN;
use crate::writing::{Draft, Packed, optional, portable, quoted};

/// The licences that the formats know, and how else people write them.
const LICENSES: [(&str, &[&str]); 6] = [
    ("public domain", &["publicdomain"]),
    ("cc0", &["cc0", "cc010"]),
    ("cc by", &["ccby", "ccby40"]),
    ("cc by-sa", &["ccbysa", "ccbysa40"]),
    ("educational", &["educational"]),
    ("permission", &["permission"]),
];

/// A sample of an interactive problem.
struct Dialogue<'a> {
    name: &'a str,
    lines: &'a str,
    /// The path of its test in the package, without the extension, if it has a test.
    stem: Option<String>,
}

impl<'a> Draft<'a> {
    /// The lines of `problem.yaml` that say whose the problem is.
    fn ownership(&mut self, author_key: &str) -> String {
        let about = &self.problem.about;
        let mut yaml = format!("uuid: {}\n", quoted(&about.uuid));
        yaml += &optional(author_key, about.author.as_ref());
        yaml += &optional("source", about.source.as_ref());
        let Some(license) = about.license.as_ref().filter(|it| !it.eq_ignore_ascii_case("unknown"))
        else {
            self.warn("the licence is unknown; set `license` and `rights_owner` in problem.toml");
            return yaml;
        };
        let letters = license.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let known = LICENSES.iter().find(|(_, spellings)| spellings.contains(&letters.as_str()));
        let line = match known {
            Some(("public domain", _)) => return yaml + "license: public domain\n",
            Some((name, _)) => format!("license: {name}\n"),
            None => format!(
                "# The format has no word for the licence {}.\nlicense: permission\n",
                quoted(license)
            ),
        };
        if [&about.rights_owner, &about.author, &about.source].iter().all(|it| it.is_none()) {
            self.warn(
                "the licence is dropped, since it has no owner; set `rights_owner` in problem.toml",
            );
            return yaml;
        }
        yaml + &line + &optional("rights_owner", about.rights_owner.as_ref())
    }

    /// The start of the map `limits`.
    fn shared_limits(&self) -> String {
        let (limits, passes) = (&self.problem.limits, self.problem.passes);
        let mut yaml =
            format!("limits:\n  memory: {}\n  output: {}\n", limits.memory_mib, limits.output_mib);
        yaml.extend((passes > 1).then(|| format!("  validation_passes: {passes}\n")));
        yaml
    }

    /// The formats' words for how the problem differs from a plain one.
    fn kinds(&self) -> Vec<&'static str> {
        let kinds =
            [("interactive", self.is_interactive()), ("multi-pass", self.problem.passes > 1)];
        kinds.into_iter().filter_map(|(word, applies)| applies.then_some(word)).collect()
    }

    /// Returns the flags of the default output validator, if that can judge the problem. If not,
    /// adds an output validator in `folder`, and returns `None`.
    fn add_output_validator(&mut self, folder: &str) -> Result<Option<Vec<String>>> {
        if let Some(comparison) = self.sole_comparison()
            && matches!(comparison.spacing, Spacing::Any | Spacing::Exact)
        {
            let mut flags = Vec::new();
            flags.extend((!comparison.ignore_case).then(|| "case_sensitive".to_owned()));
            flags.extend(
                (comparison.spacing == Spacing::Exact).then(|| "space_change_sensitive".to_owned()),
            );
            let tolerances = [
                ("absolute", comparison.absolute_tolerance),
                ("relative", comparison.relative_tolerance),
            ];
            for (kind, tolerance) in tolerances {
                flags.extend(
                    tolerance
                        .into_iter()
                        .flat_map(|it| [format!("float_{kind}_tolerance"), format!("{it:e}")]),
                );
            }
            return Ok(Some(flags));
        }
        self.add_deciding_programs(folder)?;
        Ok(None)
    }

    /// The text of a legacy `problem.yaml`. Also adds the output validator that it declares.
    fn legacy_settings(&mut self) -> Result<String> {
        let name = quoted(&self.statements[0].title);
        let validation = match self.add_output_validator("output_validators/checker")? {
            Some(flags) if flags.is_empty() => "default".to_owned(),
            Some(flags) => format!("default\nvalidator_flags: {}", quoted(&flags.join(" "))),
            None => ["custom"].into_iter().chain(self.kinds()).collect::<Vec<_>>().join(" "),
        };
        Ok(format!(
            "name: {name}\n{}validation: {validation}\n{}",
            self.ownership("author"),
            self.shared_limits()
        ))
    }

    /// Adds the format's validator and the problem's own. Those of a group go in only if the package
    /// `has_groups`, since they would refuse the other tests.
    fn add_input_validators(&mut self, has_groups: bool) -> Result<()> {
        self.add_format_validator("input_validators/format");
        let problem = self.problem;
        let mut validators = Vec::from_iter(problem.validators.iter().map(|it| (it, None)));
        for (number, group) in (1..).zip(&problem.groups) {
            validators.extend(group.validators.iter().map(|it| (it, Some((number, &group.name)))));
        }
        let mut has_any = problem.format.is_some();
        for (number, (validator, group)) in (1..).zip(validators) {
            let stem = validator.path.file_stem().unwrap_or_default().to_string_lossy();
            let folder = format!("input_validators/{number}-{}", portable(&stem, "validator"));
            let packed = match group {
                Some((_, name)) if !has_groups => Packed::LeftOut(format!(
                    "it is for the group `{name}`, which is not in the package"
                )),
                _ => self.helper(validator)?,
            };
            match packed {
                Packed::Ready(helper) => {
                    self.add_validator(&helper, &folder, group.map(|(number, _)| number));
                    has_any = true;
                }
                // Leaving it out changes no verdict: the tests have passed it already.
                Packed::LeftOut(why) => self.warn(format!(
                    "the validator {} is left out: {why}",
                    file_name(&validator.path)
                )),
            }
        }
        if !has_any && problem.recipe().is_some() {
            self.warn(
                "the package has no input validator, which this format requires; describe the input \
                 in input.format, or list a validator with no `group`",
            );
        }
        Ok(())
    }

    /// Adds a statement as LaTeX, with its images. Returns whether it needs a CJK font.
    fn add_latex(&mut self, folder: &str, statement: &Statement) -> Result<bool> {
        let (latex, language) = (statement.latex()?, &statement.language);
        if latex.needs_cjk_font {
            self.warn(format!(
                "a PDF of the `{language}` statement needs LuaLaTeX and the font Noto Serif CJK KR"
            ));
        }
        self.archive.add(format!("{folder}/problem.{language}.tex"), latex.text);
        for (name, bytes) in latex.images {
            self.archive.add(format!("{folder}/{name}"), bytes);
        }
        Ok(latex.needs_cjk_font)
    }

    fn attach_page(&mut self, statement: &Statement) {
        self.archive
            .add(format!("attachments/statement.{}.html", statement.language), statement.html());
    }

    fn add_test(&mut self, stem: &str, test: &Test) {
        self.archive.add_copy(format!("{stem}.in"), &test.input);
        self.archive.add_copy(format!("{stem}.ans"), &test.answer);
    }

    /// The test's path in `data/sample`, without its extension, if contestants may see it.
    /// The input of an interactive problem would be shown in place of a missing interaction.
    fn sample_stem(&self, test: &Test) -> Option<String> {
        let name = sample_name(test)?;
        let shows_it = |sample: &Sample| match sample {
            Sample::Files { .. } => true,
            Sample::Interaction { name: shown, .. } => shown == name,
        };
        let is_shown = self.statements[0].samples.iter().any(shows_it);
        is_shown.then(|| format!("data/sample/{}", self.test_name(test)))
    }

    /// Adds the samples, and returns the other tests.
    fn add_samples(&mut self) -> Vec<&'a Test> {
        let (suite, mut secret) = (self.suite, Vec::new());
        for test in &suite.tests {
            match self.sample_stem(test) {
                Some(stem) => self.add_test(&stem, test),
                None => secret.push(test),
            }
        }
        for Dialogue { stem, lines, .. } in self.dialogues() {
            if let Some(stem) = stem {
                self.archive.add(format!("{stem}.interaction"), lines);
            }
        }
        secret
    }

    fn dialogues(&self) -> Vec<Dialogue<'a>> {
        let dialogues = self.statements[0].samples.iter().filter_map(|sample| {
            let Sample::Interaction { name, lines } = sample else { return None };
            let test = self.suite.tests.iter().find(|test| sample_name(test) == Some(name));
            Some(Dialogue { name, lines, stem: test.and_then(|test| self.sample_stem(test)) })
        });
        dialogues.collect()
    }

    /// Adds the dialogues that belong to no test, which only the legacy format allows.
    fn add_lone_dialogues(&mut self) {
        for (number, Dialogue { lines, stem, .. }) in (1..).zip(self.dialogues()) {
            if stem.is_none() {
                self.archive.add(format!("data/sample/interaction-{number:02}.interaction"), lines);
            }
        }
    }

    /// Adds the samples, and all other tests in one folder.
    fn add_ungrouped_tests(&mut self) -> Result<()> {
        let secret = self.add_samples();
        if secret.is_empty() {
            return self.refuse("it has only samples; add a test to cases/");
        }
        for test in secret {
            self.add_test(&format!("data/secret/{}", self.test_name(test)), test);
        }
        Ok(())
    }
}

/// The name of a sample, without its folder.
fn sample_name(test: &Test) -> Option<&str> {
    test.name.rsplit('/').next().filter(|_| test.is_sample)
}
