//! The steps of one test: its input is made, then validated and sorted into groups, then answered.
//!
//! Each step has a key, made from the content of all that it depends on, and runs only if that key
//! has changed or its file is damaged.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use hardcase_base::text::is_tidy;
use hardcase_base::{Blame, Error, Result, digest};
use hardcase_exec::{Event, Worker};
use hardcase_judge::{Case, Judge, Validators, Validity, keep_input};
use log::info;

use super::answers::AnswerMaker;
use super::groups;
use super::hashed::HashedInput;
use super::planned::{Origin, PlannedInput};
use super::store::{Store, TestRecord};

const UNMENDED: &str =
    "\nIts whitespace is not mended; to have that done, remove `verbatim = true` from problem.toml";

pub(super) struct Builder<'a> {
    pub judge: &'a Judge,
    pub seed: u64,
    store: &'a Store,
    validators: &'a Validators,
    answer_maker: AnswerMaker<'a>,
    validators_fingerprint: String,
    answers_fingerprint: String,
}

fn hash_of(path: &Path) -> Result<String> {
    digest::of_file(path).map_err(Error::reading(path))
}

impl<'a> Builder<'a> {
    pub fn new(
        judge: &'a Judge,
        seed: u64,
        store: &'a Store,
        answer_maker: AnswerMaker<'a>,
    ) -> Result<Self> {
        let validators = judge.validators()?;
        let (validators_fingerprint, answers_fingerprint) =
            (validators.fingerprint(), answer_maker.fingerprint());
        Ok(Self {
            judge,
            seed,
            store,
            validators,
            answer_maker,
            validators_fingerprint,
            answers_fingerprint,
        })
    }

    pub fn inputs(&self, planned: Vec<PlannedInput>) -> Result<Vec<HashedInput>> {
        let executor = self.judge.executor();
        executor.in_parallel(
            &Vec::from_iter(planned.into_iter().map(Arc::new)),
            |worker, planned| {
                self.input(worker, planned)
                    .inspect(|_| executor.tell(Event::Stepped(&planned.name)))
            },
        )
    }

    pub fn answers(&self, inputs: &[&HashedInput]) -> Result<Vec<(TestRecord, PathBuf, PathBuf)>> {
        let (executor, id) = (self.judge.executor(), &self.judge.problem().id);
        executor.tell(Event::Began(&format!("answers of {id}"), Some(inputs.len())));
        executor.in_parallel(inputs, |worker, made| {
            let input = match &made.path {
                Some(path) => path.clone(),
                None => {
                    let path = self.store.stage()?;
                    made.planned.make(worker, self.judge, self.seed, &path).map(|_| path)?
                }
            };
            let finished = self.finish(worker, made, &input);
            executor.tell(Event::Stepped(&made.planned.name));
            let (entry, answer) =
                finished.map_err(|it| self.naming_input(it, &made.planned, &input))?;
            Ok((entry, input, answer))
        })
    }

    /// A program's failure, with a path to its `input` that outlasts the staging folder.
    fn naming_input(&self, error: Error, planned: &PlannedInput, input: &Path) -> Error {
        match &planned.origin {
            _ if error.blame() != Blame::Judge => error,
            Origin::ByHand { path, .. } => error.on_input(Ok(path.clone())),
            _ => {
                let bytes = std::fs::read(input).map_err(Error::reading(input));
                error.on_input(bytes.and_then(|it| keep_input(self.judge.executor().cache(), &it)))
            }
        }
    }

