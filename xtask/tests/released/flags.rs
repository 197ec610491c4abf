//! Each command's arguments, flags and possible values, as `--help` lists them.

use std::collections::BTreeSet;

use crate::assert_keeps;
use crate::support::Workspace;

/// The lines of a help page. A description that wraps goes on further in than any flag starts.
fn rows(help: &str) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for line in help.lines() {
        match rows.last_mut().filter(|_| line.starts_with(&" ".repeat(8))) {
            Some(row) => *row += &format!(" {}", line.trim_start()),
            None => rows.push(line.to_owned()),
        }
    }
    rows
}

/// One line for each command, argument, flag, short flag and possible value in a help page.
/// Placeholders such as `<FILE>` and the descriptions are left out, since they may be reworded.
fn listed_in(help: &str) -> BTreeSet<String> {
    let mut facts = BTreeSet::new();
    let (mut heading, mut arguments) = ("", 0);
    for line in &rows(help) {
        let Some(row) = line.strip_prefix("  ").map(str::trim) else {
            heading = line;
            continue;
        };
        let (usage, description) = row.split_once("  ").unwrap_or((row, ""));
        let subject = match heading {
            "Commands:" => format!("command {usage}"),
            "Arguments:" => {
                arguments += 1;
                format!("argument {arguments}")
            }
            _ if usage.starts_with('-') => {
                let mut words = usage.split([',', ' ']).filter(|word| word.starts_with('-'));
                let long = words.next_back().unwrap();
                facts.extend(words.map(|short| format!("{long} is also {short}")));
                let kind = if usage.contains('<') { "takes a value" } else { "is a switch" };
                facts.insert(format!("{long} {kind}"));
                long.to_owned()
            }
            _ => continue,
        };
        if let Some((_, values)) = description.split_once("[possible values: ") {
            let values = values.split(']').next().unwrap().split(", ");
            facts.extend(values.map(|value| format!("{subject} may be {value}")));
        }
        if heading == "Arguments:" && usage.starts_with('[') {
            facts.insert(format!("{subject} is optional"));
        }
        if heading == "Arguments:" && usage.ends_with("...") {
            facts.insert(format!("{subject} may repeat"));
        }
        if !subject.starts_with('-') {
            facts.insert(subject);
        }
    }
    facts
}

#[test]
fn no_command_flag_or_value_is_gone() {
    let workspace = Workspace::new();
    let commands = "list gen check stress audit validate new package statement doctor clean \
                    completions harden import listen profile";
    for command in commands.split(' ').map(Some).chain([None]) {
        let help = workspace.run(command.into_iter().chain(["-h"])).exits(0).stdout;
        assert_keeps("flags.txt", command.unwrap_or("hardcase"), &listed_in(&help));
    }
}
