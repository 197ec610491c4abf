//! What a checker thinks of one well-formed output.
//!
//! Nothing here knows which outputs are right. But an answer is an output too, so the two can
//! change places. If the checker takes an output for the answer, and then rejects the reference's,
//! it holds that the reference can be beaten.

use hardcase_base::Result;
use hardcase_exec::Worker;
use hardcase_judge::{Award, ReadyChecker, TestResult};
use hardcase_model::Verdict;

use super::filling::Filler;
use super::questions::Question;
use super::reading::{Grammar, Reading, text_of};

pub enum Opinion {
    /// It is wrong, for this reason.
    Wrong(String),
    /// It is as good as the answer.
    Right,
    /// It would be right if it were the answer, but its lead differs from the answer's.
    RightAsAnswer,
    /// It is better than the answer, which gets this result beside it.
    Better(Box<TestResult>),
    /// The checker gives no verdict.
    Failure(Box<TestResult>),
}

/// Whether `output` starts with another lone value than the answer. By custom that value, its
/// *lead*, says whether there is a solution, or how good it is.
pub fn has_other_lead(grammar: &Grammar<'_>, question: &Question, output: &Reading) -> bool {
    let answer = &question.answer;
    let (Some(own), Some(usual)) = (output.words.first(), answer.words.first()) else {
        return false;
    };
    (output.roles[0].is_lone || answer.roles[0].is_lone) && !grammar.is_same(own, usual)
}

/// Asks the checker about outputs for one question.
pub struct Asker<'a> {
    pub checker: &'a ReadyChecker,
    pub grammar: &'a Grammar<'a>,
    pub question: &'a Question,
}

impl Asker<'_> {
    pub fn opinion(&self, worker: &mut Worker<'_>, output: &Reading) -> Result<Opinion> {
        let (answer, text) = (&self.question.answer_text, &text_of(&output.words));
        // A checker often rejects another lead unseen, which would hide what it makes of the rest.
        let has_other_lead = has_other_lead(self.grammar, self.question, output);
        if has_other_lead {
            let alone = self.decide(worker, text, text)?;
            if alone.verdict != Verdict::Accepted {
                return Ok(Opinion::Wrong(alone.message + " " + &alone.stderr));
            }
        }
        let result = self.decide(worker, answer, text)?;
        if is_rejection(&result) {
            return Ok(if has_other_lead {
                Opinion::RightAsAnswer
            } else {
                Opinion::Wrong(result.message)
            });
        }
        let swapped = self.decide(worker, text, answer)?;
        if is_rejection(&swapped)
            && (has_other_lead || self.accepts(worker, text, text)?)
            && !self.is_within_tolerance(worker, output)?
        {
            return Ok(Opinion::Better(swapped.into()));
        }
        Ok(if result.verdict == Verdict::Accepted {
            Opinion::Right
        } else {
            Opinion::Failure(result.into())
        })
    }

    pub fn accepts(&self, worker: &mut Worker<'_>, answer: &str, output: &str) -> Result<bool> {
        Ok(self.decide(worker, answer, output)?.verdict == Verdict::Accepted)
    }

    /// Whether `output` differs from the answer in one number, which may be as far off on the other
    /// side too. A relative tolerance is not symmetric, so it would look like a better output.
    fn is_within_tolerance(&self, worker: &mut Worker<'_>, output: &Reading) -> Result<bool> {
        let Question { input, answer, answer_text } = self.question;
        let differs = |at: &usize| answer.words.get(*at) != output.words.get(*at);
        let places = 0..answer.words.len().max(output.words.len());
        let [at] = places.filter(differs).collect::<Vec<_>>()[..] else { return Ok(false) };
        let number = |of: &Reading| of.words.get(at)?.text.parse::<f64>().ok();
        let mirrored = number(answer).zip(number(output)).and_then(|(usual, own)| {
            Filler::new(self.grammar, input).with_word(answer, at, &(2.0 * usual - own).to_string())
        });
        mirrored.map_or(Ok(false), |it| self.accepts(worker, answer_text, &text_of(&it.words)))
    }

    fn decide(&self, worker: &mut Worker<'_>, answer: &str, output: &str) -> Result<TestResult> {
        self.checker.decide_on(worker, [&self.question.input, answer, output].map(str::as_bytes))
    }
}

fn is_rejection(result: &TestResult) -> bool {
    result.verdict == Verdict::WrongAnswer && !result.has_crashed_checker
}

/// Whether a rejected output still earns something, as where the reference is only the best known.
pub fn earns_share(result: &TestResult) -> bool {
    matches!(result.award, Award::Partial(_))
}
