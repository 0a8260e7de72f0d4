//! The output folder: whose it is, what it was made from, and which files in it are ours.

use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};

use predalign::Pair;
use predalign_io::read::{self, PairFields, Reading};
use predalign_io::write::Output;
use predalign_io::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use xxhash_rust::xxh3::Xxh3;

use super::job::{Job, Summary, TableFormat};
use super::parts::{self, TABLES};
use super::work::{WORK_FILES, read_json, remove_starting, work, write_json};
use crate::spill::read_lines;

const FORMAT_VERSION: u32 = 1;
const MANIFEST: &str = "predalign.json";
const LOCK: &str = ".predalign-lock";

#[derive(Serialize, Deserialize)]
struct Manifest {
    format_version: u32,
    format: TableFormat,
    /// What a resumed run must have the same.
    made_from: Map<String, Value>,
    /// Set once every table is complete.
    summary: Option<Summary>,
}

impl Manifest {
    fn read(out: &Path) -> Result<Option<Self>> {
        let path = out.join(MANIFEST);
        let Some(record) = read_json::<Value>(&path)? else { return Ok(None) };
        match record["format_version"].as_u64() {
            Some(version) if version > FORMAT_VERSION.into() => Err(Error::file(
                &path,
                format!(
                    "has format version {version}, and this predalign reads up to {FORMAT_VERSION}; upgrade predalign"
                ),
            )),
            _ => Self::deserialize(record)
                .map(Some)
                .map_err(|error| Error::file(&path, format!("is not the manifest of a mine folder: {error}"))),
        }
    }
}

/// A hash of the input's bytes, so that it may be moved or touched, but not changed.
fn fingerprint(files: &[PathBuf]) -> Result<String> {
    let (mut hash, mut buffer) = (Xxh3::new(), vec![0; 1 << 16]);
    for path in files {
        let mut file = File::open(path).map_err(|error| Error::io(path, &error))?;
        while let count @ 1.. = file.read(&mut buffer).map_err(|error| Error::io(path, &error))? {
            hash.update(&buffer[..count]);
        }
        hash.update(&[0xff]);
    }
    Ok(format!("{:032x}", hash.digest128()))
}

fn made_from(job: &Job) -> Result<Map<String, Value>> {
    let (options, corpus) = (&job.options, &job.corpus);
    let entries = [
        ("input", json!(fingerprint(&corpus.files()?)?)),
        (
            "reading options",
            json!([
                corpus.fields,
                corpus.reading.encoding,
                corpus.date_order,
                corpus.all_types,
                job.own_pairs.as_ref().map(|own| [&own.a, &own.b, &own.id])
            ]),
        ),
        ("pairing options", json!([job.pairing, job.shard_pairs])),
        (
            "alignment options",
            json!([
                options.method,
                options.threshold,
                options.min_score,
                options.one_to_one,
                options.parameters,
                options.boilerplate
            ]),
        ),
        ("fragment options", json!([options.fragment_method, options.min_fragment_score])),
        ("table format", json!(job.format)),
        ("models", json!(options.model_fingerprint()?)),
    ];
    Ok(entries.into_iter().map(|(name, value)| (name.into(), value)).collect())
}

/// Input that can be read only once is copied, since it is read for its hash and again for its articles.
fn spool(path: &mut PathBuf, out: &Path) -> Result<Option<tempfile::NamedTempFile>> {
    let is_stdin = path.as_os_str() == "-";
    if !is_stdin
        && path.metadata().map_err(|error| Error::io(&path, &error)).map(|found| found.is_file() || found.is_dir())?
    {
        return Ok(None);
    }
    let copied =
        tempfile::Builder::new().prefix(&format!("{}input-", Output::PARTIAL)).tempfile_in(out).and_then(|mut copy| {
            if is_stdin {
                std::io::copy(&mut std::io::stdin(), &mut copy)
            } else {
                std::io::copy(&mut File::open(&path)?, &mut copy)
            }
            .map(|_| copy)
        });
    let copy = copied.map_err(|error| Error::io(&path, &error))?;
    *path = copy.path().into();
    Ok(Some(copy))
}

pub(super) struct Folder {
    out: PathBuf,
    /// The system lets go of it when the process ends, however it ends.
    _lock: File,
    _copies: Vec<tempfile::NamedTempFile>,
}

