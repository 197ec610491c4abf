//! The files of each kind of problem that `new` can start.

use clap::ValueEnum;

/// The language of a new problem's programs.
#[derive(Clone, Copy, ValueEnum)]
pub enum Starter {
    Cpp,
    Python,
}

/// What a new problem has beside its solution.
#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    Plain,
    Checker,
    Interactor,
    Grader,
}

pub struct File {
    /// From the problem's folder.
    pub path: String,
    pub text: String,
    /// What to tell its new owner.
    pub purpose: &'static str,
}

macro_rules! template {
    ($($part:literal),+) => {
        include_str!(concat!("../../../template/", $($part),+))
    };
}

/// The template `$stem.cpp` or `$stem.py`.
macro_rules! program {
    ($stem:literal, $language:expr) => {
        match $language {
            Starter::Cpp => template!($stem, ".cpp"),
            Starter::Python => template!($stem, ".py"),
        }
    };
}

impl Starter {
    /// `stem` with this language's extension.
    fn source(self, stem: &str) -> String {
        match self {
            Self::Cpp => format!("{stem}.cpp"),
            Self::Python => format!("{stem}.py"),
        }
    }

    /// Where a new problem has its solution.
    pub fn solution(self) -> String {
        self.source("solutions/accepted/solution")
    }
}

/// What differs between the kinds.
struct Parts {
    /// The line of `problem.toml` that says what decides.
    checker: String,
    format: &'static str,
    solution: &'static str,
    statement: &'static str,
    sample: &'static str,
    answer: Option<&'static str>,
    /// The files that only this kind has.
    own: Vec<File>,
}

fn file(path: &str, text: &str, purpose: &'static str) -> File {
    File { path: path.to_owned(), text: text.to_owned(), purpose }
}

/// `title` must need no escaping in Markdown or TOML.
pub fn files(kind: Kind, language: Starter, title: &str, uuid: &str) -> Vec<File> {
    let parts = match kind {
        Kind::Plain => plain(language),
        Kind::Checker => with_checker(language),
        Kind::Interactor => with_interactor(language),
        Kind::Grader => with_grader(language),
    };
    let settings = template!("problem.toml")
        .replace("{uuid}", uuid)
        .replace("{name}", &format!("\"{title}\""))
        .replace("{checker}", &parts.checker);
    let signature = match language {
        Starter::Cpp => "#include \"task.h\"\nlong long total(std::vector<int> a);",
        Starter::Python => "# in solution.py\ndef total(a: list[int]) -> int",
    };
    let statement = parts.statement.replace("{name}", title).replace("{signature}", signature);
    let mut files = vec![
        file("problem.toml", &settings, "the name, the limits and the checker"),
        file("input.format", parts.format, "describe your input here; the tests come from it"),
    ];
    files.extend(parts.own);
    let purpose = match kind {
        Kind::Interactor => "put your solution here; the sample's dialogue comes from it",
        _ => "put your solution here; the answers come from it",
    };
    files.extend([
        file(&language.solution(), parts.solution, purpose),
        file("statement.en.md", &statement, "bounds, limits and samples are filled in for you"),
        file("samples/1.in", parts.sample, ""),
    ]);
    files.extend(parts.answer.map(|answer| file("samples/1.ans", answer, "")));
    files.push(file(".gitignore", "/tests/\n", ""));
    files
}

fn plain(language: Starter) -> Parts {
    Parts {
        checker: "checker = \"tokens\"".to_owned(),
        format: template!("plain/input.format"),
        solution: program!("plain/solution", language),
        statement: template!("plain/statement.en.md"),
        sample: template!("plain/sample.in"),
        answer: Some(template!("plain/sample.ans")),
        own: Vec::new(),
    }
}

fn with_checker(language: Starter) -> Parts {
    let checker = language.source("check");
    Parts {
        checker: format!("checker = {{ function = \"{checker}\" }}"),
        solution: program!("checker/solution", language),
        statement: template!("checker/statement.en.md"),
        sample: template!("checker/sample.in"),
        answer: Some(template!("checker/sample.ans")),
        own: vec![
            file("output.format", template!("checker/output.format"), "describe your output here"),
            file(&checker, program!("checker/check", language), "say here which outputs are right"),
        ],
        ..plain(language)
    }
}

fn with_interactor(language: Starter) -> Parts {
    let interactor = language.source("interact");
    let purpose = "it reads the test, talks with the solution and decides";
    Parts {
        checker: format!("checker = {{ interactor = \"{interactor}\" }}"),
        format: template!("interactor/input.format"),
        solution: program!("interactor/solution", language),
        statement: template!("interactor/statement.en.md"),
        sample: template!("interactor/sample.in"),
        answer: None,
        own: vec![file(&interactor, program!("interactor/interact", language), purpose)],
    }
}

fn with_grader(language: Starter) -> Parts {
    let (grader, purpose) =
        (language.source("graders/grader"), "it reads, calls the solution and prints");
    let mut own = vec![file(&grader, program!("grader/grader", language), purpose)];
    if let Starter::Cpp = language {
        own.push(file("graders/task.h", template!("grader/task.h"), "declare the functions here"));
    }
    Parts {
        solution: program!("grader/solution", language),
        statement: template!("grader/statement.en.md"),
        own,
        ..plain(language)
    }
}
