//! Checkers that lack a rule, sound ones, and their mutants.

use serde_json::Value;

use crate::support::{Workspace, has};
use crate::{assert_fires, audit, named};

/// Two different items with an even sum, in either order.
const CHECKER: &str = r#"#include <stdio.h>
#include <string.h>
int main(int, char **paths) {
  FILE *input = fopen(paths[1], "r");
  int n, a[9], i, j;
  char own[9], jury[9];
  fscanf(input, "%d", &n);
  for (i = 1; i <= n; i++) fscanf(input, "%d", a + i);
  fscanf(fopen(paths[2], "r"), "%s", jury);
  scanf("%s %d %d", own, &i, &j);
  if (!strcmp(own, "NO")) return strcmp(jury, "NO") ? 43 : 42;
  if (i == j) return 43;
  if ((a[i] + a[j]) % 2) return 43;
  return 42;
}
"#;
const SOLUTION: &str = "n, a = int(input()), list(map(int, input().split()))\n\
    pairs = [f'YES\\n{i + 1} {j + 1}' for j in range(n) for i in range(j) if (a[i] + a[j]) % 2 == 0]\n\
    print((pairs + ['NO'])[0])\n";

fn even_pair(settings: &str) -> Option<Workspace> {
    let workspace = has(&["python", "cpp"]).then(Workspace::new)?;
    let head = "version = 2\nname = 'Even'\nautomatic_tests = false\n";
    let checker = "checker = { program = 'check.cpp' }\n";
    workspace.write("even/problem.toml", format!("{head}{checker}{settings}"));
    workspace.write("even/input.format", "n:2..3\na[n]:1..2\n");
    workspace.write("even/output.format", "w:\"YES\"|\"NO\"\nif w == \"YES\" { i:1..n j:1..n }\n");
    workspace.write("even/check.cpp", CHECKER);
    workspace.write("even/solutions/accepted/pairs.py", SOLUTION);
    workspace.write("even/cases/least.in", "2\n1 1\n");
    workspace.write("even/cases/most.in", "3\n1 2 2\n");
    Some(workspace)
}

fn of_checker(report: &Value) -> &Value {
    report["checks"].as_array().unwrap().iter().find(|check| check["name"] == "checker").unwrap()
}

#[test]
fn a_missing_rule_is_shown_on_an_input_that_no_test_has() {
    let Some(workspace) = even_pair("") else { return };
    workspace.edit("even/check.cpp", "  if (i == j) return 43;\n", "");
    let report = audit(&workspace, "./even");
    assert_fires(&report, "checker-lenient", "error", "better than the reference's answer");
    let findings = report["findings"].as_array().unwrap();
    let witness = &findings.iter().find(|it| it["name"] == "checker-lenient").unwrap()["witness"];
    assert_eq!(witness["answer"], "NO\n");
    assert!(witness["output"] == "YES\n1 1\n" || witness["output"] == "YES\n2 2\n", "{witness}");

    // This one rejects every other verdict than the jury's, and so never contradicts it.
    let compares = "  if (strcmp(own, jury)) return 43;\n  if (!strcmp(own";
    workspace.edit("even/check.cpp", "  if (!strcmp(own", compares);
    assert_fires(&audit(&workspace, "./even"), "checker-lenient", "warning", "says `NO`");
}

#[test]
fn a_sound_checker_is_in_doubt_until_the_setter_lists_a_wrong_output() {
    let Some(workspace) = even_pair("") else { return };
    let report = audit(&workspace, "./even");
    assert_eq!(named(&report, "checker-lenient"), [""; 0]);
    assert_eq!(of_checker(&report)["unsure"], true);
    assert!(of_checker(&report)["summary"].as_str().unwrap().contains("could not tell"));

    let is_unsure_with = |output: &str| {
        let listed = format!("[[checker_tests]]\ntest = 'most'\nreject = ['{output}']\n");
        of_checker(&audit(&even_pair(&listed).unwrap(), "./even"))["unsure"].clone()
    };
    // The format rejects this one, so it says nothing about the checker.
    assert_eq!(is_unsure_with("YES 4 4"), true);
    assert_eq!(is_unsure_with("YES 1 1"), false);
}

#[test]
fn a_mutant_of_the_checker_shows_the_rule_that_no_listed_output_exercises() {
    let Some(workspace) = has(&["python"]).then(Workspace::new) else { return };
    let settings = "version = 2\nname = 'Two'\nchecker = { function = 'check.py' }\n\
        [[checker_tests]]\ninput = '2'\nreject = ['2 1']\n";
    workspace.write("two/problem.toml", settings);
    workspace.write("two/input.format", "n:2..2\n");
    workspace.write("two/output.format", "i:1..n j:1..n\n");
    workspace.write("two/solutions/accepted/two.py", "print(1, input())\n");
    let function = "from hardcase import reject\n\ndef check(test, answer, output):\n    \
        if output.i is None: reject('never')\n    \
        if output.i is output.j: reject('the same')\n    \
        if output.i is test.n: reject('the last')\n";
    workspace.write("two/check.py", function);
    let report = workspace.run(["audit", "./two", "--mutate", "--json"]).json()[0].take();
    let dropped = |line: usize| {
        let mut mutants = report["checker"]["mutants"].as_array().unwrap().iter();
        mutants.find(|it| it["kind"] == "dropped condition" && it["line"] == line).unwrap()
    };
    assert_eq!(dropped(4)["fate"], "undecided");
    assert_eq!((&dropped(5)["fate"], &dropped(5)["verdict"]), (&"unlisted".into(), &"WA".into()));
    assert_eq!(dropped(5)["witness"]["output"], "1 1\n");
    assert_eq!(dropped(6)["caught_by"], "problem.toml:6");
}
