//! The changed files of two folders, or the one that git hands over.

use std::path::{Path, PathBuf};

use predalign::Both;
use predalign_io::Result;
use predalign_read::{PairedFiles, files_in};
use predalign_show::counted;

use super::git;
use crate::usage::usage;

pub struct Files {
    pub paired: PairedFiles,
    /// Whether they are all that differ, and not one of git's many.
    pub is_whole: bool,
}

/// The check that every command has does not look inside a folder of documents.
fn refuse_output_among(folder: &Path, output: Option<&Path>) -> Result<()> {
    let Some(output) = output.filter(|output| output.is_file()) else { return Ok(()) };
    match files_in(folder)?.into_values().find(|file| same_file::is_same_file(&file.path, output).unwrap_or(false)) {
        Some(file) => Err(usage(format!(
            "--output {} would replace the input {}; choose another name",
            output.display(),
            file.path.display()
        ))),
        None => Ok(()),
    }
}

impl Files {
    /// None if the arguments are plain files.
    pub fn named_by(arguments: &[PathBuf], output: Option<&Path>) -> Result<Option<Self>> {
        let as_in_git = Both::new("a".into(), "b".into());
        if let [old, new] = arguments
            && old.is_dir()
            && new.is_dir()
        {
            [old, new].into_iter().try_for_each(|folder| refuse_output_among(folder, output))?;
            let mut paired = PairedFiles::of_folders(old, new)?;
            paired.roots = if git::made_folders() { as_in_git } else { paired.roots };
            return Ok(Some(Self { paired, is_whole: true }));
        }
        let Some(file) = git::changed_file(arguments) else { return Ok(None) };
        if output.is_some_and(|path| path != Path::new("-")) && git::calls() > Some(1) {
            return Err(usage(
                "git calls once for each file, so each would replace the last in --output; for one report, use git difftool --dir-diff",
            ));
        }
        Ok(Some(Self { paired: PairedFiles { pairs: vec![file], identical: 0, roots: as_in_git }, is_whole: false }))
    }

    pub fn title(&self) -> String {
        let names = self.paired.roots.as_ref().map(|root| root.file_name().unwrap_or(root.as_os_str()).display());
        if git::made_folders() {
            "Changed files".into()
        } else {
            format!("Changes from “{}” to “{}”", names.a, names.b)
        }
    }

    /// "3 files differ: 2 changed, 1 added. 12 files are identical."
    pub fn summary(&self) -> Option<String> {
        let PairedFiles { pairs, identical, .. } = &self.paired;
        let count = |change: &str| {
            let count = pairs.iter().filter(|file| file.change() == change).count();
            (count > 0).then(|| format!("{count} {change}"))
        };
        let counts =
            Vec::from_iter(["changed", "added", "removed", "renamed"].into_iter().filter_map(count)).join(", ");
        let differing = match pairs.len() {
            0 => "No file differs.".into(),
            1 => format!("1 file differs: {counts}."),
            files => format!("{files} files differ: {counts}."),
        };
        let same =
            format!(" {} {} identical.", counted(*identical, "file"), if *identical == 1 { "is" } else { "are" });
        self.is_whole.then(|| differing + if *identical > 0 { &same } else { "" })
    }
}
