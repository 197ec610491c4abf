//! Cutting a source into tokens, without what is in its comments, strings and directives.

use std::ops::Range;

use hardcase_exec::Language;

/// Languages that are split into tokens in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// C and C++.
    C,
    Python,
}

impl Family {
    pub fn of(language: &Language) -> Option<Self> {
        let reads = |name: &str| language.is_source(name.as_ref());
        let is_c = reads("a.c") || reads("a.cpp");
        is_c.then_some(Self::C).or(reads("a.py").then_some(Self::Python))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    Number,
    /// A string or a character.
    Quoted,
    Symbol,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub place: Range<usize>,
    pub class: Class,
}

/// The symbols of more than one character, the longest first.
const SYMBOLS: &str = "<<= >>= <=> **= //= ... -> ++ -- << >> <= >= == != && || += -= *= /= %= &= |= \
                       ^= :: ** // :=";

pub fn cut(source: &str, family: Family) -> Vec<Token<'_>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while start < source.len() {
        let (length, class) = next(&source[start..], family);
        let place = start..start + length;
        start = place.end;
        tokens.extend(class.map(|class| Token { text: &source[place.clone()], place, class }));
    }
    tokens
}

/// The length of what `rest` starts with, and its class if it is a token.
fn next(rest: &str, family: Family) -> (usize, Option<Class>) {
    let is_c = family == Family::C;
    let past = |from: usize, end: &str| {
        rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
    };
    let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
    match rest.as_bytes() {
        [b'/', b'/', ..] if is_c => (past(2, "\n"), None),
        [b'/', b'*', ..] if is_c => (past(2, "*/"), None),
        // Skip only `#define` itself: a macro's body is code like any other.
        [b'#', ..] if is_c && rest[1..].trim_start().starts_with("define") => {
            (past(1, "define"), None)
        }
        [b'#', ..] => (past(1, "\n"), None),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (number(rest, is_c), Some(Class::Number)),
        [b'"' | b'\'', ..] => (quoted(rest, is_c), Some(Class::Quoted)),
        _ if is_c && rest[..word].ends_with('R') && word <= 3 && rest[word..].starts_with('"') => {
            let open = past(word, "(");
            let delimiter = rest[word + 1..open].trim_end_matches('(');
            (past(open, &format!("){delimiter}\"")), Some(Class::Quoted))
        }
        _ if word > 0 => (word, Some(Class::Word)),
        _ => {
            let first = rest.chars().next().unwrap_or_default();
            let symbol = SYMBOLS.split(' ').find(|symbol| rest.starts_with(symbol));
            let is_space = first.is_whitespace() || first == '\\';
            (symbol.map_or(first.len_utf8(), str::len), (!is_space).then_some(Class::Symbol))
        }
    }
}

fn number(rest: &str, is_c: bool) -> usize {
    let (bytes, is_hexadecimal) =
        (rest.as_bytes(), rest.starts_with("0x") || rest.starts_with("0X"));
    let goes_on = |&at: &usize| match bytes[at] {
        b'+' | b'-' => !is_hexadecimal && matches!(bytes[at - 1], b'e' | b'E'),
        b'\'' => is_c,
        byte => byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'),
    };
    1 + (1..bytes.len()).take_while(goes_on).count()
}

fn quoted(rest: &str, is_c: bool) -> usize {
    let bytes = rest.as_bytes();
    let is_triple = !is_c && bytes.starts_with(&[bytes[0]; 3]);
    let quote = &bytes[..if is_triple { 3 } else { 1 }];
    let mut at = quote.len();
    while at < bytes.len() && (is_triple || bytes[at] != b'\n') {
        if bytes[at..].starts_with(quote) {
            return at + quote.len();
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}

#[cfg(test)]
mod tests {
    use hardcase_generators::Rng;

    use super::*;

    fn texts(source: &str, family: Family) -> Vec<&str> {
        cut(source, family).iter().map(|token| token.text).collect()
    }

    #[test]
    fn comments_strings_and_directives_hide_what_is_in_them() {
        let c = "#include <a>\n#define N 1'000 // 1\n/* < */ x<<=1e-9+'\\''+R\"-(\"<)-\";";
        assert_eq!(
            texts(c, Family::C),
            ["N", "1'000", "x", "<<=", "1e-9", "+", "'\\''", "+", "R\"-(\"<)-\"", ";"]
        );
        let python = "a//0xe+1 # 2\n'''<\n'x''' \"#\"";
        assert_eq!(
            texts(python, Family::Python),
            ["a", "//", "0xe", "+", "1", "'''<\n'x'''", "\"#\""]
        );
    }

    #[test]
    fn any_text_is_cut_without_a_panic() {
        let pieces =
            ["\"", "'", "\\", "R\"", "(", ")", "/*", "#", "define", "\n", "é", "→", "1e", "."];
        for seed in 0..2000 {
            let mut rng = Rng::new("tokens", "garbage", seed);
            let text: String = (0..12).map(|_| pieces[rng.range(0..=13u32) as usize]).collect();
            for family in [Family::C, Family::Python] {
                let tokens = cut(&text, family);
                assert!(tokens.windows(2).all(|pair| pair[0].place.end <= pair[1].place.start));
            }
        }
    }
}
