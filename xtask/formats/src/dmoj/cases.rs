//! `test_cases` in `init.yml`: the tests, their points, and the batches that they form.

use std::collections::BTreeSet;

use hardcase_base::Result;
use hardcase_model::Test;

use crate::writing::{Batch, Draft, new_tests};

/// Adds the tests, and returns the entries of `test_cases`.
pub fn add_cases(draft: &mut Draft<'_>) -> Result<String> {
    let all = Vec::from_iter(&draft.suite.tests);
    let mut batches = draft.batches().unwrap_or_else(|| vec![Batch::plain(100.0, all.clone())]);
    let mut batched = batches.iter().flat_map(|it| &it.tests).map(|it| it.name.as_str()).collect();
    let samples = new_tests(&all, &mut batched);
    batches.extend((!samples.is_empty()).then(|| Batch::plain(0.0, samples)));

    // Batches without points go last: DMOJ skips everything after a failure in one.
    let (paid, unpaid): (Vec<_>, Vec<_>) =
        (0..batches.len()).partition(|&it| batches[it].points > 0.0);
    let mut list = CaseList { draft, entries: String::new(), batch_count: 0 };
    // The numbers of DMOJ's batches that each of ours has become.
    let mut numbers = vec![Vec::new(); batches.len()];
    for index in paid {
        let Batch { points, is_summed, tests, depends_on } = &batches[index];
        let needed = Vec::from_iter(depends_on.iter().flat_map(|&it| &numbers[it]).copied());
        // DMOJ lets a batch depend only on earlier ones, which those without points are not.
        let mut later = depends_on.iter().copied().filter(|it| unpaid.contains(it));
        if !is_summed {
            let mut known = BTreeSet::new();
            let own_too = later.chain([index]);
            let tests = own_too.flat_map(|it| new_tests(&batches[it].tests, &mut known));
            numbers[index].push(list.add_batch(*points, &Vec::from_iter(tests), &needed));
            continue;
        }
        if let Some(other) = later.next() {
            let groups = &list.draft.problem.groups;
            return list.draft.refuse(format!(
                "the group `{}` has `scoring = \"sum\"` and depends on `{}`, which has no points; \
                 DMOJ cannot express that, so give it points or remove it from `depends_on`",
                groups[index].name, groups[other].name
            ));
        }
        // Only a batch can have a dependency, or be one.
        let needs_batches =
            !needed.is_empty() || batches.iter().any(|it| it.depends_on.contains(&index));
        let part = points / tests.len() as f64;
        for test in tests {
            match needs_batches {
                true => numbers[index].push(list.add_batch(part, &[test], &needed)),
                false => list.add_case(part, test),
            }
        }
    }
    for index in unpaid {
        list.add_batch(0.0, &batches[index].tests, &[]);
    }
    Ok(list.entries)
}

struct CaseList<'d, 'a> {
    draft: &'d mut Draft<'a>,
    entries: String,
    batch_count: usize,
}

impl CaseList<'_, '_> {
    /// Adds a batch that depends on those with the `needed` numbers, and returns its own number.
    fn add_batch(&mut self, points: f64, tests: &[&Test], needed: &[usize]) -> usize {
        self.entries += &format!("- points: {points}\n");
        if !needed.is_empty() {
            self.entries += &format!("  dependencies: {needed:?}\n");
        }
        self.entries += "  batched:\n";
        for test in tests {
            let files = self.add_files(test);
            self.entries += &format!("  - {{{files}}}\n");
        }
        self.batch_count += 1;
        self.batch_count
    }

    fn add_case(&mut self, points: f64, test: &Test) {
        let files = self.add_files(test);
        self.entries += &format!("- {{points: {points}, {files}}}\n");
    }

    /// Adds the files of `test`, and returns the keys that name them.
    fn add_files(&mut self, test: &Test) -> String {
        let stem = format!("tests/{}", self.draft.test_name(test));
        self.draft.archive.add_copy(format!("{stem}.in"), &test.input);
        self.draft.archive.add_copy(format!("{stem}.out"), &test.answer);
        format!("in: {stem}.in, out: {stem}.out")
    }
}
