//! What the releases have promised their users: flags, JSON fields and files.
//!
//! Everything in `snapshots/` and `stored/` is as a release printed, read or wrote it. A later
//! release may add to it, but must never change or remove any of it. So when a test here fails,
//! mend the code and leave the stored files alone. These tests drive only the binary.

mod flags;
mod json_fields;
mod stored_files;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;

use support::{Workspace, repository};

/// A workspace with a copy of everything in `stored/`, in a folder of that name.
fn with_stored_files() -> Workspace {
    let workspace = Workspace::new();
    workspace.copy_problem("xtask/tests/released/stored");
    workspace
}

/// The lines of a snapshot's section, which starts with `[name]` and ends at an empty line.
fn section<'a>(snapshot: &'a str, name: &str) -> Vec<&'a str> {
    let heading = format!("[{name}]");
    let lines = snapshot.lines().skip_while(|line| *line != heading).skip(1);
    lines.take_while(|line| !line.is_empty()).collect()
}

/// Asserts that every line of a section of a file in `snapshots/` is still among `facts`.
#[track_caller]
fn assert_keeps(file: &str, name: &str, facts: &BTreeSet<String>) {
    let now = facts.iter().map(String::as_str).collect::<Vec<_>>().join("\n");
    let path = repository("xtask/tests/released/snapshots").join(file);
    let snapshot = std::fs::read_to_string(path).unwrap();
    let mut promised = section(&snapshot, name);
    assert!(!promised.is_empty(), "{file} lacks this section:\n[{name}]\n{now}\n");
    promised.retain(|line| !facts.contains(*line));
    assert!(promised.is_empty(), "`{name}` has lost {promised:#?}\nIt now has:\n{now}");
}
