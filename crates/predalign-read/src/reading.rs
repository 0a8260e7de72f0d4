//! How to read, and the limits on what is read.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const MEGABYTE: usize = 1_000_000;

/// What the readers refuse to go past. Each is checked on decompressed bytes, as they arrive.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub document_bytes: usize,
    pub record_bytes: usize,
    pub depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { document_bytes: 8 * MEGABYTE, record_bytes: 32 * MEGABYTE, depth: 256 }
    }
}

impl Limits {
    fn too_large(what: &str, bytes: usize, flag: &str) -> String {
        format!("the {what} is over the limit of {} MB; raise it with {flag}", bytes as f64 / MEGABYTE as f64)
    }

    pub fn record_fault(&self) -> String {
        Self::too_large("record", self.record_bytes, "--max-record-mb")
    }

    /// For a web page, Word file or PDF, which counts as one record.
    pub fn file_fault(&self) -> String {
        Self::too_large("file, once decompressed,", self.record_bytes, "--max-record-mb")
    }

    pub fn document_fault(&self) -> String {
        Self::too_large("text", self.document_bytes, "--max-document-mb")
    }

    /// The most elements that a web page or a Word file may have. Each takes a few hundred bytes of memory.
    pub(super) fn elements(&self) -> usize {
        self.record_bytes / 32
    }

    pub(super) fn elements_fault(&self) -> String {
        format!("the file is over the limit of {} elements; raise it with --max-record-mb", self.elements())
    }

    pub(super) fn depth_fault(&self) -> String {
        format!("the nesting is over the limit of {} levels; raise it with --max-depth", self.depth)
    }

    pub fn check_document(&self, text: &str) -> Result<(), String> {
        if text.len() > self.document_bytes { Err(self.document_fault()) } else { Ok(()) }
    }
}

/// How to read.
#[derive(Clone)]
pub struct Reading {
    pub limits: Limits,
    /// The label of the files' encoding, if it is not to be detected.
    pub encoding: Option<String>,
    /// Hears of anything that was assumed or left out.
    pub warn: Arc<dyn Fn(&str) + Send + Sync>,
    /// Another thread sets this once nobody waits for the result.
    pub stop: Arc<AtomicBool>,
}

impl Reading {
    /// Fails once reading is to stop. Every loop that can be long calls it, and it is cheap enough for any.
    pub fn go_on(&self) -> Result<(), String> {
        if self.stop.load(Ordering::Relaxed) { Err("its reading was stopped".into()) } else { Ok(()) }
    }
}

impl Default for Reading {
    fn default() -> Self {
        Self { limits: Limits::default(), encoding: None, warn: Arc::new(|_| ()), stop: Arc::default() }
    }
}
