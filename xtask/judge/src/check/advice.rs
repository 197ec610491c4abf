//! What a solution's author should know beside the verdict.

use hardcase_base::wording::seconds;
use hardcase_exec::Program;
use hardcase_model::{Problem, Verdict};

use super::report::Report;

/// A solution that uses more than this share of a limit might fail on another day or judge.
const CLOSE_TO_TIME: f64 = 0.7;
const CLOSE_TO_MEMORY: f64 = 0.8;

pub(super) fn warnings(report: &Report, program: &Program) -> Vec<String> {
    let mut warnings = Vec::new();
    if report.verdict == Verdict::Accepted {
        if let Some((test, usage)) = report.highest(|usage| usage.cpu)
            && let share = usage.cpu.div_duration_f64(report.limits.time)
            && share > CLOSE_TO_TIME
        {
            let (percent, limit) = (share * 100.0, seconds(report.limits.time));
            warnings.push(format!(
                "little time to spare: {} took {percent:.0}% of the {limit} limit",
                test.name
            ));
        }
        if let Some((test, usage)) = report.highest(|usage| usage.memory_kib)
            && let share = usage.memory_kib as f64 / (report.limits.memory_mib * 1024) as f64
            && share > CLOSE_TO_MEMORY
        {
            let (percent, limit) = (share * 100.0, report.limits.memory_mib);
            warnings.push(format!(
                "little memory to spare: {} took {percent:.0}% of the {limit} MiB limit",
                test.name
            ));
        }
    }
    if report.verdict == Verdict::TimeLimit
        && program.language().is_some_and(|it| it.id == "python")
    {
        let advice = match report.online_judge {
            Some(_) => "many judges can run PyPy, which is faster: try --lang pypy",
            None => {
                "many judges give Python more time, or run PyPy: try --judge, --time-limit or --lang pypy"
            }
        };
        warnings.push(advice.to_owned());
    }
    warnings
}

/// What in its source may be why a program passes no test at all.
pub(super) fn likely_cause(problem: &Problem, program: &Program) -> Option<String> {
    // What runs is then the grader, which calls the solution's functions and opens the files.
    if problem.graders.is_some() {
        return None;
    }
    unnamed_file(program)
        .or_else(|| hard_coded_file(program))
        .or_else(|| uncalled_main(program))
        .or_else(|| void_main(program))
}

fn void_main(program: &Program) -> Option<String> {
    let applies = program.language()?.id == "c" && program.text.contains("void main(");
    applies.then(|| "`void main` leaves the exit code to chance: write `int main`".to_owned())
}

/// A hint for a source that defines its main function but never calls it.
fn uncalled_main(program: &Program) -> Option<String> {
    let words = || program.text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let is_uncalled = |name: &&str| {
        ["def", "function"]
            .iter()
            .any(|keyword| program.text.contains(&format!("{keyword} {name}(")))
            && words().filter(|word| word == name).count() == 1
    };
    let name = ["main", "solve", "solution"].into_iter().find(is_uncalled)?;
    Some(format!("the source defines `{name}` but never calls it"))
}

/// A hint for a source that does not name the file which it must read.
fn unnamed_file(program: &Program) -> Option<String> {
    let name = program.named_files().input.as_deref()?;
    let stem = name.split('.').next().unwrap_or(name);
    let applies = !program.text.is_empty()
        && !program.text.contains(&format!("\"{stem}"))
        && !program.text.contains(&format!("'{stem}"));
    applies.then(|| format!("the input is in the file {name}, and standard input is empty"))
}

/// A hint for a source that opens a file by name, which in C and C++ fails silently.
fn hard_coded_file(program: &Program) -> Option<String> {
    const ENDINGS: [&str; 5] = [".txt", ".in", ".inp", ".out", ".dat"];
    // These signs suggest that the file is opened only on the author's own machine.
    if ["ONLINE_JUDGE", "/dev/stdin", "ifdef"].iter().any(|sign| program.text.contains(sign)) {
        return None;
    }
    let code = program.text.lines().filter_map(|line| line.split("//").next()?.split('#').next());
    let mut quoted = code.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    let files = program.named_files();
    let is_own = |name: &str| {
        [&files.input, &files.output].into_iter().flatten().any(|it| it.ends_with(name))
    };
    let name =
        quoted.find(|text| ENDINGS.iter().any(|ending| text.ends_with(ending)) && !is_own(text))?;
    let rule = match files.is_empty() {
        true => "use standard input and output; if its judge uses files, give --input-file and --output-file".to_owned(),
        false => files.rule(),
    };
    Some(format!("the source names the file `{name}`, but a solution must {rule}"))
}
