//! The five built-in problems, and the solutions that come with them.

use std::collections::HashSet;
use std::fs;

use crate::support::{BINARY, BUILTINS, Run, Workspace, assert_verdict, has, repository, verdicts};

#[test]
fn each_comes_with_right_solutions_and_many_wrong_ones() {
    for id in BUILTINS {
        let solutions = Workspace::new().files(repository(&format!("data/{id}/solutions")));
        let within = |folder| solutions.keys().filter(move |name| name.starts_with(folder));
        for wanted in [".cpp", ".py"] {
            assert!(within("accepted/").any(|name| name.ends_with(wanted)), "{id}: {wanted}");
        }
        assert!(within("wrong_answer/").count() >= 8, "{id}");
    }
}

#[test]
fn each_passes_its_audit_with_a_sample_of_its_solutions() {
    let one_of_each_verdict = [
        "accepted/formula.rs",
        "run_time_error/row_one_short.py",
        "time_limit_exceeded/minimax.c",
        "wrong_answer/pads_not_cleared.c",
    ];
    for (id, sample) in [
        ("playing-with-stones", &["accepted/table_then_halving.c", "wrong_answer/int_xor.c"][..]),
        ("candy-splitting", &["accepted/count_each_bit.c", "wrong_answer/short_xor.c"]),
        ("stone-game-3", &["accepted/memoised_search.c", "wrong_answer/table_stops_early.c"]),
        ("two-frogs", &one_of_each_verdict),
        ("stone-group", &["accepted/formula.py"]),
    ] {
        let workspace = Workspace::new();
        let problem = workspace.copy_problem(&format!("data/{id}"));
        workspace.keep_only_solutions(&problem, sample);
        workspace.assert_passes_audit(&problem);
    }
}

macro_rules! audited {
    ($($test:ident: $id:literal,)*) => {
        $(#[test]
        #[ignore = "slow: audits every solution"]
        fn $test() {
            let workspace = Workspace::new();
            workspace.assert_passes_audit(&workspace.copy_problem(concat!("data/", $id)));
        })*
    };
}

audited! {
    playing_with_stones: "playing-with-stones",
    candy_splitting: "candy-splitting",
    stone_game_3: "stone-game-3",
    two_frogs: "two-frogs",
    stone_group: "stone-group",
}

#[test]
fn each_suite_matches_its_lock_and_has_no_two_tests_alike() {
    let workspace = Workspace::new();
    workspace.run(["gen", "--locked", "--out", "out"]).exits(0);
    for id in BUILTINS {
        let files = workspace.files(format!("out/{id}"));
        let inputs: Vec<_> = files
            .iter()
            .filter(|(name, _)| name.ends_with(".in"))
            .map(|(_, bytes)| bytes)
            .collect();
        let is_hardened = |name: &str| name.contains("/hardened-") && name.ends_with(".in");
        let hardened = files.iter().filter(|(name, _)| is_hardened(name)).count();
        assert!((1..=25).contains(&hardened), "{id}");
        assert!((50..=120).contains(&(inputs.len() - hardened)), "{id}");
        assert_eq!(inputs.iter().collect::<HashSet<_>>().len(), inputs.len(), "{id}");
    }
}

#[test]
fn a_solution_that_only_solves_the_small_group_gets_its_points() {
    if !has(&["c"]) {
        return;
    }
    let workspace = Workspace::new();
    let problem = workspace.copy_problem("data/candy-splitting");
    let solution = "candy-splitting/solutions/time_limit_exceeded/every_split.c";
    let report = workspace.check(&[&problem, solution, "--time-limit", "1"]);
    assert_verdict(&report, "TLE", "CPU time");
    assert_eq!((&report["score"], &report["max_score"]), (&10.into(), &25.into()));
    assert!(verdicts(&report).contains(&"SKIP"));
}

#[test]
fn a_problem_is_found_by_name_number_or_url() {
    let workspace = Workspace::new();
    workspace.write("frogs.in", "1\n2 1 2\n");
    for alias in [
        "two-frogs",
        "2055A",
        "2055a",
        "https://codeforces.com/problemset/problem/2055/A/?locale=en",
    ] {
        assert_eq!(
            workspace.run(["validate", "--json", alias, "frogs.in"]).json()["problem"],
            "two-frogs"
        );
    }
    for alias in ["7824", "boj-7824", "acmicpc.net/problem/7824"] {
        assert_eq!(
            workspace.run(["validate", "--json", alias, "frogs.in"]).json()["problem"],
            "playing-with-stones"
        );
    }
    let listed = workspace.run(["list", "--json"]).exits(0).json();
    assert!(listed.as_array().unwrap().iter().map(|problem| &problem["problem"]).eq(BUILTINS));
    workspace.run(["list"]).exits(0).says("128 MiB").says("boj-9657");
}

#[test]
fn outside_the_checkout_the_embedded_problems_are_used() {
    let workspace = Workspace::new();
    // Copied by another process, so that no child of ours inherits it while it is open for writing.
    assert!(workspace.command_of("cp").args([BINARY, "hardcase"]).status().unwrap().success());
    workspace.write(
        "mine.rs",
        fs::read(repository("data/two-frogs/solutions/accepted/formula.rs")).unwrap(),
    );
    let mut command = workspace.command_of(workspace.path("hardcase"));
    command.env_remove("CARGO_MANIFEST_DIR").env("HARDCASE_CACHE", workspace.path("cache"));
    let run = Run::of(command.args(["check", "two-frogs", "mine.rs"])).exits(0);
    assert_eq!(run.stderr, "");
    assert!(
        workspace.files("cache").keys().any(|name| name.ends_with("two-frogs/tests/sample/1.in"))
    );
}
