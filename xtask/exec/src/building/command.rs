//! Executables and `-- COMMAND`. They run where they lie, and may read the code that they name.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use hardcase_base::files::{extension, file_name, read_bytes};
use hardcase_base::text::{MAX_TEXT_MIB, decode};
use hardcase_base::{Error, Result, digest};
use hardcase_sandbox::{Access, is_executable};

use super::neighbours::{Executable, Neighbours, executable_kind, is_binary, names_in};
use super::source_bytes::searchable_text;
use crate::executor::Executor;
use crate::job_files::FileUse;
use crate::language::{Language, Languages, Tool};
use crate::program::{Launch, Program, Runtime, environment_for};

/// Extensions of answer files, which a command may not read even if it names them.
const ANSWERS: [&str; 3] = ["ans", "out", "a"];

/// The program for a file in no known language, which must be an executable.
pub fn executable(path: &Path, executor: &Executor) -> Result<Program> {
    let size = std::fs::metadata(path).map_err(Error::reading(path))?.len();
    match executable_kind(path) {
        Some(Executable::Binary) if !is_executable(path) => Err(Error::unusable(
            path,
            "this program lacks its run bit; give it one with `chmod +x`",
        )),
        Some(_) => {
            command(&[std::path::absolute(path).map_err(Error::reading(path))?.into()], executor)
        }
        None if size == 0 && path.is_file() => {
            Err(Error::unusable(path, "the file is empty; save your solution in it first"))
        }
        None => {
            read_bytes(path, MAX_TEXT_MIB)?;
            let known = executor
                .languages()
                .all()
                .iter()
                .filter_map(|language| language.extensions.first());
            let known: Vec<_> = known.map(|extension| format!(".{extension}")).collect();
            Err(Error::unusable(
                path,
                format!(
                    "its extension names no known language ({}), and it is not an executable; \
                     add its language to {}, pick one with --lang, or run it as `-- COMMAND`",
                    known.join(" "),
                    executor.languages().config_name()
                ),
            ))
        }
    }
}

pub fn command(words: &[OsString], executor: &Executor) -> Result<Program> {
    let languages = executor.languages();
    let here = std::env::current_dir().map_err(Error::reading(".".as_ref()))?;
    let mut words = words.to_vec();
    let first = words.first().map(|word| word.to_string_lossy().into_owned()).unwrap_or_default();
    // The interpreter is started directly, so that a script needs no run bit, and may have CRLF.
    if first.contains('/') && executable_kind(words[0].as_ref()) == Some(Executable::Script) {
        words.splice(..0, interpreter(words[0].as_ref())?);
    }
    let name = words.first().cloned().unwrap_or_default();
    let is_own_file =
        name.to_string_lossy().contains('/') && !is_toolchain(&file_name(name.as_ref()), languages);
    let tool = match is_own_file {
        true => is_executable(name.as_ref()).then(|| Tool::untrusted(here.join(&name))),
        false => find_tool(&name.to_string_lossy(), languages),
    };
    let Some(tool) = tool else { return Err(not_found(name.as_ref())) };
    words[0] = tool.path.clone().into();

    let is_answer = |path: &Path| {
        ANSWERS.contains(&extension(path).as_str()) && executable_kind(path).is_none()
    };
    let named = words.iter().filter_map(|word| here.join(word).canonicalize().ok());
    let mut files: Vec<PathBuf> = named.filter(|path| path.is_file() && !is_answer(path)).collect();
    let own_files = files.iter().skip(usize::from(!is_own_file));
    let mut bases: Vec<PathBuf> =
        own_files.filter_map(|file| file.parent()).map(Path::to_owned).collect();
    bases.push(here.clone());
    bases.dedup();

    let line = words[1..].join("\n".as_ref()).to_string_lossy().into_owned();
    let text = format!("{line}\n{}", text_of(&files));
    files.extend(
        Neighbours::of_command(languages, executor.hidden(), &bases).named_in(&text, &bases),
    );
    files.sort();
    files.dedup();

    // A wrapper starts interpreters by name, and their shims cannot run confined.
    let all_text = format!("{line}\n{}", text_of(&files));
    let started = names_in(&all_text)
        .into_iter()
        .filter(|name| is_toolchain(&file_name(name.as_ref()), languages));
    let mut tools: Vec<Tool> = started.filter_map(|name| find_tool(name, languages)).collect();
    tools.splice(..0, (!is_own_file).then_some(tool));

    let is_started =
        |language: &&Language| tools.iter().any(|tool| has_tool(language, &file_name(&tool.path)));
    let runtimes = languages
        .all()
        .iter()
        .filter(is_started)
        .map(|language| Runtime::new(language, executor.cache()));
    let runtimes = runtimes.collect::<Result<Vec<_>>>()?;

    let hashes = files.iter().map(|file| digest::of_file(file).map_err(Error::reading(file)));
    let fingerprint =
        digest::of_parts([line].into_iter().chain(hashes.collect::<Result<Vec<_>>>()?));
    let folders =
        files.iter().filter_map(|file| file.parent()).chain(bases.iter().map(PathBuf::as_path));
    let mut access = Access {
        // Python finds a module by listing its folder.
        listable: folders.map(Into::into).collect(),
        readable: tools.iter().flat_map(Tool::needs).chain(files).map(Into::into).collect(),
        may_fork: true,
        ..Access::default()
    };
    access.readable.extend(runtimes.iter().flat_map(|runtime| runtime.readable.clone()));
    let environment = environment_for(&tools, Vec::new());
    // A command could be in any language, so every language's out-of-memory messages count.
    let out_of_memory =
        languages.all().iter().flat_map(|language| language.out_of_memory.clone()).collect();
    let launch =
        Launch::Direct { command: words, working_folder: Some(here), runtimes, out_of_memory };
    Ok(Program {
        arguments: Vec::new(),
        launch,
        environment,
        access,
        working_files: Vec::new(),
        counts_stderr: false,
        files: FileUse::default(),
        fingerprint,
        text,
        notes: Vec::new(),
        forking: None,
    })
}

