//! Findings that `problem.toml` waives.

use crate::{assert_fires, audit, named, sum_problem_2};

const WAIVER: &str = "[[waivers]]\nfinding = 'bound-not-reached'\n\
    containing = ['n never reaches', 'of nothing']\nreason = 'Three is <b>slow</b>.'\n";

#[test]
fn a_waived_finding_is_shown_with_its_reason_and_fails_nothing() {
    let Some(workspace) = sum_problem_2(WAIVER) else { return };
    workspace.write("sum/cases/most.in", "2\n8 8\n");
    let report = audit(&workspace, "./sum");
    assert_eq!(named(&report, "bound-not-reached").len(), 1);
    assert_fires(&report, "bound-not-reached", "error", "a never reaches");
    assert_fires(&report, "waiver-unused", "warning", "\"of nothing\"");
    assert_eq!(report["waived"][0]["reason"], "Three is <b>slow</b>.");

    workspace.write("sum/cases/most.in", "2\n9 9\n");
    let run = workspace.run(["audit", "./sum", "--html", "page.html"]).exits(0);
    run.says("waived: bound-not-reached").says("reason: Three is <b>").says("2 warnings, 1 waived");
    assert!(workspace.read("page.html").contains("Three is &lt;b&gt;slow"));
}

#[test]
fn a_mistake_in_a_waiver_is_named() {
    let Some(workspace) = sum_problem_2(WAIVER) else { return };
    workspace.edit("sum/problem.toml", "bound-not-reached", "bounds-not-reach");
    workspace.run(["audit", "./sum"]).exits(2).says("did you mean `bound-not-reached`?");
    workspace.edit("sum/problem.toml", "Three is <b>slow</b>.", " ");
    workspace.run(["audit", "./sum"]).exits(2).says("this waiver has no `reason`");
}
