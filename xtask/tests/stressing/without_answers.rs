//! `stress` with no right solution, or beyond what a brute force can do.

use crate::AMPLE_TIME;
use crate::support::{Workspace, assert_verdict, has};

const LIST: &str = "n:1..2e5; a[n]:1..1e9";

fn c_reading_n(rest: &str) -> String {
    format!("#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); {rest} }}")
}

#[test]
fn a_crash_is_found_and_a_pass_says_that_nothing_was_compared() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.write("a.c", c_reading_n("return n >= 7;"));
    let report = workspace.run(["stress", "--input", "n:1..1e9", "a.c", "--json"]).exits(1).json();
    assert_verdict(&report, "RE", "exited with code 1");
    assert_eq!(report["input"], "7\n");
    workspace
        .run(["stress", "--input", "n:1..6", "a.c"])
        .exits(0)
        .says("answers were not compared")
        .says("a.c, under 1 s and 256 MiB")
        .ends_with("No failing input: ran on all 6 inputs")
        .ends_with("6 outputs not compared");
}

#[test]
fn a_plain_unordered_map_times_out() {
    let Some(workspace) = has(&["cpp"]).then(Workspace::new) else { return };
    workspace.write(
        "a.cpp",
        "#include <cstdio>\n#include <unordered_map>\nint main() { std::unordered_map<int, int> seen; int x;
         while (scanf(\"%d\", &x) == 1) seen[x]++; printf(\"%zu\\n\", seen.size()); }",
    );
    // Shrinking a time-out is slow, so the search is ended once it says what it has found.
    let mut command = workspace.command(["stress", "--input", LIST, "a.cpp"]);
    command.args(AMPLE_TIME).env("HARDCASE_LOG", "hardcase_search=info");
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let log = std::io::BufRead::lines(std::io::BufReader::new(child.stderr.take().unwrap()));
    let found = log.map_while(Result::ok).find(|line| line.contains("it gets "));
    child.kill().unwrap();
    child.wait().unwrap();
    let found = found.unwrap();
    assert!(found.contains("TLE") && found.contains("cpp-hash"), "{found}");
}

#[test]
fn a_checker_rejects_an_output_even_if_it_reads_the_answer_first() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.write(
        "check.c",
        r#"#include <stdio.h>
        int read(char *path) { int x = 0; fscanf(fopen(path, "r"), "%d", &x); return x; }
        int main(int count, char **file) {
            if (read(file[1]) % read(file[3])) return fputs("FAIL not a divisor", stderr), 3;
            if (read(file[1]) % read(file[2])) return fputs("wrong answer", stderr), 1;
        }"#,
    );
    workspace.write("a.c", c_reading_n("printf(\"%d\\n\", n < 5 ? n : 2);"));
    let call = ["stress", "--input", "n:1..99", "--checker", "check.c", "--protocol", "testlib"];
    workspace
        .run([&call[..], &["a.c"]].concat())
        .exits(1)
        .says("read as the answer: not a divisor")
        .says("input\n  | 5\n\n  output\n  | 2\n");
}

#[test]
fn an_output_that_breaks_its_format_is_wrong() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.write("p/problem.toml", "version = 2\nname = \"P\"\nreference = \"../a.c\"");
    workspace.write("p/input.format", "n:1..9");
    workspace.write("p/output.format", "x:1..n");
    workspace.write("a.c", c_reading_n("printf(\"%d\\n\", n + n / 4);"));
    let report = workspace.run(["stress", "./p", "a.c", "--json"]).exits(1).json();
    assert_verdict(&report, "WA", "x = 5 is above its upper bound");
}

#[test]
fn an_input_too_large_for_the_brute_force_can_still_show_a_crash() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.write("brute.c", c_reading_n("return n > 20;"));
    workspace.write("a.c", c_reading_n("return n == 200000;"));
    let call = ["stress", "--input", LIST, "--against", "brute.c", "a.c", "--json"];
    let report = workspace.run([&call[..], &["--seconds", "3"]].concat()).exits(1).json();
    assert_verdict(&report, "RE", "exited with code 1");
    assert!(report["input"].as_str().unwrap().starts_with("200000\n"));
    let again = ["--seconds", "0.1", "--from", report["file"].as_str().unwrap()];
    assert_verdict(&workspace.run([&call[..], &again].concat()).exits(1).json(), "RE", "code 1");
}

#[test]
fn large_inputs_get_their_time_after_the_brute_force_has_used_up_the_rest() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.write("brute.c", c_reading_n("for (volatile int i = n; i > 20;);"));
    workspace.write("a.c", c_reading_n(""));
    let call = ["stress", "--input", "n:1..2000; a[n]:1..9", "--against", "brute.c", "a.c"];
    // The brute force's first time-out takes longer than the whole search may.
    let flags = ["--seconds", "3", "--time-limit", "3", "--jobs", "1", "--json"];
    let report = workspace.run([call.as_slice(), &flags].concat()).json();
    let omissions = report["not_judged"].as_array().unwrap();
    let alone = omissions.iter().find(|it| it["reason"] == "not-compared").unwrap();
    assert!(alone["count"].as_u64() > Some(1), "{report:#}");
}
