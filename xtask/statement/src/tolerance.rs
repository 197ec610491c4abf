//! How far a number in the output may be off, in words.

use hardcase_checkers::Comparison;

use crate::phrases::{self, Phrases};

/// The tolerances of `comparison` that accept more than equal numbers: absolute, then relative.
fn tolerances(comparison: Comparison) -> [Option<f64>; 2] {
    [comparison.absolute_tolerance, comparison.relative_tolerance]
        .map(|tolerance| tolerance.filter(|&it| it > 0.0))
}

pub fn sentence(comparison: Comparison, words: &Phrases<'_>) -> Option<String> {
    Some(match tolerances(comparison).map(|tolerance| tolerance.map(formula)) {
        [Some(absolute), Some(relative)] if absolute == relative => {
            words.say(phrases::EITHER_ERROR, &[&absolute])
        }
        [Some(absolute), Some(relative)] => words.say(phrases::TWO_ERRORS, &[&absolute, &relative]),
        [Some(absolute), None] => words.say(phrases::ABSOLUTE_ERROR, &[&absolute]),
        [None, Some(relative)] => words.say(phrases::RELATIVE_ERROR, &[&relative]),
        [None, None] => return None,
    })
}

/// A tolerance as setters write it: 0.5, 10^-6, 5 · 10^-4.
fn formula(tolerance: f64) -> String {
    match format!("{tolerance:e}").split_once("e-").filter(|_| tolerance <= 0.01) {
        Some(("1", exponent)) => format!("$10^{{-{exponent}}}$"),
        Some((lead, exponent)) => format!("${lead} \\cdot 10^{{-{exponent}}}$"),
        None => format!("${tolerance}$"),
    }
}

/// What a setter's own text says of the tolerance.
#[derive(Debug, PartialEq)]
pub enum Mention {
    Nothing,
    /// It has each of the checker's numbers.
    Same,
    /// It has this number, which looks like a tolerance, but is not the checker's.
    Other(f64),
}

pub fn mention(comparison: Comparison, text: &str) -> Mention {
    let (numbers, wanted) = (small_numbers(text), tolerances(comparison));
    if wanted.iter().flatten().all(|tolerance| numbers.iter().any(|it| it.0 == *tolerance)) {
        return Mention::Same;
    }
    let other =
        numbers.iter().find(|(value, is_power)| *is_power && !wanted.contains(&Some(*value)));
    other.map_or(Mention::Nothing, |(value, _)| Mention::Other(*value))
}

/// The numbers below 1 in `text`, and whether each is written with a power of ten.
fn small_numbers(text: &str) -> Vec<(f64, bool)> {
    // Every spelling of a power becomes Rust's: `5 \cdot 10^{-4}` is `5e-4`.
    let mut text =
        text.replace('−', "-").replace("{,}", ".").replace("0,0", "0.0").replace(['{', '}'], "");
    for times in [r"\cdot", r"\times", "·", "×"] {
        text = text.split(times).map(str::trim).collect::<Vec<_>>().join("*");
    }
    let text = text.replace("*10^-", "e-").replace("10^-", "1e-");
    let words = text.split(|c: char| !c.is_ascii_digit() && !".eE-".contains(c));
    let words = words.map(|word| word.trim_matches(|c: char| !c.is_ascii_digit()));
    let numbers = words.filter_map(|word| Some((word.parse().ok()?, word.contains('-'))));
    numbers.filter(|&(value, _)| value < 1.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::phrases::OwnTables;

    fn within(absolute: Option<f64>, relative: Option<f64>) -> Comparison {
        let mut comparison = Comparison::tokens();
        (comparison.absolute_tolerance, comparison.relative_tolerance) = (absolute, relative);
        comparison
    }

    #[test]
    fn each_kind_of_tolerance_has_its_sentence() {
        let tables = OwnTables::default();
        let said = |absolute, relative| sentence(within(absolute, relative), &tables.phrases("en"));
        for (absolute, relative, wanted) in [
            (Some(1e-6), Some(1e-6), "absolute or relative error is at most $10^{-6}$."),
            (Some(0.5), Some(0.0), "its absolute error is at most $0.5$."),
            (None, Some(2.5e-4), r"its relative error is at most $2.5 \cdot 10^{-4}$."),
            (Some(1e-3), Some(1e-9), "$10^{-3}$, or its relative error at most $10^{-9}$."),
        ] {
            assert!(said(absolute, relative).unwrap().ends_with(wanted), "{wanted}");
        }
        assert_eq!([said(None, None), said(Some(0.0), None)], [None, None]);
    }

    #[test]
    fn a_tolerance_is_found_in_any_spelling() {
        let found = |text| mention(within(Some(5e-4), None), text);
        for text in
            [r"$5 \cdot 10^{-4}$", r"$5\times10^{-4}$", "within 5e-4.", "0.0005이하", "0,0005"]
        {
            assert_eq!(found(text), Mention::Same, "{text}");
        }
        assert_eq!(found("at most $10^{-4}$"), Mention::Other(1e-4));
        assert_eq!(found("Print 0.5 or -1, modulo $10^{9}$."), Mention::Nothing);
    }
}
