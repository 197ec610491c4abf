//! Changes to the words of one name.

use hardcase_catalogue::random::Random;
use hardcase_checkers::internal::tree::{Domain, Part};
use hardcase_drawing_v1::layout::Layout;
use hardcase_rewrite::{LeafId, Trace, Value};

use super::stretch;

fn word(trace: &Trace, leaf: LeafId) -> &[u8] {
    if let Value::Word(word) = &trace.leaves[leaf].value { word } else { &[] }
}

/// Makes one letter with the code `old` into `new`.
pub fn replace(trace: &mut Trace, old: i128, new: i128, random: &mut Random) -> Option<()> {
    let letter = |code: i128| u8::try_from(code).ok().filter(u8::is_ascii_graphic);
    let (old, new) = (letter(old)?, letter(new)?);
    let words =
        Vec::from_iter((0..trace.leaves.len()).filter(|&it| word(trace, it).contains(&old)));
    let leaf = *words.get(random.below(words.len()))?;
    let mut letters = word(trace, leaf).to_vec();
    let places = Vec::from_iter((0..letters.len()).filter(|&at| letters[at] == old));
    letters[random.pick(&places)] = new;
    trace.leaves[leaf].value = Value::Word(letters.into());
    Some(())
}

/// Changes one word of `column`, or the same place in a stretch of its words, as down a grid.
pub fn vary(
    layout: &Layout<'_>,
    trace: &mut Trace,
    column: &[LeafId],
    all: &[Vec<LeafId>],
    random: &mut Random,
) {
    let leaf = random.pick(column);
    let others = if random.one_in(2) { column } else { &all[random.below(all.len())] };
    let (mut letters, other) =
        (word(trace, leaf).to_vec(), word(trace, random.pick(others)).to_vec());
    let parts = any_alternative(layout, trace.leaves[leaf].var, random);
    let letter = match parts.get(random.below(parts.len())) {
        Some(Part::Text(text)) if parts.len() == 1 => {
            trace.leaves[leaf].value = Value::Word(text.as_bytes().into());
            return;
        }
        Some(Part::Class { set, .. }) if letters.is_empty() || random.one_in(2) => {
            let members = set.members();
            members.get(random.below(members.len())).copied()
        }
        _ => letters.get(random.below(letters.len())).copied(),
    };
    let Some(letter) = letter.filter(|_| !letters.is_empty()) else { return };
    let (part, at) = (stretch(letters.len(), random), random.below(letters.len()));
    match random.below(12) {
        0..=3 => letters[at] = letter,
        4 => letters[part].fill(letter),
        5 => letters[part].reverse(),
        6 => part
            .clone()
            .for_each(|it| letters[it] = letters[it.min(part.start + part.end - 1 - it)]),
        7 => {
            let period = 1 + random.any_magnitude(part.len() as i128 / 2) as usize;
            (part.start + period..part.end).for_each(|it| letters[it] = letters[it - period]);
        }
        8 if !other.is_empty() => {
            let copied = other[stretch(other.len(), random)].iter();
            letters[part.start..].iter_mut().zip(copied).for_each(|(own, new)| *own = *new);
        }
        9 if !other.is_empty() => letters = other[stretch(other.len(), random)].to_vec(),
        10 if column.len() > 1 => {
            return set_down(trace, &column[stretch(column.len(), random)], at, letter);
        }
        _ => letters.swap(at, part.start),
    }
    trace.leaves[leaf].value = Value::Word(letters.into());
}

fn any_alternative<'a>(layout: &Layout<'a>, var: usize, random: &mut Random) -> &'a [Part] {
    match layout.fields[var].map(|field| &field.domain) {
        Some(Domain::Words(alternatives)) => &alternatives[random.below(alternatives.len())],
        _ => &[],
    }
}

/// Puts `letter` at the position `at` of each of `words`.
fn set_down(trace: &mut Trace, words: &[LeafId], at: usize, letter: u8) {
    for &leaf in words {
        let mut letters = word(trace, leaf).to_vec();
        letters.get_mut(at).into_iter().for_each(|own| *own = letter);
        trace.leaves[leaf].value = Value::Word(letters.into());
    }
}
