//! A hardened test's name, and the sentence that says why it is there.

use hardcase_suite::HardenedTest;

use super::coverage::Gain;
use crate::guide::{Aim, Classifier, Goal, SIZES};

const MAX_WORD: usize = 30;
const STEP: &str = "step";
const CATCHES: &str = "catches";

/// Why a test is taken.
#[derive(Clone)]
pub enum Reason {
    /// It is the best at some goal.
    Goal(Gain),
    /// It catches the wrong solution with this name.
    WrongSolution(String),
    /// It catches the mutant that this describes.
    Mutant(String),
    /// It holds this many test cases, each the best at something.
    Cases(usize),
}

impl Reason {
    /// A name that none of `others` has, and the sentence.
    pub fn describe(&self, classifier: &Classifier, others: &[HardenedTest]) -> (String, String) {
        let (name, why) = match self {
            Self::Goal(Gain { goal, size, is_record }) => {
                let (name, why) = describe_goal(*goal, &classifier.name(goal.class));
                let among = if *is_record {
                    String::new()
                } else {
                    format!(", of the {} tests", SIZES[*size])
                };
                (format!("{}-{name}", SIZES[*size]), why + &among)
            }
            Self::WrongSolution(name) => {
                let stem = name.rsplit('/').next().and_then(|file| file.split('.').next());
                (format!("{CATCHES}-{}", plain(stem.unwrap_or(name))), format!("catches {name}"))
            }
            Self::Mutant(change) => (format!("{CATCHES}-mutant"), format!("catches {change}")),
            Self::Cases(count) => {
                ("cases".to_owned(), format!("{count} test cases, each the best at something"))
            }
        };
        let mut numbered = (2..).map(|number| format!("{name}-{number}"));
        let is_free = |name: &String| others.iter().all(|other| other.name != *name);
        let free = Some(name.clone()).filter(is_free).or_else(|| numbered.find(is_free));
        (free.unwrap_or_default(), why)
    }
}

/// Whether running the test of this name shows why it was taken. A step and a catch need a second
/// input or program, and a test's name is all that is stored of its reason.
pub fn shows_its_worth_alone(name: &str) -> bool {
    ![STEP, CATCHES].iter().any(|word| name.contains(word))
}

fn describe_goal(goal: Goal, class: &str) -> (String, String) {
    let about_class = |name: &str, why: &str| {
        (format!("{name}-{}", plain(&class.replace('-', "minus-"))), format!("{why} {class}"))
    };
    let (name, why) = match goal.aim {
        Aim::Class => return about_class("answer", "the largest input whose answer is"),
        Aim::Unlike | Aim::Effort => {
            return about_class("another", "another sort of input whose answer is");
        }
        Aim::Lines => return about_class("many", "the most lines of an answer that are"),
        Aim::LargestAnswer => ("largest-answer", "the largest answer"),
        Aim::SmallestAnswer => ("smallest-answer", "the smallest answer"),
        Aim::LongestAnswer => ("longest-answer", "the longest answer"),
        Aim::Step => (STEP, "one small edit changes its answer"),
        Aim::Branch => ("new-branch", "the first to take a branch"),
        Aim::BranchTimes | Aim::HighestCount => ("branch-count", "takes a branch most often"),
        Aim::AllBranches => ("busy-branches", "takes all branches most often"),
        Aim::Operand => ("extreme-operand", "the most extreme value in a comparison"),
        Aim::Equality => ("equality", "the largest or the most ties in a comparison"),
        Aim::NearMiss => ("near-miss", "the narrowest margin in a comparison"),
        Aim::Work => ("most-work", "the most work"),
    };
    (name.to_owned(), why.to_owned())
}

/// `text` as part of a test's name.
fn plain(text: &str) -> String {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let joined = Vec::from_iter(words).join("-").to_lowercase();
    let short = joined[..joined.len().min(MAX_WORD)].trim_end_matches('-');
    if short.is_empty() { "other" } else { short }.to_owned()
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn any_text_becomes_part_of_a_file_name() {
        let texts = ["Int_Sum", "../a b", "틀림", &"a-".repeat(40)];
        assert_eq!(texts.map(plain), ["int-sum", "a-b", "other", &"a-".repeat(15)[..29]]);
    }
}
