//! The folder that each job gets for itself.

use std::ffi::CString;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::mount::{self, MountFlags, UnmountFlags};
use walkdir::WalkDir;

use super::{named_files, namespaces, working_files};
use crate::Job;

const MAX_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 1024;
const FLAGS: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);

/// What a folder holds, which a job has on top of its allowance.
#[derive(Clone, Copy, Default)]
pub struct Load {
    bytes: u64,
    files: usize,
}

/// A job's own folder: a capped `tmpfs` where there are namespaces, and else a plain folder that is
/// watched.
pub struct OwnFolder {
    path: PathBuf,
    is_mounted: bool,
    renewals: u64,
    given: Load,
}

impl OwnFolder {
    pub fn new(home: &Path, is_mounted: bool) -> io::Result<Self> {
        let folder =
            Self { path: home.join("run"), is_mounted, renewals: 0, given: Load::default() };
        fs::create_dir(&folder.path)?;
        if is_mounted {
            namespaces::freeze_mounts()?;
            mount_capped(&folder.path, folder.given)?;
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Copies in the files that `job` starts with.
    pub fn fill(&mut self, job: &Job) -> io::Result<()> {
        let (folders, room) = (&job.working_files, named_files::room(job)?);
        self.given = Load { bytes: room, files: usize::from(room > 0) };
        for entry in folders.iter().flat_map(|folder| working_files::entries(folder.as_ref())) {
            let page = rustix::param::page_size() as u64;
            self.given.bytes += entry?.metadata()?.len().next_multiple_of(page);
            self.given.files += 1;
        }
        if self.is_mounted && self.given.files > 0 {
            mount::mount_remount(&self.path, FLAGS, cap(self.given)?.as_c_str())?;
        }
        folders.iter().try_for_each(|folder| working_files::copy(folder.as_ref(), &self.path))?;
        named_files::give_input(job, &self.path)
    }

    /// Whether a job has put more here than it may.
    pub fn is_overfull(&self) -> bool {
        if self.is_mounted {
            return false;
        }
        let mut bytes = 0;
        WalkDir::new(&self.path).into_iter().enumerate().any(|(count, entry)| {
            bytes += entry.and_then(|entry| entry.metadata()).map_or(0, |file| file.blocks() * 512);
            bytes > MAX_BYTES + self.given.bytes || count > MAX_FILES + self.given.files
        })
    }

    /// Clears away what the last job left. Most leave nothing, and then this costs one listing.
    pub fn empty(&mut self) -> io::Result<()> {
        let had_files = std::mem::take(&mut self.given).files > 0;
        if !had_files && fs::read_dir(&self.path).is_ok_and(|mut it| it.next().is_none()) {
            return Ok(());
        }
        if self.is_mounted {
            mount::unmount(&self.path, UnmountFlags::DETACH)?;
            return mount_capped(&self.path, self.given);
        }
        // Move on to a new name: while `chmod` is denied, a folder without permissions cannot be
        // removed. The keeper removes it later.
        remove(&self.path);
        self.renewals += 1;
        self.path.set_file_name(format!("run-{}", self.renewals));
        fs::create_dir(&self.path)
    }
}

fn cap(given: Load) -> io::Result<CString> {
    let (bytes, files) = (MAX_BYTES + given.bytes, MAX_FILES + given.files);
    Ok(CString::new(format!("size={bytes},nr_inodes={files},mode=700"))?)
}

/// Mounts an empty `tmpfs` at `path`, with room for a job's allowance and for what it is `given`.
pub fn mount_capped(path: &Path, given: Load) -> io::Result<()> {
    Ok(mount::mount("tmpfs", path, "tmpfs", FLAGS, cap(given)?.as_c_str())?)
}

/// Removes as much of a tree as it can, whatever permissions a job gave its folders.
pub fn remove(tree: &Path) {
    if fs::remove_dir_all(tree).is_ok() {
        return;
    }
    let mut folders = vec![tree.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = fs::set_permissions(&folder, fs::Permissions::from_mode(0o700));
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        folders.extend(inner.map(|entry| entry.path()));
    }
    let _ = fs::remove_dir_all(tree);
}
