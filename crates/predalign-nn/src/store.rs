//! The model file format: safetensors, with a format version, a checksum and settings in its metadata.
//!
//! Tables are used where they lie, so opening a built-in file costs only its header.

use std::collections::{BTreeMap, HashMap};
use std::marker::PhantomData;
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;

use bytemuck::Pod;
use safetensors::tensor::{Metadata, TensorView};
use safetensors::{Dtype, SafeTensors};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

const FORMAT_VERSION: u32 = 1;
const HEADER_KEY: &str = "predalign";

pub trait Element: Pod {
    const DTYPE: Dtype;
}

macro_rules! elements {
    ($($type:ty => $dtype:ident),*) => { $(impl Element for $type { const DTYPE: Dtype = Dtype::$dtype; })* };
}
elements!(u8 => U8, i8 => I8, u16 => U16, u32 => U32, f32 => F32);

#[derive(Clone)]
enum Bytes {
    Embedded(&'static [u8]),
    /// Words, for their alignment, and the length in bytes.
    Read(Arc<[u64]>, usize),
}

impl Bytes {
    #[inline]
    fn get(&self) -> &[u8] {
        match self {
            Self::Embedded(bytes) => bytes,
            Self::Read(words, length) => &bytemuck::cast_slice(words)[..*length],
        }
    }
}

#[derive(Deserialize, Serialize)]
struct Header<S> {
    format_version: u32,
    checksum: u32,
    settings: S,
}

/// One open model file.
pub struct Store {
    file: String,
    bytes: Bytes,
    data_start: usize,
    metadata: Metadata,
    header: String,
}

impl Store {
    pub fn embedded(name: &str, bytes: &'static [u8]) -> Result<Self> {
        Self::new(format!("built-in {name}"), Bytes::Embedded(bytes))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let file = path.display().to_string();
        let read =
            std::fs::read(path).map_err(|error| Error::Model { file: file.clone(), cause: error.to_string() })?;
        let mut words = vec![0u64; read.len().div_ceil(8)];
        bytemuck::cast_slice_mut(&mut words)[..read.len()].copy_from_slice(&read);
        let store = Self::new(file, Bytes::Read(words.into(), read.len()))?;
        let tensors: BTreeMap<_, _> = store.metadata.tensors().into_iter().collect();
        let data = &store.bytes.get()[store.data_start..];
        let found = checksum(tensors.values().map(|info| &data[info.data_offsets.0..info.data_offsets.1]));
        store.require(found == store.checksum()?, "is damaged: its checksum is wrong")?;
        Ok(store)
    }

    fn new(file: String, bytes: Bytes) -> Result<Self> {
        let (length, metadata) = SafeTensors::read_metadata(bytes.get())
            .map_err(|error| Error::Model { file: file.clone(), cause: format!("is not a model file: {error}") })?;
        let header = metadata.metadata().as_ref().and_then(|all| all.get(HEADER_KEY)).cloned().unwrap_or_default();
        let store = Self { file, bytes, data_start: 8 + length, metadata, header };
        let version = store.header::<serde::de::IgnoredAny>()?.format_version;
        let cause =
            format!("has format version {version}, and this predalign reads up to {FORMAT_VERSION}; upgrade predalign");
        store.require(version <= FORMAT_VERSION, &cause)?;
        Ok(store)
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::Model { file: self.file.clone(), cause: cause.into() }
    }

    pub fn require(&self, holds: bool, cause: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.error(cause)) }
    }

    fn header<S: DeserializeOwned>(&self) -> Result<Header<S>> {
        serde_json::from_str(&self.header)
            .map_err(|error| self.error(format!("is not the predalign model file that its name says: {error}")))
    }

    pub fn checksum(&self) -> Result<u32> {
        Ok(self.header::<serde::de::IgnoredAny>()?.checksum)
    }

    pub fn settings<S: DeserializeOwned>(&self) -> Result<S> {
        Ok(self.header()?.settings)
    }

    pub fn has(&self, name: &str) -> bool {
        self.metadata.info(name).is_some()
    }

    pub fn array<T: Element>(&self, name: &str) -> Result<Array<T>> {
        let info = self.metadata.info(name).ok_or_else(|| self.error(format!("has no table named {name}")))?;
        let range = self.data_start + info.data_offsets.0..self.data_start + info.data_offsets.1;
        let fits = info.dtype == T::DTYPE && bytemuck::try_cast_slice::<_, T>(&self.bytes.get()[range.clone()]).is_ok();
        self.require(fits, &format!("holds {name} in the wrong type"))?;
        Ok(Array { bytes: self.bytes.clone(), range, element: PhantomData })
    }

    /// A table that must have so many values.
    pub fn sized<T: Element>(&self, name: &str, length: usize) -> Result<Array<T>> {
        let array = self.array::<T>(name)?;
        self.require(array.len() == length, &format!("holds {} values in {name}, not {length}", array.len()))?;
        Ok(array)
    }

    pub fn lists<T: Element>(&self, name: &str) -> Result<Lists<T>> {
        let lists =
            Lists { values: self.array(&format!("{name}.values"))?, offsets: self.array(&format!("{name}.offsets"))? };
        self.require(
            lists.offsets.last().is_some_and(|&end| end as usize == lists.values.len()),
            &format!("has bad offsets in {name}"),
        )?;
        Ok(lists)
    }

    pub fn strings(&self, name: &str) -> Result<Strings> {
        self.lists(name).map(Strings)
    }
}

