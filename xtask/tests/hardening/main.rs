//! `harden`, and the forked runs and the guide that it shares with `stress`.

#[path = "../support/mod.rs"]
mod support;

mod forking;
mod signals;
mod storing;

use serde_json::Value;
use support::Workspace;

/// A C program whose `body` reads with `get()`.
fn program(body: &str) -> String {
    format!(
        "#include <stdio.h>\nlong long get(void) {{ long long x = 0; scanf(\"%lld\", &x); return x; }}\n\
         int main(void) {{ {body} return 0; }}\n"
    )
}

/// Whether the numbers add up to one value, which no drawn test does.
const RARE_SUM: [&str; 2] = [
    "n:1..200; a[n]:1..1e9",
    r#"long long n = get(), sum = 0; while (n--) sum += get(); puts(sum / 2 == 7 * 111111113LL ? "YES" : "NO");"#,
];

impl Workspace {
    /// Writes the problem `p`, with room for a few hardened tests. `settings` go before its tables.
    fn problem(&self, [format, body]: [&str; 2], settings: &str) {
        self.write(
            "p/problem.toml",
            format!("version = 2\nname = \"P\"\n{settings}\n[budget]\ntests = 60\n"),
        );
        self.write("p/input.format", format);
        self.write("p/solutions/accepted/a.c", program(body));
    }

    /// Hardens `p` in short runs until one's report `is_done`. So a loaded machine changes how many
    /// runs that takes, but not what is found.
    #[track_caller]
    fn harden_until(&self, is_done: impl Fn(&Value) -> bool) -> Value {
        for seconds in ["1", "2", "3", "4", "6", "10", "20", "40"] {
            let earlier = std::fs::read(self.path("p/hardened.toml"));
            let report = self.run(["harden", "p", "--json", "--seconds", seconds]).json();
            assert!(report["error"].is_null(), "{report:#}");
            if is_done(&report) {
                return report;
            }
            match earlier {
                Ok(earlier) => drop(self.write("p/hardened.toml", earlier)),
                Err(_) => drop(std::fs::remove_file(self.path("p/hardened.toml"))),
            }
        }
        panic!("no run of `harden` found it");
    }

    /// Whether the suite of `p` rejects the C program with this `body`.
    fn rejects(&self, body: &str) -> bool {
        self.write("wrong.c", program(body));
        self.check(&["p", "wrong.c", "--fail-fast"])["verdict"] != "AC"
    }
}

fn added(report: &Value) -> Vec<&str> {
    report["added"].as_array().unwrap().iter().map(|test| test["name"].as_str().unwrap()).collect()
}
