//! What `new` wrote, and a setter has forgotten to replace.

use clap::ValueEnum;
use hardcase_base::text::read_text;
use hardcase_model::Problem;

use super::templates::{self, File, Kind, Starter};

/// A warning if the problem has a format of its own, but still the statement of a new one.
pub fn leftover_statement_warning(problem: &Problem) -> Option<String> {
    let read = |name: &str| read_text(&problem.folder.join(name)).ok();
    let (statement, format) = (read("statement.en.md")?, read("input.format")?);
    let is_leftover = |files: Vec<File>| {
        let is_unchanged = |name: &str, text: &str| {
            files.iter().any(|file| file.path == name && content(&file.text).eq(content(text)))
        };
        is_unchanged("statement.en.md", &statement) && !is_unchanged("input.format", &format)
    };
    let mut starters = Kind::value_variants().iter().flat_map(|&kind| {
        Starter::value_variants().iter().map(move |&it| templates::files(kind, it, "", ""))
    });
    starters.any(is_leftover).then(|| {
        "statement.en.md is still the one that `new` wrote, but input.format has changed; write \
         this problem's statement"
            .to_owned()
    })
}

/// The lines of a statement or a format, without headings, comments and empty ones.
fn content(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}
