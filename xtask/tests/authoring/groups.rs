//! Generators and validators that belong to a group.

use std::process::Command;

use hardcase_judge::Judge;
use hardcase_model::{Test, load_folder};
use hardcase_suite::make_suite;
use serde_json::json;

use crate::support::{DOUBLER, Workspace, has};
use crate::version_2::problem;

const GROUPS: &str = "
[[groups]]
name = 'small'
points = 30
[[groups]]
name = 'large'
points = 70
";
const SMALL_VALIDATOR: &str =
    "[[validators]]\nprogram = 'at_most.rs'\ngroup = 'small'\nargs = [10]\n";

fn generator(group: &str, calls: &str) -> String {
    format!(
        "[[generators]]\nprogram = 'add.rs'\nname = '{group}'\ngroup = '{group}'\n\
         seed = false\ncalls = {calls}\n"
    )
}

/// Each test with its groups, as every command gets them.
fn members(workspace: &Workspace) -> Vec<String> {
    let problem = load_folder(&workspace.path("p"), &[]).unwrap();
    let judge = Judge::new(&workspace.executor(2), problem, None).unwrap();
    let line = |test: &Test| {
        let groups = test.groups.iter().map(|&group| &*judge.problem().groups[group].name);
        format!("{} [{}]", test.name.replace("secret/", ""), Vec::from_iter(groups).join(","))
    };
    make_suite(&judge).unwrap().tests.iter().map(line).collect()
}

#[test]
fn a_groups_validator_decides_who_belongs_and_makes_nothing_invalid() {
    let workspace = problem(&format!("{GROUPS}{SMALL_VALIDATOR}"));
    workspace.write("p/cases/a.in", "7\n");
    workspace.write("p/cases/b.in", "50\n");
    assert_eq!(members(&workspace), ["a [small,large]", "b [large]"]);
    let report = workspace.run(["validate", "./p", "p/cases/b.in", "--json"]).exits(0).json();
    assert_eq!(report["files"][0]["groups"], json!(["large"]));

    workspace.edit("p/problem.toml", "[10]", "[50]");
    assert_eq!(members(&workspace), ["a [small,large]", "b [small,large]"]);
    workspace.edit(
        "p/problem.toml",
        "group = 'small'\nargs = [50]",
        "group = 'large'\nargs = [10]",
    );
    assert_eq!(members(&workspace), ["a [small,large]", "b [small]"]);
    workspace.edit("p/problem.toml", "[10]", "[1]");
    workspace.run(["gen", "./p"]).exits(2).says("no test is in the group `large`");
    workspace.edit("p/problem.toml", "group = 'large'", "");
    workspace.run(["gen", "./p"]).exits(1).says("at_most.rs rejects it: 7 is over 1");
}

#[test]
fn a_generators_test_outside_its_group_is_an_error_that_says_why() {
    let calls = generator("small", "['5', '11']");
    let workspace = problem(&format!("automatic_tests = false\n{GROUPS}{SMALL_VALIDATOR}{calls}"));
    let refusal =
        || workspace.run(["gen", "./p"]).exits(3).says("small-2, which is not in its group");
    refusal().says("11 is over 10");
    // It is no better as a copy of a test that may be outside.
    workspace.write("p/cases/a.in", "11\n");
    refusal().says("11 is over 10");
    workspace.write("p/input.format", "n:1..99");
    workspace.edit("p/problem.toml", "points = 30", "points = 30\nrequire = 'n < 9'");
    refusal().says("it breaks `n < 9`");
}

#[test]
fn a_group_with_only_generators_holds_only_their_tests() {
    let (small, large) = (generator("small", "['1', '2']"), generator("large", "['2', '3']"));
    let workspace = problem(&format!("{GROUPS}{small}{large}"));
    workspace.write("p/samples/1.in", "9\n");
    let expected = ["sample/1 []", "large-2 [large]", "small-1 [small]", "small-2 [small,large]"];
    assert_eq!(members(&workspace), expected);
    workspace.edit("p/problem.toml", "['2', '3']", "['3']");
    assert_eq!(members(&workspace)[1..], ["large-1 [large]", "small-1 [small]", "small-2 [small]"]);

    workspace.write("p/cases/a.in", "8\n");
    workspace.run(["gen", "./p"]).exits(1).says("holds only the tests made for it");
    workspace.edit("p/problem.toml", "group = 'large'", "");
    assert_eq!(
        members(&workspace)[1..4],
        ["a [large]", "large-1 [large]", "small-1 [small,large]"]
    );
}

#[test]
fn saving_a_case_that_no_group_would_hold_gives_a_warning() {
    let (small, large) = (generator("small", "['1']"), generator("large", "['2']"));
    let workspace = problem(&format!("{GROUPS}{small}{large}"));
    workspace.write("wrong.rs", DOUBLER.replace("2 * n", "n * n"));
    workspace.run(["stress", "./p", "wrong.rs", "--save"]).exits(1).says("is in no group");
}

#[test]
fn a_test_drawn_for_a_group_is_put_to_its_validators() {
    let workspace = problem(&format!("{GROUPS}{SMALL_VALIDATOR}"));
    workspace.write("p/input.format", "n:1..20");
    let members = members(&workspace);
    let mut own = members.iter().filter(|test| test.starts_with("small-")).peekable();
    assert!(own.peek().is_some() && own.all(|test| test.ends_with("[small,large]")), "{members:?}");
    assert!(members.iter().any(|test| test.ends_with("[large]")), "{members:?}");
    let audit = workspace.run(["audit", "./p"]).says("`small` rejects");
    assert!(!audit.stdout.contains("never reaches"), "{}", audit.stdout);
}

#[test]
fn a_package_holds_only_a_groups_own_tests_to_its_validator() {
    if !has(&["python"]) {
        return;
    }
    let workspace = problem(&format!("{GROUPS}{}", SMALL_VALIDATOR.replace(".rs", ".py")));
    workspace.write(
        "p/at_most.py",
        "import sys\nsys.exit(42 if int(input()) <= int(sys.argv[1]) else 43)",
    );
    workspace.write("p/cases/a.in", "7\n");
    let large = workspace.write("p/cases/b.in", "50\n");
    workspace.run(["package", "./p", "--for", "kattis"]).exits(0);
    let zip = std::fs::File::open(workspace.path("p.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(zip).unwrap();
    for name in ["run", "main.py"] {
        let file = zip.by_name(&format!("p/input_validators/1-at_most/{name}")).unwrap();
        workspace.write(name, std::io::read_to_string(file).unwrap());
    }
    let code = |flags: &[&str]| {
        let mut run = Command::new("sh");
        run.arg(workspace.path("run")).args(flags).stdin(std::fs::File::open(&large).unwrap());
        run.status().unwrap().code().unwrap()
    };
    assert_eq!([code(&["--group", "1"]), code(&["--group", "2"]), code(&[])], [43, 42, 42]);

    let without_groups = workspace.run(["package", "./p", "--for", "icpc"]).exits(0);
    without_groups
        .says("at_most.py is left out: it is for the group `small`")
        .says("no input validator");
}
