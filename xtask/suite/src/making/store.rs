//! A folder of generated tests, and the record of which files in it are ours.
//!
//! New files wait in a staging folder until the whole suite is known to be good.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use hardcase_base::files::{extension, list_folder, relative, write_atomically};
use hardcase_base::wording::some_of;
use hardcase_base::{Error, Result, digest};
use hardcase_exec::Cache;
use serde::{Deserialize, Serialize};

use super::lock::Hashes;
use super::planned::InputOutcome;

const RECORD: &str = ".hardcase.json";
const STAGING: &str = ".hardcase-staging";

/// What was made for one test, and from what. Earlier releases wrote this too, so its keys stay.
/// A step runs again only if its key has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TestRecord {
    pub input_key: String,
    pub input_hash: String,
    #[serde(default)]
    pub input_bytes: usize,
    #[serde(rename = "making")]
    pub outcome: InputOutcome,
    pub validity_key: String,
    pub groups: Vec<usize>,
    pub answer_key: String,
    /// Empty if the test was left out, as a copy of another or because it could not be drawn.
    pub answer_hash: String,
}

/// The record of each test, by name.
pub(super) type Record = BTreeMap<String, TestRecord>;

pub(super) fn hashes(record: &Record) -> Hashes {
    let kept = record.iter().filter(|(_, entry)| !entry.answer_hash.is_empty());
    let files = kept.flat_map(|(name, entry)| {
        [(format!("{name}.in"), &entry.input_hash), (format!("{name}.ans"), &entry.answer_hash)]
    });
    files.map(|(file, hash)| (file, hash.clone())).collect()
}

pub(super) struct Store {
    pub folder: PathBuf,
    /// What the last run made.
    pub before: Record,
    /// Each file that we are known to have written, with a hash that the record or the lock gives
    /// it. A file is ours only while it has such a hash.
    ours: BTreeSet<(String, String)>,
    /// Whether it lies in the cache, where a changed file is damage and not somebody's work.
    is_cached: bool,
    staged: AtomicUsize,
    /// A lock on the folder, so that two runs take turns.
    _turn: File,
}

impl Store {
    pub fn open(folder: &Path, locked: Hashes, cache: &Cache) -> Result<Self> {
        let open = || {
            fs::create_dir_all(folder)?;
            let turn = File::open(folder)?;
            // Some network file systems cannot lock. Files still appear whole there.
            let _ = turn.lock();
            Ok((turn, folder.canonicalize()?))
        };
        let (turn, folder) = open().map_err(Error::writing(folder))?;
        let before =
            fs::read(folder.join(RECORD)).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let before: Record = before.unwrap_or_default();
        let mut ours: BTreeSet<_> = locked.into_iter().chain(hashes(&before)).collect();
        // Neither the lock nor the record may lead us to remove anything outside the suite.
        ours.retain(|(file, _)| matches!(file.split_once('/'), Some(("sample" | "secret", name)) if !name.contains('/')));
        // A run that was killed may have left its staging folder.
        let _ = fs::remove_dir_all(folder.join(STAGING));
        let is_cached = folder.starts_with(cache.root());
        Ok(Self { folder, before, ours, is_cached, staged: AtomicUsize::new(0), _turn: turn })
    }

    /// The path of `file`, if it is there and has this hash.
    pub fn intact(&self, file: &str, hash: &str) -> Option<PathBuf> {
        let path = self.folder.join(file);
        (path.is_file() && digest::of_file(&path).ok()? == hash).then_some(path)
    }

    /// A new path in the staging folder.
    pub fn stage(&self) -> Result<PathBuf> {
        let staging = self.folder.join(STAGING);
        fs::create_dir_all(&staging).map_err(Error::writing(&staging))?;
        Ok(staging.join(self.staged.fetch_add(1, Ordering::Relaxed).to_string()))
    }

