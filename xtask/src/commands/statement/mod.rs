//! `statement`: write a problem's statement as a page in each of its languages, or as a booklet.

mod contest;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use hardcase_base::files::{extension, write_atomically};
use hardcase_base::{Error, Result};
use hardcase_judge::Judge;
use hardcase_model::Problem;
use hardcase_report::json;
use hardcase_report::status::Status;
use hardcase_report::styled::{BOLD, PLAIN, StyledText, cell};
use hardcase_statement::{
    Booklet, Statement, Statements, phrases_file_name, ready_made_pdfs, starting_phrases,
};
use hardcase_suite::{make_suite, record_sample_dialogues};

use super::new::leftover_statement_warning;
use crate::arguments::out_file;
use crate::booklet::{copy_pdf, write_booklet};
use crate::context::Context;
use crate::converting::{Purpose, with_settings};
use crate::outcome::Outcome;
use crate::overwriting::{origin_of_page, require_replaceable};

#[derive(Args)]
#[command(after_help = "\
Examples:
  hardcase statement two-frogs       two-frogs.en.html and two-frogs.ko.html
  hardcase statement ./mine --lang ko --out mine.html
  hardcase statement ./mine --out mine.pdf    a booklet to print; it needs Chromium
  hardcase statement ./cup --out cup.pdf      the booklet of a whole contest
  hardcase statement ./mine --phrases de      mine/phrases.de.toml, to translate")]
pub struct StatementArguments {
    /// A name, an alias or a folder, which may be a contest's
    problem: OsString,
    /// Only in this language, such as `en` [default: each that the problem has]
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// The one page (.html) or booklet (.pdf) to write, or a folder for all pages [default: PROBLEM.CODE.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write no page, but start the table of the words that are added in this language
    #[arg(long, value_name = "CODE", conflicts_with = "lang")]
    phrases: Option<String>,
}

pub fn run(context: &Context, arguments: &StatementArguments) -> Result<Outcome> {
    if let Some(found) = crate::contest::find(std::slice::from_ref(&arguments.problem))? {
        return contest::run(context, &found, arguments);
    }
    let problem = context.problem(&arguments.problem)?;
    if let Some(language) = &arguments.phrases {
        problem.recipe_for("statement --phrases")?;
        return start_phrases(context, &problem, language, arguments.out.as_deref());
    }
    let (problem, warnings) = with_settings(context, problem, Purpose::Statement)?;
    Ok(write(context, problem, arguments)?.after_warnings(warnings))
}

fn write(context: &Context, problem: Problem, arguments: &StatementArguments) -> Result<Outcome> {
    let language = arguments.lang.as_deref();
    if let Some(out) = arguments.out.as_deref().filter(|out| is_pdf(out)) {
        return print(context, &problem, language, out);
    }
    let Statements { all, warnings } = statements_of(context, &problem)?;
    let mut all = in_language(all, language, &problem)?;
    // One file holds one page.
    if arguments.out.as_ref().is_some_and(|out| !out.is_dir()) {
        all.truncate(1);
    }
    let (mut rows, mut pages) = (Vec::new(), Vec::new());
    for statement in &all {
        let name = format!("{}.{}.html", problem.id, statement.language);
        let path = out_file(arguments.out.as_deref(), &name)?;
        require_replaceable(&path, arguments.out.as_deref(), origin_of_page)?;
        write_atomically(&path, statement.html().as_bytes())?;
        rows.push(vec![cell(BOLD, path.display()), cell(PLAIN, &statement.title)]);
        let file = path.to_string_lossy().into_owned();
        pages.push(json::statement::Page {
            language: &statement.language,
            title: &statement.title,
            file,
        });
    }
    let mut out = StyledText::default();
    out.table(0, &[], &rows);
    let json = json::statement::Statements { problem: &problem.id, pages, warnings: &warnings };
    Ok(Outcome::new(Status::Success, out, &json).with_warnings(warnings))
}

/// Whether `--out` names a PDF.
fn is_pdf(out: &Path) -> bool {
    extension(out) == "pdf" && !out.is_dir()
}

/// Makes the problem's tests, for their samples, and fills its statements in.
fn statements_of(context: &Context, problem: &Problem) -> Result<Statements> {
    let judge = Judge::new(&context.executor, problem.clone(), None)?;
    let mut suite = make_suite(&judge)?;
    record_sample_dialogues(&judge, &mut suite)?;
    let mut statements = Statements::load(problem, &suite)?;
    statements.warnings.extend(leftover_statement_warning(problem));
    Ok(statements)
}

/// `all`, or the one that `--lang` asks for. There is at least one.
fn in_language(
    mut all: Vec<Statement>,
    language: Option<&str>,
    problem: &Problem,
) -> Result<Vec<Statement>> {
    let Some(wanted) = language else { return Ok(all) };
    let known = all.iter().map(|it| it.language.as_str()).collect::<Vec<_>>().join(", ");
    all.retain(|statement| statement.language == wanted);
    if all.is_empty() {
        let id = &problem.id;
        return Err(Error::Request(format!("{id} has no statement in `{wanted}`; it has {known}")));
    }
    Ok(all)
}

/// Writes the booklet of one problem, or a copy of its ready-made PDF.
fn print(
    context: &Context,
    problem: &Problem,
    language: Option<&str>,
    out: &Path,
) -> Result<Outcome> {
    let Statements { all, mut warnings } = statements_of(context, problem)?;
    let ready_made = ready_made_pdfs(problem)?.into_iter().find(|pdf| match language {
        Some(wanted) => pdf.language == wanted,
        None => all[0].is_stand_in,
    });
    let (language, title, written) = match ready_made {
        Some(pdf) => {
            warnings.clear();
            (pdf.language, problem.about.name.clone(), copy_pdf(&pdf.path, out)?)
        }
        None => {
            let booklet = Booklet::of_problem(in_language(all, language, problem)?.remove(0));
            let written = write_booklet(&booklet, out)?;
            (booklet.language, booklet.title, written)
        }
    };
    warnings.extend(written.warnings);
    let mut text = StyledText::default();
    text.table(0, &[], &[vec![cell(BOLD, written.path.display()), cell(PLAIN, &title)]]);
    let file = written.path.to_string_lossy().into_owned();
    let pages = vec![json::statement::Page { language: &language, title: &title, file }];
    let json = json::statement::Statements { problem: &problem.id, pages, warnings: &warnings };
    Ok(Outcome::new(written.status, text, &json).with_warnings(warnings))
}

fn start_phrases(
    context: &Context,
    problem: &Problem,
    language: &str,
    out: Option<&Path>,
) -> Result<Outcome> {
    let (table, name) = (starting_phrases(language)?, phrases_file_name(language));
    // An installed built-in problem lies in the cache, where nobody should edit.
    let path = match out.is_some() || problem.folder.starts_with(context.executor.cache().root()) {
        true => out_file(out, &name)?,
        false => problem.folder.join(&name),
    };
    if path.symlink_metadata().is_ok() {
        let reason = "it exists already, and is kept; edit it, or name another file with --out";
        return Err(Error::unusable(&path, reason));
    }
    write_atomically(&path, table.as_bytes())?;
    let mut text = StyledText::default();
    text.line([cell(PLAIN, "Wrote "), cell(BOLD, path.display())]);
    text.plain(format!("Fill it in, and keep it as {name} beside statement.{language}.md."));
    let file = path.to_string_lossy().into_owned();
    let json = json::statement::PhraseTable { problem: &problem.id, language, file };
    Ok(Outcome::new(Status::Success, text, &json))
}
