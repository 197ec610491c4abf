//! Graders, named files, passes and output-only problems, from `gen` to a verdict.

use serde_json::json;

use crate::support::{Workspace, assert_verdict, has, verdicts};

/// A copy of one of the problems that are also packaged.
fn with_fixture(name: &str, languages: &[&str]) -> Option<Workspace> {
    let workspace = has(languages).then(Workspace::new)?;
    workspace.copy_problem(&format!("xtask/tests/publishing/problems/{name}"));
    Some(workspace)
}

#[test]
fn a_grader_is_built_with_every_solution_of_its_language() {
    let Some(workspace) = with_fixture("total", &["c", "cpp", "python", "java"]) else { return };
    workspace.assert_passes_audit("./total");

    // A contestant's folder has sample graders and headers, which must not count.
    workspace.write("mine/total.h", "#error the contestant's copy");
    workspace.write("mine/grader.py", "def value(i): return 0");
    workspace.write("mine/a.cpp", workspace.read("total/solutions/accepted/adds.cpp"));
    workspace.write("mine/b.py", workspace.read("total/solutions/accepted/in_python.py"));
    for solution in ["mine/a.cpp", "mine/b.py"] {
        assert_verdict(&workspace.check(&["./total", solution]), "AC", "");
    }
    // In a folder, each is judged by itself.
    assert_eq!(workspace.check(&["./total", "mine"]).as_array().unwrap().len(), 2);
    workspace.write("mine/a.cpp", "long long total(int) { return 0; }\nint main() {}");
    assert_verdict(&workspace.check(&["./total", "mine/a.cpp"]), "CE", "grader has `main`");
    workspace.write("mine/main.py", "def total(n): return 0");
    workspace.write("mine/b.py", "from main import total");
    assert_verdict(&workspace.check(&["./total", "mine/b.py"]), "CE", "main.py; rename yours");
    workspace.write("mine/b.py", "def total(n:\n");
    let report = workspace.check(&["./total", "mine/b.py"]);
    assert!(report["verdict"] == "CE" && report["compiler_output"].to_string().contains("b.py"));

    workspace.write("mine/c.rs", "pub fn total(a: &[i64]) -> i64 { a.iter().sum() }");
    workspace.run(["check", "./total", "mine/c.rs"]).exits(2).says("add graders/grader.rs");
    workspace.write(
        "total/graders/grader.rs",
        "mod solution;\nfn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
         let a = Vec::from_iter(text.split_whitespace().skip(1).map(|it| it.parse().unwrap()));\n\
         println!(\"{}\", solution::total(&a)); }",
    );
    assert_verdict(&workspace.check(&["./total", "mine/c.rs"]), "AC", "");
    workspace.write("total/graders/solution.rs", "");
    workspace.run(["check", "./total", "mine/c.rs"]).exits(2).says("move a solution to solutions/");
}

#[test]
fn stress_builds_the_grader_into_the_brute_force_too() {
    let Some(workspace) = with_fixture("total", &["cpp", "python"]) else { return };
    let (wrong, right) =
        ("total/solutions/wrong_answer/wraps.cpp", "total/solutions/accepted/in_python.py");
    let found = workspace.run(["stress", "./total", wrong, "--against", right, "--json"]).exits(1);
    let sum: u64 = found.json()["expected"].as_str().unwrap().trim().parse().unwrap();
    assert!(sum >= 1 << 31);
}

#[test]
fn version_1_has_no_graders() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1], "");
    workspace.write("double/graders/grader.rs", "not Rust");
    workspace.run(["gen", problem]).exits(0).says("graders/ is not used");
}

#[test]
fn a_name_that_is_nearly_right_gets_a_warning() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1], "");
    workspace.edit("double/problem.toml", "version = 1", "version = 2");
    for name in ["grader/grader.rs", "Attachments/a", "output.format.txt", "case/2.in"] {
        workspace.write(format!("double/{name}"), "");
    }
    let run = workspace.run(["gen", problem]).exits(0);
    assert!(!run.stderr.contains("cases/"));
    run.says("grader is not used; should it be graders/?")
        .says("attachments/?")
        .says("be output.format?");
}

