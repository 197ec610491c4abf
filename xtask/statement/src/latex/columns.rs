//! The columns of a table. LaTeX wraps the lines only of a column that is given a width.

use pulldown_cmark::{Alignment, Event, Tag, TagEnd};

/// About how many letters fit on a line of the judges' pages.
const LINE: usize = 80;
/// The space between two columns, in letters.
const GAP: usize = 3;

/// The argument of `tabular` for the table whose `events` come next.
pub fn specification(alignments: &[Alignment], events: &[Event<'_>]) -> String {
    let widths = widths(alignments.len(), events);
    let room = LINE.saturating_sub(GAP * widths.len());
    let fits = |most: &usize| widths.iter().map(|width| width.min(most)).sum::<usize>() <= room;
    // The widest columns are narrowed to one width, but not to less than a word.
    let most = (8..=LINE).rev().find(fits).unwrap_or(8);
    let columns = alignments.iter().zip(&widths).map(|(alignment, &width)| match alignment {
        _ if width > most => format!("p{{{:.2}\\textwidth}}|", most as f64 / LINE as f64),
        Alignment::Center => "c|".to_owned(),
        Alignment::Right => "r|".to_owned(),
        Alignment::Left | Alignment::None => "l|".to_owned(),
    });
    format!("|{}", columns.collect::<String>())
}

/// About how many letters wide the widest cell of each column is.
fn widths(count: usize, events: &[Event<'_>]) -> Vec<usize> {
    let (mut widths, mut column, mut width) = (vec![0; count], 0, 0);
    for event in events.iter().take_while(|event| **event != Event::End(TagEnd::Table)) {
        match event {
            Event::Start(Tag::TableRow) => column = 0,
            Event::Text(text) | Event::Code(text) => {
                width += text.chars().map(|c| 1 + usize::from(super::is_cjk(c))).sum::<usize>();
            }
            // Much of a formula's text is markup.
            Event::InlineMath(tex) | Event::DisplayMath(tex) => width += tex.len() * 2 / 3 + 1,
            Event::End(TagEnd::TableCell) => {
                widths[column] = widths[column].max(std::mem::take(&mut width));
                column += 1;
            }
            _ => {}
        }
    }
    widths
}
