//! Finding where in a source the table's mistakes can be made.

use std::collections::HashSet;
use std::ops::Range;

use super::table::{Kind, MISTAKES, Place};
use super::tokens::{Class, Family, Token, cut};

/// Words after which a sign starts a value.
const BEFORE_VALUES: [&str; 13] = [
    "return", "case", "else", "in", "if", "elif", "while", "and", "or", "not", "import", "yield",
    "operator",
];
/// Words after which `*` and `&` make a pointer or a reference.
const TYPES: [&str; 11] =
    ["int", "long", "char", "short", "bool", "double", "float", "auto", "void", "const", "ll"];
const STREAMS: [&str; 3] = ["cin", "cout", "cerr"];
/// How far a template's closing bracket is looked for.
const MAX_TEMPLATE_TOKENS: usize = 64;

/// One small mistake.
#[derive(Clone, Debug)]
pub struct Edit {
    pub kind: Kind,
    pub place: Range<usize>,
    pub with: String,
}

impl Edit {
    pub fn apply(&self, source: &str) -> String {
        [&source[..self.place.start], &self.with, &source[self.place.end..]].concat()
    }

    /// The number of the line that it starts on, and that line's text before and after the edit.
    pub fn lines(&self, source: &str) -> (usize, String, String) {
        let (head, tail) = (&source[..self.place.start], &source[self.place.end..]);
        let number = head.matches('\n').count() + 1;
        let head = head.rsplit('\n').next().unwrap_or_default();
        let tail = tail.split('\n').next().unwrap_or_default();
        let line = |middle: &str| [head, middle, tail].concat().trim().to_owned();
        (number, line(&source[self.place.clone()]), line(&self.with))
    }
}

/// Every mistake that can be made in `source`, in its order.
pub fn edits(source: &str, family: Family) -> Vec<Edit> {
    let tokens = cut(source, family);
    let places = places(&tokens, family);
    let (mut edits, mut seen) = (Vec::new(), HashSet::new());
    for (at, token) in tokens.iter().enumerate() {
        let has_base = at > 0 && tokens[at - 1].text == "long";
        for &(kind, families, place, pattern, replacements) in MISTAKES {
            let fits = place == Place::Anywhere
                || place == places[at]
                || (place, places[at]) == (Place::Between, Place::LoopHead);
            // A type such as `long long int` is replaced whole, from its first word only.
            let is_type_part = kind == Kind::NarrowerType
                && (has_base || pattern == "long" && is_type(tokens.get(at + 1)));
            if !fits || is_type_part || !families.contains(&family) {
                continue;
            }
            let Some((last, captured)) = matches(pattern, &tokens[at..], source) else { continue };
            let place = token.place.start..last.place.end;
            let filled = replacements.iter().filter_map(|template| fill(template, captured));
            for with in filled.filter(|with| *with != source[place.clone()]) {
                if seen.insert((place.clone(), with.clone())) {
                    edits.push(Edit { kind, place: place.clone(), with });
                }
            }
        }
    }
    edits
}

fn is_type(token: Option<&Token<'_>>) -> bool {
    token.is_some_and(|token| TYPES.contains(&token.text))
}

/// Matches `pattern` at the start of `tokens`. Returns the last token, and what its wildcard
/// matched.
fn matches<'a>(
    pattern: &str,
    tokens: &'a [Token<'a>],
    source: &'a str,
) -> Option<(&'a Token<'a>, &'a str)> {
    let (mut at, mut captured) = (0, "");
    for wanted in pattern.split(' ') {
        let token = tokens.get(at)?;
        match (wanted, token.class) {
            ("$", Class::Word | Class::Number) | ("#", Class::Number) => captured = token.text,
            ("…", _) => {
                at += closing(&tokens[at..])?.checked_sub(1)?;
                captured = &source[token.place.start..tokens[at].place.end];
            }
            _ if wanted == token.text => {}
            _ => return None,
        }
        at += 1;
    }
    Some((&tokens[at - 1], captured))
}

/// The position of the first closing bracket that has no opening one among `tokens`.
pub fn closing(tokens: &[Token<'_>]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        depth += i32::from(matches!(token.text, "(" | "[" | "{"));
        depth -= i32::from(matches!(token.text, ")" | "]" | "}"));
        depth < 0
    })
}

fn fill(template: &str, captured: &str) -> Option<String> {
    let Some(change) = template.strip_prefix('#') else {
        return Some(template.replace(['$', '…'], captured));
    };
    let plain = captured.replace(['\'', '_'], "").to_lowercase();
    let digits = plain.trim_end_matches(['u', 'l']);
    let suffix = &captured[captured.len() - (plain.len() - digits.len())..];
    let whole = match digits.strip_prefix("0x") {
        Some(hexadecimal) => u128::from_str_radix(hexadecimal, 16).ok(),
        None => digits.parse().ok(),
    };
    let real = || digits.parse::<f64>().ok();
    match (change, whole) {
        ("int", Some(_)) => Some(captured[..captured.len() - suffix.len()].to_owned()),
        ("+1", Some(whole)) => Some(format!("{}{suffix}", whole.checked_add(1)?)),
        // In brackets, or `a-0` would become a decrement.
        ("-1", Some(0)) => Some(format!("(-1{suffix})")),
        ("-1", Some(whole)) => Some(format!("{}{suffix}", whole - 1)),
        ("/10", Some(whole @ 100..)) => Some(format!("{}{suffix}", whole / 10)),
        // A small real is probably a tolerance, so it is scaled or zeroed rather than moved by 1.
        ("+1", None) if real()? > 0.0 && real()? < 0.1 => Some(format!("({captured} * 1000)")),
        ("-1", None) if real()? > 0.0 && real()? < 0.1 => Some("0.0".to_owned()),
        ("+1", None) => real().map(|_| format!("({captured} + 1)")),
        ("-1", None) => real().map(|_| format!("({captured} - 1)")),
        ("/10", None) => {
            real().filter(|real| *real >= 100.0).map(|real| format!("{:e}", real / 10.0))
        }
        _ => None,
    }
}

