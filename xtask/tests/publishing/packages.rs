//! What a package holds, and how it is written.

use crate::support::{DOUBLER, Workspace, has};
use crate::{JUDGES, assert_holds, fixture, unpack};

const GROUPS: &str = "[[groups]]\nname = \"small\"\npoints = 40\nrequire = \"n <= 5\"\n\
    [[groups]]\nname = \"large\"\npoints = 60\nrequire = \"n <= 50\"\n";

#[test]
fn the_same_problem_gives_the_same_bytes_anywhere() {
    let zips = ["1", "3"].map(|jobs| {
        let workspace = Workspace::new();
        let problem = workspace.doubling_problem(&[1, 7], GROUPS);
        JUDGES.map(|judge| {
            workspace
                .run(["package", problem, "--for", judge, "--out", "a.zip", "-j", jobs])
                .exits(0);
            let bytes = std::fs::read(workspace.path("a.zip")).unwrap();
            let mut zip = zip::ZipArchive::new(std::io::Cursor::new(&bytes)).unwrap();
            assert_eq!(zip.by_index(0).unwrap().last_modified().unwrap().year(), 1980);
            bytes
        })
    });
    assert!(zips[0] == zips[1]);
}

#[test]
fn the_least_problem_is_packaged_with_warnings() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[2, 10], "[limits]\ntime = 0.5\nmemory = 100\n");
    assert_holds(
        &unpack(&workspace, problem, "icpc"),
        &["write statement.en.md", "write samples/1.in", "set `license`"],
    );
    assert_holds(
        &workspace.read("icpc/double/problem.yaml"),
        &["memory: 100\n", "time_limit: 0.5\n  time_resolution: 0.5\n"],
    );
    workspace.write("double/solutions/wrong_answer/zero.js", "console.log(0)\n");
    let warnings = unpack(&workspace, problem, "kattis");
    assert_holds(&warnings, &["set 0.5 s on the judge", "zero.js is left out"]);
    assert_holds(&unpack(&workspace, problem, "dmoj"), &["0.5 s", "102400 KB"]);
    unpack(&workspace, problem, "domjudge");
    assert_eq!(workspace.read("domjudge/domjudge-problem.ini"), "timelimit = 0.5\n");
    assert_eq!(workspace.read("domjudge/submissions/accepted/double.rs"), DOUBLER);
    unpack(&workspace, problem, "plain");
    assert_eq!(workspace.read("plain/double/tests/2.in"), "10\n");
    assert_eq!(workspace.read("plain/double/tests/2.out"), "20\n");
}

#[test]
fn a_group_holds_every_test_that_meets_its_condition() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1, 7], GROUPS);
    workspace.write("double/samples/1.in", "3\n");
    workspace.write("double/samples/2.in", "99\n");
    unpack(&workspace, problem, "kattis");
    let secret = workspace.path("kattis/double/data/secret");
    for (group, inputs) in [("1-small", "3\n1\n"), ("2-large", "3\n1\n7\n")] {
        let paths = hardcase_base::files::list_folder(&secret.join(group)).unwrap();
        let paths = paths.iter().filter(|path| path.extension().unwrap() == "in");
        assert_eq!(paths.map(|path| workspace.read(path)).collect::<String>(), inputs);
    }
    let settings = workspace.read(secret.join("2-large/testdata.yaml"));
    assert_holds(&settings, &["accept_score: 60\n", "grader_flags: min\n", "--group 2"]);
    assert_holds(&unpack(&workspace, problem, "icpc"), &["points are dropped"]);
    assert!(!workspace.read("icpc/double/statement/problem.en.tex").contains("points"));

    unpack(&workspace, problem, "dmoj");
    let settings = workspace.read("dmoj/double/init.yml");
    let batches = settings.split("- points: ").skip(1);
    let batches = batches.map(|it| (it.lines().next().unwrap(), it.matches("{in:").count()));
    assert_eq!(batches.collect::<Vec<_>>(), [("40", 2), ("60", 3), ("0", 1)]);
    assert_holds(&unpack(&workspace, problem, "domjudge"), &["points are dropped"]);
    unpack(&workspace, problem, "plain");
    assert_holds(&workspace.read("plain/double/README.txt"), &["Group large (60 points): 1 3 4\n"]);
}

