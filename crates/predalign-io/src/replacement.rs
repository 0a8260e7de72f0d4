//! A file that is written beside its place, and takes that place only when it is complete.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::temporary::{self, Listed};

pub const PREFIX: &str = ".predalign-partial-";

pub struct Replacement {
    partial: NamedTempFile,
    place: PathBuf,
    /// False where the old file has an owner that we cannot give the new one. The bytes are then copied into the old.
    can_be_moved: bool,
    _listed: Listed,
}

/// Where a path leads, even if nothing is there yet. Its links must not form a loop.
fn followed(path: &Path) -> PathBuf {
    let mut place = path.to_owned();
    while let Ok(target) = place.read_link() {
        place.pop();
        place.push(target);
    }
    place
}

/// The file that is there now. Moving another over it needs no right to write to it, so that right is checked here.
fn writable(path: &Path) -> Result<Option<Metadata>> {
    let existing = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        other => other.map_err(|error| Error::io(path, &error))?,
    };
    // The system would let root write to it.
    if existing.permissions().readonly() {
        return Err(Error::file(path, "is read-only, so it is not replaced"));
    }
    File::options().write(true).open(path).map_err(|error| Error::io(path, &error))?;
    Ok(Some(existing))
}

#[cfg(unix)]
fn give_owner(new: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let own = new.metadata()?;
    if (own.uid(), own.gid()) == (old.uid(), old.gid()) {
        Ok(())
    } else {
        fchown(new, Some(old.uid()), Some(old.gid()))
    }
}

#[cfg(not(unix))]
fn give_owner(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// Whether a failed sync means only that the file system has no such call, as with network shares on macOS.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY)) {
        return true;
    }
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}

fn sync(file: &File) -> io::Result<()> {
    match file.sync_data() {
        Err(error) if is_unsupported(&error) => Ok(()),
        other => other,
    }
}

impl Replacement {
    pub fn of(path: &Path) -> Result<Self> {
        let existing = writable(path)?;
        // The library's own message would name the partial file, which the user never asked for.
        Self::beside(followed(path), existing).map_err(|error| Error::io(path, &error.kind().into()))
    }

    fn beside(place: PathBuf, existing: Option<Metadata>) -> io::Result<Self> {
        let folder = place.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // The ordinary mode, less the umask, and not the private one of a temporary file.
        let (partial, _listed) = temporary::listed(|| {
            tempfile::Builder::new().prefix(PREFIX).make_in(folder, |path| File::create_new(path))
        })?;
        let mut can_be_moved = true;
        if let Some(old) = existing {
            can_be_moved = give_owner(partial.as_file(), &old).is_ok();
            partial.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { partial, place, can_be_moved, _listed })
    }

    pub fn file(&mut self) -> &mut File {
        self.partial.as_file_mut()
    }

    pub fn finish(mut self) -> io::Result<()> {
        if !self.can_be_moved {
            return temporary::uninterrupted(|| self.copy_into_place());
        }
        sync(self.partial.as_file())?;
        self.partial.persist(self.place)?;
        Ok(())
    }

    fn copy_into_place(&mut self) -> io::Result<()> {
        self.file().rewind()?;
        let mut old = File::options().write(true).truncate(true).open(&self.place)?;
        io::copy(self.file(), &mut old)?;
        sync(&old)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;
    use std::os::unix::fs::MetadataExt;

    use super::*;

    #[test]
    fn a_sync_that_is_only_unsupported_is_no_failure() {
        let is_forgiven = |code| is_unsupported(&io::Error::from_raw_os_error(code));
        assert_eq!([libc::ENOTSUP, libc::ENOTTY, libc::EINVAL].map(is_forgiven), [true; 3]);
        assert_eq!([libc::EIO, libc::ENOSPC].map(is_forgiven), [false; 2]);
    }

    #[test]
    fn a_file_whose_owner_cannot_be_given_away_is_filled_in_place() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("report.txt");
        std::fs::write(&path, "the longer, older text").unwrap();
        let inode = path.metadata().unwrap().ino();
        let mut replacement = Replacement { can_be_moved: false, ..Replacement::of(&path).unwrap() };
        replacement.file().write_all(b"new").unwrap();
        replacement.finish().unwrap();
        assert_eq!((std::fs::read(&path).unwrap(), path.metadata().unwrap().ino()), (b"new".into(), inode));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
