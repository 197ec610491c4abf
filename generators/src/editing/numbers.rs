//! Changes to the numbers of one name.

use hardcase_catalogue::numbers::any_magnitude;
use hardcase_catalogue::random::Random;
use hardcase_drawing_v1::interval::Interval;
use hardcase_rewrite::{LeafId, Trace, Value};

use super::{columns, stretch};

/// Arithmetic on values up to this cannot overflow.
const SAFE: Interval = Interval::new(-(1 << 100), 1 << 100);

fn number(trace: &Trace, leaf: LeafId) -> i128 {
    SAFE.nearest(trace.number(leaf).unwrap_or(0))
}

fn range(trace: &Trace, leaf: LeafId) -> Interval {
    let Interval { low, high } = trace.leaves[leaf].range;
    Interval::new(SAFE.nearest(low), SAFE.nearest(high))
}

/// The numbers of one name, if the input has any that count nothing.
pub fn any_column(trace: &Trace, random: &mut Random) -> Option<Vec<LeafId>> {
    let mut all = columns(trace);
    all.retain(|column| trace.number(column[0]).is_some());
    (!all.is_empty()).then(|| all.swap_remove(random.below(all.len())))
}

/// Applies `change` to one number, if it finds one that then stays in its range.
pub fn change_one(
    trace: &mut Trace,
    random: &mut Random,
    change: impl Fn(i128) -> Option<i128>,
) -> Option<()> {
    let column = any_column(trace, random)?;
    let (leaf, new) = (0..8).find_map(|_| {
        let leaf = random.pick(&column);
        let new = change(trace.number(leaf)?)?;
        trace.leaves[leaf].range.contains(new).then_some((leaf, new))
    })?;
    trace.leaves[leaf].value = Value::Number(new);
    Some(())
}

/// Makes one of the numbers that are `old` into `new`, or all of them.
pub fn replace(trace: &mut Trace, old: i128, new: i128, random: &mut Random) -> Option<()> {
    let is_old = |&leaf: &LeafId| trace.number(leaf) == Some(old);
    let mut found = Vec::from_iter((0..trace.leaves.len()).filter(is_old));
    let one = *found.get(random.below(found.len()))?;
    if !random.one_in(4) {
        found = vec![one];
    }
    found.into_iter().for_each(|leaf| trace.leaves[leaf].value = Value::Number(new));
    Some(())
}

/// Changes two numbers, of one name if that has several, so that their sum or their exclusive or stays.
pub fn transfer(trace: &mut Trace, random: &mut Random) -> Option<()> {
    let (giver, taker) = (0..4).find_map(|_| {
        let column = any_column(trace, random)?;
        let others = if column.len() > 1 { column.clone() } else { any_column(trace, random)? };
        Some((random.pick(&column), random.pick(&others))).filter(|(giver, taker)| giver != taker)
    })?;
    let (given, taken) = (number(trace, giver), number(trace, taker));
    let most = (given - range(trace, giver).low).min(range(trace, taker).high - taken).max(0);
    let (any, uniform) = (random.any_magnitude(most), random.between(0, most));
    let amount = random.pick(&[any, uniform, uniform, most]);
    let new = if random.one_in(6) {
        [given ^ amount, taken ^ amount]
    } else {
        [given - amount, taken + amount]
    };
    [trace.leaves[giver].value, trace.leaves[taker].value] = new.map(Value::Number);
    Some(())
}

/// Multiplies all numbers by a small factor, if they then stay in their ranges.
pub fn multiply_all(trace: &mut Trace, random: &mut Random) -> Option<()> {
    let all = columns(trace);
    let factor = random.pick(&[2, 2, 2, 3, 3, 4, 5, 10]);
    let numbers = all.iter().flatten().filter(|&&leaf| trace.number(leaf).is_some());
    let multiplied = numbers.map(|&leaf| {
        let new = number(trace, leaf) * factor;
        range(trace, leaf).contains(new).then_some((leaf, new))
    });
    for (leaf, new) in multiplied.collect::<Option<Vec<_>>>()? {
        trace.leaves[leaf].value = Value::Number(new);
    }
    Some(())
}

