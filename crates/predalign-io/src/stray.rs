//! The files that systems and editors leave in a folder, and that nobody put there as a text.

use std::ffi::OsStr;

/// In lower case. They come from Windows, macOS and network drives.
const NAMES: [&str; 8] = [
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "$recycle.bin",
    "system volume information",
    "icon\r",
    "__macosx",
    "@eadir",
];

/// Whether a file or folder of this name is hidden, a thumbnail store, a lock or a backup.
pub fn is_stray(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    let is_from_office = name.starts_with("~$") || name.starts_with('~') && name.ends_with(".tmp");
    let is_from_editor = name.ends_with('~') || name.starts_with('#') && name.ends_with('#');
    // Windows marks a download in a second stream of the file, which becomes a file of its own under WSL.
    let is_mark = name.ends_with("zone.identifier");
    name.starts_with('.') || NAMES.contains(&name.as_str()) || is_from_office || is_from_editor || is_mark
}
