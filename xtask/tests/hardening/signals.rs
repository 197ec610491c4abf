//! Each signal finds a test that drawing does not.

use crate::support::{Workspace, has};
use crate::{RARE_SUM, added, program};

/// The wrong `body` passes the drawn tests of `problem`, and not the hardened ones.
#[track_caller]
fn catches_unseen(problem: [&str; 2], body: &str) {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.problem(problem, "");
    assert!(!workspace.rejects(body), "the drawn tests catch it already");
    workspace.harden_until(|_| workspace.rejects(body));
}

#[test]
fn an_equality_is_solved_from_its_operands() {
    catches_unseen(RARE_SUM, r#"puts("NO");"#);
}

#[test]
fn a_branch_is_taken_as_often_as_can_be() {
    let steps = |most: &str| {
        format!(
            r#"long long a = get(), b = get(), steps = 0;
               while (a > b && a < 2 * b && steps < {most}) {{ long long c = a - b; a = b; b = c; steps++; }}
               printf("%d\n", steps % 2 ? 5 : 7);"#
        )
    };
    // Its bounds keep the catalogue's Fibonacci numbers from being neighbours.
    catches_unseen(
        [
            "a:1.3e17..1.5e17 b:0.7e17..0.95e17",
            &steps("n_steps").replace(" && steps < n_steps", ""),
        ],
        &steps("5 * 5"),
    );
}

#[test]
fn a_small_extreme_is_grown_to_full_size() {
    let peaks = |kind: &str| {
        format!(
            r#"long long n = get(), a = 9, b = 9, c = 9, d = 9; {kind} count = 0;
               while (n--) {{ a = b; b = c; c = d; d = get(); count += (a == 3) * (b == 1) * (c == 4); }}
               printf("%d\n", count);"#
        )
    };
    catches_unseen(["n:1..3000; a[n]:0..9", &peaks("int")], &peaks("unsigned char"));
}

#[test]
fn a_step_of_the_answer_is_found_in_any_language() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.problem(["n:1..1e18", ""], "");
    std::fs::remove_file(workspace.path("p/solutions/accepted/a.c")).unwrap();
    // Rust is neither forked nor traced.
    workspace.write(
        "p/solutions/accepted/a.rs",
        r#"fn main() {
            let n: u64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
            println!("{}", if n.isqrt() < 7 * 11 * 13 * 17 * 19 * 23 { "low" } else { "high" });
        }"#,
    );
    let rounded = r#"puts((double)get() < 7436429.0 * 7436429 + 1 ? "low" : "high");"#;
    assert!(!workspace.rejects(rounded));
    let report = workspace.harden_until(|_| workspace.rejects(rounded));
    assert!(report["after"]["branches"].is_null(), "{report:#}");
}

#[test]
fn the_branches_of_python_are_followed() {
    let Some(workspace) = has(&["python"]).then(Workspace::new) else { return };
    workspace.write("p/problem.toml", "version = 2\nname = \"P\"\n[budget]\ntests = 30\n");
    workspace.write("p/input.format", "s:[a-d]{7}");
    let nested: String = "dbcabda"
        .chars()
        .enumerate()
        .map(|(at, letter)| format!("{}if s[{at}] == chr({}):\n", " ".repeat(at), letter as u8))
        .collect();
    workspace.write(
        "p/solutions/accepted/a.py",
        format!("s, found = input(), 0\n{nested}       found = 1\nprint(found)\n"),
    );
    let report = workspace.harden_until(|report| report["after"]["branches"] == 14);
    assert!(report["before"]["branches"].as_u64() < Some(14), "{report:#}");
    assert!(workspace.files("p/tests").values().any(|input| input == b"dbcabda\n"));
}

#[test]
fn a_wrong_solution_is_listened_to_and_caught_twice_in_its_group() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    let groups =
        "[[groups]]\nname = \"small\"\nrequire = \"a <= 1000\"\n[[groups]]\nname = \"all\"";
    workspace.problem(["a:1..1e9 b:1..1e9", r#"printf("%lld\n", get() + get());"#], groups);
    let body = r#"long long a = get(), b = get(); printf("%lld\n", a + b + (a < 1000 && b - a == 48611 * 77));"#;
    workspace.write("p/solutions/wrong_answer/Rare.c", program(body));
    let report =
        workspace.harden_until(|report| added(report).contains(&"secret/hardened-catches-rare-2"));
    let caught = ["before", "after"].map(|when| report[when]["wrong_solutions_caught"].as_u64());
    assert_eq!((caught, &report["uncaught"]), ([Some(0), Some(1)], &serde_json::json!([])));
    let checked = workspace.check(&["p", "p/solutions/wrong_answer/Rare.c"]);
    assert_eq!(checked["groups"][0]["verdict"], "WA", "{checked:#}");
}

#[test]
fn test_cases_are_packed_and_kept_valid_by_a_validator() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    let format = "t:1..50; repeat t { a:1..1e6 b:1..1e6; assume \"a is odd\" }";
    let body = r#"for (int t = get(); t--;) { long long a = get(), b = get(); puts(b - a == 77 * 1013 ? "YES" : "NO"); }"#;
    workspace.problem([format, body], "");
    workspace.write("p/samples/1.in", "1\n3 4\n");
    workspace.run(["harden", "p"]).exits(2).says("nothing checks `assume \"a is odd\"`");
    workspace.write(
        "p/odd.c",
        program("for (int t = get(); t--; get()) if (get() % 2 == 0) return 1; return 42;"),
    );
    workspace.edit("p/problem.toml", "[budget]", "[[validators]]\nprogram = \"odd.c\"\n[budget]");
    let answers = || std::fs::read_to_string(workspace.path("p/tests/secret/hardened-cases.ans"));
    workspace.harden_until(|_| answers().is_ok_and(|it| it.contains("YES") && it.contains("NO")));
}

