//! Graders, as the files that the ICPC formats add to every submission: `include/LANGUAGE/`.

use hardcase_base::Result;
use hardcase_exec::SOLUTION_MODULE;

use crate::writing::{Draft, PackedGrader};

impl Draft<'_> {
    /// Adds the graders, and returns the codes of their languages. `python_start` is the file at
    /// which this version of the format starts a program in Python.
    pub(super) fn add_includes(&mut self, python_start: &str) -> Result<Vec<String>> {
        let mut codes = Vec::new();
        for PackedGrader { language, grader } in self.graders()? {
            let is_python = language == "python";
            let code = if is_python { "python3".to_owned() } else { language };
            if let Some(ending) = grader.start.strip_prefix("main.") {
                self.warn(format!(
                    "a contestant's file in {code} must be called {SOLUTION_MODULE}.{ending} there; say so in the statement"
                ));
            }
            if code == "java" {
                self.warn(
                    "a contestant's file in java must have the name of its public class there",
                );
            }
            for (name, bytes) in grader.files {
                let name = if is_python && name == grader.start { python_start } else { &name };
                self.archive.add(format!("include/{code}/{name}"), bytes);
            }
            codes.push(code);
        }
        Ok(codes)
    }
}
