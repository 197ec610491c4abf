//! What a statement says of a group.

use std::collections::BTreeMap;

/// A group's description, in Markdown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Description {
    /// The same text in every statement.
    ForAll(String),
    /// A text for each language, by its code, such as `en` or `pt-BR`. There is at least one.
    ByLanguage(BTreeMap<String, String>),
}

impl Description {
    /// The text for a statement in `language`. That for `pt` also serves `pt-BR`.
    pub fn in_language(&self, language: &str) -> Option<&str> {
        let texts = match self {
            Self::ForAll(text) => return Some(text),
            Self::ByLanguage(texts) => texts,
        };
        let text_for = |wanted: &str| {
            let found = texts.iter().find(|(code, _)| code.eq_ignore_ascii_case(wanted));
            found.map(|(_, text)| text.as_str())
        };
        text_for(language).or_else(|| text_for(language.split(['-', '_']).next()?))
    }
}
