//! How much more work a PDF may cause. A small file can ask for any amount, by compression and by drawing one thing
//! many times.

use crate::reading::Reading;

/// The work is counted in decompressed bytes, and other work as the bytes that would take as long or as much memory.
pub(super) struct Budget {
    left: usize,
    pub reading: Reading,
}

impl Budget {
    pub fn new(reading: &Reading) -> Self {
        Self { left: reading.limits.record_bytes, reading: reading.clone() }
    }

    pub fn left(&self) -> usize {
        self.left
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.left = self.left.checked_sub(bytes).ok_or_else(|| self.reading.limits.file_fault())?;
        self.reading.go_on()
    }
}
