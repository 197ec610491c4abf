//! Plain packages of the first release, which state their limits and checker only in `README.txt`.
//!
//! The strings here are those that the first release wrote, so they must never change.

use std::path::Path;

use hardcase_base::text::read_text;
use hardcase_base::{Limits, Result};
use hardcase_checkers::Comparison;
use hardcase_model::{Checker, Helper, Protocol};

use super::manifest::checker_path;
use crate::bare::Stated;

fn note(root: &Path) -> String {
    read_text(&root.join("README.txt")).unwrap_or_default()
}

/// The checker's main file and its protocol, if the folder is such a package.
pub fn checker_call(root: &Path) -> Option<(String, Protocol)> {
    let note = note(root);
    let mut lines = note.lines().filter(|line| line.starts_with("checker/"));
    let (main, call) = lines.find_map(|line| line.split_once(" does that: it takes "))?;
    Some((
        main.to_owned(),
        if call.contains("FEEDBACK") { Protocol::Icpc } else { Protocol::Testlib },
    ))
}

pub fn read_settings(root: &Path) -> Result<Stated> {
    let Some((main, protocol)) = checker_call(root) else { return Ok(Stated::default()) };
    let (note, path) = (note(root), checker_path(root, &main)?);
    let value = |before: &str, after: &str| {
        note.lines().find_map(|line| line.strip_prefix(before)?.strip_suffix(after))
    };
    let size = |before, after| Limits::size_from(value(before, after)?.parse().ok()?).ok();
    let mut comparison = Comparison::tokens();
    let rule = value("Outputs are judged token by token", ".");
    comparison.ignore_case = rule == Some(", in any letter case");
    let checker = match rule == Some("") || comparison.ignore_case {
        true => Checker::Compare(comparison),
        false => Checker::Program(Helper { path, protocol, arguments: Vec::new() }),
    };
    Ok(Stated {
        other_folders: &[],
        time: value("Time limit: ", " s").and_then(|it| Limits::time_from(it.parse().ok()?).ok()),
        memory_mib: size("Memory limit: ", " MiB, all of which may be stack"),
        output_mib: size("Output limit: ", " MiB"),
        checker: Some(checker),
    })
}
