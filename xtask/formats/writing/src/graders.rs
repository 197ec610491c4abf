//! A problem's graders, and its solutions as they are built with those.

use std::path::Path;

use hardcase_base::{Error, Result};
use hardcase_exec::{Grader, language_of};

use crate::Draft;
use crate::program::{Packed, PackedProgram};

/// What a target does with graders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraderUse {
    /// It cannot add code to a solution.
    Refused,
    /// It builds each solution with its language's grader.
    Added,
    /// The same, for one language only: C++, or else C.
    AddedToOneLanguage,
    /// Not all of its tools do, so each of our solutions carries a copy.
    Copied,
}

/// A grader, and the id of its language.
pub struct PackedGrader {
    /// The code of its language.
    pub language: String,
    /// Its files.
    pub grader: Grader,
}

impl Draft<'_> {
    /// The graders that go into the package.
    pub fn graders(&self) -> Result<Vec<PackedGrader>> {
        let (Some(folder), mut graders) = (&self.problem.graders, Vec::new()) else {
            return Ok(Vec::new());
        };
        // A language with no extension of its own, such as PyPy, shares another's grader.
        for language in self.judge.executor().languages().all() {
            if let Some(source) = Grader::source_in(folder, language)?
                && !language.extensions.is_empty()
            {
                let grader = Grader::read(&source, language)?;
                graders.push(PackedGrader { language: language.id.clone(), grader });
            }
        }
        if self.target.can.graders == GraderUse::AddedToOneLanguage {
            graders.retain(|it| it.language == "c" || it.language == "cpp");
            graders.sort_by_key(|it| it.language != "cpp");
            graders.truncate(1);
        }
        Ok(graders)
    }

    /// Packs the solution at `path`, under the names by which its grader finds it, if there is one.
    pub(super) fn program_for_grader(&self, path: &Path) -> Result<Packed<PackedProgram>> {
        let language = match language_of(path, self.judge.executor().languages()) {
            Err(Error::Unusable { .. }) => {
                return Ok(Packed::LeftOut("its files are not in one known language".to_owned()));
            }
            language => language?,
        };
        let (Some(language), Some(_)) = (language, &self.problem.graders) else {
            return self.program(path);
        };
        let own = self.graders()?.into_iter().find(|it| it.language == language.id);
        let Some(PackedGrader { grader, .. }) = own else {
            return Ok(Packed::LeftOut(format!("the package has no grader for {}", language.name)));
        };
        let mut packed = self.program_with(path, Some(&grader))?;
        if let Packed::Ready(program) = &mut packed {
            if self.target.can.graders == GraderUse::Copied {
                program.main = grader.start;
            } else {
                program.files.retain(|name, _| !grader.files.contains_key(name));
            }
        }
        Ok(packed)
    }
}
