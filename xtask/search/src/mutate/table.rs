//! The table of mistakes.

use super::tokens::Family::{self, C, Python};
use Kind::*;
use Place::*;

/// What sort of mistake a mutant has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    Comparison,
    Operator,
    Constant,
    LoopBound,
    NarrowerType,
    /// Only a checker gets this one.
    DroppedCondition,
}

impl Kind {
    /// What it is called, in JSON too.
    pub fn name(self) -> &'static str {
        match self {
            Comparison => "comparison",
            Operator => "operator",
            Constant => "constant",
            LoopBound => "loop bound",
            NarrowerType => "narrower type",
            DroppedCondition => "dropped condition",
        }
    }
}

/// Where a row applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Anywhere,
    /// Between two values: not a sign, a pointer, a template's bracket or a stream's shift.
    Between,
    /// Between two values, in the head of a `for` or a `while`.
    LoopHead,
}

/// One mistake: its kind, languages and place, the tokens to find, and their replacements.
///
/// Among the tokens, `$` is a name or a number and `…` is anything up to the closing bracket; the
/// replacement gets it back by the same sign. `#` is a number, which becomes `#+1`, `#-1`, `#/10`
/// (of a large one), or `#int` (without its suffix).
pub type Row = (Kind, &'static [Family], Place, &'static str, &'static [&'static str]);

const ALL: &[Family] = &[C, Python];

/// The mistakes that can be made. If two rows make the same mutant, the first gives its kind.
#[rustfmt::skip]
pub const MISTAKES: &[Row] = &[
    (LoopBound,    ALL,       LoopHead, "<",           &["<="]),
    (LoopBound,    ALL,       LoopHead, "<=",          &["<"]),
    (LoopBound,    ALL,       LoopHead, ">",           &[">="]),
    (LoopBound,    ALL,       LoopHead, ">=",          &[">"]),
    (LoopBound,    &[C],      LoopHead, "< $ ;",       &["< $ - 1;"]),
    (LoopBound,    &[C],      LoopHead, "< $ . size ( ) ;", &["< $.size() - 1;"]),
    (LoopBound,    &[Python], Anywhere, "range ( … )", &["range(…)[1:]", "range(…)[:-1]"]),
    (Comparison,   ALL,       Between,  "<",           &["<=", ">"]),
    (Comparison,   ALL,       Between,  "<=",          &["<", "=="]),
    (Comparison,   ALL,       Between,  ">",           &[">=", "<"]),
    (Comparison,   ALL,       Between,  ">=",          &[">", "=="]),
    (Comparison,   ALL,       Between,  "==",          &["!=", "<=", ">="]),
    (Comparison,   ALL,       Between,  "!=",          &["==", "<", ">"]),
    (Operator,     ALL,       Between,  "+",           &["-"]),
    (Operator,     ALL,       Between,  "-",           &["+"]),
    (Operator,     ALL,       Between,  "*",           &["+"]),
    (Operator,     ALL,       Between,  "/",           &["*"]),
    (Operator,     &[C],      Between,  "%",           &["/"]),
    (Operator,     &[Python], Between,  "%",           &["//"]),
    (Operator,     &[Python], Between,  "//",          &["/", "%"]),
    (Operator,     ALL,       Between,  "^",           &["|", "+"]),
    (Operator,     ALL,       Between,  "&",           &["|"]),
    (Operator,     ALL,       Between,  "|",           &["&", "^"]),
    (Operator,     ALL,       Between,  "<<",          &[">>"]),
    (Operator,     ALL,       Between,  ">>",          &["<<"]),
    (Operator,     ALL,       Between,  "+=",          &["-=", "="]),
    (Operator,     ALL,       Between,  "-=",          &["+=", "="]),
    (Operator,     ALL,       Between,  "*=",          &["+="]),
    (Operator,     ALL,       Between,  "^=",          &["|=", "+="]),
    (Operator,     ALL,       Between,  "|=",          &["^=", "="]),
    (Operator,     ALL,       Between,  "% $",         &[""]),
    (Operator,     &[C],      Between,  "&&",          &["||"]),
    (Operator,     &[C],      Between,  "||",          &["&&"]),
    (Operator,     ALL,       Anywhere, "and",         &["or"]),
    (Operator,     ALL,       Anywhere, "or",          &["and"]),
    (Operator,     &[C],      Anywhere, "!",           &[""]),
    (Operator,     ALL,       Anywhere, "not",         &[""]),
    (Operator,     ALL,       Anywhere, "min (",       &["max("]),
    (Operator,     ALL,       Anywhere, "max (",       &["min("]),
    (Operator,     ALL,       Anywhere, "abs (",       &["("]),
    (Operator,     &[C],      Anywhere, "lower_bound", &["upper_bound"]),
    (Operator,     &[C],      Anywhere, "upper_bound", &["lower_bound"]),
    (Operator,     &[Python], Anywhere, "bisect_left (",  &["bisect_right("]),
    (Operator,     &[Python], Anywhere, "bisect_right (", &["bisect_left("]),
    (Operator,     ALL,       Anywhere, "break",       &["continue"]),
    (Operator,     ALL,       Anywhere, "continue",    &["break"]),
    (Constant,     ALL,       Anywhere, "#",           &["#+1", "#-1", "#/10"]),
    (Constant,     &[C],      Anywhere, "true",        &["false"]),
    (Constant,     &[C],      Anywhere, "false",       &["true"]),
    (Constant,     &[Python], Anywhere, "True",        &["False"]),
    (Constant,     &[Python], Anywhere, "False",       &["True"]),
    (NarrowerType, &[C],      Anywhere, "#",           &["#int"]),
    (NarrowerType, &[C],      Anywhere, "long long int", &["int"]),
    (NarrowerType, &[C],      Anywhere, "long long",   &["int"]),
    (NarrowerType, &[C],      Anywhere, "long double", &["double"]),
    (NarrowerType, &[C],      Anywhere, "long",        &["int"]),
    (NarrowerType, &[C],      Anywhere, "ll",          &["int"]),
    (NarrowerType, &[C],      Anywhere, "int64_t",     &["int32_t"]),
    (NarrowerType, &[C],      Anywhere, "uint64_t",    &["uint32_t"]),
    (NarrowerType, &[C],      Anywhere, "__int128",    &["long long"]),
    (NarrowerType, &[C],      Anywhere, "int",         &["short"]),
    (NarrowerType, &[C],      Anywhere, "double",      &["float"]),
    (NarrowerType, &[Python], Anywhere, "map ( int ,", &["map(float,"]),
];
