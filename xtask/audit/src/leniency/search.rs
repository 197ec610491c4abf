//! Trying edits of the answers on the checker, round after round.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use hardcase_base::Result;
use hardcase_exec::{Event, Executor};
use hardcase_generators::Rng;
use hardcase_judge::ReadyChecker;
use strum::VariantArray;

use super::edits::{Edit, Edited};
use super::filling::Filler;
use super::opinion::{Asker, Opinion};
use super::questions::Question;
use super::reading::{Grammar, Reading, text_of};
use crate::witness::Witness;

/// How many outputs are tried on each question in one round.
const OUTPUTS_IN_ROUND: usize = 4;
/// After this long, a slow checker gets no further round.
const PATIENCE: Duration = Duration::from_secs(60);
/// How often an edit is attempted before it is taken to give nothing new.
const ATTEMPTS: usize = 12;

/// One output, and what the checker thinks of it.
pub struct Trial {
    /// The position of its question.
    pub question: usize,
    /// What made it from the answer. There is none if that took several edits.
    pub edit: Option<Edit>,
    pub edited: Edited,
    pub opinion: Opinion,
}

/// An output that is about to be tried.
type Candidate = (Option<Edit>, Edited);

pub struct Search<'a> {
    pub executor: &'a Executor,
    pub checker: &'a ReadyChecker,
    pub grammar: &'a Grammar<'a>,
    /// The smallest first.
    pub questions: Vec<Question>,
    pub trials: Vec<Trial>,
    /// Whether the checker was too slow for all the outputs.
    pub is_cut_short: bool,
}

/// The making of outputs for one question.
struct Editor<'a> {
    filler: Filler<'a>,
    rng: Rng,
    /// The outputs so far, and the answer.
    seen: HashSet<String>,
    /// The edits that have not run dry. The next is the first.
    edits: Vec<Edit>,
}

impl Search<'_> {
    /// Tries about `outputs` outputs, or all that can be found.
    pub fn run(&mut self, outputs: usize) -> Result<()> {
        let (started, mut trials) = (Instant::now(), Vec::<Trial>::new());
        self.drop_unsound_questions()?;
        let answers = Vec::from_iter(self.questions.iter().map(|question| &question.answer));
        let editor = |(number, question)| Editor::new(self.grammar, question, number);
        let mut editors = Vec::from_iter(self.questions.iter().enumerate().map(editor));
        self.executor.tell(Event::Began("editing outputs", None));
        while trials.len() < outputs {
            self.is_cut_short = !trials.is_empty() && started.elapsed() > PATIENCE;
            if self.is_cut_short {
                break;
            }
            // Once the reference is beaten, only a smaller witness is worth having.
            let beaten = trials.iter().filter(|it| matches!(it.opinion, Opinion::Better(_)));
            let open = beaten.map(|trial| trial.question).min().unwrap_or(usize::MAX);
            let mut round = Vec::new();
            for (question, editor) in editors.iter_mut().enumerate().take(open) {
                let earlier = Vec::from_iter(trials.iter().filter(|it| it.question == question));
                let made = editor.round(answers[question], &answers, &earlier);
                round.extend(made.into_iter().map(|candidate| (question, candidate)));
            }
            if round.is_empty() {
                break;
            }
            let opinions =
                self.executor.in_parallel(&round, |worker, (question, (_, edited))| {
                    self.executor.tell(Event::Stepped("well-formed outputs"));
                    self.asker(*question).opinion(worker, &edited.output)
                })?;
            let trial =
                |((question, (edit, edited)), opinion)| Trial { question, edit, edited, opinion };
            trials.extend(round.into_iter().zip(opinions).map(trial));
        }
        trials.sort_by_key(|trial| (trial.question, trial.edited.output.words.len()));
        self.trials = trials;
        Ok(())
    }

    /// A checker that rejects the answer would seem to prefer every output to it.
    fn drop_unsound_questions(&mut self) -> Result<()> {
        let positions = Vec::from_iter(0..self.questions.len());
        let accepted = self.executor.in_parallel(&positions, |worker, &position| {
            let answer = &self.questions[position].answer_text;
            self.asker(position).accepts(worker, answer, answer)
        })?;
        let mut accepted = accepted.into_iter();
        self.questions.retain(|_| accepted.next() == Some(true));
        Ok(())
    }

    pub fn asker(&self, question: usize) -> Asker<'_> {
        Asker { checker: self.checker, grammar: self.grammar, question: &self.questions[question] }
    }

    /// The input, the answer and the output of a trial.
    pub fn files(&self, trial: &Trial) -> [Vec<u8>; 3] {
        let Question { input, answer_text, .. } = &self.questions[trial.question];
        [input.clone(), answer_text.clone(), text_of(&trial.edited.output.words)]
            .map(String::into_bytes)
    }

    pub fn witness(&self, trial: &Trial) -> Witness {
        Witness::of_bytes(&self.files(trial))
    }
}

