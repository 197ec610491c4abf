//! What DOMjudge imports: the legacy ICPC format, with a time limit and a statement to show.

use hardcase_base::Result;
use hardcase_statement::Statement;
use hardcase_writing::{Capabilities, Draft, GraderUse, PassUse, Target, portable, short_name};

use super::{CHECKER_FOLDER, add_lone_dialogues, add_ungrouped_tests, legacy_settings};

/// `--for domjudge`.
pub const DOMJUDGE: Target = Target {
    name: "domjudge",
    description: "what DOMjudge imports",
    fixes_file_name: false,
    // DOMjudge takes the problem's id from the zip's name.
    file_stem: |problem| portable(&problem.id, &short_name(problem)),
    has_top_folder: false,
    can: Capabilities {
        interact: true,
        passes: PassUse::Run,
        graders: GraderUse::Refused,
        name_pipes: false,
        name_files: false,
        take_outputs: false,
        give_points: false,
        accept_partially: false,
        run_any_checker: false,
        run_javascript: true,
    },
    lay_out,
};

/// What DOMjudge's scripts for Java and Kotlin keep of the memory limit, for the stack and the JVM.
const JVM_RESERVE_MIB: u64 = 128;

fn lay_out(draft: &mut Draft<'_>) -> Result<()> {
    let settings = legacy_settings(draft)?;
    let of_checker = draft.archive.names().filter_map(|it| it.strip_prefix(CHECKER_FOLDER));
    if let Some(name) = of_checker.map(|it| it.trim_start_matches('/')).find(|it| it.contains('/'))
    {
        return draft.refuse(format!(
            "DOMjudge keeps no folders in a checker; move {name} beside its main file"
        ));
    }
    draft.archive.add("problem.yaml", settings);
    // The name stays in the YAML: PHP reads `${…}` in an INI value as a variable.
    let seconds = draft.seconds();
    draft.archive.add("domjudge-problem.ini", format!("timelimit = {seconds}\n"));
    draft.archive.add(".timelimit", format!("{seconds}\n"));

    draft.drop_groups();
    add_ungrouped_tests(draft)?;
    add_lone_dialogues(draft);
    draft.add_examples("submissions");
    draft.add_format_validator("input_validators/format");
    draft.drop_validators_since("DOMjudge takes at most one, so it gets only that of a format");
    add_statements(draft)?;
    // DOMjudge finds a solution that is a folder only by that folder's own entry.
    draft.archive.add_folders();
    warn_of_small_memory(draft);
    Ok(())
}

/// DOMjudge shows one statement, so the other languages are attachments.
fn add_statements(draft: &mut Draft<'_>) -> Result<()> {
    let pdfs = draft.statement_pdfs()?;
    let is_printed = |statement: &&Statement| {
        pdfs.iter().any(|pdf| pdf.language == statement.language || statement.is_stand_in)
    };
    let pages = draft.statements.iter().filter(|statement| !is_printed(statement));
    let mut files =
        Vec::from_iter(pages.map(|it| (it.language.clone(), "html", it.html().into_bytes())));
    files.splice(..0, pdfs.into_iter().map(|pdf| (pdf.language, "pdf", pdf.bytes)));
    files.sort_by_key(|(language, ..)| language != "en");
    for (index, (language, extension, bytes)) in files.into_iter().enumerate() {
        let name = match index {
            0 => format!("problem.{extension}"),
            _ => format!("attachments/statement.{language}.{extension}"),
        };
        draft.archive.add(name, bytes);
    }
    Ok(())
}

fn warn_of_small_memory(draft: &mut Draft<'_>) {
    let mib = draft.problem.limits.memory_mib;
    if mib <= JVM_RESERVE_MIB {
        draft.warn(format!(
            "DOMjudge keeps {JVM_RESERVE_MIB} MiB of the memory limit for the JVM, so at {mib} MiB \
             the first Java or Kotlin submission, even the jury's, switches that language off for \
             the whole server; before you import, raise `memory` in problem.toml to {} or more, or \
             disallow both languages",
            mib + JVM_RESERVE_MIB
        ));
    }
}
