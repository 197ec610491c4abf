//! The report of `gen`.

use hardcase_suite::LockState;

use crate::styled::{BAD, BOLD, Cell, DIM, GOOD, PLAIN, StyledText, cell};
use crate::summary::generate::GeneratedSuite;
use crate::wording::{counted, short_path, size};

const LISTED_DIFFERENCES: usize = 5;

pub fn report(suites: &[GeneratedSuite<'_>]) -> StyledText {
    let mut out = StyledText::default();
    out.table(0, &[1, 2], &suites.iter().map(row).collect::<Vec<_>>());
    for suite in suites {
        let Some(differences) = suite.lock_differences() else { continue };
        let id = &suite.problem.id;
        out.gap();
        differences
            .iter()
            .take(LISTED_DIFFERENCES)
            .for_each(|difference| out.plain(format!("{id}: {difference}")));
        if differences.len() > LISTED_DIFFERENCES {
            out.plain(format!("{id}: … and {} more", differences.len() - LISTED_DIFFERENCES));
        }
    }
    out
}

fn row(suite: &GeneratedSuite<'_>) -> Vec<Cell> {
    let made = &suite.made;
    let lock = match made.lock {
        LockState::Same => cell(GOOD, "matches its lock"),
        LockState::Written => cell(GOOD, "lock written"),
        LockState::Unchecked => cell(DIM, "lock left alone"),
        LockState::Missing => cell(BAD, "has no lock"),
        LockState::Differs(_) => cell(BAD, "differs from its lock"),
    };
    let removed =
        if made.removed == 0 { String::new() } else { format!(", {} removed", made.removed) };
    let changes = format!(
        "{} written{removed} in {}",
        counted(made.written, "file"),
        short_path(&made.folder)
    );
    let tests = counted(made.suite.tests.len(), "test");
    vec![
        cell(BOLD, &suite.problem.id),
        cell(PLAIN, tests),
        cell(PLAIN, size(suite.input_bytes())),
        lock,
        cell(DIM, changes),
    ]
}
