//! `check mine.py` and `stress mine.py` in a folder that has no reference solution.

use serde_json::json;

use crate::support::{Run, Workspace, assert_verdict, has, verdicts};

const RIGHT: &str = "print(2 * int(input()))";
/// It passes the sample.
const WRONG: &str = "n = int(input())\nprint(2 * n + (n > 6))";

/// The folder `p`, as `listen` writes it, with a right `mine.py`.
fn folder() -> Option<Workspace> {
    let workspace = has(&["python"]).then(Workspace::new)?;
    workspace.write("p/problem.toml", "version = 2\nname = 'Double'\n");
    workspace.write("p/samples/1.in", "2\n");
    workspace.write("p/samples/1.ans", "4\n");
    workspace.write("p/mine.py", RIGHT);
    Some(workspace)
}

fn inside(workspace: &Workspace, arguments: &[&str]) -> Run {
    Run::of(workspace.command(arguments).current_dir(workspace.path("p")))
}

#[test]
fn the_problem_is_found_and_its_folder_stays_as_it_is() {
    let Some(workspace) = folder() else { return };
    workspace.write("p/input.format", "n:1..9");
    workspace.write("p/old/wrong.py", "print(5)");
    workspace.write("elsewhere.py", RIGHT);
    let before = workspace.files(".");
    for call in [&["mine.py"][..], &[".", "mine.py"], &["../elsewhere.py"]] {
        inside(&workspace, &[&["check"], call].concat()).exits(0).says("1 of 1 test passed");
    }
    workspace.run(["check", "p/old/wrong.py"]).exits(1).says("check ./p p/old/wrong.py");
    assert_eq!(workspace.check(&["p/mine.py", "p/old/wrong.py"])[1]["verdict"], "WA");
    workspace.run(["check", "elsewhere.py"]).exits(2).says("no problem was found");
    workspace.run(["check", "p/typo.py"]).exits(2).says("does not exist");
    for command in ["gen", "harden", "package"] {
        let target: &[&str] = if command == "package" { &["--for", "kattis"] } else { &[] };
        workspace.run([&[command, "./p"], target].concat()).exits(2).says("solutions/accepted");
    }
    assert_eq!(workspace.files("."), before);
}

#[test]
fn an_input_with_no_answer_is_run_and_shown_and_never_passes() {
    let Some(workspace) = folder() else { return };
    workspace.write("p/cases/big.in", "\u{feff}21\r\n");
    let run = inside(&workspace, &["check", "mine.py", "--html", "../page.html"]).exits(0);
    run.says("| 42").says("1 of 1 test passed; not judged: 1 input not compared");
    assert!(workspace.read("page.html").contains("Output on secret/big"));
    let report = workspace.check(&["p/mine.py"]);
    assert_eq!(verdicts(&report), ["AC"]);
    assert_eq!(
        report["outputs"],
        json!([{"name": "secret/big", "output": "42\n", "truncated": false}])
    );
    assert_eq!(report["not_judged"][0]["names"], json!(["secret/big"]));
    assert_verdict(
        &workspace.check(&["p/mine.py", "--only", "big"]),
        "SKIP",
        "no input has an answer",
    );

    workspace.write("p/crash.py", "assert input() == '2'\nprint(4)");
    assert_verdict(&workspace.check(&["p/crash.py"]), "RE", "secret/big");
}

#[test]
fn a_flag_may_say_how_to_check() {
    let Some(workspace) = folder() else { return };
    workspace.write("p/mine.py", "print(4.0000001)");
    assert_verdict(&workspace.check(&["p/mine.py"]), "WA", "sample/1");
    assert_verdict(&workspace.check(&["p/mine.py", "--tolerance", "1e-6"]), "AC", "");
}

#[test]
fn a_format_adds_inputs_and_a_brute_force_answers_them() {
    let Some(workspace) = folder() else { return };
    workspace.write("p/input.format", "n:1..9");
    workspace.write("p/crash.py", "assert input() != '9'\nprint(4)");
    assert_verdict(&workspace.check(&["p/crash.py"]), "RE", "secret/");
    workspace.write("p/mine.py", WRONG);
    assert_eq!(workspace.check(&["p/mine.py"])["not_judged"][0]["reason"], "no-answer");

    workspace.write("p/brute.py", RIGHT);
    let report = workspace.check(&["p/mine.py"]);
    assert_verdict(&report, "WA", "the answer is the brute force's");
    assert_eq!(report["assumed"]["brute_force"], "brute.py");
    workspace.write("p/naive.py", RIGHT);
    for command in ["check", "stress"] {
        inside(&workspace, &[command, "mine.py"]).exits(2).says("brute.py, naive.py");
    }
    workspace.edit("p/problem.toml", "name", "brute_force = 'naive.py'\nname");
    inside(&workspace, &["check", "mine.py"]).exits(1).says("brute force: naive.py");
}

