//! Formats of outputs: how tokens are read, and what they see of the input.

use hardcase_checkers::internal::{Allowed, OutputError, OutputFormat};
use hardcase_checkers::{Comparison, Format};

fn parse(input: &str, output: &str) -> OutputFormat {
    OutputFormat::parse(output, Some(&Format::parse(input).unwrap()))
        .unwrap_or_else(|error| panic!("{}", error.render("output.format", output)))
}

/// Each output follows `format` if its complaint is empty, and else gets a message that holds the
/// complaint. A `/` stands for a line break.
#[track_caller]
fn holds(format: &OutputFormat, input: &str, outputs: &[(&str, &str)]) {
    let input = input.replace('/', "\n");
    for (output, complaint) in outputs {
        let text = output.replace('/', "\n");
        let said =
            format.validate(input.as_bytes(), text.as_bytes()).err().map(|it| it.to_string());
        let is_expected = said
            .as_ref()
            .map_or(complaint.is_empty(), |said| !complaint.is_empty() && said.contains(complaint));
        assert!(is_expected, "{output:?}: {said:?}");
        // An observer turns the fast path off.
        let observed = format.values(input.as_bytes(), text.as_bytes());
        assert_eq!(observed.err().map(|it| it.to_string()), said);
    }
}

const CASES: &str = "t:1..9; repeat t { n:1..9; a[n]:1..9 }";