#[test]
fn awkward_names_stay_text_and_solutions_find_their_folders() {
    if !has(&["cpp", "python"]) {
        return;
    }
    let workspace = Workspace::new();
    unpack(&workspace, &fixture(&workspace, "pairs"), "kattis");
    assert_holds(
        &workspace.read("kattis/pairs/problem.yaml"),
        &[r#"name: "A_1 % #2 & <b> \"x\" 합""#, "license: cc by-sa\n", "type: scoring\n"],
    );
    let files = workspace.files("kattis/pairs");
    let is_portable = |c: char| c.is_ascii_alphanumeric() || "_.-/".contains(c);
    assert!(files.keys().all(|name| name.chars().all(is_portable)), "{:?}", files.keys());
    let solutions = files.keys().filter_map(|name| name.strip_prefix("submissions/"));
    assert_eq!(
        solutions.collect::<Vec<_>>(),
        [
            "accepted/halves.py",
            "accepted/one/main.cpp",
            "accepted/one/verdicts.h",
            "partially_accepted/one_digit.py",
            "wrong_answer/zero.py"
        ]
    );
    let main = workspace.read("kattis/pairs/submissions/accepted/one/main.cpp");
    assert_holds(&main, &["#include \"verdicts.h\"\n"]);
}

#[test]
fn a_failure_leaves_the_last_zip_as_it_was() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1, 7], "");
    let package = || workspace.run(["package", problem, "--for", "kattis", "--out", "out"]);
    std::fs::create_dir(workspace.path("out")).unwrap();
    package().exits(0);
    let last = workspace.files("out");

    let wrong =
        workspace.write("double/solutions/accepted/wrong.rs", "fn main() { print!(\"2\") }");
    package().exits(3).says("solutions/accepted/wrong.rs gets WA").says("secret/7");
    std::fs::remove_file(wrong).unwrap();
    workspace.write("double/cases/bad.in", "2000000000\n");
    package().exits(3).says("bad.in is not a valid input");
    assert_eq!(workspace.files("out"), last);
}

#[test]
fn the_zip_is_replaced_in_one_step() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1, 7], "");
    let reader = std::fs::File::open(workspace.write("out/a.zip", "the last one")).unwrap();
    let call = ["package", problem, "--for", "dmoj", "--out", "out/a.zip"];
    std::thread::scope(|scope| {
        scope.spawn(|| workspace.run(call).exits(0));
        workspace.run(call).exits(0);
    });
    // Whoever had it open never saw it change.
    assert_eq!(std::io::read_to_string(reader).unwrap(), "the last one");
    let files = workspace.files("out");
    assert_eq!(files.len(), 1);
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(&files["a.zip"])).unwrap();
    zip.extract(workspace.path("unpacked")).unwrap();
}

#[test]
fn a_mistaken_call_says_what_to_do() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1], "");
    let out = |path| workspace.run(["package", problem, "--for", "icpc", "--out", path]);
    out("double/problem.toml").exits(2).says("ends in .zip");
    out("missing/a.zip").exits(2).says("create it first");
    out("a.zip").exits(0).says("to be called double.zip");
    workspace.run(["package", problem, "--for", "katis"]).exits(2).says("'kattis'");

    std::fs::rename(workspace.path("double/solutions/accepted"), workspace.path("double/own"))
        .unwrap();
    workspace.doubling_problem(&[1], "reference = \"own/double.rs\"\n");
    std::fs::remove_dir_all(workspace.path("double/solutions")).unwrap();
    out("a.zip").exits(2).says("a solution in solutions/accepted/");
}

#[test]
fn domjudge_gets_entries_for_folders_and_a_warning_about_java() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1], "[limits]\nmemory = 128\n");
    workspace.write(
        "double/solutions/wrong_answer/Main.java",
        "public class Main { public static void main(String[] words) {} }",
    );
    assert_holds(&unpack(&workspace, problem, "domjudge"), &["whole server", "to 256 or more"]);
    let zip = std::fs::File::open(workspace.path("double.zip")).unwrap();
    let zip = zip::ZipArchive::new(zip).unwrap();
    assert!(zip.file_names().any(|name| name == "submissions/wrong_answer/Main/"));
    workspace.edit("double/problem.toml", "128", "129");
    assert!(!unpack(&workspace, problem, "domjudge").contains("Java"));
}

#[test]
fn only_the_legacy_format_gets_a_dialogue_without_its_test() {
    if !has(&["cpp", "python"]) {
        return;
    }
    let workspace = Workspace::new();
    let problem = fixture(&workspace, "guess");
    workspace.keep_only_solutions(&problem, &["accepted/halving.py"]);
    workspace
        .write("guess/samples/lone.interaction", workspace.read("guess/samples/1.interaction"));
    let dialogues = |folder| {
        workspace.files(folder).keys().filter(|name| name.ends_with(".interaction")).count()
    };
    assert_holds(&unpack(&workspace, &problem, "icpc"), &["add samples/lone.in"]);
    unpack(&workspace, &problem, "domjudge");
    assert_eq!((dialogues("icpc"), dialogues("domjudge")), (1, 2));
}

#[test]
fn only_our_own_zips_and_pages_are_replaced() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1], "");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(workspace.path("double.zip")).unwrap());
    zip.start_file("1.in", zip::write::SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();
    workspace.write("double.en.html", "<p>By hand.");
    workspace.write("double/statement.en.md", "# Double\n");
    let (package, page) = (["package", problem, "--for", "kattis"], ["statement", problem]);
    for (call, file) in [(&package[..], "double.zip"), (&page, "double.en.html")] {
        let before = std::fs::read(workspace.path(file)).unwrap();
        workspace.run(call).exits(2).says("did not write this file");
        workspace.run([call, &["--out", file]].concat()).exits(2).says("did not write this file");
        workspace.run([call, &["--out", "double/statement.en.md"]].concat()).exits(2);
        assert_eq!(std::fs::read(workspace.path(file)).unwrap(), before);
        std::fs::remove_file(workspace.path(file)).unwrap();
        workspace.run(call).exits(0);
        workspace.run(call).exits(0);
    }
    assert_eq!(workspace.read("double/statement.en.md"), "# Double\n");
}
