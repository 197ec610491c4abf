//! `output.format`, and checkers that are functions. `checkers/tests/outputs.rs` has the language.

use crate::support::{DOUBLER, Workspace, assert_verdict, has};

#[test]
fn answers_and_outputs_are_held_to_the_format() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[3], "");
    workspace.run(["gen", problem]).exits(0);
    // The answer is cached by now.
    workspace.write("double/output.format", "x:0..n");
    let complaint = "line 1, column 1: x = 6 is above its upper bound n = 3";
    let failed = workspace.run(["gen", problem]).exits(3);
    failed.says(&format!("breaks output.format on secret/3: {complaint}"));

    workspace.write("double/output.format", "\u{feff}x:0..2*n \r\n");
    workspace.write("double/cases/3.ans", "six\n");
    workspace.run(["gen", problem]).exits(3).says("3.ans breaks output.format").says("`six`");
    workspace.write("double/cases/3.ans", "\u{feff}6 \r\n");
    let report = workspace.check(&[problem, "--", "echo", "7"]);
    assert_verdict(&report, "WA", "x = 7 is above its upper bound 2*n = 6");
    assert_verdict(&workspace.check(&[problem, "--", "echo", "5"]), "WA", "expected `6`");
}

#[test]
fn a_search_blames_no_solution_for_a_format_that_is_too_strict() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[3], "");
    workspace.write("double/output.format", "x:6");
    workspace.write("same.rs", format!("// Another file.\n{DOUBLER}"));
    workspace.run(["stress", problem, "same.rs"]).exits(3).says("the answer breaks output.format");
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let workspace = Workspace::new();
    workspace.write("double/check.py", "pass");
    for (checker, format, complaint) in [
        ("{ function = \"check.py\" }", None, "output.format: it is missing"),
        ("{ function = \"check.py\", protocol = \"cms\" }", None, "a `function` decides alone"),
        ("{ function = \"input.format\" }", Some("x:n"), "one file of Python or C++"),
        ("{ interactor = \"check.py\" }", Some("x:n"), "no one output to describe"),
        ("\"tokens\"", Some("x:1..m"), "`m` is not declared"),
    ] {
        let problem = workspace.doubling_problem(&[3], &format!("checker = {checker}\n"));
        format.map(|it| workspace.write("double/output.format", it));
        workspace.run(["gen", problem]).exits(2).says(complaint);
    }
}

const PYTHON: &str = "from hardcase import award, blame_jury, reject
def check_case(test, answer, output):
    print('noise')
    if output.either == 'none': reject(f'{test.class_} of {test.t}')
    if output.x[0] < answer.x[0]: blame_jury('better')
    if output.x[0] > answer.x[0]: award(1 / output.x[0], 'far')
def check(test, answer, output):
    [0, 0][int(output.x[1][1])]
";

const CPP: &str = r#"#include <cstdio>
using namespace std;
#define int long long
void check_case(const InputCase& test, const OutputCase& answer, const OutputCase& output) {
    puts("noise");
    if (output.either == "none") reject(test.class_, " of ", test.t);
    if (output.x[0] < answer.x[0]) blame_jury("better");
    if (output.x[0] > answer.x[0]) award(1 / output.x[0], "far");
}
void check(const Input& test, const Output& answer, const Output& output) {
    vector<int>(2).at(output.x[1][1]);
}
"#;

#[test]
fn a_function_rejects_awards_and_blames_in_both_languages() {
    if !has(&["python", "cpp"]) {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("p/input.format", "t:1..9; repeat t { class:[a-z]{1..9} }");
    workspace.write(
        "p/output.format",
        r#"repeat t { either { "none" } else { x[2]:0..9 decimals 3 } }"#,
    );
    workspace.write("p/cases/1.in", "2\nab\ncd\n");
    workspace.write("p/solutions/accepted/ones.py", "print('1 0', '1 0')");
    for (name, source, crash) in [
        ("check.py", PYTHON, "check.py, line 8: IndexError"),
        ("check.cpp", CPP, "threw an exception"),
    ] {
        workspace.write(format!("p/{name}"), source);
        let checker = format!("checker = {{ function = {name:?} }}");
        workspace.write(
            "p/problem.toml",
            format!("version = 2\nname = \"P\"\nautomatic_tests = false\n{checker}"),
        );
        for (output, verdict, message) in [
            ("1e0 0 1.000 1", "AC", ""),
            ("2 0 none", "WA", "case 2: cd of 2"),
            ("4 0 2 0", "WA", "case 1: far (25% of the test)"),
            ("1 0 .5 0", "JE", "case 2: the jury's answer is wrong: better"),
            ("1 0 1 5", "JE", crash),
            ("1 0 1", "WA", "expected x[2], found the end of the output"),
        ] {
            assert_verdict(&workspace.check(&["./p", "--", "echo", output]), verdict, message);
        }
    }
    workspace.edit("p/check.cpp", "test.t", "test.u");
    workspace.run(["gen", "./p"]).exits(3).says("check.cpp:6:");
    workspace.edit("p/problem.toml", "check.cpp", "check.py");
    workspace.write("p/check.py", "def check(test, answer, output):\n    return False\n");
    workspace.run(["gen", "./p"]).exits(3).says("the function returned False");
}

#[test]
fn a_value_whose_bound_can_pass_64_bits_reaches_a_function_whole() {
    let Some(workspace) = has(&["cpp"]).then(Workspace::new) else { return };
    let problem = workspace.doubling_problem(&[1_000_000], "checker = { function = 'check.cpp' }");
    workspace.write("double/output.format", "x:0..abs(n * n) * n * n");
    workspace.write(
        "double/check.cpp",
        "void check(const Input& test, const Output&, const Output& output) {\n\
         static_assert(sizeof test.n == 8); if (output.x >> 64) reject(\"huge\"); }",
    );
    let huge = format!("1{}", "0".repeat(24));
    assert_verdict(&workspace.check(&[problem, "--", "echo", &huge]), "WA", "huge");
}
