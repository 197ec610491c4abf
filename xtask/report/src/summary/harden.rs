//! What `harden` did, as rows and sentences.

use hardcase_search::harden::{Disagreement, Hardening, SIZES, Strength};

use super::{Label, Tone, not_judged};
use crate::wording::{counted, milliseconds, size};

/// One figure of a suite.
pub struct Comparison {
    pub title: &'static str,
    pub before: String,
    pub after: String,
}

/// The figures that the problem has.
pub fn comparisons(hardening: &Hardening) -> Vec<Comparison> {
    let of_all = |caught: usize, all: usize| (all > 0).then(|| format!("{caught} of {all}"));
    let figures = |it: &Strength| {
        [
            ("tests", Some(it.tests.to_string())),
            ("size of the inputs", Some(size(it.input_bytes))),
            ("branches reached", it.branches.map(|count| count.to_string())),
            ("mutants caught", of_all(it.mutants_caught, hardening.mutants)),
            ("wrong solutions caught", of_all(it.wrong_caught, hardening.wrong_solutions)),
            ("slowest test", it.slowest.as_ref().map(|(_, time)| milliseconds(*time))),
        ]
    };
    let both = figures(&hardening.before).into_iter().zip(figures(&hardening.after));
    both.filter_map(|((title, before), (_, after))| {
        Some(Comparison { title, before: before?, after: after? })
    })
    .collect()
}

/// Each class of answer, and for each size how many tests had it and have it, as in `0 → 2`.
pub fn class_rows(hardening: &Hardening) -> Vec<(&str, [String; SIZES.len()])> {
    let row = |class: &str, after: &[usize; SIZES.len()]| {
        let before = hardening
            .before
            .classes
            .iter()
            .find(|it| it.0 == class)
            .map_or([0; SIZES.len()], |it| it.1);
        std::array::from_fn(|size| match before[size] == after[size] {
            true => after[size].to_string(),
            false => format!("{} → {}", before[size], after[size]),
        })
    };
    hardening
        .after
        .classes
        .iter()
        .map(|(class, after)| (class.as_str(), row(class, after)))
        .collect()
}

/// A line for each test that is gone, and for each wrong solution that still passes.
pub fn notes(hardening: &Hardening) -> Vec<String> {
    let dropped = hardening.dropped.iter().map(|it| format!("dropped {it}: it is no longer valid"));
    let replaced =
        hardening.replaced.iter().map(|it| format!("dropped {it}: a better test needed its room"));
    let uncaught = hardening.uncaught.iter().map(|it| format!("{it} still passes every test"));
    dropped.chain(replaced).chain(uncaught).collect()
}

/// Who fails, against whom.
pub fn accusation(Disagreement { solution, against, .. }: &Disagreement) -> String {
    match against {
        Some(against) => format!("{solution} disagrees with {against}"),
        None => format!("{solution} fails on a valid input"),
    }
}

pub fn headline(hardening: &Hardening) -> Label {
    match hardening {
        Hardening { disagreement: Some(_), .. } => Label { text: "Stopped", tone: Tone::Bad },
        Hardening { is_interrupted: true, .. } => {
            Label { text: "Interrupted", tone: Tone::Caution }
        }
        _ if hardening.added.is_empty() => Label { text: "Nothing added", tone: Tone::Muted },
        _ => Label { text: "Hardened", tone: Tone::Good },
    }
}

pub fn sentence(hardening: &Hardening) -> String {
    if let Some(disagreement) = &hardening.disagreement {
        let remedy = if disagreement.against.is_some() { "one of them" } else { "it" };
        return format!(
            "no test was added; mend {remedy}, or the format if this input is not meant to be valid"
        );
    }
    format!(
        "{} from {} in {:.0} s{}",
        counted(hardening.added.len(), "new test"),
        counted(hardening.inputs as usize, "input"),
        hardening.time.as_secs_f64(),
        not_judged(&hardening.omissions)
    )
}
