//! What a search that found nothing has not shown.

use std::path::PathBuf;

use hardcase_base::wording::counted;
use hardcase_base::{Error, Result};
use hardcase_judge::keep_input;
use hardcase_model::Omission;

use crate::inputs::InputSource;
use crate::options::SearchOptions;
use crate::oracle::Oracle;
use crate::search::Tally;

/// Fewer inputs than this are next to nothing.
const ENOUGH: u64 = 10;
/// Fewer inputs than this miss many a plain mistake.
const FEW: u64 = 100;
/// A source is taken to have no more inputs once each has come this many times, on average.
const REPEATS: u64 = 20;

/// Whether too few inputs were tried for a pass to mean anything.
pub fn is_inconclusive(tally: &Tally) -> bool {
    let has_seen_all = has_run_dry(tally)
        && tally.invalid + tally.left_out + tally.reach.failures < tally.repeated;
    tally.observed < if has_seen_all { 3 } else { ENOUGH }
}

/// For a search that more time would have taken further.
pub fn few_inputs_warning(tally: &Tally) -> Option<String> {
    let inputs = counted(tally.observed as usize, "input");
    (tally.observed < FEW && !tally.has_run_out && !has_run_dry(tally))
        .then(|| format!("there was time for only {inputs}; search for longer with --seconds"))
}

fn has_run_dry(tally: &Tally) -> bool {
    tally.repeated >= REPEATS * tally.observed
}

fn kept_unanswered(oracle: &Oracle<'_>, tally: &Tally) -> Result<PathBuf> {
    let input = tally.first_unanswered.as_deref().unwrap_or_default();
    keep_input(oracle.judge.executor().cache(), input.as_bytes())
}

/// The error for a search in which the solution never ran, and which so shows nothing.
pub fn why_nothing_ran(
    oracle: &Oracle<'_>,
    inputs: &InputSource<'_>,
    tally: &Tally,
    options: &SearchOptions,
) -> Error {
    let flaw = tally.first_invalid.as_deref().unwrap_or_default();
    match (&tally.reach.first_failure, &options.start, &inputs.generator) {
        (Some(why), ..) => Error::helper(
            &oracle.solver.who,
            format!("answered none of the inputs: it {}", why.what),
            &why.stderr,
        )
        .on_input(kept_unanswered(oracle, tally)),
        (None, Some(path), _) => Error::unusable(path, format!("it is not a valid input: {flaw}")),
        (None, _, Some(generator)) => {
            Error::helper(&generator.who, format!("made no valid input: {flaw}"), "")
        }
        (None, ..) => Error::Request(format!(
            "no valid input was found ({flaw}); give a generator with --gen"
        )),
    }
}

/// After the search of `tally`, the solution ran on `unanswered` more inputs without the solver.
pub fn omissions(
    oracle: &Oracle<'_>,
    inputs: &InputSource<'_>,
    tally: &Tally,
    unanswered: u64,
) -> Vec<Omission> {
    let alone = if oracle.is_tested_itself { tally.observed } else { unanswered };
    let uncompared = if oracle.judge.problem().has_answers() { alone } else { 0 };
    // Drawing expects a validator to refuse some inputs, but a generator's should all be valid.
    let invalid = if inputs.generator.is_some() { tally.invalid } else { 0 };
    let counts = [
        ("not-compared", "output", "not compared", uncompared),
        ("no-answer", "input", "with no answer", tally.reach.failures),
        ("invalid", "invalid input", "of the generator", invalid),
    ];
    let omission =
        |(code, noun, trouble, count)| Omission::unnamed(code, noun, trouble, count as usize);
    counts.into_iter().filter_map(omission).collect()
}

pub fn warnings(
    oracle: &Oracle<'_>,
    inputs: &InputSource<'_>,
    tally: &Tally,
    options: &SearchOptions,
) -> Vec<String> {
    let mut warnings = Vec::from_iter(oracle.unchecked_promises().into_iter().map(|promise| {
        format!("nothing checks `assume \"{promise}\"`, so inputs may break it; see --validator")
    }));
    if oracle.lacks_answers() {
        let why = match (&options.against, &oracle.judge.problem().reference) {
            (None, None) => "nothing says what is right; name a brute force".to_owned(),
            _ => format!("{} is the solution under test; name another", oracle.solver.who),
        };
        warnings.push(format!("answers were not compared, since {why} with --against"));
    }
    if inputs.has_only_suite {
        warnings.push(
            "only the problem's own tests were tried, since it has no input.format and no generator \
             that takes a seed; add one, or give --input or --gen"
                .to_owned(),
        );
    }
    if let Some(generator) = &inputs.generator {
        let (who, invalid) = (&generator.who, tally.invalid);
        warnings.extend(tally.first_invalid.as_ref().map(|reason| {
            format!("{invalid} of the generator's inputs were invalid and left out ({reason})")
        }));
        if tally.observed + tally.reach.failures + invalid == 1 && tally.repeated > 0 {
            warnings.push(format!(
                "the seed changes nothing: {who} printed the same input every time; seed its randomness from its argument"
            ));
        } else if has_run_dry(tally) {
            let different = counted(tally.observed as usize, "different input");
            warnings.push(format!("{who} made only {different}, and then repeated them"));
        }
    }
    if let Some(warning) = tally.reach.warning(&oracle.solver.who) {
        let kept =
            kept_unanswered(oracle, tally).map(|it| format!("; the first is in {}", it.display()));
        warnings.push(warning + &kept.unwrap_or_default());
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_time_is_advised_only_if_it_would_bring_more_inputs() {
        let few = || Tally { observed: 15, ..Tally::default() };
        assert!(few_inputs_warning(&few()).unwrap().contains("only 15 inputs"));
        for tally in [
            Tally { observed: 100, ..few() },
            Tally { has_run_out: true, ..few() },
            Tally { repeated: 300, ..few() },
        ] {
            assert_eq!(few_inputs_warning(&tally), None);
        }
    }
}
