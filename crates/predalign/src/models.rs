//! Where the model files come from.

use std::path::{Path, PathBuf};

pub(crate) use predalign_models::File;
use predalign_nn::Store;

use crate::error::{Error, Result};

/// A folder of model files, or none. A file that the folder lacks is the built-in one.
#[derive(Clone, Debug, Default)]
pub(crate) struct ModelFolder(Option<PathBuf>);

impl ModelFolder {
    pub fn new(folder: Option<&Path>) -> Result<Self> {
        let names = || File::ALL.iter().map(|file| file.name());
        if let Some(folder) = folder
            && !names().any(|name| folder.join(name).exists())
        {
            let wanted = Vec::from_iter(names()).join(", ");
            let cause = if folder.is_dir() { format!("holds none of {wanted}") } else { "no such folder".into() };
            return Err(Error::Model { file: folder.display().to_string(), cause });
        }
        Ok(Self(folder.map(Path::to_owned)))
    }

    pub fn open(&self, file: File) -> Result<Store> {
        Ok(match self.0.as_ref().map(|folder| folder.join(file.name())).filter(|path| path.exists()) {
            Some(path) => Store::read(&path)?,
            None => Store::embedded(file.name(), file.built_in())?,
        })
    }

    /// A file if it has a table that older files lack, and otherwise the built-in one.
    pub fn open_having(&self, file: File, table: &str) -> Result<Store> {
        let store = self.open(file)?;
        if store.has(table) { Ok(store) } else { Self::default().open(file) }
    }

    /// The checksums of all the files, end to end.
    pub fn fingerprint(&self) -> Result<String> {
        File::ALL.iter().map(|&file| Ok(format!("{:08x}", self.open(file)?.checksum()?))).collect()
    }
}
