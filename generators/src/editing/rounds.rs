//! Changes to the rounds of a loop: their order, and how many there are.

use hardcase_catalogue::random::Random;
use hardcase_checkers::internal::tree::ScopeId;
use hardcase_rewrite::{Child, LeafId, ListId, Trace, Value};

use super::stretch;

pub fn list_of(trace: &Trace, scope: Option<ScopeId>) -> Option<ListId> {
    trace.lists.iter().position(|list| Some(list.scope) == scope)
}

/// Gives `list` these rounds, and its count their number.
pub fn set_rounds(trace: &mut Trace, list: ListId, rounds: Vec<Vec<Child>>) {
    if let Some(&count) = trace.lists[list].counted_by.last() {
        trace.leaves[count].value = Value::Number(rounds.len() as i128);
    }
    trace.lists[list].rounds = rounds;
}

/// Moves or repeats some rounds of one list.
pub fn rearrange(trace: &mut Trace, random: &mut Random) -> Option<()> {
    let mut lists = Vec::from_iter(trace.lists.iter_mut().filter(|list| list.rounds.len() > 1));
    let position = random.below(lists.len());
    let rounds = &mut lists.get_mut(position)?.rounds;
    let (model, part) = (random.below(rounds.len()), stretch(rounds.len(), random));
    match random.below(4) {
        0 => rounds[part].reverse(),
        1 => rounds.swap(model, part.start),
        2 => rounds[part.start] = rounds[model].clone(),
        _ => {
            let model = rounds[model].clone();
            rounds[part].fill(model);
        }
    }
    Some(())
}

/// Something that has a length.
#[derive(Clone, Copy, PartialEq)]
enum Sequence {
    List(ListId),
    Word(LeafId),
}

impl Sequence {
    fn count(self, trace: &Trace) -> Option<LeafId> {
        match self {
            Self::List(list) => trace.lists[list].counted_by.last().copied(),
            Self::Word(leaf) => trace.leaves[leaf].counted_by.last().copied(),
        }
    }

    fn length(self, trace: &Trace) -> usize {
        match self {
            Self::List(list) => trace.lists[list].rounds.len(),
            Self::Word(leaf) => match &trace.leaves[leaf].value {
                Value::Word(word) => word.len(),
                Value::Number(_) => 0,
            },
        }
    }
}

/// Takes a stretch out of one list or word, or doubles it; and the same in all that share its count.
pub fn resize(trace: &mut Trace, cases: Option<ScopeId>, random: &mut Random) -> Option<()> {
    let is_loop = |&list: &ListId| {
        let list = &trace.lists[list];
        Some(list.scope) != cases && (list.rounds.len() > 1 || !list.counted_by.is_empty())
    };
    let lists = (1..trace.lists.len()).filter(is_loop).map(Sequence::List);
    let all = lists.chain((0..trace.leaves.len()).map(Sequence::Word));
    let all = Vec::from_iter(all.filter(|it| it.length(trace) > 0));
    // The first is the outermost, which its many rows would else crowd out.
    let position = if random.one_in(3) { 0 } else { random.below(all.len()) };
    let chosen = *all.get(position)?;
    let (count, mut part) = (chosen.count(trace), stretch(chosen.length(trace), random));
    if random.below(3) > 0 {
        part =
            random.pick(&[part.start..part.start + 1, part.end - 1..part.end].each_ref()).clone();
    }
    let grows = random.below(3) > 0;
    let is_alike = |it: &Sequence| *it == chosen || count.is_some() && it.count(trace) == count;
    let fits = |it: &Sequence| it.length(trace) >= part.end;
    // Inner lists come later, and must change before their rows are copied.
    for sequence in Vec::from_iter(all.into_iter().filter(is_alike).filter(fits)).into_iter().rev()
    {
        match (sequence, grows) {
            (Sequence::List(list), true) => double_rounds(trace, list, part.clone(), count, random),
            (Sequence::List(list), false) => drop(trace.lists[list].rounds.drain(part.clone())),
            (Sequence::Word(leaf), _) => {
                let Value::Word(word) = &trace.leaves[leaf].value else { continue };
                let (head, tail) =
                    if grows { (part.end, part.start) } else { (part.start, part.end) };
                trace.leaves[leaf].value =
                    Value::Word([&word[..head], &word[tail..]].concat().into());
            }
        }
    }
    if let Some(count) = count {
        let change = if grows { part.len() as i128 } else { -(part.len() as i128) };
        trace.leaves[count].value = Value::Number(trace.number(count)?.saturating_add(change));
    }
    Some(())
}

/// Puts copies of the rounds of `part` after it, with their numbers the same or carried on.
fn double_rounds(
    trace: &mut Trace,
    list: ListId,
    part: std::ops::Range<usize>,
    count: Option<LeafId>,
    random: &mut Random,
) {
    let (count, way) = (count.and_then(|count| trace.number(count)), random.below(6));
    let mut copies = trace.lists[list].rounds[part.clone()].to_vec();
    for (offset, round) in copies.iter_mut().enumerate() {
        let earlier = trace.lists[list].rounds[(part.start + offset).saturating_sub(1)].clone();
        let varied = random.below(round.len());
        for (position, child) in round.iter_mut().enumerate() {
            let Child::Leaf(leaf) = *child else { continue };
            let (Some(old), mut copy) = (trace.number(leaf), trace.leaves[leaf].clone()) else {
                continue;
            };
            let before =
                trace.leaf_in(&earlier, copy.var).and_then(|it| trace.number(it)).unwrap_or(0);
            copy.value = Value::Number(match way {
                // One end of a new edge is the new vertex.
                _ if count == Some(copy.range.high) && position == varied && way > 0 => {
                    copy.range.high.saturating_add(1 + offset as i128)
                }
                _ if count == Some(copy.range.high) => old,
                1 => old.saturating_add(old.saturating_sub(before)),
                2 => old.saturating_add(before),
                3 => random.within(copy.range),
                _ => old,
            });
            *child = Child::Leaf(trace.leaves.len());
            trace.leaves.push(copy);
        }
    }
    trace.lists[list].rounds.splice(part.end..part.end, copies);
}
