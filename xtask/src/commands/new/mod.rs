//! `new`: start a problem that already works.

mod leftovers;
mod templates;

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use clap::Args;
use hardcase_base::files::{file_name, list_folder, write_atomically};
use hardcase_base::{Error, Result};
use hardcase_model::About;
use hardcase_report::json;
use hardcase_report::status::Status;
use hardcase_report::styled::{BOLD, DIM, PLAIN, StyledText, cell};

pub use self::leftovers::leftover_statement_warning;
use self::templates::{File, Kind, Starter};
use crate::context::Context;
use crate::outcome::Outcome;
use crate::rerun;

#[derive(Args)]
#[command(after_help = "\
Examples:
  hardcase new longest-walk --lang python
  hardcase new hidden-path --interactor")]
pub struct NewArguments {
    /// The folder to make. Its name becomes the problem's
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language of its programs [default: cpp, or python where there is no compiler]
    #[arg(long, value_name = "NAME")]
    lang: Option<Starter>,
    /// With several right outputs: an output.format, and a function that checks them
    #[arg(long, group = "kind")]
    checker: bool,
    /// Interactive: with a program that talks with the solution
    #[arg(long, group = "kind")]
    interactor: bool,
    /// With a grader, so that a solution is a function
    #[arg(long, group = "kind")]
    grader: bool,
}

impl NewArguments {
    fn kind(&self) -> Kind {
        match self {
            Self { checker: true, .. } => Kind::Checker,
            Self { interactor: true, .. } => Kind::Interactor,
            Self { grader: true, .. } => Kind::Grader,
            _ => Kind::Plain,
        }
    }
}

pub fn run(context: &Context, arguments: &NewArguments) -> Result<Outcome> {
    let NewArguments { folder, lang, .. } = arguments;
    if folder.exists() && !(folder.is_dir() && list_folder(folder)?.is_empty()) {
        return Err(Error::unusable(
            folder,
            "it exists already, and nothing in it was touched; name a new folder",
        ));
    }
    let languages = context.executor.languages();
    let has_cpp = || languages.named("cpp").and_then(|cpp| languages.compiler(cpp)).is_ok();
    let language = lang.unwrap_or_else(|| if has_cpp() { Starter::Cpp } else { Starter::Python });
    fs::create_dir_all(folder).map_err(|cause| {
        Error::unusable(folder, format!("it cannot be made ({cause}); name another folder"))
    })?;
    let real = folder.canonicalize().map_err(Error::reading(folder))?;
    let title = title_of(&file_name(&real));
    let uuid =
        About::uuid_from(&format!("{real:?} {:?} {}", SystemTime::now(), std::process::id()));
    let files = templates::files(arguments.kind(), language, &title, &uuid);
    for File { path, text, .. } in files.iter().filter(|file| !folder.join(&file.path).exists()) {
        let path = folder.join(path);
        fs::create_dir_all(path.with_file_name("")).map_err(Error::writing(&path))?;
        write_atomically(&path, text.as_bytes())?;
    }

    // With a slash, it is never taken for a built-in name or a flag.
    let path = PathBuf::from(".").join(folder.strip_prefix(".").unwrap_or(folder));
    let (problem, solution) = (path.to_string_lossy(), path.join(language.solution()));
    let mut out = StyledText::default();
    out.line([cell(PLAIN, "Wrote a working problem in "), cell(BOLD, folder.display())]);
    let rows = files.iter().map(|file| vec![cell(PLAIN, &file.path), cell(DIM, file.purpose)]);
    out.table(2, &[], &Vec::from_iter(rows));
    out.gap();
    out.plain("Next:");
    for words in [
        &["gen", &problem][..],
        &["check", &problem, &solution.to_string_lossy()],
        &["audit", &problem],
        &["package", &problem, "--for", "kattis"],
    ] {
        out.command("  ", &rerun::command(words));
    }
    let json = json::new::NewProblem {
        problem: file_name(&real),
        folder: real.to_string_lossy(),
        files: files.iter().map(|file| file.path.as_str()).collect(),
    };
    Ok(Outcome::new(Status::Success, out, &json))
}

/// `longest-walk` becomes `Longest Walk`. Only letters and digits stay, so it needs no escaping in
/// Markdown or TOML.
fn title_of(folder: &str) -> String {
    let words = folder.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let capitalised = |word: &str| {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
    };
    let title = words.map(capitalised).collect::<Vec<String>>().join(" ");
    if title.is_empty() { "Untitled".to_owned() } else { title }
}
