//! cph's `.prob` and cargo-compete's YAML, as problems.

use serde_json::json;

use crate::support::{Workspace, assert_verdict, has, verdicts};

const PROB: &str = ".cph/.a.py_0123456789abcdef0123456789abcdef.prob";
const SUITE: &str = "---
type: Batch
timelimit: 2s 500ms
match: Lines

cases:
  - name: sample1
    in: |
      2
    out: |
      4
  - in: 5

extend:
  - type: Text
    path: ./a
    in: /in/*.txt
    out: /out/*.txt
";

#[test]
fn cphs_tests_are_found_beside_the_source() {
    let Some(workspace) = has(&["python"]).then(Workspace::new) else { return };
    let prob = json!({
        "name": "A", "url": "https://atcoder.jp/x", "interactive": false, "memoryLimit": 512,
        "timeLimit": 3000, "srcPath": "C:\\old\\a.py", "group": "local", "local": true,
        "tests": [
            {"id": 1, "input": "2", "output": "4"},
            {"id": 2, "input": "5\r\n", "output": ""},
            {"id": 3, "input": "", "output": ""},
        ],
    });
    workspace.write(PROB, format!("\u{feff}{prob}"));
    workspace.write("a.py", "print(2 * int(input()))");
    workspace.write("b.py", "n = int(input())\nprint(2 * n + (n > 6))");
    let report = workspace.check(&["a.py"]);
    assert_eq!(verdicts(&report), ["AC"]);
    assert_eq!(
        (&report["time_limit_ms"], &report["memory_limit_kib"]),
        (&json!(3000), &json!(512 << 10))
    );
    assert_eq!(report["outputs"][0]["output"], "10\n");
    workspace.run(["check", "b.py"]).exits(2).says("no problem was found");
    workspace.write("input.format", "n:1..9");
    workspace.write("b_brute.py", workspace.read("a.py"));
    assert_eq!(workspace.run(["stress", PROB, "b.py", "--json"]).exits(1).json()["input"], "7\n");

    for (key, value) in [("customCheckerPath", json!("c.py")), ("interactive", json!(true))] {
        let mut changed = prob.clone();
        changed[key] = value;
        workspace.write(PROB, changed.to_string());
        workspace.run(["check", "a.py"]).exits(2).says(key);
    }
}

#[test]
fn cargo_competes_suite_is_found_for_its_binary() {
    let workspace = Workspace::new();
    workspace.write("testcases/a.yml", SUITE.replace('\n', "\r\n"));
    workspace.write("testcases/a/in/x.txt", "7\n");
    workspace.write("testcases/a/out/x.txt", "15\n");
    workspace.write("src/bin/a.rs", crate::support::DOUBLER);
    let report = workspace.check(&["src/bin/a.rs"]);
    assert_verdict(&report, "WA", "secret/x");
    assert_eq!((verdicts(&report), &report["time_limit_ms"]), (vec!["AC", "WA"], &json!(2500)));
    assert_eq!(report["outputs"][0]["name"], "sample/2");
}

#[test]
fn each_way_to_match_is_kept_or_refused_by_name() {
    let Some(workspace) = has(&["python"]).then(Workspace::new) else { return };
    let float = "{ Float: { relative_error: ~, absolute_error: 1e-3 } }";
    for (way, output, verdict) in [
        ("Exact", "1 2\\n", "AC"),
        ("Exact", "1 2", "WA"),
        ("Lines", "1 2", "AC"),
        ("Lines", "1\\n2", "WA"),
        ("SplitWhitespace", "1\\n2", "AC"),
        (float, "1.0005 2", "AC"),
        (float, "1.005 2", "WA"),
    ] {
        let case = format!("{{ in: '1', out: \"1 2\\n\", match: {way} }}");
        workspace.write("a.yml", format!("type: Batch\nmatch: Exact\ncases: [{case}]"));
        workspace.write("a.py", format!("print(end='{output}')"));
        assert_eq!(workspace.check(&["a.yml", "a.py"])["verdict"], verdict, "{way} {output}");
    }
    for (old, new, said) in [
        ("Lines", "{ Checker: { cmd: 'true', shell: Bash } }", "`match: Checker`"),
        ("Lines", "Words", "`match`"),
        ("Batch", "Interactive", "--interactor"),
        ("Batch", "Unsubmittable", "`Unsubmittable`"),
        ("- in: 5", "- { in: 5, timelimit: 9s }", "`timelimit` of its own"),
        ("./a", "..", "leads out"),
    ] {
        workspace.write("testcases/a.yml", SUITE.replace(old, new));
        workspace.run(["check", "testcases/a.yml", "a.py"]).exits(2).says(said);
    }
}

#[test]
fn the_spaces_of_a_saved_sample_do_not_make_stress_refuse_the_format() {
    let Some(workspace) = has(&["python"]).then(Workspace::new) else { return };
    workspace.write("a.yml", "type: Batch\nmatch: Lines\ncases: [{ in: '2 ', out: '4' }]");
    workspace.write("input.format", "n:1..5");
    workspace.write("a.py", "print(2 * int(input()))");
    let run = workspace.run(["stress", "a.yml", "a.py"]).exits(0);
    assert!(!run.stderr.contains("refuses"), "{}", run.stderr);
}
