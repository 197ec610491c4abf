//! Filling a setter's text in. A section that the setter wrote is never added again.

use std::ops::Range;

use hardcase_base::Result;
use hardcase_model::Problem;

use crate::phrases::{Heading, Phrases};
use crate::samples::Sample;
use crate::sections::{Edits, Sections};
use crate::tolerance::{self, Mention};
use crate::{constraints, groups, own_samples, submission};

/// The words of the lines, such as `{{groups}}`, that say where a part goes.
const MARKERS: [&str; 5] = ["tolerance", "submission", "constraints", "groups", "samples"];

/// A statement's Markdown below the title.
#[derive(Clone, Debug)]
pub struct Filled {
    pub before_samples: String,
    pub after_samples: String,
    /// All of it, for a judge that sets the samples itself.
    pub without_samples: String,
    pub sample_place: SamplePlace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SamplePlace {
    /// Each sample is a section.
    Alone,
    /// They are subsections of the setter's.
    InSection,
    /// The setter's text shows them.
    Written,
}

struct Filler<'a> {
    problem: &'a Problem,
    words: &'a Phrases<'a>,
    own: Sections<'a>,
    /// The name of the statement's file.
    file: String,
    edits: Edits,
    warnings: &'a mut Vec<String>,
}

/// `text` with what `problem` says.
pub fn fill(
    text: &str,
    problem: &Problem,
    samples: &[Sample],
    words: &Phrases<'_>,
    warnings: &mut Vec<String>,
) -> Result<Filled> {
    let (own, file) = (Sections::new(text, words), format!("statement.{}.md", words.language));
    let mut filler = Filler { problem, words, own, file, edits: Edits::default(), warnings };
    filler.check_markers();
    filler.tolerance();
    filler.submission()?;
    if let Some(place) = filler.place(Heading::Constraints, "constraints") {
        let list =
            problem.format.as_ref().map(|it| constraints::constraints(it.format.tree(), words));
        filler.put(Heading::Constraints, place, list);
    }
    filler.groups()?;
    let sample_place = filler.samples(samples);
    let mut for_judge = filler.edits.clone();
    for span in own_samples::copies(&filler.own, samples, words) {
        for_judge.replace(span, String::new());
    }
    let [before_samples, after_samples] = filler.edits.apply(text);
    let without_samples = for_judge.apply(text).join("\n");
    Ok(Filled { before_samples, after_samples, without_samples, sample_place })
}

/// Where a part goes.
enum Place {
    /// Instead of this text, under a heading of the setter's.
    Within(Range<usize>),
    /// In a section of its own, which starts here.
    NewSection(usize),
}