    /// Whether `file` is just as we wrote it.
    fn is_ours(&self, file: &str) -> bool {
        let own =
            self.ours.range((file.to_owned(), String::new())..).take_while(|(it, _)| it == file);
        own.into_iter().any(|(_, hash)| self.intact(file, hash).is_some())
    }

    /// The files of the suite of `record` that are not in the folder as they should be.
    fn to_move(&self, record: &Record, places: &BTreeMap<String, PathBuf>) -> Vec<String> {
        let is_in_place = |file: &String, hash: &String| {
            places[file] == self.folder.join(file) || self.intact(file, hash).is_some()
        };
        let files = hashes(record).into_iter();
        files.filter(|(file, hash)| !is_in_place(file, hash)).map(|(file, _)| file).collect()
    }

    /// The files that somebody else wrote or edited, and that the suite of `record` would replace.
    pub fn in_the_way(&self, record: &Record, places: &BTreeMap<String, PathBuf>) -> Vec<String> {
        let mut files = self.to_move(record, places);
        let exists = |file: &String| self.folder.join(file).symlink_metadata().is_ok();
        files.retain(|file| !self.is_cached && exists(file) && !self.is_ours(file));
        files
    }

    /// The inputs that somebody else put in the folder, and that are not in the suite of `record`.
    pub fn strays(&self, record: &Record) -> Result<Vec<String>> {
        let (files, mut strays) = (hashes(record), Vec::new());
        for folder in ["", "sample", "secret"] {
            let inputs = list_folder(&self.folder.join(folder))?.into_iter();
            let inputs =
                inputs.filter(|it| extension(it) == "in").map(|it| relative(&self.folder, &it));
            strays.extend(inputs.filter(|file| !files.contains_key(file) && !self.is_ours(file)));
        }
        Ok(strays)
    }

    /// Makes the folder hold the suite of `record`, whose files now lie at `places`.
    /// Returns how many files were written, and how many removed.
    pub fn commit(
        &self,
        record: &Record,
        places: &BTreeMap<String, PathBuf>,
    ) -> Result<(usize, usize)> {
        if let [first, more @ ..] = &self.in_the_way(record, places)[..] {
            let others = if more.is_empty() {
                String::new()
            } else {
                format!(" (nor {})", some_of(more, 5))
            };
            let reason = format!(
                "it was written or edited by hand, so `gen` will not overwrite it{others}; \
                 move it to cases/ to make it a test, or delete it"
            );
            return Err(Error::unusable(&self.folder.join(first), reason));
        }
        let (files, moves) = (hashes(record), self.to_move(record, places));
        // Stale files are removed, unless somebody has edited them since.
        let stale = self.ours.iter().filter(|(file, _)| !files.contains_key(file));
        let stale: Vec<PathBuf> =
            stale.filter_map(|(file, hash)| self.intact(file, hash)).collect();
        // Outdated files go before the record changes, and the new ones come after. So a run that is
        // killed leaves no file that it does not own.
        let outdated = moves.iter().map(|file| self.folder.join(file)).filter(|path| path.exists());
        for path in stale.iter().cloned().chain(outdated) {
            fs::remove_file(&path).map_err(Error::writing(&path))?;
        }
        if *record != self.before {
            let json = serde_json::to_vec(record).expect("a record has only strings for keys");
            write_atomically(&self.folder.join(RECORD), &json)?;
        }
        let mut folders = HashSet::new();
        for file in &moves {
            let path = self.folder.join(file);
            if let Some(folder) =
                path.parent().filter(|folder| folders.insert(folder.to_path_buf()))
            {
                fs::create_dir_all(folder).map_err(Error::writing(folder))?;
            }
            fs::rename(&places[file], &path).map_err(Error::writing(&path))?;
        }
        Ok((moves.len(), stale.len()))
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        // If this fails, the next run removes it.
        let _ = fs::remove_dir_all(self.folder.join(STAGING));
    }
}
