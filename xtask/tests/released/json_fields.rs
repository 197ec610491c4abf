//! The exit code of each kind of call, and the path and the type of each field of its JSON.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Run, Workspace, has};
use crate::{assert_keeps, with_stored_files};

/// Adds `PATH` for `value` and everything in it, and `PATH: TYPE` for all that is not null.
/// A null has no type to keep: a later release may know a figure that this one does not.
fn add_fields(path: &str, value: &Value, facts: &mut BTreeSet<String>) {
    facts.insert(path.to_owned());
    let kind = match value {
        Value::Null => return,
        Value::Bool(_) => "boolean",
        Value::Number(number) => {
            // A script that reads a count into an integer breaks on `2.0`.
            facts.extend((!number.is_f64()).then(|| format!("{path}: integer")));
            "number"
        }
        Value::String(_) => "string",
        Value::Array(items) => {
            items.iter().for_each(|item| add_fields(&format!("{path}[]"), item, facts));
            "array"
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, it)| add_fields(&format!("{path}.{key}"), it, facts));
            "object"
        }
    };
    facts.insert(format!("{path}: {kind}"));
}

#[track_caller]
fn assert_run_keeps(call: &str, run: &Run) {
    let mut facts = BTreeSet::from([format!("exits with {}", run.code)]);
    add_fields("$", &run.json(), &mut facts);
    assert_keeps("json.txt", call, &facts);
}

/// Runs each of `calls` with `--json` in `stored/`, and holds it to the section of that name.
#[track_caller]
fn assert_calls_keep(workspace: &Workspace, calls: &[&str]) {
    for call in calls {
        let mut command = workspace.command(call.split(' ').chain(["--json"]));
        assert_run_keeps(call, &Run::of(command.current_dir(workspace.path("stored"))));
    }
}

#[test]
fn check() {
    if has(&["c", "python"]) {
        let calls = [
            "check ./double double/solutions/accepted/double.c",
            "check ./double double/solutions/wrong_answer/square.c",
            "check ./double broken.c",
            "check ./double double/solutions broken.c",
            "check ./double double/solutions/accepted/double.c --shard 1/2",
            "check ./split split/solutions/wrong_answer/small_only.c",
            "check halve/samples halve/solutions/accepted/halve.c --tolerance 0.5",
            "check halve.zip halve/solutions/accepted/halve.c",
            "check ./double double/solutions/accepted/double.c missing.c",
            "check ./double crashes.c",
            "check ./echo double/solutions/accepted/double.c",
            "check a-twice double/solutions/accepted/double.c",
        ];
        assert_calls_keep(&with_stored_files(), &calls);
    }
}

#[test]
fn stress() {
    if has(&["c"]) {
        let calls = [
            "stress ./double double/solutions/wrong_answer/square.c",
            "stress ./double double/solutions/accepted/double.c",
            "stress ./double broken.c",
            "stress ./double crashes.c",
        ];
        assert_calls_keep(&with_stored_files(), &calls);
    }
}

#[test]
fn audit() {
    if has(&["c"]) {
        let calls = ["audit ./double", "audit ./double --mutate"];
        assert_calls_keep(&with_stored_files(), &calls);
    }
}

#[test]
fn harden() {
    if has(&["c"]) {
        assert_calls_keep(&with_stored_files(), &["harden ./double --seconds 3"]);
    }
}

#[test]
fn profile() {
    if has(&["c"]) {
        let calls = [
            "profile --input n:1..99;a[n]:1..9 --seconds 600 double/solutions/accepted/double.c",
            "profile ./double crashes.c --seconds 600",
        ];
        assert_calls_keep(&with_stored_files(), &calls);
    }
}

#[test]
fn contests() {
    if has(&["c", "python"]) {
        let calls =
            ["gen .", "check . handed-in", "audit .", "statement .", "package . --for plain"];
        assert_calls_keep(&with_stored_files(), &calls);
    }
}

#[test]
fn authoring_and_publishing() {
    if has(&["c", "python"]) {
        let workspace = with_stored_files();
        let calls = [
            "gen ./double",
            "gen ./double --seed 1 --out fresh",
            "validate ./split split/samples/1.in broken.c",
            "validate ./double double/cases/2.in",
            "new fresh-problem --lang python",
            "package ./halve --for plain --out new.zip",
            "statement ./halve",
            "import ladder-dmoj.zip imported",
        ];
        assert_calls_keep(&workspace, &calls);
        workspace.write("stored/double/cases/5.in", "5\n");
        assert_calls_keep(&workspace, &["gen ./double --locked"]);
    }
}

#[test]
fn listing_and_upkeep() {
    if has(&["c"]) {
        let workspace = with_stored_files();
        assert_calls_keep(&workspace, &["list", "doctor", "completions bash"]);
        // The other tests share a cache, which must not be emptied under them.
        let mut clean = workspace.command(["clean", "--json"]);
        assert_run_keeps("clean", &Run::of(clean.env("HARDCASE_CACHE", workspace.path("cache"))));
    }
}

#[test]
fn errors() {
    if has(&["c"]) {
        let workspace = with_stored_files();
        workspace.write("stored/double/solutions/accepted/double.c", "int main() { return 1; }");
        let calls = [
            "check no-such-problem broken.c",
            "gen no-such-problem",
            "check ./double double/solutions/wrong_answer/square.c --fail-fast",
            "audit ./double ./double",
        ];
        assert_calls_keep(&workspace, &calls);
    }
}
