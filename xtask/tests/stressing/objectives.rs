//! The search loop, driven by an objective that the product does not have.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hardcase_base::{Result, digest};
use hardcase_exec::{BuildOptions, Source, Worker};
use hardcase_judge::{CheckOptions, Contestant, Judge};
use hardcase_search::{
    AnsweredInput, Candidate, InputSource, Objective, Oracle, Run, SearchOptions, Tally, search,
};

use crate::support::Workspace;

/// Notes the answer of each input, once the solution has passed it and been timed.
struct EveryAnswer<'a> {
    oracle: &'a Oracle<'a>,
    contestant: Contestant<'a>,
    heard: Vec<i64>,
}

impl Objective for EveryAnswer<'_> {
    type Observation = i64;
    const BATCH: usize = 3;
    const KEEPS_WITHIN_REACH: bool = false;

    fn wants_more(&self, _tally: &Tally) -> bool {
        true
    }

    fn observe(
        &self,
        worker: &mut Worker<'_>,
        input: &AnsweredInput<'_>,
        _: Option<&Arc<Candidate>>,
    ) -> Result<i64> {
        let run = self.oracle.run(worker, self.contestant, input)?;
        assert!(matches!(run, Run::Passed(result) if result.usage.is_some()));
        Ok(str::from_utf8(&input.answer).unwrap().trim().parse().unwrap())
    }

    /// The inputs that wait for such a one must still be tried.
    fn is_urgent(answer: &i64) -> bool {
        answer % 6 == 0
    }

    fn hear(&mut self, answer: i64, _origin: &str) -> Result<ControlFlow<()>> {
        self.heard.push(answer);
        Ok(ControlFlow::Continue(()))
    }
}

#[test]
fn an_objective_hears_each_new_input_once_and_in_order_for_any_number_of_jobs() {
    let workspace = Workspace::new();
    workspace.doubling_problem(&[4], "");
    workspace.write("double/input.format", "n:1..20\n");
    for jobs in [1, 4] {
        let problem = hardcase_model::load_folder(&workspace.path("double"), &[]).unwrap();
        let source = Source::file(&problem.solutions[0].path);
        let judge = Judge::new(&workspace.executor(jobs), problem, None).unwrap();
        let built = judge.build_solution(&source, &BuildOptions::default()).unwrap();
        let contestant =
            Contestant { program: &built.required("it").unwrap(), limits: judge.problem().limits };
        let options = SearchOptions::default();
        let oracle = Oracle::new(&judge, &options, None, &CheckOptions::default()).unwrap();
        let mut inputs = InputSource::new(&judge, None, &options).unwrap();
        let mut objective = EveryAnswer { oracle: &oracle, contestant, heard: Vec::new() };

        let (deadline, known) =
            (Instant::now() + Duration::from_secs(600), HashSet::from([digest::of_bytes(b"7\n")]));
        let tally = search(&oracle, &mut inputs, &mut objective, deadline, known).unwrap();
        let wanted: Vec<i64> = (1..=20).filter(|n| *n != 7).map(|n| 2 * n).collect();
        assert_eq!((objective.heard, tally.observed, tally.has_run_out), (wanted, 19, true));
    }
}
