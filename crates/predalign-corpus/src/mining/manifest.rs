//! `predalign.json`, which says what a folder was made from and whether it is finished.

use std::path::{Path, PathBuf};

use predalign::Effort;
use predalign_io::{Error, Result};
use predalign_show::tables::Table;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::job::{Summary, TableFormat};
use super::models::{OwnModels, not_from_release_1};
use super::parts;
use super::work::{read_json, write_json};

pub(super) const FORMAT_VERSION: u32 = 1;
/// The entries of `made_from` that are not simply compared.
pub(super) const MODELS: &str = "models";
pub(super) const INPUT_NAMES: &str = "input file names";
pub(super) const EFFORT: &str = "effort";
pub(super) const LEAST_IMPLICIT: &str = "--min-implicit-score";

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub format_version: u32,
    pub format: TableFormat,
    /// What a resumed run must have the same.
    pub made_from: Map<String, Value>,
    /// None in a folder from release 1.
    pub own_models: Option<OwnModels>,
    /// Set once every table is complete.
    pub summary: Option<Summary>,
}

impl Manifest {
    pub fn path(out: &Path) -> PathBuf {
        out.join("predalign.json")
    }

    pub fn read(out: &Path) -> Result<Option<Self>> {
        let path = Self::path(out);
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

    pub fn write(&self, out: &Path) -> Result<()> {
        write_json(&Self::path(out), self)
    }

    fn own_models(&self) -> OwnModels {
        let fingerprint = self.made_from.get(MODELS).and_then(Value::as_str).unwrap_or_default();
        self.own_models.clone().unwrap_or_else(|| not_from_release_1(fingerprint))
    }

    /// The first thing that a new run was given otherwise. New built-in models do not count, since nobody chose them,
    /// and neither do the input's names where an earlier release did not record them.
    pub fn difference<'a>(&self, new: &'a Self) -> Option<&'a str> {
        let differs = |(name, value): &(&String, &Value)| match (name.as_str(), self.made_from.get(*name)) {
            (MODELS, _) => self.own_models() != new.own_models(),
            (INPUT_NAMES, None) => false,
            // Release 1 had no efforts, and no reader.
            (EFFORT, None) => *value != Effort::Fast.name(),
            (LEAST_IMPLICIT, None) => !value.is_null(),
            (_, own) => own != Some(value),
        };
        new.made_from.iter().find(differs).map(|(name, _)| name.as_str())
    }

    /// Whether a new run would give the rows that this one's shards have.
    pub fn has_models_of(&self, new: &Self) -> bool {
        self.own_models.is_some() && self.made_from.get(MODELS) == new.made_from.get(MODELS)
    }

    /// Checks that a table of a finished folder still has every part and row.
    pub fn check_table(&self, out: &Path, table: Table) -> Result<()> {
        let Some(written) = self.summary.as_ref().and_then(|summary| summary.rows_of(table)) else { return Ok(()) };
        let harmed = |path: &Path, fault: &str| {
            let advice = format!("restore it, or delete {} and run the same command again", out.display());
            Error::file(path, format!("{fault}, though the run had finished; {advice}"))
        };
        let mut found = 0;
        for number in 0.. {
            let path = parts::path(out, table, number, self.format);
            match parts::row_count(&path, self.format) {
                Some(count) => found += count,
                None if path.exists() => return Err(harmed(&path, "is empty or damaged")),
                None if number == 0 => return Err(harmed(&path, "is missing")),
                None => break,
            }
        }
        if found == written {
            Ok(())
        } else {
            Err(harmed(
                &out.join(parts::name(table)),
                &format!("has {found} rows in place of {written}, so a part is missing or changed"),
            ))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mining::models::not_built_in;

    /// The built-in models of a later release, which changes one file and adds two.
    const LATER: &str = "6281ee3d1111111176f9acb4ce3772e40c27ccfa2222222233333333";

    fn from_release_1(folder: &str) -> Manifest {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../predalign-cli/tests/fixtures/release-1");
        Manifest::read(&samples.join(folder)).unwrap().unwrap()
    }

    /// The same run in that later release, with the models of this fingerprint.
    fn run_again(folder: &str, fingerprint: &str) -> Manifest {
        let mut run = from_release_1(folder);
        run.made_from.insert(MODELS.into(), fingerprint.into());
        Manifest { own_models: Some(not_built_in(fingerprint, LATER)), summary: None, ..run }
    }

    #[test]
    fn more_built_in_models_are_no_reason_to_refuse_a_folder_but_its_shards_are_stale() {
        for folder in ["finished", "unfinished"] {
            let (old, new) = (from_release_1(folder), run_again(folder, LATER));
            assert_eq!((old.difference(&new), old.has_models_of(&new)), (None, false), "{folder}");
            assert!(new.has_models_of(&run_again(folder, LATER)));
        }
    }

    #[test]
    fn a_users_own_file_in_place_of_a_new_built_in_one_is_other_models() {
        let own = run_again("finished", &LATER.replace("33333333", "44444444"));
        assert_eq!(from_release_1("finished").difference(&own), Some(MODELS));
    }
}
