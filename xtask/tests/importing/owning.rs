//! `import`: what the new folder holds, what is listed as not carried, and what is refused.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Workspace, assert_verdict, has};
use crate::{ECHO, MODERN, outcomes, package, with_files};

const ECHO_PY: &str = "import sys\nprint(sys.stdin.read(), end='')\n";

fn import(workspace: &Workspace, flags: &[&str]) -> Value {
    workspace.run(["import", "p", "mine", "--json"].iter().chain(flags)).exits(0).json()
}

/// What `gen` writes for the imported problem, which must be what its lock says.
fn generated(workspace: &Workspace) -> BTreeMap<String, String> {
    workspace.run(["gen", "mine", "--locked"]).exits(0);
    let files =
        workspace.files("mine/tests").into_iter().filter(|(name, _)| !name.starts_with('.'));
    files.map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect()
}

#[track_caller]
fn assert_not_carried(report: &Value, kind: &str, words: &str) {
    let is_it = |it: &Value| it["kind"] == kind && it["message"].as_str().unwrap().contains(words);
    assert!(report["not_carried"].as_array().unwrap().iter().any(is_it), "{report:#}");
}

#[test]
fn bare_tests_keep_their_bytes_and_their_copies_and_need_no_solution() {
    let tests = [("1.in", "1  \n\n\n"), ("1.out", "1 "), ("2.in", "1  \n\n\n"), ("2.out", "1.05")];
    let workspace =
        with_files(&[&tests[..], &[("3.in", ""), ("3.out", ""), ("4.in", "4")]].concat());
    let report = import(&workspace, &["--time-limit", "2.5", "--tolerance", "0.1"]);
    assert_eq!((&report["tests"], &report["time_limit_ms"]), (&json!(3), &json!(2500)));
    assert_eq!(report["assumed"], json!({ "memory_limit": "256 MiB" }));
    assert_not_carried(&report, "file", "1 input with no answer (4.in)");
    let mut wanted =
        BTreeMap::from(tests.map(|(name, text)| {
            (format!("secret/{}", name.replace("out", "ans")), text.to_owned())
        }));
    wanted.extend(["secret/3.in", "secret/3.ans"].map(|name| (name.to_owned(), String::new())));
    assert_eq!(generated(&workspace), wanted);
    let checked = workspace.check(&["mine", "echo.rs"]);
    assert_eq!(outcomes(&checked), "secret/1=AC secret/2=AC secret/3=AC");
}

#[test]
fn a_package_brings_its_programs_and_each_solution_keeps_what_is_expected_of_it() {
    if !has(&["python", "c"]) {
        return;
    }
    let settings = format!(
        "{MODERN}name: \"A \\\"B\\\"\\n# c\"\nlanguages: [c, python3]\nconstants:\n  step: 1\n"
    );
    let workspace = package(&settings, &[("sample/1", "1", "1"), ("secret/b", "2", "2")]);
    for (name, text) in [
        ("data/test_group.yaml", "output_validator_args: [\"it's\"]\n"),
        (
            "output_validator/check.py",
            "import sys\nsame = sys.stdin.read() == open(sys.argv[2]).read()\n\
             sys.exit(42 if same and sys.argv[4] == \"it's\" else 43)\n",
        ),
        ("input_validators/any.c", "#include \"../lib/codes.h\"\nint main() { return VALID; }\n"),
        ("lib/codes.h", "#define VALID 42\n"),
        ("input_validators/one.py", "exit(42 if input() == '1' else 43)\n"),
        ("input_validators/format.ctd", "INT(1, 2) NEWLINE\n"),
        ("data/invalid_input/zero.in", "0\n"),
        ("generators/unused.py", "print(1)\n"),
        ("attachments/notes.txt", "For contestants.\n"),
        ("submissions/accepted/a.py", "b = input()\nprint(b)\n"),
        ("submissions/accepted/b.py", ECHO_PY),
        ("submissions/rejected/more.py", "print(int(input()) + {{step}})"),
    ] {
        workspace.write(format!("p/{name}"), text);
    }
    let before = workspace.files("p");
    let report = import(&workspace, &[]);
    assert_eq!(workspace.files("p"), before);
    assert_not_carried(&report, "validator", "one.py is copied, but not listed: on secret/b");
    assert_not_carried(&report, "validator", "format.ctd");
    assert_not_carried(&report, "setting", "languages");
    assert_not_carried(&report, "test", "zero.in");
    assert_not_carried(&report, "file", "generators/unused.py");
    let names = Vec::from_iter(workspace.files("mine/solutions").into_keys());
    assert_eq!(names, ["accepted/a.py", "accepted/b.py", "mixed/more.py"]);
    assert_eq!(workspace.read("mine/attachments/notes.txt"), "For contestants.\n");
    // Nothing in the new folder may lead back to the source.
    std::fs::remove_dir_all(workspace.path("p")).unwrap();
    workspace.run(["validate", "mine", "mine/cases/b.in"]).exits(0);
    let audit = workspace.run(["audit", "mine", "--json"]).json();
    let solutions = audit[0]["solutions"].as_array().unwrap();
    let seen = Vec::from_iter(solutions.iter().map(|it| json!([it["verdict"], it["as_expected"]])));
    assert_eq!(seen, [json!(["AC", true]), json!(["AC", true]), json!(["WA", true])]);
}

