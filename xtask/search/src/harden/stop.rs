//! The user's wish that a run end early.

use std::sync::atomic::{AtomicBool, Ordering};

/// Another thread, or a signal, sets it.
pub struct Stop<'a>(pub &'a AtomicBool);

impl Stop<'_> {
    pub(super) fn is_asked(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