#[test]
fn named_files_take_the_place_of_the_streams() {
    let Some(workspace) = with_fixture("sum", &["c", "python"]) else { return };
    workspace.assert_passes_audit("./sum");
    let read = "a, b = map(int, open('sum.in').read().split())\n";
    for (source, verdict, words) in [
        (format!("{read}print('noise'); print(a + b, file=open('sum.out', 'w'))"), "AC", ""),
        (format!("{read}print(a + b)"), "WA", "it wrote no sum.out"),
        ("print(input())".to_owned(), "RE", "the input is in the file sum.in"),
        ("open('input.txt')".to_owned(), "RE", "read sum.in instead"),
        (format!("{read}open('sum.out', 'w').write('1' * (65 << 20))"), "OLE", "64 MiB"),
        // The judge may read what the solution may not.
        ("import os; os.symlink('/etc/passwd', 'sum.out')".to_owned(), "WA", "wrote no sum.out"),
    ] {
        workspace.write("mine.py", source);
        assert_verdict(
            &workspace.check(&["./sum", "mine.py", "--only", "sample/1"]),
            verdict,
            words,
        );
    }
}

#[test]
fn flags_name_files_for_a_solution_and_not_for_the_reference() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1, 2], "");
    workspace.write("mine.sh", "echo $((2 * $(cat in.txt))) >out.txt");
    let files = ["--input-file", "in.txt", "--output-file", "out.txt", "--", "sh", "mine.sh"];
    assert_verdict(&workspace.check(&[&[problem], &files[..]].concat()), "AC", "");
    assert!(!workspace.path("out.txt").exists());
    workspace.edit("mine.sh", "2 *", "2 +");
    let against =
        ["stress", "--input", "n:2..3", "--against", "double/solutions/accepted/double.rs"];
    workspace
        .run([&against[..], &files].concat())
        .exits(1)
        .says("expected `6`")
        .says("--input-file in.txt");
    workspace.run(["check", problem, "mine.sh", "--input-file", "../x"]).exits(2).says("no folder");
}

#[test]
fn a_second_pass_hears_only_what_the_checker_hands_on() {
    let Some(workspace) = with_fixture("letters", &["python"]) else { return };
    workspace.assert_passes_audit("./letters");
    let report = workspace.check(&["./letters", "letters/solutions/wrong_answer/one_letter.py"]);
    assert_verdict(&report, "WA", "secret/26: in pass 2: it could not decode aa");
    assert_eq!(
        report["tests"][2]["dialogue"],
        json!(["< encode 26", "> aa", "---", "< decode aa", "> 0"])
    );

    let remembers = "order, word = input().split()\n\
        if order == 'encode': open('note', 'w').write(word); print('aa')\nelse: print(open('note').read())";
    workspace.write("mine.py", remembers);
    assert_verdict(&workspace.check(&["./letters", "mine.py"]), "RE", "in pass 2");

    workspace.write("letters/samples/1.interaction", "<encode 5\n>zz\n---\n<decode af\n>5\n");
    workspace
        .run(["audit", "./letters"])
        .exits(1)
        .says("line 4 has `decode af`, but the interactor says `decode zz`");

    let bare =
        ["letters/tests", "letters/solutions/accepted/base_26.py", "--checker", "letters/check.py"];
    assert_verdict(&workspace.check(&bare), "JE", "--passes 2");
    assert_verdict(&workspace.check(&[&bare[..], &["--passes", "2"]].concat()), "AC", "");
    workspace.edit(
        "letters/check.py",
        "feedback / \"number\").read_bytes():",
        "feedback / \"number\").read_bytes():\n    (feedback / \"nextpass.in\").touch()",
    );
    workspace.run(["gen", "./letters"]).exits(3).says("more than the problem's 2 passes");
}

#[test]
fn a_testlib_interactor_hands_on_what_it_wrote_and_its_message_is_kept() {
    let Some(workspace) = with_fixture("whisper", &["python"]) else { return };
    workspace.assert_passes_audit("./whisper");
    let report = workspace.check(&["./whisper", "whisper/solutions/accepted/unary.py"]);
    assert_eq!(report["tests"][3]["message"], "ok 2 characters");
    workspace.write("ten.in", "first 10\n");
    let wrong = "whisper/solutions/wrong_answer/short.py";
    let found = workspace.run(["stress", "./whisper", wrong, "--from", "ten.in"]).exits(1);
    found.says("| < first 10\n  | > aaaaaaaaa\n  | ---\n  | < second aaaaaaaaa\n  | > 9\n");
}

#[test]
fn a_share_in_one_pass_is_paid_only_if_the_next_is_right() {
    let Some(workspace) = with_fixture("whisper", &["python"]) else { return };
    workspace.edit(
        "whisper/problem.toml",
        "testing_tool = true",
        "[[groups]]\nname = 'all'\npoints = 100",
    );
    let share = "if b'b' in said: print('points 0.8', file=sys.stderr); sys.exit(7)\nprint(f\"ok";
    workspace.edit("whisper/talk.py", "print(f\"ok", share);
    let score = |second: &str| {
        let source = format!(
            "turn, word = input().split()\nprint('b' * int(word) if turn == 'first' else {second})"
        );
        workspace.write("mine.py", source);
        workspace.check(&["./whisper", "mine.py"])["score"].take()
    };
    assert_eq!([score("len(word)"), score("0")], [80, 0]);
}

