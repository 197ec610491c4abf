//! `stress`: find the smallest input on which a solution fails.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use hardcase_base::{Error, Result};
use hardcase_exec::Source;
use hardcase_judge::{Judge, keep_input};
use hardcase_model::{Solver, Topic};
use hardcase_report::status::Status;
use hardcase_report::styled::{DIM, PLAIN, StyledText, cell};
use hardcase_report::wording::short_path;
use hardcase_report::{html, json, summary, text};
use hardcase_search::{Invocation, SearchOptions, StressOptions, StressOutcome, stress};
use hardcase_suite::{
    brute_force_fault, can_keep_cases, refused_sample, sample_warning, save_answer, save_case,
    saved_case_warning,
};

use crate::arguments::{CheckerArguments, SolutionArguments, budget};
use crate::context::Context;
use crate::not_compiled;
use crate::outcome::Outcome;
use crate::positionals::{Positionals, ProblemNeed};
use crate::{own_problem, rerun};

#[derive(Args)]
#[command(
    override_usage = "hardcase stress [OPTIONS] [PROBLEM] SOLUTION\n       \
                      hardcase stress [OPTIONS] --input FORMAT [--against BRUTE] SOLUTION",
    after_help = "\
Examples:
  hardcase stress two-frogs mine.cpp
  hardcase stress mine.cpp --save
  hardcase stress --input 'n:1..1e5; a[n]:-1e9..1e9' --against brute.py fast.cpp
  hardcase stress --input 'n:1..2e5; a[n]:1..1e9' slow.cpp
  hardcase stress --gen 'python3 gen.py {seed}' --against brute.py -- ./fast"
)]
pub struct StressArguments {
    /// A name, an alias or a folder. Left out, it is the problem in whose folder the solution lies
    problem: Option<OsString>,
    #[command(flatten)]
    solution: SolutionArguments,
    /// The description of the input: a file if there is one of that name, and else the text itself
    #[arg(long, value_name = "FORMAT")]
    input: Option<String>,
    /// The solution that is taken to be right [default: the problem's]. With none, it looks only for
    /// crashes, passed limits and what a checker rejects
    #[arg(long, value_name = "BRUTE")]
    against: Option<PathBuf>,
    /// Your own generator, in place of all other inputs; {seed} is filled in, or else added
    #[arg(long = "gen", value_name = "COMMAND")]
    generator: Option<String>,
    /// A program that reads an input, and exits with 0 or 42 if it is valid; may be repeated
    #[arg(long, value_name = "COMMAND")]
    validator: Vec<String>,
    /// Try only this input, and shrink it
    #[arg(long, value_name = "FILE", conflicts_with = "generator")]
    from: Option<PathBuf>,
    /// Try only inputs of this group; may be repeated [default: the solution's @EXPECTED_GROUPS@]
    #[arg(long, value_name = "NAME")]
    group: Vec<String>,
    /// How long to search; shrinking may take half as long again [default: 10]
    #[arg(long, value_name = "S", value_parser = budget, allow_negative_numbers = true)]
    seconds: Option<Duration>,
    /// Another value tries other inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Keep the failing input in the problem's cases/
    #[arg(long)]
    save: bool,
    /// Also write the report as one web page, with a picture of the input
    #[arg(long, value_name = "FILE", value_parser = crate::arguments::html_file)]
    html: Option<PathBuf>,
    #[command(flatten)]
    checker: CheckerArguments,
}

impl StressArguments {
    fn positionals(&self) -> Result<Positionals> {
        let need = match self.input.is_some() || self.generator.is_some() || self.from.is_some() {
            true if self.against.is_some() && !self.save => ProblemNeed::Unwanted,
            true => ProblemNeed::Optional,
            false => ProblemNeed::Required,
        };
        Positionals::new("stress", self.problem.as_ref(), &self.solution, need)
    }

