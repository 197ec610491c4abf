//! The tables `[[checker_tests]]`, `[[validator_tests]]` and `[[waivers]]`.

use hardcase_base::Result;
use hardcase_base::files::{list_folder, relative};
use toml::{Spanned, Value};

use super::Loader;
use super::keys::{CheckerTestTable, ProblemFile, Texts, ValidatorTestTable, WaiverTable};
use crate::listed::{
    CheckerTest, Content, InvalidInput, Listed, ListedText, Meant, Question, Waiver,
};
use crate::problem::Problem;
use crate::suite::TestSettings;

impl Loader<'_> {
    pub(super) fn listed(&self, file: &ProblemFile, problem: &Problem) -> Result<Listed> {
        let mut listed = Listed::default();
        for table in &file.validator_tests {
            let ValidatorTestTable { reject, exact } = table.get_ref();
            if reject.is_empty() {
                return self.refuse(table, "this lists no input", "add `reject = [\"…\"]`");
            }
            let meant = if *exact { Meant::Bytes } else { Meant::Values };
            let invalid = |text| InvalidInput { text, meant, settings: TestSettings::default() };
            listed.invalid_inputs.extend(self.texts(reject)?.into_iter().map(invalid));
        }
        for table in &file.checker_tests {
            if problem.checker.is_none() || problem.passes > 1 {
                let message = "a dialogue, or a run of several passes, is not one output";
                let help = "remove this table, and put a solution in wrong_answer/ instead";
                return self.refuse(table, message, help);
            }
            listed.checker_tests.push(self.checker_test(table)?);
        }
        Ok(listed)
    }

    fn checker_test(&self, table: &Spanned<CheckerTestTable>) -> Result<CheckerTest> {
        let CheckerTestTable { test, input, answer, accept, reject, exact } = table.get_ref();
        let question = match (test, input.as_ref().or(answer.as_ref()), input) {
            (Some(test), None, _) => {
                Question::OfTest { name: test.get_ref().clone(), span: test.span() }
            }
            (Some(_), Some(other), _) => {
                let help = "remove `test`, or else `input` and `answer`";
                return self.refuse(other, "a `test` has its own input and answer", help);
            }
            (None, _, Some(input)) => Question::Given {
                input: self.one_text(input)?,
                answer: answer.as_ref().map(|answer| self.one_text(answer)).transpose()?,
                settings: Box::default(),
            },
            (None, _, None) => {
                let help = "add `test = \"sample/1\"`, or `input = \"…\"`";
                return self.refuse(table, "nothing says what these outputs are for", help);
            }
        };
        if accept.is_empty() && reject.is_empty() {
            let help = "add `reject = [\"…\"]` or `accept = [\"…\"]`";
            return self.refuse(table, "this lists no output", help);
        }
        let meant = if *exact { Meant::Bytes } else { Meant::Spaces };
        Ok(CheckerTest {
            question,
            accept: self.texts(accept)?,
            reject: self.texts(reject)?,
            meant,
        })
    }

    fn one_text(&self, value: &Spanned<Value>) -> Result<ListedText> {
        let only = <[_; 1]>::try_from(self.texts_of(value)?).map(|[only]| only);
        only.or_else(|_| self.refuse(value, "this folder holds several files", "name one of them"))
    }

    fn texts(&self, values: &Texts) -> Result<Vec<ListedText>> {
        let each = values.iter().map(|value| self.texts_of(value));
        Ok(each.collect::<Result<Vec<_>>>()?.concat())
    }

    /// The text in quotes, or the file at a path, or each file of the folder there.
    fn texts_of(&self, value: &Spanned<Value>) -> Result<Vec<ListedText>> {
        if let Value::String(text) = value.get_ref() {
            let line = self.settings.text[..value.span().start].matches('\n').count() + 1;
            let content = Content::Written(text.clone());
            return Ok(vec![ListedText { name: format!("problem.toml:{line}"), content }]);
        }
        let table = value.get_ref().as_table().filter(|table| table.len() == 1);
        let Some(path) = table.and_then(|table| table.get("path")?.as_str()) else {
            let help = "write it in \"quotes\", or name a file or a folder: `{ path = \"bad\" }`";
            return self.refuse(value, "this is neither a text nor a path", help);
        };
        let path = self.program(&Spanned::new(value.span(), path.to_owned()))?;
        let files = if path.is_dir() { list_folder(&path)? } else { vec![path] };
        if files.is_empty() || files.iter().any(|file| !file.is_file()) {
            let help = "name a file, or a folder that holds files and nothing else";
            return self.refuse(value, "this is not a file, or a folder of files", help);
        }
        let text = |path: std::path::PathBuf| ListedText {
            name: relative(&self.folder, &path),
            content: Content::File(path),
        };
        Ok(files.into_iter().map(text).collect())
    }

    pub(super) fn waivers(&self, file: &ProblemFile) -> Result<Vec<Waiver>> {
        file.waivers.iter().map(|table| self.waiver(table)).collect()
    }

    fn waiver(&self, table: &Spanned<WaiverTable>) -> Result<Waiver> {
        let WaiverTable { finding, containing, reason } = table.get_ref();
        let Some(finding) = finding else {
            let help = "add its name as `audit` shows it, such as `finding = \"one-answer\"`";
            return self.refuse(table, "this waiver names no `finding`", help);
        };
        if reason.trim().is_empty() {
            let help = "say why the finding may stay: `reason = \"…\"`";
            return self.refuse(table, "this waiver has no `reason`", help);
        }
        Ok(Waiver {
            finding: finding.get_ref().clone(),
            span: finding.span(),
            containing: containing.as_ref().map_or(Ok(Vec::new()), |it| self.phrases(it))?,
            reason: reason.split_whitespace().collect::<Vec<_>>().join(" "),
        })
    }

    /// One text, or a list of them. None may be empty, since that would match every finding.
    fn phrases(&self, key: &Spanned<Value>) -> Result<Vec<String>> {
        let values = match key.get_ref() {
            Value::Array(values) => &values[..],
            one => std::slice::from_ref(one),
        };
        let phrase = |value: &Value| Some(value.as_str()?.trim().to_owned());
        match values.iter().map(phrase).collect::<Option<Vec<_>>>() {
            Some(all) if !all.is_empty() && !all.contains(&String::new()) => Ok(all),
            _ => self.refuse(
                key,
                "`containing` is some words of a finding, or a list of such texts",
                "copy them from the report, or leave the key out to waive all of that name",
            ),
        }
    }
}