#[test]
fn passes_keep_a_hand_made_answer_and_each_has_its_own_message() {
    let Some(workspace) = with_fixture("letters", &["python"]) else { return };
    workspace.edit(
        "letters/check.py",
        "(feedback / \"number\").read_bytes()",
        "Path(sys.argv[2]).read_bytes().strip()",
    );
    workspace.edit(
        "letters/check.py",
        "(feedback / \"judgemessage.txt\").write_text",
        "sys.stderr.write",
    );
    workspace.edit("letters/check.py", "\"number\"", "\"judgemessage.txt\"");
    workspace.write("letters/samples/1.ans", "6\n");
    workspace
        .run(["gen", "./letters"])
        .exits(3)
        .says("samples/1.ans: in pass 2: it could not decode af");
    workspace.write("letters/samples/1.ans", "5\n");
    workspace.run(["gen", "./letters"]).exits(0);
}

#[test]
fn outputs_are_judged_by_the_names_of_their_tests() {
    let Some(workspace) = with_fixture("factor", &["python"]) else { return };
    workspace.run(["audit", "./factor"]).exits(0).says("3 of 3 verdicts as expected");
    workspace.write("mine/notes.md", "");
    workspace.write("mine/deep/large.txt", b"\xff\xfe2\x005\x000\x000\x000\x000\x00\r\x00\n\x00");
    let report = workspace.check(&["./factor", "mine"]);
    assert_eq!((verdicts(&report), &report["score"]), (vec!["WA", "WA"], &json!(25)));
    assert_eq!(report["tests"][1]["message"], "no small.out was handed in");
    assert_eq!(report["not_judged"][0]["names"], json!(["notes.md"]));

    assert_verdict(&workspace.check(&["./factor", "mine", "--only", "sample/1"]), "WA", "no 1.out");

    workspace.write("script/solve.py", "print(1)");
    workspace.write("script/small.txt", "2");
    assert_eq!(workspace.check(&["./factor", "script"])["score"], 50);

    workspace.write("mine/large.out", "2");
    workspace.run(["check", "./factor", "mine"]).exits(2).says("keep one");
    workspace.write("other/output1.out", "2");
    workspace.run(["check", "./factor", "other"]).exits(2).says("call them large.out, small.out");

    let of_sample = "[[groups]]\nname = 'six'\npoints = 1\nrequire = 'n == 6'\n[[groups]]";
    workspace.edit("factor/problem.toml", "[[groups]]", of_sample);
    workspace.run(["gen", "./factor"]).exits(2).says("`six` has only samples");
}

#[test]
fn a_hand_made_answer_may_be_better_than_the_reference() {
    let Some(workspace) = with_fixture("factor", &["python"]) else { return };
    workspace.edit(
        "factor/problem.toml",
        "output_only",
        "reference = 'solutions/wrong_answer/below_1000.py'\noutput_only",
    );
    workspace.run(["gen", "./factor"]).exits(0);
    assert_eq!(workspace.read("factor/tests/secret/large.ans"), "500000\n");
    workspace.write("factor/cases/large.ans", "7\n");
    workspace.run(["gen", "./factor"]).exits(3).says("large.ans");
}

#[test]
fn a_bad_setting_is_named_with_its_remedy() {
    let interactor = "checker = { interactor = 'input.format' }";
    for (settings, words) in [
        ("input_file = 'a/b.in'", "`input_file` cannot be this"),
        ("output_file = 'stdout'", "leave this setting out"),
        ("input_file = 'a'\noutput_file = 'a'", "give it another name"),
        (&format!("input_file = 'a'\n{interactor}"), "remove `input_file`"),
        ("passes = 0", "`passes = 2`"),
        ("passes = 2", "writes nextpass.in"),
        (
            "passes = 2\nchecker = { program = 'input.format', protocol = 'testlib' }",
            "only an `interactor`",
        ),
        (&format!("output_only = true\n{interactor}"), "remove this line, or the `interactor`"),
        ("testing_tool = true", "go in attachments/"),
        (&format!("testing_tool = 1\n{interactor}"), "true, false or a path"),
    ] {
        let workspace = Workspace::new();
        let problem = workspace.doubling_problem(&[1], settings);
        workspace.run(["gen", problem]).exits(2).says("set `version = 2`");
        workspace.edit("double/problem.toml", "version = 1", "version = 2");
        workspace.run(["gen", problem]).exits(2).says(words);
    }
}
