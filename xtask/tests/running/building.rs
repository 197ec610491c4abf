//! Compiling: the cache, the compiler's limits, the standards and the sanitizers.

use std::fs::{self, File};
use std::time::Duration;

use crate::support::{Run, assert_verdict, has};
use crate::{c_doing, doubling};

#[test]
fn builds_are_cached_by_content_and_not_by_time() {
    if !has(&["c"]) {
        return;
    }
    let workspace = doubling();
    // Unconfined, this compiler can count the programs that it builds.
    let calls = workspace.path("calls");
    workspace.write_script(
        "cc",
        &format!("#!/bin/sh\ncase $1 in -std=*) printf x >>{calls:?};; esac\nexec gcc \"$@\"\n"),
    );
    workspace.configure(&format!("[languages.c]\ncompiler = {:?}", workspace.path("cc")));
    let source = format!("#include \"lib/outer.h\"\n{}", c_doing("n += OFFSET"));
    workspace.write("lib/outer.h", "#include \"inner.h\"\n");
    let header = workspace.write("lib/inner.h", "#define OFFSET 0\n");
    for name in ["a.c", "a.c", "renamed.c"] {
        assert_verdict(&workspace.judge(name, &source, &["--no-sandbox"]), "AC", "");
    }
    assert_eq!(workspace.read("calls"), "x");

    let saved_at = fs::metadata(&header).unwrap().modified().unwrap();
    workspace.edit("lib/inner.h", "0", "1");
    File::options().write(true).open(&header).unwrap().set_modified(saved_at).unwrap();
    assert_verdict(&workspace.judge("a.c", &source, &["--no-sandbox"]), "WA", "");
    assert_eq!(workspace.read("calls"), "xx");
}

#[test]
fn two_runs_may_build_the_same_source_at_once() {
    if !has(&["c"]) {
        return;
    }
    let workspace = doubling();
    workspace.write("a.c", c_doing(&format!("// {:?}\n", workspace.path(""))));
    workspace.run(["gen", "./double"]).exits(0);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_verdict(&workspace.check(&["./double", "a.c"]), "AC", ""));
        }
    });
}

#[test]
fn a_program_that_is_still_open_for_writing_starts_once_it_is_closed() {
    if !has(&["c"]) {
        return;
    }
    let workspace = doubling();
    workspace.build_c("program", &c_doing(""));
    workspace.run(["gen", "./double"]).exits(0);
    let writer = File::options().append(true).open(workspace.path("program")).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| assert_verdict(&workspace.check(&["./double", "./program"]), "AC", ""));
        std::thread::sleep(Duration::from_millis(300));
        drop(writer);
    });
}

#[test]
fn a_compiler_that_hangs_or_eats_memory_gives_ce() {
    if !has(&["c"]) {
        return;
    }
    let workspace = doubling();
    workspace.configure("[languages.c]\ncompile_seconds = 1");
    let doublings: String = (1..40).map(|i| format!("#define M{i} M{0} M{0}\n", i - 1)).collect();
    let report = workspace.judge("a.c", format!("#define M0\n{doublings}M39"), &[]);
    assert_verdict(&report, "CE", "the compiler used more than 1 s");
    workspace.configure("[languages.c]\ncompile_memory = 100");
    let report = workspace.judge("a.c", "#include \"/dev/zero\"\n", &[]);
    assert_verdict(&report, "CE", "the compiler used more than 100 MiB");
}

