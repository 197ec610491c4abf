//! `statement`: write a problem's statement as a page in each of its languages.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use hardcase_base::files::write_atomically;
use hardcase_base::{Error, Result};
use hardcase_judge::Judge;
use hardcase_model::Problem;
use hardcase_report::json;
use hardcase_report::status::Status;
use hardcase_report::styled::{BOLD, PLAIN, StyledText, cell};
use hardcase_statement::{Statements, phrases_file_name, starting_phrases};
use hardcase_suite::{make_suite, record_sample_dialogues};

use crate::arguments::out_file;
use crate::context::Context;
use crate::outcome::Outcome;
use crate::overwriting::{origin_of_page, require_replaceable};

#[derive(Args)]
#[command(after_help = "\
Examples:
  hardcase statement two-frogs       two-frogs.en.html and two-frogs.ko.html
  hardcase statement ./mine --lang ko --out mine.html
  hardcase statement ./mine --phrases de      mine/phrases.de.toml, to translate")]
pub struct StatementArguments {
    /// A name, an alias or a folder
    problem: OsString,
    /// Only in this language, such as `en` [default: each that the problem has]
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// The one page to write, or a folder for them all [default: PROBLEM.CODE.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write no page, but start the table of the words that are added in this language
    #[arg(long, value_name = "CODE", conflicts_with = "lang")]
    phrases: Option<String>,
}

pub fn run(context: &Context, arguments: &StatementArguments) -> Result<Outcome> {
    let problem = context.problem(&arguments.problem)?;
    problem.recipe_for("statement")?;
    if let Some(language) = &arguments.phrases {
        return start_phrases(context, &problem, language, arguments.out.as_deref());
    }
    let judge = Judge::new(&context.executor, problem.clone(), None)?;
    let mut suite = make_suite(&judge)?;
    record_sample_dialogues(&judge, &mut suite)?;
    let Statements { mut all, warnings } = Statements::load(&problem, &suite)?;
    if let Some(wanted) = &arguments.lang {
        let known = all.iter().map(|it| it.language.as_str()).collect::<Vec<_>>().join(", ");
        all.retain(|statement| statement.language == *wanted);
        if all.is_empty() {
            return Err(Error::Request(format!(
                "{} has no statement in `{wanted}`; it has {known}",
                problem.id
            )));
        }
    }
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
