//! What `new` writes for a checker, an interactor and a grader.

use crate::support::{Workspace, has};

/// Starts a problem in each language, and takes it to a package. `mistakes` spoil its solution.
fn works_at_once(flag: &str, mistakes: [(&str, &str); 2], in_statement: &str) {
    let languages = [("cpp", "cpp"), ("python", "py")];
    for ((language, extension), (right, wrong)) in languages.into_iter().zip(mistakes) {
        if !has(&[language]) {
            continue;
        }
        let workspace = Workspace::new();
        workspace.run(["new", "p", flag, "--lang", language]).exits(0);
        workspace.edit("p/problem.toml", "[limits]", "[budget]\ntests = 20\nsize = 4\n[limits]");
        workspace.run(["gen", "./p"]).exits(0);
        assert_eq!(workspace.assert_passes_audit("./p")["findings"], serde_json::json!([]));
        workspace.run(["package", "./p", "--for", "kattis"]).exits(0);
        assert_eq!(workspace.run(["statement", "./p"]).exits(0).stderr, "");
        assert!(workspace.read("p.en.html").contains(in_statement));

        let mistaken = format!("wrong.{extension}");
        workspace
            .write(&mistaken, workspace.read(format!("p/solutions/accepted/solution.{extension}")));
        workspace.edit(&mistaken, right, wrong);
        assert_eq!(workspace.check(&["./p", &mistaken])["verdict"], "WA");
    }
}

#[test]
fn a_new_problem_with_a_checker_works_at_once() {
    works_at_once(
        "--checker",
        [("max_element", "min_element"), ("max(", "min(")],
        "any is accepted",
    );
}

#[test]
fn a_new_problem_with_an_interactor_works_at_once() {
    let mistakes = [("low + (high - low) / 2", "low"), ("(low + high) // 2", "low")];
    works_at_once("--interactor", mistakes, "<pre class=\"read\">\nhigher\n");
}

#[test]
fn a_new_problem_with_a_grader_works_at_once() {
    let mistakes = [("sum += value", "sum = value"), ("sum(a)", "a[0]")];
    works_at_once("--grader", mistakes, "<code>grader.");
}

#[test]
fn a_statement_that_was_left_as_new_wrote_it_gets_a_warning() {
    let Some(workspace) = has(&["python"]).then(Workspace::new) else { return };
    workspace.run(["new", "p", "--lang", "python"]).exits(0);
    workspace.edit("p/problem.toml", "[limits]", "[budget]\ntests = 5\n[limits]");
    workspace.edit("p/input.format", "n:1..1e5", "n:1..9");
    let warning = "still the one that `new` wrote";
    workspace.run(["statement", "./p"]).exits(0).says(warning);
    workspace.run(["package", "./p", "--for", "plain"]).exits(0).says(warning);
    workspace.edit("p/statement.en.md", "What is their sum?", "Add them.");
    assert!(!workspace.run(["statement", "./p"]).exits(0).stderr.contains(warning));
}
