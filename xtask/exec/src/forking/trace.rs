//! What a traced run did, read from the notes that `tracer.c` lays out.

use std::io;

use hardcase_sandbox::ForkServer;

/// The sizes of the notes' parts, in 64-bit words, and how many records of each kind they can hold.
const HEAD: usize = 2;
const BRANCH: usize = 2;
const COMPARISON: usize = 16;
const MAX_BRANCHES: usize = 4096;
const MAX_COMPARISONS: usize = 2048;

/// A summary of one run. The program could write anything into it, so it only ever guides a search.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Each branch that it took.
    pub branches: Vec<Branch>,
    /// Each comparison that it made. Python has none.
    pub comparisons: Vec<Comparison>,
}

/// A block of the program's code.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    /// The same in every run of one build.
    pub place: u32,
    /// How often it was entered.
    pub count: u64,
}

/// What one comparison in the program's code has seen.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// The same in every run of one build.
    pub place: u32,
    /// How often its operands were equal.
    pub ties: u64,
    /// Its least operand, or 0.
    pub least: i64,
    /// Its greatest operand, or 0.
    pub greatest: i64,
    /// Its latest operands.
    pub last: Option<Operands>,
    /// The largest that were equal, ranked by their binary digits.
    pub equal: Option<Operands>,
    /// The nearest miss with the left one less. Its rank is twice as sensitive to a digit less of
    /// distance as to a digit more of size.
    pub below: Option<Operands>,
    /// The same, with the left one greater.
    pub above: Option<Operands>,
}

/// The two sides of a comparison, the best of their kind in a run.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Operands {
    pub rank: u8,
    pub left: i64,
    pub right: i64,
}

impl Trace {
    pub(super) fn read(server: &ForkServer) -> io::Result<Self> {
        let words = |start: usize, count: usize| -> io::Result<Vec<i64>> {
            let mut bytes = vec![[0; 8]; count];
            server.read_notes(8 * start as u64, bytes.as_flattened_mut())?;
            Ok(bytes.into_iter().map(i64::from_ne_bytes).collect())
        };
        let head = words(0, HEAD)?;
        let branches = words(HEAD, BRANCH * (head[0] as usize).min(MAX_BRANCHES))?;
        let comparisons = words(
            HEAD + BRANCH * MAX_BRANCHES,
            COMPARISON * (head[1] as usize).min(MAX_COMPARISONS),
        )?;
        let branch = |words: &[i64]| Branch { place: words[0] as u32, count: words[1] as u64 };
        Ok(Self {
            branches: branches.chunks(BRANCH).map(branch).collect(),
            comparisons: comparisons.chunks(COMPARISON).map(Comparison::read).collect(),
        })
    }

    /// How many blocks it entered in all: its work, without the noise of a clock.
    pub fn steps(&self) -> u64 {
        self.branches.iter().fold(0, |steps, branch| steps.saturating_add(branch.count))
    }
}

impl Comparison {
    fn read(words: &[i64]) -> Self {
        let [last, equal, below, above] = [4, 7, 10, 13].map(|at| {
            let operands =
                Operands { rank: words[at] as u8, left: words[at + 1], right: words[at + 2] };
            (operands.rank > 0).then_some(operands)
        });
        let (place, ties, least, greatest) = (words[0] as u32, words[1] as u64, words[2], words[3]);
        Self { place, ties, least, greatest, last, equal, below, above }
    }
}
