//! The findings: each has a name that scripts may rely on, and a remedy.

use hardcase_base::Defect;
use hardcase_judge::TestResult;

use crate::Subject;
use crate::witness::Witness;

/// How grave a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Worth a look.
    Warning,
    /// It fails the audit.
    Error,
}

/// The kinds of finding. `docs/audit.md` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
#[allow(missing_docs)]
pub enum Flaw {
    InvalidInput,
    DuplicateInput,
    LockDiffers,
    LockMissing,
    TestEdited,
    BoundNotReached,
    SuiteStarved,
    OneAnswer,
    SampleDisagrees,
    BruteForceDisagrees,
    BruteForceFails,
    CheckerRejectsAnswer,
    CheckerAcceptsSpoiled,
    CheckerCrashes,
    CheckerLenient,
    ListedOutputAccepted,
    ListedOutputRejected,
    DialogueDisagrees,
    ValidatorAcceptsSpoiled,
    ValidatorFails,
    ListedInputAccepted,
    WrongVerdict,
    WrongScore,
    BadTag,
    CaughtOnce,
    SolutionNotRun,
    NoExpectation,
    TagIgnored,
    TimeLimitTight,
    TimeLimitLoose,
    WaiverUnused,
}

impl Flaw {
    /// Its name, what it is about, and what usually mends it.
    fn row(self) -> (&'static str, Subject, &'static str) {
        use Subject::*;
        match self {
            Self::InvalidInput => (
                "invalid-input",
                Inputs,
                "mend the input or what makes it; if it is right, mend the format or the validator",
            ),
            Self::DuplicateInput => (
                "duplicate-input",
                Inputs,
                "delete the copy, or give its generator other arguments",
            ),
            Self::LockDiffers => {
                ("lock-differs", Inputs, "if the change is meant, run `gen` and commit tests.lock")
            }
            Self::LockMissing => ("lock-missing", Inputs, "run `gen`, and commit tests.lock"),
            Self::TestEdited => (
                "test-edited",
                Inputs,
                "move a hand-made input to cases/, or delete the file: `gen` owns tests/",
            ),
            Self::BoundNotReached => (
                "bound-not-reached",
                Bounds,
                "add a test that reaches it; if no valid input can, tighten the bound",
            ),
            Self::SuiteStarved => (
                "suite-starved",
                Bounds,
                "list a generator that builds large, valid inputs; if there are none, tighten the bound",
            ),
            Self::OneAnswer => {
                ("one-answer", Answers, "build the other answers on purpose, with a generator")
            }
            Self::SampleDisagrees => {
                ("sample-disagrees", Reference, "work the input out by hand, to see which is right")
            }
            Self::BruteForceDisagrees => (
                "brute-force-disagrees",
                Reference,
                "one of the two is wrong; `stress` on the reference finds a smaller input",
            ),
            Self::BruteForceFails => (
                "brute-force-fails",
                Reference,
                "mend it, or add tests that are small enough for it",
            ),
            Self::CheckerRejectsAnswer => {
                ("checker-rejects-answer", Checker, "mend the checker, or what made the answer")
            }
            Self::CheckerAcceptsSpoiled => (
                "checker-accepts-spoiled",
                Checker,
                "make it read the whole output, and verify every value",
            ),
            Self::CheckerCrashes => (
                "checker-crashes",
                Checker,
                "a solution can print anything: make it reject what it cannot read",
            ),
            Self::CheckerLenient => (
                "checker-lenient",
                Checker,
                "if this output is wrong, add the rule that it breaks to the checker; if it is right, mend the reference",
            ),
            Self::ListedOutputAccepted => {
                ("listed-output-accepted", Checker, "add the rule that it breaks to the checker")
            }
            Self::ListedOutputRejected => {
                ("listed-output-rejected", Checker, "if the output is right, mend what rejects it")
            }
            Self::DialogueDisagrees => (
                "dialogue-disagrees",
                Checker,
                "write what the interactor really says on the sample's input, in a dialogue that it accepts",
            ),
            Self::ValidatorAcceptsSpoiled => (
                "validator-accepts-spoiled",
                Validators,
                "make it read the whole input strictly, and exit with 43 on a fault",
            ),
            Self::ValidatorFails => {
                ("validator-fails", Validators, "make it reject what it cannot read, and end")
            }
            Self::ListedInputAccepted => {
                ("listed-input-accepted", Validators, "add the rule that it breaks to a validator")
            }
            Self::WrongVerdict => (
                "wrong-verdict",
                Solutions,
                "`check` it to see why; then mend it, or move it to the folder of its verdict",
            ),
            Self::WrongScore => (
                "wrong-score",
                Solutions,
                "`check` it to see why; then mend it, the tests or its comment",
            ),
            Self::BadTag => ("bad-tag", Solutions, "mend the comment in its source"),
            Self::CaughtOnce => (
                "caught-once",
                Solutions,
                "if other inputs catch it too, add some: a slightly different mistake might pass",
            ),
            Self::SolutionNotRun => {
                ("solution-not-run", Solutions, "`doctor` shows which languages this machine has")
            }
            Self::NoExpectation => (
                "no-expectation",
                Solutions,
                "move it to the folder of its verdict, or give it an @EXPECTED_RESULTS@ comment",
            ),
            Self::TagIgnored => (
                "tag-ignored",
                Solutions,
                "list CORRECT, WRONG-ANSWER, TIMELIMIT or RUN-ERROR, in a folder such as mixed/",
            ),
            Self::TimeLimitTight => ("time-limit-tight", TimeLimit, "raise the limit"),
            Self::TimeLimitLoose => ("time-limit-loose", TimeLimit, "lower the limit"),
            Self::WaiverUnused => (
                "waiver-unused",
                Waivers,
                "remove it from problem.toml, before it hides a new finding",
            ),
        }
    }

