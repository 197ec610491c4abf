//! The files in a job's own folder that stand in for its standard streams.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use crate::{Job, Outcome, Stop};

/// How much room the job's folder needs for them.
pub fn room(job: &Job) -> io::Result<u64> {
    let input = job.input_file.as_ref().map(|file| std::fs::metadata(&file.source)).transpose()?;
    let output = job.output_file.as_ref().map(|_| job.limits.file_bytes);
    Ok(input.map_or(0, |file| file.len()) + output.unwrap_or(0))
}

/// Copies the job's input file into its `folder`, over any other file of that name.
pub fn give_input(job: &Job, folder: &Path) -> io::Result<()> {
    let Some(file) = &job.input_file else { return Ok(()) };
    let place = folder.join(&file.name);
    let _ = std::fs::remove_file(&place);
    let mut copy = File::options().write(true).create_new(true).mode(0o600).open(place)?;
    io::copy(&mut File::open(&file.source)?, &mut copy).map(drop)
}

/// Puts what the job left in its output file into `captured`, in place of what it printed.
pub fn take_output(
    job: &Job,
    folder: &Path,
    mut captured: File,
    outcome: &mut Outcome,
) -> io::Result<()> {
    let Some(name) = &job.output_file else { return Ok(()) };
    // The launcher may read more than its job, so it follows no link. Nor does it wait for a pipe.
    let flags = libc::O_NOFOLLOW | libc::O_NONBLOCK;
    let file = File::options().read(true).custom_flags(flags).open(folder.join(name));
    let Some(file) = file.ok().filter(|it| it.metadata().is_ok_and(|it| it.is_file())) else {
        outcome.lacks_output_file = true;
        return Ok(());
    };
    if file.metadata()?.len() > job.limits.output_bytes {
        outcome.stop = Some(Stop::Output);
    }
    captured.set_len(0)?;
    captured.rewind()?;
    io::copy(&mut file.take(job.limits.output_bytes), &mut captured).map(drop)
}
