//! An input that is called for, before it is made.

use std::ffi::OsString;
use std::path::PathBuf;

use hardcase_base::{Defect, Error};
use hardcase_generators::PlannedTest;
use hardcase_generators::internal::AutomaticTest;
use hardcase_judge::ReadyGenerator;
use hardcase_model::Recipe;

use super::hand_made_file::HandMadeAnswer;
use super::input_recipe::InputRecipe;

/// One input that is called for.
pub struct PlannedInput {
    /// The name of its test, with its folder.
    pub name: String,
    /// Changes whenever its bytes might.
    pub(crate) key: String,
    pub(crate) origin: Origin,
    /// The position of the group that it is drawn or generated for.
    pub(crate) group: Option<usize>,
}

pub(crate) enum Origin {
    ByHand { path: PathBuf, answer: Option<HandMadeAnswer> },
    Plan(PlannedTest),
    Format(Box<AutomaticTest>),
    Hardened(InputRecipe),
    Generator { generator: ReadyGenerator, arguments: Vec<OsString> },
}

/// How making an input went.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum InputOutcome {
    /// It is what its name says.
    #[default]
    AsPlanned,
    /// It is smaller than the format allows, since it would have been too long.
    Capped,
    /// It is small, since this condition is hard to meet.
    Hindered(String),
    /// No input was made, since the format allows none of this kind.
    RuledOut,
    /// No input was made, for this reason.
    GaveUp(String),
}

impl InputOutcome {
    /// Whether an input was written.
    pub fn has_input(&self) -> bool {
        !matches!(self, Self::RuledOut | Self::GaveUp(_))
    }
}

impl PlannedInput {
    /// Whether a plan or a generator makes it, so that `seeded_inputs` gives it again.
    pub fn is_generated(&self) -> bool {
        matches!(self.origin, Origin::Plan(_) | Origin::Generator { .. })
    }

    /// Whether the setter has written it, or its call.
    pub(super) fn is_own(&self) -> bool {
        matches!(self.origin, Origin::ByHand { .. } | Origin::Generator { .. })
    }

    /// The error that says this input is invalid, and blames what made it.
    pub(super) fn invalid(&self, reason: String) -> Error {
        let who = match &self.origin {
            Origin::ByHand { path, .. } => {
                return Error::InvalidInput { path: path.clone(), reason }
                    .caused_by(Defect::InvalidInput);
            }
            Origin::Plan(_) => "the built-in test plan",
            Origin::Format(_) => "drawing from the format",
            Origin::Hardened(_) => "hardened.toml",
            Origin::Generator { generator, .. } => &generator.who,
        };
        let what = format!("made an invalid input for {}: {reason}", self.name);
        Error::Helper { who: who.to_owned(), what, stderr: String::new() }
            .caused_by(Defect::InvalidInput)
    }
}

/// Takes the drawn and generated tests that `skip` names out of `planned`, and returns their names.
pub fn take_skipped(recipe: &Recipe, planned: &mut Vec<PlannedInput>) -> Vec<String> {
    let is_skipped = |test: &mut PlannedInput| {
        !matches!(test.origin, Origin::ByHand { .. }) && recipe.skips(&test.name)
    };
    planned.extract_if(.., is_skipped).map(|test| test.name).collect()
}

/// A warning for each pattern of `skip` that matches none of all the tests that were `skipped`.
pub(super) fn skip_warnings(recipe: &Recipe, skipped: &[String]) -> Vec<String> {
    let warning = |pattern| {
        format!("`{pattern}` in `skip` matches no drawn or generated test; mend it, or remove it")
    };
    recipe.unmatched_skips(skipped).into_iter().map(warning).collect()
}
