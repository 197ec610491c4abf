//! What decides whether an output is right, and the programs that help a problem.

use std::path::{Path, PathBuf};

use hardcase_checkers::Comparison;
use serde::{Deserialize, Serialize};

/// What decides whether an output is right.
#[derive(Clone, Debug)]
pub enum Checker {
    /// It is compared with the answer.
    Compare(Comparison),
    /// A program reads it.
    Program(Helper),
    /// A function in this file gets its values, by the problem's formats.
    Function(PathBuf),
}

impl Checker {
    /// The file or folder with its code, unless it is a comparison.
    pub fn source(&self) -> Option<&Path> {
        match self {
            Self::Compare(_) => None,
            Self::Program(Helper { path, .. }) | Self::Function(path) => Some(path),
        }
    }

    /// The same kind of checker, with its code at `path`. A comparison stays as it is.
    pub fn with_source(&self, path: PathBuf) -> Self {
        match self {
            Self::Compare(_) => self.clone(),
            Self::Program(helper) => Self::Program(Helper { path, ..helper.clone() }),
            Self::Function(_) => Self::Function(path),
        }
    }
}

/// A checker, interactor, validator or grader program.
#[derive(Clone, Debug)]
pub struct Helper {
    /// Its source, or a folder of sources.
    pub path: PathBuf,
    /// How it is called, and how it answers.
    pub protocol: Protocol,
    /// The arguments that it gets after the protocol's own.
    pub arguments: Vec<String>,
}

/// How a [`Helper`] is called, and how it answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// Exit code 42 accepts, and 43 rejects.
    #[default]
    Icpc,
    /// Exit code 0 accepts, and 1 or 2 rejects; its message may give a share.
    Testlib,
    /// It exits with 0, and prints a score from 0 to 1.
    Cms,
}

impl Protocol {
    /// What users call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Icpc => "icpc",
            Self::Testlib => "testlib",
            Self::Cms => "cms",
        }
    }
}
