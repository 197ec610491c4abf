//! How one solution did on one test.

use std::time::Duration;

use hardcase_exec::CrashSite;
use hardcase_model::Verdict;

use crate::dialogue::Dialogue;
use crate::evidence::Evidence;
use crate::printed::Printed;

/// What a solution used on one test.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// User and system time, over all its threads and processes.
    pub cpu: Duration,
    /// Time on the clock.
    pub wall: Duration,
    /// Peak resident memory.
    pub memory_kib: u64,
}

impl Usage {
    /// The higher of each figure.
    pub(crate) fn highest(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
            memory_kib: self.memory_kib.max(other.memory_kib),
        }
    }
}

/// How one test went. Its texts may hold anything that the solution printed.
#[derive(Clone, Debug)]
pub struct TestResult {
    /// The test's name.
    pub name: String,
    /// What it came to.
    pub verdict: Verdict,
    /// Why, in one line.
    pub message: String,
    /// Absent if the solution was not run.
    pub usage: Option<Usage>,
    /// What the checker said of its score.
    pub award: Award,
    /// The solution's standard error after a failure, or the checker's after a judge error.
    pub stderr: String,
    /// Where the output went wrong, after a wrong answer.
    pub evidence: Option<Evidence>,
    /// What the solution read and wrote, if the run was recorded.
    pub dialogue: Option<Box<Dialogue>>,
    /// Where it crashed, if the sanitizers have said so.
    pub crash_site: Option<Box<CrashSite>>,
    /// Whether the checker or the interactor rejected the output only by crashing on it.
    pub has_crashed_checker: bool,
    /// What the solution printed, if its test asks for that to be shown.
    pub printed: Option<Box<Printed>>,
    /// Whether the interactor wrote an output for a checker, and there is none to read it.
    pub has_unread_output: bool,
    /// Whether the message already says that the solution opens a file that is not there.
    pub(crate) opens_missing_file: bool,
}

/// What a checker said of a test's score. The rule of the test's group says what that is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Award {
    /// The checker gave no score, so the verdict decides.
    #[default]
    ByVerdict,
    /// The output is not accepted, yet earns this share of the test, from 0 to 1.
    Partial(f64),
    /// What it wrote in `score.txt` and `score_multiplier.txt`, which may not make sense.
    Written {
        /// The test's points.
        points: Option<Figure>,
        /// The share of the test.
        share: Option<Figure>,
    },
}

/// What a checker wrote where a number belongs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    /// A finite number.
    Number(f64),
    /// Anything else.
    Unreadable,
}

impl Figure {
    pub(crate) fn read(text: &str) -> Self {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.map_or(Self::Unreadable, Self::Number)
    }
}

impl TestResult {
    /// Its message, after the name of its test.
    pub(crate) fn named_message(&self) -> String {
        format!("{}: {}", self.name, self.message)
    }

    /// The same result, as that of the test called `name`.
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// This result, unless the `later` one of the same test earns less.
    pub(crate) fn or_worse(self, later: Self) -> Self {
        match (self.award, later.award) {
            (Award::Partial(own), Award::Partial(other)) if own <= other => self,
            _ if later.verdict != Verdict::Accepted => later,
            (Award::Partial(_), _) => self,
            _ if later.message.is_empty() => Self { message: self.message, ..later },
            _ => later,
        }
    }

    /// Whether the output was accepted, or earns a share all the same.
    pub(crate) fn earns_something(&self) -> bool {
        self.verdict == Verdict::Accepted || matches!(self.award, Award::Partial(_))
    }

    /// The rejection of an output on which the helper in this `role` died of `exception`.
    pub(crate) fn unreadable(role: &str, exception: &str) -> Self {
        let message = format!("the {role} could not read the output ({exception})");
        Self { has_crashed_checker: true, ..Self::new(Verdict::WrongAnswer, message) }
    }

    pub(crate) fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        let (name, stderr) = (String::new(), String::new());
        Self {
            name,
            verdict,
            message: message.into(),
            usage: None,
            award: Award::ByVerdict,
            stderr,
            evidence: None,
            dialogue: None,
            crash_site: None,
            has_crashed_checker: false,
            printed: None,
            has_unread_output: false,
            opens_missing_file: false,
        }
    }
}
