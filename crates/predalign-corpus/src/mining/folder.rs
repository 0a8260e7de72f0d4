//! The output folder: whose it is, what it was made from, and which files in it are ours.

use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};

use predalign_io::Output;
use predalign_io::temporary::{self, Listed};
use predalign_io::{Error, Result};
use serde_json::{Map, Value, json};
use tempfile::NamedTempFile;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::job::{Job, Summary};
use super::manifest::{EFFORT, FORMAT_VERSION, INPUT_NAMES, LEAST_IMPLICIT, MODELS, Manifest};
use super::models::own_models;
use super::parts::{self, TABLES};
use super::plan::Plan;
use super::shard;
use super::work::{WORK_FILES, remove_starting, work};
use crate::input::{PIPED_COPY, telling_name};

const LOCK: &str = ".predalign-lock";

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
    let files = corpus.files()?;
    let names: Vec<String> = files.iter().map(|path| telling_name(path)).collect();
    let entries = [
        ("input", json!(fingerprint(&files)?)),
        (INPUT_NAMES, json!(format!("{:032x}", xxh3_128(names.join("\n").as_bytes())))),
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
        (EFFORT, json!(options.effort.unwrap_or_default())),
        ("fragment options", json!([options.fragment_method, options.min_fragment_score])),
        (LEAST_IMPLICIT, json!(job.min_implicit_score)),
        ("table format", json!(job.format)),
        (MODELS, json!(options.model_fingerprint()?)),
    ];
    Ok(entries.into_iter().map(|(name, value)| (name.into(), value)).collect())
}

/// Input that can be read only once is copied, since it is read for its hash and again for its articles.
fn spool(path: &mut PathBuf, out: &Path) -> Result<Option<(NamedTempFile, Listed)>> {
    let is_stdin = path.as_os_str() == "-";
    if !is_stdin
        && path.metadata().map_err(|error| Error::io(&path, &error)).map(|found| found.is_file() || found.is_dir())?
    {
        return Ok(None);
    }
    let made = temporary::listed(|| tempfile::Builder::new().prefix(PIPED_COPY).tempfile_in(out));
    let (mut copy, listed) = made.map_err(|error| Error::io(out, &error))?;
    let copied = if is_stdin {
        std::io::copy(&mut std::io::stdin(), &mut copy)
    } else {
        File::open(&path).and_then(|mut pipe| std::io::copy(&mut pipe, &mut copy))
    };
    copied.map_err(|error| Error::io(&path, &error))?;
    *path = copy.path().into();
    Ok(Some((copy, listed)))
}

/// The file is opened to read and write, since Windows will not lock one that is open only to append.
fn lock(out: &Path) -> Result<File> {
    let file = File::options().create(true).read(true).write(true).truncate(false).open(out.join(LOCK));
    let file = file.map_err(|error| Error::io(out, &error))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Error::file(out, "is in use by another run")),
        Err(TryLockError::Error(error)) => Err(Error::file(
            out,
            format!(
                "is on a file system that gives no locks ({error}), so two runs could spoil each other's tables; choose an --out on another, such as a local disk"
            ),
        )),
    }
}

/// Keeps what an earlier run made and this one can use, and clears the rest away. The manifest is written last, so that
/// a run that is stopped here starts here again.
fn take_over(job: &Job, new: Manifest) -> Result<()> {
    let out = &job.out;
    let Some(old) = Manifest::read(out)? else { return Plan::discard(out).and_then(|()| new.write(out)) };
    // A run that failed before it had a plan has made nothing, so the corrected command may take the folder over.
    let is_started = old.summary.is_some() || Plan::path(out).exists() || !parts::all(out).is_empty();
    if let Some(name) = old.difference(&new).filter(|_| is_started) {
        let cause = format!("was made with other {name}; use the same to resume it, or choose another --out");
        return Err(Error::file(out, cause));
    }
    if old.summary.is_some() {
        return TABLES.iter().try_for_each(|&(_, table)| old.check_table(out, table));
    }
    let has_plan = Plan::is_whole(out);
    if !has_plan || !old.has_models_of(&new) {
        shard::discard_all(out)?;
    }
    if !has_plan {
        Plan::discard(out)?;
    }
    new.write(out)
}

pub(super) struct Folder {
    out: PathBuf,
    /// The system lets go of it when the process ends, however it ends.
    _lock: File,
    _copies: Vec<(NamedTempFile, Listed)>,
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
        if let Some(name) =
            TABLES.iter().map(|(name, _)| *name).find(is_taken).filter(|_| !Manifest::path(&out).exists())
        {
            return Err(Error::file(
                &out,
                format!("already holds {name:?}, which is not from predalign mine; choose another --out"),
            ));
        }
        std::fs::create_dir_all(&out).map_err(failed)?;
        let lock = lock(&out)?;
        remove_starting(&out, &[Output::PARTIAL])?;
        let copies =
            job.corpus.paths.iter_mut().filter_map(|path| spool(path, &out).transpose()).collect::<Result<_>>()?;
        let (made_from, own_models) = (made_from(job)?, Some(own_models(&job.options)?));
        take_over(
            job,
            Manifest { format_version: FORMAT_VERSION, format: job.format, made_from, own_models, summary: None },
        )?;
        let folder = Self { out: out.clone(), _lock: lock, _copies: copies };
        if folder.summary()?.is_none() {
            for inner in TABLES.iter().map(|(name, _)| out.join(name)).chain([work(&out)]) {
                std::fs::create_dir_all(&inner).map_err(failed)?;
                remove_starting(&inner, &[Output::PARTIAL])?;
            }
        }
        Ok(folder)
    }

    pub fn summary(&self) -> Result<Option<Summary>> {
        Ok(Manifest::read(&self.out)?.and_then(|manifest| manifest.summary))
    }

    pub fn complete(&self, summary: Summary) -> Result<Summary> {
        let manifest = Manifest::read(&self.out)?.ok_or_else(|| Error::file(&self.out, "has lost its manifest"))?;
        Manifest { summary: Some(summary.clone()), ..manifest }.write(&self.out).map(|()| summary)
    }

    pub fn clear_work(&self) -> Result<()> {
        TABLES.iter().try_for_each(|(name, _)| remove_starting(&self.out.join(name), &[Output::PARTIAL]))?;
        remove_starting(&work(&self.out), &WORK_FILES)?;
        // It stays if someone else has put a file in it.
        _ = std::fs::remove_dir(work(&self.out));
        Ok(())
    }
}