#[test]
fn any_whitespace_parts_the_tokens() {
    let format = parse(CASES, r#"repeat t { w:"YES"|"NO"; if w == "YES" { p[n]:1..n distinct } }"#);
    holds(
        &format,
        "3/2/1 1/1/1/3/1 2 3/",
        &[
            ("YES/2 1/NO/YES/3 1 2/", ""),
            ("  YES 2\t1\r/\x0cNO\x0bYES//3/1/2", ""),
            ("YES/2 3/NO/NO/", "line 2, column 3: p[2] = 3 is above its upper bound n = 2"),
            ("YES/2 2/NO/NO/", "`distinct(p)` does not hold"),
            ("NO/NO/YES/1 2/", "expected p[3], found the end of the output"),
            ("NO NO NO NO", "column 10: expected the end of the output, found `NO`"),
            ("no/NO/NO/", "w = `no` does not match"),
            ("YES/02 1/NO/NO/", "leading zero"),
            ("", "expected w, found the end of the output"),
        ],
    );
}

#[test]
fn each_round_sees_its_own_input() {
    for (output, right, wrong) in [
        ("repeat t { x:in a }", "5 7", "5 5"),
        ("repeat t { x:max(a) }", "5 7", "7 7"),
        ("repeat k=1..t { x:a[n]+k }", "6 9", "6 8"),
        ("repeat t { b[n]:1..9; require sum(b) == sum(a) }", "1 8 7", "1 8 9"),
        ("repeat t { x:0..1; require (x == 1 and increasing(a)) or a[1] == 7 }", "1 0", "0 0"),
        ("repeat t { x:0..9 }; require x == n", "2 1", "2 2"),
        ("repeat t { x:n[1] }; repeat t { y:n }", "2 2 2 1", "2 2 2 2"),
        ("repeat t { x:a[1][2] }", "5 5", "5 7"),
        ("repeat t { x:in n }", "1 2", "1 3"),
        ("b[2]:0..9; repeat t { x:count(b == n) }", "2 2 2 0", "2 2 0 2"),
        ("repeat t { n:0..n; a[n]:0 }", "1 0 0", "0 2 0 0"),
    ] {
        let format = parse(CASES, output);
        holds(&format, "2/2/4 5/1/7/", &[(right, ""), (wrong, "line 1")]);
    }
}

#[test]
fn inner_loops_and_branches_are_paired_too() {
    let nested = parse(
        "t:1..9; repeat t { q:0..9; repeat q { l:1..9 r:l..9 } }",
        "repeat t { repeat q { x:l..r } }",
    );
    let input = "3/2/1 1/2 3/0/6/5 5/6 6/7 7/8 8/9 9/4 4/";
    holds(&nested, input, &[("1 3 5 6 7 8 9 4", ""), ("1 3 5 6 7 7 9 4", "lower bound l = 8")]);
    let asked = parse(
        r#"q:1..9; repeat q { either { "add" v:1..9; "ask" k:1..9 } }"#,
        r#"repeat taken("ask") { x:k }"#,
    );
    holds(&asked, "3/ask 4/add 1/ask 6/", &[("4 6", ""), ("4 4", "lower bound k = 6")]);
    let open = parse("repeat 1..9 until eof { a:1..9 }", "repeat len(a) { x:a }");
    holds(&open, "3/8/", &[("3 8", ""), ("8 8", "upper bound a = 3")]);
}

#[test]
fn reals_are_read_as_solutions_print_them() {
    let mut format = parse("n:1..9", "x:0..n decimals 6");
    let long = format!("0.{}", "3".repeat(500));
    for right in ["1", "+.5", "2.", "-0.000", "1e-9", "1.0E-7", "2.0000019", "-0.000001", &long] {
        holds(&format, "2/", &[(right, "")]);
    }
    for wrong in ["nan", "inf", "1e999", "0x1", "1,5", "."] {
        holds(&format, "2/", &[(wrong, "is not a number")]);
    }
    holds(&format, "2/", &[("2.0001", "is outside 0..n")]);
    let mut comparison = Comparison::tokens();
    comparison.absolute_tolerance = Some(1e-3);
    format.forgive_as(&comparison);
    holds(&format, "2/", &[("2.001", "")]);
}

#[test]
fn letter_case_can_be_ignored() {
    let format = parse(
        "n:1..9",
        r#"ignore case; "Case" c:"No."(1..9); w:"Yes"|"No"; if w == "Yes" { s:[a-z]{n}; require s < "b" }"#,
    );
    let outputs =
        [("CASE nO.1 yES Ab", ""), ("case No.2 NO", ""), ("case No.2 yes Ba", "s = `ba`")];
    holds(&format, "2/", &outputs);
}

#[test]
fn phrases_sentinels_and_empty_words_take_whole_tokens() {
    let format = parse("n:1..9", r#"either { "NO WAY" } else { k:0..n; s:[a-z]{k}; z:0 }"#);
    let outputs = [("NO / WAY", ""), ("0//0", ""), ("2 ab 0", ""), ("NO WAYS", "not an integer")];
    holds(&format, "2/", &outputs);
    let format =
        parse("n:1..9", r#"repeat 0..2 until "0 0" { a:0..9 b:0..9 }; c[1..2 until eol]:1; d:2"#);
    holds(&format, "2/", &[("0 1 0/0//1 1 /2", ""), ("0 0 1 1 1/2", "past its limit of 2")]);
}

#[test]
fn a_huge_count_costs_nothing() {
    for output in [
        "k:0..1e30; a[k]:1..k distinct",
        "k:0..1e30; repeat k { u:1..k v:1..k } tree(u, v)",
        "k:0..1e30; repeat 2 { u:1..k v:1..k } connected(u, v)",
        "k:0..1e30; s:[1-2]{k}",
        "k:0..1e30; repeat k { a[0]:1 }",
    ] {
        let text = "1000000000000000000000 1 2 2 3";
        let said = parse("n:1", output).validate(&b""[..], text.as_bytes());
        assert!(matches!(said, Err(OutputError::Output(_))), "{output}");
    }
}

#[test]
fn an_invalid_input_is_not_the_outputs_fault() {
    let said = parse(CASES, "x:t").validate(&b"0\n"[..], &b"0"[..]);
    assert!(matches!(said, Err(OutputError::Input(_))));
}

#[test]
fn what_makes_no_sense_for_an_output_is_refused() {
    for (output, complaint) in [
        ("x:1..9 hidden", "nothing in an output is hidden"),
        ("x:1..9; assume \"it is right\"", "an output is not trusted"),
        ("s:[a-z ]{1..9}", "cannot hold a space"),
        ("s:[a-z]{0..9}", "an empty word"),
        ("b[0..9 until eol]:1", "cannot be empty"),
        ("x:1..n", "`n` stands for all its values"),
        ("repeat t { x:1..max(n) }", "one round's value"),
        ("# nothing", "describes no output"),
    ] {
        let error = OutputFormat::parse(output, Some(&Format::parse(CASES).unwrap())).unwrap_err();
        assert!(error.message.contains(complaint), "{output}: {error}");
    }
    assert!(OutputFormat::parse("k:1..9; a[k]:1..k", None).is_ok());
}

#[test]
fn values_know_their_place_and_their_range() {
    let format = parse(CASES, r#"repeat t { w:"YES"|"NO"; p[i=0..n-1]:1..n }"#);
    let values = format.values(&b"2\n1\n1\n2\n1 1\n"[..], b"NO 1\nYES  2 1").unwrap();
    assert_eq!(values.len(), 5);
    assert_eq!(values[2].allowed, ["YES", "NO"].map(|it| Allowed::Text(it.to_owned())));
    let value = &values[3];
    assert_eq!((value.name.as_deref(), &value.rounds[..]), (Some("p"), &[2][..]));
    assert_eq!((value.element, value.span.clone()), (Some(0), 10..11));
    assert_eq!(value.allowed, [Allowed::Number { low: 1, high: 2, scale: 0 }]);
}