#[test]
fn an_older_or_newer_standard_is_tried_and_named() {
    let cases = [
        (
            "cpp",
            "#include <iostream>\nint requires = 42; int main() { std::cout << requires; }",
            "gnu++17",
        ),
        (
            "cpp",
            "#include <iostream>\nint main() { char *s = new char[9]; std::cin >> s; std::cout << 42; }",
            "gnu++17",
        ),
        (
            "cpp",
            "#include <iostream>\nusing namespace std; int data = 42; int main() { cout << data; }",
            "gnu++14",
        ),
        ("cpp", "#include <cstdio>\nint main() { char s[9]; gets(s); puts(\"42\"); }", "gnu++11"),
        (
            "cpp",
            "#include <cstdio>\n#include <utility>\nenum E { A = 42 }; int main() { printf(\"%d\", std::to_underlying(A)); }",
            "gnu++23",
        ),
        ("rust", "fn main() { if let Some(n) = Some(42) && n > 0 { println!(\"{n}\") } }", "2024"),
        ("rust", "fn main() { let n: &std::fmt::Display = &42; println!(\"{}\", n) }", "2018"),
    ];
    let workspace = doubling();
    for (id, source, standard) in cases.into_iter().filter(|(id, ..)| has(&[id])) {
        // The second call finds it in the cache, and must still say so.
        for _ in 0..2 {
            let report = workspace.judge("source", source, &["--lang", id]);
            assert_verdict(&report, "AC", "");
            assert!(
                report["warnings"].to_string().contains(&format!("compiled as {standard}")),
                "{report:#}"
            );
        }
    }
}

#[test]
fn old_c_is_accepted() {
    if has(&["c"]) {
        let report =
            doubling().judge("a.c", "n; main() { scanf(\"%d\", &n); printf(\"%d\", 2 * n); }", &[]);
        assert_verdict(&report, "AC", "");
    }
}

#[test]
fn a_compile_error_names_the_users_file_and_line() {
    let cases = [
        ("c", "my main.c", "int main() {\n return x; }", "my main.c:2"),
        ("cpp", "내 풀이.cpp", "int main() {\n return x; }", "내 풀이.cpp:2"),
        ("rust", "a b.rs", "fn main() {\n x }", "a b.rs:2"),
        ("python", "a b.py", "n = 1\nn = = 2\n", "a b.py\", line 2"),
        (
            "java",
            "1.java",
            "class A { public static void main(String[] a) {\n x(); } }",
            "1.java:2",
        ),
        ("javascript", "a b.js", "let n;\nn = = 2\n", "a b.js:2"),
        ("go", "a b.go", "package main\nfunc main() { x() }", "a b.go:2"),
    ];
    let workspace = doubling();
    for (_, name, source, place) in cases.into_iter().filter(|(id, ..)| has(&[id])) {
        let report = workspace.judge(name, source, &[]);
        assert_verdict(&report, "CE", "");
        let log = report["compiler_output"].as_str().unwrap();
        assert!(log.contains(place) && !log.contains("draft-"), "{log}");
    }
}

#[test]
fn the_sanitizers_show_their_report() {
    if !has(&["c", "cpp"]) {
        return;
    }
    let workspace = doubling();
    let overrun = c_doing("volatile char *p = (char *)malloc(n); p[n] = 1");
    assert_verdict(&workspace.judge("a.c", &overrun, &[]), "AC", "");
    assert_verdict(
        &workspace.judge("a.c", &overrun, &["--sanitize"]),
        "RE",
        "heap-buffer-overflow",
    );
    workspace
        .run(["check", "./double", "a.c", "--sanitize"])
        .exits(1)
        .says("WRITE of size 1")
        .says("a.c:");
    let overflow = c_doing("volatile int big = 2147483647; big = big + (int)n");
    assert_verdict(
        &workspace.judge("a.cpp", overflow, &["--sanitize"]),
        "RE",
        "signed integer overflow",
    );
    assert_verdict(&workspace.judge("a.cpp", c_doing("new int"), &["--sanitize"]), "AC", "");
    workspace.write("a.py", crate::PYTHON_DOUBLER);
    workspace
        .run(["check", "./double", "a.py", "--sanitize"])
        .exits(2)
        .says("needs a C or C++ source");
}

#[test]
fn a_missing_compiler_is_no_verdict() {
    let workspace = doubling();
    workspace.run(["gen", "./double"]).exits(0);
    workspace.write("a.go", "package main");
    workspace.configure("[languages.go]\ncompiler = \"no-such-go\"");
    let run = workspace.run(["check", "./double", "a.go"]).exits(2);
    run.says("`no-such-go` was not found").says("apt install golang-go");
    let doctor = Run::of(workspace.command(["doctor"]).env("PATH", workspace.path("empty")));
    doctor.exits(0).says("`g++` is missing: apt install g++");
}
