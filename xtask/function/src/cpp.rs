//! A function in C++. Its file gets the runtime and the types before it, and `main` after it.

use hardcase_base::text::decode;
use hardcase_exec::Listing;

use crate::layout::{Layout, Slot, Type};

/// The keywords and macros that a format may have as names. Such a member gets a `_` after it.
const RESERVED: &str = "alignas alignof asm auto bitand bitor bool break case catch char class \
    compl concept const consteval constexpr constinit continue decltype default delete do double \
    enum errno explicit export extern false float for friend goto inline int linux long mutable \
    namespace new noexcept nullptr operator private protected public register requires return \
    short signed sizeof static stderr stdin stdout struct switch template this throw true try \
    typedef typeid typename union unix unsigned using virtual void volatile while xor EOF NULL";

const NO_FUNCTION: &str = "define `void check(const Input& test, const Output& answer, const \
    Output& output)` in it, or `check_case`; a checker with a `main` is a `program`";
const NO_CASES: &str = "`check_case` needs a `repeat` in output.format with the input's count; \
    add one, or define `check`";

/// The checker around the user's `listing`, whose main file they call `name`.
pub fn wrap(mut listing: Listing, name: &str, layout: &Layout) -> Result<Listing, &'static str> {
    let source = listing.files.remove(&listing.main).unwrap_or_default();
    let text = decode(&source).to_string();
    let mut calls = String::new();
    if mentions(&text, "check_case") {
        let counter = member(layout.case_counter().ok_or(NO_CASES)?);
        calls += &format!(
            "    hardcase::each_case<InputCase, OutputCase>(files, files.test.{counter}.size(),\n        \
             [](auto& test, auto& answer, auto& output) {{ return check_case(test, answer, output); }});\n"
        );
    }
    // Beside `check_case`, a `check` of other things is the setter's own helper.
    if mentions(&text, "check") && (calls.is_empty() || takes_input(&text, "check")) {
        calls +=
            "    hardcase::call([&] { return check(files.test, files.answer, files.output); });\n";
    }
    if calls.is_empty() {
        return Err(NO_FUNCTION);
    }
    let (input, output) = layout.sides();
    let name = name.replace(|c: char| c.is_control() || "\"\\?".contains(c), "_");
    let before = format!(
        "{}\n{}\n{}\n#line 1 \"{name}\"\n",
        include_str!("runtime.hpp"),
        types("Input", input),
        types("Output", output)
    );
    // `signed`, because `int` may be a macro by now.
    let after = format!(
        "\n\n#line 1 \"the call of the function in {name}\"\n\
         signed main(signed, char** paths) {{\n    \
         static hardcase::Files<Input, Output> files(paths);\n{calls}    hardcase::finish();\n}}\n"
    );
    let whole = [before.as_bytes(), &source, after.as_bytes()].concat();
    listing.files.insert(listing.main.clone(), whole);
    Ok(listing)
}

/// Whether `function` stands before a `(`, in the code of `source`.
fn mentions(source: &str, function: &str) -> bool {
    after_each(&only_code(source), function).next().is_some()
}

/// Whether `function` is declared in `source` with a first parameter that can take an `Input`.
fn takes_input(source: &str, function: &str) -> bool {
    after_each(&only_code(source), function).any(|rest| {
        let first = rest.split([',', ')']).next().unwrap_or_default();
        first.split(|c: char| !c.is_alphanumeric()).any(|word| word == "Input" || word == "auto")
    })
}

/// What follows each `function(` in `code`.
fn after_each<'a>(code: &'a str, function: &'a str) -> impl Iterator<Item = &'a str> {
    code.match_indices(function).filter_map(move |(at, _)| {
        let is_whole = !code[..at].ends_with(|c: char| c.is_alphanumeric() || "_.".contains(c));
        code[at + function.len()..].trim_start().strip_prefix('(').filter(|_| is_whole)
    })
}

/// `source` with a space for each comment and each quoted text.
fn only_code(mut source: &str) -> String {
    let mut code = String::new();
    while let Some(start) = source.find(['/', '"', '\'']) {
        let (before, rest) = source.split_at(start);
        // A `'` after a digit parts the digits of a number.
        let length = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n'),
            [b'/', b'*', ..] => rest[2..].find("*/").map(|end| end + 4),
            [b'/', ..] => Some(1),
            [b'\'', ..] if before.ends_with(|c: char| c.is_ascii_digit()) => Some(1),
            _ => Some(quoted_length(rest.as_bytes())),
        };
        code.extend([before, " "]);
        source = &rest[length.unwrap_or(rest.len())..];
    }
    code + source
}

/// How long the quoted text is with which `text` starts. It ends with its line at the latest.
fn quoted_length(text: &[u8]) -> usize {
    let mut at = 1;
    while text.get(at).is_some_and(|&byte| byte != text[0] && byte != b'\n') {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}

fn member(slot: &Slot) -> String {
    let is_reserved = RESERVED.split_whitespace().any(|word| word == slot.name);
    format!("{}{}", slot.name, if is_reserved { "_" } else { "" })
}

fn type_of(kind: Type, depth: usize) -> String {
    let single = match kind {
        Type::Integer => "long long",
        Type::Wide => "__int128",
        Type::Real => "double",
        Type::Big | Type::Word => "std::string",
    };
    format!("{}{single}{}", "std::vector<".repeat(depth), ">".repeat(depth))
}

/// The struct `name` for a whole file, and one that refers to one case of it.
fn types(name: &str, slots: &[Slot]) -> String {
    let [mut members, mut reads, mut references, mut picks] = [const { String::new() }; 4];
    for slot in slots {
        let (member, depth) = (member(slot), slot.depth - usize::from(slot.is_per_case));
        members += &format!("    {} {member}{{}};\n", type_of(slot.kind, slot.depth));
        reads += &format!("    file.read(values.{member});\n");
        references += &format!("    const {}& {member};\n", type_of(slot.kind, depth));
        picks += &format!("values.{member}{}, ", if slot.is_per_case { "[at]" } else { "" });
    }
    format!(
        "struct {name} {{\n{members}}};\nstruct {name}Case {{\n{references}}};\n\
         inline void read_values(hardcase::File file, {name}& values) {{\n{reads}}}\n\
         inline {name}Case values_of_case(const {name}& values, size_t at) {{ return {{{picks}}}; }}\n"
    )
}

#[cfg(test)]
mod tests {
    use super::{mentions, takes_input};

    #[test]
    fn a_helper_of_the_same_name_takes_no_input() {
        assert!(takes_input("void check(const Input &a, Output b, Output c)", "check"));
        assert!(!takes_input(
            "bool check(long long a, Input b); void check_case(InputCase a)",
            "check"
        ));
    }

    #[test]
    fn only_code_names_a_function() {
        for before in ["/* http://a */", "// /*\n", r#"auto s = "/*\"é";"#, "'\"', 1'000 / 2;"] {
            assert!(mentions(&format!("{before} void check (A a) {{}} // b"), "check"), "{before}");
        }
        for source in [
            "// check(a)",
            "/* check(\n) */",
            "void check_case(",
            "recheck(",
            "\" check(\"",
            "a.check(",
        ] {
            assert!(!mentions(source, "check"), "{source}");
        }
    }
}
