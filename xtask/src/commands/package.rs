//! `package`: write a problem's zip for a judge, or those of a contest.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hardcase_base::files::{file_name, write_atomically};
use hardcase_base::{Error, Result};
use hardcase_formats::{TARGETS, Target, contest_files, package};
use hardcase_judge::Judge;
use hardcase_model::{Contest, Problem};
use hardcase_report::json;
use hardcase_report::status::Status;
use hardcase_report::styled::{BOLD, PLAIN, StyledText, cell};
use hardcase_report::summary::contest::ProblemRow;
use hardcase_report::wording::{counted, size};

use super::new::leftover_statement_warning;
use crate::arguments::{out_file, out_folder};
use crate::contest::{self, ContestReport, ProblemReport};
use crate::context::Context;
use crate::converting::{Purpose, with_settings};
use crate::outcome::Outcome;
use crate::overwriting::{origin_of_contest_file, origin_of_zip, require_replaceable};

#[derive(Args)]
#[command(after_help = help())]
pub struct PackageArguments {
    /// A name or an alias; a problem's or a contest's folder; or another judge's package
    problem: OsString,
    /// The judge that will import it
    #[arg(long = "for", value_name = "JUDGE", value_parser = targets())]
    target: &'static Target,
    /// The zip to write, or a folder for it [default: named for the problem or the contest]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn help() -> String {
    let judges: String =
        TARGETS.iter().map(|it| format!("  {:9} {}\n", it.name, it.description)).collect();
    format!(
        "\
Judges:
{judges}
Examples:
  hardcase package two-frogs --for kattis
  hardcase package ./mine --for domjudge --out A.zip
  hardcase package ./cup --for domjudge     a whole contest, in cup-domjudge/"
    )
}

/// Reads the value of `--for`.
fn targets() -> impl TypedValueParser<Value = &'static Target> {
    PossibleValuesParser::new(TARGETS.iter().map(|target| target.name)).try_map(|name| {
        TARGETS.iter().copied().find(|target| target.name == name).ok_or("no such judge")
    })
}

pub fn run(context: &Context, arguments: &PackageArguments) -> Result<Outcome> {
    if let Some(contest) = contest::find(std::slice::from_ref(&arguments.problem))? {
        return on_contest(context, &contest, arguments);
    }
    let problem = context.problem(&arguments.problem)?;
    let path = out_file(arguments.out.as_deref(), &arguments.target.file_name(&problem))?;
    keep_source(arguments.problem.as_ref(), &path)?;
    let (problem, warnings) = with_settings(context, problem, Purpose::Package)?;
    Ok(package_one(context, &problem, &path, arguments)?.outcome.after_warnings(warnings))
}

/// Refuses to write `path` over the zip that is converted, even if hardcase wrote that.
fn keep_source(source: &Path, path: &Path) -> Result<()> {
    if source.canonicalize().is_ok_and(|source| path.canonicalize().is_ok_and(|it| it == source)) {
        let reason = "this is the zip to convert, and it is kept; give --out another name";
        return Err(Error::unusable(path, reason));
    }
    Ok(())
}

fn on_contest(
    context: &Context,
    contest: &Contest,
    arguments: &PackageArguments,
) -> Result<Outcome> {
    let target = arguments.target;
    let folder = out_folder(arguments.out.as_deref(), &format!("{}-{}", contest.id, target.name))?;
    std::fs::create_dir_all(&folder).map_err(Error::writing(&folder))?;
    let mut packed: Vec<Problem> = Vec::new();
    let mut report = ContestReport::of(context, contest, |listed, problem| {
        let name = target.file_name(&problem);
        if let Some(twin) =
            packed.iter().find(|it| target.file_name(it).eq_ignore_ascii_case(&name))
        {
            let reason = format!("the zip of {} is called {name} too; rename a folder", twin.id);
            return Err(target.refusal(&problem, &reason));
        }
        let path = folder.join(name);
        keep_source(&listed.location, &path)?;
        let (problem, warnings) = with_settings(context, problem, Purpose::Package)?;
        let mut report = package_one(context, &problem, &path, arguments)?;
        report.outcome = report.outcome.after_warnings(warnings);
        // The table says the same.
        report.outcome.text = StyledText::default();
        packed.push(problem);
        Ok(report)
    });
    let mut files = Vec::new();
    // A judge's list of problems must not name a zip that is missing.
    if packed.len() == contest.problems.len() {
        let made = contest_files(contest, &packed, target);
        report.outcome.warnings.extend(made.warnings);
        for (name, text) in made.files {
            let path = folder.join(name);
            require_replaceable(&path, None, origin_of_contest_file)?;
            write_atomically(&path, text.as_bytes())?;
            report.outcome.text.line([cell(PLAIN, "Wrote "), cell(BOLD, path.display())]);
            files.push(path);
        }
    }
    Ok(report.with_files(&files).with_table())
}

fn package_one(
    context: &Context,
    problem: &Problem,
    path: &Path,
    arguments: &PackageArguments,
) -> Result<ProblemReport> {
    let (target, name) = (arguments.target, arguments.target.file_name(problem));
    require_replaceable(path, arguments.out.as_deref(), origin_of_zip)?;
    let mut made = package(&Judge::new(&context.executor, problem.clone(), None)?, target)?;
    made.warnings.extend(leftover_statement_warning(problem));
    let bytes = made.write(path)?;
    if target.fixes_file_name && file_name(path) != name {
        made.warnings
            .push(format!("this format wants the zip to be called {name}, like the folder in it"));
    }
    let mut out = StyledText::default();
    let summary = format!(
        ": {} for {}, with {} and {} ({})",
        problem.id,
        target.name,
        counted(made.tests, "test"),
        counted(made.solutions, "solution"),
        size(bytes)
    );
    out.line([cell(BOLD, path.display()), cell(PLAIN, summary)]);
    let json = json::package::Package {
        problem: &problem.id,
        target: target.name,
        file: path.to_string_lossy(),
        bytes,
        tests: made.tests,
        solutions: made.solutions,
        time_limit_ms: problem.limits.time.as_millis() as u64,
        memory_limit_mib: problem.limits.memory_mib,
        warnings: &made.warnings,
    };
    let row = ProblemRow::of_package(path, bytes, made.tests, made.solutions);
    let outcome = Outcome::new(Status::Success, out, &json).with_warnings(made.warnings);
    Ok(ProblemReport { outcome, row, section: None })
}
