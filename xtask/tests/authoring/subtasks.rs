//! Groups as subtasks: their scores, and the solutions that say what they should earn.

use serde_json::{Value, json};

use crate::support::{Workspace, has};

const PARTIAL: &str = "ladder/solutions/partially_accepted";

/// A problem with every rule, and a chain of dependencies.
fn ladder() -> Option<Workspace> {
    let workspace = has(&["python"]).then(Workspace::new)?;
    workspace.copy_problem("xtask/tests/publishing/problems/ladder");
    Some(workspace)
}

/// A solution with this `comment` that is wrong wherever `is_wrong` holds.
fn solution(comment: &str, is_wrong: &str) -> String {
    format!("# {comment}\nn = int(input())\nprint(-1 if {is_wrong} else 2 * n)\n")
}

fn scores(reports: &Value) -> Vec<f64> {
    let score = |report: &Value| (report["score"].as_f64().unwrap() * 100.0).round() / 100.0;
    reports.as_array().unwrap().iter().map(score).collect()
}

#[test]
fn a_package_scores_as_its_problem_does() {
    let Some(workspace) = ladder().filter(|_| has(&["cpp"])) else { return };
    let wanted = [100.0, 6.67, 60.0, 46.67, 10.0, 0.0];
    let folders = ["accepted", "partially_accepted", "wrong_answer"];
    let [right, partial, wrong] = folders.map(|it| format!("ladder/solutions/{it}"));
    let check = |problem: &str| scores(&workspace.check(&[problem, &right, &partial, &wrong]));
    assert_eq!(check("./ladder"), wanted);
    for judge in ["kattis", "plain"] {
        let made = workspace.run(["package", "./ladder", "--for", judge, "--json"]).exits(0).json();
        assert_eq!(check(made["file"].as_str().unwrap()), wanted, "{judge}");
    }
    workspace
        .run(["check", "./ladder", &format!("{PARTIAL}/not_twenty.py")])
        .exits(1)
        .says("it depends on middle, which is not passed");
}

#[test]
fn an_audit_fails_on_each_kind_of_surprise() {
    let Some(workspace) = ladder() else { return };
    let audit = workspace.run(["audit", "./ladder", "--json"]).json();
    let judged = audit[0]["solutions"].as_array().unwrap();
    assert!(judged.len() == 6 && judged.iter().all(|it| it["as_expected"] == true), "{judged:#?}");
    let not_twenty = judged.iter().find(|it| it["solution"].to_string().contains("twenty"));
    let high = json!({
        "name": "high", "verdict": "SKIP", "score": 0, "max_score": 40,
        "unmet_dependency": "middle", "passed": false, "should_pass": false,
    });
    assert_eq!(not_twenty.unwrap()["groups"][3], high);

    workspace.keep_only_solutions("ladder", &["accepted/double.py"]);
    let surprises = [
        ("@EXPECTED_GROUPS@: zero, low, middle", "n == 99", "passes `round`, which its"),
        ("@EXPECTED_GROUPS@: zero, low, round", "n == 1", "should pass `low`, but gets WA on"),
        ("@EXPECTED_GROUPS@: low, round", "n == 0", "but that depends on `zero`"),
        ("@EXPECTED_GROUPS@: rond", "n == 0", "did you mean `round`?"),
        ("@EXPECTED_SCORE@: 20..50", "n == 99", "scores 60, but its @EXPECTED_SCORE@ is 20..50"),
        ("@EXPECTED_GROUP@: low", "n == 99", "is spelt @EXPECTED_GROUP@"),
        ("", "True", "gets none of the points"),
        ("", "False", "gets all the points"),
    ];
    for (number, (comment, is_wrong, _)) in surprises.iter().enumerate() {
        workspace.write(format!("{PARTIAL}/{number}.py"), solution(comment, is_wrong));
    }
    // It never ends in one group, which makes it the too-slow solution of the time limit.
    workspace.write(format!("{PARTIAL}/silent.py"), solution("", "n == 99 and any(iter(int, 1))"));
    let run = workspace.run(["audit", "./ladder", "--verbose", "--html", "audit.html"]).exits(1);
    let run = surprises.iter().fold(run, |run, (.., words)| run.says(words));
    run.says("2 of 10 verdicts as expected").says("!needs zero").says("fastest too slow over 2 s");
    assert!(workspace.read("audit.html").contains(r#"<td class="number bad">!needs zero</td>"#));
}

#[test]
fn a_search_keeps_to_the_groups_that_matter_for_a_partial_solution() {
    let Some(workspace) = ladder() else { return };
    workspace.keep_only_solutions("ladder", &["accepted/double.py"]);
    // The suite catches it on 99, but in `round` only a new test can.
    let (path, groups) = (format!("{PARTIAL}/a.py"), "@EXPECTED_GROUPS@: zero, low, middle");
    workspace.write(&path, solution(groups, "n > 50 and n != 60"));
    let stress = |flags: &[&str]| workspace.run(["stress", "./ladder", &path].iter().chain(flags));
    stress(&[]).exits(0).ends_with("not judged: 2 groups not searched");
    let found = stress(&["--group", "round", "--json"]).exits(1).json();
    assert!(["70\n", "80\n", "90\n"].iter().any(|input| found["input"] == *input), "{found}");
    stress(&["--group", "rond"]).exits(2).says("did you mean `round`?");

    // A loaded machine changes how many runs this takes, but not what is found.
    let is_caught = ["1", "3", "10", "30"].into_iter().any(|seconds| {
        let run = workspace.run(["harden", "./ladder", "--seconds", seconds, "--json"]);
        run.json()["added"].to_string().contains("partially_accepted/a.py in `round`")
    });
    assert!(is_caught);
}