    /// The words of this call that say what the problem is.
    fn problem_words(&self, problem: Option<&OsString>) -> Vec<String> {
        let against = self.against.as_ref().map(|path| ("--against", path.display().to_string()));
        let flags = self.input.clone().map(|format| ("--input", format)).into_iter().chain(against);
        let flags =
            flags.chain(self.validator.iter().map(|command| ("--validator", command.clone())));
        let flags = flags.chain(self.group.iter().map(|name| ("--group", name.clone())));
        let first = ["stress".to_owned()]
            .into_iter()
            .chain(problem.map(|name| name.to_string_lossy().into_owned()));
        first
            .chain(flags.flat_map(|(flag, value)| [flag.to_owned(), value]))
            .chain(self.checker.words())
            .collect()
    }
}

/// A file, or words as a shell would split them. If the first is a source file, it is built.
fn invocation(context: &Context, flag: &str, line: &str) -> Result<Invocation> {
    let words =
        if Path::new(line).is_file() { Some(vec![line.to_owned()]) } else { shlex::split(line) };
    let Some((first, rest)) = words.as_deref().and_then(<[_]>::split_first) else {
        return Err(Error::Request(format!("{flag} needs a command, with every quote closed")));
    };
    if rest.iter().any(|word| matches!(word.as_str(), "|" | "<" | ">" | "&&" | ";")) {
        return Err(Error::Request(format!(
            "no shell runs the command of {flag}; for pipes and the like, write `sh -c '…'`"
        )));
    }
    let is_source = context.executor.languages().of_file(first.as_ref()).is_some();
    Ok(match is_source || rest.is_empty() && Path::new(first).is_file() {
        true => Invocation { source: Source::file(first), arguments: rest.to_vec() },
        false => Invocation {
            source: Source::Command([first].into_iter().chain(rest).map(Into::into).collect()),
            arguments: Vec::new(),
        },
    })
}

fn options(
    context: &Context,
    arguments: &StressArguments,
    solution: &SolutionArguments,
) -> Result<StressOptions> {
    let against = arguments.against.as_ref().map(|path| match path.to_str() {
        Some(line) if !path.exists() && line.contains(' ') => {
            invocation(context, "--against", line)
        }
        _ => Ok(Invocation { source: Source::file(path), arguments: Vec::new() }),
    });
    Ok(StressOptions {
        check: solution.options(),
        time: arguments.seconds,
        search: SearchOptions {
            seed: arguments.seed,
            against: against.transpose()?,
            generator: arguments
                .generator
                .as_ref()
                .map(|line| invocation(context, "--gen", line))
                .transpose()?,
            validators: arguments
                .validator
                .iter()
                .map(|line| invocation(context, "--validator", line))
                .collect::<Result<_>>()?,
            start: arguments.from.clone(),
            groups: Vec::new(),
        },
        groups: arguments.group.clone(),
    })
}

/// In `stress mine.cpp brute.py`, the first word stands where a problem should.
fn refuse_two_solutions(context: &Context, named: &Positionals) -> Result<()> {
    let is_source = |it: &&Path| it.is_file() && context.executor.languages().of_file(it).is_some();
    match named.problem.as_ref().map(Path::new).filter(is_source) {
        Some(first) => Err(Error::unusable(
            first,
            "this is a solution, not a problem; to compare two, write `stress SOLUTION --against \
             BRUTE_FORCE`",
        )),
        None => Ok(()),
    }
}

/// Names the brute force that stands in for a reference solution. It fails if that is wrong on a
/// sample, since a right solution would then seem wrong.
fn vouch_for_brute_force(out: &mut StyledText, judge: &Judge) -> Result<()> {
    let Some(Solver::Program(path)) = &judge.problem().brute_force else { return Ok(()) };
    if let Some(fault) = brute_force_fault(judge)? {
        let what = format!("{fault}\nMend the brute force, or name another with --against.");
        return Err(Error::helper("nothing can be compared:", what, ""));
    }
    out.plain(summary::check::assumption(&Topic::BruteForce.assume(short_path(path))));
    Ok(())
}

/// If the format refuses a sample, a right solution may seem wrong. That is an error for the problem's
/// own format, and a warning for one that the call may have narrowed on purpose.
fn vouch_for_format(judge: &Judge, is_own: bool) -> Result<Option<String>> {
    let Some(refusal) = refused_sample(judge)? else { return Ok(None) };
    if is_own {
        return Err(Error::Request(format!(
            "{refusal}; mend input.format, or give a narrower format on purpose with --input"
        )));
    }
    Ok(Some(format!(
        "{refusal}; unless you narrowed it on purpose, mend it, or the inputs that are tried may \
         not be this problem's"
    )))
}

