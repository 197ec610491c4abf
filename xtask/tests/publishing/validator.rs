//! The exported validator accepts and rejects exactly what ours does.

use hardcase_formats::validator_source;
use hardcase_generators::{Drawer, Rng};
use hardcase_model::{Group, InputFormat};

use crate::support::{Run, Workspace, has};

const INPUTS_PER_FORMAT: usize = 300;
/// How many of them are drawn from the format. The rest are corruptions of the valid ones so far.
const DRAWN: usize = 40;

/// A format, a group's condition, and a valid input.
#[rustfmt::skip]
const FORMATS: &[(&str, &str, &str)] = &[
    ("t:1..3; repeat t { n:0..4 a:-2..n; c[n]:-1|1..n+2; require a != n }; require sum(n) <= 7", "max(n) <= 2", "2\n2 1\n-1 3\n0 -2\n\n"),
    ("a:-9..9 b:-9..9 c:-9..9; require a / b == c or a % b == c", "-a / 2 < abs(b) <= 3", "-7 2 -4\n"),
    ("a:-9..9 e:-2..200; require e == 9 or a ^ e != 4 and not 7 / -2 == a", "2 ^ e > 1e30", "2 126\n"),
    ("a:-2^126*2..2^126-1+2^126 b:-2..2; require a * b != 1; require b == 0 or a % b <= 1", "abs(a) - b > 1e20", "-170141183460469231731687303715884105727 1\n"),
    ("x:-1.5..2e1 decimals 0..2 y:0..x decimals 2|7|-1..-0.5 decimals 1; require x * y <= 30.5", "x^2 + 1 > y", "2.5 1.25\n"),
    ("n:0..3; w:\"yes\"|\"no\"|1..n s:[a-c]{0..n}; t:[a-c ]{0..5}", "len(s) < len(t) or w < \"z\" < s", "2\nyes ab\na b\n"),
    ("k:1..3; d[k]:[+-]\"d\"(-3..10)[0-1]{0..k}|\"가\"|[\"\\\\?]{2}", "count(d, \"1\") > 1", "3\n+d101 가 \"\\\n"),
    ("r:1..3 c:1..3; repeat r { g:[.aS]{c} }; require count(g, \"S\") == 1", "count(g, \"aa\") == 1", "2 3\naaa\n.S.\n"),
    ("a:1..9 \"+\" b:1..9 \"is ??/\"; \"\"; z[0]:1..1 e[a-b]:1..2 f:1..2 # \\", "len(e) > 0", "3 + 2 is ??/\n\n1 2\n"),
    ("n:1..4; p[n]:1..n distinct; a[n]:1..5 increasing; b[n]:1..5 nonincreasing", "p <= a + b - 3", "3\n2 3 1\n1 2 4\n4 4 1\n"),
    ("n:0..3; repeat n { l:0..9 r:0..9 } nondecreasing(l, r) distinct(l); s[n]:[ab]{1..2} decreasing", "min(r - l) > 0", "2\n1 2\n2 5\nb ab\n"),
    ("n:1..4; repeat n { x:1..2 w:[ab] y:0..1 decimals 0..1 } distinct(x, w) distinct(y)", "w == \"a\"", "3\n1 a 0\n1 b 0.5\n2 a 1.0\n"),
    ("n:1..3; s[i=0..n-1]:0..3; repeat i=0..n-1 { h[s[i]]:i..3 }; k:0..3; require s[k] != 1", "sum(h) >= s[1]", "2\n2 1\n0 3\n1\n0\n"),
    ("n:1..5; p[i=2..n]:1..i-1; q[i=2..n]:1..n tree(i, q)", "p == q", "4\n1 1 3\n3 1 3\n"),
    ("n:0..4 m:0..4; repeat m { u:0..n-1 v:0..n } tree(u, v)", "max(u) < 2", "3 3\n0 1\n1 2\n1 3\n"),
    ("n:0..4 m:0..5; repeat m { u:1..n v:1..n } simple(u, v) connected(u, v)", "u < v", "4 4\n1 2\n2 3\n3 1\n3 4\n"),
    ("m:0..5; repeat m { u:1..4 v:u-2..u+2 } acyclic(u, v)", "count(u > v) == 1", "4\n1 2\n2 3\n1 3\n4 2\n"),
    ("q:1..4; repeat q { either { \"1\" x:1..9; \"2\" l:1..3 x:l..3; \"10\" } }; require sum(x) < 12", "len(l) == 1", "3\n1 5\n2 1 3\n10\n"),
    ("t:1..3; if t == 1 { n:1..9 } else if t == 2 { a[2]:1..3; require sum(a) != 4 } else { n:2..3 }; assume \"x \\\\\"", "min(n) > 2", "2\n1 2\n"),
    ("repeat 1..3 until \"0 0\" { a:0..3 b:0..3 }; repeat 0..len(a) until eof { c[2]:1..3; require min(c) < 3 }", "sum(c) > max(a * b)", "1 2\n0 3\n0 0\n1 3\n"),
    ("n:0..3; a[n]:0..3; m:0..3; b[m]:0..3; require n == 0 or 6 / a >= b; require sum(a * max(b)) != 6", "a >= max(b) / 2", "2\n1 2\n2\n3 2\n"),
    ("t:1..2; repeat t { n:1..3; a[n]:0..3; require n == 1 or sum(6 / a) > 4; require a != 3; k:0..2; require a[n] + sum(a * k) != 4 }", "a / n > 0", "2\n2\n1 2\n1\n1\n0\n2\n"),
    ("int:1..3 a_b:1..3 ab:1..3 _:0..3 rounds:1..3; repeat rounds { if int > 1 { x:_..a_b } }", "ab > 1", "2 3 1 0 2\n1\n3\n"),
];

