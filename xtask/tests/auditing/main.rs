//! `audit`, on problems that are weak or broken on purpose.

#[path = "../support/mod.rs"]
mod support;

mod evidence;
mod findings;
mod leniency;
mod listed;
mod mutation;
mod packages;
mod waivers;

use serde_json::Value;
use support::Workspace;

const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";

/// Writes the problem `./sum`, whose tests reach every bound. `settings` end its `problem.toml`.
fn sum_problem(settings: &str) -> Option<Workspace> {
    let workspace = support::has(&["python", "c"]).then(Workspace::new)?;
    let head = "version = 1\nname = \"Sum\"\nautomatic_tests = false\n";
    workspace.write("sum/problem.toml", format!("{head}{settings}"));
    workspace.write("sum/input.format", "n:1..3\na[n]:0..9\n");
    workspace.write("sum/solutions/accepted/sum.py", SUM);
    workspace.write("sum/samples/1.in", "2\n1 2\n");
    workspace.write("sum/samples/1.ans", "3\n");
    workspace.write("sum/cases/least.in", "1\n0\n");
    workspace.write("sum/cases/most.in", "3\n9 9 9\n");
    Some(workspace)
}

/// Like [`sum_problem`], with the keys of version 2.
fn sum_problem_2(settings: &str) -> Option<Workspace> {
    sum_problem(settings).inspect(|it| it.edit("sum/problem.toml", "version = 1", "version = 2"))
}

/// The report on one problem, whose exit code must agree with its findings.
#[track_caller]
fn audit(workspace: &Workspace, problem: &str) -> Value {
    let run = workspace.run(["audit", problem, "--json"]);
    let report = run.json()[0].take();
    let findings = report["findings"].as_array().unwrap_or_else(|| panic!("{run:#?}"));
    let has_error = findings.iter().any(|finding| finding["level"] == "error");
    assert!(findings.iter().all(|finding| finding["remedy"].as_str().unwrap().len() > 10));
    assert_eq!((run.code, &report["passed"]), (has_error.into(), &(!has_error).into()));
    report
}

/// Each finding of this name, as `level: message`.
fn named(report: &Value, name: &str) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter().filter(|it| it["name"] == name);
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    findings.map(|it| format!("{}: {}", text(&it["level"]), text(&it["message"]))).collect()
}

#[track_caller]
fn assert_fires(report: &Value, name: &str, level: &str, text: &str) {
    let is_it = |finding: &String| finding.starts_with(level) && finding.contains(text);
    assert!(
        named(report, name).iter().any(is_it),
        "no {level} {name} with {text:?} in {:#}",
        report["findings"]
    );
}
