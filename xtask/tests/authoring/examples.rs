//! What `new` writes, and the worked examples of the manual.

use crate::support::{Workspace, has};

/// A copy of an example, whose tests are made and are those of its lock.
fn generated(name: &str) -> Option<Workspace> {
    let workspace = has(&["cpp", "python"]).then(Workspace::new)?;
    let problem = workspace.copy_problem(&format!("docs/examples/{name}"));
    assert_eq!(workspace.run(["gen", &problem, "--locked"]).exits(0).stderr, "");
    Some(workspace)
}

#[test]
#[ignore = "slow: audits every solution on large tests"]
fn a_tree_of_200_000_vertices_needs_no_generator() {
    let Some(workspace) = generated("farthest-towns") else { return };
    workspace.assert_passes_audit("./farthest-towns");
    assert!(
        workspace
            .read("farthest-towns/tests/secret/max-star-from-first.in")
            .starts_with("200000\n")
    );
}

#[test]
#[ignore = "slow: audits every solution on large tests"]
fn a_checker_accepts_any_right_answer_and_groups_give_points() {
    let Some(workspace) = generated("pair-sum") else { return };
    workspace.assert_passes_audit("./pair-sum");
    let report =
        workspace.check(&["./pair-sum", "pair-sum/solutions/time_limit_exceeded/every_pair.cpp"]);
    assert_eq!((&report["score"], &report["max_score"]), (&30.into(), &100.into()));
}

#[test]
#[ignore = "slow: audits every solution on large tests"]
fn solutions_for_a_grader_get_exactly_their_subtasks() {
    let Some(workspace) = generated("river-towers") else { return };
    let audit = workspace.run(["audit", "./river-towers", "--json"]).exits(0).json();
    let solutions = audit[0]["solutions"].as_array().unwrap();
    let scores = Vec::from_iter(solutions.iter().map(|solution| solution["score"].clone()));
    assert_eq!(scores, [100, 24, 24, 19, 13, 11]);
}

#[test]
fn an_interactive_problem() {
    let Some(workspace) = generated("guess-the-number") else { return };
    workspace.assert_passes_audit("./guess-the-number");
}

#[test]
fn a_new_problem_works_at_once_and_is_short() {
    for (language, solution) in [("cpp", "solution.cpp"), ("python", "solution.py")] {
        if !has(&[language]) {
            continue;
        }
        let workspace = Workspace::new();
        workspace.run(["new", "내 \"first\" sum", "--lang", language]).exits(0);
        let files = workspace.files("내 \"first\" sum");
        let lines = files
            .iter()
            .filter(|(name, _)| !name.starts_with("solutions/"))
            .map(|(_, text)| text.iter().filter(|&&byte| byte == b'\n').count());
        assert!(lines.sum::<usize>() < 40);
        workspace.run(["gen", "내 \"first\" sum"]).exits(0);
        workspace
            .run([
                "check",
                "내 \"first\" sum",
                &format!("내 \"first\" sum/solutions/accepted/{solution}"),
            ])
            .exits(0);
        let audit = workspace.assert_passes_audit("내 \"first\" sum");
        assert_eq!(audit["findings"], serde_json::json!([]));
        workspace.run(["package", "내 \"first\" sum", "--for", "kattis"]).exits(0);
    }
}

#[test]
fn new_touches_nothing_that_exists_and_gives_each_problem_its_own_uuid() {
    let workspace = Workspace::new();
    workspace.write("taken/notes.txt", "mine");
    workspace.run(["new", "taken"]).exits(2).says("exists already");
    workspace.run(["new", "taken/notes.txt/below"]).exits(2).says("another folder");
    assert_eq!(workspace.files("taken").len(), 1);

    let settings = ["a/sum", "b/sum"].map(|folder| {
        workspace.run(["new", folder]).exits(0);
        workspace.read(format!("{folder}/problem.toml"))
    });
    assert!(settings[0] != settings[1] && settings[0].contains("name = \"Sum\""));
}