fn text_of(files: &[PathBuf]) -> String {
    let texts = files.iter().filter(|file| !is_binary(file));
    texts.map(|file| searchable_text(file)).collect::<Vec<_>>().join("\n")
}

/// The words of a script's `#!` line, without `env`.
pub fn interpreter(script: &Path) -> Result<Vec<OsString>> {
    let text = decode(&read_bytes(script, MAX_TEXT_MIB)?);
    let line = text.lines().next().unwrap_or_default().trim_start_matches("#!");
    let is_env = |word: &&str| word.ends_with("/env") || *word == "-S";
    let words: Vec<_> = line.split_whitespace().skip_while(is_env).map(OsString::from).collect();
    if words.is_empty() {
        return Err(Error::unusable(
            script,
            "its `#!` line names no program; write `#!/bin/sh` or the like",
        ));
    }
    Ok(words)
}

/// A tool's name without its version: `python3.12` and `python` are both `python`.
fn family(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-')
}

fn has_tool(language: &Language, name: &str) -> bool {
    let mut tools = language.runner.iter().chain([&language.compiler]);
    tools.any(|tool| family(&file_name(tool.as_ref())) == family(name))
}

fn is_toolchain(name: &str, languages: &Languages) -> bool {
    languages.all().iter().any(|language| has_tool(language, name))
}

pub fn find_tool(name: &str, languages: &Languages) -> Option<Tool> {
    let wanted = file_name(name.as_ref());
    let language =
        languages.all().iter().find(|language| family(&language.compiler) == family(&wanted));
    let tool = languages.tools.find(name, language)?;
    // A runner cannot be asked where it really is, but it lies beside its compiler.
    let runs_with_it = |language: &&Language| language.runner.as_deref() == Some(&wanted);
    let language =
        languages.all().iter().find(runs_with_it).filter(|_| name == wanted && tool.is_shim());
    Some(language.and_then(|language| languages.runner(language).ok()?).unwrap_or(tool))
}

fn not_found(program: &Path) -> Error {
    let name = program.to_string_lossy().into_owned();
    match (name.contains('/'), program.is_file()) {
        (true, true) => Error::unusable(
            program,
            "it cannot be executed; put its interpreter before it, or `chmod +x` it",
        ),
        (true, false) => Error::unusable(program, "there is no such program; check the path"),
        (false, true) => Error::MissingProgram {
            remedy: format!("for the file in this folder, write `./{name}`"),
            program: name,
        },
        (false, false) => Error::MissingProgram {
            program: name,
            remedy: "install it, or give its path".to_owned(),
        },
    }
}
