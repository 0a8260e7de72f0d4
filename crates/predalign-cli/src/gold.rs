//! A gold file, matched with its texts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use predalign::Pair;
use predalign_eval::Gold;
use predalign_io::{Error, Result};
use predalign_read::{Rows, Wanted};
use predalign_show::id_text;

use crate::flags::{PairFieldFlags, ReadFlags};
use crate::stream::{Skipper, each_pair};

/// Where the texts of a gold file are, if it follows the usual names.
pub fn texts_beside(gold: &Path) -> Option<PathBuf> {
    let (name, rest) = gold.to_str()?.rsplit_once(".gold.")?;
    Some(format!("{name}.input.{rest}").into())
}

#[derive(Args)]
pub struct GoldFlags {
    /// The pairs that the gold records are about [default: NAME.input.jsonl beside NAME.gold.jsonl, or the records' own texts]
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
    #[command(flatten)]
    fields: PairFieldFlags,
    #[command(flatten)]
    read: ReadFlags,
}

impl GoldFlags {
    /// The gold records, each with the pair that it has been checked against.
    pub fn load(&self, path: &Path) -> Result<(Vec<Gold>, Vec<Pair>)> {
        let texts = self.pairs.clone().or(texts_beside(path).filter(|path| path.exists()));
        let mut given = BTreeMap::new();
        if let Some(texts) = &texts {
            each_pair(texts, &self.fields, &self.read, |pair| match given.insert(id_text(&pair.id), pair) {
                Some(twin) => Err(Error::file(texts, format!("two pairs have the id {}", twin.id))),
                None => Ok(()),
            })?;
        }
        let wanted = Wanted { columns: vec![Vec::new()], description: "gold links, which only JSON can hold".into() };
        let (source, mut skipper, mut loaded) =
            (self.read.open(path)?, Skipper::new(&self.read), (Vec::new(), Vec::new()));
        let name = source.name.clone();
        for row in Rows::new(source, &wanted)? {
            let record = row.and_then(|row| {
                let fault = |error: predalign::Error| Error::record(&name, row.line, error);
                let mut gold = Gold::new(&row.fields.into(), row.number.into()).map_err(fault)?;
                let pair = given.get(&id_text(&gold.id)).cloned();
                match &texts {
                    Some(texts) if pair.is_none() => Err(Error::record(
                        &name,
                        row.line,
                        format!("record {} has no pair in {}", gold.id, texts.display()),
                    )),
                    _ => gold.pair(pair).map(|pair| (gold, pair)).map_err(fault),
                }
            });
            loaded.extend(skipper.check(record)?);
        }
        if loaded.0.is_empty() { Err(Error::file(path, "has no gold records")) } else { Ok(loaded) }
    }
}
