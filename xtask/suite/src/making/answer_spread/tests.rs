use super::{Glimpse, Spread};

/// So many secret tests, of this size, whose input starts with this line, and with this answer.
/// A `%` in the answer stands for a number that differs from test to test.
type Tests<'a> = (usize, u64, &'a str, &'a str);

fn warnings(suite: &[Tests<'_>]) -> String {
    let mut tests = Vec::new();
    for &(count, bytes, input, answer) in suite {
        for _ in 0..count {
            let answer = answer.replace('%', &(tests.len() + 1).to_string());
            tests.push(Glimpse::new(false, bytes, input.as_bytes(), answer.as_bytes(), false));
        }
    }
    Spread::of(&tests).warnings().join("\n")
}

#[track_caller]
fn assert_warns(suite: &[Tests<'_>], words: &str) {
    let warnings = warnings(suite);
    assert!(warnings.contains(words) && warnings.contains("harden"), "{warnings}");
}

#[test]
fn one_answer_fills_the_suite_from_more_than_four_tests_in_five() {
    assert_warns(&[(17, 9, "7 7", "NO"), (3, 9, "7 7", "YES")], "`NO` in 85% of the secret tests");
    assert_eq!(warnings(&[(16, 9, "7 7", "NO"), (4, 9, "7 7", "YES")]), "");
    assert_eq!(warnings(&[(9, 9, "7 7", "NO")]), "");
    assert_eq!(warnings(&[(20, 9, "7 7", "")]), "");
    // A heading that every answer has is not the answer.
    assert_eq!(warnings(&[(20, 9, "7 7", "YES\n%")]), "");
}

#[test]
fn cases_are_compared_line_by_line() {
    let mostly_no = "Case #1: YES\n".to_owned() + &"Case #2: NO\n".repeat(9);
    assert_warns(&[(12, 90, "10", &mostly_no)], "`NO` in 90% of the cases");
    let (many, lone) = ("YES\nNO\n".repeat(500), "YES");
    let suite = [(8, 20_000, "1000", &*many), (4, 20_000, "1", lone)];
    assert_warns(&suite, "`NO` occurs only in tiny cases, of up to 20 bytes");
    // The same lines as answers to queries come from a large input.
    assert_eq!(warnings(&[(8, 20_000, "900 1000", &many), (4, 20_000, "900 1", lone)]), "");
}

#[test]
fn a_kind_of_answer_that_only_tiny_tests_have_is_named() {
    let large = (6, 100_000, "9999", "%");
    for rare in ["-1", "IMPOSSIBLE", "0"] {
        assert_warns(&[(5, 12, "3", rare), large], &format!("`{rare}` occurs only in tiny tests"));
        assert_eq!(warnings(&[(5, 12, "3", rare), (1, 40_000, "999", rare), large]), "");
    }
    assert_warns(&[(5, 12, "3", "%"), (6, 100_000, "9999", "-1")], "other than `-1` occurs only");
}

#[test]
fn small_values_of_small_inputs_are_no_alarm() {
    let large = (6, 100_000, "9999", "%");
    assert_eq!(warnings(&[(1, 4, "1", "0"), (1, 4, "1", "2"), (5, 9, "2", "%"), large]), "");
    assert_eq!(warnings(&[(1, 4, "1", "-1"), (3, 100_000, "9999", "-%"), large]), "");
    assert_eq!(warnings(&[(2, 2, "2", "NO"), (6, 20, "123456789", "YES")]), "");
    let long = "ab".repeat(50);
    assert_eq!(warnings(&[(2, 4, "1", "a"), (4, 100_000, "9999", &long)]), "");
}