#[test]
fn without_a_format_the_generators_seeds_are_searched() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.write(
        "p/problem.toml",
        "version = 2\nname = \"P\"\n[[generators]]\nprogram = \"gen.c\"\n",
    );
    let generator = "#include <stdio.h>\n#include <stdlib.h>\n\
        int main(int n, char **v) { for (n = 0; n < 3000; n++) printf(\"%d\\n\", 1000 + atoi(v[1]) % 13); }";
    workspace.write("p/gen.c", generator);
    workspace.write("p/solutions/accepted/a.c", program(r#"printf("%lld\n", get() - 1000);"#));
    let has_zero = |it: &serde_json::Value| it["after"]["answers"][0]["class"] == "0";
    workspace.harden_until(|report| has_zero(report) && !added(report).is_empty());
    assert!(workspace.read("p/hardened.toml").contains("generated = { test = \"secret/gen-1\""));
    std::fs::remove_dir_all(workspace.path("p/tests")).unwrap();
    workspace.run(["gen", "p", "--locked"]).exits(0);
}

#[test]
fn a_disagreement_stops_it_with_the_shrunk_input_and_nothing_written() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    let crashing = RARE_SUM[1].replace("puts(", "if (sum / 2 == 7 * 111111113LL) return 9; puts(");
    for (settings, file, body, solution, against) in [
        (
            "",
            "solutions/accepted/b.c",
            r#"puts("NO");"#,
            "accepted/b.c",
            Some("the reference solution"),
        ),
        ("brute_force = \"b.c\"", "b.c", r#"puts("NO");"#, "accepted/a.c", Some("the brute force")),
        ("", "solutions/accepted/a.c", &crashing, "the reference solution", None),
    ] {
        let _ = std::fs::remove_dir_all(workspace.path("p"));
        workspace.problem(RARE_SUM, settings);
        workspace.write(format!("p/{file}"), program(body));
        let found =
            workspace.harden_until(|report| !report["disagreement"].is_null())["disagreement"]
                .take();
        let numbers = Vec::from_iter(
            found["input"]
                .as_str()
                .unwrap()
                .split_whitespace()
                .skip(1)
                .map(|it| it.parse::<i64>().unwrap()),
        );
        assert!(
            numbers.len() <= 4 && numbers.iter().sum::<i64>() / 2 == 7 * 111_111_113,
            "{found:#}"
        );
        assert!(found["solution"].as_str().unwrap().starts_with(solution), "{found:#}");
        assert_eq!(
            found["against"].as_str().map(|it| it.starts_with(against.unwrap())),
            against.map(|_| true)
        );
        assert!(!workspace.path("p/hardened.toml").exists());
    }
}

#[test]
fn stress_listens_to_the_solution_under_test() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.write("right.c", program(r#"puts("NO");"#));
    workspace.write("wrong.c", program(RARE_SUM[1]));
    let arguments =
        ["stress", "--input", RARE_SUM[0], "--against", "right.c", "wrong.c", "--seconds", "600"];
    workspace.run(arguments).exits(1).says("in an edit of an earlier input");
}

#[test]
fn stress_tries_many_distinct_values_early() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.write("right.c", program(r#"puts("0");"#));
    let body = r#"static char seen[1000003]; int n = get(), kinds = 0;
        while (n--) kinds += !seen[get() % 1000003]++; if (kinds >= 20000) return 1; puts("0");"#;
    workspace.write(
        "wrong.c",
        program(
            &body
                .replace("!seen[get() % 1000003]++", "!seen[x = get() % 1000003], seen[x] = 1")
                .replace("int n", "int x, n"),
        ),
    );
    let arguments = [
        "stress",
        "--input",
        "n:1..1e5; a[n]:1..1e9",
        "--against",
        "right.c",
        "wrong.c",
        "--json",
        "--seconds",
        "4",
    ];
    let report = workspace.run(arguments).exits(1).json();
    assert!(report["runs"].as_u64() <= Some(40), "{}", report["runs"]);
}
