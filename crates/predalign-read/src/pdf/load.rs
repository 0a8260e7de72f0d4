//! Loads a PDF's objects within a limit. The library limits each stream of objects, but not their sum.

use std::cell::Cell;

use lopdf::{DecompressError, Document, Error, LoadOptions, Object, ObjectId, Result};

thread_local! {
    /// How many more bytes the streams of objects may decompress to, or none once they have gone past that. The
    /// library takes a plain function as its filter, and calls it on the thread that loads.
    static ROOM: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Keeps each object for as long as there is room.
fn within_room(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    if let Some(stream) = object.as_stream().ok().filter(|stream| stream.dict.has_type(b"ObjStm")) {
        let room = ROOM.get()?;
        ROOM.set(match stream.get_plain_content_with_limit(room) {
            Err(Error::Decompress(DecompressError::MemoryLimitExceeded { .. })) => None,
            content => room.checked_sub(content.map_or(0, |content| content.len())),
        });
    }
    ROOM.get().map(|_| (id, object.clone()))
}

pub(super) fn load(bytes: &[u8], limit: usize) -> Result<Document> {
    ROOM.set(Some(limit));
    let options = LoadOptions { filter: Some(within_room), ..LoadOptions::with_max_decompressed_size(limit) };
    let loaded = Document::load_mem_with_options(bytes, options);
    ROOM.get().ok_or(DecompressError::MemoryLimitExceeded { limit })?;
    loaded
}
