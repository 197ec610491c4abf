//! A problem that has generators or hand-made cases, and no `input.format`.

use crate::support::DOUBLER;
use crate::version_2::problem;

const SEEDED: &str = "[[generators]]\nprogram = 'add.rs'\n";

#[test]
fn every_command_works_or_says_what_it_needs() {
    let group = "group = 'easy'\n[[groups]]\nname = 'easy'\npoints = 100";
    let workspace = problem(&format!("{SEEDED}count = 3\n{group}"));
    workspace.write("p/samples/1.in", "1000\r\n");
    workspace.write("p/statement.en.md", "Double it.");
    workspace.run(["gen", "./p"]).exits(0);
    workspace.run(["check", "./p", "p/solutions/accepted/double.rs"]).exits(0);
    workspace.run(["validate", "./p", "p/samples/1.in"]).exits(2).says("[[validators]]");
    workspace.run(["audit", "./p"]).exits(0).says("4 not validated");
    workspace.run(["statement", "./p", "--out", "page.html"]).exits(0).says("describe `easy`");
    let page = workspace.read("page.html");
    assert!(page.contains(">100</td>") && !page.contains("no further constraints"));
    for target in ["kattis", "icpc", "domjudge", "dmoj", "plain"] {
        workspace.run(["package", "./p", "--for", target]).exits(0);
    }
}

#[test]
fn stress_calls_the_problems_generators_with_fresh_seeds() {
    let workspace = problem(SEEDED);
    workspace.write("wrong.rs", DOUBLER.replace("2 * n", "if n % 9 == 4 { 1 } else { 2 * n }"));
    workspace.run(["check", "./p", "wrong.rs"]).exits(0);
    workspace.run(["stress", "./p", "wrong.rs"]).exits(1).says("the problem's secret/add-1");

    workspace.edit("p/problem.toml", SEEDED, &format!("{SEEDED}seed = false"));
    let run = workspace.run(["stress", "./p", "wrong.rs"]).exits(3);
    run.says("no generator that takes a seed");
}