    /// Its stable name, such as `bound-not-reached`.
    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub(super) fn subject(self) -> Subject {
        self.row().1
    }
}

impl From<Defect> for Flaw {
    fn from(defect: Defect) -> Self {
        match defect {
            Defect::InvalidInput => Self::InvalidInput,
            Defect::SampleDisagrees => Self::SampleDisagrees,
            Defect::CheckerRejectsAnswer => Self::CheckerRejectsAnswer,
            Defect::CheckerCrashes => Self::CheckerCrashes,
        }
    }
}

/// Something that is amiss.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Its kind.
    pub flaw: Flaw,
    /// How grave it is.
    pub level: Level,
    /// What was seen. It may quote users' text, unescaped, over several lines.
    pub message: String,
    /// What to do about it.
    pub remedy: String,
    /// The files that show it.
    pub witness: Option<Witness>,
}

/// A finding that `problem.toml` allows to stay.
#[derive(Clone, Debug)]
pub struct Waived {
    /// The finding.
    pub finding: Finding,
    /// The setter's reason.
    pub reason: String,
}

/// Something that may be a flaw or may be right, which only the setter can tell.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// What was seen.
    pub message: String,
    /// A small example.
    pub witness: Witness,
}

impl Finding {
    pub(super) fn new(flaw: Flaw, level: Level, message: String) -> Self {
        Self { flaw, level, message, remedy: flaw.row().2.to_owned(), witness: None }
    }

    pub(super) fn error(flaw: Flaw, message: String) -> Self {
        Self::new(flaw, Level::Error, message)
    }

    pub(super) fn warning(flaw: Flaw, message: String) -> Self {
        Self::new(flaw, Level::Warning, message)
    }

    /// The checker gave `result`, which is no verdict, on `output`.
    pub(super) fn crash(output: &str, result: &TestResult) -> Self {
        let said = result.stderr.trim().lines().last().map(|line| format!("\n  | {line}"));
        let message = format!("on {output}, {}{}", result.message, said.unwrap_or_default());
        Self::error(Flaw::CheckerCrashes, message)
    }

    pub(super) fn shown_by(self, witness: Witness) -> Self {
        Self { witness: Some(witness), ..self }
    }

    /// The same finding, with `remedy` instead of its flaw's usual one.
    pub(super) fn mended_by(self, remedy: impl Into<String>) -> Self {
        Self { remedy: remedy.into(), ..self }
    }
}
