//! What one test's result is worth in its group.

use hardcase_base::Result;
use hardcase_model::{Aggregation, Rule, ScoreGroup, Verdict};

use super::SLACK;
use crate::result::{Award, Figure, TestResult};

/// The score that `result` gives in `group`; or the rest of a sentence on what its checker did wrong.
pub(super) fn score_of_test(result: &TestResult, group: &ScoreGroup) -> Result<f64, String> {
    let is_accepted = result.verdict == Verdict::Accepted;
    let (points, share) = match result.award {
        Award::Written { points, share } => (points, share),
        Award::ByVerdict | Award::Partial(_) => (None, None),
    };
    match (&group.rule, result.award) {
        (Rule::Unscored, _) => Ok(0.0),
        (Rule::Subtask { points, .. }, Award::Partial(share)) => Ok(points * share),
        (Rule::Subtask { points, .. }, _) => Ok(if is_accepted { *points } else { 0.0 }),
        (Rule::Grader(rule), _) if !is_accepted => Ok(rule.reject_score),
        (Rule::Grader(rule), _) => Ok(number(points, "score.txt")?.unwrap_or(rule.accept_score)),
        (Rule::Points { most, aggregation, .. }, award) => {
            let most = match aggregation {
                Some(Aggregation::Sum) => most / group.members.len() as f64,
                _ => *most,
            };
            let written = (number(points, "score.txt")?, number(share, "score_multiplier.txt")?);
            let complaint = match (written, award) {
                (_, Award::Partial(share)) if most.is_finite() => return Ok(share * most),
                ((None, None), _) if !is_accepted => return Ok(0.0),
                ((None, None), _) if most.is_finite() => return Ok(most),
                ((None, _), _) if most.is_infinite() => {
                    "wrote no score.txt, which an unbounded group needs"
                }
                _ if !is_accepted => "gave a score to an output that it rejected",
                _ if aggregation.is_none() => "gave a score in a pass-fail group",
                ((Some(points @ 0.0..), None), _) if points <= most + SLACK => return Ok(points),
                ((None, Some(share @ 0.0..=1.0)), _) => return Ok(share * most),
                ((Some(_), Some(_)), _) => "wrote both score.txt and score_multiplier.txt",
                _ => "gave a score outside the range of the test",
            };
            Err(complaint.to_owned())
        }
    }
}

fn number(figure: Option<Figure>, file: &str) -> Result<Option<f64>, String> {
    match figure {
        Some(Figure::Number(number)) => Ok(Some(number)),
        Some(Figure::Unreadable) => Err(format!("wrote no number in {file}")),
        None => Ok(None),
    }
}
