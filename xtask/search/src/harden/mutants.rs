//! Small mistakes in an accepted solution. They show which of the search's inputs are worth keeping.
//!
//! Building one takes as long as a thousand runs, so the mistakes that tests most often miss come first.

use std::sync::Arc;
use std::time::Instant;

use hardcase_base::Result;
use hardcase_exec::{BuildOptions, Built, Event, Source, Worker};
use hardcase_generators::Rng;
use hardcase_judge::Submission;
use hardcase_model::{Suite, Test};

use super::members::Member;
use super::stop::Stop;
use super::suspects::{Suspect, Trial, shortest_first};
use crate::guide::Candidate;
use crate::mutate::Kind;
use crate::mutate::edits::{Edit, edits};
use crate::mutate::tokens::Family;
use crate::oracle::{Consulted, Oracle, Pace};

/// A mutant that the suite does not catch often enough is tried on at most so many bytes of inputs.
const MAX_TRIED_BYTES: usize = 20 << 20;

pub struct MutantMaker<'a> {
    pub oracle: &'a Oracle<'a>,
    pub original: &'a Member<'a>,
    pub deadline: Instant,
    pub stop: &'a Stop<'a>,
}

impl MutantMaker<'_> {
    /// As many mutants as there is time for, each tried on the suite and then on `inputs`.
    pub fn judge(
        &self,
        suite: &Suite,
        mut inputs: Vec<Arc<Candidate>>,
        seed: u64,
    ) -> Result<Vec<Suspect>> {
        let (judge, Member { solution, program, .. }) = (self.oracle.judge, self.original);
        let Some(family) = program.language().and_then(Family::of) else { return Ok(Vec::new()) };
        let submission =
            judge.submission(&Source::file(&solution.path), &BuildOptions::default())?;
        let (mut edits, tests) = (edits(&program.text, family), shortest_first(suite));
        Rng::new("harden", "mutants", seed).shuffle(&mut edits);
        edits.sort_by_key(|edit| !is_subtle(edit, &program.text));
        inputs.sort_by_key(|input| input.text.len());

        judge.executor().tell(Event::Began("judging mutants", None));
        let judged = judge.executor().in_parallel(&edits, |worker, edit| {
            let Some(mut mutant) = self.on_suite(worker, &submission, edit, &tests)? else {
                return Ok(None);
            };
            self.catch(worker, &mut mutant, &inputs)?;
            mutant.program.give_up_forking("it is not needed any more");
            worker.executor.tell(Event::Stepped(&mutant.name));
            Ok(Some(mutant))
        })?;
        Ok(judged.into_iter().flatten().collect())
    }

    fn is_over(&self) -> bool {
        Instant::now() > self.deadline || self.stop.is_asked()
    }

    /// The mutant of `edit`, if it builds and can be judged on `tests` in time.
    fn on_suite(
        &self,
        worker: &mut Worker<'_>,
        submission: &Submission,
        edit: &Edit,
        tests: &[&Test],
    ) -> Result<Option<Suspect>> {
        let Member { program: original, limits, .. } = self.original;
        let options =
            BuildOptions { text: Some(edit.apply(&original.text)), ..submission.options.clone() };
        let built =
            (!self.is_over()).then(|| submission.build_with(worker, &options)).transpose()?;
        let Some(Built::Ready(program)) = built else { return Ok(None) };
        if program.has_binary_of(original) {
            return Ok(None);
        }
        let (line, _, after) = edit.lines(&original.text);
        let name =
            format!("a mutant of line {line}: {}", String::from_iter(after.chars().take(40)));
        let mut mutant = Suspect::new(name, None, program, *limits);
        Ok(mutant.try_suite(worker, self.oracle, tests, || self.is_over())?.then_some(mutant))
    }

    fn catch(
        &self,
        worker: &mut Worker<'_>,
        mutant: &mut Suspect,
        inputs: &[Arc<Candidate>],
    ) -> Result<()> {
        let mut bytes = 0;
        for candidate in inputs {
            bytes += candidate.text.len();
            if !mutant.needs_catches() || bytes > MAX_TRIED_BYTES || self.is_over() {
                break;
            }
            let Consulted::Answered(input) =
                self.oracle.consult(worker, &candidate.text, Pace::Forked)?
            else {
                continue;
            };
            match mutant.try_on(worker, self.oracle, &input)? {
                Trial::Passed => {}
                Trial::Caught => mutant.catches.push(Arc::clone(candidate)),
                Trial::Hung => break,
            }
        }
        Ok(())
    }
}

/// Whether `edit` changes only what happens at a tie, or to large values.
fn is_subtle(edit: &Edit, source: &str) -> bool {
    let (old, new) = (&source[edit.place.clone()], edit.with.as_str());
    let value = |number: &str| number.trim_end_matches(['l', 'L', 'u', 'U']).parse::<f64>().ok();
    match edit.kind {
        Kind::Comparison => old.trim_end_matches('=') == new.trim_end_matches('='),
        Kind::NarrowerType => old != "int",
        Kind::Constant => {
            value(old).zip(value(new)).is_some_and(|(old, new)| old > 5.0 * new && new > 0.0)
        }
        Kind::Operator => new.is_empty() && old.starts_with('%'),
        Kind::LoopBound | Kind::DroppedCondition => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_types_bounds_and_moduli_are_subtle() {
        let source = "long long a = b >= 4e18 ? c % m : 2;";
        let subtle = edits(source, Family::C).into_iter().filter(|edit| is_subtle(edit, source));
        assert_eq!(Vec::from_iter(subtle.map(|edit| edit.with)), ["int", ">", "4e17", ""]);
    }
}
