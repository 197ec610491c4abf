//! How `problem.xml` names a source and its language.

use crate::xml::Element;

/// Polygon's name for one of our languages.
pub fn source_type(language: &str) -> &str {
    match language {
        "c" => "c.gcc",
        "cpp" => "cpp.gcc13-64-winlibs-g++20",
        "python" => "python.3",
        "java" => "java21",
        "javascript" => "v8.nodejs",
        "rust" => "rust.2021",
        "pypy" => "python.pypy3-64",
        "kotlin" => "kotlin19",
        "csharp" => "csharp.dotnet-sdk-6",
        other => other,
    }
}

/// The pattern for all of Polygon's names for one of our languages.
pub fn type_pattern(language: &str) -> String {
    match source_type(language).split_once('.') {
        Some((family, _)) => format!("{family}.*"),
        None => format!("{language}*"),
    }
}

pub fn source_element(path: &str, language: &str) -> Element {
    Element::new("source").with("path", path).with("type", source_type(language))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_has_the_name_that_polygon_and_codeforces_use() {
        for (language, name, pattern) in [
            ("rust", "rust.2021", "rust.*"),
            ("javascript", "v8.nodejs", "v8.*"),
            ("pypy", "python.pypy3-64", "python.*"),
            ("java", "java21", "java*"),
            ("go", "go", "go*"),
        ] {
            assert_eq!((source_type(language), &*type_pattern(language)), (name, pattern));
        }
    }
}
