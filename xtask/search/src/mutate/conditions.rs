//! The mistake that is typical of a checker: a whole condition is forgotten.

use super::edits::{Edit, closing};
use super::table::Kind;
use super::tokens::{Family, Token, cut};

/// For each `if` and each assertion in `source`, the edit after which it never objects. The
/// condition is still worked out, since it may read the output.
pub fn dropped_conditions(source: &str, family: Family) -> Vec<Edit> {
    let tokens = cut(source, family);
    let edit = |at: usize| {
        let (token, rest) = (&tokens[at], &tokens[at + 1..]);
        let starts_line = source[..token.place.start].rsplit('\n').next()?.trim().is_empty();
        let (condition, tail) = match (family, token.text) {
            (Family::Python, "if" | "elif") if starts_line => (up_to(rest, ":")?, "and False"),
            (Family::Python, "assert") => (up_to(on_line(source, token, rest), ",")?, "or True"),
            (Family::C, "if") => (in_brackets(rest)?, "&& 0"),
            (Family::C, "quitif") => (up_to(in_brackets(rest)?, ",")?, "&& 0"),
            (Family::C, "assert" | "ensure" | "ensuref") => {
                (up_to(in_brackets(rest)?, ",")?, "|| 1")
            }
            _ => return None,
        };
        let place = condition.first()?.place.start..condition.last()?.place.end;
        let with = format!("({}) {tail}", &source[place.clone()]);
        Some(Edit { kind: Kind::DroppedCondition, place, with })
    };
    (0..tokens.len()).filter_map(edit).collect()
}

/// What lies between the `(` that starts `tokens` and its `)`.
fn in_brackets<'a>(tokens: &'a [Token<'a>]) -> Option<&'a [Token<'a>]> {
    let (_, inside) = tokens.split_first().filter(|(first, _)| first.text == "(")?;
    Some(&inside[..closing(inside)?])
}

/// The tokens before the first `end` outside any brackets, or else all of them.
fn up_to<'a>(tokens: &'a [Token<'a>], end: &str) -> Option<&'a [Token<'a>]> {
    let mut at = 0;
    while tokens.get(at).is_some_and(|token| token.text != end) {
        let opens = matches!(tokens[at].text, "(" | "[" | "{");
        at += if opens { closing(&tokens[at + 1..])? + 2 } else { 1 };
    }
    Some(&tokens[..at])
}

/// Those of `rest` that are on the line of `token`.
fn on_line<'a>(source: &str, token: &Token<'_>, rest: &'a [Token<'a>]) -> &'a [Token<'a>] {
    let end = source[token.place.end..].find('\n').map_or(source.len(), |at| token.place.end + at);
    &rest[..rest.partition_point(|it| it.place.start < end)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mutants(source: &str, family: Family) -> Vec<String> {
        dropped_conditions(source, family).iter().map(|edit| edit.apply(source)).collect()
    }

    #[test]
    fn a_statement_loses_its_whole_condition_and_an_expression_does_not() {
        assert_eq!(
            mutants("if a[1:] or b: f(x if y else z)", Family::Python),
            ["if (a[1:] or b) and False: f(x if y else z)"]
        );
        assert_eq!(
            mutants("assert f(a, b), 'no'\nassert c\nd", Family::Python),
            [
                "assert (f(a, b)) or True, 'no'\nassert c\nd",
                "assert f(a, b), 'no'\nassert (c) or True\nd"
            ]
        );
        assert_eq!(
            mutants("if (!(cin >> x)) ensuref(x < f(1, 2), \"x\");", Family::C),
            [
                "if ((!(cin >> x)) && 0) ensuref(x < f(1, 2), \"x\");",
                "if (!(cin >> x)) ensuref((x < f(1, 2)) || 1, \"x\");"
            ]
        );
        assert_eq!(mutants("if (", Family::C), [""; 0]);
    }
}
