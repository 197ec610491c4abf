use hardcase_checkers::Format;

use super::{constraints, group_condition};
use crate::phrases::OwnTables;

const LANGUAGES: [&str; 2] = ["en", "ko"];

fn said(source: &str, language: &str) -> String {
    constraints(Format::parse(source).unwrap().tree(), &OwnTables::default().phrases(language))
}

#[test]
fn every_construct_is_typeset_in_both_languages() {
    let all = include_str!("../../../../generators/tests/formats-v2.txt");
    for source in all.lines().filter(|line| !line.starts_with('#')) {
        let [english, korean] = LANGUAGES.map(|language| said(source, language));
        assert_eq!(english.lines().count(), korean.lines().count(), "{source}");
        // What cannot be typeset is shown as code, and these formats quote only single tokens.
        let mut code = english.split('`').skip(1).step_by(2);
        assert!(code.all(|text| !text.contains(' ')), "{english}");
        let prose: String = korean.split(['$', '`']).step_by(2).collect();
        assert!(!prose.contains(|c: char| c.is_ascii_alphabetic()), "{korean}");
    }
}

#[test]
#[rustfmt::skip]
fn the_constructs_of_version_2_are_said_in_words() {
    const EDGES: &str = "repeat 3 { u:1..4 v:1..4 }";
    for (source, english, korean) in [
        ("a[3]:1..9; require distinct(a)", "All $a_{i}$ are distinct.", "$a_{i}$ 값은 모두 서로 다르다."),
        ("a[i=1..3]:1..9; require a != i", r"$a_{i} \ne i$ for every $i$", r"모든 $i$에 대해 $a_{i} \ne i$"),
        ("a[3]:1..9; x:in a", "$x$ is one of the values of $a$", "$x$: $a$의 값 중 하나"),
        ("a[3]:1..9; x:1..9; require x not in a", r"$x \notin a$", r"$x \notin a$"),
        (r#"repeat 2 { g:[.#]{2} }; require g[1][2] == ".""#, r"$g_{1, 2} = \texttt{.}$", "g_{1, 2}"),
        ("s:[a-z]{9}; require unique(s) <= 5", "different characters in $s$ is at most $5$.", "문자의 개수는 $5$ 이하이다."),
        ("p:2..99 prime", r"$2 \le p \le 99$, and $p$ is a prime", "(소수)"),
        ("p:2..99; require not prime(p)", "$p$ is not a prime.", "$p$ 값은 소수가 아니다."),
        ("s:[()]{8} balanced", "whose brackets are balanced", "괄호의 짝이 모두 맞는다"),
        ("x:big 0..10^5000-1", r"$0 \le x \le 10^{5000} - 1$", "불필요한 0이 없는 정수"),
        ("x:big 0..1e50; require x > 1e18 and len(x) != 30", r"$x > 10^{18} \;\land\; \mathrm{digits}(x) \ne 30$", "자릿수"),
        (&format!("{EDGES} convex(u, v)"), "the corners of a convex polygon", "볼록 다각형"),
        (&format!("{EDGES} reaches(u, v, 1, 4)"), "lead from vertex $1$ to vertex $4$.", "$1$번 정점에서 $4$번 정점으로"),
        (&format!("{EDGES}; require star(u, v)"), "on the vertices $1$ to $4$ form a star", "한 정점이 나머지 모든 정점과"),
        ("repeat 2 { a[2]:0..9 } symmetric(a)", "The rows of $a$ form a symmetric matrix.", "대칭 행렬"),
        ("a[1..5 until eol]:1..9", "the line ends with $1$ to $5$ such values", "줄 끝까지"),
        (r#"either { "a"; "b" }; require taken("a") == 0"#, "lines that start with `a` is $0$.", "줄의 개수는 $0$개이다."),
        ("x:1..9; set S; add x to S; remove last from S", "its newest value is removed.", "가장 나중에 넣은 값"),
    ] {
        for (language, wanted) in [("en", english), ("ko", korean)] {
            let text = said(source, language);
            assert!(text.contains(wanted), "{text}");
        }
    }
}

#[test]
fn nothing_names_a_hidden_value() {
    for source in [
        "n:1..9 secret:1..777 hidden; require secret != n",
        r#"n:1..9 "+" secret:1..777 hidden; lo:1..secret s:[a-z]{secret}; p:2..secret prime"#,
        "n:1..9; secret[n]:1..777 distinct hidden; x:in secret; require increasing(secret)",
        "n:1..9 secret:1..777 hidden; a[secret]:1..9; b[i=1..secret]:1..9; c[1..secret until eol]:1",
        "n:1..9 secret:1..777 hidden; repeat secret { u:1..secret v:1..n } tree(u, v)",
        "n:1..9 secret:1..n hidden; repeat n { u:1..n v:1..n } reaches(u, v, 1, secret)",
        "n:1..9 secret:1..777 hidden; if secret > 5 { x:1..9 } else { y:1..9 }",
        "n:1..9; set S; repeat n { secret:1..777 hidden; add secret to S }; x:in S",
    ] {
        let mut format = Format::parse(source).unwrap();
        let condition = format.add_condition("n <= 5 and max(secret) < 777").ok();
        for language in LANGUAGES {
            let text = said(source, language)
                + &condition.map_or(String::new(), |at| {
                    group_condition(format.tree(), at, &OwnTables::default().phrases(language))
                });
            assert!(text.contains(r"$1 \le n \le 9$") && text.contains(r"$n \le 5$"), "{text}");
            assert!(!text.contains("secret") && !text.contains("777"), "{text}");
        }
    }
}
