//! Scratch files: many that grow side by side, and one that is read at any place.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use predalign_io::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The start of the name of every scratch file.
pub(crate) const SCRATCH: &str = "scratch-";
const BUFFERED_BYTES: usize = 4 << 20;

fn damaged(path: &Path, error: serde_json::Error) -> Error {
    Error::file(path, format!("is damaged: {error}"))
}

/// The records of a JSON Lines file of our own.
pub(crate) fn read_lines<T: DeserializeOwned>(path: &Path) -> Result<impl Iterator<Item = Result<T>> + use<T>> {
    let (file, path) = (File::open(path).map_err(|error| Error::io(path, &error))?, path.to_owned());
    Ok(BufReader::new(file).lines().map(move |line| {
        serde_json::from_str(&line.map_err(|error| Error::io(&path, &error))?).map_err(|error| damaged(&path, error))
    }))
}

/// The number of whole lines in a file; none if it cannot be read.
pub(crate) fn line_count(path: &Path) -> Option<u64> {
    let (mut file, mut buffer, mut count) = (File::open(path).ok()?, vec![0; 1 << 16], 0);
    while let length @ 1.. = file.read(&mut buffer).ok()? {
        count += buffer[..length].iter().filter(|&&byte| byte == b'\n').count() as u64;
    }
    Some(count)
}

/// Numbered files that take records in any order. None stays open, so there can be thousands.
pub(crate) struct Spill {
    prefix: PathBuf,
    buffers: BTreeMap<i64, Vec<u8>>,
    buffered: usize,
    written: BTreeSet<i64>,
}

impl Spill {
    pub fn new(folder: &Path, name: &str) -> Self {
        Self {
            prefix: folder.join(format!("{SCRATCH}{name}")),
            buffers: BTreeMap::new(),
            buffered: 0,
            written: BTreeSet::new(),
        }
    }

    pub fn path(&self, part: i64) -> PathBuf {
        self.prefix.with_extension(part.to_string())
    }

    pub fn add_bytes(&mut self, part: i64, bytes: &[u8]) -> Result<()> {
        self.buffers.entry(part).or_default().extend_from_slice(bytes);
        self.buffered += bytes.len();
        if self.buffered > BUFFERED_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn add(&mut self, part: i64, record: &impl Serialize) -> Result<()> {
        let mut line = serde_json::to_vec(record).map_err(|error| damaged(&self.path(part), error))?;
        line.push(b'\n');
        self.add_bytes(part, &line)
    }

    fn flush(&mut self) -> Result<()> {
        for (part, bytes) in std::mem::take(&mut self.buffers) {
            let (path, is_new) = (self.path(part), self.written.insert(part));
            let file = File::options().create(true).write(true).truncate(is_new).append(!is_new).open(&path);
            file.and_then(|mut file| file.write_all(&bytes)).map_err(|error| Error::io(&path, &error))?;
        }
        self.buffered = 0;
        Ok(())
    }

    /// The parts that have anything, in order, once all is on disk.
    pub fn parts(&mut self) -> Result<Vec<i64>> {
        self.flush().map(|()| self.written.iter().copied().collect())
    }

    /// A part's records; none if it has none.
    pub fn read<T: DeserializeOwned>(&mut self, part: i64) -> Result<impl Iterator<Item = Result<T>> + use<T>> {
        self.flush()?;
        Ok(self.written.contains(&part).then(|| read_lines(&self.path(part))).transpose()?.into_iter().flatten())
    }

    pub fn remove(&mut self, part: i64) -> Result<()> {
        self.buffers.remove(&part);
        if self.written.remove(&part) {
            std::fs::remove_file(self.path(part)).map_err(|error| Error::io(self.path(part), &error))
        } else {
            Ok(())
        }
    }
}

/// Records that are fetched by where they lie. The file has no name, so nothing is left behind however the run ends.
pub(crate) struct Shelf {
    folder: PathBuf,
    writer: BufWriter<File>,
    length: u64,
    is_at_end: bool,
}

impl Shelf {
    pub fn new(folder: &Path) -> Result<Self> {
        let file = tempfile::tempfile_in(folder).map_err(|error| Error::io(folder, &error))?;
        Ok(Self { folder: folder.into(), writer: BufWriter::with_capacity(1 << 16, file), length: 0, is_at_end: true })
    }

    pub fn len(&self) -> u64 {
        self.length
    }

    pub fn put_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let at_end =
            if std::mem::replace(&mut self.is_at_end, true) { Ok(0) } else { self.writer.seek(SeekFrom::End(0)) };
        self.length += bytes.len() as u64;
        at_end.and_then(|_| self.writer.write_all(bytes)).map_err(|error| Error::io(&self.folder, &error))
    }

    pub fn get_bytes(&mut self, place: u64, bytes: &mut [u8]) -> Result<()> {
        self.is_at_end = false;
        self.writer
            .seek(SeekFrom::Start(place))
            .and_then(|_| self.writer.get_mut().read_exact(bytes))
            .map_err(|error| Error::io(&self.folder, &error))
    }

    pub fn put(&mut self, record: &impl Serialize) -> Result<u64> {
        let (place, bytes) = (self.length, serde_json::to_vec(record).map_err(|error| damaged(&self.folder, error))?);
        self.put_bytes(&(bytes.len() as u64).to_le_bytes())?;
        self.put_bytes(&bytes).map(|()| place)
    }

    pub fn get<T: DeserializeOwned>(&mut self, place: u64) -> Result<T> {
        let mut length = [0; 8];
        self.get_bytes(place, &mut length)?;
        let mut bytes = vec![0; u64::from_le_bytes(length) as usize];
        self.get_bytes(place + 8, &mut bytes)?;
        serde_json::from_slice(&bytes).map_err(|error| damaged(&self.folder, error))
    }
}