/// The narrowest place that each token is in.
fn places(tokens: &[Token<'_>], family: Family) -> Vec<Place> {
    let mut is_bracket = vec![false; tokens.len()];
    let (mut places, mut loop_head_end, mut is_stream) = (Vec::new(), 0, false);
    for (at, token) in tokens.iter().enumerate() {
        let rest = &tokens[at + 1..];
        match (token.text, family) {
            ("for" | "while", Family::C) => {
                loop_head_end = at + 2 + rest.get(1..).and_then(closing).unwrap_or(0);
            }
            ("while", Family::Python) => {
                loop_head_end = at + 1 + rest.iter().position(|it| it.text == ":").unwrap_or(0);
            }
            ("<", Family::C) if !is_bracket[at] => {
                if let Some(length) = template_length(rest) {
                    is_bracket[at..=at + length].fill(true);
                }
            }
            (";" | "{", _) => is_stream = false,
            (word, Family::C) => is_stream |= STREAMS.contains(&word),
            _ => {}
        }
        let before = at.checked_sub(1).map(|before| &tokens[before]);
        let follows_value = before.is_some_and(|before| match before.class {
            Class::Symbol => matches!(before.text, ")" | "]" | "}" | "++" | "--"),
            _ => !BEFORE_VALUES.contains(&before.text),
        });
        let is_other = is_bracket[at]
            || is_stream && matches!(token.text, "<<" | ">>")
            || family == Family::C && is_type(before);
        places.push(match (follows_value && !is_other, at < loop_head_end) {
            (true, true) => Place::LoopHead,
            (true, false) => Place::Between,
            (false, _) => Place::Anywhere,
        });
    }
    places
}

/// If what follows a `<` reads as a template's arguments, how many tokens they take with the `>`.
fn template_length(tokens: &[Token<'_>]) -> Option<usize> {
    let mut depth = 1;
    for (at, token) in tokens.iter().enumerate().take(MAX_TEMPLATE_TOKENS) {
        match (token.text, token.class) {
            ("<", _) => depth += 1,
            (">", _) => depth -= 1,
            (">>", _) => depth -= 2,
            ("and" | "or", _) => return None,
            ("::" | "," | "*", _) | (_, Class::Word | Class::Number) => {}
            _ => return None,
        }
        if depth <= 0 {
            return (depth == 0).then_some(at + 1);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mutants(source: &str, family: Family, kind: Kind) -> Vec<String> {
        let edits = edits(source, family);
        edits.iter().filter(|edit| edit.kind == kind).map(|edit| edit.apply(source)).collect()
    }

    #[test]
    fn brackets_signs_pointers_and_streams_are_no_operators() {
        let source = "vector<pair<T, U>> v; for (auto &x : v) cout << -x << f(*p); return -y;";
        for kind in [Kind::Comparison, Kind::Operator, Kind::LoopBound] {
            assert_eq!(mutants(source, Family::C, kind), [""; 0]);
        }
        assert_eq!(
            mutants("a < b && c", Family::C, Kind::Comparison),
            ["a <= b && c", "a > b && c"]
        );
        assert_eq!(
            mutants("x = -a // b", Family::Python, Kind::Operator),
            ["x = -a / b", "x = -a % b"]
        );
    }

    #[test]
    fn loops_lose_or_gain_a_round() {
        assert_eq!(
            mutants("for (;i < n;) if (i < m) f();", Family::C, Kind::LoopBound),
            ["for (;i <= n;) if (i < m) f();", "for (;i < n - 1;) if (i < m) f();"]
        );
        assert_eq!(
            mutants("range(f(n), m):", Family::Python, Kind::LoopBound),
            ["range(f(n), m)[1:]:", "range(f(n), m)[:-1]:"]
        );
    }

    #[test]
    fn constants_keep_their_type_and_types_narrow_once() {
        for (source, expected) in [
            ("a-0", &["a-1", "a-(-1)"][..]),
            ("1'000LL", &["1001LL", "999LL", "100LL"]),
            ("1e-9", &["(1e-9 * 1000)", "0.0"]),
            ("0xff", &["256", "254", "25"]),
            ("1e9", &["(1e9 + 1)", "(1e9 - 1)", "1e8"]),
        ] {
            assert_eq!(mutants(source, Family::C, Kind::Constant), expected);
        }
        assert_eq!(
            mutants("long long a = 1LL;", Family::C, Kind::NarrowerType),
            ["int a = 1LL;", "long long a = 1;"]
        );
    }
}
