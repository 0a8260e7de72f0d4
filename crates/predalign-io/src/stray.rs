//! The files that systems and editors leave in a folder, and that nobody put there as a text.

use std::ffi::OsStr;

/// In lower case. They come from Windows, macOS and network drives.
const NAMES: [&str; 9] = [
    ".ds_store",
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "$recycle.bin",
    "system volume information",
    "icon\r",
    "__macosx",
    "@eadir",
];

/// Whether a system made a file or folder of this name for itself: a thumbnail store, a lock or a mark.
pub fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    let is_from_office = name.starts_with("~$") || name.starts_with('~') && name.ends_with(".tmp");
    // Windows marks a download in a second stream of the file, which becomes a file of its own under WSL.
    let is_mark = name.ends_with("zone.identifier") || name.starts_with("._");
    NAMES.contains(&name.as_str()) || is_from_office || is_mark
}

/// Whether it is that, or hidden, or an editor's backup.
pub fn is_stray(name: &OsStr) -> bool {
    let written = name.to_string_lossy();
    let is_from_editor = written.ends_with('~') || written.starts_with('#') && written.ends_with('#');
    is_litter(name) || written.starts_with('.') || is_from_editor
}
