//! Solutions against groups, as a table of a page.

use maud::{Markup, html};

use super::Column::{Number, Text};
use super::{table, tone_class, visible};
use crate::summary::groups::{GroupRow, GroupTable, SURPRISE_NOTE};

pub(super) fn section(groups: &GroupTable) -> Markup {
    let titles = Vec::from_iter(groups.columns.iter().map(visible));
    let columns = [Text("solution")].into_iter().chain(titles.iter().map(|title| Number(title)));
    let row = |row: &GroupRow| {
        html! {
            tr {
                td { (visible(&row.solution)) }
                @for cell in &row.cells {
                    td.number.(tone_class(cell.tone)) { (visible(&cell.text)) }
                }
            }
        }
    };
    html! {
        h2 { "Groups" }
        (table(&Vec::from_iter(columns), groups.rows.iter().map(row)))
        @if groups.has_surprise() { p.dim { (SURPRISE_NOTE) } }
    }
}
