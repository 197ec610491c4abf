//! The files that show a finding, side by side.

use hardcase_audit::Witness;
use hardcase_checkers::internal::printable;

use crate::styled::{DIM, PLAIN, StyledText, cell};

const SHOWN_LINES: usize = 12;
const SHOWN_WIDTH: usize = 36;

pub fn show(out: &mut StyledText, witness: &Witness) {
    let height = witness.texts().map(|(_, text)| text.lines().count()).max().unwrap_or(0);
    let mut rows = vec![Vec::from_iter(witness.texts().map(|(title, _)| cell(DIM, title)))];
    for row in 0..height.min(SHOWN_LINES + 1) {
        let line = |(_, text): (&str, &str)| match text.lines().nth(row) {
            Some(_) if row == SHOWN_LINES => cell(DIM, "…"),
            Some(line) => cell(PLAIN, format!("| {}", printable(line.as_bytes(), SHOWN_WIDTH))),
            None => cell(PLAIN, ""),
        };
        rows.push(witness.texts().map(line).collect());
    }
    out.table(4, &[], &rows);
}
