//! Model files, built in or from a folder, and the numeric kernels that run them.

pub(crate) mod kernels;
mod linear;
mod store;
mod vectors;

use std::path::{Path, PathBuf};

pub(crate) use linear::{Linear, LinearScratch};
pub(crate) use store::{Array, Lists, Store, StoreWriter, Strings};
pub(crate) use vectors::{Vector, VectorTable, Vectors};

use crate::{Error, Result};

/// Where the model files come from. A file that the folder lacks is the built-in one.
#[derive(Clone, Debug, Default)]
pub(crate) struct ModelFolder(Option<PathBuf>);

impl ModelFolder {
    pub fn new(folder: Option<&Path>) -> Result<Self> {
        if let Some(folder) = folder
            && !predalign_models::FILES.iter().any(|(name, _)| folder.join(name).exists())
        {
            let names: Vec<_> = predalign_models::FILES.iter().map(|(name, _)| *name).collect();
            let cause =
                if folder.is_dir() { format!("holds none of {}", names.join(", ")) } else { "no such folder".into() };
            return Err(Error::Model { file: folder.display().to_string(), cause });
        }
        Ok(Self(folder.map(Path::to_owned)))
    }

    pub fn open(&self, name: &str) -> Result<Store> {
        if let Some(path) = self.0.as_ref().map(|folder| folder.join(name)).filter(|path| path.exists()) {
            return Store::read(&path);
        }
        let built_in = predalign_models::FILES.iter().find(|(known, _)| *known == name);
        Store::embedded(name, built_in.map_or(&[], |(_, bytes)| bytes))
    }
}
