//! The files that a job finds in its working folder, or must leave there.

use std::ffi::OsStr;
use std::path::Path;

use hardcase_base::NamedFiles;
use hardcase_sandbox::{InputFile, Job};

/// The files that a program has in place of its standard streams.
#[derive(Clone, Debug, Default)]
pub(crate) struct FileUse {
    pub names: NamedFiles,
    /// Whether it may use the streams all the same.
    pub is_optional: bool,
}

impl FileUse {
    pub fn apply_to(&self, job: &mut Job) {
        let NamedFiles { input, output } = &self.names;
        if !self.names.is_empty() {
            move_to_own_folder(job, |word| {
                [input, output].into_iter().flatten().any(|it| word == &**it)
            });
        }
        if let Some((name, source)) = input.clone().zip(job.input.clone()) {
            job.input_file = Some(InputFile { name, source });
            job.input.take_if(|_| !self.is_optional);
        }
        if output.is_some() {
            job.output_file.clone_from(output);
            // The file must be able to pass the output limit, or that would never be seen.
            job.limits.file_bytes = job.limits.file_bytes.max(job.limits.output_bytes + 1);
        }
    }
}

/// Puts a copy of what `folder` holds into the job's working folder, over any other file.
pub fn add_working_files(job: &mut Job, folder: &Path) {
    move_to_own_folder(job, |word| folder.join(word).exists());
    job.working_files.push(folder.into());
}

/// Nothing is put into the user's folder. So a command that is given files moves, and names its own
/// files by full paths.
fn move_to_own_folder(job: &mut Job, is_given: impl Fn(&OsStr) -> bool) {
    let Some(left) = job.working_folder.take() else { return };
    for word in &mut job.command {
        let file = Path::new(&left).join(&word);
        if file.is_file() && !is_given(word) {
            *word = file.into();
        }
    }
}
