//! Listed inputs and outputs: in `problem.toml`, and in a package.

use crate::{assert_fires, audit, named, sum_problem_2};

const LISTED: &str = r#"
[[validator_tests]]
reject = ["1\n10", "1\n5", { path = "bad" }]

[[validator_tests]]
exact = true
reject = ["1\r\n5\r\n", "1\n5"]

[[checker_tests]]
test = "most"
accept = [" 27", "27.0"]
reject = ["28"]

[[checker_tests]]
input = "2\n4 4 "
reject = ["8", "9"]
"#;

#[test]
fn each_is_held_to_its_verdict_and_those_that_hold_travel_in_a_package() {
    let Some(workspace) = sum_problem_2(LISTED) else { return };
    workspace.write("sum/bad/valid-with-crlf.in", "\u{feff}1\r\n5\r\n");
    workspace.write("sum/bad/trailing-space.in", "1\n5 \n");
    workspace.write("sum/bad/too-long.in", "4\r\n1 1 1 1 \r\n");
    let report = audit(&workspace, "./sum");
    assert_eq!(named(&report, "listed-input-accepted").len(), 3);
    assert_fires(&report, "listed-input-accepted", "error", "problem.toml:6 must be refused");
    assert_fires(&report, "listed-input-accepted", "error", "bad/valid-with-crlf.in");
    assert_fires(&report, "listed-input-accepted", "warning", "space.in is refused only for its");
    assert_fires(&report, "listed-output-rejected", "error", "expected `27`, found `27.0`");
    assert_eq!(named(&report, "listed-output-accepted").len(), 1);
    assert!(report.to_string().contains(r#"{"input":"2\n4 4\n","answer":"8\n","output":"8\n"}"#));

    workspace.write("sum/statement.en.md", "# Sum\n\nAdd them.\n");
    let run = workspace.run(["package", "./sum", "--for", "icpc", "--out", "sum.zip"]).exits(0);
    run.says("bad/valid-with-crlf.in is left out");
    let zip = std::fs::File::open(workspace.path("sum.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(workspace.path("out")).unwrap();
    assert_eq!(workspace.files("out/sum/data/invalid_input").len(), 4);
    assert_eq!(workspace.read("out/sum/data/invalid_output/005.ans"), "8\n");

    workspace.write("out/sum/data/invalid_input/deep/valid.in", "1\n5\n");
    workspace.write("out/sum/data/invalid_output/005.out", "8\r\n");
    workspace.write("out/sum/data/valid_output/001.out", "26\n");
    workspace.write("out/sum/data/valid_output/alone.in", "1\n5\n");
    let report = audit(&workspace, "./out/sum");
    assert_fires(&report, "listed-input-accepted", "error", "data/invalid_input/deep/valid.in");
    assert_fires(&report, "listed-input-accepted", "warning", "only for its line ends");
    assert_fires(&report, "listed-output-accepted", "error", "data/invalid_output/005.out");
    assert_fires(&report, "listed-output-rejected", "error", "data/valid_output/001.out");
    assert!(report["not_judged"].to_string().contains("alone.in: it needs an .ans and an .out"));
}

#[test]
fn a_mistake_in_a_list_is_named() {
    for (table, words) in [
        ("test = 'mots'\nreject = ['1']", "did you mean `most`?"),
        ("test = 'most'\ninput = '1'\nreject = ['1']", "a `test` has its own input"),
        ("reject = ['1']", "add `test = "),
        ("test = 'most'", "this lists no output"),
        ("test = 'most'\nreject = [1]", "write it in \"quotes\""),
        ("test = 'most'\nreject = [{ path = 'case' }]", "did you mean `cases`?"),
        ("input = { path = 'cases' }\nreject = ['1']", "holds several files"),
    ] {
        let Some(workspace) = sum_problem_2(&format!("[[checker_tests]]\n{table}")) else { return };
        workspace.run(["audit", "./sum"]).exits(2).says(words);
    }
}
