//! `hardened.toml`: what `harden` leaves, and what `gen` makes of it.

use std::process::Stdio;

use crate::support::{Run, Workspace, has};
use crate::{RARE_SUM, added};

const HAND_WRITTEN: &str = r#"version = 1

[[tests]]
name = "plain"
input = """
2
777777791 777777791
"""

[[tests]]
name = "drawn"
draw = { patterns = ["a-ascending", "gone"], scale = 150, bytes = 100000, seed = 5 }
changes = ["vary 1", "set 1 3"]
"#;

#[test]
fn new_tests_change_no_other_and_are_made_again_without_a_search() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.problem(RARE_SUM, "");
    workspace.run(["gen", "p"]).exits(0);
    let before = workspace.files("p/tests/secret");
    let first = workspace.harden_until(|report| added(report).len() >= 3);
    let after = workspace.files("p/tests/secret");
    assert!(before.iter().all(|(name, bytes)| after[name] == *bytes));
    for test in first["added"].as_array().unwrap() {
        let made = workspace.read(format!("p/tests/{}.in", test["name"].as_str().unwrap()));
        assert_eq!(test["input_bytes"], made.len());
    }
    assert_eq!(after.len(), before.len() + 2 * added(&first).len());
    assert!(
        first["after"]["tests"].as_u64() <= Some(60)
            && workspace.read("p/hardened.toml").len() < 200_000
    );

    std::fs::remove_dir_all(workspace.path("p/tests")).unwrap();
    workspace.run(["gen", "p", "--locked", "-j", "1"]).exits(0);
    assert_eq!(workspace.files("p/tests/secret"), after);

    let second = workspace
        .run(["harden", "p", "--json", "--seconds", "1", "--html", "page.html"])
        .exits(0)
        .json();
    assert_eq!(second["before"]["answers"], first["after"]["answers"]);
    let replaced = second["replaced"].as_array().unwrap();
    for name in added(&first).into_iter().filter(|name| !replaced.contains(&(*name).into())) {
        assert_eq!(
            workspace.read(format!("p/tests/{name}.in")).as_bytes(),
            after[&format!("{}.in", &name[7..])]
        );
    }
    assert!(workspace.read("page.html").contains("branches reached"));
}

#[test]
fn after_an_edit_of_the_format_what_is_invalid_is_named_and_dropped() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.problem(RARE_SUM, "");
    // As an editor on Windows saves it.
    workspace.write("p/hardened.toml", format!("\u{feff}{}", HAND_WRITTEN.replace('\n', "\r\n")));
    workspace.run(["gen", "p"]).exits(0);
    assert_eq!(workspace.read("p/tests/secret/hardened-plain.ans"), "YES\n");
    assert!(workspace.read("p/tests/secret/hardened-drawn.in").starts_with("150\n3 "));

    workspace.edit("p/input.format", "1e9", "1e6");
    workspace
        .run(["gen", "p"])
        .exits(0)
        .says("no longer valid, and so left out: secret/hardened-plain");
    assert!(!workspace.path("p/tests/secret/hardened-plain.in").exists());
    workspace
        .run(["harden", "p", "--seconds", "0.1"])
        .exits(0)
        .says("dropped secret/hardened-plain");
    let stored = workspace.read("p/hardened.toml");
    assert!(!stored.contains("\"plain\"") && stored.contains("\"drawn\""), "{stored}");
    assert!(!workspace.run(["gen", "p", "--locked"]).exits(0).stderr.contains("no longer valid"));
}

#[test]
fn a_damaged_file_is_refused_with_its_place_and_kept() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.problem(RARE_SUM, "automatic_tests = false");
    for (old, new, message) in [
        ("version = 1", "version = 2", "update hardcase"),
        ("\"plain\"", "\"../plain\"", "lower-case letters, digits and dashes"),
        ("\"drawn\"", "\"plain\"", "an earlier test has this name too"),
        ("vary 1", "vary", "no change that hardcase knows"),
        ("changes = [", "input = \"\"\nchanges = [", "one of `input`, `draw` and `generated`"),
        ("scale", "scael", "did you mean `scale`?"),
    ] {
        let damaged = HAND_WRITTEN.replace(old, new);
        workspace.write("p/hardened.toml", &damaged);
        workspace.run(["harden", "p"]).exits(2).says("hardened.toml").says(message);
        assert_eq!(workspace.read("p/hardened.toml"), damaged);
    }
}

#[test]
fn ctrl_c_keeps_what_was_found() {
    let Some(workspace) = has(&["c"]).then(Workspace::new) else { return };
    workspace.problem(RARE_SUM, "");
    let log = std::fs::File::create(workspace.path("log")).unwrap();
    let mut command = workspace.command(["harden", "p", "--json", "--seconds", "30"]);
    let child =
        command.env("HARDCASE_LOG", "debug").stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    for _ in 0..3000 {
        if workspace.read("log").matches("an edit of an earlier input").count() > 200 {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    Run::of(workspace.command_of("sh").args(["-c", &format!("kill -INT {}", child.id())])).exits(0);
    let report: serde_json::Value =
        serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert!(report["interrupted"] == true && !added(&report).is_empty(), "{report:#}");
    workspace.run(["gen", "p", "--locked"]).exits(0);
}

#[test]
fn a_problem_that_cannot_be_hardened_is_refused_with_the_remedy() {
    let workspace = Workspace::new();
    workspace.write("bare/1.in", "1\n");
    workspace.write("bare/1.ans", "2\n");
    workspace.run(["harden", "bare"]).exits(2).says("needs a problem with a problem.toml");
    workspace.doubling_problem(&[1], "");
    workspace.edit("double/problem.toml", "version = 1", "version = 2");
    std::fs::remove_file(workspace.path("double/input.format")).unwrap();
    workspace.run(["harden", "./double"]).exits(2).says("describe them in input.format");
    workspace.run(["harden", "./double", "--seconds", "-1"]).exits(2).says("from 0.001 to 3600");
}