impl<'a> Editor<'a> {
    fn new(grammar: &'a Grammar<'a>, question: &'a Question, number: usize) -> Self {
        let (mut rng, mut edits) =
            (Rng::new("audit", "outputs", number as u64), Edit::VARIANTS.to_vec());
        rng.shuffle(&mut edits);
        let mut editor = Self {
            filler: Filler::new(grammar, &question.input),
            rng,
            seen: HashSet::new(),
            edits,
        };
        editor.is_new(&question.answer);
        editor
    }

    fn is_new(&mut self, output: &Reading) -> bool {
        let (text, ignores_case) =
            (text_of(&output.words), self.filler.grammar.tree().output.ignores_case);
        self.seen.insert(if ignores_case { text.to_ascii_lowercase() } else { text })
    }

    /// The next few outputs. Some build on the `earlier` ones.
    fn round(
        &mut self,
        answer: &Reading,
        answers: &[&Reading],
        earlier: &[&Trial],
    ) -> Vec<Candidate> {
        let mut made = Vec::from_iter(self.corrected(earlier).map(|edited| (None, edited)));
        let is_right =
            |trial: &&&Trial| matches!(trial.opinion, Opinion::Right | Opinion::RightAsAnswer);
        let right = Vec::from_iter(earlier.iter().filter(is_right).map(|it| &it.edited.output));
        if !right.is_empty() {
            let (from, edit) = (*self.rng.pick(&right), *self.rng.pick(Edit::VARIANTS));
            made.extend(self.attempt(edit, from, answers).map(|edited| (None, edited)));
        }
        while made.len() < OUTPUTS_IN_ROUND && !self.edits.is_empty() {
            let edit = self.edits.remove(0);
            if let Some(edited) = self.attempt(edit, answer, answers) {
                made.push((Some(edit), edited));
                self.edits.push(edit);
            }
        }
        made
    }

    fn attempt(&mut self, edit: Edit, from: &Reading, answers: &[&Reading]) -> Option<Edited> {
        let attempts = if edit == Edit::Choose { 4 * ATTEMPTS } else { ATTEMPTS };
        (0..attempts).find_map(|_| {
            let edited = self.filler.edit(edit, from, answers, &mut self.rng)?;
            self.is_new(&edited.output).then_some(edited)
        })
    }

    /// An edit leaves a total that the output states out of date. If the checker's complaint quotes
    /// a lone number of the output, another number in it may be the true total.
    fn corrected(&mut self, earlier: &[&Trial]) -> Option<Edited> {
        for Trial { edited: Edited { output, .. }, opinion, .. } in earlier.iter().rev() {
            let Opinion::Wrong(complaint) = opinion else { continue };
            let numbers = complaint.split(|c: char| !c.is_ascii_digit() && c != '-');
            let numbers = Vec::from_iter(numbers.filter(|it| it.parse::<i128>().is_ok()));
            let is_quoted = |at: &usize| {
                output.roles[*at].is_lone && numbers.contains(&&*output.words[*at].text)
            };
            for at in (0..output.words.len()).filter(is_quoted) {
                for number in &numbers {
                    let Some(corrected) = self.filler.with_word(output, at, number) else {
                        continue;
                    };
                    if self.is_new(&corrected) {
                        return Some(Edited { output: corrected, var: output.roles[at].var });
                    }
                }
            }
        }
        None
    }
}
