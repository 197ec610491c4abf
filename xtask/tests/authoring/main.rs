//! A setter's own problem: drawn tests, generators, validators, checkers and interactors.

#[path = "../support/mod.rs"]
mod support;

mod calls;
mod checkers;
mod drawn;
mod examples;
mod generators;
mod groups;
mod interaction;
mod manual;
mod mistakes;
mod outputs;
mod protocols;
mod saved_files;
mod starters;
mod subtasks;
mod tasks;
mod version_2;
mod without_format;
