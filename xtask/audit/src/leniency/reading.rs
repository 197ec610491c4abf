//! An output as words, with the name and the list that the format gives to each.

use std::ops::Range;

use hardcase_checkers::internal::tree::{
    Count, Domain, Expr, Field, Item, Part, ScopeId, ScopeKind, Statement, Tree, VarId,
};
use hardcase_checkers::internal::{Observer, OutputError, OutputFormat, State};
use hardcase_generators::internal::is_named_like_cases;

/// One value or literal of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    pub starts_line: bool,
}

/// Where a word stands in the format.
#[derive(Clone, Copy, Debug)]
pub struct Role {
    /// A literal has none.
    pub var: Option<VarId>,
    /// Whether it is in no array or `repeat`, other than that of the test cases.
    pub is_lone: bool,
}

/// An output that follows its format, laid out in the lines of that format.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub words: Vec<Word>,
    /// One for each word.
    pub roles: Vec<Role>,
    /// The arrays and the `repeat`s, each as the words of its rounds. No round is empty.
    pub lists: Vec<Vec<Range<usize>>>,
}

/// How far some words follow a format.
pub enum Fit {
    Whole(Reading),
    /// They do so far, and more must come.
    Start,
    Broken,
}

/// An output's format, and what has been worked out from it.
pub struct Grammar<'a> {
    format: &'a OutputFormat,
    pub fields: Vec<&'a Field>,
    pub literals: Vec<&'a str>,
    /// The items that start a line.
    line_starts: Vec<&'a Item>,
    /// The `repeat` of the test cases, and the input's name that counts them.
    pub cases: Option<(ScopeId, VarId)>,
}

impl<'a> Grammar<'a> {
    pub fn new(format: &'a OutputFormat) -> Self {
        let (fields, literals, line_starts) = Default::default();
        let tree = format.tree();
        let mut grammar = Self { format, fields, literals, line_starts, cases: cases_of(tree) };
        Statement::visit(&tree.output.body, &mut |statement| {
            let Statement::Line(items) = statement else { return };
            grammar.line_starts.extend(items.first());
            for item in items {
                match item {
                    Item::Literal(text) => grammar.literals.push(text),
                    Item::Value(field) | Item::Array(_, field) => grammar.fields.push(field),
                }
            }
        });
        grammar
    }

    pub fn tree(&self) -> &'a Tree {
        self.format.tree()
    }

    /// `output` as words, if it follows the format.
    pub fn read(&self, input: &str, output: &str) -> Option<Reading> {
        let (reading, result) = self.observe(input, output);
        result.is_ok().then_some(reading)
    }

    pub fn fit(&self, input: &str, words: &[Word]) -> Fit {
        match self.observe(input, &text_of(words)) {
            (reading, Ok(())) => Fit::Whole(reading),
            (reading, Err(OutputError::Output(fault)))
                if reading.words.len() == words.len() && fault.bound.is_none() =>
            {
                Fit::Start
            }
            _ => Fit::Broken,
        }
    }

    /// Whether the format cannot tell two words apart.
    pub fn is_same(&self, left: &Word, right: &Word) -> bool {
        left.text == right.text
            || self.tree().output.ignores_case && left.text.eq_ignore_ascii_case(&right.text)
    }

    /// Whether the format spells `word` out: as a literal, or as one choice of a name.
    pub fn is_fixed_word(&self, word: &Word) -> bool {
        let choices = self.fields.iter().flat_map(|field| match &field.domain {
            Domain::Words(alternatives) => &alternatives[..],
            Domain::Numbers(_) | Domain::Among(_) => &[],
        });
        let choices = choices.filter_map(|parts| match &parts[..] {
            [Part::Text(text)] => Some(text.as_str()),
            _ => None,
        });
        choices.chain(self.literals.iter().copied()).any(|it| it.eq_ignore_ascii_case(&word.text))
    }

    fn observe(&self, input: &str, output: &str) -> (Reading, Result<(), OutputError>) {
        let mut reader =
            Reader { grammar: self, output, reading: Reading::default(), open: vec![] };
        let result = self.format.observe(input.as_bytes(), output.as_bytes(), &mut reader);
        (reader.reading, result)
    }
}

/// The output's `repeat t`, if it has nothing else and `t` counts test cases.
fn cases_of(tree: &Tree) -> Option<(ScopeId, VarId)> {
    let [Statement::Repeat(rounds, _)] = &tree.output.body[..] else { return None };
    let (Count::Times(last) | Count::Indexed { to: last, .. }) = &rounds.count else { return None };
    let Expr::Var(count) = last.expr else { return None };
    is_named_like_cases(tree, count).then_some((rounds.scope, count))
}

pub fn text_of(words: &[Word]) -> String {
    let mut text = String::new();
    for (position, word) in words.iter().enumerate() {
        text.extend((position > 0).then_some(if word.starts_line { '\n' } else { ' ' }));
        text += &word.text;
    }
    text + "\n"
}

/// A scope that is being read, and the position of the word that starts each of its rounds.
struct OpenScope {
    is_list: bool,
    starts: Vec<usize>,
}

struct Reader<'a> {
    grammar: &'a Grammar<'a>,
    output: &'a str,
    reading: Reading,
    open: Vec<OpenScope>,
}

impl Reader<'_> {
    fn add(&mut self, span: Range<u64>, var: Option<VarId>, starts_line: bool) {
        let text =
            self.output.get(span.start as usize..span.end as usize).unwrap_or_default().trim();
        if !text.is_empty() {
            self.reading.words.push(Word { text: text.to_owned(), starts_line });
            self.reading.roles.push(Role { var, is_lone: !self.open.iter().any(|it| it.is_list) });
        }
    }
}

impl Observer for Reader<'_> {
    fn token(&mut self, field: &Field, span: Range<u64>, _: &State<'_>) {
        if field.var < self.grammar.tree().output.first_var {
            return;
        }
        let is_first_round = self.open.last().is_some_and(|it| it.starts.len() == 1);
        let starts_line = self.grammar.line_starts.iter().any(|item| match item {
            Item::Value(first) => first.var == field.var,
            Item::Array(_, first) => first.var == field.var && is_first_round,
            Item::Literal(_) => false,
        });
        self.add(span, Some(field.var), starts_line);
    }

    fn literal(&mut self, text: &str, span: Range<u64>) {
        let is_it = |item: &&Item| matches!(item, Item::Literal(first) if first == text);
        let is_sentinel = !self.grammar.literals.contains(&text);
        self.add(span, None, is_sentinel || self.grammar.line_starts.iter().any(is_it));
    }

    fn enter(&mut self, scope: ScopeId, _: i128, _: &State<'_>) {
        let tree = self.grammar.tree();
        let is_list = scope >= tree.output.first_scope
            && tree.scopes[scope].kind != ScopeKind::Branch
            && self.grammar.cases.is_none_or(|(cases, _)| cases != scope);
        self.open.push(OpenScope { is_list, starts: Vec::new() });
    }

    fn round(&mut self) {
        if let Some(scope) = self.open.last_mut() {
            scope.starts.push(self.reading.words.len());
        }
    }

    fn leave(&mut self) {
        let Some(OpenScope { is_list: true, mut starts }) = self.open.pop() else { return };
        starts.push(self.reading.words.len());
        starts.dedup();
        if starts.len() > 1 {
            self.reading.lists.push(starts.windows(2).map(|it| it[0]..it[1]).collect());
        }
    }
}