impl Folder {
    pub fn open(job: &mut Job) -> Result<Self> {
        let out = job.out.clone();
        let failed = |error: std::io::Error| Error::io(&out, &error);
        for path in job.corpus.paths.iter().filter(|path| path.as_os_str() != "-") {
            path.metadata().map_err(|error| Error::io(path, &error))?;
            if path.is_dir()
                && std::path::absolute(&out).map_err(failed)?.starts_with(std::path::absolute(path).map_err(failed)?)
            {
                return Err(Error::file(
                    &out,
                    "is inside the corpus, so its tables would be read as articles; choose another --out",
                ));
            }
        }
        let is_taken = |name: &&str| {
            out.join(name).is_file() || out.join(name).read_dir().is_ok_and(|mut entries| entries.next().is_some())
        };
        if let Some(name) = TABLES.iter().map(|(name, _)| *name).find(is_taken).filter(|_| !out.join(MANIFEST).exists())
        {
            return Err(Error::file(
                &out,
                format!("already holds {name:?}, which is not from predalign mine; choose another --out"),
            ));
        }
        std::fs::create_dir_all(&out).map_err(failed)?;
        let lock = File::options().create(true).append(true).open(out.join(LOCK)).map_err(failed)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::file(&out, "is in use by another run"),
            TryLockError::Error(error) => failed(error),
        })?;
        remove_starting(&out, &[&format!("{}input-", Output::PARTIAL)])?;
        let copies =
            job.corpus.paths.iter_mut().filter_map(|path| spool(path, &out).transpose()).collect::<Result<_>>()?;
        let made_from = made_from(job)?;
        // A run that failed before it had a plan has made nothing, so the corrected command may take the folder over.
        let is_started = |manifest: &Manifest| manifest.summary.is_some() || work(&out).join("plan.json").exists();
        match Manifest::read(&out)?.filter(is_started) {
            Some(manifest) => {
                if let Some((name, _)) =
                    made_from.iter().find(|(name, value)| manifest.made_from.get(*name) != Some(value))
                {
                    return Err(Error::file(
                        &out,
                        format!("was made with other {name}; use the same to resume it, or choose another --out"),
                    ));
                }
            }
            None => write_json(
                &out.join(MANIFEST),
                &Manifest { format_version: FORMAT_VERSION, format: job.format, made_from, summary: None },
            )?,
        }
        for folder in TABLES.iter().map(|(name, _)| out.join(name)).chain([work(&out)]) {
            std::fs::create_dir_all(&folder).map_err(failed)?;
            remove_starting(&folder, &[Output::PARTIAL])?;
        }
        Ok(Self { out, _lock: lock, _copies: copies })
    }

    pub fn summary(&self) -> Result<Option<Summary>> {
        Ok(Manifest::read(&self.out)?.and_then(|manifest| manifest.summary))
    }

    pub fn complete(&self, summary: Summary) -> Result<Summary> {
        let manifest = Manifest::read(&self.out)?.ok_or_else(|| Error::file(&self.out, "has lost its manifest"))?;
        write_json(&self.out.join(MANIFEST), &Manifest { summary: Some(summary.clone()), ..manifest }).map(|()| summary)
    }

    pub fn clear_work(&self) -> Result<()> {
        TABLES.iter().try_for_each(|(name, _)| remove_starting(&self.out.join(name), &[Output::PARTIAL]))?;
        remove_starting(&work(&self.out), &WORK_FILES)?;
        // It stays if someone else has put a file in it.
        _ = std::fs::remove_dir(work(&self.out));
        Ok(())
    }
}

/// Calls `visit` with each pair of a finished folder, its score, and whether it is a copy.
pub fn stored_pairs(out: &Path, reading: &Reading, visit: &mut dyn FnMut(Pair, Option<f64>, bool)) -> Result<()> {
    let manifest = Manifest::read(out)?
        .ok_or_else(|| Error::file(out, format!("is not a folder from predalign mine: it has no {MANIFEST}")))?;
    if manifest.summary.is_none() {
        return Err(Error::file(out, "is not finished; run the same predalign mine command again"));
    }
    let limits = read::Limits { document_bytes: usize::MAX, ..reading.limits };
    for path in (0..).map(|number| parts::path(out, "pairs", number, manifest.format)).take_while(|path| path.exists())
    {
        let mut give = |row: usize, fields: Map<String, Value>| {
            let pair = read::pair_from(&fields, row, &PairFields::default(), &limits)
                .map_err(|cause| Error::at(&path.display().to_string(), row, cause))?;
            visit(pair, fields.get("score").and_then(Value::as_f64), fields.get("copy") == Some(&Value::Bool(true)));
            Ok(())
        };
        match manifest.format {
            TableFormat::Parquet => crate::input::parquet_rows(&path, &mut |row, _, fields| give(row, fields))?,
            TableFormat::Jsonl => (1..).zip(read_lines(&path)?).try_for_each(|(row, fields)| give(row, fields?))?,
        }
    }
    Ok(())
}