    fn input(&self, worker: &mut Worker<'_>, planned: &Arc<PlannedInput>) -> Result<HashedInput> {
        let length = |path: &PathBuf| path.metadata().map_or(0, |file| file.len() as usize);
        let input = |hash, bytes, outcome, path| HashedInput {
            planned: Arc::clone(planned),
            hash,
            bytes,
            outcome,
            is_wanted: true,
            valid: None,
            path,
            is_new: false,
        };
        if let Some(before) =
            self.store.before.get(&planned.name).filter(|before| before.input_key == planned.key)
        {
            let path = self.store.intact(&format!("{}.in", planned.name), &before.input_hash);
            if path.is_some() || before.answer_hash.is_empty() {
                let bytes = path.as_ref().map_or(before.input_bytes, length);
                return Ok(input(before.input_hash.clone(), bytes, before.outcome.clone(), path));
            }
        }
        info!("making {}: it is new, its source has changed, or its file is damaged", planned.name);
        let path = self.store.stage()?;
        let (outcome, valid) = planned.make_and_validate(worker, self.judge, self.seed, &path)?;
        let (hash, bytes) =
            if outcome.has_input() { (hash_of(&path)?, length(&path)) } else { Default::default() };
        Ok(HashedInput { valid, is_new: true, ..input(hash, bytes, outcome, Some(path)) })
    }

    fn validity(
        &self,
        worker: &mut Worker<'_>,
        made: &HashedInput,
        input: &Path,
    ) -> Result<Validity> {
        match &made.valid {
            Some(valid) => self.validators.check_by_programs(worker, input, Some(valid)),
            None => self.validators.check(worker, input),
        }
    }

    /// Validates and answers an input. Returns its entry, and where the answer lies.
    fn finish(
        &self,
        worker: &mut Worker<'_>,
        made: &HashedInput,
        input: &Path,
    ) -> Result<(TestRecord, PathBuf)> {
        let PlannedInput { name, origin, .. } = &*made.planned;
        let given = match origin {
            Origin::ByHand { answer, .. } => answer.as_ref(),
            _ => None,
        };
        let mut entry = TestRecord {
            validity_key: digest::of_parts([&made.hash, &self.validators_fingerprint]),
            answer_key: digest::of_parts(
                [&made.hash[..], &self.answers_fingerprint]
                    .into_iter()
                    .chain(given.map(|given| &given.hash[..])),
            ),
            ..made.entry()
        };
        let before = self.store.before.get(name);
        let problem = self.judge.problem();
        entry.groups = match before.filter(|before| before.validity_key == entry.validity_key) {
            Some(before) => groups::without_closed(problem, &before.groups),
            None => match self.validity(worker, made, input)? {
                Validity::Valid(groups) => groups,
                Validity::Invalid(why) => {
                    let is_unmended = problem.is_verbatim()
                        && matches!(origin, Origin::ByHand { .. })
                        && !is_tidy(input);
                    let hint = if is_unmended { UNMENDED } else { "" };
                    return Err(made.planned.invalid(format!("{why}{hint}")));
                }
            },
        };
        groups::require_group(self.judge, worker, &made.planned, input, &entry.groups)?;
        if let Some(before) = before.filter(|before| before.answer_key == entry.answer_key)
            && let Some(answer) = self.store.intact(&format!("{name}.ans"), &before.answer_hash)
        {
            return Ok((TestRecord { answer_hash: before.answer_hash.clone(), ..entry }, answer));
        }
        info!("answering {name}: no answer is stored for this input, solution and checker");
        let answer = self.store.stage()?;
        self.answer_maker.answer(worker, name, Case::new(input, &answer), given)?;
        Ok((TestRecord { answer_hash: hash_of(&answer)?, ..entry }, answer))
    }

    /// Runs a generator program a second time, since its bytes must depend on nothing but its call.
    pub fn confirm(
        &self,
        worker: &mut Worker<'_>,
        made: &HashedInput,
        first_run_over: Instant,
    ) -> Result<()> {
        let (Origin::Generator { generator, .. }, true) = (&made.planned.origin, made.is_new)
        else {
            return Ok(());
        };
        // A generator seeded by the clock repeats itself within a second, so wait for the next.
        if ["time(", "Time", "now("].iter().any(|call| generator.program.text.contains(call)) {
            std::thread::sleep(
                Duration::from_millis(1010).saturating_sub(first_run_over.elapsed()),
            );
        }
        let again = worker.scratch("again")?;
        made.planned.make(worker, self.judge, self.seed, &again)?;
        if hash_of(&again)? == made.hash {
            return Ok(());
        }
        let what = format!(
            "gives different bytes for the same seed, in {}; seed all its randomness from its arguments",
            made.planned.name
        );
        Err(Error::helper(&generator.who, what, ""))
    }
}
