//! Input in batches: large enough to keep every thread busy, and small enough that memory does not follow the input.

use predalign::{Aligner, Document, Pair};
use predalign_io::{Error, Result};
use predalign_read::{LanguageCheck, Pairs};

use crate::console;
use crate::flags::{PairFieldFlags, ReadFlags};

/// Bytes of text in a batch, for each thread.
const BATCH_BYTES: usize = 120_000;
/// What a record costs beside its text.
const RECORD_BYTES: usize = 100;

pub fn batch_bytes(aligner: &Aligner) -> usize {
    if aligner.learns_from_input() { usize::MAX } else { BATCH_BYTES * aligner.threads() }
}

/// Reports and counts the records that `--skip-invalid` passes over.
pub struct Skipper {
    is_on: bool,
    pub count: usize,
}

impl Skipper {
    pub fn new(flags: &ReadFlags) -> Self {
        Self { is_on: flags.skip_invalid, count: 0 }
    }

    pub fn check<T>(&mut self, record: Result<T>) -> Result<Option<T>> {
        match record {
            Err(error @ Error::Record { .. }) if self.is_on => {
                console::say(&format!("skipped {error}"));
                self.count += 1;
                Ok(None)
            }
            other => other.map(Some),
        }
    }
}

impl Drop for Skipper {
    fn drop(&mut self) {
        if self.count > 0 {
            console::say(&format!("skipped {} invalid record{}", self.count, if self.count == 1 { "" } else { "s" }));
        }
    }
}

pub fn check_language(check: &mut LanguageCheck, place: impl FnOnce() -> String, document: &Document) {
    check.warning(place, &document.text).iter().for_each(|warning| console::warn(warning));
}

/// Gathers items, and hands them over in batches.
pub struct Batcher<T, F> {
    items: Vec<T>,
    bytes: usize,
    most_bytes: usize,
    work: F,
    pub done: u64,
}

impl<T, F: FnMut(&[T]) -> Result<()>> Batcher<T, F> {
    pub fn new(most_bytes: usize, work: F) -> Self {
        Self { items: Vec::new(), bytes: 0, most_bytes, work, done: 0 }
    }

    /// Whether that completed a batch.
    pub fn push(&mut self, item: T, bytes: usize) -> Result<bool> {
        self.items.push(item);
        self.bytes += bytes + RECORD_BYTES;
        let is_full = self.bytes >= self.most_bytes;
        if is_full { self.flush().map(|()| true) } else { Ok(false) }
    }

    pub fn flush(&mut self) -> Result<()> {
        let items = std::mem::take(&mut self.items);
        (self.bytes, self.done) = (0, self.done + items.len() as u64);
        if items.is_empty() { Ok(()) } else { (self.work)(&items) }
    }

    /// An error from reading, after the results of the records before it.
    pub fn unless<V>(&mut self, read: Result<V>) -> Result<V> {
        if read.is_err() {
            self.flush()?;
        }
        read
    }
}

/// Calls `visit` with each valid pair of a file.
pub fn each_pair(
    path: &std::path::Path,
    fields: &PairFieldFlags,
    read: &ReadFlags,
    mut visit: impl FnMut(Pair) -> Result<()>,
) -> Result<()> {
    let mut skipper = Skipper::new(read);
    Pairs::new(read.open(path)?, fields.names())?
        .try_for_each(|record| skipper.check(record)?.map_or(Ok(()), &mut visit))
}
