//! `check`: judge one solution, or several.

mod arguments;
mod judging;
mod shrink;
pub mod watch;

use hardcase_base::Result;
use hardcase_suite::make_suite;

pub use self::arguments::CheckArguments;
use self::arguments::FoundSolutions;
use self::judging::CheckRun;
use crate::context::Context;
use crate::outcome::Outcome;

pub fn run(context: &Context, arguments: &CheckArguments) -> Result<Outcome> {
    let problem = arguments.problem(context)?;
    let FoundSolutions { solutions, warnings } = arguments.find_solutions(context, &problem)?;
    let judge = &arguments.prepare(context, problem)?;
    let suite = &make_suite(judge)?;
    Ok(CheckRun { context, arguments, judge, suite, warnings }.check(&solutions)?.outcome)
}
