//! The changes from which hardened tests are made again.

use hardcase_checkers::Format;
use hardcase_generators::internal::{Change, Drawing, Editor, stream};
use sha2::{Digest, Sha256};

fn formats() -> impl Iterator<Item = Format> {
    let lines = [include_str!("formats.txt"), include_str!("formats-v2.txt")].into_iter();
    let sources = lines.flat_map(str::lines).filter(|it| !it.is_empty() && !it.starts_with('#'));
    sources.map(|source| Format::parse(source).expect(source))
}

fn changes(seed: u32) -> [Change; 11] {
    [
        Change::Vary(seed),
        Change::Transfer(seed),
        Change::Multiply(seed),
        Change::Resize(seed),
        Change::Enlarge(seed, 3000),
        Change::Scale(seed, 3000),
        Change::RepeatCases(3000),
        Change::Set(seed % 7, 3),
        Change::Add(seed, -2),
        Change::Xor(seed, 5),
        Change::Replace(seed, 97 * i128::from(seed % 2) + 1, 2 + 97 * i128::from(seed % 2)),
    ]
}

fn small_draw(editor: &Editor<'_>, seed: u32) -> Option<String> {
    let patterns = editor.drawer(None).any_patterns(seed.is_multiple_of(2), &mut stream(seed));
    editor
        .draw(&Drawing { patterns, scale: 9, bytes: 1000, seed }, None)
        .ok()
        .filter(|it| it.len() < 5000)
}

/// Users' `hardened.toml` and locks depend on these bytes. Add a new change rather than alter one.
#[test]
fn each_change_gives_the_bytes_that_it_always_has_and_often_a_new_valid_input() {
    let (mut hash, mut valid) = (Sha256::new(), [0; 11]);
    for format in formats() {
        let editor = Editor::new(&format);
        for (seed, input) in (0..12).filter_map(|seed| Some((seed, small_draw(&editor, seed)?))) {
            hash.update(&input);
            for (kind, change) in changes(seed).into_iter().enumerate() {
                let Some(changed) = editor.apply(&input, change) else { continue };
                hash.update(&changed);
                valid[kind] +=
                    usize::from(changed != input && format.validate(changed.as_bytes()).is_ok());
            }
        }
    }
    assert!(valid.iter().all(|count| *count >= 50), "{valid:?}");
    let hex: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(hex, "973df43a8ec86c72c6c5e657f6ebd160daf6991d4ac5a14d2d07fffefa63b972");
}

#[test]
fn any_numbers_in_a_stored_change_give_an_input_or_none() {
    for format in formats() {
        let editor = Editor::new(&format);
        let Some(input) = small_draw(&editor, 1) else { continue };
        for (seed, number) in [(0, i128::MIN), (1, i128::MAX), (2, -1), (u32::MAX, 0)] {
            let changes = [
                Change::Set(seed, number),
                Change::Add(seed, number),
                Change::Xor(seed, number),
                Change::Replace(seed, 1, number),
                Change::Scale(seed, 0),
                Change::Enlarge(seed, 0),
                Change::RepeatCases(0),
            ];
            for change in changes {
                assert_eq!(change.to_string().parse(), Ok(change));
                assert!(
                    editor
                        .apply(&input, change)
                        .is_none_or(|it| it.ends_with('\n') || it.is_empty())
                );
            }
        }
        assert_eq!(editor.apply("\u{1}", Change::Vary(0)), None);
    }
}

#[test]
fn scaling_keeps_the_rim_of_a_grid_and_reaches_its_bounds() {
    let format = Format::parse("r:1..40 c:1..60 k:1..r; repeat r { h[c]:0..9 }").unwrap();
    let (editor, bowl) = (Editor::new(&format), "3 3 3\n9 9 9\n9 0 9\n9 9 9\n");
    let mut scaled = (0..40).filter_map(|seed| editor.apply(bowl, Change::Scale(seed, 1 << 20)));
    assert!(scaled.any(|it| it.starts_with("40 60 40\n") && it.matches(" 0").count() == 38 * 58));
}

#[test]
fn scaling_comes_near_a_bound_on_a_product() {
    let format =
        Format::parse("r:1..99 c:1..99; require r * c <= 2500; repeat r { s:[ab]{c} }").unwrap();
    let scaled = Editor::new(&format).apply("2 2\nab\nba\n", Change::Scale(0, 1 << 20)).unwrap();
    assert!(format.validate(scaled.as_bytes()).is_ok() && scaled.len() > 2200, "{scaled}");
}

#[test]
fn test_cases_are_split_and_packed_again() {
    let format = Format::parse("t:1..3; repeat t { n:1..5; a[n]:0..9 }").unwrap();
    let (editor, file) = (Editor::new(&format), "3\n1\n7\n2\n8 9\n1\n0\n");
    let alone = editor.split_cases(file, 10);
    assert_eq!(alone, ["1\n1\n7\n", "1\n2\n8 9\n", "1\n1\n0\n"]);
    assert_eq!(editor.drawer(None).pack_cases(&alone, 100), [(file.to_owned(), 3)]);
}
