//! The exported reader of outputs accepts and rejects exactly what ours does, and writes the same
//! value files.

use hardcase_checkers::Format;
use hardcase_formats::{ReaderJob, reader_source};
use hardcase_function::{Layout, value_files};
use hardcase_generators::Rng;
use hardcase_model::DescribedOutput;

use crate::support::{Workspace, assert_verdict, has};
use crate::validator::{Together, corrupted};

const OUTPUTS_PER_FORMAT: usize = 300;
const CASES: (&str, &str) =
    ("t:1..9; repeat t { n:1..9; a[i=0..n-1]:1..9 }", "2\n2\n4 5\n3\n7 1 7\n");

/// An input's format and an input, an output's format and an output.
#[rustfmt::skip]
const FORMATS: &[((&str, &str), &str, &str)] = &[
    (CASES, r#"repeat t { w:"YES"|"NO"; if w == "YES" { p[n]:1..n+2 distinct } }"#, "NO\nYES\n3 1 2\n"),
    (CASES, "repeat k=1..t { x:in a y:k..max(a); require y != a[0] or increasing(a) }; repeat t { z:0..n[1]+a[2][1] }", "4 4\n7 2\n3 0\n"),
    (CASES, r#"ignore case; repeat t { "Case" c:"a"(0..9)[b-d]{0..1}; either { "No way"; "1" } else { w:"Ss"|"b"; s:[a-b0-3]{n-2} } }"#, "case A1D\nsS\nCASE a2\nno WAY\n"),
    (CASES, "x:0..3 decimals 1 y[2]:-1|0..x decimals 0..2; require y[1] != 1.5", "3.04 1e-1 +.25\n"),
    (CASES, r#"repeat 0..3 until "0 0" { a:0..5 b:0..5 }; c[1..3 until eol]:0..9; repeat 0..2 until eof { d:"a"|["\\0-3] }"#, "0 1\n0 0\n1 2\n\"\n3\n"),
    (CASES, "k:0..9; set S; repeat k { x:big 0..10^20 p:0..9; if p > 4 { y:-1e20..9 } else { y[2]:0..9 }; add p to S }; z:in S", "2\n100000000000000000000 5 -3\n7 1 2 3\n1\n"),
    (
        ("t:1..9; repeat t { q:0..9; repeat q { l:0..9 r:0..9 decimals 0..1; s:[a-z ]{0..3} } }", "3\n2\n1 5.5\na b\n0 7\n\n0\n1\n2 9\nc\n"),
        "repeat t { repeat q { x:l..l+len(s)+3; require x <= r }; y:0..sum(l)+2 }",
        "3 1\n1\n0\n4\n3\n",
    ),
    (
        (r#"q:1..9; repeat q { either { "add" v:1..9; "ask" k:1..9 } }; repeat 1..9 until eof { g:[.#]{2} }"#, "3\nask 4\nadd 1\nask 6\n.#\n..\n"),
        r#"repeat taken("ask") { x:0..k }; repeat len(len(g)) { c:0..9; require c != count(g, ".") }"#,
        "4 5\n2 3\n",
    ),
    (("n:1..9", "3\n"), "m:0..9; repeat m { u:1..n v:1..n+1 } connected(u, v)", "4\n1 2\n2 3\n3 4\n1 1\n"),
];

/// Calls one reader for each line of `calls`, and prints its exit code and its value files.
const DRIVER: &str = r#"
int main() {
    std::ifstream calls("calls");
    size_t reader, size;
    while (calls >> reader >> size && calls.get()) {
        std::string text(size, ' '), input = "input-" + std::to_string(reader), a = "a", b = "b";
        calls.read(&text[0], size);
        if (fork() == 0) {
            stdin = size ? fmemopen(&text[0], size, "r") : stdin;
            char* arguments[] = {&a[0], &input[0], &a[0], &b[0]};
            std::exit(MAINS[reader](4, arguments));
        }
        int status;
        wait(&status);
        std::cout << (WIFEXITED(status) ? WEXITSTATUS(status) : -1) << '\n';
        if (status == 42 << 8) std::cout << std::ifstream(a).rdbuf() << std::ifstream(b).rdbuf();
        std::cout << '\0' << std::flush;
    }
}
"#;

#[test]
fn it_agrees_with_ours_on_valid_and_corrupted_outputs() {
    if !has(&["cpp"]) {
        return;
    }
    let (workspace, mut together) = (Workspace::new(), Together::default());
    let (mut calls, mut expected) = (Vec::new(), Vec::new());
    for (number, &((of_input, input), source, example)) in FORMATS.iter().enumerate() {
        let of_input = Format::parse(of_input).unwrap();
        let output =
            DescribedOutput::parse("test", source.to_owned(), Some(&of_input), None).unwrap();
        let layout = Layout::of(output.format.tree());
        together.add(&reader_source(&output, ReaderJob::WriteValues));
        workspace.write(format!("input-{number}"), input);

        let (mut rng, mut valid) =
            (Rng::new("reader", source, 0), vec![example.as_bytes().to_vec()]);
        let mut counts = [0; 2];
        for round in 0..OUTPUTS_PER_FORMAT {
            let from = rng.pick(&valid).clone();
            let bytes = if round == 0 { from } else { corrupted(&mut rng, &from) };
            let ours = value_files(&output.format, &layout, input.as_bytes(), &bytes);
            assert!(round > 0 || ours.is_ok(), "{source}: {ours:?}");
            assert_eq!(output.format.validate(input.as_bytes(), &bytes[..]).is_ok(), ours.is_ok());
            counts[usize::from(ours.is_ok())] += 1;
            calls.extend(format!("{number} {}\n", bytes.len()).bytes().chain(bytes.clone()));
            valid.extend(ours.is_ok().then(|| bytes.clone()));
            let printed =
                ours.map_or(b"43\n".to_vec(), |it| [&b"42\n"[..], &it.input, &it.output].concat());
            expected.push((source, bytes, printed));
        }
        assert!(counts.iter().all(|&count| count >= 20), "{source}: too one-sided: {counts:?}");
    }
    workspace.write("calls", calls);
    let printed = together.run(&workspace, DRIVER);
    let printed: Vec<_> = printed.split_terminator('\0').collect();
    assert_eq!(printed.len(), expected.len());
    for (theirs, (source, output, ours)) in printed.into_iter().zip(expected) {
        let (ours, output) = (String::from_utf8_lossy(&ours), String::from_utf8_lossy(&output));
        assert_eq!(theirs, ours, "{source}\n{output:?}");
    }
}

/// Checkers that accept anything, so that only the format can reject.
#[test]
fn a_package_holds_outputs_to_the_format_before_any_checker() {
    if !has(&["cpp", "python"]) {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("right.py", "print(2 * int(input()))");
    workspace.write("real.py", "print(2.0 * int(input()))");
    for (judge, checker, code) in [
        ("kattis", "{ program = \"check.py\" }", "exit(42 if input() else 1)"),
        ("domjudge", "{ program = \"check.py\", protocol = \"testlib\" }", "exit(0)"),
        ("plain", "{ program = \"check.py\", protocol = \"cms\" }", "print(1)"),
        ("icpc", "\"floats\"", "pass"),
        ("plain", "{ function = \"check.py\" }", "def check(test, answer, output): output.x + 1"),
    ] {
        let problem = workspace.doubling_problem(&[3], &format!("checker = {checker}\n"));
        workspace.write("double/output.format", "x:0..2*n");
        workspace.write("double/check.py", code);
        let packaged =
            workspace.run(["package", problem, "--for", judge, "--json"]).exits(0).json();
        let zip = packaged["file"].as_str().unwrap();
        assert_verdict(&workspace.check(&[zip, "right.py"]), "AC", "");
        assert_verdict(&workspace.check(&[zip, "real.py"]), "WA", "x is not an integer");
    }
}
