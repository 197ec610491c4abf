//! The format language: from text to a [`Tree`], in one pass.

mod big;
mod domains;
mod expressions;
mod functions;
mod indices;
mod items;
mod names;
mod output;
mod scanner;
mod sets;
mod statements;
mod subscripts;
mod traits;
mod typed;

use std::io::Read;
use std::ops::Range;

use self::names::Names;
pub use self::output::OutputFormat;
use self::scanner::Scanner;
use crate::tree::{SetId, Tree, VarId};
use crate::validate::{Valid, ValidationError, validate_stream};

/// The longest format or condition, in bytes.
const MAX_SOURCE: usize = 64 * 1024;
/// How deep blocks and brackets may nest, together.
const MAX_NESTING: usize = 32;
/// How often a format is read again to find out which of its sets hold words.
const MAX_REREADINGS: usize = 40;

/// The description of a problem's input. `docs/format.md` is the language's reference.
#[derive(Clone, Debug)]
pub struct Format {
    tree: Tree,
    /// The names as they stand after the last line, for conditions.
    names: Names,
    newer_syntax: Option<Range<usize>>,
    /// By condition, whether it has such syntax.
    newer_conditions: Vec<bool>,
}

impl Format {
    /// Reads a format.
    pub fn parse(source: &str) -> Result<Self, FormatError> {
        let start = || Parser::new(source, Tree::default(), Names::default());
        let Parser { tree, names, newer_syntax, .. } = with_types_of_sets(start, Parser::file)?;
        Ok(Self { tree, names, newer_syntax, newer_conditions: Vec::new() })
    }

    /// Adds a condition that a valid input may or may not meet, such as `max(n) <= 15`.
    /// Give the number that it returns to [`Valid::meets`].
    pub fn add_condition(&mut self, source: &str) -> Result<usize, FormatError> {
        let mut parser = Parser::new(source, self.tree.clone(), self.names.clone())?;
        let condition = parser.requirement()?;
        parser.scanner.expect_end()?;
        self.newer_conditions.push(parser.newer_syntax.is_some());
        self.tree = parser.tree;
        self.tree.conditions.push(condition);
        Ok(self.tree.conditions.len() - 1)
    }

    /// Reads `input` to its end, or to its first fault.
    pub fn validate(&self, mut input: impl Read) -> Result<Valid, ValidationError> {
        validate_stream(&self.tree, &mut input, None)
    }

    #[doc(hidden)]
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The first construct in the format's text that version 1 of drawing does not know.
    #[doc(hidden)]
    pub fn newer_syntax(&self) -> Option<Range<usize>> {
        self.newer_syntax.clone()
    }

    /// Whether the condition with this number has such a construct.
    #[doc(hidden)]
    pub fn condition_has_newer_syntax(&self, condition: usize) -> bool {
        self.newer_conditions.get(condition) == Some(&true)
    }
}

/// A parser from `start` after it has `read` its whole text.
///
/// A set may be used above the `add` that shows its type. It is then taken to hold integers. If
/// that leads to a mistake, and words lead further, it holds words.
fn with_types_of_sets<'a>(
    start: impl Fn() -> Parsed<Parser<'a>>,
    read: fn(&mut Parser<'a>) -> Parsed<()>,
) -> Parsed<Parser<'a>> {
    let attempt = |word_sets: &[SetId]| {
        let mut parser = Parser { word_sets: word_sets.to_vec(), ..start()? };
        Ok((read(&mut parser), parser))
    };
    let mut word_sets = Vec::new();
    let (mut best, mut parser) = attempt(&word_sets)?;
    for _ in 0..MAX_REREADINGS {
        let (Err(error), Some(set)) = (&best, parser.guessed_sets.pop()) else { break };
        word_sets.push(set);
        match attempt(&word_sets)? {
            (Err(other), _) if other.span.start <= error.span.start => _ = word_sets.pop(),
            further => (best, parser) = further,
        }
    }
    best.map(|()| parser)
}

/// A mistake in the text of a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct FormatError {
    /// What is wrong.
    pub message: String,
    /// What to do about it, where the message does not say.
    pub help: Option<String>,
    /// Where, in bytes of the source.
    pub span: Range<usize>,
}

impl FormatError {
    fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, span }
    }

    fn help(self, help: impl Into<String>) -> Self {
        // Help that came from nearer to the mistake is the better one.
        Self { help: self.help.or(Some(help.into())), ..self }
    }

    /// The mistake as a compiler would show it, with its place in `source` underlined.
    pub fn render(&self, path: &str, source: &str) -> String {
        crate::text::underline(path, source, self.span.clone(), &self.message, self.help.as_deref())
    }
}

type Parsed<T> = Result<T, FormatError>;

/// Each submodule adds the methods for its part of the grammar.
struct Parser<'a> {
    scanner: Scanner<'a>,
    tree: Tree,
    names: Names,
    /// Whether the text describes an output.
    is_output: bool,
    nesting: usize,
    newer_syntax: Option<Range<usize>>,
    /// The name whose domain is being read.
    declaring: Option<VarId>,
    /// The sets that are known beforehand to hold words, and those taken to hold integers.
    word_sets: Vec<SetId>,
    guessed_sets: Vec<SetId>,
    /// How many digits the bounds of `big` numbers have taken to work out.
    big_digits: usize,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, tree: Tree, names: Names) -> Parsed<Self> {
        if source.len() > MAX_SOURCE {
            let error = FormatError::new(0..0, "this is longer than the limit of 64 KiB");
            return Err(error.help("describe repeated lines with `repeat`"));
        }
        Ok(Self {
            scanner: Scanner::new(source),
            tree,
            names,
            is_output: false,
            nesting: 0,
            newer_syntax: None,
            declaring: None,
            word_sets: Vec::new(),
            guessed_sets: Vec::new(),
            big_digits: 0,
        })
    }

    /// Notes a construct that version 1 of drawing does not know.
    fn note_newer(&mut self, span: Range<usize>) {
        if self.newer_syntax.as_ref().is_none_or(|first| span.start < first.start) {
            self.newer_syntax = Some(span);
        }
    }

    /// Runs `parse` one level deeper, so that no text can exhaust the stack.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("this nests deeper than the limit of {MAX_NESTING}");
            return Err(FormatError::new(self.scanner.here(), message).help("flatten it"));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }
}