impl Filler<'_> {
    fn check_markers(&mut self) {
        for (word, span) in &self.own.markers {
            let reason = match self.own.marker(word).as_ref() == Some(span) {
                _ if !MARKERS.contains(word) => format!("the parts are {}", MARKERS.join(", ")),
                false => "a part has one place, so remove it".to_owned(),
                true => continue,
            };
            self.warnings
                .push(format!("{}: `{{{{{word}}}}}` is shown as it is; {reason}", self.file));
        }
    }

    /// At its marker, under a heading that has nothing, or in a new section. There is no place for
    /// it if the setter has written that section.
    fn place(&self, kind: Heading, marker: &str) -> Option<Place> {
        let section = self.own.of_kind(kind).next();
        match (self.own.marker(marker), section) {
            (Some(marker), _) => Some(Place::Within(marker)),
            (None, None) => Some(Place::NewSection(self.own.place_for(kind))),
            (None, Some(_)) if self.own.of_kind(kind).any(|it| it.blocks.len() > 1) => None,
            (None, Some(empty)) => Some(Place::Within(empty.span.end..empty.span.end)),
        }
    }

    /// Like [`Self::place`], for a part that is added to the setter's section too.
    fn place_at_end(&self, kind: Heading, marker: &str) -> Place {
        let section = self.own.of_kind(kind).next().map(|it| self.own.end_of_own_text(it));
        match (self.own.marker(marker), section) {
            (Some(marker), _) => Place::Within(marker),
            (None, Some(end)) => Place::Within(end..end),
            (None, None) => Place::NewSection(self.own.place_for(kind)),
        }
    }

    fn put(&mut self, kind: Heading, place: Place, part: Option<String>) {
        match (place, part) {
            (Place::Within(span), Some(part)) => self.edits.replace(span, part),
            (Place::NewSection(at), Some(part)) => {
                self.edits.add_section(at, &self.words.heading(kind), &part);
            }
            (Place::NewSection(_), None) => {}
            // A heading that stood there only for this part goes too.
            (Place::Within(span), None) => {
                let section = self.own.of_kind(kind).find(|section| {
                    let inside = self.own.text[section.inside.clone()].trim();
                    (section.inside.start..=section.inside.end).contains(&span.start)
                        && inside == self.own.text[span.clone()].trim()
                });
                let span = section.map_or(span, |section| section.span.clone());
                if !span.is_empty() {
                    self.edits.replace(span, String::new());
                }
            }
        }
    }

    fn tolerance(&mut self) {
        let own_text = match self.own.text_of(Heading::Output) {
            text if text.is_empty() => self.own.text.to_owned(),
            text => text,
        };
        let is_asked_for = self.own.marker("tolerance").is_some();
        let comparison = self.problem.comparison().filter(|&comparison| {
            match tolerance::mention(comparison, &own_text) {
                _ if is_asked_for => {}
                Mention::Same => return false,
                Mention::Nothing => {}
                Mention::Other(number) => self.warnings.push(format!(
                    "{} speaks of {number:e}, which is not the tolerance of `checker`, so that is \
                     added; make them agree, or leave the tolerance out of the statement",
                    self.file
                )),
            }
            true
        });
        let sentence = comparison.and_then(|it| tolerance::sentence(it, self.words));
        if is_asked_for || sentence.is_some() {
            self.put(Heading::Output, self.place_at_end(Heading::Output, "tolerance"), sentence);
        }
    }

    fn submission(&mut self) -> Result<()> {
        let Self { problem, words, .. } = *self;
        match self.place(Heading::Submission, "submission") {
            Some(place) => {
                self.put(Heading::Submission, place, submission::paragraphs(problem, words)?)
            }
            None => {
                self.warnings.extend(submission::unnamed_file(problem, &self.file, self.own.text))
            }
        }
        Ok(())
    }

    fn groups(&mut self) -> Result<()> {
        let Self { problem, words, .. } = *self;
        let has_points = problem.groups.iter().any(|group| group.points.is_some());
        let kind = if has_points { Heading::Scoring } else { Heading::Groups };
        match self.place(kind, "groups") {
            Some(place) => {
                let table = groups::table(problem, words, self.warnings)?;
                self.warnings.extend(groups::undescribed(problem, &self.file, self.own.text));
                self.put(kind, place, table);
            }
            None => {
                let own_text = self.own.text_of(kind);
                self.warnings.extend(groups::disagreement(problem, &self.file, &own_text));
            }
        }
        Ok(())
    }

    fn samples(&mut self, samples: &[Sample]) -> SamplePlace {
        let mut sections = self.own.of_kind(Heading::Samples);
        let mut blocks = sections.clone().flat_map(|it| &self.own.blocks[it.blocks.clone()]);
        let (span, place) = match (self.own.marker("samples"), sections.next()) {
            (Some(marker), Some(section)) if section.span.contains(&marker.start) => {
                (marker, SamplePlace::InSection)
            }
            (Some(marker), _) => (marker, SamplePlace::Alone),
            (None, Some(section)) => {
                let is_written = blocks.any(|block| block.shows_data);
                let place = if is_written { SamplePlace::Written } else { SamplePlace::InSection };
                (section.inside.start..section.inside.start, place)
            }
            (None, None) => {
                let at = self.own.place_for(Heading::Samples);
                (at..at, SamplePlace::Alone)
            }
        };
        self.edits.cut(span);
        if place == SamplePlace::Written {
            self.warnings.extend(own_samples::warning(&self.own, samples, &self.file));
        }
        place
    }
}

#[cfg(test)]
mod tests;
