//! The words that are added to a statement: in a new language, and in each form of page.

use crate::support::Workspace;
use crate::{assert_holds, unpack};

const GROUPS: &str = "
[[groups]]
name = 'klein'
points = 100
description.de = 'Die Zahl $n$ ist so klein, dass man sie ohne jede Mühe auch im Kopf verdoppeln kann.'
";

#[test]
fn a_table_of_phrases_adds_a_language_in_every_form() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1], &format!("checker = 'floats'\n{GROUPS}"));
    workspace.edit("double/problem.toml", "version = 1", "version = 2");
    workspace.write(
        "double/input.format",
        "n:1..9\nassume \"$n \\notin \\{7\\}$ & <b>\"\nassume \"odd\"",
    );
    workspace.write("double/samples/1.in", "3\n");
    workspace.write("double/statement.de.md", "## Ausgabe\n\n$2n$.\n\n## Hinweis\n\nEnde.\n");
    workspace.run(["statement", problem]).exits(0).says("`statement --phrases de` starts");

    let table = "double/phrases.de.toml";
    workspace.run(["statement", problem, "--phrases", "de"]).exits(0);
    workspace.edit(table, "\noutput = []", "\noutput = ['Ausgabe']");
    workspace.edit(table, "notes = []", "notes = ['Anmerkungen', 'Hinweis']");
    workspace.edit(table, "constraints = []", "constraints = 'Grenzen & <i>'");
    workspace.edit(table, "either_error = \"\"", "either_error = 'Fehler bis {tolerance}.'");
    workspace.edit(table, "[assume]", "[assume]\nodd = '$n$ ist ungerade'");
    workspace.run(["statement", problem, "--phrases", "de"]).exits(2).says("is kept");
    let run = workspace.run(["statement", problem]).exits(0).says("has English for `limits`");
    assert!(!run.stderr.contains("either_error"));

    let page = workspace.read("double.de.html");
    let parts =
        ["Fehler bis <math>", "<h2>Grenzen &amp; &lt;i&gt;", "∉", "Sample input 1", "Ende."];
    assert!(parts.map(|part| page.find(part).expect(part)).is_sorted());
    unpack(&workspace, problem, "dmoj");
    assert_holds(
        &workspace.read("dmoj/double/statement/statement.de.md"),
        &[
            "~2n~.\n\nFehler bis ~10^{-6}~.",
            "- ~n \\notin \\{7\\}~ &amp; &lt;b\\>\n- ~n~ ist ungerade",
            "| klein | 100 | Die Zahl ~n~ ist",
        ],
    );
    unpack(&workspace, problem, "kattis");
    assert_holds(
        &workspace.read("kattis/double/problem_statement/problem.de.tex"),
        &[
            "Fehler bis $10^{-6}$.",
            r"$n \notin \{7\}$ \& \textless{}b",
            "{|l|r|p{0.",
            "klein & 100 &",
        ],
    );
    workspace.edit(table, "{tolerance}.'", "{toleranz}.'");
    workspace
        .run(["statement", problem])
        .exits(2)
        .says("phrases.de.toml")
        .says("use `{tolerance}`");
}
