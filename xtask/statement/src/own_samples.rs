//! The examples that a setter has written out by hand.

use std::ops::Range;

use hardcase_base::wording::some_of;

use crate::phrases::{Heading, Phrases};
use crate::samples::Sample;
use crate::sections::{Sections, end_of_section};

/// A warning of the samples that the setter's own section lacks, or shows otherwise.
pub fn warning(own: &Sections<'_>, samples: &[Sample], file: &str) -> Option<String> {
    let written = tokens(&own.text_of(Heading::Samples));
    let is_lacking = |sample: &Sample| match sample {
        Sample::Files { input, answer } => {
            [input, answer].iter().any(|text| !written.contains(&tokens(text)))
        }
        // A dialogue has no one way to be written.
        Sample::Interaction { .. } => false,
    };
    let lacking = (1..).zip(samples).filter(|(_, sample)| is_lacking(sample));
    let numbers = Vec::from_iter(lacking.map(|(number, _): (u32, _)| number.to_string()));
    (!numbers.is_empty()).then(|| {
        format!(
            "{file} has examples of its own, which do not show sample {}; correct them, or put a \
             line `{{{{samples}}}}` in their place",
            some_of(&numbers, 5)
        )
    })
}

/// Where the setter's sections of examples quote `samples`, with the labels and headings that
/// would be left with nothing under them.
pub fn copies(own: &Sections<'_>, samples: &[Sample], words: &Phrases<'_>) -> Vec<Range<usize>> {
    let texts = samples.iter().flat_map(|sample| match sample {
        Sample::Files { input, answer } => vec![tokens(input), tokens(answer)],
        Sample::Interaction { lines, .. } => vec![tokens(lines)],
    });
    let (texts, mut spans) = (Vec::from_iter(texts), Vec::new());
    let marker = own.marker("samples");
    for section in own.of_kind(Heading::Samples) {
        let blocks = &own.blocks[section.blocks.clone()];
        let mut is_gone = vec![false; blocks.len()];
        for (at, block) in blocks.iter().enumerate().rev() {
            is_gone[at] = match block.level {
                Some(_) => is_gone[at + 1..end_of_section(blocks, at)].iter().all(|&it| it),
                None if block.is_code => texts.contains(&tokens(&block.text)),
                None if marker.as_ref() == Some(&block.span) => true,
                None => {
                    is_gone.get(at + 1) == Some(&true)
                        && words.section_called(&block.text).is_some()
                }
            };
        }
        spans.extend(blocks.iter().zip(is_gone).filter(|it| it.1).map(|it| it.0.span.clone()));
    }
    spans
}

/// The words of `text`, each with a space on both sides, whatever code or table they stand in.
fn tokens(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || "`|".contains(c));
    words.filter(|word| !word.is_empty()).fold(" ".to_owned(), |all, word| all + word + " ")
}
