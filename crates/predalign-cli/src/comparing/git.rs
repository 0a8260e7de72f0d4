//! The ways in which git hands a changed file to another program.

use std::path::{Path, PathBuf};

use predalign::Both;
use predalign_read::{FilePair, FileVersion};
use predalign_show::{COMMENT_LIMIT, Comment};

/// How many files git will hand over in all, with a call for each. None if git is not calling in that way.
pub fn calls() -> Option<usize> {
    std::env::var("GIT_DIFF_PATH_TOTAL").ok()?.parse().ok()
}

/// The room for Markdown. Git's calls all write to one comment, and none knows what the others need.
pub fn comment() -> Comment {
    Comment::new(COMMENT_LIMIT / calls().unwrap_or(1).max(1))
}

/// Whether two folders are the copies that `git difftool --dir-diff` makes.
pub fn made_folders() -> bool {
    std::env::var_os("GIT_DIFFTOOL_DIRDIFF").is_some()
}

fn version(name: &Path, path: &Path) -> Option<FileVersion> {
    (path != Path::new("/dev/null")).then(|| FileVersion { name: name.display().to_string(), path: path.into() })
}

/// Whether an argument is a number in some base, or the dot that stands for none.
fn is_number(argument: &Path, radix: u32, least_digits: usize) -> bool {
    argument
        .to_str()
        .is_some_and(|own| own == "." || own.len() >= least_digits && own.chars().all(|c| c.is_digit(radix)))
}

/// An external diff gets the path, and then each version's copy, hash and mode. For a renamed file, the new path and a
/// message follow.
fn of_external_diff(arguments: &[PathBuf]) -> Option<FilePair> {
    let [name, old, old_hash, old_mode, new, new_hash, new_mode, rest @ ..] = arguments else { return None };
    let is_git = [old_hash, new_hash].iter().all(|hash| is_number(hash, 16, 4))
        && [old_mode, new_mode].iter().all(|mode| is_number(mode, 8, 6))
        && matches!(rest.len(), 0 | 2);
    is_git.then(|| FilePair(Both::new(version(name, old), version(rest.first().unwrap_or(name), new))))
}

/// `git difftool --extcmd` passes two copies, and puts the old path in `BASE`. Of a new path it leaves only what the
/// copy's own shows: all of it for a file in the working tree, and otherwise its last part.
fn of_difftool(arguments: &[PathBuf]) -> Option<FilePair> {
    let [old, new] = arguments else { return None };
    let name = PathBuf::from(std::env::var_os("GIT_DIFFTOOL_EXTCMD").and(std::env::var_os("BASE"))?);
    let new_name = if new.is_relative() { new.clone() } else { name.with_file_name(new.file_name()?) };
    Some(FilePair(Both::new(version(&name, old), version(&new_name, new))))
}

/// The file that some arguments stand for, if they are git's.
pub fn changed_file(arguments: &[PathBuf]) -> Option<FilePair> {
    of_external_diff(arguments).or_else(|| of_difftool(arguments))
}