/// The same, for the constructs of version 2. Their inputs all come from the example.
#[rustfmt::skip]
const NEWER_FORMATS: &[(&str, &str, &str)] = &[
    ("t:1..2; repeat t { n:1..3; a[n]:0..9; require distinct(a) or nonincreasing(a) }", "increasing(a)", "2\n3\n1 2 4\n2\n3 5\n"),
    ("n:1..3; a[n]:0..9; if decreasing(a) { x:0..5 } else { y:3..9 }; b[i=1..n]:0..7; require b != i", "b == i - 1", "2\n3 1\n4\n0 1\n"),
    ("n:1..3; repeat i=1..n { d[j=0..n-1]:0..7 }; require i != j or d == 0", "d[1][0] < d[n][n-2]", "2\n1 0\n2 3\n"),
    ("n:1..3; s[n]:[0-3]{1..2} distinct; a[n]:0..9; repeat 2 { x:in s y:in a }; z:0..9; require z not in a", "z + 1 in a", "3\n1 2 01\n1 2 3\n1 2\n01 3\n0\n"),
    ("n:1..2; repeat n { g:[0-7]{1..3} }; r:0..3 c:0..3; require g[r][c] != \"1\"", "g[1] == \"0\" or g[n][2] < \"3\"", "2\n012\n320\n2 2\n"),
    ("a[4]:0..9; w[2]:[0-3]; s:[0-9]{1..5}; require unique(a) <= 3 and unique(s) < 4", "unique(w) + unique(a % 2) == 3", "1 1 2 2\n0 1\n0011\n"),
    ("p[2]:0..99 prime; q:2..2^64 prime; x:-9..1e20; require not prime(x)", "prime(p + 2)", "3 5\n18446744073709551557\n3215031751\n"),
    (r"s:[()[\]0-3]{0..9} balanced; t:[()0-3]{1..4}", "balanced(t)", "(1[2])03\n(1)2\n"),
    ("x:big 0..10^22+5 y[2]:big 12..2*10^1+9", "len(x) > 22", "10000000000000000000003 12 25\n"),
    ("a[3]:big 0..999 increasing; x:big 0..999; require x != 100 and x >= a[1]", "20 < x <= a[3]", "7 30 200\n21\n"),
    ("n:3..5; repeat n { x:0..9 y:0..9 } convex(x, y)", "clockwise(x, y)", "4\n0 0\n3 0\n3 3\n0 2\n"),
    ("n:3..7; repeat n { x:0..9 y:0..9 } polygon(x, y) counterclockwise(x, y)", "convex(x, y)", "6\n0 0\n2 0\n4 1\n4 4\n2 5\n0 3\n"),
    ("n:2..5 s:0..5; repeat 4 { u:1..n v:1..n } reaches(u, v, s, 3)", "reaches(u, v, 2, n)", "4 1\n1 2\n2 3\n2 4\n1 3\n"),
    ("repeat 3 { u:0..3 v:0..3 } distinct_edges(u, v)", "path(u, v) or star(u, v)", "0 1\n1 2\n2 3\n"),
    ("repeat 2 { u:0..2 v:0..2 } star(u, v); p[i=1..3]:0..3 path(i, p); z[9]:0..9", "simple(i, p) and not acyclic(u, v) or p[2] == 1", "0 1\n1 2\n0 1 2\n1 2 3 4 5 6 7 8 9\n"),
    ("repeat 2 { a[2]:0..9 } symmetric(a); repeat 2 { g:[0-9]{1..3} }", "symmetric(g)", "1 2\n2 3\n01\n10\n"),
    ("k:0..3 a[k..4 until eol]:0..7; w[0..2 until eol]:[0-9a]{1..2} distinct", "len(a) > k + 1", "1 2 3 4\na 12\n"),
    ("t:1..2; repeat t { repeat 2 { either { \"1\" x:0..9; \"2\" y:0..9; require taken(\"1\") > 0 } } }", "taken(\"2\") == 1", "2\n1 5\n2 3\n1 0\n1 1\n"),
    ("a[2]:0..9; set S; add a to S; repeat 1..9 until eof { either { \"1\" x:0..9; add x to S; \"2\" y:in S; remove y from S; \"3\" z:0..9; remove z from S } }", "len(S) == 2", "1 2\n1 3\n2 1\n1 1\n3 2\n"),
    ("a[5]:0..9; set S; add a to S; repeat 1..6 until eof { either { \"0\"; remove first from S; \"1\"; remove last from S; \"2\"; remove least from S; \"3\"; remove greatest from S } }", "2 in S", "1 3 2 0 1\n0\n1\n2\n3\n"),
    ("repeat 2 { set S; repeat 2 { w:[0-3]{1..2}; require w not in S; add w to S }; x:in S k:0..len(S) hidden }", "k > 0", "1\n2\n1 1\n2\n03\n03 2\n"),
];