fn checksum<'a>(tensors: impl Iterator<Item = &'a [u8]>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    tensors.for_each(|bytes| hasher.update(bytes));
    hasher.finalize()
}

/// A table of numbers inside a model file.
pub struct Array<T> {
    bytes: Bytes,
    range: Range<usize>,
    element: PhantomData<T>,
}

impl<T: Element> Deref for Array<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.bytes.get()[self.range.clone()])
    }
}

/// A table of lists of any length.
pub struct Lists<T> {
    values: Array<T>,
    offsets: Array<u32>,
}

impl<T: Element> Lists<T> {
    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The list at an index; empty past the end.
    #[inline]
    pub fn get(&self, at: usize) -> &[T] {
        let ends = self.offsets.get(at..at.saturating_add(2));
        ends.and_then(|ends| self.values.get(ends[0] as usize..ends[1] as usize)).unwrap_or(&[])
    }
}

/// A table of strings.
pub struct Strings(Lists<u8>);

impl Strings {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, at: usize) -> &str {
        std::str::from_utf8(self.0.get(at)).unwrap_or("")
    }

    /// The index of a string, in a table that is sorted by bytes.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        let (values, offsets) = (&*self.0.values, &*self.0.offsets);
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = (low + high) / 2;
            // Most strings differ in their first bytes, where a call to memcmp costs more than the comparison.
            match values.get(offsets[middle] as usize..offsets[middle + 1] as usize)?.iter().cmp(wanted.as_bytes()) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return Some(middle),
            }
        }
        None
    }
}

/// Builds a model file.
#[derive(Default)]
pub struct StoreWriter(BTreeMap<String, (Dtype, usize, Vec<u8>)>);

impl StoreWriter {
    pub fn array<T: Element>(&mut self, name: &str, values: &[T]) {
        self.0.insert(name.into(), (T::DTYPE, values.len(), bytemuck::cast_slice(values).into()));
    }

    pub fn lists<T: Element>(&mut self, name: &str, lists: impl IntoIterator<Item = impl AsRef<[T]>>) {
        let (mut values, mut offsets) = (Vec::new(), vec![0]);
        for list in lists {
            values.extend_from_slice(list.as_ref());
            offsets.push(values.len() as u32);
        }
        self.array(&format!("{name}.values"), &values);
        self.array(&format!("{name}.offsets"), &offsets);
    }

    pub fn finish(&self, file: &str, settings: impl Serialize) -> Result<Vec<u8>> {
        let failed = |cause: &dyn ToString| Error::Model { file: file.into(), cause: cause.to_string() };
        let checksum = checksum(self.0.values().map(|(_, _, bytes)| bytes.as_slice()));
        let header = serde_json::to_string(&Header { format_version: FORMAT_VERSION, checksum, settings })
            .map_err(|e| failed(&e))?;
        let views = self
            .0
            .iter()
            .map(|(name, (dtype, length, bytes))| Ok((name, TensorView::new(*dtype, vec![*length], bytes)?)));
        let views: std::result::Result<Vec<_>, safetensors::SafeTensorError> = views.collect();
        views
            .and_then(|views| safetensors::serialize(views, Some(HashMap::from([(HEADER_KEY.into(), header)]))))
            .map_err(|e| failed(&e))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(change: impl Fn(&mut Vec<u8>)) -> Result<Store> {
        let mut writer = StoreWriter::default();
        writer.lists("words", ["ant", "bee", "cat"]);
        let mut bytes = writer.finish("test", 7).unwrap();
        change(&mut bytes);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), bytes).unwrap();
        Store::read(file.path())
    }

    #[test]
    fn what_is_written_is_read() {
        let store = stored(|_| ()).unwrap();
        let words = store.strings("words").unwrap();
        assert_eq!((words.find("cat"), words.find("bat"), words.get(1)), (Some(2), None, "bee"));
        assert_eq!(store.settings::<u8>().unwrap(), 7);
    }

    #[test]
    fn a_changed_byte_is_noticed() {
        let error = stored(|bytes| *bytes.last_mut().unwrap() ^= 1).err().unwrap();
        assert!(error.to_string().contains("checksum"), "{error}");
    }

    #[test]
    fn a_later_format_is_refused() {
        let later = |bytes: &mut Vec<u8>| {
            let at = bytes.windows(10).position(|window| window == b"version\\\":").unwrap();
            bytes[at + 10] = b'9';
        };
        assert!(stored(later).err().unwrap().to_string().contains("format version 9"));
    }
}
