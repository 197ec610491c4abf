//! Statements: what is filled in, and that text stays text.

use crate::support::{BUILTINS, Workspace, has};
use crate::{assert_holds, fixture, unpack};

#[test]
fn every_built_in_problem_has_a_page_in_both_languages() {
    let workspace = Workspace::new();
    for name in BUILTINS {
        let problem = workspace.copy_problem(&format!("data/{name}"));
        let run = workspace.run(["statement", &problem, "--json"]).exits(0);
        assert_eq!(run.stderr, "");
        assert_eq!(run.json()["pages"].as_array().unwrap().len(), 2);
        let sample = workspace.read(format!("{name}/samples/1.in"));
        for (language, heading) in [("en", "<h2>Constraints</h2>"), ("ko", "<h2>제한</h2>")] {
            let page = workspace.read(format!("{name}.{language}.html"));
            assert_holds(&page, &[heading, "<mo>≤</mo>", &sample, " MiB"]);
            assert_holds(&page, &["font-src data:", "src: url(data:font/otf;base64,T1RUTw"]);
            assert!(!page.contains('$') && !page.contains("<script"));
        }
    }
}

#[test]
fn every_construct_of_a_format_is_in_the_constraints() {
    if !has(&["python"]) {
        return;
    }
    let workspace = Workspace::new();
    unpack(&workspace, &fixture(&workspace, "halves"), "plain");
    let markdown = workspace.read("plain/halves/statement/statement.en.md");
    let constraints = markdown.split("## Constraints\n\n").nth(1).unwrap().split("\n## ").next();
    assert_eq!(constraints.unwrap(), include_str!("constraints.md"));
}

#[test]
fn a_format_with_a_hidden_value_is_not_quoted_in_place_of_a_statement() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1], "");
    workspace.edit("double/problem.toml", "version = 1", "version = 2");
    workspace.write("double/input.format", "secret:1..9 hidden");
    let run = workspace.run(["statement", problem]).exits(0);
    run.says("`secret` is hidden, but with no interactor");
    assert!(!workspace.read("double.en.html").contains("secret"));
}

#[test]
fn formulas_keep_their_meaning() {
    let table = [
        ("n - (n - 1) < (n + 1) * 2", r"$n - (n - 1) < (n + 1) \cdot 2$"),
        ("(-n)^2 >= -n^2", "$(-n)^{2} \\ge -n^{2}$"),
        (
            "1e6^2 / (2 * n) != 2e5 * n",
            r"$\lfloor (10^{6})^{2} / (2 \cdot n) \rfloor \ne 2 \cdot 10^{5} \cdot n$",
        ),
        (
            "n % 2 == 1 and (n < 5 or n > 7.5)",
            r"$(n \bmod 2) = 1 \;\land\; (n < 5 \;\lor\; n > 7.5)$",
        ),
        (r#"n > 0 or "{" < "a""#, r#"`n > 0 or "{" < "a"`"#),
    ];
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1], "");
    let rules: String = table.iter().map(|(rule, _)| format!("require {rule}\n")).collect();
    workspace.write("double/input.format", format!("n:1..9\n{rules}"));
    unpack(&workspace, problem, "plain");
    assert_holds(
        &workspace.read("plain/double/statement/statement.en.md"),
        &table.map(|row| row.1),
    );
    unpack(&workspace, problem, "dmoj");
    assert_holds(&workspace.read("dmoj/double/statement/statement.en.md"), &[r"~1 \le n \le 9~"]);
}

#[test]
fn text_stays_text_in_html_and_latex() {
    if !has(&["cpp", "python"]) {
        return;
    }
    let workspace = Workspace::new();
    let problem = fixture(&workspace, "pairs");
    workspace.run(["statement", &problem]).exits(0);
    let page = workspace.read("pairs.en.html");
    assert_holds(
        &page,
        &[
            "<h1>A_1 % #2 &amp; &lt;b&gt; ",
            "4 a_%#&amp;&lt;",
            "&lt;script&gt;",
            "<math display=\"block\">",
        ],
    );
    for absent in ["<script", "<b>", "<i>", "javascript:", "Not for contestants"] {
        assert!(!page.contains(absent), "{absent}");
    }
    assert_holds(&unpack(&workspace, &problem, "kattis"), &["needs LuaLaTeX"]);
    assert_holds(
        &workspace.read("kattis/pairs/problem_statement/problem.en.tex"),
        &[
            r"\problemname{A\_1 \% \#2 \& \textless{}b\textgreater{} \textquotedbl{}x\textquotedbl{} \cjk{합}}",
            "%% plainproblemname: A_1 % #2",
            r"$n \% 2 = 0$",
            r"\textbackslash{}end\{verbatim\}",
            r"\href{https://example.org/a_b?c=1\&d=\%20\#e}{link}",
            r"up\_to\_1000 & 70 & $n \le 1000$",
        ],
    );
    unpack(&workspace, &problem, "plain");
    assert!(
        !workspace.read("plain/pairs/statement/statement.en.md").contains("Not for contestants")
    );
}