const PIECES: [&str; 22] = [
    " ",
    "\n",
    "\r",
    "\t",
    "\0",
    "-",
    "+",
    ".",
    "0",
    "00",
    "1",
    "9",
    "a",
    "b",
    "S",
    "d",
    "0 0\n",
    "1 1\n",
    ".0",
    "e1",
    "\u{feff}",
    "99999999999999999999999999999999999999",
];

pub fn corrupted(rng: &mut Rng, input: &[u8]) -> Vec<u8> {
    let mut bytes = input.to_vec();
    for _ in 0..*rng.pick(&[1, 1, 1, 2, 3]) {
        let at = rng.range(0..=bytes.len() as u64) as usize;
        let digits: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
        let mut lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
        match rng.range(0..=9u32) {
            0..=4 if !digits.is_empty() => bytes[*rng.pick(&digits)] = *rng.pick(b"001122334579"),
            5 if at < bytes.len() => drop(bytes.remove(at)),
            6 if !lines.is_empty() => {
                let line = at % lines.len();
                match rng.one_in(2) {
                    true => lines.insert(line, lines[line]),
                    false => drop(lines.remove(line)),
                }
                bytes = lines.concat();
            }
            7 if at < bytes.len() => bytes[at] = rng.pick(&PIECES).as_bytes()[0],
            _ => drop(bytes.splice(at..at, rng.pick(&PIECES).bytes())),
        }
    }
    bytes
}

/// Exported programs as one, with each different runtime once, since compiling is what takes time.
#[derive(Default)]
pub struct Together {
    runtimes: Vec<String>,
    code: String,
    mains: Vec<String>,
}

impl Together {
    pub fn add(&mut self, exported: &str) {
        let (head, rest) = exported.split_at(exported.find("#include").unwrap());
        let (runtime, own) = rest.split_at(rest.find("// ---- The format").unwrap());
        let shared = self.runtimes.iter().position(|known| known == runtime).unwrap_or_else(|| {
            self.code += &format!("namespace r{} {{\n{runtime}}}\n", self.runtimes.len());
            self.runtimes.push(runtime.to_owned());
            self.runtimes.len() - 1
        });
        let number = self.mains.len();
        self.code += &format!("{head}namespace r{shared} {{ namespace v{number} {{\n{own}}} }}\n");
        self.mains.push(format!("r{shared}::v{number}::main"));
    }

