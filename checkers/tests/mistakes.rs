//! Mistakes in a format are shown at their place, with what to do.

use hardcase_checkers::Format;

#[test]
fn a_mistake_is_underlined_as_a_compiler_would() {
    let source = "count:1..9\na[cuont]:1..9\n";
    let shown = Format::parse(source).unwrap_err().render("input.format", source);
    let wanted = "\
`cuont` is not declared
 --> input.format:2:3
  |
2 | a[cuont]:1..9
  |   ^^^^^
  |
  = help: did you mean `count`?";
    assert_eq!(shown, wanted);
}

#[test]
fn each_mistake_names_its_cause_and_its_place() {
    for (source, place, cause) in [
        ("", "", "describes no input"),
        ("n:9..1", "9..1", "range is empty"),
        ("n:1..9 n:1..9", "n", "declared twice"),
        ("n:1..9; a[n]:1..9; b:1..a", "a", "stands for all its values"),
        ("n:1..9; repeat n { a:1..9", "{", "never closed"),
        ("n:1..9 }", "}", "closes nothing"),
        ("n:1..9; repaet n { a:1..9 }", "repaet", "did you mean `repeat`"),
        ("n:1..9 require n > 1", "require", "line of its own"),
        ("n:1..9; require n = 1", "=", "write `==`"),
        ("n:1..9; require n", "n", "expected a condition"),
        ("n:1..9; require 1 > 2", "1 > 2", "never hold"),
        ("n:1..9; m:1..2n", "n", "product with `*`"),
        ("n:1..1e40", "1e40", "128 bits"),
        ("n:1..2^127", "2^127", "128 bits"),
        ("n:1..1/0", "1/0", "divides by zero"),
        ("x:0..0.5", "0.5", "decimals 1"),
        ("x:0.0..1.0", "0.0", "decimals 0..6"),
        ("n:1-100", "1-100", "two dots"),
        ("n:[1,100]", "[1,100]", "two dots"),
        ("s:[^a]{3}", "[^a]", "cannot be negated"),
        ("n:1..10**9", "*", "`10^9`"),
        ("w:yes|no", "yes", "goes in quotes"),
        ("t:1..9; repeat t { n:1..9; require sum(n) < 9 }", "n", "after the `}`"),
        ("repeat 2 { u:1..9 }; repeat 2 { u:1..9 }; require u > 1", "u", "rename the others"),
        ("repeat 2 { u:1..9; repeat 2 { u:1..9 } }", "u", "declared twice"),
        ("s:[z-a]{3}", "[z-a]", "runs backwards"),
        ("s:[a-z]+", "+", "length in braces"),
        ("s:[a-z ]{3} n:1..9", "s:[a-z ]{3}", "end of its line"),
        ("s:[a-z]{3}; require s > 1", "1", "expected a word"),
        ("a[3]:1..9 distinkt", "distinkt", "did you mean `distinct`"),
        ("a[3][3]:1..9", "[", "`repeat` of rows"),
        ("a[1..3]:1..9", "1..3", "one number"),
        ("repeat 3 { u:1..9 } tree(u)", "tree(u)", "two integer ends"),
        ("repeat 3 { a[2]:1..9 } distinct(a)", "a", "exactly once in each round"),
        ("repeat 3 { require 1 < 2 }", "repeat 3", "reads nothing"),
        (r#"either { "a" x:1..9; "a" y:1..9 }"#, r#""a""#, "different literal"),
        ("n:1..9; require sqrt(n) < 2", "sqrt", "not a function"),
        ("n:1..9\u{a0}m:1..9", "\u{a0}", "expected a value"),
    ] {
        let error = Format::parse(source).expect_err(source);
        assert_eq!(&source[error.span.clone()], place, "{source}");
        assert!(error.render("f", source).contains(cause), "{}", error.render("f", source));
    }
}

#[test]
#[rustfmt::skip]
fn each_mistake_in_a_construct_of_version_2_names_its_cause_and_its_remedy() {
    for (source, place, cause, remedy) in [
        ("n:1..9; require distinct(n)", "n", "loop that has ended", "about an array"),
        ("repeat 2 { x:1..9; require distinct(x) }", "x", "loop that has ended", "after its `}`"),
        ("a[2]:1..9; b[2]:1..9; require distinct(a, b)", "b", "exactly once", "one loop's own"),
        ("a[i=1..2]:1..9; b[i=1..2]:1..9; require i > 0", "i > 0", "several loops", "name of its own"),
        ("n:1..9; x:in n", "n", "one value here", "takes an array"),
        ("x:in 1..9", "1", "a list or a set", "`x:1..9`"),
        ("a[2]:0..1 decimals 1; x:in a", "a", "real numbers", "integers or words"),
        ("repeat 2 { s:[a-z ]{3} }; x:in s", "in s", "may hold spaces", "`require x in s`"),
        ("n:1..9; require n[1] == 1", "n", "no subscripts", "picks from a word"),
        ("repeat 2 { a[2]:1..9 }; require a[1] == 1", "a[1]", "rows and columns", "`a[r][c]`"),
        ("n:1..9; require unique(n) < 2", "unique(n)", "these arguments", "`unique(a)` of a list"),
        ("s:[a-z]{3} prime", "prime", "range of integers", "`p:2..1e9 prime`"),
        ("p:2..1e20 prime", "prime", "limit of 2^64", "lower its bound"),
        ("repeat 3 { n:1..9 }; sum(n) <= 9", "sum", "expected a value", "`require sum(n) <= 2e5`"),
        ("repeat 3 { n:1..9 }; assume sum(n) <= 9", "sum", "in double quotes", "`require`"),
        ("s:string", "string", "not declared", "`s:[a-z]{n}`"),
        ("n:int", "int", "not declared", "`n:1..2e5`"),
        ("repeat until EOF { x:1..9 }", "until", "not declared", "`repeat 1..100 until eof`"),
        ("p:2..99 primes", "primes", "expected a value", "did you mean `prime`"),
        ("s:[a-z(]{4} balanced", "balanced", "pair of brackets", "`s:[()]{2..100} balanced`"),
        ("n:1..9; require balanced(n)", "balanced(n)", "these arguments", "of a word"),
        ("n:1..9 x:big 0..n", "n", "expected a number", "constant integers"),
        ("n:1..9 x:big 0..9; require x < n", "n", "cannot be compared", "or a constant"),
        ("x:big 1-2..9", "1-2", "cannot be negative", "at 0"),
        ("x:big 10^9..5", "10^9..5", "range is empty", "lower bound first"),
        ("x:big 0..10^2000000", "10^2000000", "past the limit", "a million digits"),
        ("repeat 3 { x:1..9 } convex(x)", "convex(x)", "two coordinates", "`convex(x, y)`"),
        ("repeat 3 { x:1..9 y:1..9 } polygon", "polygon", "which names", "`polygon(x, y)`"),
        ("repeat 3 { u:1..9 v:1..9 } reaches(u, v)", ")", "expected `,`", "`reaches(u, v, 1, n)`"),
        ("repeat 3 { u:1..9 v:1..9 } reaches(u, v, 1, u)", "u", "before the loop", "`reaches(u, v, 1, n)`"),
        ("repeat 3 { u:1..9 } star(u)", "star(u)", "two integer ends", "`star(u, v)`"),
        ("a[3]:1..9 symmetric", "symmetric", "rows of a matrix", "`repeat n { a[n]:0..9 } symmetric(a)`"),
        ("a[1..9 until eof]:1..9", "eof", "expected `eol`", "`a[1..100 until eol]`"),
        ("a[1..9 until eol]:1..9 b:1..9", "a[1..9 until eol]:1..9", "end of its line", "line of its own"),
        (r#"either { "a"; "b" }; require taken("c") > 0"#, r#""c""#, "no branch", "first literal"),
        ("x:1..9; add x to S", "S", "not a set", "put `set S` before"),
        ("x:1..9; set x", "x", "is taken", "another name"),
        ("x:1..9; set S; remove x in S", "in", "expected `from`", "`remove x from S`"),
        ("x:1..9 w:[a-z]; set S; add x to S; add w to S", "w", "expected", "only integers, or only words"),
        ("set S; x:1..S", "S", "is a set", "`len(S)`"),
        ("repeat 2 { set S; x:1..9 }; y:in S", "S", "has ended", "declare it before"),
        ("repeat 2 { x:1..9 } hidden", "hidden", "not a trait", "follows the range of a value"),
    ] {
        let error = Format::parse(source).expect_err(source);
        let shown = error.render("f", source);
        assert_eq!(&source[error.span.clone()], place, "{shown}");
        assert!(error.message.contains(cause), "{shown}");
        assert!(error.help.is_some_and(|help| help.contains(remedy)), "{shown}");
    }
}

#[test]
fn nesting_size_and_depth_have_limits() {
    for (source, limit) in [
        (format!("n:1..{}1", "(".repeat(9000)), "limit of 32"),
        (format!("n:1..{}1", "-".repeat(9000)), "limit of 32"),
        (format!("n:1..1{}", "^1".repeat(9000)), "limit of 32"),
        ("repeat 1 { ".repeat(5000), "limit of 32"),
        (format!("n:1..9; {} {{ }}", "if n == 1 { } else ".repeat(3000)), "limit of 32"),
        (format!("n:1..1{}", "+1".repeat(9000)), "limit of 100"),
        ((0..2000).map(|name| format!("v{name}:1;")).collect(), "at most 1000 names"),
        ("#".repeat(70_000), "64 KiB"),
    ] {
        let error = Format::parse(&source).unwrap_err();
        assert!(error.message.contains(limit), "{error}");
    }
}
