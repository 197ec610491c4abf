//! The examples in the language's reference.

use hardcase_checkers::Format;
use hardcase_checkers::internal::{OutputError, OutputFormat};

use crate::support::repository;

#[test]
fn every_example_of_the_reference_holds() {
    let manual = std::fs::read_to_string(repository("docs/format.md")).unwrap();
    let examples: Vec<_> =
        manual.split("```format\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 8);
    for example in examples {
        let (source, inputs) = example.split_once("---\n").unwrap();
        let format = Format::parse(source)
            .unwrap_or_else(|error| panic!("{}", error.render("format.md", source)));
        for line in inputs.lines() {
            let (claim, input) = line.split_once("  ").unwrap();
            let found = format.validate(input.trim_start().replace('/', "\n").as_bytes());
            assert_eq!(
                if found.is_ok() { "valid" } else { "invalid" },
                claim,
                "{source}{input}: {found:?}"
            );
        }
    }
}

#[test]
fn every_example_of_an_output_holds() {
    let manual = std::fs::read_to_string(repository("docs/output.md")).unwrap();
    let examples: Vec<_> =
        manual.split("```output\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let (of_input, rest) = example.split_once("===\n").unwrap();
        let (source, files) = rest.split_once("---\n").unwrap();
        let format = OutputFormat::parse(source, Some(&Format::parse(of_input).unwrap()))
            .unwrap_or_else(|error| panic!("{}", error.render("output.md", source)));
        let files = files.lines().map(|line| line.split_once("  ").unwrap());
        let mut files = files.map(|(claim, text)| (claim, text.trim_start().replace('/', "\n")));
        let (_, input) = files.next().unwrap();
        for (claim, output) in files {
            let found = match format.validate(input.as_bytes(), output.as_bytes()) {
                Ok(()) => "valid",
                Err(OutputError::Output(_)) => "invalid",
                Err(other) => panic!("{source}: {other}"),
            };
            assert_eq!(found, claim, "{source}{output}");
        }
    }
    let checker = std::fs::read_to_string(repository("docs/examples/pair-sum/check.py")).unwrap();
    assert!(manual.contains(&checker));
}