/// Passes every test but those whose input is among its arguments.
const FAILING: &str = "import sys\nword = input()\nprint(word * (word not in sys.argv))\n";

#[test]
fn a_jury_s_rules_become_groups_that_give_its_scores() {
    if !has(&["python"]) {
        return;
    }
    let forgiving = "on_reject: continue\ngrader_flags: accept_if_any_accepted\n";
    let legacy = [
        ("testdata.yaml", "on_reject: break\n"),
        ("sample/testdata.yaml", "accept_score: 0\n"),
        ("secret/testdata.yaml", forgiving),
        ("secret/x/testdata.yaml", "on_reject: break\ngrader_flags: min\naccept_score: 30\n"),
        ("secret/y/testdata.yaml", "accept_score: 35\n"),
    ];
    let modern = [
        ("secret/x/test_group.yaml", "max_score: 30\nrequire_pass: sample\n"),
        ("secret/y/test_group.yaml", "max_score: 70\nscore_aggregation: sum\nrequire_pass: x\n"),
    ];
    let tests = ["sample/s", "secret/x/a", "secret/x/b", "secret/y/c", "secret/y/d"];
    let tests = tests.map(|name| (name, &name[name.len() - 1..], &name[name.len() - 1..]));
    for (version, files, scores) in
        [("", &legacy[..], [100, 0, 70, 65]), (MODERN, &modern, [100, 0, 0, 65])]
    {
        let workspace = package(&format!("{version}type: scoring\n"), &tests);
        files.iter().for_each(|(name, text)| _ = workspace.write(format!("p/data/{name}"), text));
        workspace.write("failing.py", FAILING);
        assert_eq!(import(&workspace, &[])["not_carried"], json!([]));
        for (failed, score) in ["none", "s", "b", "c"].into_iter().zip(scores) {
            let got = ["p", "mine"].map(|problem| {
                workspace.check(&[problem, "--", "python3", "failing.py", failed])["score"].as_f64()
            });
            assert_eq!(got, [Some(score.into()); 2], "{version} failing {failed}");
        }
    }
}

#[test]
fn scores_that_no_groups_give_are_listed_by_import_and_refused_by_package() {
    let workspace = package("type: scoring\n", &[("secret/a", "1", "1"), ("secret/b", "2", "2")]);
    workspace.write("p/data/testdata.yaml", "grader_flags: always_accept\n");
    workspace.run(["package", "p", "--for", "kattis"]).exits(2).says("own rules for its score");
    assert_not_carried(&import(&workspace, &[]), "scoring", "own rules");
    assert!(workspace.read("mine/problem.toml").contains("# - scoring: "));
}