#[test]
fn a_statement_as_people_save_it_gives_the_same_page() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1], "");
    workspace.write("double/samples/1.in", "3\n");
    let text = "# 두 배\n\n$n$의 두 배.\n\n## 노트\n\n끝\n";
    let utf16 = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pages = [text.as_bytes(), &utf16].map(|bytes| {
        workspace.write("double/statement.ko.md", bytes);
        workspace.run(["statement", problem, "--lang", "ko", "--out", "a.html"]).exits(0);
        workspace.read("a.html")
    });
    assert_eq!(pages[0], pages[1]);
    let places = ["<h1>두 배", "<h2>제한", "<h2>예제 입력 1", "<h2>노트"]
        .map(|it| pages[0].find(it).unwrap());
    assert!(places.is_sorted());
    workspace.run(["statement", problem, "--lang", "en"]).exits(2).says("it has ko");
}

#[test]
fn pictures_travel_inside_the_page_and_beside_the_latex() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1], "");
    workspace.write("double/statement.en.md", "![a tree](img/tree.png)\n");
    workspace.write("double/img/tree.png", b"\x89PNG");
    unpack(&workspace, problem, "domjudge");
    assert_holds(
        &workspace.read("domjudge/problem.html"),
        &["src=\"data:image/png;base64,iVBORw==\""],
    );
    unpack(&workspace, problem, "icpc");
    assert_holds(&workspace.read("icpc/double/statement/problem.en.tex"), &["{en-1.png}"]);
    assert_eq!(workspace.files("icpc/double/statement")["en-1.png"], b"\x89PNG");
}

#[test]
fn a_mistake_in_a_statement_is_named_with_its_line() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1], "");
    workspace.write("outside.png", b"\x89PNG");
    let deep = format!("${}x{}$", "{".repeat(900), "}".repeat(900));
    let table = [
        (r"$\input{secret}$", "this formula cannot be set"),
        (&deep, "levels of braces"),
        ("$$ a\n\nb", "`$$` opens does not end"),
        (r"\[ \nothing \]", "this formula cannot be set"),
        ("![](../outside.png)", "not in the problem's folder"),
        ("![](input.format)", "not PNG, JPEG or SVG"),
    ];
    for (text, complaint) in table {
        workspace.write("double/statement.en.md", format!("# Double\n\n{text}\n"));
        workspace
            .run(["statement", problem])
            .exits(2)
            .says("statement.en.md: line 3")
            .says(complaint);
    }
    for long in [r"\sqrt".repeat(390) + " x", "x^".repeat(990) + "x", r"\left(".repeat(330)] {
        workspace.write("double/statement.en.md", format!("${long}$\n{}x\n", "> ".repeat(5000)));
        assert_ne!(workspace.run(["package", problem, "--for", "icpc"]).code, 3);
    }
    workspace.write("double/statement.md", "");
    workspace.write("double/statement.en.md", "");
    workspace.run(["statement", problem]).exits(2).says("as in statement.en.md");
}

#[test]
fn formulas_are_set_and_tildes_stay_text_in_every_form() {
    let workspace = Workspace::new();
    let problem = workspace.doubling_problem(&[1], "");
    let text = "# Up to $2^n$\n\n$$\na\n+ b\n\n= c\n$$\n\nPrint \\[ \\sum_p a_p \\] if \\(a<b~c>d\\).\n\n\
        | size |\n|---|\n| $|S|$ |\n\n1~3개, 4~5개, **$1$**~$3$개, ~~not~~ <i>.\n\n\
        \\begin{align*}\nx &= 1\n\\end{align*}\n";
    workspace.write("double/statement.en.md", text);
    unpack(&workspace, problem, "dmoj");
    let page = workspace.read("dmoj/double/statement/statement.en.html");
    assert_holds(&page, &["<h1>Up to <math>", "1~3개, 4~5개, <strong>", "<del>not</del>"]);
    let count = |part| page.matches(part).count();
    assert_eq!([count("<math display"), count("<del>"), count("$"), count("\\")], [3, 1, 0, 0]);
    assert_holds(
        &workspace.read("dmoj/double/statement/statement.en.md"),
        &[
            "# Up to ~2^n~\n\n",
            "$$a + b  = c$$\n\nPrint $$\\sum_p a_p$$ if ~a<b\\ c>d~.",
            r"| ~\vert S\vert~ |",
            "**~1~**<span>&#126;</span>~3~개, ~~not~~ &lt;i>.",
        ],
    );
    unpack(&workspace, problem, "plain");
    assert_holds(&workspace.read("plain/double/statement/statement.en.md"), &[r"1\~3개, 4\~5개"]);
    unpack(&workspace, problem, "kattis");
    assert_holds(
        &workspace.read("kattis/double/problem_statement/problem.en.tex"),
        &[
            r"\problemname{Up to $2^n$}",
            r"\[a + b  = c\]",
            r"Print \[\sum_p a_p\] if $a<b~c>d$.",
            r"1\textasciitilde{}3",
            "\n\\begin{align*} x &= 1 \\end{align*}\n",
        ],
    );
}