#[test]
fn a_bad_brute_force_or_format_is_never_blamed_on_the_solution() {
    let Some(workspace) = folder() else { return };
    workspace.write("p/input.format", "n:1..9");
    for (brute_force, said) in [
        ("print(0)", "brute.py fails sample/1"),
        ("print(", "nothing is compared with the brute force"),
        ("n = int(input())\nwhile n > 7: pass\nprint(2 * n)", "inputs not compared"),
    ] {
        workspace.write("p/brute.py", brute_force);
        inside(&workspace, &["check", "mine.py"]).exits(0).says(said);
    }
    workspace.write("p/brute.py", "print(0)");
    inside(&workspace, &["stress", "mine.py"]).exits(3).says("brute.py fails sample/1");

    workspace.write("p/brute.py", RIGHT);
    workspace.write("p/input.format", "n:1..9 m:1..9");
    inside(&workspace, &["check", "mine.py"]).exits(0).says("1.in is not a valid input");
}

#[test]
fn stress_saves_a_failure_with_its_answer_for_the_next_check() {
    let Some(workspace) = folder() else { return };
    workspace.write("p/mine.py", WRONG);
    workspace.write("p/input.format", "n:1..9");
    workspace.write("p/brute.py", RIGHT);
    inside(&workspace, &["stress", "mine.py", "--save"]).exits(1).says("brute force: brute.py");
    assert_eq!(Vec::from_iter(workspace.files("p/cases").into_values()), [&b"14\n"[..], b"7\n"]);
    for file in ["p/brute.py", "p/input.format"] {
        std::fs::remove_file(workspace.path(file)).unwrap();
    }
    assert_verdict(&workspace.check(&["p/mine.py"]), "WA", "secret/stress-");

    // With no brute force there is no answer to keep.
    std::fs::remove_dir_all(workspace.path("p/cases")).unwrap();
    workspace.write("p/crash.py", "assert input() != '9'\nprint(4)");
    inside(&workspace, &["stress", "crash.py", "--input", "n:1..9", "--save"]).exits(1);
    assert_eq!(Vec::from_iter(workspace.files("p/cases").into_values()), [b"9\n"]);
}

#[test]
fn a_call_that_brings_its_own_inputs_and_answers_ignores_the_folder() {
    let Some(workspace) = folder() else { return };
    workspace.write("p/other.py", WRONG);
    let call = ["stress", "--input", "n:1..9", "--against", "other.py", "mine.py", "--json"];
    assert_eq!(inside(&workspace, &call).exits(1).json()["problem"], json!(null));
}

#[test]
fn a_setters_misplaced_solution_is_not_passed_over() {
    let Some(workspace) = folder() else { return };
    workspace.write("p/input.format", "n:1..9");
    workspace.write("p/solutions/accepted/right.py", RIGHT);
    workspace.run(["gen", "./p"]).exits(0);
    std::fs::rename(workspace.path("p/solutions/accepted"), workspace.path("p/solutions/ac"))
        .unwrap();
    inside(&workspace, &["check", "mine.py"]).exits(2).says("solutions/accepted");
    std::fs::remove_file(workspace.path("p/tests.lock")).unwrap();
    inside(&workspace, &["check", "mine.py"]).exits(0).says("move it to solutions/accepted/");
}

#[test]
fn a_brute_force_that_is_checked_answers_for_others_and_not_for_itself_alone() {
    let Some(workspace) = folder() else { return };
    workspace.write("p/input.format", "n:1..9");
    workspace.write("p/mine.py", WRONG);
    workspace.write("p/brute.py", RIGHT);
    assert_eq!(workspace.check(&["p/brute.py", "p/mine.py"])[1]["verdict"], "WA");
    workspace.edit("p/problem.toml", "name", "brute_force = 'brute.py'\nname");
    assert_eq!(verdicts(&workspace.check(&["p/brute.py"])), ["AC"]);
}

#[test]
fn a_slip_among_several_files_is_named() {
    let Some(workspace) = folder() else { return };
    inside(&workspace, &["check", "mine.py", "typo.py"]).exits(2).says("typo.py");
    workspace.write("p/tests.tar.gz", "packed");
    inside(&workspace, &["check", "tests.tar.gz", "mine.py"]).exits(2).says("only zips are read");
}

#[test]
fn stress_without_answers_tells_of_a_wrong_sample() {
    let Some(workspace) = folder() else { return };
    workspace.write("p/input.format", "n:1..3");
    workspace.write("p/five.py", "print(5)");
    inside(&workspace, &["stress", "five.py"]).exits(0).says("it is wrong on sample/1");
    assert!(!inside(&workspace, &["stress", "mine.py"]).exits(0).stderr.contains("sample/1"));
}

#[test]
fn stress_gives_no_verdict_by_an_own_format_that_refuses_a_sample() {
    let Some(workspace) = folder() else { return };
    workspace.write("p/input.format", "n:1..9; a[n]:1..9");
    let refusal = "the format refuses samples/1.in";
    inside(&workspace, &["stress", "mine.py"]).exits(2).says(refusal).says("mend input.format");
    inside(&workspace, &["stress", "mine.py", "--input", "n:5..9"]).exits(0).says(refusal);
}

#[test]
fn stress_with_two_solutions_is_told_of_against() {
    let Some(workspace) = folder() else { return };
    workspace.write("p/other.py", WRONG);
    inside(&workspace, &["stress", "mine.py", "other.py"]).exits(2).says("--against");
}