#[test]
fn a_source_that_is_refused_leaves_nothing_behind() {
    for (name, text, code, words) in [
        ("problem.yaml", "limits: [", 2, "problem.yaml"),
        ("data/secret/a.yaml", "args: [x]\n", 2, "tests with arguments of their own"),
        ("data/secret/a.files/x", "", 2, "tests with `.files`"),
        ("include/python3/library.py", "", 2, "include/python3 that are no grader"),
        ("output_validator/check.rs", "fn main( {", 3, "does not compile"),
        ("submissions/accepted/link.rs", "", 2, "leads out of the package"),
        ("attachments/link.rs", "", 2, "leads out of the package"),
    ] {
        let workspace = package(MODERN, &[("secret/a", "1", "1"), ("secret/b", "2", "2")]);
        let path = workspace.write(format!("p/{name}"), text);
        if name.ends_with("link.rs") {
            std::fs::remove_file(&path).unwrap();
            std::os::unix::fs::symlink(workspace.path("echo.rs"), path).unwrap();
        }
        workspace.run(["import", "p", "new/mine"]).exits(code).says(words);
        assert_eq!(std::fs::read_dir(workspace.path("")).unwrap().count(), 2, "{name}");
    }
}

#[test]
fn only_a_new_or_empty_folder_is_written() {
    let workspace = with_files(&[("1.in", "1\n"), ("1.out", "1\n")]);
    workspace.write("hidden/.git/HEAD", "");
    let before = workspace.files("");
    for (folder, words) in [
        ("hidden", "holds other files"),
        ("echo.rs", "a file is in its way"),
        ("echo.rs/mine", "a file is in its way"),
        ("gone/../hidden", "does not exist"),
        ("p/mine", "inside the source"),
    ] {
        workspace.run(["import", "p", folder]).exits(2).says(words);
        assert_eq!(workspace.files(""), before);
    }
    std::fs::create_dir(workspace.path("empty")).unwrap();
    for folder in ["empty", "new/mine"] {
        workspace.run(["import", "p", folder]).exits(0).says("with 1 test");
        assert_verdict(&workspace.check(&[folder, "echo.rs"]), "AC", "");
    }
    workspace.run(["import", "empty", "again"]).exits(2).says("has a problem.toml already");
}

#[test]
fn package_and_statement_take_another_judge_s_problem() {
    let workspace =
        package("name: Echo\n", &[("sample/1", "77", "77"), ("secret/a", "yes", "YES")]);
    workspace.write("p/submissions/accepted/echo.rs", ECHO);
    workspace.write("p/input_validators/format.ctd", "");
    workspace.write("p/problem_statement/problem.en.tex", "Say it \\emph{again}.");
    let before = workspace.files("p");
    let made = workspace.run(["package", "p", "--for", "plain", "--json"]).exits(0);
    let made = made.says("not carried: validator").json();
    assert_eq!((&made["file"], &made["time_limit_ms"]), (&json!("p-plain.zip"), &json!(5000)));
    assert!(made["warnings"].to_string().contains("format.ctd"));
    assert_verdict(&workspace.check(&["p-plain.zip", "echo.rs"]), "AC", "");
    workspace.run(["statement", "p"]).exits(0);
    let page = workspace.read("p.en.html");
    assert!(page.contains("<em>again</em>") && page.contains("<pre>\n77\n"));
    assert_eq!(workspace.files("p"), before);
}

/// A Polygon package whose second to sixth tests name their generator.
const POLYGON: &str = r#"<problem short-name="echo"><judging input-file="" output-file="">
<testset name="tests"><time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
<test-count>6</test-count><input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test method="manual"/>
<test method="generated" cmd="words -n=5 #x"/><test method="generated" cmd="words"/>
<test method="generated" cmd="words -n=5 #x"/><test method="generated" cmd="words edited"/>
<test method="generated" cmd="words spaced"/></tests></testset></judging>
<files><executables><executable><source path="files/words.py" type="python.3"/></executable></executables></files>
<assets><checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
<solutions><solution tag="main"><source path="solutions/echo.py" type="python.3"/></solution></solutions>
</assets></problem>"#;

