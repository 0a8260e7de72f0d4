//! The parts of a Word file, and how they refer to each other (ECMA-376, part 2).

use std::collections::HashMap;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::xml::{Node, damaged};
use crate::assembly::Assembly;

pub(super) struct Relation {
    /// The last word of its type, such as "styles".
    pub kind: String,
    /// The name of a part, or an address outside the file.
    pub target: String,
}

/// A part's relations, by their ids.
#[derive(Default)]
pub(super) struct Relations(HashMap<String, Relation>);

impl Relations {
    pub fn get(&self, id: Option<&str>) -> Option<&Relation> {
        self.0.get(id?)
    }

    pub fn target(&self, id: Option<&str>) -> Option<&str> {
        self.get(id).map(|relation| relation.target.as_str())
    }

    /// The name of the part of a kind, or else the name that Word gives it.
    pub fn part(&self, kind: &str, usual: &str) -> String {
        let targets = self.0.values().filter(|relation| relation.kind == kind).map(|relation| &relation.target);
        targets.min().cloned().unwrap_or_else(|| format!("word/{usual}.xml"))
    }
}

/// The name of the part that a path leads to from a folder.
fn resolved(folder: &str, path: &str) -> String {
    let mut names = Vec::new();
    for name in folder.split('/').filter(|_| !path.starts_with('/')).chain(path.split(['/', '\\'])) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}

pub(super) struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        ZipArchive::new(Cursor::new(bytes)).map(Self).map_err(damaged)
    }

    /// None if there is no such part.
    pub fn bytes(&mut self, name: &str, assembly: &mut Assembly<'_>) -> Result<Option<Vec<u8>>, String> {
        let Some(index) = self.0.index_for_name(name) else { return Ok(None) };
        let (most, mut bytes) = ((assembly.limits.record_bytes as u64).saturating_add(1), Vec::new());
        self.0.by_index(index).map_err(damaged)?.take(most).read_to_end(&mut bytes).map_err(damaged)?;
        assembly.count_decompressed(bytes.len())?;
        Ok(Some(bytes))
    }

    /// An element with no name if there is no such part.
    pub fn xml(&mut self, name: &str, assembly: &mut Assembly<'_>) -> Result<Node, String> {
        let bytes = self.bytes(name, assembly)?.unwrap_or_default();
        Node::parse(&encoding_rs::UTF_8.decode(&bytes).0, assembly)
    }

    /// What tells a part from another version of it, without decompressing it. For an address, it is that address.
    pub fn fingerprint(&mut self, name: &str) -> Vec<u8> {
        let part = self.0.index_for_name(name).and_then(|index| self.0.by_index_raw(index).ok());
        part.map_or(name.into(), |part| format!("{} {}", part.crc32(), part.size()).into())
    }

    /// Those of the part with no name are the file's own.
    pub fn relations(&mut self, part: &str, assembly: &mut Assembly<'_>) -> Result<Relations, String> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let mut relations = Relations::default();
        for relation in self.xml(&resolved(folder, &format!("_rels/{name}.rels")), assembly)?.all("Relationship") {
            let [id, kind, target] = ["Id", "Type", "Target"].map(|name| relation.attribute(name).unwrap_or(""));
            let is_outside = relation.attribute("TargetMode") == Some("External");
            let target = if is_outside { target.into() } else { resolved(folder, target) };
            assembly.count_bytes(target.len())?;
            relations.0.insert(id.into(), Relation { kind: kind.rsplit('/').next().unwrap_or("").into(), target });
        }
        Ok(relations)
    }
}
