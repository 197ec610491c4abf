//! Problems, locks, a config and zips that a release read or wrote still mean the same.

use serde_json::{Value, json};

use crate::support::{Run, Workspace, assert_verdict, has};
use crate::with_stored_files;

/// Asserts that a problem still gives the tests in its lock.
#[track_caller]
fn assert_locked(workspace: &Workspace, problem: &str) {
    let report = workspace.run(["gen", problem, "--locked", "--json"]).exits(0).json();
    assert_eq!(report[0]["lock"], "same");
}

/// The time limit in ms, and the memory limit in MiB.
fn limits(report: &Value) -> (u64, u64) {
    let figure = |name: &str| report[name].as_u64().unwrap();
    (figure("time_limit_ms"), figure("memory_limit_kib") / 1024)
}

/// Its lock also holds the seeds of generator programs, and tests that were refused and redrawn.
#[test]
fn a_problem_with_groups_generators_validators_and_a_checker() {
    if has(&["c", "python"]) {
        let workspace = with_stored_files();
        assert_locked(&workspace, "stored/split");
        let report =
            workspace.check(&["stored/split", "stored/split/solutions/wrong_answer/small_only.c"]);
        assert_verdict(&report, "WA", "the parts do not add up");
        assert_eq!((&report["score"], &report["max_score"]), (&json!(30), &json!(100)));
        assert_eq!(limits(&report), (1500, 128));
    }
}

/// It has no `uuid`, so its lock also holds the one that is made from its name.
#[test]
fn an_interactive_problem() {
    if has(&["c"]) {
        let workspace = with_stored_files();
        assert_locked(&workspace, "stored/echo");
        let check = |solution| workspace.check(&["stored/echo", solution]);
        assert_verdict(&check("stored/echo/solutions/accepted/echo.c"), "AC", "");
        assert_verdict(&check("stored/double/solutions/accepted/double.c"), "WA", "");
    }
}

#[test]
fn problems_with_only_hand_made_tests() {
    if has(&["c"]) {
        let workspace = with_stored_files();
        assert_locked(&workspace, "stored/double");
        assert_locked(&workspace, "stored/halve");
        assert_verdict(&workspace.check(&["stored/halve", "stored/nearly_halve.c"]), "AC", "");
    }
}

/// A built-in plan may change, so this problem has no lock.
#[test]
fn a_problem_that_names_a_built_in_one() {
    let workspace = with_stored_files();
    workspace.run(["validate", "stored/frogs", "stored/frogs/samples/1.in"]).exits(0);
}

/// Its hardened tests are of each kind: written out, drawn, and changed.
#[test]
fn a_hardened_problem_of_version_2_with_a_checker_function() {
    if has(&["c", "python"]) {
        let workspace = with_stored_files();
        assert_locked(&workspace, "stored/leaf");
        let report =
            workspace.check(&["stored/leaf", "stored/leaf/solutions/wrong_answer/first_five.c"]);
        assert_verdict(&report, "WA", "leaf");
        assert_eq!((&report["score"], &report["max_score"]), (&json!(40), &json!(100)));
    }
}

/// Its table of phrases has every key, and an unknown key is an error.
#[test]
fn a_contest_and_a_table_of_phrases() {
    if has(&["c", "python"]) {
        let workspace = with_stored_files();
        workspace.run(["statement", "./stored", "--out", "cup.html"]).exits(0);
        let booklet = workspace.read("cup.html");
        for text in ["Cup 2030", "B1", "You have 1.5 s and 128 MiB."] {
            assert!(booklet.contains(text), "{text}");
        }
    }
}

#[test]
fn a_folder_that_listen_wrote() {
    if has(&["python"]) {
        let workspace = with_stored_files();
        workspace.write("stored/a-twice/mine.py", "print(2 * int(input()))");
        let report = workspace.check(&["stored/a-twice/mine.py"]);
        assert_verdict(&report, "AC", "");
        assert_eq!((&report["judge"], limits(&report)), (&json!("boj"), (6500, 288)));
    }
}

/// The names of the groups come from the `hardcase.yaml` in each.
#[test]
fn zips_for_dmoj_and_hydro() {
    if has(&["python"]) {
        let workspace = with_stored_files();
        for zip in ["stored/ladder-dmoj.zip", "stored/ladder-hydro.zip"] {
            let report = workspace.check(&[zip, "stored/not_twenty.py"]);
            let groups = report["groups"].as_array().unwrap();
            let middle = groups.iter().find(|group| group["name"] == "middle").unwrap();
            assert_eq!((&middle["score"], &middle["max_score"]), (&json!(20), &json!(30)), "{zip}");
        }
    }
}

#[test]
fn a_plain_zip_with_a_tolerance() {
    if has(&["c", "python"]) {
        let workspace = with_stored_files();
        let report = workspace.check(&["stored/halve.zip", "stored/nearly_halve.c"]);
        assert_verdict(&report, "AC", "");
        assert_eq!(limits(&report), (2500, 512));
        assert_eq!(report["tests"].as_array().unwrap().len(), 3);
        let wrong = "stored/double/solutions/accepted/double.c";
        assert_verdict(&workspace.check(&["stored/halve.zip", wrong]), "WA", "");
    }
}

#[test]
fn a_plain_zip_with_a_checker_program() {
    if has(&["c"]) {
        let workspace = with_stored_files();
        let check = |solution| workspace.check(&["stored/split.zip", solution]);
        // Its outputs are right, but are not those in the zip.
        let report = check("stored/split/solutions/accepted/halves.c");
        assert_verdict(&report, "AC", "");
        assert_eq!(limits(&report), (1500, 128));
        let report = check("stored/split/solutions/wrong_answer/small_only.c");
        assert_verdict(&report, "WA", "the parts do not add up");
    }
}

#[test]
fn a_config() {
    if has(&["c"]) {
        let workspace = with_stored_files();
        let run = |arguments: &[&str]| {
            let config = workspace.path("stored/config.toml");
            Run::of(workspace.command(arguments).env("HARDCASE_CONFIG", config)).exits(0).json()
        };
        let mut doctor = workspace.quick_doctor();
        doctor.arg("--json").env("HARDCASE_CONFIG", workspace.path("stored/config.toml"));
        let doctor = Run::of(&mut doctor).exits(0).json();
        let languages = doctor["languages"].as_array().unwrap();
        let language = |id: &str| languages.iter().find(|it| it["id"] == id).unwrap();
        assert_eq!(language("python")["time_factor"].as_f64(), Some(3.0));
        assert_eq!(language("shell")["extensions"], json!(["shell"]));

        workspace.write("double.shell", "read n; echo $((2 * n))\n");
        assert_verdict(&run(&["check", "stored/double", "double.shell", "--json"]), "AC", "");
        let source = "#include <stdio.h>\n\
                      int main() { int n; scanf(\"%d\", &n); printf(\"%d\", FACTOR * n); }\n";
        workspace.write("factor.c", source);
        let report = run(&["check", "stored/double", "factor.c", "--lang", "c99", "--json"]);
        assert_verdict(&report, "AC", "");
        assert_eq!(report["language"], "Old C");
    }
}
