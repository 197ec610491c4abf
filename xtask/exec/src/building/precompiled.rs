//! A precompiled header, such as `<bits/stdc++.h>`, which is most of a short solution's build.
//!
//! No build waits for it. A build that lacks it notes that it is wanted, and the command line has
//! it made afterwards. The compiler ignores a header that does not fit, so it never changes a
//! program.

use std::path::{Path, PathBuf};

use hardcase_base::files::write_new;
use hardcase_base::{Error, Result, digest};

use super::build::{BINARY, Build};
use super::sources::Sources;
use super::{BuildOptions, CompileError};
use crate::cache::CacheArea;
use crate::executor::{Executor, Worker};
use crate::language::Language;

/// Whether `text` includes the header before anything else, which is when a compiler can use it.
fn starts_with_header(mut text: &str, language: &Language) -> bool {
    loop {
        text = text.trim_start();
        let end = match text.as_bytes() {
            [b'/', b'/', ..] => "\n",
            [b'/', b'*', ..] => "*/",
            _ => break,
        };
        text = text[2..].split_once(end).map_or("", |(_, rest)| rest);
    }
    let line: String = text.lines().next().unwrap_or_default().split_whitespace().collect();
    let header = &language.precompiled_header;
    let forms = [format!("#include<{header}>"), format!("#include\"{header}\"")];
    !header.is_empty() && forms.iter().any(|form| line.starts_with(form))
}

/// Whether a build's failure may be the fault of the precompiled header in `folder`.
pub(super) fn is_suspect(error: &CompileError, folder: &Path) -> bool {
    let folder = folder.to_string_lossy();
    let signs = ["PCH", "precompiled", "internal compiler error", &folder];
    !error.log.contains("error:") || signs.iter().any(|sign| error.log.contains(sign))
}

impl Build<'_> {
    /// Compiles the header into `draft`, the folder of its new cache entry.
    fn compile_header(&mut self, worker: &mut Worker<'_>, draft: &Path) -> Result<()> {
        let language = self.language;
        let header = &language.precompiled_header;
        self.lay_out(draft)?;
        // The plain header serves a second `#include`, and a compiler that rejects the precompiled
        // one.
        write_new(&draft.join(header), format!("#include_next <{header}>\n").as_bytes())?;
        // A failure is kept too, as an entry without the header, or every run would try again.
        if self.attempt(worker, draft, &language.precompile, &language.standard)?.is_none() {
            let made = draft.join(format!("{header}.gch"));
            std::fs::rename(draft.join(BINARY), &made).map_err(Error::writing(&made))?;
        }
        Ok(())
    }

    fn header_key(&self) -> String {
        let Language { precompiled_header, precompile, .. } = self.language;
        digest::of_parts([&self.recipe, precompiled_header].into_iter().chain(precompile))
    }

    /// The folder to search first for the header, if the source can use it and it has been made.
    pub(super) fn find_precompiled(&self, executor: &Executor, sanitize: bool) -> Option<PathBuf> {
        let text = String::from_utf8_lossy(&self.sources.files[&self.sources.main]);
        // The user's own header of that name may change at any time.
        let is_replaced = self.search_paths.has_header(&self.language.precompiled_header);
        if !starts_with_header(&text, self.language) || is_replaced {
            return None;
        }
        let found = executor.cache().existing(CacheArea::Headers, &self.header_key());
        if found.is_none() {
            executor.missed_headers().insert((self.language.id.clone(), sanitize));
        }
        found
    }
}

/// The build options whose precompiled header was missing since the last call.
pub fn wanted_headers(executor: &Executor) -> Vec<BuildOptions> {
    let wanted = std::mem::take(&mut *executor.missed_headers()).into_iter();
    let options =
        |(id, sanitize)| BuildOptions { language: Some(id), sanitize, ..BuildOptions::default() };
    wanted.filter(|_| executor.cache().is_kept()).map(options).collect()
}

/// Makes the precompiled header for this way of building, unless another run is making one.
pub fn precompile(executor: &Executor, options: &BuildOptions) -> Result<()> {
    let language = executor.languages().named(options.language.as_deref().unwrap_or_default())?;
    let area = executor.cache().area(CacheArea::Headers);
    std::fs::create_dir_all(&area).map_err(Error::writing(&area))?;
    let turn = std::fs::File::open(&area).map_err(Error::reading(&area))?;
    if language.precompiled_header.is_empty() || turn.try_lock().is_err() {
        return Ok(());
    }
    let (header, main) = (&language.precompiled_header, PathBuf::from("hardcase-header.h"));
    let sources = Sources {
        grader: None,
        files: [(main.clone(), format!("#include <{header}>\n").into())].into(),
        compiled: vec![main.clone()],
        main,
        main_name: header.clone(),
        class: String::new(),
    };
    let worker = &mut executor.worker();
    let mut build = Build::new(worker, language, sources, options.sanitize)?;
    let key = build.header_key();
    let fill = |draft: &Path| build.compile_header(worker, draft);
    executor.cache().entry(CacheArea::Headers, &key, fill).map(drop)
}

#[cfg(test)]
mod tests {
    use super::starts_with_header;
    use crate::language::Languages;

    #[test]
    fn only_comments_may_come_before_the_header() {
        let languages = Languages::load(None).unwrap();
        let uses = |text, id| starts_with_header(text, languages.named(id).unwrap());
        assert!(uses("// a\n/* b\n*/ # include<bits/stdc++.h> // c\n", "cpp"));
        assert!(!uses("#include <bits/stdc++.h>\n", "c"));
        for text in
            ["#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>", "#include <map>", "/*/", ""]
        {
            assert!(!uses(text, "cpp"), "{text}");
        }
    }
}