#[test]
fn a_call_stays_a_call_only_if_it_gives_the_same_input_and_answer() {
    if !has(&["python"]) {
        return;
    }
    let workspace = with_files(&[
        ("problem.xml", POLYGON),
        ("files/words.py", "import sys\nprint(sys.argv[1:])\n"),
        ("files/check.py", "exit(0)\n"),
        ("solutions/echo.py", ECHO_PY),
    ]);
    let called = "['-n=5', '#x']\n";
    let inputs = ["by hand\n", called, "[]\n", called, "other\n", "['spaced']\n"];
    let mut wanted = BTreeMap::new();
    for (number, input) in (1..).zip(inputs) {
        let answer = if number == 6 { "['spaced'] \n" } else { input };
        for (theirs, ours, text) in [("", "in", input), (".a", "ans", answer)] {
            workspace.write(format!("p/tests/0{number}{theirs}"), text);
            wanted.insert(format!("secret/0{number}.{ours}"), text.to_owned());
        }
    }
    let report = import(&workspace, &[]);
    assert_eq!(report["generated"], 3, "{report:#}");
    assert_not_carried(&report, "generator", "files/words.py for 05, 06");
    let files = Vec::from_iter(workspace.files("mine/cases").into_keys());
    assert_eq!(files, ["01.ans", "01.in", "05.ans", "05.in", "06.ans", "06.in"]);
    assert_eq!(generated(&workspace), wanted);
}

#[test]
fn a_checker_with_scripts_goes_only_to_judges_that_run_them() {
    let workspace = package("validation: custom\n", &[("secret/a", "1", "unused")]);
    workspace.write("p/output_validators/own/run", "#!/bin/sh\nread n\nexit $((41 + n))\n");
    workspace.write("p/output_validators/own/unused.py", "exit(42)\n");
    workspace.write("p/submissions/accepted/echo.rs", ECHO);
    workspace.write("wrong.rs", "fn main() { println!(\"2\"); }");
    workspace.run(["package", "p", "--for", "dmoj"]).exits(2).says("`build` or `run` script");
    workspace.run(["package", "p", "--for", "domjudge", "--out", "p.zip"]).exits(0);
    assert_verdict(&workspace.check(&["p.zip", "echo.rs"]), "AC", "");
    assert_verdict(&workspace.check(&["p.zip", "wrong.rs"]), "WA", "");
    workspace.run(["package", "p.zip", "--for", "kattis"]).exits(2).says("the zip to convert");
}

#[test]
fn files_from_outside_and_a_solution_that_would_break_are_named() {
    if !has(&["python", "c"]) {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("old/problem.yaml", "limits:\n  time_limit: 5\n");
    workspace.write("old/data/secret/1.in", "1\n");
    workspace.write("old/data/secret/1.ans", "1\n");
    workspace.write("private.h", "#define ONE \"1\"\n");
    let source = "#include <stdio.h>\n#include \"../../../private.h\"\nint main() { puts(ONE); }\n";
    workspace.write("old/submissions/accepted/one.c", source);
    workspace.write("old/submissions/accepted/main.py", "print(1)\n");
    workspace.write("old/submissions/accepted/other.py", "import main\n");
    let run = workspace.run(["import", "old", "new"]).exits(0).says("other.py: it needs main.py");
    assert!(run.path_after("may be published:").ends_with("private.h"));

    workspace.write("bare/1.ans", "1\n");
    std::os::unix::fs::symlink("../private.h", workspace.path("bare/1.in")).unwrap();
    let run = workspace.run(["import", "bare", "newer"]).exits(0);
    assert!(run.path_after("may be published:").ends_with("private.h"));
}

#[test]
fn solutions_that_cannot_run_here_do_not_keep_a_problem_from_being_packaged() {
    if !has(&["python"]) {
        return;
    }
    let workspace = package("", &[("sample/1", "1", "1"), ("secret/1", "2", "2")]);
    workspace.write("p/data/secret/1.desc", "The least.\n");
    workspace.write("p/submissions/accepted/echo.py", ECHO_PY);
    workspace.write("p/submissions/accepted/old.py", "#!/usr/bin/env python2\nprint raw_input()");
    workspace.write("p/submissions/accepted/prolog/echo.pl", "main :- halt.\n");
    let report = import(&workspace, &["--time-limit", "1"]);
    assert_not_carried(&report, "solution", "old.py: it is in Python 2");
    assert_not_carried(&report, "file", "data/secret/1.desc");
    let packaged = workspace.run(["package", "./mine", "--for", "domjudge"]).exits(0);
    packaged.says("accepted/prolog is left out");
}