/// Changes one number of `column`, or a stretch of it. It may take values from `all` the columns.
pub fn vary(trace: &mut Trace, column: &[LeafId], all: &[Vec<LeafId>], random: &mut Random) {
    let part = &column[stretch(column.len(), random)];
    let values = match part {
        [_, _, ..] if random.below(3) > 0 => varied_stretch(trace, part, random),
        _ => {
            let position = random.below(column.len());
            let new = varied_number(trace, column, position, all, random);
            trace.leaves[column[position]].value = Value::Number(new);
            return;
        }
    };
    for (&leaf, value) in part.iter().zip(values) {
        trace.leaves[leaf].value = Value::Number(value);
    }
}

fn varied_number(
    trace: &Trace,
    column: &[LeafId],
    position: usize,
    all: &[Vec<LeafId>],
    random: &mut Random,
) -> i128 {
    let (old, range) = (number(trace, column[position]), range(trace, column[position]));
    let mut any_other = || {
        let column = &all[random.below(all.len())];
        number(trace, random.pick(column))
    };
    let (other, another) = (any_other(), any_other());
    let before = |steps: usize| number(trace, column[position.saturating_sub(steps)]);
    let (sign, offset) = (random.pick(&[-1, 1]), random.pick(&[-1i128, 0, 0, 1]));
    match random.below(16) {
        0 => range.low + offset.abs(),
        1 => range.high - offset.abs(),
        2 | 3 => old + sign * random.pick(&[1, 1, 2, 3]),
        4 | 5 => old + sign * random.any_magnitude(range.width()),
        6 => random.within(range),
        7 => any_magnitude(random, range),
        8 => random.pick(&[old * 2, old / 2, -old, old * 3, 0]) + offset,
        9 => old ^ 1 << random.below(range.abs().high.max(1).ilog2() as usize + 1),
        10 | 11 => other + offset,
        12 => other + sign * another + offset,
        13 => before(1) + offset,
        14 => before(1) + before(2) + offset,
        _ => SAFE.nearest(other.saturating_mul(random.pick(&[another, other, 2, 3]))) + offset,
    }
}

fn varied_stretch(trace: &Trace, part: &[LeafId], random: &mut Random) -> Vec<i128> {
    let mut values = Vec::from_iter(part.iter().map(|&leaf| number(trace, leaf)));
    let (range, model) = (range(trace, part[0]), random.pick(&values));
    let (least, greatest) =
        values.iter().fold((model, model), |(a, b), &it| (a.min(it), b.max(it)));
    let (few, count) = (random.between(2, 4), values.len());
    let mut each = |change: &mut dyn FnMut(usize, i128) -> i128| {
        values.iter_mut().enumerate().for_each(|(at, value)| *value = change(at, *value));
    };
    match random.below(13) {
        0 => each(&mut |_, _| model),
        1 => each(&mut |at, _| self::range(trace, part[at]).high),
        2 => each(&mut |at, _| self::range(trace, part[at]).low),
        3 => {
            let step =
                random.pick(&[-1, 1]) * random.any_magnitude(range.width() / count as i128).max(1);
            let first = range.nearest(model + step * count as i128) - step * count as i128;
            each(&mut |at, _| first + step * (at as i128 + 1));
        }
        4 => each(&mut |_, _| range.nearest(model - few / 2) + random.between(0, few - 1)),
        5 => {
            let shifts = [range.high - greatest, range.low - least, 1, -1];
            let shift = random.pick(&shifts);
            each(&mut |_, old| old + shift);
        }
        6 => {
            let most = (range.abs().high / least.abs().max(greatest.abs()).max(1)).max(2);
            let factor = if random.one_in(2) { most } else { random.any_magnitude(most).max(2) };
            each(&mut |_, old| old * factor);
        }
        7 => each(&mut |_, old| old / few),
        8 => each(&mut |at, _| random.within(self::range(trace, part[at]))),
        9 => {
            let period = 1 + random.any_magnitude(count as i128 / 2) as usize;
            each(&mut |at, _| number(trace, part[at % period]));
        }
        10 => values.sort_unstable(),
        11 => values.sort_unstable_by(|a, b| b.cmp(a)),
        _ => each(&mut |at, _| number(trace, part[at.min(count - 1 - at)])),
    }
    values
}
