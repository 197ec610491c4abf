//! The table from which a translator starts.

use hardcase_base::{Error, Result};

use super::table::BUILT_IN;
use crate::languages::{base, is_language};

const PREFACE: &str = "\
# The words that hardcase adds to a statement. Above each key is what it says while the key is empty.
# A phrase is one line of Markdown, and keeps its {placeholders} in any order. Fill in only what you
# need: `hardcase statement` names the keys that your statement still lacks.
";

const ASSUME: &str = "
# Your translation of each `assume` in input.format, as in: \"n is even\" = '$n$ ist gerade'
[assume]
";

/// What a problem's own table for `language` is called.
pub fn phrases_file_name(language: &str) -> String {
    format!("phrases.{language}.toml")
}

/// A table for `language` in which every key is empty, below a comment with its built-in text.
pub fn starting_phrases(language: &str) -> Result<String> {
    if !is_language(language) {
        let reason = format!("`{language}` is not a language code; write one such as de or pt-BR");
        return Err(Error::Request(reason));
    }
    let english = BUILT_IN[0].1;
    let own = BUILT_IN.iter().find(|(code, _)| *code == base(language)).map_or(english, |it| it.1);
    let mut table = PREFACE.to_owned();
    // The built-in tables have each entry on one line.
    for line in english.lines() {
        table += &match line.split_once(" = ").filter(|it| it.1.starts_with(['"', '['])) {
            Some((key, in_english)) => {
                let in_own = own.lines().find_map(|it| it.strip_prefix(key)?.strip_prefix(" = "));
                let empty = if in_english.starts_with('[') { "[]" } else { "\"\"" };
                format!("# {}\n{key} = {empty}\n", in_own.unwrap_or(in_english))
            }
            None => format!("{line}\n"),
        };
    }
    Ok(table + ASSUME)
}