    /// What `driver` prints, which finds the programs in `MAINS`.
    pub fn run(&self, workspace: &Workspace, driver: &str) -> String {
        let own =
            "#include <fstream>\n#include <iostream>\n#include <sys/wait.h>\n#include <unistd.h>\n";
        let includes: String =
            self.code.split_inclusive('\n').filter(|it| it.starts_with("#include")).collect();
        let table = format!("int (*MAINS[])(int, char**) = {{{}}};", self.mains.join(", "));
        workspace.write("all.cpp", [own, &includes, &self.code, &table, driver].concat());
        let flags =
            ["-std=c++14", "-Wall", "-Werror", "-D_GLIBCXX_ASSERTIONS", "-o", "all", "all.cpp"];
        Run::of(workspace.command_of("g++").args(flags)).exits(0);
        String::from_utf8(workspace.command_of(workspace.path("all")).output().unwrap().stdout)
            .unwrap()
    }
}

/// Calls one validator for each line of `calls`, each time in a new process.
const DRIVER: &str = r#"
int main() {
    std::ifstream calls("calls");
    size_t validator, size;
    for (std::string group; calls >> validator >> group >> size && calls.get();) {
        std::string text(size, ' ');
        calls.read(&text[0], size);
        if (fork() == 0) {
            stdin = size ? fmemopen(&text[0], size, "r") : stdin;
            char* arguments[] = {&group[0], const_cast<char*>("--group"), &group[0]};
            std::exit(MAINS[validator](3, arguments));
        }
        int status;
        wait(&status);
        std::cout << (WIFEXITED(status) ? WEXITSTATUS(status) : -1) << std::endl;
    }
}
"#;

#[test]
fn it_agrees_with_ours_on_valid_and_corrupted_inputs() {
    if !has(&["cpp"]) {
        return;
    }
    let mut together = Together::default();
    let (mut calls, mut expected) = (Vec::new(), Vec::new());
    for (number, &(source, condition, example)) in FORMATS.iter().chain(NEWER_FORMATS).enumerate() {
        let mut input = InputFormat::parse("test", source.to_owned()).unwrap();
        let condition = input.format.add_condition(condition).unwrap();
        let group = Group { name: "g".to_owned(), condition: Some(condition), ..Group::default() };
        together.add(&validator_source(&input, &[group]));

        let mut rng = Rng::new("validator", source, 0);
        input.format.validate(example.as_bytes()).expect(source);
        let mut valid = vec![example.as_bytes().to_vec()];
        if number < FORMATS.len() {
            let drawer = Drawer::new(&input.format);
            let drawn =
                (0..DRAWN).filter_map(|round| drawer.draw(&mut rng, 1 + round as u64 % 8).ok());
            valid.extend(drawn.map(String::into_bytes));
        }
        let (given, mut counts) = (valid.len(), [0; 2]);
        for round in 0..INPUTS_PER_FORMAT {
            let from = rng.pick(&valid).clone();
            let bytes = valid.get(round).filter(|_| round < given).cloned();
            let bytes = bytes.unwrap_or_else(|| corrupted(&mut rng, &from));
            let ours = input.format.validate(&bytes[..]).ok();
            counts[usize::from(ours.is_some())] += 1;
            let in_group = ours.as_ref().map(|valid| ("1", valid.meets(condition)));
            for (group, is_valid) in [("none", ours.is_some())].into_iter().chain(in_group) {
                calls.extend(
                    format!("{number} {group} {}\n", bytes.len()).bytes().chain(bytes.clone()),
                );
                expected.push((
                    source,
                    group,
                    String::from_utf8_lossy(&bytes).into_owned(),
                    is_valid,
                ));
            }
            if ours.is_some() && !valid.contains(&bytes) {
                valid.push(bytes);
            }
        }
        assert!(counts.iter().all(|&count| count >= 20), "{source}: too one-sided: {counts:?}");
    }

    let workspace = Workspace::new();
    workspace.write("calls", calls);
    let printed = together.run(&workspace, DRIVER);
    let codes: Vec<_> = printed.lines().collect();
    assert_eq!(codes.len(), expected.len());
    for (code, (source, group, input, is_valid)) in codes.into_iter().zip(expected) {
        assert_eq!(code, if is_valid { "42" } else { "43" }, "{source}\ngroup {group}: {input:?}");
    }
}
