//! Notices ids that are used twice.

use std::collections::HashSet;
use std::hash::BuildHasher;

use serde_json::Value;

const MOST_WARNINGS: usize = 5;

/// Warns of the first few repeated ids in a run. It keeps only a hash of each id.
#[derive(Default)]
pub struct IdCheck {
    seen: HashSet<u64>,
    warnings: usize,
}

impl IdCheck {
    pub fn warning(&mut self, place: impl FnOnce() -> String, id: &Value) -> Option<String> {
        // In a table, 7 and "7" are the same id.
        let text = id.as_str().map_or_else(|| id.to_string(), Into::into);
        if id.is_null() || self.warnings >= MOST_WARNINGS || self.seen.insert(self.seen.hasher().hash_one(text)) {
            return None;
        }
        self.warnings += 1;
        let more = if self.warnings == MOST_WARNINGS { " (later ids are not checked)" } else { "" };
        Some(format!(
            "{}: the id {id} is a duplicate, so it does not tell these records apart in the results{more}",
            place()
        ))
    }
}