pub fn run(context: &Context, arguments: &StressArguments) -> Result<Outcome> {
    let executor = &context.executor;
    let named = arguments.positionals()?;
    refuse_two_solutions(context, &named)?;
    let (name, solution, path) = (named.problem.as_ref(), &named.solution, named.path());
    let mut problem =
        named.load(context, arguments.input.as_deref(), &arguments.checker.options())?;
    if arguments.save && !can_keep_cases(&problem, executor.cache()) {
        return Err(Error::Request("--save needs a problem's own folder, with a problem.toml; leave it out, and copy the input that is shown".to_owned()));
    }
    let needs_solver = name.is_some() && arguments.against.is_none() && problem.reference.is_none();
    if needs_solver {
        own_problem::add_brute_force(context, &mut problem, path)?;
    }
    let options = options(context, arguments, solution)?;
    let (source, mut out) = (context.source(solution), StyledText::default());
    let judge = Judge::new(executor, problem, solution.time_limit)?;
    let problem = judge.problem();
    let id = name.map(|_| problem.id.as_str());
    let format_warning = vouch_for_format(&judge, needs_solver && arguments.input.is_none())?;
    if needs_solver {
        vouch_for_brute_force(&mut out, &judge)?;
    }
    let mut report = match stress(&judge, &source, &options)? {
        StressOutcome::Searched(report) => report,
        StressOutcome::NotCompiled(failed) => {
            let json = json::stress::Stress::not_compiled(id, &failed);
            let page = arguments.html.as_deref();
            return Ok(not_compiled::outcome(problem, &source.label(), &failed, &json, page));
        }
    };
    report.warnings.extend(context.sandbox_warning(executor.protections()?));
    report.warnings.splice(..0, format_warning);
    if report.is_uncompared && report.finding.is_none() {
        report.warnings.extend(sample_warning(&judge, &source, &options.check)?);
    }
    text::stress::report(&mut out, &source.label(), &report);
    let (mut file, mut again) = (None, String::new());
    if let Some(finding) = &report.finding {
        let input = &finding.smallest.input;
        let path = file.insert(if arguments.save {
            let case = save_case(problem, "stress", input)?;
            // With no reference solution, nothing could make the answer again.
            if let Some(answer) =
                finding.smallest.whole_answer().filter(|_| problem.reference.is_none())
            {
                save_answer(&case, answer)?;
            }
            case
        } else {
            keep_input(executor.cache(), input.as_bytes())?
        });
        let (words, shown) = (arguments.problem_words(name), short_path(path));
        again = rerun::on_solution(
            context,
            &words.iter().map(String::as_str).collect::<Vec<_>>(),
            solution,
            &["--from", &shown],
        );
        out.gap();
        out.command("  reproduce: ", &again);
        if let Some(name) = name.filter(|_| arguments.save) {
            let next = match problem.is_unsolved() {
                true => "`check` runs it from now on".to_owned(),
                false => format!(
                    "`{}` adds it to the lock",
                    rerun::command(&["gen", &name.to_string_lossy()])
                ),
            };
            out.line([cell(DIM, "  saved:     "), cell(PLAIN, format!("{shown}; {next}"))]);
        }
    }
    if let Some(case) = file.as_ref().filter(|_| arguments.save) {
        report.warnings.extend(saved_case_warning(&judge, case)?);
    }
    let status = match report.is_inconclusive {
        true => Status::JudgeFailed,
        false => Status::rejected_if(report.finding.is_some()),
    };
    let json = json::stress::Stress::new(id, &report, file.as_deref());
    let mut outcome = Outcome::new(status, out, &json).with_warnings(report.warnings.clone());
    if let Some(path) = &arguments.html {
        let section = html::stress::report(problem, &source.label(), &report, &again);
        outcome.write_html(path, &html::page(&source.label(), &[section]));
    }
    Ok(outcome)
}
